"""A match: deals added up until a side wins."""

from dataclasses import dataclass

from tallyhand.rules.cards import Seat
from tallyhand.rules.scopone.points import Pair


def starter(dealer: Seat) -> Seat:
    """Who starts a deal, and deals the next."""
    return (dealer + 1) % 4


@dataclass
class Match:
    target: int
    dealer: Seat = 3
    points: Pair = (0, 0)
    winner: int | None = None

    @property
    def first(self) -> Seat:
        return starter(self.dealer)

    def add(self, points: Pair) -> None:
        """Add a whole deal. Deals after the end are counted, but the winner stands."""
        self.points = ours, theirs = self.points[0] + points[0], self.points[1] + points[1]
        if self.winner is None and ours != theirs and max(ours, theirs) >= self.target:
            self.winner = int(theirs > ours)
        self.dealer = self.first
