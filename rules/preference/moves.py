"""The moves of a deal. A card is its number, and calls, contracts and whists are their own types."""

from collections.abc import Callable
from enum import Enum
from typing import Generic, Literal, NamedTuple, TypeAlias, TypeVar

from tallyhand.rules.cards import Card, Cards, Seat, cards_in
from tallyhand.rules.memo import Memo
from tallyhand.rules.preference.auction import Call
from tallyhand.rules.preference.contracts import Contract
from tallyhand.rules.preference.deck import NAMES, named
from tallyhand.rules.preference.whisting import Whist
from tallyhand.rules.wording import Term

T = TypeVar("T")

Phase: TypeAlias = Literal[
    "blind", "auction", "level", "talon", "discard", "contract", "whist", "open", "play", "finished"
]
"""In order. `blind` is a turn of the auction before looking, and the first half has `level` instead."""


class Word(Enum):
    LOOK = "look"
    TAKE = "take"
    LEAVE = "leave"
    CLOSED = "closed"
    OPEN = "open"
    INVITE = "invite"
    ALL_TO_POOL = "all-to-pool"
    CONCEDE = "concede"

    def __str__(self) -> str:
        return Term(self.value)


class Discard(NamedTuple):
    cards: Cards

    def __str__(self) -> str:
        return named(self.cards)


class Won(NamedTuple):
    """In place of an auction that a record leaves out: how it ended."""

    declarer: Seat | None
    bid: Contract | None = None
    blind: bool = False
    no_talon: bool = False
    blind_pass: tuple[Seat, ...] = ()

    def __str__(self) -> str:
        return "?"


class Unknown(NamedTuple):
    """In place of a discard, or of the defenders' answers, that a record leaves out."""

    def __str__(self) -> str:
        return "?"


class Foul(NamedTuple):
    """A move that was made although the rules forbid it: a revoke, or a discard of nothing."""

    move: "Move"

    def __str__(self) -> str:
        return Term(f"{notated(self.move)}!")


Move: TypeAlias = Card | Call | Contract | Discard | Whist | Word | Won | Unknown | Foul
"""The last three are only ever recorded, and are never among the legal moves."""

UNKNOWN = Unknown()
NO_DISCARD = Foul(Discard(0))


def notated(move: Move) -> str:
    return NAMES[move] if isinstance(move, int) else str(move)


class Discards(Generic[T]):
    """Every discard in a caller's own terms, made once."""

    def __init__(self, spell: Callable[[Discard], T]) -> None:
        def with_card(card: Card) -> list[T]:
            return [spell(Discard(1 << card | 1 << other)) for other in range(len(NAMES))]

        self._with_card = Memo(with_card)

    def of(self, cards: Cards) -> list[T]:
        """Any two of these."""
        held = cards_in(cards)
        rows = map(self._with_card.__getitem__, held)
        return [row[other] for place, row in enumerate(rows, 1) for other in held[place:]]
