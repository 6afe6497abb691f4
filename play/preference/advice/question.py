"""A decision as plans, and what each comes to in one layout."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from tallyhand.play.preference import kernel
from tallyhand.play.preference.bots.layouts import ASIDE, Layout
from tallyhand.play.preference.bots.stakes import Stakes
from tallyhand.play.preference.solver import tricks_to_come
from tallyhand.rules.cards import Card, Cards, Seat
from tallyhand.rules.preference.contracts import MISERE, Contract
from tallyhand.rules.preference.moves import Move
from tallyhand.rules.preference.result import Result
from tallyhand.rules.preference.view import View


class Outcome(NamedTuple):
    gain: float
    """In whists."""
    declarer: Seat | None
    contract: Contract
    taken: int | None
    """By the declarer, or in an all-pass by the player; None after a concession."""
    kept: Cards = 0
    """The declarer's cards, if they are not those of the layout."""


class Question(ABC):
    """`moves` holds the first move of each plan. A move with several plans is worth the best of them on average."""

    moves: list[Move]
    work: float
    """What one layout takes, in searches of a whole deal."""
    kernel = kernel.__name__

    def __init__(self, view: View) -> None:
        self.view, self.seating, self.stakes = view, view.result.seating, Stakes(view)
        self.side: Sequence[Seat] = (view.seat,)
        """Whose gain counts."""
        self._before = list(map(float, view.game.balances))

    @abstractmethod
    def outcomes(self, layout: Layout) -> tuple[Outcome, ...]:
        """One for each plan."""

    def trick_after(self, move: Move) -> tuple[Seat, list[Card]]:
        """The leader and the cards of the trick in progress, once the move is made."""
        return self.seating.eldest, []

    def gain(self, balances: Sequence[float]) -> float:
        return sum(balances[seat] - self._before[seat] for seat in self.side)

    def solved(self, layout: Layout, declarer: Seat, contract: Contract, kept: Cards = 0) -> int:
        """The declarer's tricks with best open play from the first card."""
        place, hands = self.seating.active.index(declarer), list(layout[:ASIDE])
        hands[place] = kept or hands[place]
        return tricks_to_come(hands, place, 0, contract.trump, contract == MISERE)

    def defended(self, start: Result, declarer: Seat, contract: Contract, taken: int, kept: Cards) -> Outcome:
        """Against defenders who whist just when they can do their duty."""
        gain = self.gain(self.stakes.after_contract(start, declarer, contract, taken))
        return Outcome(gain, declarer, contract, taken, kept)


def work_of(contract: Contract) -> float:
    """A misere has few bounds to cut its search short."""
    return 4.0 if contract == MISERE else 1.0
