"""What both decks share: a card is a small number, and a set of cards is a bit mask."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import TypeAlias, TypeVar

T = TypeVar("T")

Card: TypeAlias = int
Cards: TypeAlias = int
Seat: TypeAlias = int
"""A player's place in the record's list of players."""


def by_bytes(names: Sequence[T]) -> Callable[[Cards], list[T]]:
    """A function from a set of up to forty cards to their names, lowest number first. It looks up eight at a time."""
    tables = []
    for start in range(0, 40, 8):
        subsets: list[list[T]] = [[]]
        for name in names[start : start + 8]:
            subsets += [[*subset, name] for subset in subsets]
        tables.append(subsets)
    first, second, third, fourth, fifth = tables

    def names_in(cards: Cards) -> list[T]:
        return [
            *first[cards & 255],
            *second[cards >> 8 & 255],
            *third[cards >> 16 & 255],
            *fourth[cards >> 24 & 255],
            *fifth[cards >> 32],
        ]

    return names_in


cards_in = by_bytes(range(40))
"""The cards of a set, lowest number first."""


def set_of(cards: Iterable[Card]) -> Cards:
    mask = 0
    for card in cards:
        mask |= 1 << card
    return mask


def shuffle(deck: list[int], rng: Random) -> None:
    """Fisher and Yates's, in half the time of the standard library's, which is free to change what a seed gives."""
    random_bits = rng.getrandbits
    for size in range(len(deck), 1, -1):
        bits = size.bit_length()
        while (place := random_bits(bits)) >= size:
            pass
        deck[size - 1], deck[place] = deck[place], deck[size - 1]
