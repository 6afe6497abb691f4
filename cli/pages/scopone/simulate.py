"""The figures of a Scopone simulation."""

from collections.abc import Iterator

from tallyhand.cli.output.page import Block, Heading, Json, Lines, Row, Table
from tallyhand.cli.pages.figures import INTERVALS, estimate, played
from tallyhand.cli.pages.titles import rules_line
from tallyhand.play.scopone.simulation import Summary
from tallyhand.rules.wording import count


class SimulationPage:
    columns = ("bot", "figure", "value")

    def __init__(self, summary: Summary) -> None:
        self.summary, self.setup, self.figures = summary, summary.simulation, summary.figures()

    def blocks(self) -> Iterator[Block]:
        setup, figures, deals = self.setup, self.figures, self.figures["deals"]
        matches = count(setup.count, "match", "matches") if setup.games else ""
        yield Heading(played(matches, count(deals, "deal"), setup.seed, setup.fixed_seats))
        yield Lines([rules_line(setup.rules)])
        rows = [
            [
                f"{number} {side['bot']}",
                *([estimate(side["game_share"], side["game_share_ci95"], percent=True)] if setup.games else []),
                estimate(side["win_share"], side["win_share_ci95"], percent=True),
                f"{side['points_per_deal']:.2f}",
                f"{side['sweeps_per_deal']:.2f}",
            ]
            for number, side in enumerate(figures["sides"], 1)
        ]
        header = ("Bot", *(["Matches won"] if setup.games else []), "Deals won", "Points a deal", "Sweeps a deal")
        yield Table(header, rows, "w" + "r" * (len(header) - 1))
        first, dealers, ties = (figures[key] / deals for key in ("first_side_wins", "dealer_side_wins", "ties"))
        dealers_lead = estimate(figures["dealer_margin"], figures["dealer_margin_ci95"])
        draws = [f"{figures['draws'] / setup.count:.1%} of matches are drawn."] if "draws" in figures else []
        yield Lines(
            [
                *draws,
                f"Bot 1's points less bot 2's: {estimate(figures['margin'], figures['margin_ci95'])} a deal.",
                f"The first side wins {first:.1%} of deals, the dealer's side {dealers:.1%}; {ties:.1%} are tied.",
                f"The dealer's side's points less the other's: {dealers_lead} a deal.",
                INTERVALS,
            ]
        )

    def json(self) -> Json:
        return self.summary.as_json()

    def rows(self) -> Iterator[Row]:
        yield from ((None, name, value) for name, value in self.figures.items() if name != "sides")
        for number, side in enumerate(self.figures["sides"], 1):
            yield from ((f"{number} {side['bot']}", name, value) for name, value in side.items() if name != "bot")
