"""From text to the parts that are each meant for a record.

It is cut at YAML's document markers before it is parsed, so that a broken record cannot hide the next. A document that
is JSON Lines or a JSON array is cut further.
"""

import re
from collections.abc import Iterable, Iterator

from tallyhand.records.text import json_lines
from tallyhand.records.text.decoding import MOST_BYTES
from tallyhand.records.text.window import Part, Window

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
                from tallyhand.records.text.json_arrays import items

                window.skip_to(first)
                return items(window)
            if '"' in window.text and _is_json_lines(window, first):
                window.skip_to(window.text.rfind("\n", 0, first) + 1)
                return json_lines.lines(window)
        if len(window.text) > MOST_BYTES:
            return _beyond_the_limit(window)
        if not window.widen():
            whole = window.take_to(len(window.text))
            return [whole] if content or whole.too_big else []


def _is_json_lines(window: Window, first: int) -> bool:
    return json_lines.opens_with_a_line(window, first) or (json_lines.record_line(window) or 0) > first


def _beyond_the_limit(window: Window) -> Iterator[Part]:
    """It may be only the first line of JSON Lines that is too long."""
    yield window.too_big()
    while (line := json_lines.record_line(window)) is None:
        last = window.text.rfind("\n{", window.start)
        window.skip_to(last if last >= 0 and len(window.text) - last < MOST_BYTES // 8 else len(window.text) - 1)
        if not window.widen():
            window.skip_to(len(window.text))
            return
    window.skip_to(line)
    yield from json_lines.lines(window)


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
