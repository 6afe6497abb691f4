"""A problem is a value: where it is, how bad, its code and its message."""

from typing import Any, Literal, NamedTuple, TypeAlias

Severity: TypeAlias = Literal["error", "warning"]


class Problem(NamedTuple):
    """Something wrong in a record. An error means that it cannot be true or cannot be read; a warning can be scored."""

    file: str
    line: int
    column: int
    severity: Severity
    code: str
    message: str
    excerpt: tuple[str, str, str] = ("", "", "")
    """The source line, cut before and after the offending word."""
    key: str = ""
    """The key that the record lacks, where that is the problem."""
    deal: int | None = None
    play: int | None = None
    record: int | None = None
    """These count from 1, and are None for a problem that is not within one."""
    id: str | int | float | None = None
    """The record's own `id`."""

    @property
    def withholds_score(self) -> bool:
        """A figure under `expect` may be wrong, and the deals still stand."""
        return self.severity == "error" and self.code != "expect-mismatch"

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}: {self.severity}: {self.message} [{self.code}]"


def empty_file(file: str) -> Problem:
    return Problem(file, 1, 1, "warning", "empty-file", "this file holds no record")


def not_judged(ignored: Problem) -> Problem:
    message = f"what depends on the ignored '{ignored.code}' here could not be checked"
    return ignored._replace(code="not-judged", message=message)


class RecordError(ValueError):
    """A record has errors, and `problems` holds them all.

    If it is only that an `expect` differs, `answer` is what the call would have returned. Otherwise it is None.
    """

    def __init__(self, problems: list[Problem], answer: Any = None) -> None:
        super().__init__(problems)
        self.problems, self.answer = problems, answer

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))
