"""From bytes to the text of each record, one at a time. What holds them is known by its content, never by its name."""

import io
from collections.abc import Iterable, Iterator
from typing import BinaryIO, NamedTuple

from tallyhand.records.text.decoding import blocks_of, decoded
from tallyhand.records.text.documents import parts
from tallyhand.records.text.window import Fault, Part

_GZIP = b"\x1f\x8b"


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
    column: int = 1
    """Where it starts in that line."""
    fault: Fault | None = None
    """Damage to the file stands among its records, with the number 0 and no text, so that no reader can miss it."""
    is_built: bool = False
    """From a person's flags, so that its lines mean nothing to them."""


def records_in(stream: BinaryIO, file: str, encoding: str | None = None) -> Iterator[Record]:
    """A byte-order mark decides the encoding. Without one it is UTF-8, or `encoding` for what is not UTF-8."""
    buffered: io.BufferedReader = stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(stream)  # type: ignore[arg-type]
    if buffered.peek(2)[:2] in (_GZIP, _GZIP[:1]):  # a pipe may give one byte first
        from tallyhand.records.text.gzipped import Gzipped

        yield from _numbered(Gzipped(buffered, encoding).parts(), file)
    else:
        yield from _numbered(parts(decoded(buffered, encoding)), file)


def records_of(text: str, file: str) -> Iterator[Record]:
    return _numbered(parts(blocks_of(io.StringIO(text, newline=None))), file)


def _numbered(found: Iterable[Part], file: str) -> Iterator[Record]:
    number = 0
    for line, column, text, too_big, fault in found:
        if not fault:
            number += 1
        yield Record(file, 0 if fault else number, line, text, too_big, column, fault)
