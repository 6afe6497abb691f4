"""What a season keeps of each record of either game, and which records are one game."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from operator import is_
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from tallyhand.library.season.copies import Mark
from tallyhand.library.season.dates import Readings, first_day
from tallyhand.library.season.names import Names, Person
from tallyhand.library.sources import Origin
from tallyhand.records.spelling import folded
from tallyhand.records.verdict import Score
from tallyhand.rules.preference.amounts import Points

_LONGEST_NUMBER = 16


class Label(NamedTuple):
    file: str
    record: int
    title: str
    date: str
    """As it is written."""
    round: str = ""

    @classmethod
    def of(cls, score: Score) -> "Label":
        """A record with no date has that of its first dated deal."""
        record = score.form.reader.record
        dates = (deal.form.date for deal in score.deals if deal.form and deal.form.date)
        return cls(record.file, record.number, score.title, score.form.date or next(dates, ""), score.form.round or "")

    @property
    def origin(self) -> Origin:
        return Origin(self.file, self.record)


class Seam(NamedTuple):
    """Who has which figures at each end of a record. They are by its own rules, as the table wrote them down."""

    starts_from: Hashable | None
    """None if the record begins a game."""
    ends_at: Hashable | None
    """None if no record can go on from it."""
    days: Readings
    is_bare: bool = False
    """A sheet with no deals is a whole game, so a second one with the same figures does not go on from it."""

    def may_follow(self, other: "Seam") -> bool:
        """Unless it is earlier by every reading of both dates."""
        is_earlier = {own.last < theirs.first for own in self.days for theirs in other.days} == {True}
        return not is_earlier and not (self.is_bare and other.is_bare)


class Holding(NamedTuple):
    """What somebody made of the cards of a board."""

    board: str
    terms: Hashable
    """What else must be the same for two results to be compared."""
    place: int
    """From 0, for whoever plays first. The cards go with the place, whoever deals."""
    who: tuple[Person, ...]
    """A player, or a pair in the order of their names."""
    result: Points
    """Whists, or a side's points less the other's."""
    label: Label
    day: Hashable
    cards: Hashable | None
    """All that were dealt, if they are known."""


@dataclass(slots=True, kw_only=True, eq=False)
class Sitting:
    """One record: a whole game, or a part of one."""

    label: Label
    people: tuple[Person, ...]
    seam: Seam
    mark: Mark
    deals: int
    outcome: object
    """The only part that other rules would change."""
    holdings: Sequence[Holding] = ()
    counts: bool = True
    """One that is not of the period only tells which others go on from it."""


S = TypeVar("S", bound=Sitting)
T = TypeVar("T")
AnySeason = TypeVar("AnySeason", bound="Season[Any]")


class Season(Generic[S]):
    """The records of one of the two games that count: the `sittings` as in the files, and the `parts` of each game."""

    game: ClassVar[str]

    def __init__(self, sittings: list[S], parts: list[list[S]], is_in_order: bool, names: Names) -> None:
        self.sittings, self.parts, self.is_in_order, self.names = sittings, parts, is_in_order, names
        self.records = len(sittings)

    @cached_property
    def holdings(self) -> list[Holding]:
        return [holding for sitting in self.sittings for holding in sitting.holdings]

    def rescored(self: AnySeason, outcomes: Mapping[Sitting, object]) -> AnySeason:
        others = {sitting: replace(sitting, outcome=outcomes[sitting]) for sitting in self.sittings}
        parts = [[others[sitting] for sitting in game] for game in self.parts]
        return type(self)(list(others.values()), parts, self.is_in_order, self.names)


def in_order(sittings: Sequence[S]) -> list[S] | None:
    """By date, with the undated last. None if that hangs on how the dates are read."""
    ways = range(max((len(each.seam.days) for each in sittings), default=0) or 1)
    order, *others = (sorted(sittings, key=lambda each: first_day(each.seam.days, way)) for way in ways)
    return order if all(all(map(is_, order, other)) for other in others) else None


def games_of(sittings: Sequence[S]) -> list[list[S]]:
    """A record goes on from the earliest that ends on its starting figures, is not later, and has no other sequel."""
    starts = {each.seam.starts_from for each in sittings} - {None}
    by_date = sorted(sittings, key=lambda each: first_day(each.seam.days)) if starts else []
    open_ends = defaultdict(list)
    for each in by_date:
        if each.seam.ends_at in starts:
            open_ends[each.seam.ends_at].append(each)

    game_of = {each: [each] for each in sittings}
    sequels = [each for each in by_date if each.seam.starts_from is not None]
    # One that changes no figure goes first, or the record after it would take its place.
    for sequel in sorted(sequels, key=lambda each: each.seam.starts_from != each.seam.ends_at):
        rest, ends = game_of[sequel], open_ends[sequel.seam.starts_from]
        if end := next((end for end in ends if game_of[end] is not rest and sequel.seam.may_follow(end.seam)), None):
            ends.remove(end)
            game_of[end] += rest
            game_of |= dict.fromkeys(rest, game_of[end])
    return [game for first, game in game_of.items() if game[0] is first]


def round_of(label: Label) -> int | str:
    """What the games of one round share. It is empty for a game of none."""
    name = folded(label.round)
    return int(name) if name.isdecimal() and len(name) < _LONGEST_NUMBER else name


def by_round(games: Iterable[T], label_of: Callable[[T], Label]) -> dict[int | str, list[T]]:
    """Numbered rounds in their order, then named ones as they come, and last the games of none."""
    rounds = defaultdict(list)
    for game in games:
        rounds[round_of(label_of(game))].append(game)
    order = sorted(rounds, key=lambda name: (0, name) if isinstance(name, int) else (1, not name))
    return {name: rounds[name] for name in order}


def ranked(items: Iterable[T], merit: Callable[[T], Any]) -> list[tuple[int, T]]:
    """The best first. Equal figures share a rank and keep their order, and the ranks after them are skipped."""
    places: list[tuple[int, T]] = []
    rank, last = 0, None
    for figure, item in sorted(((merit(item), item) for item in items), key=lambda pair: pair[0], reverse=True):
        if figure != last:
            rank, last = len(places) + 1, figure
        places.append((rank, item))
    return places
