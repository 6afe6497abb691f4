"""The primiera: each side's best card in each suit."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from tallyhand.rules.cards import Card, Cards
from tallyhand.rules.scopone.deck import OF_VALUE, value_of

PRIME = {7: 21, 6: 18, 1: 16, 5: 15, 4: 14, 3: 13, 2: 12, 10: 10, 9: 10, 8: 10}
"""What each value counts, best first."""
SEVENS = OF_VALUE[7]
SUIT_SIZE = len(PRIME)


class Primieras(NamedTuple):
    """Both sides' totals, and whether each has all four suits."""

    totals: tuple[int, int]
    complete: tuple[bool, bool]

    def winner(self, four_suits: bool) -> int | None:
        """The higher total; with `four_suits`, among the sides that have them."""
        ours, theirs = (total * (has or not four_suits) for total, has in zip(self.totals, self.complete, strict=True))
        return None if ours == theirs else int(theirs > ours)


class Share(NamedTuple):
    """How a suit can be shared: what each side's best card counts, and how many cards that leaves the first side."""

    ours: int
    theirs: int
    fewest: int
    most: int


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


def total_of(best: Iterable[Card]) -> int:
    return sum([PRIME[value_of(card)] for card in best])


@cache
def shares() -> dict[tuple[int, int], Share]:
    """One side has the seven, and with it every card that counts more than the other's best."""
    worths, top = list(PRIME.values()), PRIME[7]
    ours = [Share(top, best, worths.index(best), SUIT_SIZE - 1) for best in dict.fromkeys(worths[1:])]
    ours.append(Share(top, 0, SUIT_SIZE, SUIT_SIZE))
    theirs = [Share(each.theirs, top, SUIT_SIZE - each.most, SUIT_SIZE - each.fewest) for each in ours]
    return {(each.ours, each.theirs): each for each in ours + theirs}


def possible_primieras(cards: int, diamonds: int, settebello: bool) -> Iterator[Primieras]:
    """All that fit the first side's counts."""
    for share in shares().values():
        if share.fewest <= diamonds <= share.most and (share.ours > share.theirs) == settebello:
            for (ours, theirs, fewest, most), (we_have, they_have) in _three_suits():
                if fewest <= cards - diamonds <= most:
                    complete = we_have and share.ours > 0, they_have and share.theirs > 0
                    yield Primieras((ours + share.ours, theirs + share.theirs), complete)


@cache
def _three_suits() -> list[tuple[Share, tuple[bool, bool]]]:
    return [
        (Share(*map(sum, zip(*suits, strict=True))), (all(s.ours for s in suits), all(s.theirs for s in suits)))
        for suits in combinations_with_replacement(shares().values(), 3)
    ]
