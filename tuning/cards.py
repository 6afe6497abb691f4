"""The merits of cards, learnt from nothing by playing against itself.

At every choice each card is played out, and the weights follow the gradient of the mean result (Adagrad).
"""

from collections.abc import Callable, Iterator
from math import exp, log
from typing import Any

import numba
import numpy

from tallyhand.play.compiling import compiled, integers, zeros
from tallyhand.play.parallel import ordered_map
from tallyhand.play.preference.bots import card_kernel, hand_kernel
from tallyhand.play.preference.bots.card_kernel import (
    ACT,
    ALL_PASS,
    ALLOWED,
    CARD_BITS,
    CARDS,
    DECLARER,
    DECLARING,
    DUCKING,
    EACH,
    FEATURES,
    LEADS,
    LEVEL,
    LISTED,
    MERITS,
    NETS,
    OPENS,
    PLAYS,
    RESTS,
    ROWS,
    SECOND,
    SHARED,
    STRAIN,
    TRICK_BITS,
    TURN,
    TURNS,
)
from tallyhand.play.preference.bots.hand_kernel import DEALT, DEALT_MISERE, PAIR, SCORE, TRICK
from tallyhand.play.preference.bots.nets import NAT, WORDS, fitted
from tallyhand.play.preference.kernel import MISERE, NO_TRUMPS
from tuning.nets import SIDES, UNITS, Array, packed, saved

DEALS = {DECLARING: 2_400_000, DUCKING: 700_000, ALL_PASS: 1_700_000}
"""By the first of the nets that play them."""
STEP = 0.05
CURIOSITY = 0.04
"""In tricks, what it pays to keep a card's chance e times as high. It keeps the policy from being too sure."""
OWN_TRICK = 0.15
"""What a defender's own trick is worth beyond the partner's."""


def tuned() -> Iterator[tuple[str, object]]:
    compiled(card_kernel.__name__)
    yield saved("cards", [packed(sum(ordered_map(_learnt, DEALS, 2)), NAT)])


def _learnt(game: int) -> Array:
    return learnt(game, DEALS[game])


def learnt(game: int, deals: int, step: float = STEP) -> Array:
    """All the nets, with nothing in those of other games."""
    cards, luck = compiled(card_kernel.__name__), numpy.random.RandomState(game)
    exact: Array = numpy.zeros((NETS, ROWS, UNITS), "float32")
    for rows in slice(TURNS, TURNS + 48), slice(ACT, SECOND):
        exact[game : game + 2, rows] = luck.normal(0, 0.15, exact[game : game + 2, rows].shape)
    exact = exact.reshape(-1, UNITS)
    weights, squares = integers(packed(exact, NAT)), numpy.full_like(exact, 0.05)
    learn, deal = _learner(cards["rate"], cards["put"], cards["after"]), dealer(game)
    work = zeros(card_kernel.WORK_SIZE)
    for number in range(deals):
        cards["replay"](work, weights, *deal(), 0, 0)
        learn(work, weights, exact, squares, step * min(1, 2 - 2 * number / deals), luck.random_sample(27))
    return exact


def dealer(game: int, seed: int = 0) -> Callable[[], tuple[Any, Any]]:
    """It gives a story and a layout, of a deal that players who misjudge their hands would have played so."""
    hands, weights, work = compiled(hand_kernel.__name__), fitted("declaring"), zeros(hand_kernel.WORK_SIZE)
    count, exchange, story, layout = hands["count"], hands["exchange"], zeros(PLAYS), zeros(4)
    numba.njit(lambda: numpy.random.seed(game + 10 * seed))()

    @numba.njit  # type: ignore[untyped-decorator]
    def deal(work: Any, weights: Any, story: Any, layout: Any) -> None:
        deck, place, error = numpy.arange(32), numpy.random.randint(3), numpy.random.logistic(0, 0.35)
        while True:
            numpy.random.shuffle(deck)
            for hand in range(4):
                layout[hand] = (1 << deck[10 * hand : 10 * hand + 10]).sum()
            promise = [count(weights, DEALT, layout[hand], 0, hand) / TRICK for hand in range(3)]
            if game == ALL_PASS and max(promise) < max(5.6 + error, 5):
                break
            if game == DECLARING and promise[place] > min(5.5 + error, 8):
                break
            if game == DUCKING and count(weights, DEALT_MISERE, layout[place], 0, place) / TRICK > min(error - 1, -0.3):
                break
        story[DECLARER], story[STRAIN], story[OPENS], story[RESTS], story[LEADS] = -1, NO_TRUMPS, 30, 0, 0
        for player in range(3):
            story[ALLOWED + player] = (1 << 32) - 1 - (0 if game == ALL_PASS or player == place else layout[3])
        if game == ALL_PASS:  # one in four has a resting dealer, and one in eight no leads from the talon
            if deck[0] & 7:
                story[LEADS], layout[3] = LISTED + deck[30] | LISTED + deck[31] << CARD_BITS, 0
                story[RESTS] = numpy.random.random() < 0.3
            return
        levels = 1 << 4 * MISERE if game == DUCKING else 0x66666
        twelve = layout[place] | layout[3]
        at = exchange(work, weights, twelve, levels, place, 6, numpy.random.randint(1, 1 << 30))
        layout[place], layout[3] = twelve ^ work[at + PAIR], work[at + PAIR]
        story[DECLARER], story[STRAIN] = place, work[at + hand_kernel.STRAIN]
        story[LEVEL] = min(10, max(6, int(work[at + SCORE] / TRICK + 0.3 + numpy.random.logistic(0, 0.25))))
        story[OPENS] = int(place == 0) if game == DUCKING else 30 * (numpy.random.random() < 0.6)

    def dealt() -> tuple[Any, Any]:
        deal(work, weights, story, layout)
        return story, layout

    return dealt


def _gain(work: Any, tricks: int) -> float:
    """To the player in turn, in tricks, with one more for the contract or for a clean all-pass."""
    player, declarer, gain = work[TURN], work[DECLARER], 0.0
    if declarer < 0:
        for each in range(3):
            taken = tricks >> TRICK_BITS * each & 15
            gain += ((taken == 0) - taken) * (1.0 if each == player else -0.5)
        return gain
    taken = tricks >> TRICK_BITS * declarer & 15
    if work[STRAIN] == MISERE:
        return float((taken == 0) - taken / 2) * (1.0 if player == declarer else -1.0)
    gain = taken + (taken >= work[LEVEL])
    return float(gain if player == declarer else OWN_TRICK * (tricks >> TRICK_BITS * player & 15) - gain)


def _learner(rate: Callable[..., int], put: Callable[..., None], after: Callable[..., int]) -> Any:
    """It plays one deal, with a number from 0 to 1 for each card, and learns from it."""
    gain = numba.njit(_gain)

    @numba.njit(fastmath=True, error_model="numpy", inline="always")  # type: ignore[untyped-decorator]
    def nudge(weights: Any, exact: Any, squares: Any, step: float, row: int, slopes: Any) -> None:
        own, sizes = exact[row], squares[row]
        for unit in range(UNITS):
            sizes[unit] += slopes[unit] * slopes[unit]
            own[unit] += numpy.float32(step) * slopes[unit] / numpy.sqrt(sizes[unit])
        for word in range(WORDS):
            lanes = 0
            for lane in range(4):
                lanes += int(numpy.rint(NAT * own[4 * word + lane])) << 16 * lane
            weights[WORDS * row + word] = lanes

    def learn(work: Any, weights: Any, exact: Any, squares: Any, step: float, luck: Any) -> None:
        for draw in luck:
            count = rate(work, weights)
            if count == 1:
                put(work, work[CARDS])
                continue
            cards = [work[CARDS + choice] for choice in range(count)]
            rows = [work[FEATURES + place] for place in range(SHARED + EACH * count)]
            chances, gains = numpy.empty(count), numpy.zeros(count)
            for choice in range(count):
                chances[choice] = exp(max(-50, min(50, (work[MERITS + choice] - work[MERITS]) / NAT)))
            chances /= chances.sum()
            for choice in range(count):
                gains[choice] = gain(work, after(work, weights, cards[choice])) - CURIOSITY * log(chances[choice])
            gains = chances * (gains - (chances * gains).sum())
            shared: Array = numpy.zeros(UNITS, numpy.float32)
            slopes: Array = numpy.zeros((count + 1, UNITS), numpy.float32)
            for row in rows[:SHARED]:
                shared += exact[row]
            for choice in range(count):
                for unit in range(UNITS):
                    total = shared[unit]
                    for place in range(SHARED + EACH * choice, SHARED + EACH * choice + EACH):
                        total += exact[rows[place], unit]
                    slopes[choice + 1, unit] = gains[choice] * SIDES[unit] * (total > 0)
                    slopes[0, unit] += slopes[choice + 1, unit]
            for place, row in enumerate(rows):
                nudge(weights, exact, squares, step, row, slopes[max(0, (place - SHARED) // EACH + 1)])
            put(work, cards[(chances.cumsum()[:-1] < draw).sum()])

    return numba.njit(learn, fastmath=True, error_model="numpy")
