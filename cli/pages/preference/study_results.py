"""The convention study."""

from collections.abc import Iterator

from tallyhand.cli.output.page import Block, Heading, Json, Lines, Row, Table
from tallyhand.cli.pages.estimates import INTERVALS
from tallyhand.cli.pages.preference.bot_results import shown
from tallyhand.cli.pages.preference.side_by_side import SAME
from tallyhand.cli.pages.titles import rules_line
from tallyhand.play.preference.simulation import Simulation
from tallyhand.play.preference.study import Study
from tallyhand.play.preference.summary import ROLES, Summary, role_figures
from tallyhand.play.statistics import Mean
from tallyhand.rules.house_rules import described
from tallyhand.rules.preference.conventions import Convention
from tallyhand.rules.wording import count


class StudyPage:
    columns = ("play", "convention", "figure", "mean", "ci95", "count")

    def __init__(self, setup: Simulation, study: Study) -> None:
        self.setup, self.study = setup, study
        self.runs = {"fixed": study.fixed, "adapted": study.adapted}
        self.changes = {name: study.change(name) for name in study.fixed}

    def blocks(self) -> Iterator[Block]:
        setup, study = self.setup, self.study
        yield Heading(f"{count(setup.count, 'deal')}, seed {setup.seed}, played by {', '.join(setup.bots)}")
        yield Lines(
            [rules_line(setup.rules), "Each figure is the whists gained in a deal by a player who has that role."]
        )
        yield Heading(f"The play held fixed, as under {setup.rules.convention}")
        yield _roles_table({name: summary.roles for name, summary in study.fixed.items()})
        yield Heading(f"The same, as the difference from {setup.rules.convention}")
        yield _roles_table(self.changes)
        yield Heading("Bots that adapt to the convention")
        yield _roles_table({name: summary.roles for name, summary in study.adapted.items()})
        yield Heading("How often a defender with a choice whists")
        rows = [
            [name, *(shown(run[name].whisting, percent=True) for run in self.runs.values())] for name in study.fixed
        ]
        yield Table(("Convention", "Play held fixed", "Bots that adapt"), rows, "lrr")
        deaf = any(bot in ("random", "simple") for bot in setup.bots)
        caveats = ["The bots random and simple do not adapt; expert does."] if deaf else []
        yield Lines([*caveats, SAME, INTERVALS])

    def json(self) -> Json:
        setup = self.setup
        return {
            "deals": setup.count,
            "seed": setup.seed,
            "bots": setup.bots,
            "rules": described(setup.rules),
            **{
                play: {name: _summary_json(summary) for name, summary in run.items()} for play, run in self.runs.items()
            },
            "difference": {name: role_figures(roles) for name, roles in self.changes.items()},
        }

    def rows(self) -> Iterator[Row]:
        for play, run in self.runs.items():
            for name, summary in run.items():
                means = summary.roles | {"whisting": summary.whisting}
                yield from ((play, name, figure, each.mean, each.ci95, each.count) for figure, each in means.items())


def _roles_table(conventions: dict[Convention, dict[str, Mean]]) -> Table:
    rows = [[name, *(shown(roles[role], decimals=1) for role in ROLES)] for name, roles in conventions.items()]
    return Table(("Convention", *map(str.capitalize, ROLES)), rows, "l" + "r" * len(ROLES))


def _summary_json(summary: Summary) -> Json:
    return {
        "roles": role_figures(summary.roles),
        "whisting": {"share": summary.whisting.mean, "ci95": summary.whisting.ci95},
    }
