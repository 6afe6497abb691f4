"""The figures of a Preference simulation."""

from collections.abc import Iterator

from tallyhand.cli.output.page import Block, Heading, Json, Lines, Row, Table
from tallyhand.cli.pages.figures import INTERVALS, estimate, played
from tallyhand.cli.pages.titles import rules_line
from tallyhand.play.preference.simulation import Simulation
from tallyhand.play.preference.summary import Summary, possible_events
from tallyhand.play.statistics import Mean
from tallyhand.rules.wording import count

_LEVEL = "The bots are alike and take every seat in turn, so they come out level."


def shown(mean: Mean | None, percent: bool = False, decimals: int = 2) -> str:
    return estimate(mean.mean, mean.ci95, percent, decimals) if mean and mean.count else "-"


class SimulationPage:
    columns = ("figure", "of", "mean", "ci95", "count")

    def __init__(self, setup: Simulation, summary: Summary) -> None:
        self.setup, self.summary = setup, summary
        self.bots = [f"{number} {bot}" for number, bot in enumerate(setup.bots, 1)]

    def blocks(self) -> Iterator[Block]:
        setup, summary = self.setup, self.summary
        games = count(summary.playings, "game") if setup.games else ""
        yield Heading(played(games, count(summary.deals, "deal"), setup.seed, setup.fixed_seats))
        yield Lines([rules_line(setup.rules)])
        bots = [[bot, shown(summary.seats[n])] for n, bot in enumerate(self.bots)]
        if setup.games:
            for n, row in enumerate(bots):
                row += shown(summary.per_playing[n], decimals=0), shown(summary.wins[n], True)
            yield Table(("Bot", "Whists a deal", "Whists a game", "Games won"), bots, "wrrr")
        else:
            yield Table(("Bot", "Whists a deal"), bots, "wr")
        if len(set(setup.bots)) == 1 and not setup.fixed_seats:
            is_level = all(abs(mean.mean) < 1e-9 for mean in summary.seats)
            yield Lines([_LEVEL if is_level else "The bots are alike, so what parts them is luck."])
        kinds = [
            [kind, shown(share, True), shown(summary.made.get(kind), True)] for kind, share in summary.share.items()
        ]
        yield Table(("Contract", "Share of deals", "Made"), [*kinds, ["any", "", shown(summary.all_made, True)]], "lrr")
        yield Table(("Role", "Whists a deal"), [[role, shown(mean)] for role, mean in summary.roles.items()], "lr")
        events = {event: summary.events[event] for event in possible_events(setup.rules, len(setup.bots))}
        if setup.games and events:
            counts = [[event.replace("_", " "), shown(mean).lstrip("+")] for event, mean in events.items()]
            yield Table(("Event", "Times a game"), counts, "lr")
        lines = []
        if summary.whisting.count:
            lines.append(f"Defenders with a choice whist {shown(summary.whisting, True)} of the time.")
        if setup.games and setup.rules.halves:
            lines.append("Each game's pool is at most the lowest hill after its first half.")
        if setup.games and setup.rules.halves:
            lines.append(f"Of the contracts of the second half, {shown(summary.made_as_bid, True)} are made.")
        if setup.games and setup.rules.blind:
            lines.append(f"A contract is played on a bomb in {shown(summary.bombed, True)} of the games.")
        if setup.games and (unfinished := summary.playings - summary.finished_games):
            lines.append(f"{count(unfinished, 'game')} had to be broken off before the pools were full.")
        yield Lines([*lines, INTERVALS])

    def json(self) -> Json:
        return self.summary.figures(self.setup)

    def rows(self) -> Iterator[Row]:
        summary = self.summary
        figures = {
            "whists_per_deal": zip(self.bots, summary.seats, strict=True),
            "whists_per_game": zip(self.bots, summary.per_playing, strict=True) if self.setup.games else (),
            "share": summary.share.items(),
            "made": summary.made.items(),
            "role": summary.roles.items(),
            "whisting": [("defenders", summary.whisting)],
        }
        if self.setup.games:
            figures["per_game"] = summary.events.items()
            figures["games_with_bombs"] = [("games", summary.bombed)]
            figures["made_after_auction"] = [("contracts", summary.made_as_bid)]
        for figure, means in figures.items():
            yield from ((figure, name, mean.mean, mean.ci95, mean.count) for name, mean in means)
