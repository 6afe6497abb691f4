"""A short way for JSON: the standard library's parser, which gives no positions."""

import json
import re
from functools import lru_cache
from typing import Any

from tallyhand.records.text.nodes import MOST_DEPTH, Mapping, Node, Quoted, Scalar, Sequence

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
