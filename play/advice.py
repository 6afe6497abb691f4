"""The options of a decision, ranked on the same guesses at the hidden cards, and the verdict on the one chosen."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import hypot
from operator import sub
from statistics import fmean
from typing import Generic, Literal, TypeVar

from tallyhand.play.statistics import Mean
from tallyhand.rules.cards import Seat

Move = TypeVar("Move")

_UNMET = 3
"""What has not turned up in n guesses may still happen in 3 of n, at 95%."""
CLEARLY = 1.5
"""So many times its interval a loss must be. A deal has dozens of decisions, and chance alone would blame one."""
_ROUNDING = 1e-9


@dataclass(frozen=True)
class Option(Generic[Move]):
    """A move and its worth, with half the width of the 95% interval."""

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


@dataclass(frozen=True)
class Judgement(Generic[Move]):
    """Whether a decision was poor by what its player knew, or only turned out badly."""

    number: int
    """The move's index among those of its deal."""
    seat: Seat
    """Who decided."""
    phase: str
    move: Move
    verdict: Literal["poor", "unlucky", "sound"]
    lost: float
    """On average, against the best option."""
    ci95: float
    better: list[Move]
    """For a poor move, the options that may be the best."""
    cost: float | None
    """With the cards as they lay, against the move that `worked` best; None if that is not known."""
    worked: Move | None


def judged(
    number: int,
    seat: Seat,
    phase: str,
    move: Move,
    options: Sequence[Option[Move]],
    hindsight: tuple[Move, float] | None,
    least: float,
) -> Judgement[Move]:
    """`options` include the move, and `hindsight` is what worked best and by how much more.

    A loss under `least` is not worth a mark. A move that seems to lose, though not clearly, is not put down to luck.
    """
    made, (worked, cost) = next(option for option in options if option.move == move), hindsight or (None, None)
    better: list[Move] = []
    verdict: Literal["poor", "unlucky", "sound"] = "sound"
    if made.behind >= max(least, CLEARLY * made.behind_ci95):
        verdict, better = "poor", [each.move for each in options if each.may_be_best and each.value > made.value]
    elif cost is not None and cost >= least and (made.behind < least or made.may_be_best):
        verdict = "unlucky"
    return Judgement(number, seat, phase, move, verdict, made.behind, made.behind_ci95, better, cost, worked)
