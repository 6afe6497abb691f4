"""JSON Lines: a record to a line."""

import re
from collections.abc import Iterator

from tallyhand.records.text.decoding import MOST_BYTES
from tallyhand.records.text.window import Part, Window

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
