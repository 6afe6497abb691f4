"""The forty cards, and their plays. A card's number is 4 × (value − 1) + suit, so equal cards are neighbours."""

from typing import TypeAlias

from tallyhand.rules.cards import Card, Cards, cards_in, set_of
from tallyhand.rules.wording import Term, joined, msg, msg_in

Notation: TypeAlias = tuple[str, ...]
"""A name for each card."""
Play: TypeAlias = tuple[Card, Cards]
"""The card played, and the table cards that it takes."""
WrittenPlay: TypeAlias = tuple[Card, Cards | None]
"""The same, with None for a capture that is left out. An empty set says that the card took nothing."""

SUITS = "DHSC"
RANKS = "A234567JQK"
STANDARD: Notation = tuple(Term(rank + suit) for rank in RANKS for suit in SUITS)
ITALIAN: Notation = tuple(rank + suit for rank in "A234567FCR" for suit in "DCSB")
"""These are no terms: every language shows them as they are, since C and S are other suits here."""
_SUITS = (msg_in("scopone", "diamonds"), msg("hearts"), msg("spades"), msg("clubs"))
_ITALIAN_SUITS = (msg("denari"), msg("coppe"), msg("spade"), msg("bastoni"))

DECK: Cards = (1 << 40) - 1
OF_SUIT = tuple(set_of(range(suit, 40, 4)) for suit in range(4))
OF_VALUE = (0, *(0b1111 << 4 * rank for rank in range(10)))
DIAMONDS = OF_SUIT[0]
ACES, KINGS = OF_VALUE[1], OF_VALUE[10]
SETTEBELLO: Card = STANDARD.index("7D")
REBELLO: Card = STANDARD.index("KD")


def value_of(card: Card) -> int:
    return (card >> 2) + 1


def suit_of(card: Card) -> int:
    return card & 3


def suit_name(suit: int, notation: Notation) -> str:
    return (_ITALIAN_SUITS if notation == ITALIAN else _SUITS)[suit]


def diamonds_in(notation: Notation) -> str:
    """What the suit that scores is called."""
    return suit_name(0, notation)


def named(cards: Cards, notation: Notation = STANDARD) -> str:
    """A set of cards in words, highest first."""
    return joined(" ", [notation[card] for card in reversed(cards_in(cards))])


def notated(play: WrittenPlay, notation: Notation = STANDARD) -> str:
    """`5C`, or `6H x 4C 2S`."""
    card, takes = play
    return joined(" x ", (notation[card], named(takes, notation))) if takes else notation[card]
