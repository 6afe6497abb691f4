"""From bytes to text, a block at a time."""

import codecs
import io
import re
from collections.abc import Iterator
from functools import partial
from typing import TextIO

MOST_BYTES = 8 * 1024 * 1024
UNDECODABLE = "\udcff"
"""Stands for bytes that the encoding does not have. No decoded text can hold it."""

_BLOCK = 1 << 16
_MARKED = "tallyhand-mark"
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_ASCII_WITH_SHIFTS = "game: \x1b$B +- ~{"
"""Some encodings have only ASCII's bytes, and leave ASCII at one of these signs."""

codecs.register_error(_MARKED, lambda error: (UNDECODABLE, getattr(error, "end", 0)))


def blocks_of(text: TextIO) -> Iterator[str]:
    return iter(partial(text.read, _BLOCK), "")


def decoded(buffered: io.BufferedReader, named: str | None) -> Iterator[str]:
    """One `--encoding` serves a whole folder, so it must leave alone what is Unicode already."""
    encoding = _encoding_of(buffered.peek(4), named)
    if encoding != "utf-8" and _extends_ascii(encoding):
        return _record_by_record(io.TextIOWrapper(buffered, "latin-1"), encoding)
    return blocks_of(io.TextIOWrapper(buffered, encoding, errors=_MARKED))


def _encoding_of(head: bytes, named: str | None) -> str:
    marked = next((name for mark, name in _BYTE_ORDER_MARKS if head.startswith(mark)), None)
    if marked or not named:
        return marked or "utf-8"
    encoding = codecs.lookup(named).name
    if re.match("utf-(16|32)", encoding) and b"\0" not in head:
        return "utf-8"
    if encoding in ("utf-16", "utf-32"):
        return encoding + ("-be" if head.startswith(b"\0") else "-le")
    return encoding


def _extends_ascii(encoding: str) -> bool:
    return _ASCII_WITH_SHIFTS.encode().decode(encoding, "replace") == _ASCII_WITH_SHIFTS


def _record_by_record(bytes_as_text: TextIO, encoding: str) -> Iterator[str]:
    """Each record is judged by all its bytes, however late the first telling one, and files may be joined in a pipe."""
    kept = bytearray()
    while line := bytes_as_text.readline(_BLOCK):
        if line.startswith(("---", "...")) or len(kept) > MOST_BYTES:
            yield _as_utf_8_or(encoding, kept)
            kept.clear()
        kept += line.encode("latin-1")
    yield _as_utf_8_or(encoding, kept)


def _as_utf_8_or(encoding: str, data: bytearray) -> str:
    """Other text is hardly ever UTF-8 by chance. What is so for the most part is damaged UTF-8, and is refused."""
    text = data.decode("utf-8", "ignore")
    letters = len(text) - len(text.encode("ascii", "ignore"))
    strays = len(data) - len(text.encode())
    return data.decode("utf-8" if letters > strays else encoding, _MARKED)
