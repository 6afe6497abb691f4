"""Two spellings of a card whose meaning depends on how the rest of its deal is written."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

from tallyhand.records.text.nodes import Mapping, Node, Scalar, Sequence
from tallyhand.records.values.forms import Annotated
from tallyhand.records.values.reader import Reader
from tallyhand.records.values.spelling import keyword, quoted

_WORD = re.compile(r"[^\s,+xX×хХ]+")


class Style(NamedTuple):
    """A card's rank and suit as they were typed, in capitals."""

    rank: str
    suit: str
    rank_first: bool

    @property
    def may_be_a_donna(self) -> bool:
        """`DF`, `DR` and `DA` cannot be, since their second letter is no suit."""
        return self == ("C", "D", False)


StyleOf: TypeAlias = Callable[[str], Style | None]


def refuse_if_ambiguous(reader: Reader, word: Scalar, style: Style, style_of: StyleOf) -> None:
    if style.rank == "T" and not reader.record.text.isascii():
        if cyrillic := _spellings(reader, style_of).get("cyrillic"):
            message = (
                f"{quoted(word.text)} has a Latin T, in a deal with Cyrillic ranks such as {quoted(cyrillic)}: "
                "write 10 for the ten, or A for the ace"
            )
            raise reader.error(word, "ambiguous-value", message)
    elif style.may_be_a_donna:
        others = _spellings(reader, style_of)
        if "rank first" in others or "suit first" not in others:
            message = (
                f"{quoted(word.text)} may be the cavallo di denari (write CD) or a donna di coppe, "
                "which is 8 in some places (FC) and 9 in others (CC)"
            )
            raise reader.error(word, "ambiguous-value", message)


def _spellings(reader: Reader, style_of: StyleOf) -> dict[str, str]:
    """A card in each style that the deal in hand has, under whichever key."""
    if reader.deal is None:
        return {}
    if reader.deal not in reader.spellings:
        found = reader.spellings[reader.deal] = {}
        for text in dict.fromkeys(_words(reader, reader.deal)):
            style = style_of(text)
            if style is None or style.may_be_a_donna:
                continue
            if not style.rank.isascii():
                found.setdefault("cyrillic", text)
            if style.rank != style.suit:
                found.setdefault("rank first" if style.rank_first else "suit first", text)
    return reader.spellings[reader.deal]


def _words(reader: Reader, node: Node) -> Iterator[str]:
    """Those that may be cards: no names, and nothing from free text."""
    if isinstance(node, Mapping):
        for key, value in node.pairs:
            if isinstance(key, Scalar) and not _is_free(reader, key.text):
                yield from _words(reader, value)
    elif isinstance(node, Sequence):
        for item in node.items:
            yield from _words(reader, item)
    else:
        for part in node.text.split(","):
            if reader.seat_of(part) is None:
                yield from _WORD.findall(part)


def _is_free(reader: Reader, key: str) -> bool:
    name = keyword(key)
    return (name in Annotated.keys or name.startswith("x-")) and reader.seat_of(key) is None
