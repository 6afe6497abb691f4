"""Finding the keys that a slip of indentation has put inside free text, where they count for nothing."""

import re
from collections.abc import Iterator
from typing import TypeAlias

from tallyhand.records.text.nodes import Mapping, Node, Quoted, Scalar, Sequence
from tallyhand.records.text.slips import BULLETS

Pair: TypeAlias = tuple[Scalar, Node | None]
"""A key and its value. None is a list or a mapping within text, which was not parsed."""

_WHOLE_TEXT = r"""(?x)
      "[^"\\]*(?:\\[\s\S][^"\\]*)*"
    | '[^']*(?:''[^']*)*'
    | [|>].*\n (?:[ ]*\n)* (?P<margin>[ ]+) .* (?:\n(?:[ ]*\n)*(?P=margin).*)*"""
_KEY = r""" *["']?(?P<key>\w[\w -]{0,30})["']?:(?=\s)(?= *(?P<value>[^\n#,}]{0,200}))"""
_LINE = rf"\n[ \t]*(?:[-{BULLETS}][ \t]+)?(?P<rest>\S.*)"


def keys_within(node: Node, source: str) -> Iterator[Pair]:
    """Nothing if it has an anchor that is used, since it is then there to count elsewhere."""
    anchor = re.compile(r"&([\w-]+)").match(source, node.start)
    return iter(()) if anchor and f"*{anchor[1]}" in source else _pairs_within(node, source)


def _pairs_within(node: Node, source: str) -> Iterator[Pair]:
    if isinstance(node, Mapping):
        for key, value in node.pairs:
            if isinstance(key, Scalar):
                yield key, value
            yield from _pairs_within(value, source)
    elif isinstance(node, Sequence):
        for item in node.items:
            yield from _pairs_within(item, source)
    elif type(node) is Scalar and (glued := re.search(r" ([\w-]{1,30}):(\S+)", node.text)):
        # With its space after the colon, YAML would have refused it.
        if found := re.compile(rf"\n +({re.escape(glued[0].strip())})").search(source, node.start, node.start + 2000):
            yield Scalar(glued[1], found.start(1)), Scalar(glued[2], found.start(1))
    elif isinstance(node, Quoted) and ":" in node.text and (whole := re.compile(_WHOLE_TEXT).match(source, node.start)):
        for line in re.compile(_LINE).finditer(source, *whole.span()):
            yield from _pairs_in_a_line(source, *line.span("rest"))


def _pairs_in_a_line(source: str, start: int, end: int) -> Iterator[Pair]:
    """The file's own line is read, since a folded text no longer shows where its lines began."""
    if source[start] == "{":
        found = list(re.compile("[{,]" + _KEY).finditer(source, start, end + 1))
    else:
        found = [first] if (first := re.compile(_KEY).match(source, start, end + 1)) else []
    for pair in found:
        value = pair["value"].strip(" \"'")
        is_nested = not value or value[0] in "[{"
        yield Scalar(pair["key"], pair.start("key")), None if is_nested else Scalar(value, pair.start("value"))
