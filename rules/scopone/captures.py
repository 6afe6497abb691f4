"""What a card can take from a table."""

from functools import cache, lru_cache

from tallyhand.rules.cards import Card, Cards, cards_in
from tallyhand.rules.scopone.deck import DIAMONDS, value_of

NOTHING: tuple[Cards, ...] = (0,)
_EQUALS = tuple(
    tuple(tuple(1 << card for card in cards_in(suits << 4 * rank)) for suits in range(16)) for rank in range(10)
)


def _every_subset(cards: range) -> list[tuple[Card, ...]]:
    """The subsets of eight neighbouring cards, each at the index of its byte."""
    subsets: list[tuple[Card, ...]] = [()]
    for card in cards:
        subsets += [(*subset, card) for subset in subsets]
    return subsets


_BYTES = [_every_subset(range(start, start + 8)) for start in range(0, 40, 8)]


def captures(card: Card, table: Cards, fewest: bool = False) -> tuple[Cards, ...]:
    """The player's choices: an equal card, else a sum, else the empty set, which leaves the card on the table."""
    rank = card >> 2
    equal = table >> 4 * rank & 0b1111
    if equal:
        return _EQUALS[rank][equal]
    lower = table & (1 << 4 * rank) - 1
    if not lower & lower - 1:
        return NOTHING
    choices = _sums(lower, rank + 1) or NOTHING
    if fewest:
        least = min(choice.bit_count() for choice in choices)
        return tuple(choice for choice in choices if choice.bit_count() == least)
    return choices


def plays_from(hand: Cards, table: Cards, fewest: bool = False) -> list[tuple[Card, Cards]]:
    """Each card of the hand with each of its choices."""
    cards = _BYTES[0][hand & 255] + _BYTES[1][hand >> 8 & 255] + _BYTES[2][hand >> 16 & 255]
    cards += _BYTES[3][hand >> 24 & 255] + _BYTES[4][hand >> 32]
    pairs = table | table >> 1
    values = (pairs | pairs >> 2) & DIAMONDS
    if values.bit_count() < table.bit_count():
        return [(card, takes) for card in cards for takes in captures(card, table, fewest)]
    choices = _choices_by_value(values, fewest)
    return [(card, table & taken) for card in cards for taken in choices[card >> 2]]


@cache
def _choices_by_value(diamonds: Cards, fewest: bool) -> tuple[tuple[Cards, ...], ...]:
    """Suits do not matter on a table without equal cards, so a table of diamonds answers for all with its values.

    Each choice is widened to all four suits.
    """
    return tuple(tuple(0b1111 * takes for takes in captures(4 * rank, diamonds, fewest)) for rank in range(10))


@lru_cache(maxsize=4096)
def _sums(cards: Cards, total: int) -> tuple[Cards, ...]:
    """Every subset of the cards whose values add up to the total."""
    found = []
    while cards:
        lowest = cards & -cards
        cards ^= lowest
        rest = total - value_of(lowest.bit_length() - 1)
        if rest < 0:
            break
        if rest == 0:
            found.append(lowest)
        elif partners := cards & (1 << 4 * rest) - 1:
            found += [lowest | others for others in _sums(partners, rest)]
    return tuple(found)
