"""Counts of tricks: which can be true, and which follow from the others."""

from collections.abc import Iterator, Mapping, Sequence

from tallyhand.rules.cards import Card, Seat
from tallyhand.rules.errors import RuleError
from tallyhand.rules.preference.contracts import ALL_PASS, MISERE
from tallyhand.rules.preference.deck import TRICKS
from tallyhand.rules.preference.result import Result
from tallyhand.rules.preference.switches import Rules
from tallyhand.rules.preference.talon import dealers_tricks
from tallyhand.rules.preference.whisting import dealer_whisted, lone_whister
from tallyhand.rules.wording import count, listed

TALON_TRICKS = 2


def dealer_limit(result: Result, rules: Rules) -> int:
    """The tricks that a resting dealer can take: those that the talon leads."""
    return TALON_TRICKS if result.contract == ALL_PASS and rules.all_pass_talon else 0


def completed_tricks(result: Result, rules: Rules) -> Mapping[Seat, int] | None:
    """The total is fixed, so one missing figure is the rest."""
    seats, given = result.seating.table, result.tricks
    if given and dealer_whisted(result) and given.get(result.seating.dealer) and len(given) == 2:
        return for_both_hands(result)
    if not given or len(given) == len(seats):
        return given or None
    tricks, rest = dict(given), TRICKS - sum(given.values())
    takers = seats if dealer_limit(result, rules) else result.seating.active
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


def trick_faults(result: Result, rules: Rules) -> Iterator[RuleError]:
    seating, tricks = result.seating, result.tricks or {}
    total, limit = sum(tricks.values()), dealer_limit(result, rules)
    all_given = tricks.keys() >= set(seating.active) or result.contract == ALL_PASS
    if total > TRICKS or (tricks and total < TRICKS and all_given and not result.broken_off):
        yield RuleError("trick-count", f"the tricks add up to {total}, but a deal has {TRICKS}", "tricks")
    elif seating.resting is not None and (taken := tricks.get(seating.resting, 0)) > limit:
        most = f"at most the {limit} that the talon leads" if limit else "none"
        message = f"{seating.names[seating.resting]} deals and cannot take {count(taken, 'trick')}: {most}"
        yield RuleError("resting-dealer", message, "tricks", seat=seating.resting)
    elif result.unplayed and any(seat == result.declarer and tricks[seat] < result.contract.level for seat in tricks):
        message = f"nobody whisted, so {result.contract} counts as made, but the tricks say that it failed"
        yield RuleError("contradiction", message, "tricks")
    elif result.conceded and isinstance(rules.concede, int) and not _fits_concession(result, rules.concede):
        message = f"a concession is {rules.concede} down without play, and these tricks tell of another result"
        yield RuleError("contradiction", message, "tricks")
    elif missing := [seating.names[seat] for seat in _needed(result) if seat not in tricks]:
        why = ": two whisters each count their own" if len(result.whisters or ()) == 2 else ""
        yield RuleError("missing-key", f"'tricks' must give those of {listed(missing)}{why}", "tricks")


def talon_faults(result: Result, talon: Sequence[Card], rules: Rules) -> Iterator[RuleError]:
    """An ace that leads an all-pass wins for the resting dealer, and a seven cannot."""
    resting, limit = result.seating.resting, dealer_limit(result, rules)
    if resting is None or not limit or result.broken_off or resting not in (tricks := result.tricks or {}):
        return
    possible = dealers_tricks(talon)
    if tricks[resting] not in possible and tricks[resting] <= limit:
        message = f"this talon takes {listed(map(str, possible), 'or')} for the dealer, not {tricks[resting]}"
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
