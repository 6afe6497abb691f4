"""From bytes to the text of each record, one at a time. What holds them is known by its content, never by its name."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, BinaryIO, NamedTuple, TextIO

from tallyhand.records.text.cutting import Fault, Part, is_whole_object, parts
from tallyhand.records.text.nodes import MOST_BYTES, Node
from tallyhand.rules.wording import msg

UNDECODABLE = "\udcff"
"""Stands for bytes that the encoding does not have. No decoded text can hold it."""
_CUT = "\udcfe"
"""Likewise, for the place where the text of a gzip file breaks off."""

_BLOCK = 1 << 16
_MARKED = "tallyhand-mark"
_BYTE_ORDER_MARKS = {
    name: "\ufeff".encode(name) for name in ("utf-8", "utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
}
_MOST_IN_VAIN = 5 * MOST_BYTES
"""A small file can unpack to gigabytes, so only this much is gone through in search of the next record."""
_LINE_COST, _DOCUMENT_COST = 16, 1000
"""In bytes that take as long to go through."""

codecs.register_error(_MARKED, lambda error: (UNDECODABLE, getattr(error, "end", 0)))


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
    root: Node | None = None
    """Ready-made nodes, which stand for the text. A problem at one has line 1, and column 1 more than its `start`."""


def records_in(stream: BinaryIO, file: str, encoding: str | None = None) -> Iterator[Record]:
    """A byte-order mark decides the encoding. Without one it is UTF-8, or `encoding` for what is not UTF-8."""
    buffered = _buffered(stream)
    if buffered.peek(2)[:2] in (b"\x1f\x8b", b"\x1f"):  # a pipe may give one byte first
        yield from _numbered(_Gzipped(buffered).parts(encoding), file)
    else:
        yield from _numbered(parts(_plain_lines(decoded(buffered, encoding))), file)


def records_of(text: str, file: str) -> Iterator[Record]:
    return _numbered(parts(_plain_lines(_blocks(io.StringIO(text, newline=None)))), file)


def _numbered(found: Iterable[Part], file: str) -> Iterator[Record]:
    number = 0
    for line, column, text, too_big, fault in found:
        number += not fault
        yield Record(file, 0 if fault else number, line, text, too_big, column, fault)


def lines_in(stream: BinaryIO, named: str | None = None) -> Iterator[str]:
    """In the encoding that a file would be read in, and each as soon as it is there: its writer may await an answer."""
    buffered = _buffered(stream)
    encoding = _encoding_of(buffered, named)
    if encoding.startswith("utf-"):
        lines: Iterable[str] = io.TextIOWrapper(buffered, encoding, errors=_MARKED)
    else:
        lines = (_as_utf_8_or(encoding, line.encode("latin-1")) for line in io.TextIOWrapper(buffered, "latin-1"))
    for line in lines:
        yield line.removesuffix("\n").removeprefix("\ufeff")


def decoded(buffered: io.BufferedReader, named: str | None) -> Iterator[str]:
    encoding = _encoding_of(buffered, named)
    if encoding.startswith("utf-"):
        return _blocks(io.TextIOWrapper(buffered, encoding, errors=_MARKED))
    return _record_by_record(io.TextIOWrapper(buffered, "latin-1"), encoding)


def _buffered(stream: BinaryIO) -> io.BufferedReader:
    return stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(stream)  # type: ignore[arg-type]


def _encoding_of(buffered: io.BufferedReader, named: str | None) -> str:
    """One `--encoding` serves a whole folder, so it must leave alone what is Unicode already."""
    head, encoding = buffered.peek(4), codecs.lookup(named or "utf-8").name
    if marked := next((name for name, mark in _BYTE_ORDER_MARKS.items() if head.startswith(mark)), None):
        return marked
    if encoding.startswith(("utf-16", "utf-32")) and b"\0" not in head:
        return "utf-8"
    if encoding in ("utf-16", "utf-32"):
        return encoding + ("-be" if head.startswith(b"\0") else "-le")
    return encoding


def _blocks(text: TextIO) -> Iterator[str]:
    return iter(partial(text.read, _BLOCK), "")


def _record_by_record(bytes_as_text: TextIO, encoding: str) -> Iterator[str]:
    """Each record is judged by all its bytes, however late the first telling one, and files may be joined in a pipe."""
    kept = bytearray()
    while line := bytes_as_text.readline(_BLOCK):
        if (line.startswith(("---", "...", '{"')) and kept.endswith(b"\n")) or len(kept) > MOST_BYTES:
            yield _as_utf_8_or(encoding, kept)
            kept.clear()
        kept += line.encode("latin-1")
    yield _as_utf_8_or(encoding, kept)


def _as_utf_8_or(encoding: str, data: bytes | bytearray) -> str:
    """Other text is hardly ever UTF-8 by chance. What is so for the most part is damaged UTF-8, and is refused."""
    text = data.decode("utf-8", "ignore")
    letters = len(text) - len(text.encode("ascii", "ignore"))
    strays = len(data) - len(text.encode())
    return data.decode("utf-8" if letters > strays else encoding, _MARKED)


def _plain_lines(blocks: Iterable[str]) -> Iterator[str]:
    """With plain spaces and line ends, and cut at the ends of lines. Only a line longer than a block is split."""
    rest, is_json = "", None
    for block in blocks:
        if is_json is None:
            is_json = bool(re.match(r'[\ufeff\[ \t\n]*\{[ \t\n]*"', block))
        text = rest + (block if block.isascii() else _plain(block, is_json))
        cut = text.rfind("\n") + 1 or len(text)
        yield text[:cut]
        rest = text[cut:]
    yield rest


def _plain(text: str, is_json: bool) -> str:
    """Phones and word processors put in no-break spaces, which YAML does not take for spaces.

    Unicode's separators end lines where they are the usual ones; an editor does not count a stray one, nor does JSON.
    """
    for separator in "" if is_json else "\x85\u2028\u2029":
        if separator in text and text.count(separator) > text.count("\n"):
            text = text.replace(separator, "\n")
    return text.replace("\ufeff", "").replace("\u00a0", " ").replace("\u202f", " ").replace("\u3000", " ")


class _Gzipped(io.RawIOBase):
    """The bytes in a gzip file. They end at the first damage, since an exception would lose those in the buffers."""

    def __init__(self, stream: BinaryIO) -> None:
        self._file = gzip.GzipFile(fileobj=stream, mode="rb")
        self._fault: Fault | None = None
        self._is_cut = True
        """Whether the fault is in the middle of the text."""
        self._is_false = False
        """Whether the text is known to differ from what was packed, so that no more of it may be scored."""
        self._line, self._column, self._in_vain = 1, 1, 0

    def parts(self, encoding: str | None) -> Iterator[Part]:
        """The first half of a record in YAML may well be a record too, and must get no score."""
        for part in parts(_plain_lines(self._text(encoding))):
            if self._is_false:
                break
            if part.fault and self._fault and self._is_cut and part.line == self._line:
                break  # an array that the cut has broken
            if not part.text.endswith(_CUT):
                yield part
            elif is_whole_object(text := part.text.removesuffix(_CUT)):
                yield part._replace(text=text)
            if not part.too_big:
                self._in_vain = 0
        if self._fault:
            yield Part(self._line, self._column, "", fault=self._fault)

    def _text(self, encoding: str | None) -> Iterator[str]:
        for block in decoded(io.BufferedReader(self, _BLOCK), encoding):
            lines = block.count("\n")
            self._line += lines
            self._column = len(block) - block.rfind("\n") if lines else self._column + len(block)
            yield block
        if self._fault and self._is_cut:
            yield _CUT

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = b"" if self._fault else self._unpack(len(buffer))
        documents = data.count(b"\n---") + data.count(b"\n...") if (lines := data.count(b"\n")) else 0
        self._in_vain += len(data) + _LINE_COST * lines + _DOCUMENT_COST * documents
        buffer[: len(data)] = data
        return len(data)

    def _unpack(self, size: int) -> bytes:
        try:
            if self._in_vain <= _MOST_IN_VAIN:
                return self._file.read1(size)
            self._fault = Fault(
                "too-big",
                msg(
                    "the unpacked text runs far beyond the {size} MB of a record; the rest of it is not read",
                    size=MOST_BYTES >> 20,
                ),
            )
        except EOFError:
            self._fault = Fault("bad-gzip", msg("the gzip data is cut short here"))
        except zlib.error:
            self._fault = Fault(
                "bad-gzip",
                msg("the gzip data is corrupt after here and is not read; what comes just before may be wrong"),
            )
        except gzip.BadGzipFile as error:
            self._is_cut = False
            self._is_false = "Not a gzip" not in str(error)  # gzip has no other sign
            false = msg("the gzip data fails its checksum, so any of it may be wrong; the rest is not read")
            self._fault = Fault(
                "bad-gzip", false if self._is_false else msg("what follows is not gzip data and is not read")
            )
        return b""
