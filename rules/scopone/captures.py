"""What a card can take from a table."""

from functools import lru_cache

from tallyhand.rules.cards import Card, Cards, cards_in
from tallyhand.rules.scopone.cards import value_of

NOTHING: tuple[Cards, ...] = (0,)
_EQUALS = tuple(
    tuple(tuple(1 << card for card in cards_in(suits << 4 * rank)) for suits in range(16)) for rank in range(10)
)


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
