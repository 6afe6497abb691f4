"""What the listings of a season have in common, and the page around one."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from pathlib import PurePath
from typing import NamedTuple

from tallyhand.cli.output.page import Block, Heading, Json, Lines, Row, Table
from tallyhand.cli.pages.figures import as_cell, as_number, cents
from tallyhand.library.season.boards import Holding, compared
from tallyhand.library.season.dates import as_iso
from tallyhand.library.season.names import Names, Person
from tallyhand.library.season.sittings import Label
from tallyhand.library.season.sums import ranked
from tallyhand.library.sources import Origin
from tallyhand.rules.preference.amounts import Points
from tallyhand.rules.wording import count

UNORDERED = "The games stand as in the files, since their order hangs on how their dates are read."
LABEL = ("date", "title", "file", "record")


class Listing:
    """The rows of one game, by one of `--by`."""

    columns: Sequence[str]
    """Of CSV."""

    def __init__(self, names: Names) -> None:
        self.names = names

    def blocks(self) -> Iterator[Block]:
        raise NotImplementedError

    def objects(self) -> Iterator[Json]:
        raise NotImplementedError

    def cells(self) -> Iterator[Json]:
        """For CSV, by column."""
        return map(flat, self.objects())

    def more_json(self) -> Json:
        return {}

    def named(self, people: Iterable[Person]) -> list[str]:
        return list(map(self.names.name_of, people))

    def together(self, people: Iterable[Person]) -> str:
        return " & ".join(self.named(people))


def flat(values: Json, prefix: str = "") -> Json:
    cells: Json = {}
    for key, value in values.items():
        if isinstance(value, dict):
            cells |= flat(value, f"{prefix}{key}_")
        else:
            cells[prefix + key] = " & ".join(value) if isinstance(value, list) else value
    return cells


def label_json(label: Label) -> Json:
    return {
        "date": as_iso(label.date) or None,
        "title": label.title or None,
        "file": label.file,
        "record": label.record,
    }


def name_of_game(label: Label) -> str:
    return label.title or without_folder(label.origin)


def without_folder(origin: Origin) -> str:
    """A page may be sent round, so it does not tell in which folder a record lies."""
    return str(origin._replace(file=PurePath(origin.file).name))


def alone(amount: Points) -> str:
    """A figure that need not sum to zero with any other."""
    return cents(round(Fraction(amount), 2), signed=True)


def alone_cell(amount: Points) -> Decimal | float:
    return as_cell(round(Fraction(amount), 2))


class Scope(NamedTuple):
    """Which records a season is of."""

    names: Names
    since: str | None
    until: str | None
    undated: int

    @property
    def period(self) -> str:
        ends = (("from", self.since), ("to", self.until))
        return "".join(f" {word} {as_iso(date)}" for word, date in ends if date)


def heading_of(game: str, games: int, scope: Scope, carried_over: int = 0) -> str:
    played = count(games, "game") if game == "preference" else count(games, "match", "matches")
    if carried_over:
        played = (
            f"{played} and the rest of {carried_over} more" if games else f"the rest of {count(carried_over, 'game')}"
        )
    return f"{game.capitalize()}: {played}{scope.period}"


class StandingsPage:
    def __init__(self, game: str, games: int, by: str, listing: Listing, scope: Scope, carried_over: int = 0) -> None:
        """Of the `games`, so many are `carried_over` from a record that is not in the season."""
        self.game, self.by, self.listing, self.scope = game, by, listing, scope
        self.games, self.carried_over, self.is_empty = games - carried_over, carried_over, not games
        self.columns: Sequence[str] = ()

    def blocks(self) -> Iterator[Block]:
        yield Heading(heading_of(self.game, self.games, self.scope, self.carried_over))
        if not self.is_empty:
            yield from self.listing.blocks()

    def json(self) -> Json:
        scope = self.scope
        return {
            "game": self.game,
            "by": self.by,
            "games": self.games,
            "carried_over": self.carried_over,
            "since": scope.since and as_iso(scope.since),
            "until": scope.until and as_iso(scope.until),
            "rows": list(self.listing.objects()),
            **self.listing.more_json(),
            "undated": scope.undated,
        }

    def rows(self) -> Iterator[Row]:
        for cells in self.listing.cells():
            yield [self.game, *map(cells.get, self.columns[1:])]


def under_one_header(pages: Sequence[StandingsPage]) -> None:
    """So that the CSV of both games is one table."""
    columns = ("game", *dict.fromkeys(column for page in pages for column in page.listing.columns))
    for page in pages:
        page.columns = columns


# MERGED Results against the others who held the same cards.

_SIDES, _SEATS = ("first", "dealer"), ("first", "second", "third", "dealer")


class Boards(Listing):
    def __init__(self, holdings: list[Holding], names: Names, of_pairs: bool) -> None:
        super().__init__(names)
        self.of_pairs, self.results = of_pairs, list(compared(holdings))
        self.who = "Pair" if of_pairs else "Player"
        self.columns = (
            "board",
            "cards",
            "rank",
            "players" if of_pairs else "player",
            "result",
            "others",
            "gain",
            *LABEL,
        )
        self.places: tuple[str, ...] = _SIDES if of_pairs else _SEATS
        self.gains: defaultdict[tuple[Person, ...], list[Fraction]] = defaultdict(list)
        for each in self.results:
            self.gains[each.holding.who].append(each.gain)

    def blocks(self) -> Iterator[Block]:
        if not self.results:
            yield Lines(["No two tables of one size played the same 'board' on one day, under the same rules."])
            return
        yield self.table()
        result = "its points less the other side's" if self.of_pairs else "the whists that the deal gave"
        yield Lines(
            [f"A {self.who.lower()}'s result is {result}. 'Others' is the mean of those who held the same cards."]
        )
        yield from self.totals_page()

    def table(self) -> Table:
        rows, days = [], {(each.holding.board, each.holding.day) for each in self.results}
        is_reused = len(dict(days)) < len(days)
        for each in self.results:
            held = each.holding
            board = f"{held.board}, {as_iso(held.label.date)}" if is_reused and held.label.date else held.board
            result = f"{held.result:+}" if self.of_pairs else alone(held.result)
            figures = result if held.result else "0", alone(each.others), alone(each.gain)
            rows.append([board, self.places[held.place], self.together(held.who), *figures])
        return Table(("Board", "Cards", self.who, "Result", "Others", "Gain"), rows, "wlwrrr")

    def totals_page(self) -> Iterator[Block]:
        rows = [
            [str(rank), self.together(who), str(len(self.gains[who])), alone(sum(self.gains[who]))]
            for rank, who in self._ranks()
        ]
        if rows:
            yield Heading("Against the others who held the same cards")
            yield Table(("Rank", self.who, "Boards", "Gain"), rows, "rwrr")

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
                **self._who_json(held.who),
                "result": as_number(held.result),
                "others": float(each.others),
                "gain": float(each.gain),
                **label_json(held.label),
            }

    def more_json(self) -> Json:
        return {
            "totals": [{"rank": rank, **self._who_json(who), **self.total_json(who)} for rank, who in self._ranks()]
        }

    def _ranks(self) -> list[tuple[int, tuple[Person, ...]]]:
        return ranked(self.gains, lambda who: sum(self.gains[who]))

    def _who_json(self, who: tuple[Person, ...]) -> Json:
        return {"players": self.named(who)} if self.of_pairs else {"player": self.names.name_of(who[0])}
