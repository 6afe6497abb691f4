"""Who may whist, who must, and the defenders' answers to a contract. `whist_entries` says what a whist writes."""

from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from tallyhand.rules.cards import Seat
from tallyhand.rules.errors import RuleError
from tallyhand.rules.preference.contracts import BIDS, LEVELS, MISERE, SIX_SPADES, Contract
from tallyhand.rules.preference.result import Part, Result
from tallyhand.rules.preference.switches import Rules
from tallyhand.rules.wording import listed


class Whist(Enum):
    PASS = "pass"
    WHIST = "whist"
    HALF = "half-whist"

    def __str__(self) -> str:
        return self.value


class Forced(NamedTuple):
    whisters: tuple[Seat, ...]
    rule: str


def is_whisted(contract: Contract, rules: Rules) -> bool:
    """Nobody whists at misere, in an all-pass, or at a checked ten."""
    return contract.level in LEVELS and (contract.level < 10 or rules.ten == "whisted")


def may_half_whist(contract: Contract, rules: Rules) -> bool:
    return contract.level in (6, 7) and rules.both_pass == "nothing"


def forced_whist(result: Result, rules: Rules) -> Forced | None:
    """Who must whist at a whisted contract, if the defenders have no choice."""
    if result.declarer is None:
        return None
    both, contract = result.seating.defenders(result.declarer), result.contract
    if result.part is Part.FIRST_HALF:
        if rules.first_half_whist == "both":
            return Forced(both, "both defenders whist in the first half")
        return Forced(both[:1], "in the first half the first defender whists and the second passes")
    if rules.six_spades_whist and contract == SIX_SPADES:
        return Forced(both, "both defenders must whist at six spades")
    bid = result.bid
    if result.blind and bid and contract.highest() <= (bound := bid._replace(level=bid.level + 1)):
        return Forced(both, f"both defenders must whist against a blind winner, up to {min(bound, BIDS[-1])}")
    return None


def lone_whister(result: Result) -> Seat | None:
    return result.whisters[0] if result.whisters and len(result.whisters) == 1 else None


class WhistCalls(NamedTuple):
    """The answers so far to the contract of `start`. It is a value, so that a player can look ahead."""

    start: Result
    defenders: tuple[Seat, Seat]
    due: int
    """How many defenders answer: both, or at a contract that is not whisted neither."""
    forced: Forced | None
    half: bool
    calls: tuple[tuple[Seat, Whist], ...] = ()

    @classmethod
    def of(cls, start: Result, declarer: Seat, rules: Rules) -> "WhistCalls":
        defenders = start.seating.defenders(declarer)
        if not is_whisted(start.contract, rules):
            return cls(start, defenders, 0, None, False)
        return cls(start, defenders, 2, forced_whist(start, rules), may_half_whist(start.contract, rules))

    @property
    def turn(self) -> Seat:
        return self.defenders[len(self.calls) % 2]

    @property
    def chosen(self) -> tuple[tuple[Seat, Whist], ...]:
        """The answers, unless the rules left no choice."""
        return () if self.forced else self.calls

    def legal(self) -> list[Whist]:
        """Empty once it is settled. After a half-whist the first defender speaks again, and may take the whist back."""
        last = self.calls[-1][1] if self.calls else None
        if len(self.calls) >= self.due and last is not Whist.HALF:
            return []
        if self.forced:
            return [Whist.WHIST if self.turn in self.forced.whisters else Whist.PASS]
        if last is Whist.PASS and self.half:
            return [Whist.PASS, Whist.WHIST, Whist.HALF]
        return [Whist.PASS, Whist.WHIST]

    def after(self, call: Whist) -> "WhistCalls":
        return WhistCalls(*self[:-1], (*self.calls, (self.turn, call)))

    @property
    def result(self) -> Result:
        """The result with its whisters, once it is settled."""
        if not self.calls:
            return self.start
        whisters = tuple(seat for seat, call in self.calls if call is Whist.WHIST)
        if not whisters and self.calls[1][1] is Whist.HALF:
            return self.start._replace(half_whister=self.calls[1][0])
        return self.start._replace(whisters=whisters)


def calls_behind(result: Result, declarer: Seat) -> list[Whist] | None:
    """The shortest answers that give a result's whisters, or None if it does not say who they were."""
    if result.half_whister is not None:
        return [Whist.PASS, Whist.HALF, Whist.PASS]
    if result.whisters is None:
        return None
    return [Whist.WHIST if seat in result.whisters else Whist.PASS for seat in result.seating.defenders(declarer)]


def switched_off_whists(result: Result, rules: Rules) -> Iterator[RuleError]:
    if result.half_whister is not None and rules.both_pass != "nothing":
        message = (
            f"these rules ({rules.preset}) have no half-whist call: by the switch 'both-pass', two passes score as one"
        )
        yield RuleError("switched-off", message, "half-whist")


def whist_fault(result: Result, declarer: Seat, rules: Rules, unfinished: bool) -> RuleError | None:
    """Why these cannot have been the whisters. An `unfinished` deal need not name any."""
    names, contract, whisters = result.seating.names, result.contract, result.whisters
    defenders = result.seating.defenders(declarer)
    fact = "whisters" if result.half_whister is None else "half-whist"
    if not is_whisted(contract, rules):
        if not whisters and result.half_whister is None:
            return None
        where = "misere" if contract == MISERE else "ten while the switch 'ten' is checked"
        return RuleError("illegal-whist", f"nobody whists at {where}", fact)
    if strangers := [seat for seat in whisters or () if seat not in defenders]:
        message = f"{names[strangers[0]]} cannot whist: the defenders are {listed(names[seat] for seat in defenders)}"
        return RuleError("illegal-whist", message, fact, seat=strangers[0])
    if (forced := forced_whist(result, rules)) and set(whisters or ()) != set(forced.whisters):
        due = listed(names[seat] for seat in forced.whisters)
        return RuleError("forced-whist", f"{forced.rule}, so the whisters are {due}", fact)
    if result.half_whister is not None:
        return _half_whist_fault(result, defenders[1], rules)
    if whisters is None and not (result.broken_off or unfinished):
        choice = "{0}, {1}, [{0}, {1}] or none".format(*(names[seat] for seat in defenders))
        return RuleError("missing-key", f"'whisters' must say who whisted {contract}: {choice}", fact)
    return None


def _half_whist_fault(result: Result, second: Seat, rules: Rules) -> RuleError | None:
    if result.whisters:
        return RuleError("contradiction", "'half-whist' stands in place of 'whisters', not beside it", "half-whist")
    if not may_half_whist(result.contract, rules):
        message = f"a half-whist is called at six or seven, not {result.contract}"
        return RuleError("illegal-whist", message, "half-whist")
    if result.half_whister != second:
        message = f"only the second defender, {result.seating.names[second]}, may half-whist"
        return RuleError("illegal-whist", message, "half-whist")
    return None
