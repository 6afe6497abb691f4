"""Moves and cards as a program sees them: the text that players write, so they print, sort and compare as that."""

from collections.abc import Callable
from typing import TypeVar

from tallyhand.records.text.nodes import Node, Scalar
from tallyhand.records.text.source import Record
from tallyhand.records.values.reader import Reader, ReportedError

T = TypeVar("T")


class IllegalMoveError(ValueError):
    """A move that the rules refuse, or text that is no move. `code` and `message` are those that `check` gives."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code, self.message = code, message

    def __str__(self) -> str:
        return self.message


class Move(str):
    """A move, such as `6S`, `pass`, `7S 8D` or `7D x 4H 3C`."""

    __slots__ = ()


class Card(Move):
    """A card, such as `10H`. In Preference, playing it is a move."""

    __slots__ = ()

    @property
    def rank(self) -> str:
        return self[:-1]

    @property
    def suit(self) -> str:
        return self[-1]


def read_move(read: Callable[[Reader, Node], T], text: str, notation: str = "standard") -> T:
    """Text in any spelling that a record allows."""
    reader = Reader(Record("", 1, 1, text))
    reader.notation = notation
    try:
        return read(reader, Scalar(text))
    except ReportedError:
        raise IllegalMoveError(reader.problems[0].code, reader.problems[0].message) from None
