"""The options of one decision, ranked by what they bring on the same guesses at the hidden cards."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import hypot
from operator import sub
from statistics import fmean
from typing import Generic, TypeVar

from tallyhand.play.statistics import Mean

Move = TypeVar("Move")

_UNMET = 3
"""What has not turned up in n guesses may still happen in 3 of n, at 95%."""
_ROUNDING = 1e-9


@dataclass(frozen=True)
class Option(Generic[Move]):
    move: Move
    value: float
    ci95: float
    behind: float
    """How much less it brings than the best option."""
    behind_ci95: float
    """All options meet the same guesses, so their difference is known better than their values."""

    @property
    def may_be_best(self) -> bool:
        return self.behind <= self.behind_ci95 + _ROUNDING


def weighed(samples: Mapping[Move, Sequence[float]], surprise: float = 0.0) -> list[Option[Move]]:
    """Best first, and equal ones as they are given.

    The samples of a move are independent, and those of all moves share their guesses place by place. A single one is
    taken to be exact. `surprise` is how far a sample could be moved by an outcome that is too rare to have been met.
    """
    values = {move: fmean(each) for move, each in samples.items()}
    ranked = sorted(values, key=lambda move: -round(values[move] / _ROUNDING))
    best = ranked[0]
    return [
        Option(
            move,
            values[move],
            interval(samples[move], surprise),
            max(0.0, values[best] - values[move]),
            0.0 if move == best else interval(map(sub, samples[best], samples[move]), surprise / _UNMET),
        )
        for move in ranked
    ]


def interval(samples: Iterable[float], surprise: float = 0.0) -> float:
    """Half the width of the 95% interval of their mean. Samples that all agree are no certainty."""
    mean = Mean()
    for sample in samples:
        mean.add(sample)
    return 0.0 if mean.ci95 is None else hypot(mean.ci95, _UNMET * surprise / mean.count)
