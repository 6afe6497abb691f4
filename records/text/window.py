"""A document that may be too long to hold, and the parts that are taken from it."""

from collections.abc import Iterator
from typing import NamedTuple

from tallyhand.records.text.decoding import MOST_BYTES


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
