"""From the count of a hand to the chances of its tricks. `python -m tuning odds` fits these figures."""

from functools import lru_cache
from math import exp, factorial
from statistics import NormalDist
from typing import NamedTuple, TypeAlias

from tallyhand.play.preference.bots.counting import SUITS, danger, fitness, holding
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


TAKEN = Line(start=0.97, slope=0.88, spread=0.86)
"""A declarer's tricks, by the count of the ten cards kept."""
KEPT = Line(start=2.32, slope=0.81, spread=0.96)
"""That count, by the count of the cards dealt."""
CAUGHT = Line(start=0.31, slope=0.71, spread=1.7)
"""The tricks of a misere, by the danger of the ten cards kept."""
KEPT_DANGER = Line(start=-0.64, slope=0.75, spread=0.91)
"""That danger, by the danger of the cards dealt."""
UNDERTRICKS = Line(start=-0.38, slope=0.3, spread=1.09)
"""The level of a contract that was bid less its tricks, by one defender's count."""
PARTNERS_WORD = 0.26
"""The tricks that the defence gains when the partner has whisted, and loses when the partner has not."""
PARTNERS_COUNT = 1.62
ALL_PASS_TRICKS = {3: (3.55, 3.47, 2.99), 4: (3.22, 3.02, 2.78, 0.98)}
"""By the number of players, from eldest on."""
TRICKS_PER_DANGER = 0.71
"""In an all-pass, for danger above the mean of the three hands."""
PASSERS_DANGER = 5.83
ALL_PASS_SHARE = 0.3
"""Of the deals of a second half."""
MADE_SHARE = 0.61
GAIN_PER_MADE = 14.7
"""The whists that declarers gain by all their contracts, without bombs, for each one that they make."""

_STEPS = 8
"""Means are rounded to this part of a trick, so that their chances can be remembered."""
_NEGLIGIBLE = 0.015
_LUCK = ((-1.22, 1 / 3), (0.0, 1 / 3), (1.22, 1 / 3))
"""A poor, a middling and a good talon, in standard deviations."""


def count_for(hand: Cards, contract: Contract, optimism: float = 0) -> float:
    """The tricks that ten cards count to, in the best strain if none is named; for misere, their danger."""
    if contract == MISERE:
        return max(0.0, danger(hand) - optimism / 2)
    return fitness(hand, contract) + contract.level + optimism


def chances(count: float, contract: Contract) -> Chances:
    """For the ten cards that a declarer keeps."""
    if contract == MISERE:
        return _rare(round(_STEPS * max(0, CAUGHT.at(count))))
    return around(TAKEN.at(count), TAKEN.spread)


def chances_of(hand: Cards, contract: Contract, optimism: float = 0) -> Chances:
    """As `chances`, but nobody doubts the top cards of a hand that can draw the trumps."""
    counted, sure = chances(count_for(hand, contract, optimism), contract), _sure_tricks(hand, contract.trump)
    fewer = sum(chance for taken, chance in counted if taken <= sure)
    return ((sure, fewer), *(each for each in counted if each[0] > sure)) if fewer else counted


def _sure_tricks(hand: Cards, trump: int | None) -> int:
    holdings = [holding(hand, suit) for suit in SUITS]
    tops = [8 - (0xFF & ~held).bit_length() for held in holdings]
    runs = [top + held.bit_count() >= 8 for top, held in zip(tops, holdings, strict=True)]
    if trump is None or not runs[trump]:
        return 0
    return sum(held.bit_count() if run else top for held, top, run in zip(holdings, tops, runs, strict=True))


def after_talon(count: float, contract: Contract) -> list[tuple[float, float]]:
    """What the count of the cards dealt may become by the exchange, with the chance of each."""
    line = KEPT_DANGER if contract == MISERE else KEPT
    return [(max(0.0, line.at(count) + luck * line.spread), chance) for luck, chance in _LUCK]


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
