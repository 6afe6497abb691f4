"""The figures of a simulation of either game."""

from collections.abc import Iterator

from tallyhand.cli.output.page import Block, Heading, Json, Lines, Row, Table
from tallyhand.cli.pages.figures import INTERVALS, estimate, played
from tallyhand.cli.pages.titles import rules_line
from tallyhand.library.simulating import PreferenceRun, ScoponeRun
from tallyhand.play.simulation import Setup
from tallyhand.play.statistics import NOISE, Mean
from tallyhand.rules.wording import Numeral, msg, plural

_ROLES = {"declarer": msg("declarer"), "whister": msg("whister"), "passer": msg("passer"), "dealer": msg("dealer")}
_KINDS = {"all-pass": msg("all-pass"), "misere": msg("misere")}


def _opening(setup: Setup, games: str, deals: int) -> Iterator[Block]:
    yield Heading(
        played(games if setup.games else "", plural("{n} deal", "{n} deals", deals), setup.seed, setup.fixed_seats)
    )
    yield Lines([rules_line(setup.rules)])


class ScoponeFigures:
    columns = ("bot", "figure", "value")

    def __init__(self, run: ScoponeRun) -> None:
        self.setup, self.figures = run.setup, run.figures()
        self.sides = {f"{number} {side['bot']}": side for number, side in enumerate(self.figures["sides"], 1)}

    def blocks(self) -> Iterator[Block]:
        setup, figures = self.setup, self.figures
        yield from _opening(setup, plural("{n} match", "{n} matches", setup.count), figures["deals"])
        shares = {"game_share": msg("Matches won")} if setup.games else {}
        shares["win_share"] = msg("Deals won")
        rates = {"points_per_deal": msg("Points a deal"), "sweeps_per_deal": msg("Sweeps a deal")}
        rows = [
            [
                bot,
                *(estimate(side[key], side[f"{key}_ci95"], percent=True) for key in shares),
                *(Numeral(f"{side[key]:.2f}") for key in rates),
            ]
            for bot, side in self.sides.items()
        ]
        yield Table((msg("Bot"), *shares.values(), *rates.values()), rows, "w" + "r" * len(shares | rates))
        yield Lines(list(self._remarks()))

    def _remarks(self) -> Iterator[str]:
        figures = self.figures
        first, dealers, ties = (
            figures[key] / figures["deals"] for key in ("first_side_wins", "dealer_side_wins", "ties")
        )
        margin, dealers_margin = (estimate(figures[key], figures[f"{key}_ci95"]) for key in ("margin", "dealer_margin"))
        if "draws" in figures:
            yield msg("{share:.1%} of matches are drawn.", share=figures["draws"] / self.setup.count)
        yield msg("Bot 1's points less bot 2's: {margin} a deal.", margin=margin)
        yield msg(
            "The first side wins {first:.1%} of deals, the dealer's side {dealers:.1%}; {ties:.1%} are tied.",
            first=first,
            dealers=dealers,
            ties=ties,
        )
        yield msg("The dealer's side's points less the other's: {margin} a deal.", margin=dealers_margin)
        yield INTERVALS

    def json(self) -> Json:
        return self.figures

    def rows(self) -> Iterator[Row]:
        yield from ((None, key, value) for key, value in self.figures.items() if key not in ("game", "sides", "rules"))
        for bot, side in self.sides.items():
            yield from ((bot, key, value) for key, value in side.items() if key != "bot")


class PreferenceFigures:
    columns = ("figure", "of", "mean", "ci95", "count")

    def __init__(self, run: PreferenceRun) -> None:
        self.setup, self.summary, self.means = run.setup, run.summary, run.summary.means
        self.bots = [f"{number} {bot}" for number, bot in enumerate(run.setup.bots, 1)]

    def blocks(self) -> Iterator[Block]:
        setup, summary, means = self.setup, self.summary, self.means
        yield from _opening(setup, plural("{n} game", "{n} games", summary.playings), summary.deals)
        header, shown = (
            (msg("Bot"), msg("Whists a deal"), msg("Whists a game"), msg("Games won")),
            4 if setup.games else 2,
        )
        rows = [
            [bot, _figure(means["seat", place]), _figure(means["balance", place], 0), _share(means["wins", place])][
                :shown
            ]
            for place, bot in enumerate(self.bots)
        ]
        yield Table(header[:shown], rows, "wrrr"[:shown])
        if len(set(setup.bots)) == 1 and not setup.fixed_seats:
            if all(abs(mean.mean) < NOISE for mean in summary.seats):
                yield Lines([msg("The bots are alike and take every seat in turn, so they come out level.")])
            else:
                yield Lines([msg("The bots are alike, so what parts them is luck.")])
        rows = [
            [_KINDS.get(kind, kind), _share(share), _share(means["made", kind])]
            for kind, share in summary.share.items()
        ]
        rows.append([msg("any"), "", _share(summary.all_made)])
        yield Table((msg("Contract"), msg("Share of deals"), msg("Made")), rows, "lrr")
        rows = [[_ROLES[role], _figure(mean)] for role, mean in summary.roles.items()]
        yield Table((msg("Role"), msg("Whists a deal")), rows, "lr")
        if setup.games and (rows := self._events()):
            yield Table((msg("Event"), msg("Times a game")), rows, "lr")
        yield Lines([*self._remarks(), INTERVALS])

    def _events(self) -> list[list[str]]:
        """Those that the rules allow."""
        rules = self.setup.rules
        events = (
            ("blind_passes", msg("blind passes"), rules.blind),
            ("blind_bids", msg("blind bids"), rules.blind),
            ("bombs_earned", msg("bombs earned"), rules.blind),
            ("bombs_spent", msg("bombs spent"), rules.blind),
            ("concessions", msg("concessions"), rules.concede != "off"),
            ("invitations", msg("invitations"), rules.invite and len(self.bots) == 4),
            ("all_to_pool", msg("all to pool"), rules.made_contract == "split"),
        )
        return [[name, _figure(self.means["event", key], plus=False)] for key, name, allowed in events if allowed]

    def _remarks(self) -> Iterator[str]:
        summary, rules = self.summary, self.setup.rules
        if summary.whisting.count:
            yield msg("Defenders with a choice whist {share} of the time.", share=_share(summary.whisting))
        if not self.setup.games:
            return
        if rules.halves:
            yield msg("Each game's pool is at most the lowest hill after its first half.")
            yield msg("Of the contracts of the second half, {share} are made.", share=_share(summary.made_as_bid))
        if rules.blind:
            yield msg("A contract is played on a bomb in {share} of the games.", share=_share(summary.bombed))
        if unfinished := summary.playings - summary.finished_games:
            yield plural(
                "{n} game had to be broken off before the pools were full.",
                "{n} games had to be broken off before the pools were full.",
                unfinished,
            )

    def json(self) -> Json:
        return self.summary.figures(self.setup)

    def rows(self) -> Iterator[Row]:
        summary, means, games = self.summary, self.means, self.setup.games
        figures = {
            "whists_per_deal": dict(zip(self.bots, summary.seats, strict=True)),
            "whists_per_game": {bot: means["balance", place] for place, bot in enumerate(self.bots) if games},
            "share": summary.share,
            "made": summary.made,
            "role": summary.roles,
            "whisting": {"defenders": summary.whisting},
        }
        if games:
            figures["per_game"] = summary.events
            figures["games_with_bombs"] = {"games": summary.bombed}
            figures["made_after_auction"] = {"contracts": summary.made_as_bid}
        for figure, named in figures.items():
            yield from ((figure, name, mean.mean, mean.ci95, mean.count) for name, mean in named.items())


def _figure(mean: Mean, decimals: int = 2, plus: bool = True) -> str:
    return estimate(mean.mean, mean.ci95, decimals=decimals, plus=plus) if mean.count else "-"


def _share(mean: Mean) -> str:
    return estimate(mean.mean, mean.ci95, percent=True) if mean.count else "-"
