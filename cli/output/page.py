"""What a page is made of. Text in it is raw: each format makes it safe in its own way."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import Any, NamedTuple, Protocol, TypeAlias

from tallyhand.rules.wording import Joined

Json: TypeAlias = dict[str, Any]
Row: TypeAlias = Sequence[str | int | Decimal | float | None]
"""A row of CSV, where only text is guarded against being taken for a formula."""


class CardText(Joined):
    """Text of the program's own, in which a terminal may show cards with their suits' signs."""

    __slots__ = ()

    def __new__(cls, text: str) -> "CardText":  # `str` of one would run an `__init__` again
        self = super().__new__(cls, text)
        self.parts, self.separator = (text,), ""
        return self


class Heading(NamedTuple):
    text: str


class Lines(NamedTuple):
    """Short statements, one to a line."""

    lines: Sequence[str]


class Table(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    align: str
    """A letter for each column: l left, r right, w left and wrapped if the line is too long."""
    caption: str = ""
    obvious: bool = False
    """A terminal does without the header."""
    steps: bool = False
    """With `--step`, it waits for a key after each row."""


Block: TypeAlias = Heading | Lines | Table


class Page(Protocol):
    @property
    def columns(self) -> Sequence[str]:
        """The header of its CSV."""

    def blocks(self) -> Iterable[Block]: ...

    def json(self) -> Json: ...

    def rows(self) -> Iterable[Row]: ...


def by_columns(columns: Mapping[str, Sequence[str] | None], first: str = "w") -> Table:
    """Those that have cells. They are figures, but for the `first`, which are aligned as they say."""
    kept = {title: cells for title, cells in columns.items() if cells}
    return Table(list(kept), list(zip(*kept.values(), strict=True)), first.ljust(len(kept), "r"))
