"""From the count of a hand to the chances of its tricks. `python -m tuning odds` fits these figures."""

from functools import lru_cache
from math import exp, factorial
from statistics import NormalDist
from typing import NamedTuple, TypeAlias

from tallyhand.rules.cards import Cards
from tallyhand.rules.preference.contracts import MISERE, Contract
from tallyhand.rules.preference.deck import TRICKS

Chances: TypeAlias = tuple[tuple[int, float], ...]
"""Numbers of tricks, each with its chance."""


class Line(NamedTuple):
    """A straight line through what happened, and the standard deviation about it."""

    start: float
    slope: float
    spread: float

    def at(self, count: float) -> float:
        return self.start + self.slope * count


TAKEN = Line(start=0.82, slope=0.94, spread=0.68)
"""A declarer's tricks, by the count of the ten cards kept."""
KEPT = Line(start=0.0, slope=1.0, spread=0.95)
"""That count, by the count of the cards dealt."""
CAUGHT = Line(start=0.18, slope=-0.96, spread=0.85)
KEPT_MISERE = Line(start=-0.05, slope=0.94, spread=0.84)
"""The same two for a misere."""
UNDERTRICKS = Line(start=-0.54, slope=0.24, spread=0.98)
"""The level of a contract that was bid less its tricks, by one defender's count."""
PARTNERS_WORD = 0.16
"""The tricks that the defence gains when the partner has whisted, and loses when the partner has not."""
PARTNERS_COUNT = 1.53
ALL_PASS_TRICKS = {3: (3.31, 3.53, 3.16), 4: (2.96, 3.14, 2.97, 0.93)}
"""By the number of players, from eldest on."""
TRICKS_PER_DANGER = 1.05
"""In an all-pass, for danger above the mean of the three hands."""
PASSERS_DANGER = 3.19
ALL_PASS_SHARE = 0.19
"""Of the deals of a second half."""
MADE_SHARE = 0.69
GAIN_PER_MADE = 13.4
"""The whists that declarers gain by all their contracts, without bombs, for each one that they make."""

_STEPS = 8
"""Means are rounded to this part of a trick, so that their chances can be remembered."""
_NEGLIGIBLE = 0.015
_LUCK = ((-1.22, 1 / 3), (0.0, 1 / 3), (1.22, 1 / 3))
"""A poor, a middling and a good talon, in standard deviations."""


def chances(count: float, contract: Contract) -> Chances:
    """For the ten cards that a declarer keeps."""
    if contract == MISERE:
        return _rare(round(_STEPS * max(0, CAUGHT.at(count))))
    return around(TAKEN.at(count), TAKEN.spread)


def chances_of(hand: Cards, contract: Contract, count: float) -> Chances:
    """As `chances`, but nobody doubts the top cards of a hand that can draw the trumps."""
    counted, sure = chances(count, contract), sure_tricks(hand, contract.trump)
    fewer = sum(chance for taken, chance in counted if taken <= sure)
    return ((sure, fewer), *(each for each in counted if each[0] > sure)) if fewer else counted


def sure_tricks(hand: Cards, trump: int | None) -> int:
    holdings = [hand >> 8 * suit & 0xFF for suit in range(4)]
    tops = [8 - (0xFF & ~held).bit_length() for held in holdings]
    runs = [top + held.bit_count() >= 8 for top, held in zip(tops, holdings, strict=True)]
    if trump is None or not runs[trump]:
        return 0
    return sum(held.bit_count() if run else top for held, top, run in zip(holdings, tops, runs, strict=True))


def after_talon(count: float, contract: Contract) -> list[tuple[float, float]]:
    """What the count of the cards dealt may become by the exchange, with the chance of each."""
    line = KEPT_MISERE if contract == MISERE else KEPT
    return [(line.at(count) + luck * line.spread, chance) for luck, chance in _LUCK]


def all_pass_tricks(players: int, place: int, danger: float, others: float = PASSERS_DANGER) -> float:
    """`others` is the mean danger of the other two hands."""
    return ALL_PASS_TRICKS[players][place] + TRICKS_PER_DANGER * 2 / 3 * (danger - others)


def between(mean: float) -> Chances:
    """The whole numbers on either side of a mean."""
    below, over = divmod(max(0.0, mean), 1)
    return ((int(below), 1 - over), (int(below) + 1, over)) if over else ((int(below), 1.0),)


def around(mean: float, spread: float) -> Chances:
    return _bell(round(_STEPS * mean), spread)


def poisson(mean: float, times: int) -> float:
    return exp(-mean) * mean**times / factorial(times)


@lru_cache(maxsize=1024)
def _bell(steps: int, spread: float) -> Chances:
    below = [0.0, *(NormalDist(steps / _STEPS, spread).cdf(taken + 0.5) for taken in range(TRICKS)), 1.0]
    return _likely([below[taken + 1] - below[taken] for taken in range(TRICKS + 1)])


@lru_cache(maxsize=1024)
def _rare(steps: int) -> Chances:
    return _likely([poisson(steps / _STEPS, taken) for taken in range(TRICKS + 1)])


def _likely(by_tricks: list[float]) -> Chances:
    kept = {taken: chance for taken, chance in enumerate(by_tricks) if chance > _NEGLIGIBLE}
    return tuple((taken, chance / sum(kept.values())) for taken, chance in kept.items())
