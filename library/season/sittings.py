"""What a season keeps of each record, and in which order they were played."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import is_
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from tallyhand.library.season.copies import Mark, Seam
from tallyhand.library.season.dates import first_day
from tallyhand.library.season.names import Person
from tallyhand.library.sources import Origin
from tallyhand.records.verdict import Score

if TYPE_CHECKING:
    from tallyhand.library.season.boards import Holding


class Label(NamedTuple):
    file: str
    record: int
    title: str
    date: str
    """As it is written."""

    @classmethod
    def of(cls, score: Score) -> "Label":
        """A record with no date has that of its first dated deal."""
        record = score.form.reader.record
        dates = (deal.form.date for deal in score.deals if deal.form and deal.form.date)
        return cls(record.file, record.number, score.title, score.form.date or next(dates, ""))

    @property
    def origin(self) -> Origin:
        return Origin(self.file, self.record)


@dataclass(slots=True, kw_only=True, eq=False)
class Sitting:
    """One record: a whole game, or a part of one."""

    label: Label
    people: tuple[Person, ...]
    seam: Seam
    mark: Mark
    deals: int
    holdings: "Sequence[Holding]" = ()
    counts: bool = True
    """One that is not of the period only tells which others go on from it."""


S = TypeVar("S", bound=Sitting)


@dataclass
class Played(Generic[S]):
    """The records of one of the two games, without their copies."""

    sittings: list[S]
    """As in the files."""
    games: list[list[S]]
    is_in_order: bool

    def changed(self, change: Callable[[S], S]) -> "Played[S]":
        others = {sitting: change(sitting) for sitting in self.sittings}
        return Played(list(others.values()), [[others[each] for each in game] for game in self.games], self.is_in_order)


def in_order(sittings: Sequence[S]) -> list[S] | None:
    """By date, with the undated last. None if that hangs on how the dates are read."""
    ways = range(max((len(each.seam.days) for each in sittings), default=0) or 1)
    order, *others = (sorted(sittings, key=lambda each: first_day(each.seam.days, way)) for way in ways)
    return order if all(all(map(is_, order, other)) for other in others) else None
