"""A list of plays in either game, in which texts and the mappings that programs log may stand side by side."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import TypeAlias

from tallyhand.records.text.nodes import Mapping, Node, Sequence, Word
from tallyhand.records.values.card_words import MOST_WORDS
from tallyhand.records.values.forms import Form
from tallyhand.records.values.kinds import Schema
from tallyhand.records.values.reader import Reader

WordsOf: TypeAlias = Callable[[Reader, Node], list[Word]]
"""From a text to a word for each of its plays."""


def plays_schemas(play: type[Form]) -> tuple[Schema, Schema]:
    items = [{"type": "string"}, play.schema(required=["card"])]
    nested = {"type": "array", "items": {"anyOf": items}}
    return {"type": "string"}, {"type": "array", "items": {"anyOf": [*items, nested]}}


def nodes_of_plays(reader: Reader, node: Node, words_of: WordsOf) -> list[Word | Mapping]:
    """One for each play. A list within the list is a trick or a round."""
    found = list(islice(_each_play(reader, node, words_of), MOST_WORDS + 1))
    if len(found) > MOST_WORDS:
        raise reader.error(node, "card-count", "there are more cards here than the deck holds")
    return found


def _each_play(reader: Reader, node: Node, words_of: WordsOf) -> Iterator[Word | Mapping]:
    if isinstance(node, Sequence):
        for item in node.items:
            yield from _each_play(reader, item, words_of)
    elif isinstance(node, Mapping):
        yield node
    else:
        yield from words_of(reader, node)
