"""A season of Preference game by game, and head to head."""

from collections.abc import Iterator

from tallyhand.cli.output.page import Block, Json, Lines, Table
from tallyhand.cli.pages.figures import as_cell, signed
from tallyhand.cli.pages.season.listing import LABEL, UNORDERED, Listing, alone, alone_cell, label_json, name_of_game
from tallyhand.library.season.dates import as_iso
from tallyhand.library.season.names import Names
from tallyhand.library.season.preference_season import PreferenceGame, PreferenceSeason
from tallyhand.library.season.ranks import ranked
from tallyhand.rules.preference.settlement import rounded


class _OfPreference(Listing):
    def __init__(self, season: PreferenceSeason, names: Names) -> None:
        super().__init__(names)
        self.season = season


class HeadToHead(_OfPreference):
    columns = ("rank", "players", "games", "ahead", "behind", "level", "difference")

    def blocks(self) -> Iterator[Block]:
        if not self.season.rivalries:
            yield Lines(["No two players have a whole game in common."])
            return
        rows = [
            [*self.named(each.people), *map(str, (each.games, each.ahead, each.behind)), alone(each.difference)]
            for _, each in self.season.rivalries
        ]
        yield Table(("Player", "Against", "Games", "Ahead", "Behind", "Difference"), rows, "wwrrrr")
        yield Lines(["The difference is between their balances, in the games that both played."])

    def objects(self) -> Iterator[Json]:
        for rank, each in self.season.rivalries:
            yield {
                "rank": rank,
                "players": self.named(each.people),
                "games": each.games,
                "ahead": each.ahead,
                "behind": each.behind,
                "level": each.level,
                "difference": float(each.difference),
            }

    def cells(self) -> Iterator[Json]:
        for cells, (_, each) in zip(super().cells(), self.season.rivalries, strict=True):
            yield cells | {"difference": alone_cell(each.difference)}


class PreferenceGames(_OfPreference):
    columns = ("number", *LABEL, "deals", "rank", "player", "balance", "money")

    def blocks(self) -> Iterator[Block]:
        rows = []
        for number, game in enumerate(self.season.games, 1):
            heading = [str(number), as_iso(game.label.date), name_of_game(game.label), str(game.deals or "-")]
            for place, result in enumerate(self.results(game)):
                rows.append([*([""] * len(heading) if place else heading), *result])
        yield Table(("No.", "Date", "Game", "Deals", "Player", "Balance"), rows, "rwwrwr")
        if not self.season.is_in_order:
            yield Lines([UNORDERED])

    def results(self, game: PreferenceGame) -> list[tuple[str, str]]:
        """Each name and balance, the best first."""
        shown = dict(zip(game.balance, signed(list(game.balance.values()), decimals=True), strict=True))
        return [(self.names.name_of(person), shown[person]) for _, person in ranked(shown, game.balance.__getitem__)]

    def objects(self) -> Iterator[Json]:
        for number, game in enumerate(self.season.games, 1):
            names, money = self.named(game.balance), game.money
            yield {
                **_heading(number, game),
                "records": [label_json(sitting.label) for sitting in game.sittings],
                "finished": game.sittings[-1].finished,
                "players": names,
                "balance": dict(zip(names, map(float, game.balance.values()), strict=True)),
                "money": money and dict(zip(names, map(float, money.values()), strict=True)),
            }

    def cells(self) -> Iterator[Json]:
        """A row for each player of each game, since any number may have sat."""
        for number, game in enumerate(self.season.games, 1):
            names, exact, money = self.named(game.balance), list(game.balance.values()), game.money
            balances, paid = rounded(exact), money and rounded(list(money.values()))
            for rank, seat in ranked(range(len(names)), exact.__getitem__):
                own = {"balance": as_cell(balances[seat]), "money": as_cell(paid[seat]) if paid else None}
                yield {**_heading(number, game), "rank": rank, "player": names[seat], **own}


def _heading(number: int, game: PreferenceGame) -> Json:
    return {"number": number, **label_json(game.label), "deals": game.deals}
