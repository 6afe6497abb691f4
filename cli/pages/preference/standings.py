"""The standings of Preference: player by player, head to head, and game by game."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

from tallyhand.cli.output.page import Block, Heading, Json, Lines, Table, by_columns
from tallyhand.cli.pages.figures import as_cell, cents, estimate
from tallyhand.cli.pages.standings import (
    LABEL,
    UNORDERED,
    Listing,
    alone,
    day,
    flat,
    label_json,
    name_of_game,
    name_of_round,
)
from tallyhand.library.season.preference import (
    CONTRACTS,
    Lead,
    PreferenceGame,
    PreferenceSeason,
    Rate,
    Showing,
    rounded_by_name,
)
from tallyhand.library.season.sittings import Label, by_round, ranked
from tallyhand.rules.wording import Numeral, Term, listed, msg, plural

_MOST_RIVALS = 7
_DEEDS = {
    "whisted": msg("Whisted"),
    "defeated": msg("Defeated"),
    "half_whisted": msg("Half-whists"),
    "passed": msg("Passed"),
    "all_passes": msg("All-passes"),
}


class Players(Listing):
    columns = (
        *("rank", "player", "games", "deals", "balance", "money", "whists_per_deal", "ci95"),
        *(f"contracts_{level}_{deed}" for level in CONTRACTS.values() for deed in ("played", "made")),
        *("compulsory", *_DEEDS, "all_pass_tricks", "best", "worst"),
    )

    def __init__(self, season: PreferenceSeason, name_of: Callable[[Label], str] = name_of_game) -> None:
        """`name_of` is for a game with no date."""
        self.season, self.balance, self.name_of = season, rounded_by_name(season.balance), name_of
        self.players = {name: season.showings[name] for _, name in season.standings}

    def blocks(self) -> Iterator[Block]:
        yield from self.ranking()
        yield from self.details()
        if len(self.players) > _MOST_RIVALS:
            yield Lines([msg("'--by pair' shows each two players head to head.")])
        else:
            yield from self.rivals()

    def ranking(self, only_telling: bool = False) -> Iterator[Block]:
        season, rates = self.season, [each.rate for each in self.players.values()]
        shown = [rate if rate.is_telling or not only_telling else Rate() for rate in rates]
        has_rates = not only_telling or any(rate.deals for rate in shown)
        estimates = ["-" if rate.mean is None else estimate(rate.mean, rate.ci95) for rate in shown]
        columns = {
            msg("Rank"): [str(rank) for rank, _ in season.standings],
            msg("Player"): list(self.players),
            msg("Balance"): [cents(self.balance[name], signed=True) for name in self.players],
            msg("Money"): money_cells(season),
            msg("Games"): [str(season.games[name]) for name in self.players],
            msg("Deals"): [str(rate.deals) for rate in rates],
            msg("Whists a deal"): estimates if has_rates else None,
        }
        yield by_columns(columns, "rw")
        left_out = msg("Whists a deal are left out where the deals are too few to tell.") if shown != rates else ""
        yield Lines(list(filter(None, [self._verdict(), left_out if has_rates else "", *self._remarks(has_rates)])))

    def _verdict(self) -> str:
        first, second, *_ = self.players
        names = {"first": first, "second": second}
        match self.season.lead:
            case Lead.SHARED:
                leaders = listed(name for rank, name in self.season.standings if rank == 1)
                return msg("{leaders} share the lead.", leaders=leaders)
            case Lead.TOO_FEW:
                return msg("{first}'s lead over {second} cannot be told from luck: there are too few deals.", **names)
            case Lead.CLEAR:
                return msg("{first}'s lead over {second} is more than luck: their intervals do not meet.", **names)
            case Lead.WINNING:
                return msg("{first} wins more than luck explains, but the lead over {second} may be luck.", **names)
            case Lead.BEHIND:
                return msg(
                    "{first} leads on balance, but {second} does better per deal, and by more than luck.", **names
                )
        return msg("{first}'s lead over {second} may be luck: these deals do not show who plays better.", **names)

    def _remarks(self, has_rates: bool) -> Iterator[str]:
        season = self.season
        if has_rates and any(each.rate.ci95 for each in self.players.values()):
            yield msg("Intervals are 95%.")
        if 0 < season.staked < len(season.played):
            yield only_staked(season.staked)
        if has_rates and (bare := sum(not game.deals for game in season.played)):
            yield plural(
                "Whists a deal leave out the {n} game with no deals on record.",
                "Whists a deal leave out the {n} games with no deals on record.",
                bare,
            )
        if season.carried_over:
            yield plural(
                "The beginning of {n} game is not here. The deals that followed count, but not as a game.",
                "The beginning of {n} games is not here. The deals that followed count, but not as a game.",
                season.carried_over,
            )
        if len(presets := dict.fromkeys(sitting.preset for sitting in season.sittings if sitting.preset)) > 1:
            yield msg("Whists of different rules are added up: {presets}.", presets=listed(map(Term, presets)))

    def details(self) -> Iterator[Block]:
        if dealt := {name: each for name, each in self.players.items() if each.rate.deals}:
            *levels, _ = CONTRACTS.values()
            rows = [[name, *(_made(each, level) for level in CONTRACTS.values())] for name, each in dealt.items()]
            yield Heading(msg("Contracts made, of those played"))
            yield Table((msg("Player"), *levels, msg("Misere")), rows, "wrrrrrr")
            if n := sum(each.deeds["compulsory"] for each in dealt.values()):
                yield Lines(
                    [
                        plural(
                            "With {n} compulsory contract of first halves.",
                            "With {n} compulsory contracts of first halves.",
                            n,
                        )
                    ]
                )
            rows = [[name, *_defence(each)] for name, each in dealt.items()]
            yield Heading(msg("Whisting and all-passes"))
            yield Table((msg("Player"), *_DEEDS.values(), msg("Tricks in each")), rows, "wrrrrrr")
        rows = [
            [name, *self._game(each.best, name), *self._game(each.worst, name)]
            for name, each in self.players.items()
            if each.best and each.worst
        ]
        if rows and len(self.season.played) > 1:
            yield Heading(msg("Best and worst game"))
            yield Table((msg("Player"), msg("Best"), msg("When"), msg("Worst"), msg("When")), rows, "wrwrw")

    def _game(self, game: PreferenceGame, name: str) -> tuple[str, str]:
        return cents(game.rounded[name], signed=True), day(game.label.date) or self.name_of(game.label)

    def rivals(self) -> Iterator[Block]:
        if self.season.rivalries:
            yield Heading(msg("Head to head"))
            yield from HeadToHead(self.season).blocks()

    def objects(self) -> Iterator[Json]:
        season = self.season
        for rank, name in season.standings:
            each = self.players[name]
            yield {
                "rank": rank,
                "player": name,
                "games": season.games[name],
                "deals": each.rate.deals,
                "balance": float(season.balance[name]),
                "exact_balance": str(season.balance[name]),
                "money": float(season.money[name]) if season.staked else None,
                "whists_per_deal": each.rate.mean,
                "ci95": each.rate.ci95,
                "contracts": {
                    level: {"played": each.deeds[f"played_{level}"], "made": each.deeds[f"made_{level}"]}
                    for level in CONTRACTS.values()
                },
                **{deed: each.deeds[deed] for deed in ("compulsory", *_DEEDS)},
                "all_pass_tricks": _all_pass_tricks(each),
                **{
                    key: game and {"balance": float(game.balance[name]), **label_json(game.label)}
                    for key, game in (("best", each.best), ("worst", each.worst))
                },
            }

    def cells(self) -> Iterator[Json]:
        money = rounded_by_name(self.season.money)
        for values, (name, each) in zip(self.objects(), self.players.items(), strict=True):
            yield flat(values) | {
                "balance": as_cell(self.balance[name]),
                "money": as_cell(money[name]) if name in self.season.with_money else None,
                "best": each.best and as_cell(each.best.rounded[name]),
                "worst": each.worst and as_cell(each.worst.rounded[name]),
            }

    def more_json(self) -> Json:
        return {"lead": {"verdict": self.season.lead.value, "text": self._verdict()} if self.players else None}


def _made(showing: Showing, level: str) -> str:
    played, made = showing.deeds[f"played_{level}"], showing.deeds[f"made_{level}"]
    return f"{made}/{played}" if played else "-"


def _all_pass_tricks(showing: Showing) -> float | None:
    deeds = showing.deeds
    return deeds["all_pass_tricks"] / deeds["all_passes"] if deeds["all_passes"] else None


def _defence(showing: Showing) -> list[str]:
    tricks = _all_pass_tricks(showing)
    return [*(str(showing.deeds[deed]) for deed in _DEEDS), "-" if tricks is None else Numeral(f"{tricks:.1f}")]


class HeadToHead(Listing):
    columns = ("rank", "players", "games", "ahead", "behind", "level", "difference")

    def __init__(self, season: PreferenceSeason) -> None:
        self.rivalries = season.rivalries

    def blocks(self) -> Iterator[Block]:
        if not self.rivalries:
            yield Lines([msg("No two players have a whole game in common.")])
            return
        rows = [
            [*each.players, *map(str, (each.games, each.ahead, each.behind)), alone(each.difference)]
            for _, each in self.rivalries
        ]
        header = msg("Player"), msg("Against"), msg("Games"), msg("Ahead"), msg("Behind"), msg("Difference")
        yield Table(header, rows, "wwrrrr")
        yield Lines([msg("The difference is between their balances, in the games that both played.")])

    def objects(self) -> Iterator[Json]:
        for rank, each in self.rivalries:
            yield {"rank": rank, **each._asdict(), "players": list(each.players), "difference": float(each.difference)}

    def cells(self) -> Iterator[Json]:
        for cells, (_, each) in zip(super().cells(), self.rivalries, strict=True):
            yield cells | {"difference": as_cell(round(Fraction(each.difference), 2))}


class Games(Listing):
    columns: Sequence[str] = ("number", *LABEL, "deals", "rank", "player", "balance", "money")

    def __init__(self, season: PreferenceSeason, name_of: Callable[[Label], str] = name_of_game) -> None:
        self.season, self.name_of, self.numbered = season, name_of, list(enumerate(season.played, 1))

    def heading(self, number: int, game: PreferenceGame) -> Json:
        return {"number": number, **label_json(game.label), "deals": game.deals}

    def blocks(self) -> Iterator[Block]:
        yield self.table(self.numbered)
        if not self.season.is_in_order:
            yield Lines([UNORDERED])

    def table(self, numbered: list[tuple[int, PreferenceGame]]) -> Table:
        rows = []
        for number, game in numbered:
            heading = [str(number), day(game.label.date), self.name_of(game.label), str(game.deals or "-")]
            for place, result in enumerate(game_results(game)):
                rows.append([*([""] * len(heading) if place else heading), *result])
        header = msg("No."), msg("Date"), msg("Game"), msg("Deals"), msg("Player"), msg("Balance")
        return Table(header, rows, "rwwrwr")

    def objects(self) -> Iterator[Json]:
        for number, game in self.numbered:
            money = self.season.money_of(game)
            yield {
                **self.heading(number, game),
                "records": [label_json(sitting.label) for sitting in game.sittings],
                "finished": game.sittings[-1].finished,
                "players": list(game.balance),
                "balance": {name: float(amount) for name, amount in game.balance.items()},
                "money": money and {name: float(amount) for name, amount in money.items()},
            }

    def cells(self) -> Iterator[Json]:
        """A row for each player of each game, since any number may have sat."""
        for number, game in self.numbered:
            balance, paid = game.rounded, rounded_by_name(self.season.money_of(game) or {})
            for rank, name in ranked(balance, game.balance.__getitem__):
                own = {"balance": as_cell(balance[name]), "money": as_cell(paid[name]) if paid else None}
                yield {**self.heading(number, game), "rank": rank, "player": name, **own}


class GamesByRound(Games):
    columns = ("round", *Games.columns)

    def __init__(self, season: PreferenceSeason, name_of: Callable[[Label], str] = name_of_game) -> None:
        super().__init__(season, name_of)
        self.rounds = by_round(self.numbered, lambda each: each[1].label).values()
        self.numbered = [each for games in self.rounds for each in games]

    def heading(self, number: int, game: PreferenceGame) -> Json:
        return {"round": game.label.round or None, **super().heading(number, game)}

    def blocks(self) -> Iterator[Block]:
        for games in self.rounds:
            yield Heading(name_of_round(games[0][1].label))
            yield self.table(games)


def game_results(game: PreferenceGame) -> list[tuple[str, str]]:
    """Each name and balance, the best first."""
    shown = game.rounded
    return [(name, cents(shown[name], signed=True)) for _, name in ranked(shown, game.balance.__getitem__)]


def money_cells(season: PreferenceSeason) -> list[str] | None:
    if not season.staked:
        return None
    money = rounded_by_name(season.money)
    return [cents(money[name], signed=True) if name in season.with_money else "-" for _, name in season.standings]


def only_staked(games: int, currency: str | None = None) -> str:
    if not currency:
        return plural(
            "Money counts only the {n} game with a stake.", "Money counts only the {n} games with a stake.", games
        )
    return plural(
        "Money counts only the {n} game with a stake in {currency}.",
        "Money counts only the {n} games with a stake in {currency}.",
        games,
        currency=currency,
    )
