"""From a record's text to nodes. What is valid JSON is read as JSON, and all else as YAML."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

from tallyhand.records.text.cutting import with_plain_strings
from tallyhand.records.text.files import Record
from tallyhand.records.text.nodes import MOST_BYTES, MOST_DEPTH, MOST_NODES, Mapping, Node, Quoted, Scalar, Sequence
from tallyhand.records.text.slips import JSON, ParseError, beyond_a_limit
from tallyhand.rules.wording import msg

_TOKEN = r'"[^"]*"?|(?P<opening>[\[{])|(?P<closing>[\]}])|[^\s",:\[\]{}]+'
_PAIR = r"(?i:\\u(d[89ab][0-9a-f]{2})\\u(d[c-f][0-9a-f]{2}))"
"""JSON escapes an emoji as two halves."""
_WORDS = {True: Scalar("true"), False: Scalar("false"), None: Scalar("null")}
# Numbers stay as they are spelt, and a tuple of pairs keeps a key that is repeated.
_decode = json.JSONDecoder(object_pairs_hook=tuple, parse_int=Scalar, parse_float=Scalar, parse_constant=Scalar).decode
_shared_key = lru_cache(maxsize=256)(Quoted)


def parse(record: Record) -> Node:
    if record.root:
        return record.root
    if record.fault:
        raise ParseError(0, *record.fault)
    if record.too_big:
        message = msg(
            "a record may hold {size} MB; divide records with a line '---', or in JSON give each a line",
            size=MOST_BYTES >> 20,
        )
        raise ParseError(0, "too-big", message)
    if JSON.match(record.text):
        starts = _starts(record.text)
        if root := _from_json(record.text):
            return _placed(root, iter(starts))
    from tallyhand.records.text.composing import composed  # JSON and flags are spared PyYAML

    return composed(_with_pairs_joined(record.text), record.text)


def parse_tidy(record: Record) -> Node | None:
    """Quicker than `parse`, but only for valid JSON, and with no positions. Its nodes may be shared between records."""
    is_within_limits = len(record.text) < MOST_NODES
    return _from_json(record.text) if is_within_limits and JSON.match(record.text) else None


def _from_json(text: str) -> Node | None:
    if "\\u" in text:  # half an emoji, as a program leaves when it shortens a text, could not be printed
        text = re.sub(
            rf"{_PAIR}|(\\u[dD][89a-fA-F][0-9a-fA-F]{{2}})|\\.", lambda each: "\\ufffd" if each[3] else each[0], text
        )
    with suppress(ValueError, RecursionError):
        text.encode()  # which fails if some bytes were not decoded
        return _node(_decode(text.removeprefix("---")), 1)
    return None


def _node(value: Any, depth: int) -> Node:
    """Most values are strings, and are spared the call."""
    kind = type(value)
    if kind is not tuple and kind is not list:
        return value if isinstance(value, Scalar) else _WORDS[value]
    if depth > MOST_DEPTH:
        raise RecursionError
    if kind is list:
        return Sequence([Quoted(v) if type(v) is str else _node(v, depth + 1) for v in value])
    return Mapping(
        [
            ((_shared_key if len(key) < 100 else Quoted)(key), Quoted(v) if type(v) is str else _node(v, depth + 1))
            for key, v in value
        ]
    )


def _starts(text: str) -> list[int]:
    """Where each key and value of JSON starts. They are counted here, before they take up any memory."""
    starts, depth = [], 0
    for token in re.compile(_TOKEN).finditer(with_plain_strings(text), text.index("{")):
        if token.lastgroup == "closing":
            depth -= 1
            continue
        starts.append(token.start())
        depth += token.lastgroup == "opening"
        if depth > MOST_DEPTH or len(starts) > MOST_NODES:
            raise beyond_a_limit(token.start(), depth)
    return starts


def _placed(node: Node, starts: Iterator[int]) -> Node:
    start = next(starts)
    if isinstance(node, Mapping):
        return Mapping([(_placed(key, starts), _placed(value, starts)) for key, value in node.pairs], start)
    if isinstance(node, Sequence):
        return Sequence([_placed(item, starts) for item in node.items], start)
    return type(node)(node.text, start)


def _with_pairs_joined(text: str) -> str:
    """YAML refuses the two halves of an emoji, and has one escape for the whole.

    That is shorter, so spaces after the string keep all that follows in its place.
    """
    if "\\u" not in text:
        return text
    to_the_quote = _PAIR + r'[^"\\\n]*(?:\\.[^"\\\n]*)*"?'
    return re.sub(to_the_quote, lambda rest: re.sub(_PAIR, _joined, rest[0]).ljust(len(rest[0])), text)


def _joined(halves: re.Match[str]) -> str:
    return f"\\U{0x10000 + (int(halves[1], 16) - 0xD800 << 10) + int(halves[2], 16) - 0xDC00:08X}"
