"""The primiera: each side's best card in each suit."""

from functools import cache

from tallyhand.rules.cards import Card, Cards
from tallyhand.rules.scopone.cards import OF_VALUE, value_of

PRIME = {7: 21, 6: 18, 1: 16, 5: 15, 4: 14, 3: 13, 2: 12, 10: 10, 9: 10, 8: 10}
"""What each value counts, best first."""
SEVENS = OF_VALUE[7]


def best_cards(pile: Cards) -> tuple[Card, ...]:
    """The pile's best card in each suit that it has."""
    best = []
    for suit in range(4):
        for value in PRIME:
            card = 4 * (value - 1) + suit
            if pile >> card & 1:
                best.append(card)
                break
    return tuple(best)


def total_of(best: tuple[Card, ...]) -> int:
    return sum([PRIME[value_of(card)] for card in best])


def suits_behind(totals: tuple[int, int], settebello: int) -> set[tuple[bool, bool]]:
    """Whether each side has all four suits, for every way to reach these totals; empty if there is none."""
    return _reachable(settebello).get(totals, set())


@cache
def _reachable(settebello: int) -> dict[tuple[int, int], set[tuple[bool, bool]]]:
    # In each suit one side has the seven, and the other has something less or nothing.
    lesser = {0, *PRIME.values()} - {PRIME[7]}
    states = {(0, 0, True, True)}
    for holders in ((settebello,), (0, 1), (0, 1), (0, 1)):
        shares = [(low, PRIME[7]) if side else (PRIME[7], low) for side in holders for low in lesser]
        states = {(a + x, b + y, p and x > 0, q and y > 0) for a, b, p, q in states for x, y in shares}
    reachable: dict[tuple[int, int], set[tuple[bool, bool]]] = {}
    for a, b, p, q in states:
        reachable.setdefault((a, b), set()).add((p, q))
    return reachable
