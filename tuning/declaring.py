"""A declarer's counts: of the cards kept, from what the solver takes with them, and from those, of the cards dealt."""

from collections.abc import Iterator
from functools import partial
from random import Random

import numpy

from tallyhand.play.compiling import Integers, compile_now, integers, zeros
from tallyhand.play.parallel import ordered_map
from tallyhand.play.preference import kernel
from tallyhand.play.preference.bots import hand_kernel
from tallyhand.play.preference.bots.hand_kernel import PAIR, ROWS, SCORE, TRICK, choices
from tallyhand.play.preference.bots.nets import WORDS
from tallyhand.play.preference.kernel import MISERE, NO_TRUMPS
from tallyhand.play.preference.solver import tricks_to_come
from tallyhand.rules.cards import set_of
from tuning.nets import Hand, count_of, saved

THOUSANDS = 400, 100, 120, 300
"""Of hands: with trumps, without, at misere, and as dealt."""
CAUTION = 0.85
"""A contract must be made about three times in four, so sure tricks count in full and the others for less."""

_work, _blank = zeros(hand_kernel.WORK_SIZE), zeros(3 * ROWS * WORDS)


def tuned() -> Iterator[tuple[str, object]]:
    compile_now(kernel.__name__)
    compile_now(hand_kernel.__name__)
    nets = []
    for strain, thousands in zip((0, NO_TRUMPS, MISERE), THOUSANDS, strict=False):
        hands = [hand for some in ordered_map(partial(solved, strain), range(thousands), 2) for hand in some]
        nets.append(count_of(hands, 0.5 if strain == MISERE else CAUTION))
    kept, rng = integers(numpy.concatenate(nets)), Random("tuning dealt")
    for misere in (False, True):
        nets.append(count_of([_exchanged(kept, rng, misere) for _ in range(1000 * THOUSANDS[-1])]))
    yield saved("declaring", nets)


def _sorted(rng: Random, misere: bool, long_suit: int) -> list[int]:
    """The deck, with those cards first that suit a declarer. Strong hands are rare, and must be met often."""
    tilt, lean = rng.uniform(-0.45, -0.08) if misere else rng.uniform(-0.05, 0.45), rng.uniform(0, 1.5)
    return sorted(range(32), key=lambda card: rng.gauss(0, 1) - tilt * (card & 7) - lean * (card >> 3 == long_suit))


def solved(strain: int, number: int, count: int = 1000) -> list[Hand]:
    """Each after one of its likely discards, as the count must tell good ones from fair ones."""
    rng, hands = Random(f"tuning declaring {strain} {number}"), []
    for _ in range(count):
        deck, place = _sorted(rng, strain == MISERE, rng.choice((0, 0, 0, 1, 4))), rng.randrange(3)
        twelve, rest = set_of(deck[:12]), rng.sample(deck[12:], 20)
        kept = twelve ^ _work[rng.randrange(0, choices(_work, _blank, twelve, 6 << 4 * strain, place), 3) + PAIR]
        table = [set_of(rest[:10]), set_of(rest[10:])]
        table.insert(place, kept)
        taken = tricks_to_come(table, place, 0, 0 if strain == 0 else None, strain == MISERE)
        hands.append(Hand(kept, 1 << strain, place, -taken if strain == MISERE else taken))
    return hands


def _exchanged(kept: Integers, rng: Random, misere: bool) -> Hand:
    deck, place, lowest = _sorted(rng, misere, rng.randrange(8)), rng.randrange(3), 0 if misere else rng.randrange(5)
    levels = 1 << 4 * MISERE if misere else sum(11 + (strain < lowest) << 4 * strain for strain in range(MISERE))
    filled = choices(_work, kept, set_of(deck[:10] + rng.sample(deck[10:], 2)), levels, place)
    return Hand(set_of(deck[:10]), (1 << lowest) - 1, place, max(_work[SCORE:filled:3]) / TRICK)
