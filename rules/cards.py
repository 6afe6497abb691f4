"""What both decks share: a card is a small number, and a set of cards is a bit mask."""

from collections.abc import Iterable
from typing import TypeAlias

Card: TypeAlias = int
Cards: TypeAlias = int
Seat: TypeAlias = int
"""A player's place in the record's list of players."""


def cards_in(cards: Cards) -> list[Card]:
    """The cards of a set, lowest number first."""
    found = []
    while cards:
        lowest = cards & -cards
        found.append(lowest.bit_length() - 1)
        cards ^= lowest
    return found


def set_of(cards: Iterable[Card]) -> Cards:
    mask = 0
    for card in cards:
        mask |= 1 << card
    return mask
