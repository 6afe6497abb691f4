"""From a record's text to nodes, on the parser's events.

PyYAML's own composer recurses, and crashes the process on deep nesting; on events, depth and size can be counted.
"""

import re
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any

import yaml
from yaml import AliasEvent, MappingEndEvent, MappingStartEvent, ScalarEvent, SequenceEndEvent, SequenceStartEvent

from tallyhand.records.text.causes import ParseError, explained
from tallyhand.records.text.decoding import MOST_BYTES
from tallyhand.records.text.nodes import MOST_DEPTH, MOST_NODES, Mapping, Node, Quoted, Scalar, Sequence
from tallyhand.records.text.source import Record
from tallyhand.records.values.spelling import keyword

_CHARACTERS_TO_A_NODE = 100
"""An alias of a long text is one node, but is as much work as the text."""
_LONGEST_TIDY = MOST_NODES // 2
"""So short a text is within the limits of size."""

_Parser: Any = yaml.cyaml.CParser if yaml.__with_libyaml__ else yaml.BaseLoader  # type: ignore[attr-defined]
_GROWTH = {
    ScalarEvent: (1, 0),
    AliasEvent: (1, 0),
    SequenceStartEvent: (1, 1),
    MappingStartEvent: (1, 1),
    SequenceEndEvent: (0, -1),
    MappingEndEvent: (0, -1),
}
_PLAIN_TAG = re.compile(r"!|tag:yaml.org,2002:(?:str|int|float|bool|null|timestamp|seq|map|merge)")
_ESCAPED_PAIR = re.compile(r"\\u(d[89ab][0-9a-f]{2})\\u(d[c-f][0-9a-f]{2})", re.IGNORECASE)
_TO_THE_QUOTE = re.compile(
    _ESCAPED_PAIR.pattern + r'[^"\\\n]*(?:\\.[^"\\\n]*)*(?P<quote>"(?=\s*[,:\]}]))?', re.IGNORECASE
)
_END_OF_A_LINE = re.compile(r'(?![ \t]*[-{&!#\ufeff])(?=.*":).*\}\s*')


def parsable(record: Record) -> Record:
    """JSON escapes an emoji as two halves, which YAML refuses; it has one escape for the whole."""
    return record._replace(text=_TO_THE_QUOTE.sub(_with_pairs_joined, record.text)) if "\\u" in record.text else record


def parse_tidy(record: Record) -> Node | None:
    """Several times faster than `parse`, but with no positions, and only for text such as programs write.

    Its nodes may be shared between records.
    """
    text = record.text
    if len(text) > _LONGEST_TIDY:
        return None
    return _short_way("json" if text.startswith(("{", "---\n{")) else "yaml")(text)


@cache
def _short_way(language: str) -> Callable[[str], Node | None]:
    short_way: Callable[[str], Node | None] = getattr(
        import_module(f"tallyhand.records.text.tidy_{language}"), f"tidy_{language}"
    )
    return short_way


def parse(record: Record) -> Node:
    if record.fault:
        raise ParseError(0, *record.fault)
    if record.too_big:
        message = (
            f"a record may hold {MOST_BYTES >> 20} MB; divide records with a line '---', or in JSON give each a line"
        )
        raise ParseError(0, "too-big", message)
    if record.text[:1] != "{" and _END_OF_A_LINE.fullmatch(record.text):
        raise ParseError(0, "bad-yaml", "this line is the end of a record in JSON, and its start is missing")
    try:
        _refuse_if_too_many_nodes(record.text)
        return _compose(_Parser(record.text).get_event)
    except (yaml.YAMLError, UnicodeError, ValueError, OverflowError) as error:
        raise explained(error, record.text) from None


def _refuse_if_too_many_nodes(text: str) -> None:
    """Counting a million nodes is several times quicker than building them, and takes no memory."""
    if len(text) < MOST_NODES or 2 * sum(map(text.count, ",:?-[{")) < MOST_NODES:  # none of these makes more than two
        return
    size = depth = 0
    for event in iter(_Parser(text).get_event, None):
        nodes, levels = _GROWTH.get(type(event), (0, 0))
        size += nodes
        depth += levels
        if size > MOST_NODES or depth > MOST_DEPTH:
            raise _too_big(event, depth)


def _compose(next_event: Any) -> Node:
    items: list[Node] = []
    open_nodes: list[tuple[Any, list[Node], int, int]] = []
    anchors: dict[str, tuple[Node, int, int]] = {}  # the node, with its size and depth once aliases are expanded
    size = deepest = 0
    for event in iter(next_event, None):
        kind = type(event)
        if kind is ScalarEvent:
            size += 1
            items.append((Quoted if event.style else Scalar)(event.value, event.start_mark.index))
            if event.anchor or event.tag:
                _check_tag(event)
                anchors[event.anchor] = items[-1], 1 + len(event.value) // _CHARACTERS_TO_A_NODE, 0
            continue
        if kind is MappingStartEvent or kind is SequenceStartEvent:
            open_nodes.append((event, items, size, deepest))
            items, size, deepest = [], size + 1, len(open_nodes)
        elif kind is MappingEndEvent or kind is SequenceEndEvent:
            opening, siblings, size_before, deepest_before = open_nodes.pop()
            start = opening.start_mark.index
            siblings.append(Sequence(items, start) if kind is SequenceEndEvent else _mapping(items, start))
            if opening.anchor or opening.tag:
                _check_tag(opening)
                weight = size - size_before + (event.end_mark.index - start) // _CHARACTERS_TO_A_NODE
                anchors[opening.anchor] = siblings[-1], weight, deepest - len(open_nodes)
            items, deepest = siblings, deepest if deepest > deepest_before else deepest_before
        elif kind is AliasEvent:
            if event.anchor not in anchors:
                message = f"*{event.anchor[:40]} refers to no finished anchor above it in this record"
                raise ParseError(event.start_mark.index, "bad-yaml", message)
            node, node_size, node_depth = anchors[event.anchor]
            items.append(node)
            size, deepest = size + node_size, max(deepest, len(open_nodes) + node_depth)
        if size > MOST_NODES or deepest > MOST_DEPTH:
            raise _too_big(event, deepest)
    return _only(items)


def _too_big(event: Any, depth: int) -> ParseError:
    limit = f"nest {MOST_DEPTH} deep" if depth > MOST_DEPTH else f"hold {MOST_NODES:,} nodes, aliases expanded"
    return ParseError(event.start_mark.index, "too-big", f"a record may {limit}, and no more")


def _only(documents: list[Node]) -> Node:
    if len(documents) > 1:
        raise ParseError(documents[1].start, "bad-yaml", "a new record starts after '---' on a line of its own")
    return documents[0] if documents else Scalar("", 0)


def _mapping(items: list[Node], start: int) -> Mapping:
    keys = items[::2]
    pairs = list(zip(keys, items[1::2]))  # noqa: B905 (the parser gives a value for every key, and strict is slow)
    for key in keys:
        if type(key) is Scalar and key.text == "<<":
            return Mapping(_merged(pairs), start)
    return Mapping(pairs, start)


def _merged(pairs: list[tuple[Node, Node]]) -> list[tuple[Node, Node]]:
    """Merge keys: a mapping's own keys come first, then those of each merged mapping that are still new."""
    merged: list[tuple[Node, Node]] = []
    sources: list[Node] = []
    for key, value in pairs:
        if type(key) is Scalar and key.text == "<<":
            sources += value.items if isinstance(value, Sequence) else [value]
        else:
            merged.append((key, value))
    seen = {_merge_name(key) for key, _ in merged}
    for source in sources:
        if not isinstance(source, Mapping):
            raise ParseError(source.start, "bad-yaml", "'<<' merges a mapping, or a list of mappings")
        new = [(key, value) for key, value in source.pairs if _merge_name(key) not in seen]
        merged += new
        seen.update(_merge_name(key) for key, _ in new)
    return merged


def _merge_name(key: Node) -> object:
    return keyword(key.text) if isinstance(key, Scalar) else key


def _check_tag(event: Any) -> None:
    if event.tag and not _PLAIN_TAG.fullmatch(event.tag):
        message = "a record has no YAML tags; put a value that starts with '!' in quotes"
        raise ParseError(event.start_mark.index, "bad-yaml", message)


def _with_pairs_joined(rest: re.Match[str]) -> str:
    """The one escape is shorter, so spaces after the string keep all that follows in its column."""
    text = _ESCAPED_PAIR.sub(_joined, rest[0])
    return text.ljust(len(rest[0])) if rest["quote"] else text


def _joined(halves: re.Match[str]) -> str:
    return f"\\U{0x10000 + (int(halves[1], 16) - 0xD800 << 10) + int(halves[2], 16) - 0xDC00:08X}"
