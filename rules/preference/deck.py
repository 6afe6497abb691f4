"""The thirty-two cards. A card's number is 8 × suit + rank, with the suits in the order of the bids."""

from random import Random

from tallyhand.rules.cards import Card, Cards, cards_in, shuffle
from tallyhand.rules.wording import Term, msg

SUITS = "SCDH"
SUIT_NAMES = ("spades", "clubs", "diamonds", "hearts")
"""As programs read them; `suit_name` is for people."""
RANKS = ("7", "8", "9", "10", "J", "Q", "K", "A")
NAMES: tuple[str, ...] = tuple(Term(rank + suit) for suit in SUITS for rank in RANKS)
QUEEN, KING, ACE = 5, 6, 7

DECK: Cards = (1 << 32) - 1
OF_SUIT = tuple(0xFF << 8 * suit for suit in range(4))
HAND_SIZE = TRICKS = 10
_BITS = tuple(1 << card for card in range(32))


def suit_of(card: Card) -> int:
    return card >> 3


def rank_of(card: Card) -> int:
    return card & 7


def suit_name(suit: int) -> str:
    return (msg("spades"), msg("clubs"), msg("diamonds"), msg("hearts"))[suit]


def named(cards: Cards) -> str:
    return Term(" ".join(NAMES[card] for card in cards_in(cards)))


def shuffled(rng: Random) -> tuple[list[Cards], tuple[Card, Card]]:
    """Three hands, eldest first, and the talon."""
    deck = list(_BITS)
    shuffle(deck, rng)
    return [sum(deck[22:]), sum(deck[12:22]), sum(deck[2:12])], (deck[1].bit_length() - 1, deck[0].bit_length() - 1)
