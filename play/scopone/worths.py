"""What the end of a deal is worth to side 0, for each thing that the sides may play for."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from tallyhand.play.compiling import Integers, integers
from tallyhand.play.scopone import kernel

MATCH = 100
"""What a cappotto adds to a margin: over twice any difference in points, so that the two can be told apart."""
MATCH_WIN = 12
"""What it adds to a mean of guesses: about what a match is worth, since `MATCH` would let one rare guess decide."""


class End(NamedTuple):
    first: int
    """The points of side 0."""
    second: int
    cappotto: int
    """1 if side 0 made one, and -1 if side 1 did."""

    @classmethod
    def of(cls, tally: int) -> "End":
        cappotto, points = divmod(tally, kernel.CAPPOTTO_TALLY)
        return cls(*divmod(points, kernel.TALLY), (0, 1, -1)[cappotto])

    @property
    def margin(self) -> int:
        return self.first - self.second


def by_tally(worth: Callable[[End], int]) -> Integers:
    """For the kernel."""
    return integers(map(worth, _ends()))


@cache
def margins(cappotto: int = MATCH) -> Integers:
    """The difference in points, and so many more for a cappotto."""
    return by_tally(lambda end: end.margin + cappotto * end.cappotto)


def parts_of(margin: int) -> tuple[int, int]:
    """One of `margins()` as 1 for a cappotto made or -1 for one suffered, and the difference in points."""
    cappotto = round(margin / MATCH)
    return cappotto, margin - cappotto * MATCH


@cache
def _ends() -> list[End]:
    return list(map(End.of, range(kernel.TALLIES)))
