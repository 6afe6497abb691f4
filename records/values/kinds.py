"""Kinds of value. Each knows how it is read, written and described in a JSON Schema, so that the three cannot part."""

import re
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from itertools import islice
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from tallyhand.records.spelling import keyword, nearest, quoted, unquoted
from tallyhand.records.text.nodes import NULLS, Mapping, Node, Quoted, Scalar, Sequence
from tallyhand.records.values.reader import Reader, ReportedError
from tallyhand.rules.wording import either, joined, msg

T = TypeVar("T")
N = TypeVar("N", bound=Node)
Schema: TypeAlias = dict[str, Any]

MOST_ITEMS = 1000
NOTHING = frozenset({*NULLS, "-", "—"})
_YES_OR_NO = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
WORD = re.compile(r"[^\s,]+")
SCALAR: Schema = {"type": ["string", "number", "boolean"]}
COLON_HINT = msg("a colon needs a space after it")
COMMA_HINT = msg("inside {{ }} or [ ] a comma ends a value, so write 1.5 for 1,5, and [Boris, Vera] for two names")
_A_FLAG = msg("true or false")


class Writer(NamedTuple):
    """What the values of a record are written with."""

    names: tuple[str, ...]
    notation: str = "standard"
    players_changed: bool = False


def _as_it_prints(_writer: Writer, value: object) -> Node:
    return Scalar(str(value))


class Kind(Generic[T]):
    def __init__(
        self, read: Callable[[Reader, Node], T], schema: Schema, write: Callable[[Writer, Any], Node] = _as_it_prints
    ) -> None:
        self.read, self.schema, self.write = read, schema, write

    def writes(self, write: Callable[[Writer, Any], Node]) -> None:
        """Decorates the function that writes a value, where `str` does not spell it."""
        self.write = write


def kind(*schemas: Schema) -> Callable[[Callable[[Reader, Node], T]], Kind[T]]:
    """Make a kind of a reading function, with a schema for each way to write it."""
    return lambda read: Kind(read, schemas[0] if len(schemas) == 1 else {"anyOf": list(schemas)})


def is_empty(reader: Reader, node: Node) -> bool:
    """An optional value may be left empty, or be JSON's `null`, unless a player's name is spelt just so."""
    if not isinstance(node, Scalar) or node.text not in NOTHING:
        return False
    return not node.text or (type(node) is Scalar and (node.text not in reader.seats or reader.is_json))


def wrong_shape(reader: Reader, node: Node, wanted: str) -> ReportedError:
    if not isinstance(node, Scalar):
        found = msg("a mapping") if isinstance(node, Mapping) else msg("a list")
    elif re.search(r"^\S+:\S", node.text[:200]):
        found = joined("; ", (quoted(node.text), COLON_HINT))
    else:
        found = quoted(node.text) if node.text else msg("nothing")
    return reader.error(node, "bad-value", msg("expected {wanted}, found {found}", wanted=wanted, found=found))


def text_of(reader: Reader, node: Node, wanted: str) -> str:
    if not isinstance(node, Scalar):
        raise wrong_shape(reader, node, wanted)
    return node.text.strip() if node.text.isascii() else unquoted(node.text)


def items_of(reader: Reader, node: Node, wanted: str, divider: re.Pattern[str] | None = None) -> list[Node]:
    """The items of a list. A list of words has a `divider`: it may be one string, and has a limit."""
    if isinstance(node, Sequence):
        items = node.items
    elif isinstance(node, Scalar) and divider:
        items = list(islice(node.words(divider), MOST_ITEMS + 1))
    else:
        raise wrong_shape(reader, node, wanted)
    if divider and len(items) > MOST_ITEMS:
        raise reader.error(
            node, "too-big", msg("a list of names or numbers may have {most:,}, and no more", most=MOST_ITEMS)
        )
    return items


def read_each(reader: Reader, nodes: Iterable[N], read: Callable[[Reader, N], T]) -> list[T]:
    """Read them all, so that every bad one is reported, before giving up."""
    values, failed = [], False
    for node in nodes:
        try:
            values.append(read(reader, node))
        except ReportedError:
            failed = True
    if failed:
        raise ReportedError
    return values


def read_plays(reader: Reader, nodes: Iterable[N], read: Callable[[Reader, N], T]) -> list[T]:
    """`read_each`, with the number of its play on every problem."""

    def numbered() -> Iterable[N]:
        for number, node in enumerate(nodes, 1):
            reader.play_number = number
            yield node
        reader.play_number = None

    return read_each(reader, numbered(), read)


def chosen(reader: Reader, node: Node, words: Collection[str], what: str) -> str:
    """One of some keywords. A near miss is an error, but the reading goes on with the word that was meant."""
    if isinstance(node, Scalar) and node.text in words:
        return node.text
    text = text_of(reader, node, what)
    word = keyword(text)
    if word in words:
        return word
    if meant := nearest(word, words):
        advice = msg("did you mean '{word}'?", word=meant)
    else:
        advice = msg("use {words}", words=either(words)) if len(words) < 9 else msg("see 'tallyhand rules'")
    error = reader.error(
        node, "bad-value", msg("{word} is not {what}; {advice}", word=quoted(text), what=what, advice=advice)
    )
    if meant is None:
        raise error
    return meant


def choice(words: Collection[str], what: str, also: dict[str, str] | None = None) -> Kind[str]:
    """`also` leads from other names to the words."""

    def read(reader: Reader, node: Node) -> str:
        if also and isinstance(node, Scalar) and node.text not in words and (word := also.get(keyword(node.text))):
            return word
        return chosen(reader, node, words, what)

    return Kind(read, {"enum": [*words, *(also or ())]})


@kind({"type": "boolean"}, {"enum": ["yes", "no", "on", "off"]})
def flag(reader: Reader, node: Node) -> bool:
    with suppress(KeyError):
        return _YES_OR_NO[keyword(text_of(reader, node, _A_FLAG))]
    raise wrong_shape(reader, node, _A_FLAG)


flag.writes(lambda _writer, value: Scalar(str(value).lower()))


@kind({})
def free(_reader: Reader, node: Node) -> str:
    """Anything at all. Only plain text is kept, to be shown."""
    return node.text.strip() if isinstance(node, Scalar) else ""


free.writes(lambda _writer, text: Quoted(text))


def write_list(item: Kind[T]) -> Callable[[Writer, Iterable[T]], Node]:
    return lambda writer, values: Sequence([item.write(writer, value) for value in values])
