"""Spellings of a card whose meaning depends on how the rest of its deal is written."""

import re
from collections.abc import Callable, Iterator
from itertools import chain
from typing import NamedTuple, TypeAlias

from tallyhand.records.text.nodes import Mapping, Node, Scalar, Sequence
from tallyhand.records.values.card_words import MOST_WORDS, suit_named
from tallyhand.records.values.forms import Annotated
from tallyhand.records.values.reader import Reader
from tallyhand.records.values.spelling import keyword, quoted

_TAKES = re.compile(r"[+xX×хХ]")


class Style(NamedTuple):
    """A card's rank and suit as they were typed, in capitals."""

    rank: str
    suit: str
    rank_first: bool

    @property
    def may_be_a_donna(self) -> bool:
        """`DF`, `DR` and `DA` cannot be, since their second letter is no suit."""
        return self == ("C", "D", False)


StylesIn: TypeAlias = Callable[[Scalar], Iterator[tuple[str, Style]]]
"""From a text to each card in it, as typed."""


def refuse_if_ambiguous(reader: Reader, word: Scalar, style: Style, styles_in: StylesIn) -> None:
    if style.rank == "T":
        if style.suit.isalpha() and not style.suit.isascii():
            message = f"{quoted(word.text)} has a Latin T and a Russian suit: write 10 for the ten, or A for the ace"
            raise reader.error(word, "ambiguous-value", message)
        if cyrillic := cyrillic_card(reader, styles_in):
            message = (
                f"{quoted(word.text)} has a Latin T, in a deal with Cyrillic ranks such as {quoted(cyrillic)}: "
                "write 10 for the ten, or A for the ace"
            )
            raise reader.error(word, "ambiguous-value", message)
    elif style.may_be_a_donna:
        others = _spellings(reader, styles_in)
        if "rank first" in others or "suit first" not in others:
            message = (
                f"{quoted(word.text)} may be the cavallo di denari (write CD) or a donna di coppe, "
                "which is 8 in some places (FC) and 9 in others (CC)"
            )
            raise reader.error(word, "ambiguous-value", message)


def cyrillic_card(reader: Reader, styles_in: StylesIn) -> str | None:
    """One with a Cyrillic rank, if the deal in hand has any."""
    text = reader.record.text
    return None if text.isascii() and "\\u" not in text else _spellings(reader, styles_in).get("cyrillic")


def _spellings(reader: Reader, styles_in: StylesIn) -> dict[str, str]:
    """A card in each style that the deal in hand has, under whichever key."""
    if reader.deal is None:
        return {}
    if reader.deal not in reader.spellings:
        found = reader.spellings[reader.deal] = {}
        texts = dict.fromkeys(_texts(reader, reader.deal))
        for text, style in chain.from_iterable(map(styles_in, map(Scalar, texts))):
            if style.may_be_a_donna:
                continue
            if not style.rank.isascii():
                found.setdefault("cyrillic", text)
            if style.rank != style.suit:
                found.setdefault("rank first" if style.rank_first else "suit first", text)
    return reader.spellings[reader.deal]


def _texts(reader: Reader, node: Node, suit: str = "") -> Iterator[str]:
    """Those that may hold cards: no names, and nothing from free text."""
    if isinstance(node, Mapping):
        for key, value in node.pairs:
            if isinstance(key, Scalar) and not _is_free(reader, key.text):
                is_a_suit = reader.seat_of(key.text) is None and len(suit_named(key.text)) == 1
                yield from _texts(reader, value, "♠" if is_a_suit else "")
    elif isinstance(node, Sequence):
        for item in node.items:
            yield from _texts(reader, item, suit)
    else:
        parts = [part for part in node.text.split(",", MOST_WORDS) if reader.seat_of(part) is None]
        yield suit + _TAKES.sub(" ", ",".join(parts))


def _is_free(reader: Reader, key: str) -> bool:
    name = keyword(key)
    return (name in Annotated.keys or name.startswith("x-")) and reader.seat_of(key) is None
