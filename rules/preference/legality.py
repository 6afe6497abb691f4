"""What a deal's result implies, and whether it can be true at this point of the game."""

from collections.abc import Iterator, Mapping, Sequence

from tallyhand.rules.cards import Card, Seat
from tallyhand.rules.engine import RuleError
from tallyhand.rules.preference.allowed import forbidden
from tallyhand.rules.preference.contracts import ALL_PASS, LEVELS, MISERE, Contract
from tallyhand.rules.preference.course import Terms, first_half_item
from tallyhand.rules.preference.deck import TRICKS
from tallyhand.rules.preference.entries import dealers_tricks
from tallyhand.rules.preference.result import Part, Result
from tallyhand.rules.preference.switches import Rules
from tallyhand.rules.preference.whisting import (
    dealer_whisted,
    forced_whist,
    is_whisted,
    lone_whister,
    open_fault,
    whist_fault,
)
from tallyhand.rules.wording import either, joined, listed, msg, msg_in, plural, short_by

_TALON_TRICKS = 2


def completed(result: Result, terms: Terms) -> Result:
    """The result with what the rules imply filled in: the least blind bid, a forced whist, the other tricks."""
    rules = terms.rules
    if result.blind and result.bid is None:
        result = result._replace(bid=Contract(terms.floor.lowest(bool(result.blind_pass), blind=True), 0))
    whisters = result.whisters
    if not is_whisted(result.contract, rules):
        whisters = whisters or None
    elif whisters is None and result.half_whister is None and result.declarer in result.seating.active:
        forced = forced_whist(result, rules)
        whisters = forced.whisters if forced else None
    if dealer_whisted(result) and result.half_whister is not None and _is_a_half_whist(result, rules):
        result = result._replace(half_whister=None)  # it lapses
    tricks = _completed_tricks(result, rules)
    unchanged = whisters == result.whisters and tricks == result.tricks
    return result if unchanged else result._replace(whisters=whisters, tricks=tricks)


def _is_a_half_whist(result: Result, rules: Rules) -> bool:
    declarer, before = result.declarer, result._replace(whisters=None)
    return declarer in result.seating.active and not whist_fault(before, declarer or 0, rules, unfinished=True)


def _completed_tricks(result: Result, rules: Rules) -> Mapping[Seat, int] | None:
    """The total is fixed, so one missing figure is the rest."""
    seats, given = result.seating.table, result.tricks
    if given and dealer_whisted(result) and given.get(result.seating.dealer) and len(given) == 2:
        return for_both_hands(result)
    if not given or len(given) == len(seats):
        return given or None
    tricks, rest = dict(given), TRICKS - sum(given.values())
    takers = seats if _dealer_limit(result, rules) else result.seating.active
    missing = [seat for seat in takers if seat not in tricks]
    if (
        rest < 0
        or (rest and (len(missing) != 1 or result.broken_off))
        or (dealer_whisted(result) and len(missing) == 3)
    ):
        return tricks
    return {seat: tricks.get(seat, rest if seat in missing else 0) for seat in sorted(seats)}


def for_both_hands(result: Result) -> Mapping[Seat, int] | None:
    """A lone whister's tricks, given alone, are those of both defending hands. So are a whisting dealer's."""
    whister, declarer, tricks = lone_whister(result), result.declarer, result.tricks
    if not tricks or whister is None or whister not in tricks or declarer is None or result.broken_off:
        return tricks
    own = {declarer: TRICKS - tricks[whister]}
    is_alone = len(tricks) == 1 and whister != declarer
    return own if is_alone or (dealer_whisted(result) and tricks == own | {whister: tricks[whister]}) else tricks


def faults(result: Result, terms: Terms, unfinished: bool = False) -> list[RuleError]:
    """The independent faults of a completed result. An `unfinished` deal need not say how it went."""
    rules = terms.rules
    found = list(forbidden(result, rules))
    if premise := next(_premise_faults(result, terms), None):
        return [*found, premise, *(fault for fault in _trick_faults(result, rules) if fault.code == "trick-count")]
    if result.invited or result.blind_pass or result.revoke is not None:
        found += _seat_faults(result)
    if result.declarer is None:
        found += _all_pass_faults(result)
    else:
        found += _bid_faults(result, terms)
        if result.broken_off:
            found += _ending_faults(result)
        if whist := whist_fault(result, result.declarer, rules, unfinished):
            found.append(whist)
        if not (whist and result.open) and (fault := open_fault(result, rules)):  # who may open depends on who whists
            found.append(fault)
    if not unfinished:
        found += _trick_faults(result, rules)
    # One fault for each fact: a second about the same word follows from the first.
    return found and list({fault.fact: fault for fault in reversed(found)}.values())


def _premise_faults(result: Result, terms: Terms) -> Iterator[RuleError]:
    """Faults in who played what, after which nothing else can be judged."""
    declarer, contract = result.declarer, result.contract
    if result.part is Part.HALF_TIME and contract != ALL_PASS:
        yield RuleError(
            "wrong-part", msg("half-time deals are all-passes, not {contract}", contract=contract), "contract"
        )
    elif result.part is Part.FIRST_HALF:
        yield from _first_half_faults(result, terms)
    elif contract == ALL_PASS:
        if declarer is not None:
            yield RuleError("contradiction", msg("an all-pass has no declarer"), "declarer")
    elif declarer is None:
        message = msg("{contract} needs a 'declarer', or an 'auction' that shows one", contract=contract)
        yield RuleError("missing-key", message, "declarer")
    elif declarer == result.seating.resting:
        names = result.seating.names
        playing = either(names[seat] for seat in result.seating.active)
        message = msg("{name} deals and rests, so only {others} can declare", name=names[declarer], others=playing)
        yield RuleError("resting-dealer", message, "declarer")


def _first_half_faults(result: Result, terms: Terms) -> Iterator[RuleError]:
    name, item = result.seating.names[terms.first_half_declarer], first_half_item(result.contract)
    if result.declarer != terms.first_half_declarer:
        if terms.rules.first_half_declarer == "eldest":
            message = msg("in the first half the eldest hand declares: that is {name}", name=name)
        else:
            message = msg("in the first half the second hand declares: that is {name}", name=name)
        yield RuleError("wrong-declarer", message, "declarer")
    elif item not in terms.owed:
        owed = listed(map(str, terms.owed)) if terms.owed else msg("nothing")
        if result.contract == ALL_PASS:
            message = msg("the first half has no all-pass; {name} still owes {owed}", name=name, owed=owed)
            yield RuleError("wrong-part", message, "contract")
        else:
            message = msg(
                "{name} has already declared {contract} in the first half, and still owes {owed}",
                name=name,
                contract=item,
                owed=owed,
            )
            yield RuleError("contract-repeated", message, "contract")
    for fact, happened in (("blind", result.blind), ("blind-pass", result.blind_pass), ("no-talon", result.no_talon)):
        if happened:
            yield RuleError("wrong-part", msg("the first half has no auction, so no '{fact}'", fact=fact), fact)
    if result.last_lap:
        yield RuleError("wrong-part", msg("the time limit is set only after the first half"), "last-lap")


def _seat_faults(result: Result) -> Iterator[RuleError]:
    seating, resting = result.seating, result.seating.resting
    if resting is None and result.invited:
        message = msg("only a resting dealer can be invited, and that takes four players")
        yield RuleError("resting-dealer", message, "invited")
    for fact, seats in (("blind-pass", result.blind_pass), ("revoke", (result.revoke,))):
        if resting is not None and resting in seats:
            message = msg("{name} deals and holds no cards", name=seating.names[resting])
            yield RuleError("resting-dealer", message, fact, seat=resting)
    if result.declarer is not None and result.declarer in result.blind_pass:
        message = msg("{name} passed, and cannot declare", name=seating.names[result.declarer])
        yield RuleError("contradiction", message, "blind-pass")


def _all_pass_faults(result: Result) -> Iterator[RuleError]:
    facts = {
        "whisters": result.whisters,
        "half-whist": result.half_whister is not None,
        "open": result.open,
        "blind": result.blind,
        "no-talon": result.no_talon,
        "talon-refused": result.talon_refused,
        "invited": result.invited,
        "all-to-pool": result.all_to_pool,
        "conceded": result.conceded,
        "no-discard": result.no_discard,
    }
    for fact, happened in facts.items():
        if happened:
            message = msg("'{fact}' belongs to a contract, and this is an all-pass", fact=fact)
            hint = msg("name those who passed blind in 'blind-pass'") if fact == "blind" else ""
            yield RuleError("contradiction", joined("; ", [message, hint]), fact)


def _bid_faults(result: Result, terms: Terms) -> Iterator[RuleError]:
    contract, lowest = result.contract, terms.floor.lowest(bool(result.blind_pass), result.blind)
    if contract.level in LEVELS and contract.level < lowest:
        facts = {"contract": contract, "level": lowest}
        if contract.level < terms.floor.level:
            message = msg("{contract} is too low after the all-passes: the lowest level is {level}", **facts)
        else:
            message = msg("{contract} is too low after a blind pass: the lowest level is {level}", **facts)
        yield RuleError("bid-too-low", message, "contract")
    if result.no_talon and contract != MISERE and contract.level < 9:
        message = msg("only a nine, a ten or misere is bid without the talon, not {contract}", contract=contract)
        yield RuleError("over-misere", message, "no-talon")
    if result.no_talon and result.talon_refused:
        yield RuleError("contradiction", msg("a bid without the talon leaves no talon to refuse"), "talon-refused")


def _ending_faults(result: Result) -> Iterator[RuleError]:
    endings = {"conceded": result.conceded, "no-discard": result.no_discard, "revoke": result.revoke is not None}
    first, *others = [fact for fact, happened in endings.items() if happened]
    if others:
        message = msg("a deal ends once: by '{first}' or by '{second}'", first=first, second=others[0])
        yield RuleError("contradiction", message, others[0])
    if result.no_discard and (result.no_talon or result.talon_refused):
        yield RuleError("contradiction", msg("the declarer took no talon, so had nothing to discard"), "no-discard")
    if result.revoke is not None and result.unplayed:
        message = msg("nobody whisted, so no card was played and none could be a revoke")
        yield RuleError("contradiction", message, "revoke")


def _trick_faults(result: Result, rules: Rules) -> Iterator[RuleError]:
    seating, tricks = result.seating, result.tricks or {}
    total, limit = sum(tricks.values()), _dealer_limit(result, rules)
    is_short = tricks and total < TRICKS and not result.broken_off
    if total > TRICKS or (is_short and (tricks.keys() >= set(seating.active) or result.contract == ALL_PASS)):
        message = msg("the tricks add up to {total}, but a deal has {due}", total=total, due=TRICKS)
        yield RuleError("trick-count", message, "tricks")
    elif seating.resting is not None and (taken := tricks.get(seating.resting, 0)) > limit:
        most = msg("at most the {limit} that the talon leads", limit=limit) if limit else msg_in("tricks", "none")
        message = plural(
            "{name} deals and cannot take {n} trick: {most}",
            "{name} deals and cannot take {n} tricks: {most}",
            taken,
            name=seating.names[seating.resting],
            most=most,
        )
        yield RuleError("resting-dealer", message, "tricks", seat=seating.resting)
    elif result.unplayed and any(seat == result.declarer and tricks[seat] < result.contract.level for seat in tricks):
        message = msg(
            "nobody whisted, so {contract} counts as made, but the tricks say that it failed", contract=result.contract
        )
        yield RuleError("contradiction", message, "tricks")
    elif result.conceded and isinstance(rules.concede, int) and not _fits_concession(result, rules.concede):
        message = msg(
            "a concession is {down} down without play, and these tricks tell of another result",
            down=short_by(rules.concede),
        )
        yield RuleError("contradiction", message, "tricks")
    elif missing := [seating.names[seat] for seat in _needed(result) if seat not in tricks]:
        message = msg("'tricks' must give those of {names}", names=listed(missing))
        if len(result.whisters or ()) == 2:
            message = msg("{fault}: two whisters each count their own", fault=message)
        yield RuleError("missing-key", message, "tricks")


def talon_faults(result: Result, talon: Sequence[Card], rules: Rules) -> Iterator[RuleError]:
    """An ace that leads an all-pass wins for the resting dealer, and a seven cannot."""
    resting, limit = result.seating.resting, _dealer_limit(result, rules)
    if resting is None or not limit or result.broken_off or resting not in (tricks := result.tricks or {}):
        return
    possible = dealers_tricks(talon)
    if tricks[resting] not in possible and tricks[resting] <= limit:
        message = msg(
            "this talon takes {due} for the dealer, not {given}", due=either(map(str, possible)), given=tricks[resting]
        )
        yield RuleError("contradiction", message, "talon")


def _fits_concession(result: Result, conceded: int) -> bool:
    """Tricks beside a concession are the result that it stands for, or the few that were taken before it."""
    tricks = result.tricks or {}
    if result.declarer is None or result.declarer not in tricks:
        return True
    down, total = result.contract.undertricks(tricks[result.declarer]), sum(tricks.values())
    if down == conceded or total == TRICKS:
        return down == conceded
    if result.contract == MISERE:
        return down < conceded and len(tricks) > 1
    return down > conceded


def _needed(result: Result) -> tuple[Seat, ...]:
    if result.broken_off or result.unplayed:
        return ()
    if result.declarer is None:
        return result.seating.active
    return (result.declarer, *result.whisters) if result.whisters and len(result.whisters) == 2 else (result.declarer,)


def _dealer_limit(result: Result, rules: Rules) -> int:
    """The tricks that a resting dealer can take: those that the talon leads."""
    return _TALON_TRICKS if result.contract == ALL_PASS and rules.all_pass_talon else 0
