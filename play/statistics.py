"""Means and other figures with their 95% intervals, kept in constant memory."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from math import sqrt
from typing import NamedTuple, TypeAlias

_NORMAL = 1.959964
_STUDENT = (12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228)


@dataclass
class Mean:
    """A mean over observations that come in groups, such as the playings of one deal.

    Observations of a group share their luck, so the interval treats only the groups as independent. Groups may
    differ in size: this is the ratio estimator of cluster sampling.
    """

    total: float = 0
    count: int = 0
    groups: int = 0
    _total_squares: float = 0
    _products: float = 0
    _count_squares: int = 0

    def add(self, total: float, count: int = 1) -> None:
        """Add one group: the sum of its observations, and how many they are. An empty group is left out."""
        if count:
            self.total += total
            self.count += count
            self.groups += 1
            self._total_squares += total * total
            self._products += total * count
            self._count_squares += count * count

    @property
    def mean(self) -> float:
        """0 before the first observation."""
        return self.total / self.count if self.count else 0.0

    @property
    def ci95(self) -> float | None:
        """Half the width of the interval, or None while there are too few groups to tell."""
        if self.groups < 2:
            return None
        mean, freedom = self.mean, self.groups - 1
        squares = self._total_squares - 2 * mean * self._products + mean * mean * self._count_squares
        return _student(freedom) * sqrt(max(squares, 0) * self.groups / freedom) / self.count


class GroupedMeans:
    """Named means whose observations arrive group by group. They can be read at any time."""

    def __init__(self) -> None:
        self._means: defaultdict[Hashable, Mean] = defaultdict(Mean)
        self._pending: dict[Hashable, tuple[float, int]] = {}
        self._group: int | None = None

    def begin(self, group: int) -> None:
        if group != self._group:
            for key, observed in self._pending.items():
                self._means[key].add(*observed)
            self._group, self._pending = group, {}

    def add(self, key: Hashable, value: float) -> None:
        total, count = self._pending.get(key, (0, 0))
        self._pending[key] = total + value, count + 1

    def __getitem__(self, key: Hashable) -> Mean:
        mean = replace(self._means[key])
        mean.add(*self._pending.get(key, (0, 0)))
        return mean


def _student(freedom: int) -> float:
    """The 97.5th percentile of Student's t: from the table, then by the Cornish-Fisher expansion."""
    if freedom <= len(_STUDENT):
        return _STUDENT[freedom - 1]
    z = _NORMAL
    return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)


Sums: TypeAlias = Callable[[Hashable], float]
Figure: TypeAlias = Callable[[Sums], float]
"""Anything that is made of sums, such as a spread, or a difference of two ratios."""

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
