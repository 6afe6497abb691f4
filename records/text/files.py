"""From bytes to the text of each record, one at a time. What holds them is known by its content, never by its name."""

import codecs
import io
import json
import re
import zlib
from collections.abc import Iterable, Iterator
from functools import partial
from io import BufferedReader
from itertools import islice
from typing import Any, BinaryIO, NamedTuple, TextIO

from tallyhand.records.text.nodes import MOST_NODES, Node

# MERGED From bytes to text, a block at a time.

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


# MERGED A document that may be too long to hold, and the parts that are taken from it.


class Fault(NamedTuple):
    """What is wrong with a file, rather than with the text of a record."""

    code: str
    message: str


class Part(NamedTuple):
    line: int
    column: int
    text: str
    too_big: bool = False
    fault: Fault | None = None


def is_too_big(text: str) -> bool:
    return 4 * len(text) > MOST_BYTES and len(text.encode(errors="replace")) > MOST_BYTES


class Window:
    """What has been read and not yet taken is `text[start:]`, and stands at `line` and `column` of the file."""

    def __init__(self, text: str, ended: bool, pieces: Iterator[tuple[str, bool]], line: int) -> None:
        self.text, self.ended, self._pieces = text, ended, pieces
        self.start, self.line, self.column = 0, line, 1

    def __len__(self) -> int:
        return len(self.text) - self.start

    def widen(self) -> bool:
        """Read as much again, so that a long record is gone through only a few times. Offsets in `text` change."""
        if self.ended:
            return False
        kept, wanted = [self.text[self.start :]], min(len(self), max(0, MOST_BYTES - len(self)))
        while wanted >= 0 and not self.ended:
            piece, self.ended = next(self._pieces)
            kept.append(piece)
            wanted -= len(piece)
        self.text, self.start = "".join(kept), 0
        return True

    def skip_to(self, end: int) -> None:
        if lines := self.text.count("\n", self.start, end):
            self.line, self.column = self.line + lines, end - self.text.rfind("\n", self.start, end)
        else:
            self.column += end - self.start
        self.start = end

    def take_to(self, end: int) -> Part:
        text = self.text[self.start : end]
        part = self.too_big() if is_too_big(text) else Part(self.line, self.column, text)
        self.skip_to(end)
        return part

    def too_big(self) -> Part:
        return Part(self.line, self.column, "", True)


# MERGED JSON Lines: a record to a line.

STRING = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"')

_OBJECT = re.compile(r'[ \t]*(\{[ \t]*".*\})[ \t]*$', re.MULTILINE)
_AT_THE_MARGIN = re.compile(r'\n(\{(?=.*"(?i:game)")[ \t]*".*\})[ \t]*$', re.MULTILINE)
_NEXT_SIGN = re.compile(r"\n[ \t]*([^\s#])")
_LINE = re.compile(r"\n([ \t]*[^\s#].*)")


def is_whole_object(text: str) -> bool:
    bare = STRING.sub("", text).strip()
    is_closed = bare.count("{") == bare.count("}") and bare.count("[") == bare.count("]")
    return bare.startswith("{") and bare.endswith("}") and is_closed and '"' not in bare


def opens_with_a_line(window: Window, first: int) -> bool:
    """Whether the document's first content is an object on a line of its own, with more to come."""
    line = _OBJECT.match(window.text, window.text.rfind("\n", 0, first) + 1)
    if line is None or window.text[line.end() :].isspace():
        return False
    return bool(_NEXT_SIGN.search(window.text, line.end())) and is_whole_object(line[1])


def record_line(window: Window) -> int | None:
    """Where a later line starts that is a whole record. YAML allows none at the margin, unless within brackets."""
    text = window.text
    for line in _AT_THE_MARGIN.finditer(text, window.start):
        if is_whole_object(line[1]):
            following = _NEXT_SIGN.search(text, line.end())
            if following[1] not in ",]}'" if following else window.ended:
                return line.start(1)
    return None


def lines(window: Window) -> Iterator[Part]:
    """All but blank lines and comments."""
    while True:
        end = len(window.text) if window.ended else max(window.start, window.text.rfind("\n") + 1)
        first = window.start
        for line in _LINE.finditer("\n" + window.text[first:end]):
            window.skip_to(first + line.start())
            yield window.take_to(first + line.end() - 1)
        window.skip_to(end)
        if len(window) > MOST_BYTES:
            yield window.too_big()
            _skip_line(window)
        elif not window.widen():
            return


def _skip_line(window: Window) -> None:
    while (end := window.text.find("\n", window.start)) < 0:
        window.skip_to(len(window.text))
        if not window.widen():
            return
    window.skip_to(end)


# MERGED From text to the parts that are each meant for a record.
# MERGED It is cut at YAML's document markers before it is parsed, so that a broken record cannot hide the next. A document that
# MERGED is JSON Lines or a JSON array is cut further.

CONTENT = re.compile(
    r"(?:^|[\x85\u2028\u2029])(?:---[ \t]|(?!---(?:\s|\Z)|%))[ \t]*(?=[^\s#])(?!(?:null|~)[ \t]*$).", re.MULTILINE
)
"""Up to the first character that is no comment, marker or directive."""

_MARKER = re.compile(r"\n(---(?=\s|\Z)|\.\.\.(?=[ \t]*(?:\n|\Z)|[ \t]+#))")
_FIRST_KEY = re.compile(r"---\n\w+:")
_SEPARATORS = "\x85\u2028\u2029"
_JSON = re.compile(r'\ufeff?\s*(?:\[\s*)?\{ *"')
_ARRAY = re.compile(r'\[(?:\s*(?:\{|\]\s*\Z)|(?![^{\n\]]*\][^{\n]*\n)[\s\S]*?\{\s*")')
"""Its first item may be broken, but `[Friday]` above a record is a title and `[INFO] started` a broken line."""


def parts(blocks: Iterable[str], line: int = 1) -> Iterator[Part]:
    pieces = _pieces(blocks)
    for piece, ends_document in pieces:
        if ends_document and _FIRST_KEY.match(piece) and "\n{" not in piece:  # short, and plainly one record of YAML
            yield Part(line, 1, piece)
            line += piece.count("\n")
        else:
            window = Window(piece, ends_document, pieces, line)
            yield from _parts_of_document(window)
            line = window.line


def _parts_of_document(window: Window) -> Iterable[Part]:
    """Reading them takes the window to its end."""
    content, searched = None, 0
    while True:
        if not content and not window.text.isspace():
            content, searched = CONTENT.search(window.text, searched), window.text.rfind("\n") + 1
        if content:
            first = content.end() - 1
            if _ARRAY.match(window.text, first, first + MOST_BYTES // 8):
                window.skip_to(first)
                return items(window)
            if '"' in window.text and _is_json_lines(window, first):
                window.skip_to(window.text.rfind("\n", 0, first) + 1)
                return lines(window)
        if len(window.text) > MOST_BYTES:
            return _beyond_the_limit(window)
        if not window.widen():
            whole = window.take_to(len(window.text))
            return [whole] if content or whole.too_big else []


def _is_json_lines(window: Window, first: int) -> bool:
    return opens_with_a_line(window, first) or (record_line(window) or 0) > first


def _beyond_the_limit(window: Window) -> Iterator[Part]:
    """It may be only the first line of JSON Lines that is too long."""
    yield window.too_big()
    while (line := record_line(window)) is None:
        last = window.text.rfind("\n{", window.start)
        window.skip_to(last if last >= 0 and len(window.text) - last < MOST_BYTES // 8 else len(window.text) - 1)
        if not window.widen():
            window.skip_to(len(window.text))
            return
    window.skip_to(line)
    yield from lines(window)


def _pieces(blocks: Iterable[str]) -> Iterator[tuple[str, bool]]:
    """Pieces of bounded size, each with whether a document ends after it."""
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
    rest, is_json = "", None
    for block in blocks:
        if is_json is None:
            is_json = bool(_JSON.match(block))
        text = rest + (block if block.isascii() else _plain_line_ends(_plain_spaces(block), is_json))
        cut = text.rfind("\n") + 1 or len(text)
        yield text[:cut]
        rest = text[cut:]
    yield rest


def _plain_line_ends(text: str, is_json: bool) -> str:
    """Unicode's separators count as line ends where they are the usual ones; an editor does not count a stray one.

    JSON has few line ends to compare with, and its strings may hold separators.
    """
    for separator in _SEPARATORS:
        is_usual = separator in text and text.count(separator) > text.count("\n")
        if is_usual and (not is_json or "}" + separator in text):
            text = text.replace(separator, "\n")
    return text


def _plain_spaces(text: str) -> str:
    """Phones and word processors put in no-break spaces, which YAML does not take for spaces."""
    return text.replace("\ufeff", "").replace("\u00a0", " ").replace("\u202f", " ").replace("\u3000", " ")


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
    root: Node | None = None
    """Ready-made nodes, which stand for the text. A problem at one has line 1, and column 1 more than its `start`."""


def records_in(stream: BinaryIO, file: str, encoding: str | None = None) -> Iterator[Record]:
    """A byte-order mark decides the encoding. Without one it is UTF-8, or `encoding` for what is not UTF-8."""
    buffered: io.BufferedReader = stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(stream)  # type: ignore[arg-type]
    if buffered.peek(2)[:2] in (_GZIP, _GZIP[:1]):  # a pipe may give one byte first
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


# MERGED A JSON array of records, an item at a time.
# MERGED Brackets and quotes cannot be counted in a broken item, so that one runs up to the next object that has a `game`.

_NO_COMMA = Fault("bad-yaml", "the items of a JSON array have one comma between them")
_NOT_CLOSED = Fault("bad-yaml", "the JSON array is not closed with ']', so the file may be cut short")

_AHEAD = 1 << 12
"""Characters that are in view when an item is begun. Most end within them."""
_MOST_TRIES = 10_000
_ENDS = json.JSONDecoder(object_hook=len, parse_int=len, strict=False)
"""It only finds where a value ends, so it keeps little and lets pass what the reading of the record will judge."""
_BLANK = re.compile(r"[ \t\n]*(?:#.*[ \t\n]*)*")
_GAME = re.compile(r"""[gG](?<![\w-].)(?i:ame)["']?\s*:""")
_BEFORE_A_KEY = re.compile(r"""\{\s*["']?""")
_MORE_KEYS = re.compile(rf"[\s\]}}]*(?:,\s*)?({STRING.pattern})\s*:")
_STRAYS = re.compile(r",[\s,]*|\][\s\]]*")
_AFTER_A_VALUE = re.compile(r"\s*(?:[,\]]|\Z)")


def items(window: Window) -> Iterator[Part]:
    """From the array's opening bracket. Arrays may follow each other, as when files are joined in a pipe."""
    last, has_slipped = "]", False
    while sign := _next_sign(window):
        if (sign, last) in (("[", "]"), (",", "item")) or (sign == "]" and last != "]"):
            window.skip_to(window.start + 1)
            last = sign
            continue
        if sign in ",]" or (sign == "{" and last in ("item", "]")):
            if not has_slipped:  # a program that makes this slip makes it everywhere
                yield Part(window.line, window.column, "", fault=_NO_COMMA)
            has_slipped, last = True, ","
            if strays := _STRAYS.match(window.text, window.start):
                window.skip_to(strays.end())
        elif end := _end_of_item(window):
            yield window.take_to(end)
            last = "item"
        else:
            yield (part := _broken_item(window))
            if not _next_sign(window) and not is_whole_object(part.text):
                return
            last = "item" if window.text.startswith(",", window.start) else ","
    if last != "]":
        yield Part(window.line, window.column, "", fault=_NOT_CLOSED)


def _next_sign(window: Window) -> str:
    while (blank := _BLANK.match(window.text, window.start)) and blank.end() + _AHEAD > len(window.text):
        line_start = window.text.rfind("\n", window.start, blank.end()) + 1
        window.skip_to(max(window.start, line_start) if "#" in blank[0][-_AHEAD:] else blank.end())
        if not window.widen():
            break
    window.skip_to(blank.end() if blank else window.start)
    return window.text[window.start : window.start + 1]


def _end_of_item(window: Window) -> int | None:
    """None if it is broken. A brace too many closes a record early, and half a record must get no score."""
    size = _size_of_value(window, 0)
    if size is None:
        return None
    end = window.start + size
    if not window.text.startswith("{", window.start):
        return end if _AFTER_A_VALUE.match(window.text, end) else None
    return None if _MORE_KEYS.match(window.text, end) and _goes_on(window, size) else window.start + size


def _goes_on(window: Window, size: int) -> bool:
    """Whether the keys after an object are its own, rather than those of a record that has lost its opening."""
    following = _next_record(window, size)
    own = window.text[window.start : window.start + size]
    rest = window.text[window.start + size : None if following is None else window.start + following]
    if not _GAME.search(own):
        return True
    keys = json.loads(own, parse_int=len, strict=False)
    if (first := _MORE_KEYS.match(rest)) and first[1].strip('"') in keys:
        return False
    bare = STRING.sub("", rest)
    return not _GAME.search(rest) and bare.count("}") <= bare.count("{") + 1


def _size_of_value(window: Window, offset: int) -> int | None:
    """Of the JSON value that far into the window, if there is one within the limits."""
    size = _AHEAD
    while True:
        while len(window) < min(offset + size, 2 * MOST_BYTES) and window.widen():
            pass
        text = window.text[window.start + offset : window.start + offset + size]
        if size > MOST_NODES and text.count("[") > MOST_NODES:
            return None
        try:
            return _ENDS.raw_decode(text)[1]
        except RecursionError:
            return None
        except json.JSONDecodeError as error:
            in_a_string = text.startswith('"', error.pos) and not STRING.match(text, error.pos)
            may_go_on = len(text) == size and (in_a_string or error.pos > size - len("-Infinity") - 1)
            if not may_go_on or size >= MOST_BYTES:
                return None
        size = min(8 * size, MOST_BYTES)


def _broken_item(window: Window) -> Part:
    too_big = None
    while (size := _next_record(window, 1)) is None and not window.ended:
        too_big = too_big or window.too_big()
        window.skip_to(len(window.text) - MOST_BYTES // 8)
    text = window.text[window.start : None if size is None else window.start + size].rstrip()
    item = text.removesuffix("]" if size is None else ",").rstrip()
    part = window.take_to(window.start + max(1, len(item)))
    return too_big or part


def _next_record(window: Window, offset: int) -> int | None:
    """How far into the window the next record starts, from `offset` on. The search ends at the limit of a record."""
    searched = offset
    while True:
        if key := _GAME.search(window.text, window.start + searched):
            place, searched = key.start() - window.start, key.end() - window.start
            if (found := _object_around(window, offset, place)) is not None:
                return found
            offset = searched
        else:
            searched = max(searched, len(window) - _AHEAD)
            if len(window) > MOST_BYTES or not window.widen():
                return None


def _object_around(window: Window, offset: int, key: int) -> int | None:
    """The object that has this key first, or else is whole and holds it."""
    before = window.text[window.start + offset - 1 : window.start + key]
    for opening in islice(_openings(before), _MOST_TRIES):
        start = offset - 1 + opening
        if _BEFORE_A_KEY.fullmatch(before, opening) or start + (_size_of_value(window, start) or 0) > key:
            return start
    return None


def _openings(text: str) -> Iterator[int]:
    """From the last to the first, but for those that are the value of a key."""
    place = len(text)
    while (place := text.rfind("{", 1, place)) > 0:
        if not text.endswith((":", ": "), 0, place):
            yield place


# MERGED The bytes in a gzip file, as far as they can be had.
# MERGED The module `gzip` stops at the first damage, and drops what it had unpacked just before. A server that crashes and then
# MERGED appends to its log leaves whole members after a broken one.

_TRIAL = 1 << 12
"""Bytes that look like a header by chance are not followed by this many that unpack."""
_HEADER = re.compile(rb"\x1f\x8b\x08[\x00-\x1f]")
_HAS_CHECKSUM, _HAS_EXTRA, _HAS_NAME, _HAS_COMMENT = 2, 4, 8, 16

_CUT_SHORT = "the gzip data is cut short here"
_CORRUPT = "the gzip data is corrupt here, and what comes just before may be wrong"
_WRONG_SUM = "the gzip data up to here fails its checksum, so any of it may be wrong"
_STRAY = "what follows here is not gzip data"


class Packed:
    """A gzip file. It is read in stretches, each of which ends at some damage or with the file."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream, self._data = stream, b""
        self.damage = ""
        """What ended the last stretch."""
        self.is_cut = False
        """Whether that was in the middle of the text."""

    def stretches(self) -> Iterator[io.BufferedReader]:
        while self._fill():
            self.damage, self.is_cut = "", False
            yield io.BufferedReader(_Joined(self._members()))
            while self._fill() and not self._starts_member(0):
                self._take()

    def _members(self) -> Iterator[bytes]:
        while not self.damage and self._fill():
            if self._data.startswith(b"\0"):  # tapes and some tools pad a file
                self._data = self._data.lstrip(b"\0")
            elif b"\x1f\x8b".startswith(self._data[:2]):
                yield from self._member()
            else:
                self.damage = _STRAY

    def _member(self) -> Iterator[bytes]:
        self._data = self._data[_header_size(self._data) :]
        inflater, checksum, size = zlib.decompressobj(-zlib.MAX_WBITS), 0, 0
        while not inflater.eof:
            if not self._fill() or self._starts_member(0):
                self.damage, self.is_cut = _CUT_SHORT, True
                return
            try:
                for block in _inflated(inflater, self._take()):
                    checksum, size = zlib.crc32(block, checksum), size + len(block)
                    yield block
            except zlib.error:
                self.damage, self.is_cut = _CORRUPT, True
                return
        self._data = inflater.unused_data + self._data
        self._fill()
        trailer = checksum.to_bytes(4, "little") + (size % 2**32).to_bytes(4, "little")
        if self._data.startswith(trailer):
            self._data = self._data[len(trailer) :]
        else:
            self.damage = _CUT_SHORT if trailer.startswith(self._data) else _WRONG_SUM

    def _fill(self) -> bool:
        while len(self._data) < _BLOCK and (more := self._stream.read(_BLOCK)):
            self._data += more
        return bool(self._data)

    def _take(self) -> bytes:
        """Some bytes, but none of the next member, which would unpack as rubbish if this one is cut short."""
        headers = (header.start() for header in _HEADER.finditer(self._data, 1, _TRIAL + 3))
        end = next(filter(self._starts_member, headers), _TRIAL)
        taken, self._data = self._data[:end], self._data[end:]
        return taken

    def _starts_member(self, start: int) -> bool:
        if not _HEADER.match(self._data, start):
            return False
        following = _HEADER.search(self._data, start + 1, start + _TRIAL)
        trial = self._data[start : following.start() if following else start + _TRIAL]
        try:
            return bool(zlib.decompressobj(-zlib.MAX_WBITS).decompress(trial[_header_size(trial) :], _BLOCK))
        except zlib.error:
            return False


def _header_size(data: bytes) -> int:
    flags, size = int.from_bytes(data[3:4], "little"), 10
    if flags & _HAS_EXTRA:
        size += 2 + int.from_bytes(data[size : size + 2], "little")
    for text in (_HAS_NAME, _HAS_COMMENT):
        if flags & text:
            size = data.find(b"\0", size) + 1 or len(data)
    return size + 2 if flags & _HAS_CHECKSUM else size


def _inflated(inflater: Any, data: bytes) -> Iterator[bytes]:
    """An error takes the output of its call with it, so the bytes that gave one are unpacked again one by one."""
    before = inflater.copy()
    try:
        yield inflater.decompress(data)
    except zlib.error:
        yield from (before.decompress(data[place : place + 1]) for place in range(len(data)))
        raise


class _Joined(io.RawIOBase):
    """Blocks of bytes as a file."""

    def __init__(self, blocks: Iterator[bytes]) -> None:
        self._blocks, self._rest = filter(None, blocks), memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        rest = self._rest or memoryview(next(self._blocks, b""))
        size = min(len(buffer), len(rest))
        buffer[:size], self._rest = rest[:size], rest[size:]
        return size


# MERGED The parts of a gzip file, with its damage among them.

_CUT = "\udcfe"
"""Marks the place where the text breaks off. No decoded text can hold it."""

_MOST_IN_VAIN = 5 * MOST_BYTES
"""A small file can unpack to gigabytes, so only this much is gone through in search of the next record."""
_LINE_COST, _DOCUMENT_COST = 4, 1000
"""In characters that take as long to go through."""
_ENDLESS = Fault(
    "too-big", f"the unpacked text runs far beyond the {MOST_BYTES >> 20} MB of a record; the rest of it is not read"
)


class _EndlessError(Exception):
    pass


class Gzipped:
    def __init__(self, stream: BinaryIO, encoding: str | None) -> None:
        self._packed, self._encoding = Packed(stream), encoding
        self._line, self._column, self._in_vain = 1, 1, 0

    def parts(self) -> Iterator[Part]:
        try:
            for stretch in self._packed.stretches():
                yield from self._parts_of(stretch)
                if self._packed.damage:
                    yield Part(self._line, self._column, "", fault=Fault("bad-gzip", self._packed.damage))
        except _EndlessError:
            yield Part(self._line, self._column, "", fault=_ENDLESS)

    def _parts_of(self, stretch: BufferedReader) -> Iterator[Part]:
        """The first half of a record in YAML may well be a record too, and must get no score."""
        for part in parts(self._blocks(stretch), self._line):
            if part.text.endswith(_CUT):
                if is_whole_object(text := part.text.removesuffix(_CUT)):
                    yield part._replace(text=text)
                return
            if not part.too_big:
                self._in_vain = 0
            yield part

    def _blocks(self, stretch: BufferedReader) -> Iterator[str]:
        for block in decoded(stretch, self._encoding):
            if self._in_vain > _MOST_IN_VAIN:
                raise _EndlessError
            lines = block.count("\n")
            documents = block.count("\n---") + block.count("\n...") if lines else 0
            self._in_vain += len(block) + _LINE_COST * lines + _DOCUMENT_COST * documents
            self._line += lines
            self._column = len(block) - block.rfind("\n") if lines else self._column + len(block)
            yield block
        if self._packed.is_cut:
            yield _CUT
