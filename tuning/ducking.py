"""The weights of the all-pass policy, learnt from nothing by playing against itself.

At every choice each card is played out, and the weights follow the gradient of the mean result (Adagrad). What it
prints after the `=` is `play/preference/bots/ducking.json`.
"""

from collections.abc import Callable, Iterator
from math import exp, log, sqrt
from random import Random
from typing import Any

import numba
import numpy

from tallyhand.play.compiling import compiled, zeros
from tallyhand.play.preference.bots import ducking
from tallyhand.play.preference.bots.closed_all_pass import listed
from tallyhand.play.preference.bots.ducking import CARDS, EACH, FEATURES, MERITS, NAT, TRICK_BITS, TURN
from tallyhand.rules.preference.deck import DECK, shuffled
from tuning.solved_hands import winners

DEALS = 300_000
STEP = 0.6
CURIOSITY = 0.05
"""In tricks, what it pays to keep a card's chance e times as high. It keeps the policy from being too sure."""
BIDDABLE = 5.5
"""A deal in which a hand has more winners is no all-pass."""


def tuned(deals: int = DEALS) -> Iterator[tuple[str, object]]:
    """One deal in four has a resting dealer, and one in eight no leads from the talon."""
    kernels, rng, size = compiled(ducking.__name__), Random("tuning ducking"), ducking.WEIGHTS_SIZE
    learn = _learner(kernels["rate"], kernels["put"], kernels["after"])
    work, weights = zeros(ducking.WORK_SIZE), zeros(size)
    exact, squares, luck = numpy.zeros(size), numpy.ones(size), numpy.random.RandomState(rng.getrandbits(32))
    for number in range(deals):
        hands, talon = shuffled(rng)
        while max(map(winners, hands)) > BIDDABLE:
            hands, talon = shuffled(rng)
        kernels["begin"](work, *hands, DECK, 0, listed(talon) if number % 8 else 0, int(number % 4 == 1))
        learn(work, weights, exact, squares, luck.random_sample(27))
    yield "ducking.json", list(weights)


def _gain(tricks: int, player: int) -> float:
    """In tricks, with one more for taking none. What a player gains, the other two share."""
    gain = 0.0
    for each in range(3):
        taken = tricks >> TRICK_BITS * each & 15
        gain += ((taken == 0) - taken) * (1.0 if each == player else -0.5)
    return gain


def _learner(rate: Callable[..., int], put: Callable[..., None], after: Callable[..., int]) -> Any:
    """It plays one deal, with a number from 0 to 1 for each card, and learns from it."""
    gain = numba.njit(_gain)

    def learn(work: Any, weights: Any, exact: Any, squares: Any, luck: Any) -> None:
        for draw in luck:
            count = rate(work, weights)
            cards = [work[CARDS + choice] for choice in range(count)]
            features = [work[FEATURES + place] for place in range(EACH * count)]
            chances, gains = numpy.empty(count), numpy.zeros(count)
            for choice in range(count):
                chances[choice] = exp(work[MERITS + choice] / NAT)
            chances /= chances.sum()
            for choice in range(count if count > 1 else 0):
                gains[choice] = gain(after(work, weights, cards[choice]), work[TURN]) - CURIOSITY * log(chances[choice])
            slopes = chances * (gains - (chances * gains).sum())
            for place, feature in enumerate(features):
                squares[feature] += slopes[place // EACH] ** 2
                exact[feature] += STEP * slopes[place // EACH] / sqrt(squares[feature])
                weights[feature] = round(NAT * exact[feature])
            put(work, cards[(chances.cumsum()[:-1] < draw).sum()])

    return numba.njit(learn)
