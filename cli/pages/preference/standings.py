"""The standings of Preference."""

from collections.abc import Iterator

from tallyhand.cli.output.page import Block, Heading, Json, Lines, Table
from tallyhand.cli.pages.figures import as_cell, cents, estimate, signed
from tallyhand.cli.pages.standings import LABEL, UNORDERED, Listing, alone, alone_cell, flat, label_json, name_of_game
from tallyhand.library.season.dates import as_iso
from tallyhand.library.season.names import Names
from tallyhand.library.season.preference import CONTRACTS, Lead, Player, PreferenceGame, PreferenceSeason
from tallyhand.library.season.sums import ranked
from tallyhand.rules.preference.settlement import rounded
from tallyhand.rules.wording import count, listed

# MERGED A season of Preference game by game, and head to head.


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


_MOST_RIVALS = 7
_VERDICTS = {
    Lead.SHARED: "{leaders} share the lead.",
    Lead.TOO_FEW: "{first}'s lead over {second} cannot be told from luck: there are too few deals.",
    Lead.CLEAR: "{first}'s lead over {second} is more than luck: their intervals do not meet.",
    Lead.WINNING: "{first} wins more than luck explains, but the lead over {second} may be luck.",
    Lead.BEHIND: "{first} leads on balance, but {second} does better per deal, and by more than luck.",
    Lead.LUCK: "{first}'s lead over {second} may be luck: these deals do not show who plays better.",
}
_DEFENCE = {"Whisted": "whisted", "Defeated": "defeated", "Half-whists": "half-whisted", "Passed": "passed"}


class PreferencePlayers(Listing):
    columns = (
        *("rank", "player", "games", "deals", "balance", "money", "whists_per_deal", "ci95"),
        *(f"contracts_{level}_{deed}" for level in CONTRACTS.values() for deed in ("played", "made")),
        *("compulsory", "whisted", "defeated", "half_whisted", "passed", "all_passes", "all_pass_tricks"),
        *("best", "worst"),
    )

    def __init__(self, season: PreferenceSeason, names: Names) -> None:
        super().__init__(names)
        self.season = season
        self.players = [(names.name_of(player.person), player) for _, player in season.standings]
        # Rounded in the order of the roll, so that a spare hundredth goes where `score --total` puts it.
        roll = season.players.values()
        self.balance = dict(zip(season.players, rounded([each.balance for each in roll]) if roll else [], strict=True))
        self.money = dict(zip(season.players, rounded([each.money for each in roll]) if roll else [], strict=True))

    def blocks(self) -> Iterator[Block]:
        yield from self.ranking()
        yield from self.details()
        if len(self.players) > _MOST_RIVALS:
            yield Lines(["'--by pair' shows each two players head to head."])
        elif self.season.rivalries:
            yield Heading("Head to head")
            yield from HeadToHead(self.season, self.names).blocks()

    def ranking(self) -> Iterator[Block]:
        players = [player for _, player in self.players]
        columns = {
            "Rank": [str(rank) for rank, _ in self.season.standings],
            "Player": [name for name, _ in self.players],
            "Balance": [cents(self.balance[each.person], signed=True) for each in players],
            "Money": [cents(self.money[each.person], signed=True) if each.has_money else "-" for each in players],
            "Games": [str(each.games) for each in players],
            "Deals": [str(each.rate.deals) for each in players],
            "Whists a deal": [_rate(each) for each in players],
        }
        if not self.season.staked:
            del columns["Money"]
        yield Table(list(columns), list(zip(*columns.values(), strict=True)), "rw" + "r" * (len(columns) - 2))
        yield Lines([self.verdict(), *self._remarks()])

    def verdict(self) -> str:
        leaders = listed(
            name for (name, _), (rank, _) in zip(self.players, self.season.standings, strict=True) if rank == 1
        )
        return _VERDICTS[self.season.lead].format(first=self.players[0][0], second=self.players[1][0], leaders=leaders)

    def _remarks(self) -> Iterator[str]:
        season = self.season
        if any(player.rate.ci95 for _, player in self.players):
            yield "Intervals are 95%."
        if 0 < season.staked < len(season.games):
            yield f"Money counts only the {count(season.staked, 'game')} with a stake."
        if bare := sum(not game.deals for game in season.games):
            yield f"Whists a deal leave out the {count(bare, 'game')} with no deals on record."
        if season.carried_over:
            begun = count(season.carried_over, "game")
            yield f"The beginning of {begun} is not here. The deals that followed count, but not as a game."
        if len(presets := dict.fromkeys(sitting.preset for sitting in season.sittings if sitting.preset)) > 1:
            yield f"Whists of different rules are added up: {listed(presets)}."

    def details(self) -> Iterator[Block]:
        if dealt := [(name, player) for name, player in self.players if player.rate.deals]:
            yield Heading("Contracts made, of those played")
            rows = [[name, *(_made(player, level) for level in CONTRACTS.values())] for name, player in dealt]
            yield Table(("Player", *map(str.capitalize, CONTRACTS.values())), rows, "wrrrrrr")
            if compulsory := sum(player.deeds["compulsory"] for _, player in dealt):
                yield Lines([f"With {count(compulsory, 'compulsory contract')} of first halves."])
            yield Heading("Whisting and all-passes")
            rows = [[name, *_defence(player)] for name, player in dealt]
            yield Table(("Player", *_DEFENCE, "All-passes", "Tricks in each"), rows, "wrrrrrr")
        rows = [
            [name, *_game(each.best, each), *_game(each.worst, each)]
            for name, each in self.players
            if each.best and each.worst
        ]
        if rows:
            yield Heading("Best and worst game")
            yield Table(("Player", "Best", "When", "Worst", "When"), rows, "wrwrw")

    def objects(self) -> Iterator[Json]:
        for (rank, _), (name, player) in zip(self.season.standings, self.players, strict=True):
            deeds = player.deeds
            yield {
                "rank": rank,
                "player": name,
                "games": player.games,
                "deals": player.rate.deals,
                "balance": float(player.balance),
                "exact_balance": str(player.balance),
                "money": float(player.money) if self.season.staked else None,
                "whists_per_deal": player.rate.mean,
                "ci95": player.rate.ci95,
                "contracts": {
                    level: {"played": deeds[f"played {level}"], "made": deeds[f"made {level}"]}
                    for level in CONTRACTS.values()
                },
                "compulsory": deeds["compulsory"],
                **{deed.replace("-", "_"): deeds[deed] for deed in _DEFENCE.values()},
                "all_passes": deeds["all-pass"],
                "all_pass_tricks": _all_pass_tricks(player),
                "best": player.best and _game_json(player.best, player),
                "worst": player.worst and _game_json(player.worst, player),
            }

    def cells(self) -> Iterator[Json]:
        for values, (_, player) in zip(self.objects(), self.players, strict=True):
            del values["exact_balance"]
            shown = {
                "balance": as_cell(self.balance[player.person]),
                "money": as_cell(self.money[player.person]) if player.has_money else None,
                "best": player.best and as_cell(player.best.rounded[player.person]),
                "worst": player.worst and as_cell(player.worst.rounded[player.person]),
            }
            yield flat(values | shown)

    def more_json(self) -> Json:
        return {"lead": {"verdict": self.season.lead.value, "text": self.verdict()} if self.players else None}


def _rate(player: Player) -> str:
    return "-" if player.rate.mean is None else estimate(player.rate.mean, player.rate.ci95)


def _made(player: Player, level: str) -> str:
    played = player.deeds[f"played {level}"]
    return f"{player.deeds[f'made {level}']}/{played}" if played else "-"


def _all_pass_tricks(player: Player) -> float | None:
    return player.deeds["all-pass trick"] / player.deeds["all-pass"] if player.deeds["all-pass"] else None


def _defence(player: Player) -> list[str]:
    tricks = _all_pass_tricks(player)
    counts = [str(player.deeds[deed]) for deed in (*_DEFENCE.values(), "all-pass")]
    return [*counts, "-" if tricks is None else f"{tricks:.1f}"]


def _game(game: PreferenceGame, player: Player) -> tuple[str, str]:
    return cents(game.rounded[player.person], signed=True), as_iso(game.label.date) or name_of_game(game.label)


def _game_json(game: PreferenceGame, player: Player) -> Json:
    return {"balance": float(game.balance[player.person]), **label_json(game.label)}
