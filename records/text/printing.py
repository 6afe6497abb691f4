"""From nodes to text, as YAML or as one line of JSON."""

import json
import re
from collections.abc import Iterator

from tallyhand.records.text.nodes import NULLS, Lines, Mapping, Node, Quoted, Rows, Scalar, Sequence

_ONE_WORD = re.compile(r"(?i)(?!(?:y|n|yes|no|on|off|true|false|null)\Z)[^\W\d_][\w-]*")
"""What no reader of YAML takes for anything but text."""
_PLAIN = re.compile(r"[-+]?\w(?:(?:[\w/.+,'()-]|:(?=\w)| (?=\w))*)")
_JSON_LITERAL = re.compile(r"true|false|-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?")


def as_yaml(record: Mapping) -> str:
    return "".join(f"{line}\n" for line in _lines(record))


def as_json(node: Node) -> str:
    if isinstance(node, Sequence):
        return f"[{', '.join(map(as_json, node.items))}]"
    if isinstance(node, Mapping):
        return f"{{{', '.join(f'{_json_key(key)}: {as_json(value)}' for key, value in node.pairs)}}}"
    if not isinstance(node, Quoted) and node.text in NULLS:
        return "null"
    return node.text if not isinstance(node, Quoted) and _JSON_LITERAL.fullmatch(node.text) else _in_quotes(node.text)


def _json_key(key: Node) -> str:
    return _in_quotes(key.text if isinstance(key, Scalar) else in_one_line(key))


def _has_lines(node: Node) -> bool:
    if isinstance(node, Mapping):
        return bool(node.pairs) and (isinstance(node, Rows) or any(_has_lines(value) for _, value in node.pairs))
    return isinstance(node, Lines) and bool(node.items)


def _lines(node: Node) -> Iterator[str]:
    for key, value in node.pairs if isinstance(node, Mapping) else ():
        if _has_lines(value):
            yield f"{in_one_line(key)}:"
            yield from (f"  {line}" for line in _lines(value))
        else:
            yield f"{in_one_line(key)}: {in_one_line(value, nested=False)}"
    for item in node.items if isinstance(node, Sequence) else ():
        first, *others = _lines(item) if _has_lines(item) else [in_one_line(item, nested=False)]
        yield f"- {first}"
        yield from (f"  {line}" for line in others)


def in_one_line(node: Node, nested: bool = True) -> str:
    """Within brackets, which is `nested`, a comma would end a value that has no quotes."""
    if isinstance(node, Sequence):
        return f"[{', '.join(map(in_one_line, node.items))}]"
    if isinstance(node, Mapping):
        return f"{{{', '.join(f'{in_one_line(key)}: {in_one_line(value)}' for key, value in node.pairs)}}}"
    if isinstance(node, Quoted):
        return node.text if _ONE_WORD.fullmatch(node.text) else _in_quotes(node.text)
    if node.text in NULLS:
        return "null"
    return node.text if _PLAIN.fullmatch(node.text) and not (nested and "," in node.text) else _in_quotes(node.text)


def _in_quotes(text: str) -> str:
    """A string of JSON is one of YAML too. Letters stay readable, and what cannot be seen is escaped."""
    quoted = json.dumps(text, ensure_ascii=False)
    if quoted.isprintable():
        return quoted
    return "".join(each if each.isprintable() else _escaped(each) for each in quoted)


def _escaped(character: str) -> str:
    return f"\\u{ord(character):04x}" if ord(character) < 0x10000 else json.dumps(character)[1:-1]
