"""A match: deals added up until a side wins, or until there are as many as were agreed."""

from dataclasses import dataclass
from itertools import product

from tallyhand.rules.cards import Seat
from tallyhand.rules.scopone.counts import can_be_scored
from tallyhand.rules.scopone.points import Pair
from tallyhand.rules.scopone.switches import Rules

_MOST_POINTS = 36
"""More than a deal has under any rules."""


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

    @classmethod
    def ended_at(cls, rules: Rules, points: Pair) -> "Match":
        """One that is known only by its result."""
        ours, theirs = points
        return cls(rules, points=points, ended_after=0, winner=None if ours == theirs else int(theirs > ours))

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


def can_end_at(result: Pair, rules: Rules, start: Pair = (0, 0)) -> bool:
    """By its deals alone, and without a cappotto."""
    ours, theirs = result[0] - start[0], result[1] - start[1]
    if rules.length != "none":
        return min(ours, theirs) >= 0 and _can_be_spread((ours, theirs), rules.length, rules)
    last_deals = product(range(min(ours, _MOST_POINTS) + 1), range(min(theirs, _MOST_POINTS) + 1))
    return (
        Match.starting(rules, result).finished
        and not Match.starting(rules, start).finished
        and any(
            not Match.starting(rules, (result[0] - last[0], result[1] - last[1])).finished
            and can_be_scored(last, rules)
            for last in last_deals
        )
    )


def _can_be_spread(points: Pair, deals: int, rules: Rules) -> bool:
    """Only too few or too many points are beyond a deal, so the most even way to share them out decides."""
    (ours, our_rest), (theirs, their_rest) = (divmod(each, deals) for each in points)
    # One side's spare points go to the first deals and the other's to the last, which makes at most three kinds.
    places = {0, our_rest, deals - their_rest} - {deals}
    return all(can_be_scored((ours + (at < our_rest), theirs + (at >= deals - their_rest)), rules) for at in places)
