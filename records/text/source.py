"""From bytes to the text of each record, one at a time.

The file is cut at YAML's document markers before it is parsed, so that a broken record cannot hide the next.
"""

import io
import re
from collections.abc import Iterable, Iterator
from typing import BinaryIO, NamedTuple

from tallyhand.records.text.decoding import MOST_BYTES, UNDECODABLE, blocks_of, decoded

__all__ = ["CONTENT", "MOST_BYTES", "UNDECODABLE", "Record", "records_in", "records_of"]

_MARKER = re.compile(r"\n(---(?=\s|\Z)|\.\.\.(?=[ \t]*(?:\n|\Z)|[ \t]+#))")
CONTENT = re.compile(
    r"(?:^|[\x85\u2028\u2029])(?:---[ \t]|(?!---(?:\s|\Z)|%))[ \t]*(?!(?:null|~)[ \t]*$)[^\s#]", re.MULTILINE
)
"""Up to the first character that is no comment, marker or directive."""
_SEPARATORS = "\x85\u2028\u2029"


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
    """A byte-order mark decides the encoding. Without one it is UTF-8, or `encoding` for what is not UTF-8."""
    yield from _records(decoded(stream, encoding), file)


def records_of(text: str, file: str) -> Iterator[Record]:
    return _records(blocks_of(io.StringIO(text, newline=None)), file)


def _records(blocks: Iterable[str], file: str) -> Iterator[Record]:
    number, first_line, lines, size = 0, 1, 0, 0
    kept: list[str] = []
    for piece, ends_record in _pieces(blocks):
        lines += piece.count("\n")
        size += len(piece) if piece.isascii() else len(piece.encode(errors="replace"))
        if size <= MOST_BYTES:
            kept.append(piece)
        if ends_record:
            whole = "".join(kept) if size <= MOST_BYTES else ""
            kept.clear()
            if size > MOST_BYTES or CONTENT.search(whole):
                number += 1
                yield Record(file, number, first_line, whole, size > MOST_BYTES)
            first_line, lines, size = first_line + lines, 0, 0


def _pieces(blocks: Iterable[str]) -> Iterator[tuple[str, bool]]:
    """Pieces of bounded size, each with whether a record ends after it."""
    before = "\n"
    for lines in _whole_lines(blocks):
        # A pattern that starts with the line end is found many times faster than one that starts with ^.
        block, start = before + lines, 1
        for marker in _MARKER.finditer(block):
            yield block[start : marker.start(1)], True
            start = marker.start(1) if marker[1] == "---" else marker.end()
        yield block[start:], False
        before = block[-1]
    yield "", True


def _whole_lines(blocks: Iterable[str]) -> Iterator[str]:
    """The same text, cut at the ends of lines so that no marker is split. Only a line longer than a block is."""
    rest = ""
    for block in blocks:
        text = rest + (block if block.isascii() else _plain_line_ends(_plain_spaces(block)))
        cut = text.rfind("\n") + 1 or len(text)
        yield text[:cut]
        rest = text[cut:]
    yield rest


def _plain_line_ends(text: str) -> str:
    """Unicode's separators count as line ends where they are the usual ones; an editor does not count a stray one."""
    for separator in _SEPARATORS:
        if separator in text and text.count(separator) > text.count("\n"):
            text = text.replace(separator, "\n")
    return text


def _plain_spaces(text: str) -> str:
    """Phones and word processors put in no-break spaces, which YAML does not take for spaces."""
    return text.replace("\ufeff", "").replace("\u00a0", " ").replace("\u202f", " ").replace("\u3000", " ")
