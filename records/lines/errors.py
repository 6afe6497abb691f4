"""Why a line is not written as it stands."""

from collections.abc import Sequence
from typing import NamedTuple

LONGEST_LINE = 2000


class LineError(Exception):
    def __init__(self, message: str, start: int = 0, code: str = "bad-value") -> None:
        super().__init__(message)
        self.message, self.start, self.code = message, start, code


class Question(NamedTuple):
    text: str
    lead: str = ""
    """What stands before the answer in a line."""
    lead_of_a_figure: str = ""
    """In its place, before an answer that is one bare number."""


class IncompleteError(LineError):
    """Nothing in the line is wrong. The answer goes at its end, or between the two halves of its `plain` form."""

    def __init__(self, question: Question, start: int, plain: tuple[str, str] | None = None, offset: int = 0) -> None:
        super().__init__(question.text, start, "missing-key")
        self.question, self.plain, self.offset = question, plain, offset

    def answered(self, line: str, answer: str) -> str:
        _, lead, lead_of_a_figure = self.question
        said = f"{lead_of_a_figure if answer.isdecimal() and lead_of_a_figure else lead} {answer}".strip()
        if self.plain is None:
            return f"{line.rstrip()} {said}"
        return line[: self.offset] + ", ".join(filter(None, (self.plain[0], said, self.plain[1])))


class AmbiguousError(LineError):
    """Each of the `readings` is a line that can be read in one way only. It would stand from `start` on."""

    def __init__(self, readings: Sequence[str], start: int) -> None:
        shown = " or as ".join(f"'{each}'" for each in readings)
        super().__init__(f"this line can be read as {shown}", start, "ambiguous-value")
        self.readings = readings
