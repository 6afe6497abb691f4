"""The merits that order the Preference solver's moves: from all zero, a descent on the positions that it searches."""

from collections.abc import Iterable, Iterator, Sequence
from math import isqrt
from random import Random
from typing import NamedTuple

from tallyhand.play.compiling import compile_now
from tallyhand.play.preference import kernel, solver
from tallyhand.rules.cards import Cards, cards_in, set_of
from tallyhand.rules.preference.deck import shuffled

DEALS = 1800
"""And half as many at misère, which takes longer."""
STEPS = (32, 16, 8, 16, 8, 4, 2)
"""Each merit is moved by each in turn, for as long as that helps. Going back to a longer step frees a stuck one."""
_CHECKS = 12
_LEAST_GAIN = 0.0003


class Problem(NamedTuple):
    hands: Sequence[Cards]
    declarer: int
    leader: int
    trump: int | None
    misere: bool


def tuned(deals: int = DEALS, steps: Sequence[int] = STEPS) -> Iterator[tuple[str, object]]:
    compile_now(kernel.__name__)
    try:
        yield "FOR_TRICKS", _descent(solver.FOR_TRICKS, problems(deals, "merits", misere=False, size=9), steps)
        yield "FOR_MISERE", _descent(solver.FOR_MISERE, problems(deals // 2, "merits", misere=True, size=8), steps)
    finally:
        solver.forget()


def problems(deals: int, seed: str, misere: bool, size: int) -> list[Problem]:
    """Mostly with the hand that would declare, and its longest suit as trumps; but `--table` solves the others too.

    Hands of fewer than ten cards ask for the same order, in a fraction of the time.
    """
    rng, found = Random(f"{seed} {misere}"), []
    for _ in range(deals):
        hands = [set_of(rng.sample(cards_in(hand), size)) for hand in shuffled(rng)[0]]
        heights = [sum(card % 8 for card in cards_in(hand)) for hand in hands]
        declarer = heights.index(min(heights) if misere else max(heights)) if rng.random() < 0.75 else rng.randrange(3)
        longest = max(range(4), key=lambda suit: (hands[declarer] >> 8 * suit & 255).bit_count())
        trump = None if misere else rng.choice([longest] * 4 + [None, rng.randrange(4)])
        found.append(Problem(hands, declarer, rng.randrange(3), trump, misere))
    return found


def searched(order: dict[str, int], deals: Sequence[Problem]) -> Iterator[int]:
    """After each twelfth of the deals, the sum of the roots of their positions, so that no few hard ones decide."""
    solver.forget(order)
    total = 0
    for check in range(_CHECKS):
        for deal in deals[check::_CHECKS]:
            before = solver.searched()
            solver.tricks_to_come(*deal)
            total += isqrt(100 * (solver.searched() - before))
        yield total


def _descent(names: Iterable[str], deals: Sequence[Problem], steps: Sequence[int]) -> dict[str, int]:
    best = dict.fromkeys(names, 0)
    least = list(searched(best, deals))
    for step in steps:
        for name in list(best):
            size = max(1, step // 4) if "_PER_" in name else step
            for change in (size, -size):
                before = best
                while fewer := _if_fewer(tried := best | {name: best[name] + change}, deals, least):
                    best, least = tried, fewer
                if best is not before:
                    break
    return best


def _if_fewer(order: dict[str, int], deals: Sequence[Problem], least: Sequence[int]) -> list[int] | None:
    """Most changes do harm or nothing, which shows early. The later the check, the less it lets pass."""
    counts: list[int] = []
    for positions, so_far in zip(searched(order, deals), least, strict=True):
        counts.append(positions)
        leeway = 0.004 * (1 / len(counts) - 1 / _CHECKS) - _LEAST_GAIN * len(counts) / _CHECKS
        if positions == so_far or positions > so_far * (1 + leeway):
            return None
    return counts
