"""The engine of the defenders' answers to a contract: whist, pass or half-whist."""

from enum import Enum
from typing import NamedTuple

from tallyhand.rules.cards import Seat
from tallyhand.rules.preference.result import Result
from tallyhand.rules.preference.switches import Rules
from tallyhand.rules.preference.whisting import always_open, forced_whist, is_whisted, may_half_whist, opened_after


class Whist(Enum):
    PASS = "pass"
    WHIST = "whist"
    HALF = "half-whist"


class WhistCalls(NamedTuple):
    """The answers so far to the contract of `start`. It is a value, so that a player can look ahead."""

    start: Result
    declarer: Seat
    rules: Rules
    calls: tuple[tuple[Seat, Whist], ...] = ()

    @property
    def turn(self) -> Seat:
        return self.start.seating.defenders(self.declarer)[len(self.calls) % 2]

    def legal(self) -> list[Whist]:
        """Empty once it is settled. After a half-whist the first defender speaks again, and may take the whist back."""
        contract, said = self.start.contract, [call for _, call in self.calls]
        if not is_whisted(contract, self.rules) or forced_whist(self.start, self.rules):
            return []
        if said == [Whist.PASS] and may_half_whist(contract, self.rules):
            return [Whist.PASS, Whist.WHIST, Whist.HALF]
        return [Whist.PASS, Whist.WHIST] if len(said) < 2 or said[-1] is Whist.HALF else []

    def after(self, call: Whist) -> "WhistCalls":
        return self._replace(calls=(*self.calls, (self.turn, call)))

    @property
    def result(self) -> Result:
        """The result with its whisters, once it is settled."""
        if not is_whisted(self.start.contract, self.rules):
            return self.start
        if forced := forced_whist(self.start, self.rules):
            return self.start._replace(whisters=forced.whisters)
        whisters = tuple(seat for seat, call in self.calls if call is Whist.WHIST)
        half = next((seat for seat, call in self.calls if call is Whist.HALF), None)
        if half is None or whisters:
            return self.start._replace(whisters=whisters)
        return self.start._replace(half_whister=half)


def lone_whister(result: Result) -> Seat | None:
    return result.whisters[0] if result.whisters and len(result.whisters) == 1 else None


def may_open(result: Result, rules: Rules) -> Seat | None:
    """Who chooses whether the defenders' hands are laid open, if anyone does."""
    return None if always_open(result, rules) else lone_whister(result)


def player_of(hand: Seat, result: Result, rules: Rules) -> Seat:
    """Who chooses a hand's cards: in open play a lone whister plays both defending hands."""
    whister = lone_whister(result)
    return hand if whister is None or hand == result.declarer or opened_after(result, rules) is None else whister
