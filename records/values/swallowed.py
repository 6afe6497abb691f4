"""Keys that a slip of indentation has put inside free text, where they count for nothing."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, TypeAlias

from tallyhand.records.text.mending import BULLETS
from tallyhand.records.text.nodes import Mapping, Node, Quoted, Scalar, Sequence
from tallyhand.records.values.kinds import free
from tallyhand.records.values.reader import Reader, ReportedError
from tallyhand.records.values.spelling import quoted

if TYPE_CHECKING:
    from tallyhand.records.values.forms import Form

Pair: TypeAlias = tuple[Scalar, Node | None]
"""A key and its value. None is a list or a mapping within text, which was not parsed."""

_HARMLESS = {"game", "format", "table"}
"""Everyday words, whose loss alone changes no score."""
_ABOVE_A_DEAL = {"deals", "rules"}
_SENTENCE = re.compile(r"(?<!\S)(?:(?!pass|пас)[^\W\d_]{2,}(?: |[.!?]?$)){3}")
_WHOLE_TEXT = re.compile(
    r"""  "[^"\\]*(?:\\[\s\S][^"\\]*)*"
        | '[^']*(?:''[^']*)*'
        | [|>].*\n (?:[ ]*\n)* (?P<margin>[ ]+) .* (?:\n(?:[ ]*\n)*(?P=margin).*)*""",
    re.VERBOSE,
)
_ANCHOR = re.compile(r"&([\w-]+)")
_KEY = r""" *["']?(?P<key>\w[\w -]{0,30})["']?:(?=\s)(?= *(?P<value>[^\n#,}]{0,200}))"""
_LINE = re.compile(rf"\n[ \t]*(?:[-{BULLETS}][ \t]+)?(?P<rest>\S.*)")
_GLUED_KEY = re.compile(r" ([\w-]{1,30}):(\S+)")
_FIGURE = re.compile(r"\W?\d[\d.,]* ?\S*")
_FIRST_KEY, _KEY_IN_BRACES = re.compile(_KEY), re.compile("[{,]" + _KEY)


def refuse_swallowed(form: "Form", name: str, node: Node) -> None:
    """One error for the free key `name`, at the first key inside it that would have counted outside."""
    if isinstance(node, Scalar) and ":" not in node.text:
        return
    reader = form.reader
    anchor = _ANCHOR.match(reader.record.text, node.start)
    if anchor and f"*{anchor[1]}" in reader.record.text:  # it is there to be used elsewhere
        return
    for key, value in _pairs_within(node, reader.record.text):
        if _would_count(form, form.name_of(key.text.lstrip(BULLETS)), value):
            message = (
                f"{quoted(key.text)} stands inside '{name}', which is free text, so it would not count; "
                "check the indentation"
            )
            reader.error(key, "swallowed-key", message)
            return


def _pairs_within(node: Node, source: str) -> Iterator[Pair]:
    if isinstance(node, Mapping):
        for key, value in node.pairs:
            if isinstance(key, Scalar):
                yield key, value
            yield from _pairs_within(value, source)
    elif isinstance(node, Sequence):
        for item in node.items:
            yield from _pairs_within(item, source)
    elif type(node) is Scalar and (glued := _GLUED_KEY.search(node.text)):  # YAML refuses it with its space
        if found := re.compile(rf"\n +({re.escape(glued[0].strip())})").search(source, node.start, node.start + 2000):
            yield Scalar(glued[1], found.start(1)), Scalar(glued[2], found.start(1))
    elif isinstance(node, Quoted) and ":" in node.text and (whole := _WHOLE_TEXT.match(source, node.start)):
        for line in _LINE.finditer(source, *whole.span()):
            yield from _pairs_in_a_line(source, *line.span("rest"))


def _pairs_in_a_line(source: str, start: int, end: int) -> Iterator[Pair]:
    """The file's own line is read, since a folded text no longer shows where its lines began."""
    if source[start] == "{":
        found = list(_KEY_IN_BRACES.finditer(source, start, end + 1))
    else:
        found = [first] if (first := _FIRST_KEY.match(source, start, end + 1)) else []
    for pair in found:
        value = pair["value"].strip(" \"'")
        is_nested = not value or value[0] in "[{"
        yield Scalar(pair["key"], pair.start("key")), None if is_nested else Scalar(value, pair.start("value"))


def _would_count(form: "Form", name: str, value: Node | None) -> bool:
    """`rules: sochi` would, and `rules: as Vera remembers them` is a remark."""
    if name in _HARMLESS:
        return False
    if name in form.keys:
        is_a_figure = isinstance(value, Scalar) and _FIGURE.fullmatch(value.text) and name in ("stake", "target")
        return form.keys[name].kind is not free and bool(
            value is None or is_a_figure or _can_be_read(form, name, value)
        )
    if name in _ABOVE_A_DEAL or form.home_of(name):
        return not (isinstance(value, Scalar) and _SENTENCE.search(value.text[:200]))
    return False


def _can_be_read(form: "Form", name: str, value: Node) -> bool:
    trial = Reader(form.reader.record._replace(text=""))  # its problems are dropped, so need no places
    trial.seat_players(form.reader.names)
    trial.notation = form.reader.notation
    try:
        form.keys[name].kind.read(trial, value)
    except ReportedError:
        return False
    return True
