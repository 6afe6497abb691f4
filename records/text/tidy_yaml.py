"""A short way for YAML as programs write it: a key or an item to a line, and no positions.

Comments, anchors, escapes and values of several lines are left to the full parser.
"""

import re
from functools import lru_cache
from typing import Any

from tallyhand.records.text.nodes import MOST_DEPTH, Mapping, Node, Quoted, Scalar, Sequence

_MOST_BRACKETS = 8
_MOST_INDENT = MOST_DEPTH - _MOST_BRACKETS - 4
"""Even with a level to each column, this keeps within the limit."""
_LONGEST_REMEMBERED = 200

_WORDS = r"-?\w[\w./+-]*(?: [\w./+-]+)*"
_IN_QUOTES = r""""[^"\\\n]*"|'[^'\n]*'"""
_HEAD = re.compile(rf"( {{0,{_MOST_INDENT}}})(- )?(?:({_WORDS}):)? ?")
_LINE = re.compile(
    r"""^( [ ]* (?:-[ ])? (?:[^\n:"'\[{]{1,60}:[ ]?)? )
        (?: (?<![^ ]) (?: (\w[^\n:\#]*) (?<![ ]) | (["'\[{-].*) ) )? \n""",
    re.MULTILINE | re.VERBOSE,
)
"""What leads up to the value, which repeats from record to record; then plain text, or any other value."""
_TOKEN = re.compile(rf"({_WORDS}|{_IN_QUOTES}|[\[{{\]}}])(: |, |)|.")
_CLOSING = {"[": "]", "{": "}"}


class _UntidyError(Exception):
    pass


def tidy_yaml(text: str) -> Node | None:
    """The nodes that the full parser would give. None for all that it might read otherwise, or refuse."""
    text = text.removeprefix("---\n").rstrip("\n") + "\n"
    lines = _LINE.findall(text)
    if len(lines) != text.count("\n") or not text.replace("\n", "").isprintable():
        return None
    try:
        return _record(lines)
    except _UntidyError:
        return None


def _record(lines: list[tuple[str, str, str]]) -> Node:
    """A list may stand in the column of its key, so a level is twice the column, and one more for a list."""
    root = Mapping([])
    level, entries = 0, root.pairs
    outer: list[tuple[int, Any]] = []
    waiting: Node | None = None  # a key whose value starts on the next line
    for head, plain, other in lines:
        own_level, is_item, key = _head(head)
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
        if plain or other:
            value = Scalar(plain) if plain else _value(other)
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


@lru_cache(maxsize=1024)
def _head(text: str) -> tuple[int, bool, Node | None]:
    """Its level, whether it starts an item, and its key."""
    head = _HEAD.fullmatch(text)
    if not head or not (head[2] or head[3]):
        raise _UntidyError
    return 2 * len(head[1]) + bool(head[2]), bool(head[2]), Scalar(head[3]) if head[3] else None


def _value(text: str) -> Node:
    return _remembered(text) if len(text) <= _LONGEST_REMEMBERED else _in_one_line(text)


def _in_one_line(text: str) -> Node:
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
            node = Quoted(token[1:-1]) if token[0] in "\"'" else Scalar(token)
        else:
            raise _UntidyError
        is_key = closing == "}" and len(items) % 2 == 0
        if is_key != (after == ": ") or (is_key and (not isinstance(node, Scalar) or len(token) > _LONGEST_REMEMBERED)):
            raise _UntidyError
        items.append(node)
        before = after
    if outer or before or len(items) != 1:
        raise _UntidyError
    return items[0]


_remembered = lru_cache(maxsize=1024)(_in_one_line)
