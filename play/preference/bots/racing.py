"""Sampling goes on only while it may change the choice, and only for the options that may still be best."""

from collections.abc import Callable, Mapping, Sequence
from math import sqrt
from operator import sub
from statistics import NormalDist
from typing import TypeVar

Option = TypeVar("Option")

BATCHES = 1, 1, 2, 4, 4
"""The size of each round, in units of the bot's effort."""
TRIFLE = 0.08
"""An option is dropped when knowing its true worth would be expected to gain fewer whists than this."""
_NORMAL = NormalDist()


def race(
    options: Sequence[Option],
    batch: Callable[[int, Sequence[Option]], Mapping[Option, Sequence[float]]],
    rounds: int = len(BATCHES),
    surprise: float = 0.0,
    choice: Callable[[Option], object] = lambda option: option,
) -> list[Option]:
    """The best option, with any that are exactly as good.

    `batch` gets the number of a round and the options left, and gives their worth in the same layouts. `surprise` is
    what an outcome too rare to have been met might cost. Options of one `choice` need not be told apart yet.
    """
    samples: dict[Option, list[float]] = {option: [] for option in options}
    totals = dict.fromkeys(options, 0.0)
    for number in range(rounds):
        if len(set(map(choice, samples))) == 1 and number:
            break
        for option, values in batch(number, list(samples)).items():
            samples[option] += values
        totals = {option: round(sum(values), 6) for option, values in samples.items()}
        best = samples[max(totals, key=totals.__getitem__)]
        left = {
            option: each for option, each in samples.items() if each is best or _hope(best, each, surprise) > TRIFLE
        }
        if len(left) == 1:
            break
        samples = left | {option: each for option, each in samples.items() if each == best}
    most = max(totals.values())
    return [option for option in options if totals.get(option) == most]


def _hope(best: Sequence[float], other: Sequence[float], surprise: float) -> float:
    """By how much `other` is expected to be truly better, counting nothing where it is worse."""
    gaps, count = list(map(sub, best, other)), len(best)
    if count < 2:
        return float("inf")
    behind = sum(gaps) / count
    error = sqrt(sum((gap - behind) ** 2 for gap in gaps) + surprise**2) / count
    return error and error * _NORMAL.pdf(behind / error) - behind * _NORMAL.cdf(-behind / error)
