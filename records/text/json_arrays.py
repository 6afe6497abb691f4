"""A JSON array of records, an item at a time.

Brackets and quotes cannot be counted in a broken item, so that one runs up to the next object that has a `game`.
"""

import json
import re
from collections.abc import Iterator
from itertools import islice

from tallyhand.records.text.decoding import MOST_BYTES
from tallyhand.records.text.json_lines import STRING, is_whole_object
from tallyhand.records.text.nodes import MOST_NODES
from tallyhand.records.text.window import Fault, Part, Window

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
