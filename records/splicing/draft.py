"""A file's text as the reader sees it, and the way back from places in that to the file's own characters."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from tallyhand.records.splicing.layout import Span, layout_of
from tallyhand.records.text.causes import JSON, ParseError
from tallyhand.records.text.mending import BULLETS, mended
from tallyhand.records.text.nodes import Mapping, Node, Scalar
from tallyhand.records.text.parsing import parsable, parse, parse_tidy
from tallyhand.records.text.source import Record, records_of
from tallyhand.records.values.spelling import keyword

_UNSEEN = re.compile("\r(?=\n)|\ufeff")
_PLAINER = {"\r": "\n", "\u00a0": " ", "\u202f": " ", "\u3000": " "}
_COMMENT = re.compile(r"(?<!\S)#.*")
_LINE_END = re.compile(r"\r\n?|\n")
_SIGN_OF_A_SLIP = re.compile(rf"[\t{BULLETS}]|, *(?:#|$)|:[,}}]", re.MULTILINE)
"""Mending takes as long as parsing, and changes no text that has none of these."""


class SpliceError(Exception):
    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message


class Edit(NamedTuple):
    start: int
    end: int
    text: str = ""


class Entry(NamedTuple):
    key: Span
    value: Span


def parsed(text: str) -> tuple[Record, Mapping]:
    """The only record of a file, with its slips of typing mended."""
    records = list(islice(records_of(text, ""), 2))
    if not records:
        raise SpliceError("the file holds no record; start one with 'game:' and 'players:'")
    if len(records) > 1:
        raise SpliceError("the file holds several records; give this game a file of its own")
    record, root = _mended_if_it_parses(records[0])
    if not isinstance(root, Mapping):
        raise SpliceError("the file is not a record, which has keys such as 'game:' and 'players:'")
    return record, root


def _mended_if_it_parses(record: Record) -> tuple[Record, Node]:
    """The mended text goes before the typed one, since an odd bullet may well parse, as a part of a key."""
    if root := parse_tidy(record):
        return record, root
    if _SIGN_OF_A_SLIP.search(record.text) and (text := mended(record.text)) != record.text:
        with suppress(ParseError):
            return record._replace(text=text), parse(parsable(record._replace(text=text)))
    try:
        return record, parse(parsable(record))
    except ParseError as error:
        line = record.line + record.text.count("\n", 0, error.start)
        raise SpliceError(f"line {line}: {error.message}") from None


def is_key(node: Node, key: str) -> bool:
    return isinstance(node, Scalar) and keyword(node.text) == keyword(key)


class Draft:
    """Every place is one in `text`, which has plain spaces, dashes and line ends."""

    def __init__(self, original: str) -> None:
        record, self.root = parsed(original)
        self._original = original
        self._unseen = [found.start() - count for count, found in enumerate(_UNSEEN.finditer(original))]
        text = _UNSEEN.sub("", original)
        for odd, plain in _PLAINER.items():
            text = text.replace(odd, plain)
        offset = sum(len(line) + 1 for line in text.split("\n", record.line - 1)[:-1]) + record.column - 1
        end = offset + len(record.text)
        if text.count("\n", offset, end) != record.text.count("\n"):
            raise SpliceError("the file's line ends are not the usual ones; save it as plain text")
        self.text = text[:offset] + record.text + text[end:]
        self.top = layout_of(record.text, offset)
        self.entries = list(map(Entry, self.top.parts[::2], self.top.parts[1::2]))
        self.is_json = bool(JSON.match(self.text, self.top.start))

    def entry(self, key: str) -> Entry | None:
        written = [each for each in self.entries if keyword(each.key.text or "") == keyword(key)]
        if len(written) > 1:
            raise SpliceError(f"the record has '{key}' twice; make them one")
        if not written and self.value(key):
            raise SpliceError(f"'{key}' comes from a merge or an alias; write it out in the record itself")
        return written[0] if written else None

    def value(self, key: str) -> Node | None:
        return next((value for name, value in self.root.pairs if is_key(name, key)), None)

    def line_start(self, at: int) -> int:
        return self.text.rfind("\n", 0, at) + 1

    def line_end(self, at: int) -> int:
        end = self.text.find("\n", at)
        return len(self.text) if end < 0 else end

    def margin(self, at: int) -> str:
        line = self.text[self.line_start(at) : self.line_end(at)]
        return line[: len(line) - len(line.lstrip(" "))]

    def starts_line(self, at: int) -> bool:
        return not self.text[self.line_start(at) : at].strip()

    def comments_within(self, span: Span, start: int, also_beside: bool = False) -> str:
        """Those on lines of their own from `start` to the span's end, each after its line end.

        Those that stand `also_beside` a value get a line of their own.
        """
        scalars, comments, at = [each for each in span.all() if each.text], "", start
        while found := _COMMENT.search(self.text, at, span.end):
            inside = next((each for each in scalars if each.start <= found.start() < each.end), None)
            at = max(inside.end, found.start() + 1) if inside else found.end()
            if not inside and (also_beside or self.starts_line(found.start())):
                comments += f"\n{self.margin(found.start())}{found[0]}"
        return comments

    def without_lines(self, start: int, end: int, kept: str = "") -> Edit:
        """Lines come and go with the line end before them, so a file that ends without one stays so."""
        start, end = self.line_start(start), self.line_end(end)
        return Edit(start - 1, end, kept) if start else Edit(0, min(end + 1, len(self.text)))

    def edited(self, edits: Iterable[Edit]) -> str:
        """Edits at one place come out in the order given."""
        line_end = found[0] if (found := _LINE_END.search(self._original)) else "\n"
        pieces, done = [], 0
        for start, end, text in sorted(edits, key=lambda edit: edit.start):
            pieces += [self._original[done : start + bisect_left(self._unseen, start)], text.replace("\n", line_end)]
            done = end + bisect_left(self._unseen, end)
        return "".join(pieces) + self._original[done:]
