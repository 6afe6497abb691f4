"""The parts of a YAML document. Every scalar stays text, and every node knows where it starts."""

import re
from collections.abc import Iterator
from typing import TypeAlias

MOST_NODES, MOST_DEPTH = 1_000_000, 32
NULLS = ("", "~", "null", "Null", "NULL")


class Scalar:
    __slots__ = ("start", "text")

    def __init__(self, text: str, start: int = 0) -> None:
        self.text, self.start = text, start

    def words(self, pattern: re.Pattern[str]) -> "Iterator[Word]":
        return (Word(match[0], self, match.start()) for match in pattern.finditer(self.text))


class Quoted(Scalar):
    """A scalar that is text even if it reads `null`."""

    __slots__ = ()


class Word(Scalar):
    """A part of a scalar, such as one card of a hand. Its column is found only if there is a problem to report."""

    __slots__ = ("offset", "whole")

    def __init__(self, text: str, within: Scalar, offset: int) -> None:
        self.text, self.start = text, within.start
        self.whole: str = within.whole if isinstance(within, Word) else within.text
        self.offset: int = offset + (within.offset if isinstance(within, Word) else 0)


class Sequence:
    __slots__ = ("items", "start")

    def __init__(self, items: "list[Node]", start: int = 0) -> None:
        self.items, self.start = items, start


class Mapping:
    __slots__ = ("pairs", "start")

    def __init__(self, pairs: "list[tuple[Node, Node]]", start: int = 0) -> None:
        self.pairs, self.start = pairs, start


class Lines(Sequence):
    """A list to be printed with a line for each item."""

    __slots__ = ()


class Rows(Mapping):
    """A mapping to be printed with a line for each key."""

    __slots__ = ()


Node: TypeAlias = Scalar | Sequence | Mapping
