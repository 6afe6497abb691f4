"""The primiera: each side's best card in each suit."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from tallyhand.rules.cards import Card, Cards
from tallyhand.rules.scopone.deck import DIAMONDS, OF_VALUE, value_of

PRIME = {7: 21, 6: 18, 1: 16, 5: 15, 4: 14, 3: 13, 2: 12, 10: 10, 9: 10, 8: 10}
"""What each value counts, best first."""
WORTHS = {"flat": PRIME, "graded": PRIME | {9: 9, 8: 8}}
"""By the switch `primiera-courts`."""
SEVENS = OF_VALUE[7]
SUIT_SIZE = len(PRIME)
_SUITS = tuple(DIAMONDS << suit for suit in range(4))


class Primieras(NamedTuple):
    """Both sides' totals, and whether each has all four suits."""

    totals: tuple[int, int]
    complete: tuple[bool, bool]

    def winner(self, four_suits: bool) -> int | None:
        """The higher total; with `four_suits`, among the sides that have them."""
        sides = zip(self.totals, self.complete, strict=True)
        ours, theirs = (total if has or not four_suits else 0 for total, has in sides)
        return None if ours == theirs else int(theirs > ours)


class Share(NamedTuple):
    """How a suit can be shared: what each side's best card counts, and how many cards that leaves the first side."""

    ours: int
    theirs: int
    fewest: int
    most: int


def best_cards(pile: Cards) -> tuple[Card, ...]:
    """The pile's best card in each suit that it has."""
    return tuple([_best_of_suit(cards) for suit in _SUITS if (cards := pile & suit)])


@cache
def _best_of_suit(cards: Cards) -> Card:
    return next(card.bit_length() - 1 for value in PRIME if (card := cards & OF_VALUE[value]))


def total_of(best: Iterable[Card], courts: str) -> int:
    worths = WORTHS[courts]
    return sum([worths[value_of(card)] for card in best])


@cache
def shares(courts: str) -> dict[tuple[int, int], Share]:
    """One side has the seven, and with it every card that counts more than the other's best."""
    worths, top = list(WORTHS[courts].values()), PRIME[7]
    ours = [Share(top, best, worths.index(best), SUIT_SIZE - 1) for best in dict.fromkeys(worths[1:])]
    ours.append(Share(top, 0, SUIT_SIZE, SUIT_SIZE))
    theirs = [Share(each.theirs, top, SUIT_SIZE - each.most, SUIT_SIZE - each.fewest) for each in ours]
    return {(each.ours, each.theirs): each for each in ours + theirs}


def possible_primieras(cards: range, diamonds: range, settebello: bool, courts: str) -> Iterator[Primieras]:
    """All that fit some of the numbers of cards and diamonds that the first side may have."""
    for share in shares(courts).values():
        low, high = max(share.fewest, diamonds[0]), min(share.most, diamonds[-1])
        if low <= high and (share.ours > share.theirs) == settebello:
            fewest_others, most_others = cards[0] - high, cards[-1] - low
            for (ours, theirs, fewest, most), (we_have, they_have) in _three_suits(courts):
                if fewest <= most_others and fewest_others <= most:
                    complete = we_have and share.ours > 0, they_have and share.theirs > 0
                    yield Primieras((ours + share.ours, theirs + share.theirs), complete)


@cache
def _three_suits(courts: str) -> list[tuple[Share, tuple[bool, bool]]]:
    return [
        (Share(*map(sum, zip(*suits, strict=True))), (all(s.ours for s in suits), all(s.theirs for s in suits)))
        for suits in combinations_with_replacement(shares(courts).values(), 3)
    ]
