"""From a record's text to nodes, on the parser's events.

PyYAML's own composer recurses, and crashes the process on deep nesting; on events, depth and size can be counted.
"""

import json
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, TypeAlias

import yaml
from yaml import AliasEvent, MappingEndEvent, MappingStartEvent, ScalarEvent, SequenceEndEvent, SequenceStartEvent

from tallyhand.records.text.files import MOST_BYTES, Record
from tallyhand.records.text.nodes import MOST_DEPTH, MOST_NODES, Mapping, Node, Quoted, Scalar, Sequence
from tallyhand.records.text.slips import ParseError, explained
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
    return (tidy_json if text.startswith(("{", "---\n{")) else tidy_yaml)(text)


def parse(record: Record) -> Node:
    if record.root:
        return record.root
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


# MERGED A short way for JSON: the standard library's parser, which gives no positions.

_LONGEST_KEY = 100
"""YAML wants a key's colon on its line and within 1,024 characters, escapes and spaces included."""
_HALF_A_CHARACTER = re.compile(r"\\u[dD][89a-fA-F]")
_WORDS = {True: Scalar("true"), False: Scalar("false"), None: Scalar("null")}
# Numbers stay as they are spelt, and a tuple of pairs keeps a key that is repeated.
_decode = json.JSONDecoder(object_pairs_hook=tuple, parse_int=Scalar, parse_float=Scalar, parse_constant=Scalar).decode


def tidy_json(text: str) -> Node | None:
    """The nodes that the full parser would give. None for all that it might read otherwise, or refuse."""
    line = text.replace("\n", "  ")
    if not _is_printable(line) or "  :" in line or ("\\" in line and _HALF_A_CHARACTER.search(line)):
        return None
    try:
        return _node(_decode(text.removeprefix("---\n")), 1)
    except (ValueError, RecursionError):
        return None


def _is_printable(line: str) -> bool:
    """The parser itself refuses every other control character of ASCII, and a search is many times quicker."""
    return not ("\t" in line or "\r" in line or "\x7f" in line) if line.isascii() else line.isprintable()


def _node(value: Any, depth: int) -> Node:
    """Most values are strings, and are spared the call."""
    kind = type(value)
    if depth > MOST_DEPTH:
        raise ValueError
    if kind is tuple:
        return Mapping([(_key(key), Quoted(v) if type(v) is str else _node(v, depth + 1)) for key, v in value])
    if kind is list:
        return Sequence([Quoted(v) if type(v) is str else _node(v, depth + 1) for v in value])
    return value if isinstance(value, Scalar) else _WORDS[value]


@lru_cache(maxsize=1024)
def _key(text: str) -> Node:
    if len(text) > _LONGEST_KEY:
        raise ValueError
    return Quoted(text)


# MERGED A short way for YAML as programs write it: a key or an item to a line, and no positions.
# MERGED Comments, anchors, escapes and values of several lines are left to the full parser.

Line: TypeAlias = tuple[int, bool, Node | None, Node | None]
"""Its level, whether it starts an item of a list, its key and its value."""

_MOST_BRACKETS = 8
_MOST_INDENT = MOST_DEPTH - _MOST_BRACKETS - 4
"""Even with a level to each column, this keeps within the limit."""
_LONGEST_YAML_KEY, _LONGEST_REMEMBERED = 200, 400

_YAML_WORDS = r"-?\w[\w./+-]*(?: [\w./+-]+)*"
_IN_QUOTES = r""""[^"\\\n]*"|'[^'\n]*'"""
_HEAD = re.compile(rf"( {{0,{_MOST_INDENT}}})(- )?({_YAML_WORDS}|{_IN_QUOTES})?")
_TOKEN = re.compile(rf"({_YAML_WORDS}|{_IN_QUOTES}|[\[{{\]}}])(: |, |)|.")
_PLAIN = r"[0-9A-Za-z][0-9A-Za-z ,-]*(?<! )$"
_PLAIN_ITEMS = re.compile(rf"\n( *- )({_PLAIN}(?:\n\1{_PLAIN})+)", re.MULTILINE)
_CLOSING = {"[": "]", "{": "}"}


class _UntidyError(Exception):
    pass


def tidy_yaml(text: str) -> Node | None:
    """The nodes that the full parser would give. None for all that it might read otherwise, or refuse."""
    try:
        return _record(_lines(text.removeprefix("---\n").rstrip("\n")))
    except _UntidyError:
        return None


def _lines(text: str) -> list[Line]:
    """Most lines of a log are plays, which seldom come twice. So a run of plain items is read in one go."""
    lines: list[Line] = []
    start = 0
    for run in _PLAIN_ITEMS.finditer(text):
        if start <= run.start():
            lines += _one_by_one(text[start : run.start()])
        level = _head(run[1])[0]
        lines += [(level, True, None, Scalar(item)) for item in run[2].split("\n" + run[1])]
        start = run.end() + 1
    if start <= len(text):
        lines += _one_by_one(text[start:])
    return lines


def _one_by_one(text: str) -> Iterable[Line]:
    lines = text.split("\n")
    is_short = len(text) <= _LONGEST_REMEMBERED or max(map(len, lines)) <= _LONGEST_REMEMBERED
    return map(_remembered if is_short else _line, lines)


def _record(lines: Iterable[Line]) -> Node:
    """A list may stand in the column of its key, so a level is twice the column, and one more for a list."""
    root = Mapping([])
    level, entries = 0, root.pairs
    outer: list[tuple[int, Any]] = []
    waiting: Node | None = None  # a key whose value starts on the next line
    for own_level, is_item, key, value in lines:
        if waiting:
            if own_level <= level:
                raise _UntidyError
            outer.append((level, entries))
            level, entries = own_level, _open(entries, waiting, is_item)
            waiting = None
        elif own_level != level:
            while own_level < level:
                level, entries = outer.pop()
            if own_level != level:
                raise _UntidyError
        if is_item and key:
            outer.append((level, entries))
            level, entries = level + 3, _open(entries, None, False)
        if value:
            entries.append((key, value) if key else value)  # type: ignore[arg-type]
        elif not (waiting := key):
            raise _UntidyError
    if waiting:
        raise _UntidyError
    return root


def _open(entries: list[Any], key: Node | None, is_list: bool) -> list[Any]:
    within: list[Any] = []
    node = Sequence(within) if is_list else Mapping(within)
    entries.append((key, node) if key else node)
    return within


def _line(line: str) -> Line:
    head, colon, text = line.partition(": ")
    if not colon and line.endswith(":"):
        head, colon = line[:-1], ":"
    elif not colon or "{" in head:
        head, dash, text = line.partition("- ")
        head, colon = head + dash, ""
    level, is_item, key = _head(head)
    if bool(key) != bool(colon) or not (key or is_item) or not line.isprintable():
        raise _UntidyError
    if text[:1].isalnum() and ":" not in text and "#" not in text and text[-1] != " ":
        return level, is_item, key, Scalar(text)
    return level, is_item, key, in_one_line(text) if text else None


_remembered = lru_cache(maxsize=2048)(_line)
"""The heading, the players and the bare keys are the same in record after record."""


@lru_cache(maxsize=1024)
def _head(text: str) -> tuple[int, bool, Node | None]:
    head = len(text) <= _LONGEST_YAML_KEY and _HEAD.fullmatch(text)
    if not head:
        raise _UntidyError
    return 2 * len(head[1]) + bool(head[2]), bool(head[2]), _scalar(head[3]) if head[3] else None


def _scalar(token: str) -> Node:
    return Quoted(token[1:-1]) if token[0] in "\"'" else Scalar(token)


def in_one_line(text: str) -> Node:
    """Words, text in quotes, or brackets with just one space after each comma and colon."""
    items: list[Node] = []
    outer: list[tuple[str, list[Node]]] = []
    closing, before = "", "open"
    for token, after in _TOKEN.findall(text):
        if token in _CLOSING and before and not after and len(outer) < _MOST_BRACKETS:
            outer.append((closing, items))
            closing, items, before = _CLOSING[token], [], "open"
            continue
        if token and token == closing and before in ("", "open"):
            node: Node = Sequence(items) if token == "]" else Mapping(list(zip(items[::2], items[1::2], strict=True)))
            closing, items = outer.pop()
        elif before and token not in "[]{}":
            node = _scalar(token)
        else:
            raise _UntidyError
        is_key = closing == "}" and len(items) % 2 == 0
        if is_key != (after == ": ") or (is_key and (not isinstance(node, Scalar) or len(token) > _LONGEST_YAML_KEY)):
            raise _UntidyError
        items.append(node)
        before = after
    if outer or before or len(items) != 1:
        raise _UntidyError
    return items[0]
