"""From YAML to nodes, on the events of PyYAML's C parser.

PyYAML's own composer recurses, and crashes the process on deep nesting; on events, depth and size can be counted.
"""

import re
from typing import Any

from yaml import (
    AliasEvent,
    MappingEndEvent,
    MappingStartEvent,
    MarkedYAMLError,
    ScalarEvent,
    SequenceEndEvent,
    SequenceStartEvent,
    YAMLError,
    cyaml,
)

from tallyhand.records.spelling import keyword
from tallyhand.records.text.nodes import MOST_DEPTH, MOST_NODES, Mapping, Node, Quoted, Scalar, Sequence
from tallyhand.records.text.slips import ParseError, beyond_a_limit, explained
from tallyhand.rules.wording import msg

Parser: Any = cyaml.CParser  # type: ignore[attr-defined]

_CHARACTERS_TO_A_NODE = 100
"""An alias of a long text is one node, but is as much work as the text."""
_GROWTH = {
    ScalarEvent: (1, 0),
    AliasEvent: (1, 0),
    SequenceStartEvent: (1, 1),
    MappingStartEvent: (1, 1),
    SequenceEndEvent: (0, -1),
    MappingEndEvent: (0, -1),
}
_PLAIN_TAG = r"!|tag:yaml.org,2002:(?:str|int|float|bool|null|timestamp|seq|map|merge)"


def composed(text: str, as_typed: str) -> Node:
    """A failure is explained from the text `as_typed`, in which everything has the same place."""
    try:
        _refuse_if_too_many_nodes(text)
        return _compose(Parser(text).get_event)
    except (YAMLError, ValueError, OverflowError) as error:
        raise explained(error if isinstance(error, MarkedYAMLError) else None, as_typed) from None


def _refuse_if_too_many_nodes(text: str) -> None:
    """Counting a million nodes is several times quicker than building them, and takes no memory."""
    if len(text) < MOST_NODES or 2 * sum(map(text.count, ",:?-[{")) < MOST_NODES:  # none of these makes more than two
        return
    size = depth = 0
    for event in iter(Parser(text).get_event, None):
        nodes, levels = _GROWTH.get(type(event), (0, 0))
        size += nodes
        depth += levels
        if size > MOST_NODES or depth > MOST_DEPTH:
            raise beyond_a_limit(event.start_mark.index, depth)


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
                message = msg("*{name} refers to no finished anchor above it in this record", name=event.anchor[:40])
                raise ParseError(event.start_mark.index, "bad-yaml", message)
            node, node_size, node_depth = anchors[event.anchor]
            items.append(node)
            size, deepest = size + node_size, max(deepest, len(open_nodes) + node_depth)
        if size > MOST_NODES or deepest > MOST_DEPTH:
            raise beyond_a_limit(event.start_mark.index, deepest)
    if len(items) > 1:
        raise ParseError(items[1].start, "bad-yaml", msg("a new record starts after '---' on a line of its own"))
    return items[0] if items else Scalar("")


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
            raise ParseError(source.start, "bad-yaml", msg("'<<' merges a mapping, or a list of mappings"))
        new = [(key, value) for key, value in source.pairs if _merge_name(key) not in seen]
        merged += new
        seen.update(_merge_name(key) for key, _ in new)
    return merged


def _merge_name(key: Node) -> object:
    return keyword(key.text) if isinstance(key, Scalar) else key


def _check_tag(event: Any) -> None:
    if event.tag and not re.fullmatch(_PLAIN_TAG, event.tag):
        message = msg("a record has no YAML tags; put a value that starts with '!' in quotes")
        raise ParseError(event.start_mark.index, "bad-yaml", message)
