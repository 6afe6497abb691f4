"""A problem is a value: where it is, how bad, its code and its message."""

from typing import Literal, NamedTuple, TypeAlias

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

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}: {self.severity}: {self.message} [{self.code}]"


class RecordError(ValueError):
    """A record has errors, so it gets no score. `problems` holds them all."""

    def __init__(self, problems: list[Problem]) -> None:
        super().__init__(problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))
