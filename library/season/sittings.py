"""What a season keeps of each record, in which order they were played, and which of them are one game."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple, TypeVar

from tallyhand.library.season.dates import readings
from tallyhand.library.season.names import Person
from tallyhand.records.verdict import Score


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


@dataclass(slots=True)
class Sitting:
    """One record: a whole game, or a part of one."""

    label: Label
    people: tuple[Person, ...]
    finished: bool
    starts_from: Hashable | None
    ends_at: Hashable | None
    """Who has which figures, where the record may carry on from another or be carried on."""
    carried: tuple[Person, ...]
    """Those who are said to have begun the game in another record."""


S = TypeVar("S", bound=Sitting)


def in_order(sittings: Sequence[S]) -> list[S] | None:
    """By date, with the undated last. None if that hangs on whether a day or a month stands first."""
    day_first, month_first = (sorted(sittings, key=lambda each: _day(each, reading)) for reading in (0, 1))
    return day_first if all(one is other for one, other in zip(day_first, month_first, strict=True)) else None


def _day(sitting: Sitting, reading: int) -> date:
    spans = readings(sitting.label.date)
    return spans[min(reading, len(spans) - 1)].first if spans else date.max


def games_of(sittings: Iterable[S]) -> list[list[S]]:
    """A record goes on from the one that ends with its figures.

    Other rules rewrite those figures, so a carried sheet may also go on from its table's last unfinished game.
    """
    begun = [[sitting] for sitting in sittings]
    ending: defaultdict[Hashable, list[list[S]]] = defaultdict(list)
    for game in reversed(begun):
        if game[0].starts_from is None:
            ending[game[0].ends_at].append(game)
    games, latest = [], dict[frozenset[Person], list[S]]()
    for game in begun:
        sitting, before = game[0], None
        if sitting.starts_from is not None:
            before = _taken(ending[sitting.starts_from], sitting.starts_from)
            if before is None and (last := latest.get(frozenset(sitting.carried))) and not last[-1].finished:
                before = last
            ending[sitting.ends_at].append(before or game)
        if before:
            before.append(sitting)
        else:
            games.append(game)
        latest[frozenset(sitting.people)] = before or game
    return games


def _taken(games: list[list[S]], figures: Hashable) -> list[S] | None:
    while games:
        if (game := games.pop())[-1].ends_at == figures:
            return game
    return None
