"""95% intervals for any figure that is made of sums, such as a spread, or a difference of two ratios."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from functools import cache
from typing import NamedTuple, TypeAlias

from tallyhand.play.statistics import Mean

Sums: TypeAlias = Callable[[Hashable], float]
Figure: TypeAlias = Callable[[Sums], float]

NOISE = 1e-9
"""What floating point leaves of a difference that is exactly zero."""
_PARTS = 400


class Estimate(NamedTuple):
    mean: float
    ci95: float | None
    """Half the width of the interval, or None while there are too few groups to tell."""

    @property
    def is_clear(self) -> bool:
        """Whether the interval leaves out zero."""
        return self.ci95 is not None and abs(self.mean) > max(self.ci95, NOISE)


class Jackknife:
    """Named sums over independent groups, numbered from 0, in constant memory.

    The groups are dealt round into a fixed number of parts. How far a figure moves as each part is left out in turn
    gives its interval. Whatever is added for one group is left out together, so its shared luck cancels.
    """

    def __init__(self) -> None:
        self._sums: defaultdict[Hashable, array[float]] = defaultdict(lambda: array("d", [0]) * _PARTS)
        self._parts: set[int] = set()

    def add(self, group: int, amounts: Mapping[Hashable, float]) -> None:
        self._parts.add(part := group % _PARTS)
        for name, amount in amounts.items():
            self._sums[name][part] += amount

    def total(self, name: Hashable) -> float:
        return sum(self._sums.get(name, ()))

    def estimate(self, figure: Figure) -> Estimate | None:
        """None if the figure divides by a sum of nothing."""
        totals = cache(self.total)
        try:
            whole = figure(totals)
        except ZeroDivisionError:
            return None
        spread = Mean()
        try:
            for part in self._parts:
                spread.add((len(self._parts) - 1) * (whole - figure(self._without(part, totals))))
        except ZeroDivisionError:
            return Estimate(whole, None)
        return Estimate(whole, spread.ci95)

    def _without(self, part: int, totals: Sums) -> Sums:
        return lambda name: totals(name) - self._sums[name][part]
