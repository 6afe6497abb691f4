"""The parts of a record in YAML or JSON. Every scalar stays text, and every node knows where it starts."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any, TypeAlias

MOST_BYTES, MOST_NODES, MOST_DEPTH = 8 << 20, 1_000_000, 32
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


_WORDS = {"true": True, "false": False} | dict.fromkeys(NULLS)
_WHOLE = r"0|-?[1-9][0-9]{0,99}"
_DECIMAL = r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][-+]?[0-9]{1,3})?"


def plain(node: Node) -> Any:
    """As the values of JSON. A number stays a number, unless a float would change its value."""
    if isinstance(node, Sequence):
        return list(map(plain, node.items))
    if isinstance(node, Mapping):
        return {key.text if isinstance(key, Scalar) else str(plain(key)): plain(value) for key, value in node.pairs}
    text = node.text
    if isinstance(node, Quoted):
        return text
    if re.fullmatch(_WHOLE, text):
        return int(text)
    if re.fullmatch(_DECIMAL, text) and Decimal(repr(float(text))) == Decimal(text):
        return float(text)
    return _WORDS.get(text, text)
