"""A match: deals added up until a side wins, or until there are as many as were agreed."""

from dataclasses import dataclass

from tallyhand.rules.cards import Seat
from tallyhand.rules.scopone.points import Pair
from tallyhand.rules.scopone.switches import Rules


def starter(dealer: Seat) -> Seat:
    """Who starts a deal, and deals the next."""
    return (dealer + 1) % 4


@dataclass
class Match:
    rules: Rules
    dealer: Seat = 3
    points: Pair = (0, 0)
    deals: int = 0
    """The whole deals so far."""
    ended_after: int | None = None
    """The number of deals after which it was over."""
    winner: int | None = None
    """None while it goes on, and after a draw."""
    by_cappotto: bool = False

    @classmethod
    def starting(cls, rules: Rules, points: Pair) -> "Match":
        match = cls(rules)
        match.adjust(points)
        return match

    @property
    def first(self) -> Seat:
        return starter(self.dealer)

    @property
    def finished(self) -> bool:
        return self.ended_after is not None

    def add(self, points: Pair, cappotto: int | None = None) -> None:
        """Add a whole deal, and the side that made a cappotto. Deals after the end count, but the result stands."""
        self.deals += 1
        self.dealer = self.first
        if cappotto is not None and not self.finished:
            self.ended_after, self.winner, self.by_cappotto = self.deals, cappotto, True
        self.adjust(points)

    def adjust(self, points: Pair) -> None:
        """Points outside a deal count with the deal before them, so they can make or undo the end that it brought."""
        self.points = ours, theirs = self.points[0] + points[0], self.points[1] + points[1]
        if self.by_cappotto or self.ended_after not in (None, self.deals):
            return
        if self.rules.length == "none":
            is_over = ours != theirs and max(ours, theirs) >= self.rules.target
        else:
            is_over = self.deals == self.rules.length
        self.ended_after = self.deals if is_over else None
        self.winner = int(theirs > ours) if is_over and ours != theirs else None
