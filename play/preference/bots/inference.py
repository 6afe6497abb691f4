"""What the calls and the contract say of a hidden hand, in the terms of the kernel `shuffling`."""

from collections.abc import Iterator
from typing import NamedTuple

from tallyhand.play.compiling import integers
from tallyhand.play.preference.bots import counting, habits, shuffling
from tallyhand.play.preference.bots.habits import Habit
from tallyhand.play.preference.bots.shuffling import TRICK
from tallyhand.rules.cards import Seat
from tallyhand.rules.preference.auction import Call
from tallyhand.rules.preference.contracts import MISERE, SIX_SPADES, Contract
from tallyhand.rules.preference.result import Result

_BY_HOLDING = *counting.SIDE_WINNERS, *counting.GAIN_AS_TRUMPS, *counting.PLAIN_WINNERS, *counting.DANGER
TABLES = integers(round(TRICK * tricks) for tricks in _BY_HOLDING)


class Claim(NamedTuple):
    """That a player of this habit would, or would not, undertake a contract with so many tricks' help."""

    contract: Contract
    habit: Habit
    would: bool
    help: float = 0.0
    of_kept: bool = True
    """It is about the ten cards that were kept in this very strain, rather than those that were dealt in any."""

    def items(self, place: int) -> tuple[int, ...]:
        need, width = self.contract.level - self.help + self.habit.spare, round(TRICK * self.habit.width)
        return place, self.of_kept, strain_of(self.contract), round(TRICK * need), width if self.would else -width


def strain_of(contract: Contract) -> int:
    return shuffling.MISERE if contract == MISERE else contract.strain or 0


def of_calls(calls: tuple[tuple[Seat, Call], ...], seat: Seat) -> list[Claim]:
    """A player's last bid, and the bid that they would not make. Blind play tells nothing."""
    telling, standing = {}, None
    for caller, call in calls:
        asked = call if call.bid else standing or Call(SIX_SPADES)
        is_plain_pass = asked.bid != MISERE and not any(each.blind for _, each in calls)
        if caller == seat and asked.bid and not call.blind and (call.bid or is_plain_pass):
            talon = 0 if asked.no_talon else counting.DISCARDED_DANGER if asked.bid == MISERE else counting.FROM_TALON
            habit = habits.of_bidding(asked.bid, is_first=standing is None)
            telling[bool(call.bid)] = Claim(asked.bid, habit, bool(call.bid), talon, of_kept=False)
        if call.bid:
            standing = call
    return list(telling.values())


def of_contract(result: Result) -> Iterator[Claim]:
    """The level is what the hand is worth. In the first half it may have been the last one owed, and tells nothing."""
    if result.bid and result.contract != MISERE:
        if habits.is_raised(result):
            yield Claim(result.contract, habits.RAISES, True)
        if result.contract.level < 10:
            yield Claim(result.contract, habits.RAISES, False, help=-1)
