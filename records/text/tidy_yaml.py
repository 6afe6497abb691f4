"""A short way for YAML as programs write it: a key or an item to a line, and no positions.

Comments, anchors, escapes and values of several lines are left to the full parser.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, TypeAlias

from tallyhand.records.text.nodes import MOST_DEPTH, Mapping, Node, Quoted, Scalar, Sequence

Line: TypeAlias = tuple[int, bool, Node | None, Node | None]
"""Its level, whether it starts an item of a list, its key and its value."""

_MOST_BRACKETS = 8
_MOST_INDENT = MOST_DEPTH - _MOST_BRACKETS - 4
"""Even with a level to each column, this keeps within the limit."""
_LONGEST_KEY, _LONGEST_REMEMBERED = 200, 400

_WORDS = r"-?\w[\w./+-]*(?: [\w./+-]+)*"
_IN_QUOTES = r""""[^"\\\n]*"|'[^'\n]*'"""
_HEAD = re.compile(rf"( {{0,{_MOST_INDENT}}})(- )?({_WORDS}|{_IN_QUOTES})?")
_TOKEN = re.compile(rf"({_WORDS}|{_IN_QUOTES}|[\[{{\]}}])(: |, |)|.")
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
    head = len(text) <= _LONGEST_KEY and _HEAD.fullmatch(text)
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
        if is_key != (after == ": ") or (is_key and (not isinstance(node, Scalar) or len(token) > _LONGEST_KEY)):
            raise _UntidyError
        items.append(node)
        before = after
    if outer or before or len(items) != 1:
        raise _UntidyError
    return items[0]
