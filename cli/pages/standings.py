"""What the standings of both games have in common: the page around a listing, and the listing of boards."""

import re
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from pathlib import PurePath
from typing import Any, NamedTuple

from tallyhand.cli.output.page import Block, Heading, Json, Lines, Row, Table
from tallyhand.cli.pages.figures import as_number, cents
from tallyhand.library.season.boards import results_of
from tallyhand.library.season.dates import as_iso
from tallyhand.library.season.names import Person
from tallyhand.library.season.preference import PreferenceSeason
from tallyhand.library.season.reading import Period
from tallyhand.library.season.scopone import ScoponeSeason
from tallyhand.library.season.sittings import Label, Season, ranked, round_of
from tallyhand.rules.preference.amounts import Points
from tallyhand.rules.wording import joined, msg, plural

UNORDERED = msg("The games stand as in the files, since their order hangs on how their dates are read.")
LABEL = ("date", "title", "file", "record")
_PLACES = {"first": msg("first"), "second": msg("second"), "third": msg("third"), "dealer": msg("dealer")}


class Listing(ABC):
    """The rows of one game, by one of `--by`."""

    columns: Sequence[str]
    """Of CSV."""

    @abstractmethod
    def blocks(self) -> Iterator[Block]: ...

    @abstractmethod
    def objects(self) -> Iterator[Json]: ...

    def cells(self) -> Iterator[Json]:
        """For CSV, by column."""
        return map(flat, self.objects())

    def more_json(self) -> Json:
        return {}


class StandingsPage(NamedTuple):
    season: PreferenceSeason | ScoponeSeason
    listing: Listing
    by: str
    period: Period
    undated: int
    columns: Sequence[str]

    def blocks(self) -> Iterator[Block]:
        yield Heading(season_heading(self.season, self.period))
        if self.season.records:
            yield from self.listing.blocks()

    def json(self) -> Json:
        season, period = self.season, self.period
        carried_over = season.carried_over if isinstance(season, PreferenceSeason) else 0
        return {
            "game": season.game,
            "by": self.by,
            "games": len(season.played) - carried_over,
            "carried_over": carried_over,
            "since": period.since and as_iso(period.since),
            "until": period.until and as_iso(period.until),
            "rows": list(self.listing.objects()),
            **self.listing.more_json(),
            "undated": self.undated,
        }

    def rows(self) -> Iterator[Row]:
        for cells in self.listing.cells():
            yield [self.season.game, *map(cells.get, self.columns[1:])]


def season_heading(season: PreferenceSeason | ScoponeSeason, period: Period) -> str:
    if isinstance(season, ScoponeSeason):
        matches = plural("{n} match", "{n} matches", len(season.played))
        return msg("Scopone: {matches}", matches=within(period, matches))
    games = plural("{n} game", "{n} games", season.begun)
    if season.carried_over and season.begun:
        games = msg("{games} and the rest of {more} more", games=games, more=season.carried_over)
    elif season.carried_over:
        games = plural("the rest of {n} game", "the rest of {n} games", season.carried_over)
    return msg("Preference: {games}", games=within(period, games))


def day(written: str) -> str:
    """A date that is one day for certain is put in the reader's way; any other stands as it is written."""
    parts = re.fullmatch(r"(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)", as_iso(written))
    return msg("{year}-{month}-{day}", **parts.groupdict()) if parts else written


def within(period: Period, games: str) -> str:
    since, until = day(period.since or ""), day(period.until or "")
    if since and until:
        return msg("{games} from {since} to {until}", games=games, since=since, until=until)
    if since:
        return msg("{games} from {since}", games=games, since=since)
    return msg("{games} to {until}", games=games, until=until) if until else games


def flat(values: Json, prefix: str = "") -> Json:
    cells: Json = {}
    for key, value in values.items():
        if isinstance(value, dict):
            cells |= flat(value, f"{prefix}{key}_")
        else:
            cells[prefix + key] = " & ".join(value) if isinstance(value, list) else value
    return cells


def label_json(label: Label) -> Json:
    return dict(zip(LABEL, (as_iso(label.date) or None, label.title or None, *label.origin), strict=True))


def who_json(season: Season[Any], who: Sequence[Person], is_pair: bool) -> Json:
    names = list(map(season.names.name_of, who))
    return {"players": names} if is_pair else {"player": names[0]}


def name_of_game(label: Label) -> str:
    return label.title or str(label.origin._replace(file=PurePath(label.file).name))


def name_of_round(label: Label) -> str:
    """A number needs a word before it, and a name such as `Final` does not."""
    if isinstance(number := round_of(label), int):
        return msg("Round {round}", round=number)
    return label.round or msg("In no round")


def alone(amount: Points) -> str:
    """A figure that need not sum to zero with any other."""
    return cents(round(Fraction(amount), 2), signed=True)


class Boards(Listing):
    """Results against those of the others who held the same cards."""

    def __init__(self, season: Season[Any]) -> None:
        self.season, self.of_pairs = season, isinstance(season, ScoponeSeason)
        self.results = list(results_of(season.holdings))
        self.who, key = (msg("Pair"), "players") if self.of_pairs else (msg("Player"), "player")
        self.columns = ("board", "cards", "rank", key, "result", "others", "gain", *LABEL)
        self.places = ["first", "dealer"] if self.of_pairs else list(_PLACES)
        self.gains: defaultdict[tuple[Person, ...], list[Fraction]] = defaultdict(list)
        for each in self.results:
            self.gains[each.holding.who].append(each.gain)
        self.ranks = ranked(self.gains, lambda who: sum(self.gains[who]))

    def blocks(self) -> Iterator[Block]:
        if not self.results:
            yield Lines([msg("No two tables of one size played the same 'board' on one day, under the same rules.")])
            return
        rows, days = [], {(each.holding.board, each.holding.day) for each in self.results}
        is_reused = len(dict(days)) < len(days)
        for each in self.results:
            held = each.holding
            board = joined(", ", (held.board, day(held.label.date))) if is_reused and held.label.date else held.board
            result = f"{held.result:+}" if self.of_pairs else alone(held.result)
            figures = result if held.result else "0", alone(each.others), alone(each.gain)
            rows.append([board, _PLACES[self.places[held.place]], self.season.names.together(held.who), *figures])
        yield Table((msg("Board"), msg("Cards"), self.who, msg("Result"), msg("Others"), msg("Gain")), rows, "wlwrrr")
        if self.of_pairs:
            meaning = msg("A pair's result is its points less the other side's.")
        else:
            meaning = msg("A player's result is the whists that the deal gave.")
        yield Lines([joined(" ", (meaning, msg("'Others' is the mean of those who held the same cards.")))])
        yield from self.totals()

    def totals(self) -> Iterator[Block]:
        rows = [
            [str(rank), self.season.names.together(who), str(len(self.gains[who])), alone(sum(self.gains[who]))]
            for rank, who in self.ranks
        ]
        if rows:
            yield Heading(msg("Against the others who held the same cards"))
            yield Table((msg("Rank"), self.who, msg("Boards"), msg("Gain")), rows, "rwrr")

    def total_json(self, who: tuple[Person, ...]) -> Json:
        gains = self.gains.get(who, [])
        return {"boards": len(gains), "board_gain": float(sum(gains)) if gains else None}

    def objects(self) -> Iterator[Json]:
        for each in self.results:
            held = each.holding
            yield {
                "board": held.board,
                "cards": self.places[held.place],
                "rank": each.rank,
                **who_json(self.season, held.who, self.of_pairs),
                "result": as_number(held.result),
                "others": float(each.others),
                "gain": float(each.gain),
                **label_json(held.label),
            }

    def more_json(self) -> Json:
        totals = [
            {"rank": rank, **who_json(self.season, who, self.of_pairs), **self.total_json(who)}
            for rank, who in self.ranks
        ]
        return {"totals": totals}
