"""What a contract is worth before the defenders have spoken. They see only their own hands, and whist by habit."""

from itertools import product
from typing import NamedTuple

from tallyhand.play.preference.bots import habits
from tallyhand.play.preference.bots.stakes import Stakes, by_seat
from tallyhand.rules.cards import Seat
from tallyhand.rules.preference.contracts import Contract
from tallyhand.rules.preference.deck import TRICKS
from tallyhand.rules.preference.result import Result
from tallyhand.rules.preference.whisting import Whist, WhistCalls


class Play(NamedTuple):
    """A layout as the solver plays it."""

    taken: int
    defences: tuple[float, float]
    """The count of the first defender's hand, and of the second's."""

    @property
    def first_defenders(self) -> float:
        """The solver gives only the pair's tricks, so they are shared out by the count of each hand."""
        first, second = self.defences
        return (TRICKS - self.taken) * (first + 0.1) / (first + second + 0.2)


class Reception:
    def __init__(self, stakes: Stakes) -> None:
        self.stakes = stakes
        self._known: dict[tuple[object, ...], list[float]] = {}

    def worth(self, start: Result, declarer: Seat, contract: Contract, play: Play) -> float:
        """To the player who looks."""
        share = round(play.first_defenders)
        key = start.no_talon, start.talon_refused, declarer, contract, play.taken, share
        if key not in self._known:
            named, stakes = start._replace(declarer=declarer, contract=contract), self.stakes
            tricks = by_seat(named, declarer, play.taken, share)
            ends = (self._answered(named, declarer, wishes) for wishes in product((True, False), repeat=2))
            self._known[key] = [stakes.after(result, tricks)[stakes.view.seat] for result in ends]
        both, first_alone, second_alone, neither = self._known[key]
        first, second = habits.whists(play.defences[0], contract), habits.whists(play.defences[1], contract)
        if_first = second * both + (1 - second) * first_alone
        return first * if_first + (1 - first) * (second * second_alone + (1 - second) * neither)

    def _answered(self, named: Result, declarer: Seat, wishes: tuple[bool, ...]) -> Result:
        """A defender who does not wish to whist takes a half-whist if there is one."""
        answers = WhistCalls.of(named, declarer, self.stakes.view.rules)
        eager = {seat for seat, wish in zip(answers.defenders, wishes, strict=True) if wish}
        return answers.settled(lambda now: Whist.WHIST if now.turn in eager else Whist.HALF).result
