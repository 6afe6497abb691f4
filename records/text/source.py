"""From bytes to the text of each record, one at a time.

The file is cut at YAML's document markers before it is parsed, so that a broken record cannot hide the next.
"""

import codecs
import io
import re
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple, TextIO

MOST_BYTES = 8 * 1024 * 1024
UNDECODABLE = "\udcff"
"""Stands for bytes that the encoding does not have. No decoded text can hold it."""

_BLOCK = 1 << 16
_MARKER = re.compile(r"\n(---(?=\s|\Z)|\.\.\.(?=[ \t]*(?:\n|\Z)|[ \t]+#))")
_CONTENT = re.compile(r"^(?:---[ \t]|(?!---(?:\s|\Z)|%))[ \t]*(?!(?:null|~)[ \t]*$)[^\s#]", re.MULTILINE)
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)

codecs.register_error("tallyhand-mark", lambda error: (UNDECODABLE, getattr(error, "end", 0)))


class Record(NamedTuple):
    """The text of one game, not yet judged."""

    file: str
    number: int
    """Its place among the records of its file, from 1."""
    line: int
    """The line of the file on which it starts."""
    text: str
    too_big: bool = False
    """Then the text is not kept."""


def records_in(stream: BinaryIO, file: str, encoding: str | None = None) -> Iterator[Record]:
    """A byte-order mark decides the encoding; without one it is `encoding`, or UTF-8."""
    buffered = stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(stream)  # type: ignore[type-var]
    head = buffered.peek(4)
    marked = next((name for mark, name in _BYTE_ORDER_MARKS if head.startswith(mark)), None)
    encoding = marked or encoding or "utf-8"
    if codecs.lookup(encoding).name in ("utf-16", "utf-32"):
        encoding += "-be" if head.startswith(b"\0") else "-le"
    yield from _records(io.TextIOWrapper(buffered, encoding, errors="tallyhand-mark"), file)


def records_of(text: str, file: str) -> Iterator[Record]:
    return _records(io.StringIO(text, newline=None), file)


def _records(text: TextIO, file: str) -> Iterator[Record]:
    number, first_line, lines, size = 0, 1, 0, 0
    kept: list[str] = []
    for piece, ends_record in _pieces(text):
        lines += piece.count("\n")
        size += len(piece) if piece.isascii() else len(piece.encode(errors="replace"))
        if size <= MOST_BYTES:
            kept.append(piece)
        if ends_record:
            whole = "".join(kept) if size <= MOST_BYTES else ""
            kept.clear()
            if size > MOST_BYTES or _CONTENT.search(whole):
                number += 1
                yield Record(file, number, first_line, whole, size > MOST_BYTES)
            first_line, lines, size = first_line + lines, 0, 0


def _pieces(text: TextIO) -> Iterator[tuple[str, bool]]:
    """Pieces of bounded size, each with whether a record ends after it."""
    before = "\n"
    while block := text.read(_BLOCK):
        # A pattern that starts with the line end is found many times faster than one that starts with ^.
        block, start = before + _plain_spaces(block + text.readline(_BLOCK)), 1
        for marker in _MARKER.finditer(block):
            yield block[start : marker.start(1)], True
            start = marker.start(1) if marker[1] == "---" else marker.end()
        yield block[start:], False
        before = block[-1]
    yield "", True


def _plain_spaces(text: str) -> str:
    """Phones and word processors put in no-break spaces, which YAML does not take for spaces."""
    if text.isascii():
        return text
    return text.replace("\ufeff", "").replace("\u00a0", " ").replace("\u202f", " ").replace("\u3000", " ")
