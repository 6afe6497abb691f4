"""What every benchmark shares: a figure beside its target, and the place of the yardsticks."""

from pathlib import Path
from typing import NamedTuple

BASELINES = Path(__file__).with_name("baselines")
"""Yardsticks, which must never be tuned."""


class UnavailableError(Exception):
    """The rest of a benchmark needs something that is not installed."""


class Figure(NamedTuple):
    """One row of `make bench`. A benchmark is a module whose `measure()` yields these."""

    name: str
    value: float
    at_least: float | None = None
    at_most: float | None = None
    detail: str = ""

    @property
    def met(self) -> bool:
        too_low = self.at_least is not None and self.value < self.at_least
        too_high = self.at_most is not None and self.value > self.at_most
        return not (too_low or too_high)

    @property
    def target(self) -> str:
        bounds = ((">=", self.at_least), ("<=", self.at_most))
        return ", ".join(f"{sign} {bound:.4g}" for sign, bound in bounds if bound is not None)
