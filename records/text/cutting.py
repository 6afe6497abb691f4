"""A text is cut into records before it is parsed, so that a broken one hides no other and memory stays flat.

It is cut at YAML's document markers, and a document that is JSON Lines or a JSON array is cut further.
"""

import json
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tallyhand.records.text.nodes import MOST_BYTES, MOST_NODES
from tallyhand.rules.wording import msg

CONTENT = re.compile(
    r"(?:^|[\x85\u2028\u2029])(?:---[ \t]|(?!---(?:\s|\Z)|%))[ \t]*(?=[^\s#]|[\x1c-\x1f])(?!(?:null|~)[ \t]*$).",
    re.MULTILINE,
)
"""Up to the first character that is no comment, marker or directive."""

_MARKER = re.compile(r"\n(---(?=\s|\Z)|\.\.\.(?=[ \t]*(?:\n|\Z)|[ \t]+#))")
_FIRST_KEY = re.compile(r"---\n\w+:")
_ARRAY = re.compile(r"\[\s*(?:\{|null|\]\s*\Z)")
"""`[Friday]` above a record is a title, and `[INFO] started` a broken line."""
_LINE = r"\n[ \t]*[^\s#].*"
_RECORD_AT_THE_MARGIN = r"""\n(\{(?=.*"(?i:game)")[ \t]*".*\})[ \t]*(?=\n|\Z)(?!\s*[,\]}'])"""
"""YAML allows none there, unless within brackets."""
_BRACKET = r'"(?:[^"\\\n]|\\.)*"|([\[{])|([\]}])'
_AHEAD, _MOST_TYPED = 1 << 12, 1 << 18
_ENDS = json.JSONDecoder(object_hook=len, parse_int=len, strict=False)
"""It only finds where a value ends, so it keeps little and lets pass what the reading of the record will judge."""


class Fault(NamedTuple):
    """Damage to an array or to a gzip file, after which the rest of that is not read."""

    code: str
    message: str


_NO_COMMA = Fault("bad-yaml", msg("the items of a JSON array have one comma between them; the rest is not read"))
_NOT_CLOSED = Fault("bad-yaml", msg("the JSON array is not closed with ']', so the file may be cut short"))
_BROKEN = Fault("bad-yaml", msg("this is not valid JSON; this item of the array and those after it are not read"))
_TOO_BIG = Fault("too-big", msg("this item of the JSON array is beyond the limits of a record; the rest is not read"))


class Part(NamedTuple):
    line: int
    column: int
    text: str
    too_big: bool = False
    fault: Fault | None = None


def parts(blocks: Iterable[str]) -> Iterator[Part]:
    pieces, line = _pieces(blocks), 1
    for piece, ends_document in pieces:
        if ends_document and _FIRST_KEY.match(piece) and "\n{" not in piece:  # short, and plainly one record of YAML
            yield Part(line, 1, piece)
            line += piece.count("\n")
        else:
            window = _Window(piece, ends_document, pieces, line)
            yield from _parts_of_document(window)
            line = window.line


def _pieces(blocks: Iterable[str]) -> Iterator[tuple[str, bool]]:
    """Pieces of bounded size, each with whether a document ends after it. A block must not end within a marker."""
    before = "\n"
    for lines in blocks:
        # A pattern that starts with the line end is found many times faster than one that starts with ^.
        block, start = before + lines, 1
        for marker in _MARKER.finditer(block):
            yield block[start : marker.start(1)], True
            start = marker.start(1) if marker[1] == "---" else marker.end()
        yield block[start:], False
        before = block[-1]
    yield "", True


class _Window:
    """What has been read of a document and not yet taken is `text[start:]`, and stands at `line` and `column`."""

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

    def skip_until(self, pattern: str) -> str:
        """The first character that the pattern finds, or nothing at the end of the document."""
        while not (found := re.compile(pattern).search(self.text, self.start)):
            self.skip_to(len(self.text))
            if not self.widen():
                return ""
        self.skip_to(found.start())
        return self.text[self.start]

    def take_to(self, end: int) -> Part:
        text = self.text[self.start : end]
        too_big = 4 * len(text) > MOST_BYTES and len(text.encode(errors="replace")) > MOST_BYTES
        part = Part(self.line, self.column, "" if too_big else text, too_big)
        self.skip_to(end)
        return part


def _parts_of_document(window: _Window) -> Iterator[Part]:
    """It is one record, unless it shows itself to be JSON of many. The window is left at its end."""
    content = None
    while True:
        if content := content or (None if window.text.isspace() else CONTENT.search(window.text)):
            first = content.end() - 1
            if _ARRAY.match(window.text, first):
                window.skip_to(first)
                yield from _items(window)
                return
            if _is_json_lines(window, first):
                window.skip_to(len("---") if window.text.startswith("---") else 0)
                break
        if len(window) > MOST_BYTES or not window.widen():
            whole = window.take_to(len(window.text))
            if content or whole.too_big:
                yield whole
            if whole.too_big:  # it may be only the first line of JSON Lines that is too long
                window.skip_until(r'\{"(?<![^\n]..)')
            break
    yield from _lines(window)


def _is_json_lines(window: _Window, first: int) -> bool:
    """It starts with an object on a line of its own and has more to come, or a later line is a whole record."""
    if '"' not in (text := window.text):
        return False
    line = text[first:].partition("\n")[0]
    if re.match(r'\{[ \t]*"', line) and is_whole_object(line) and re.search(_LINE, text[first:]):
        return True
    known = len(text) + 1 if window.ended else len(text.rstrip())  # a bracket may yet follow the last line in view
    later = re.compile(_RECORD_AT_THE_MARGIN).finditer(text, first)
    return any(each.end() < known and is_whole_object(each[1]) for each in later)


def with_plain_strings(text: str) -> str:
    """JSON in which every quote starts or ends a string, and all is in its place."""
    return text.replace("\\\\", "__").replace('\\"', "__")


def is_whole_object(text: str) -> bool:
    bare = re.sub('"[^"]*"?', "", with_plain_strings(text)).strip()
    is_closed = bare.count("{") == bare.count("}") and bare.count("[") == bare.count("]")
    return bare.startswith("{") and bare.endswith("}") and is_closed


def _lines(window: _Window) -> Iterator[Part]:
    """All but blank lines and comments."""
    while len(window) or not window.ended:
        first = window.start
        end = len(window.text) if window.ended else max(first, window.text.rfind("\n") + 1)
        for line in re.finditer(_LINE, "\n" + window.text[first:end]):
            window.skip_to(first + line.start())
            yield window.take_to(first + line.end() - 1)
        window.skip_to(end)
        if len(window) > MOST_BYTES:
            yield window.take_to(len(window.text))
            window.skip_until("\n")
        else:
            window.widen()


def _items(window: _Window) -> Iterator[Part]:
    """From the array's opening bracket. Arrays may follow each other, as when files are joined in a pipe."""
    last, fault = "]", None
    while not fault and (sign := window.skip_until(r"\S")):
        if sign == "#":
            window.skip_until("\n")
        elif last + sign in ("][", "[]", "},", "}]", ",]"):
            window.skip_to(window.start + 1)
            last = sign
        elif last in "]}":
            fault = _NO_COMMA
        elif isinstance(end := _end_of_item(window), Fault):
            fault = end
        else:
            yield window.take_to(end)
            last = "}"
    if not fault and last != "]":
        fault = _NOT_CLOSED
    if fault:
        yield Part(window.line, window.column, "", fault=fault)
        window.skip_until(r"[^\s\S]")


def _end_of_item(window: _Window) -> int | Fault:
    """With a fault, the window is left at the damage."""
    while True:
        try:
            end = _ENDS.raw_decode(window.text, window.start)[1]
            if window.ended or end + _AHEAD < len(window.text) or len(window) > MOST_BYTES:
                break
        except RecursionError:
            return _TOO_BIG
        except json.JSONDecodeError as error:
            if window.ended or (error.pos + _AHEAD < len(window.text) and not error.msg.startswith("Unterminated")):
                damage = error.pos - window.start
                if end := _end_of_brackets(window):
                    break
                window.skip_to(window.start + damage)
                return _BROKEN
            if len(window) > MOST_BYTES or window.text.count("[", window.start) > MOST_NODES:
                return _TOO_BIG
        window.widen()
    if re.compile(r'\s*,\s*("[^"\\]*"|[\w“”-]+)\s*:').match(
        window.text, end
    ):  # closed early: half a record must get no score
        window.skip_to(end - 1)
        return _BROKEN
    return end


def _end_of_brackets(window: _Window) -> int:
    """An item that a person typed may be YAML, or have a last comma. It is 0 if the item has no closing brace."""
    while len(window) < _MOST_TYPED and window.widen():
        pass
    depth = 0
    for sign in re.compile(_BRACKET).finditer(window.text, window.start, window.start + _MOST_TYPED):
        depth += bool(sign[1]) - bool(sign[2])
        if depth <= 0:
            return sign.end() if window.text[window.start] + sign[0] == "{}" else 0
    return 0
