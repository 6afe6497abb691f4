"""Who may whist, who must, how the defenders answer, and when their hands lie open. `entries` says what they write."""

from collections.abc import Callable
from enum import Enum
from functools import cache
from typing import NamedTuple

from tallyhand.rules.cards import Seat
from tallyhand.rules.engine import RuleError
from tallyhand.rules.preference.contracts import BIDS, LEVELS, MISERE, SIX_SPADES, Contract
from tallyhand.rules.preference.result import Part, Result
from tallyhand.rules.preference.switches import Rules
from tallyhand.rules.wording import Term, listed, msg


class Whist(Enum):
    PASS = "pass"
    WHIST = "whist"
    HALF = "half-whist"

    def __str__(self) -> str:
        return Term(self.value)


_EITHER = Whist.PASS, Whist.WHIST
_BOTH_IN_THE_FIRST_HALF = msg("both defenders whist in the first half")
_ONE_IN_THE_FIRST_HALF = msg("in the first half the first defender whists and the second passes")
_AT_SIX_SPADES = msg("both defenders must whist at six spades")


class Forced(NamedTuple):
    whisters: tuple[Seat, ...]
    rule: str


def is_whisted(contract: Contract, rules: Rules) -> bool:
    """Nobody whists at misere, in an all-pass, or at a checked ten."""
    return contract.level in LEVELS and (contract.level < 10 or rules.ten == "whisted")


def may_half_whist(contract: Contract, rules: Rules) -> bool:
    return contract.level in (6, 7) and rules.both_pass == "nothing"


def dealer_may_whist(result: Result, rules: Rules) -> bool:
    """If neither defender whists in full."""
    return rules.dealer_whists != "off" and result.seating.resting is not None and not result.invited


def dealer_whisted(result: Result) -> bool:
    return result.whisters == (result.seating.resting,)


def forced_whist(result: Result, rules: Rules) -> Forced | None:
    """Who must whist at a whisted contract, if the defenders have no choice."""
    if result.declarer is None:
        return None
    both, contract = result.seating.defenders(result.declarer), result.contract
    if result.part is Part.FIRST_HALF:
        if rules.first_half_whist == "both":
            return Forced(both, _BOTH_IN_THE_FIRST_HALF)
        return Forced(both[:1], _ONE_IN_THE_FIRST_HALF)
    if rules.six_spades_whist and contract == SIX_SPADES:
        return Forced(both, _AT_SIX_SPADES)
    bid = result.bid
    if result.blind and bid and contract.highest() <= (bound := bid._replace(level=bid.level + 1)):
        return Forced(both, _against_blind(min(bound, BIDS[-1])))
    return None


@cache
def _against_blind(bound: Contract) -> str:
    return msg("both defenders must whist against a blind winner, up to {contract}", contract=bound)


def lone_whister(result: Result) -> Seat | None:
    return result.whisters[0] if result.whisters and len(result.whisters) == 1 else None


class WhistCalls(NamedTuple):
    """The answers so far to the contract of `start`. It is a value, so that a player can look ahead."""

    start: Result
    rules: Rules
    defenders: tuple[Seat, Seat]
    forced: Forced | None
    calls: tuple[tuple[Seat, Whist], ...]
    turn: Seat
    legal: tuple[Whist, ...]
    """Empty once it is settled."""

    @classmethod
    def of(cls, start: Result, declarer: Seat, rules: Rules) -> "WhistCalls":
        defenders = start.seating.defenders(declarer)
        if not is_whisted(start.contract, rules):
            return cls(start, rules, defenders, None, (), declarer, ())
        forced = forced_whist(start, rules)
        return cls(start, rules, defenders, forced, (), defenders[0], _first_answers(defenders[0], forced))

    @property
    def chosen(self) -> tuple[tuple[Seat, Whist], ...]:
        """The answers, unless the rules left no choice."""
        return () if self.forced else self.calls

    def after(self, call: Whist) -> "WhistCalls":
        calls = (*self.calls, (self.turn, call))
        return WhistCalls(*self[:4], calls, *self._next(calls))

    def settled(self, wish: Callable[["WhistCalls"], Whist]) -> "WhistCalls":
        """Once each player in turn has answered as they wish, or else with the first answer that is legal."""
        answers = self
        while legal := answers.legal:
            answers = answers.after(call if (call := wish(answers)) in legal else legal[0])
        return answers

    @property
    def result(self) -> Result:
        """The result with its whisters, once it is settled. A full whist makes a half-whist lapse."""
        if not self.calls:
            return self.start
        last_words = dict(self.calls)
        whisters = tuple([seat for seat, call in last_words.items() if call is Whist.WHIST])
        for seat, call in () if whisters else last_words.items():
            if call is Whist.HALF:
                return self.start._replace(half_whister=seat)
        return self.start._replace(whisters=whisters)

    def answer_behind(self, result: Result) -> Whist:
        """What the player in turn said, on the shortest way to this result."""
        if self.turn == result.half_whister:
            return Whist.HALF if self.calls else Whist.WHIST
        return Whist.WHIST if self.turn in (result.whisters or ()) else Whist.PASS

    def _next(self, calls: tuple[tuple[Seat, Whist], ...]) -> tuple[Seat, tuple[Whist, ...]]:
        (first, second), said = self.defenders, [call for _, call in calls]
        may_half = not self.forced and may_half_whist(self.start.contract, self.rules)
        if len(said) == 1:
            return second, (*_EITHER, Whist.HALF) if may_half and said == [Whist.PASS] else _first_answers(
                second, self.forced
            )
        if said == [Whist.PASS, Whist.HALF]:  # the first may take the whist back
            return first, _EITHER
        if said == [Whist.WHIST, Whist.PASS] and may_half and self.rules.whist_pass_half:
            return first, (Whist.WHIST, Whist.HALF)
        dealer = self.start.seating.dealer
        if dealer_may_whist(self.start, self.rules) and dealer not in (last_words := dict(calls)):
            return (first, ()) if Whist.WHIST in last_words.values() else (dealer, _EITHER)
        return first, ()


def _first_answers(seat: Seat, forced: Forced | None) -> tuple[Whist, ...]:
    return _EITHER if forced is None else (Whist.WHIST if seat in forced.whisters else Whist.PASS,)


def whist_fault(result: Result, declarer: Seat, rules: Rules, unfinished: bool) -> RuleError | None:
    """Why these cannot have been the whisters. An `unfinished` deal need not name any."""
    names, contract, whisters = result.seating.names, result.contract, result.whisters
    defenders = result.seating.defenders(declarer)
    fact = "whisters" if result.half_whister is None else "half-whist"
    if not is_whisted(contract, rules):
        if not whisters and result.half_whister is None:
            return None
        if contract == MISERE:
            return RuleError("illegal-whist", msg("nobody whists at misere"), fact)
        return RuleError("illegal-whist", msg("nobody whists at ten while the switch 'ten' is checked"), fact)
    for seat in whisters or ():
        if seat not in defenders and (why := _why_no_whister(seat, result, defenders, rules)):
            return RuleError("illegal-whist", why, "whisters" if dealer_whisted(result) else fact, seat=seat)
    if (forced := forced_whist(result, rules)) and set(whisters or ()) != set(forced.whisters):
        due = listed(names[seat] for seat in forced.whisters)
        return RuleError("forced-whist", msg("{rule}, so the whisters are {names}", rule=forced.rule, names=due), fact)
    if result.half_whister is not None:
        if whisters:
            return RuleError("contradiction", msg("'half-whist' stands in place of 'whisters', not beside it"), fact)
        why = _why_no_half_whist(result, defenders, rules)
        return RuleError("illegal-whist", why, fact) if why else None
    if whisters is None and not (result.broken_off or unfinished):
        message = msg(
            "'whisters' must say who whisted {contract}: {first}, {second}, [{first}, {second}] or none",
            contract=contract,
            first=names[defenders[0]],
            second=names[defenders[1]],
        )
        return RuleError("missing-key", message, fact)
    return None


def _why_no_whister(seat: Seat, result: Result, defenders: tuple[Seat, Seat], rules: Rules) -> str | None:
    """Of a player who is no defender."""
    if dealer_whisted(result) and dealer_may_whist(result, rules):
        return None
    name, both = result.seating.names[seat], listed(result.seating.names[each] for each in defenders)
    if not dealer_whisted(result):
        return msg("{name} cannot whist: the defenders are {names}", name=name, names=both)
    if rules.dealer_whists != "off":
        return msg("{name} was invited by the declarer, and cannot whist against the contract", name=name)
    return msg(
        "{name} deals and cannot whist while the switch 'dealer-whists' is off: the defenders are {names}",
        name=name,
        names=both,
    )


def _why_no_half_whist(result: Result, defenders: tuple[Seat, Seat], rules: Rules) -> str | None:
    if not may_half_whist(result.contract, rules):
        return msg("a half-whist is called at six or seven, not {contract}", contract=result.contract)
    if result.half_whister in (defenders if rules.whist_pass_half else defenders[1:]):
        return None
    first, second = (result.seating.names[seat] for seat in defenders)
    if rules.whist_pass_half:
        return msg("only {first} or {second} may half-whist", first=first, second=second)
    if result.half_whister != defenders[0]:
        return msg("only the second defender, {name}, may half-whist", name=second)
    return msg(
        "only the second defender, {name}, may half-whist while the switch 'whist-pass-half' is false", name=second
    )


def _always_open(result: Result, rules: Rules) -> bool:
    if result.declarer is None:
        return False
    if dealer_whisted(result) or not is_whisted(result.contract, rules):
        return True
    return result.part is Part.FIRST_HALF and rules.first_half_open


def may_open(result: Result, rules: Rules) -> Seat | None:
    """Who chooses whether the defenders' hands are laid open, if anyone does."""
    return None if _always_open(result, rules) else lone_whister(result)


def opened_after(result: Result, rules: Rules) -> int | None:
    """How many cards are played before the defenders' hands are laid open; None if they stay closed."""
    if not (result.open or _always_open(result, rules)):
        return None
    leads_first = result.contract == MISERE or result.contract.level == 10
    return int(leads_first and result.declarer == result.seating.eldest)


def players_of_hands(result: Result, rules: Rules) -> list[Seat]:
    """Who chooses each seat's cards: in open play a lone whister plays both defending hands."""
    whister, seats = lone_whister(result), range(len(result.seating.names))
    if whister is None or opened_after(result, rules) is None:
        return list(seats)
    return [seat if seat == result.declarer else whister for seat in seats]


def open_fault(result: Result, rules: Rules) -> RuleError | None:
    if result.open is False and _always_open(result, rules):
        why = msg("the dealer whists") if dealer_whisted(result) else msg("the switch 'first-half-open' is true")
        if not is_whisted(result.contract, rules):
            why = msg("it is {contract}", contract=result.contract)
        return RuleError("illegal-open", msg("this deal is played open: {why}", why=why), "open")
    if result.open and result.whisters is not None and len(result.whisters) != 1 and not _always_open(result, rules):
        return RuleError("illegal-open", msg("only a lone whister may have the hands laid open"), "open")
    return None
