"""The study of conventions and other rules."""

from collections.abc import Iterator, Mapping, Sequence

from tallyhand.cli.output.page import Block, Heading, Json, Lines, Row, Table
from tallyhand.cli.pages.columns import heading_of
from tallyhand.cli.pages.estimates import INTERVALS
from tallyhand.cli.pages.preference.side_by_side import subject_of, synonyms
from tallyhand.cli.pages.preference.study_figures import (
    LENGTH,
    MADE,
    OF_ROLES,
    SWING,
    WHISTING,
    Measure,
    of_kinds,
    of_the_stronger,
)
from tallyhand.cli.pages.preference.study_verdict import caveats, reference_of, verdict
from tallyhand.cli.pages.titles import rules_line
from tallyhand.play.jackknife import Estimate
from tallyhand.play.preference.study import ENOUGH, Effect, Study
from tallyhand.play.preference.summary import role_figures
from tallyhand.rules.house_rules import described
from tallyhand.rules.wording import count

_WORDS = (
    "Bots that adapt play the same cards again under each column. With the play held fixed, the same results are only "
    "scored again.",
    f"'too few' gives the number of deals that touched the figure, where that is under {ENOUGH}.",
)
_WORDS_OF_GAMES = (
    "The swing is the standard deviation of a player's result in a game, in whists. The edge is a player's mean result "
    "as a share of the swing."
)


class StudyPage:
    columns = ("play", "convention", "figure", "mean", "ci95", "count")

    def __init__(self, study: Study) -> None:
        self.setup, self.study, self.reference = study.setup, study, reference_of(study)
        self.runs = {"fixed": study.fixed, "adapted": study.adapted}
        self.kinds = of_kinds(study)
        self.evening = [SWING, LENGTH] if self.setup.games else []
        self.stronger = study.ranking[0] if self.setup.games and study.kinds else None
        self.of_stronger = of_the_stronger(self.stronger) if self.stronger else []
        self.playing = "game" if self.setup.games else "deal"

    @property
    def title(self) -> str:
        setup = self.setup
        return f"{count(setup.count, self.playing)}, seed {setup.seed}, played by {', '.join(setup.bots)}"

    @property
    def sections(self) -> list[tuple[str, Sequence[Measure]]]:
        sections = {
            "An evening": self.evening,
            f"The stronger player, {self.stronger}": self.of_stronger,
            f"What each kind of player gains, in whists a {self.playing}": self.kinds,
            "What each role gains, in whists a deal": OF_ROLES,
        }
        return [(title, measures) for title, measures in sections.items() if measures]

    def blocks(self) -> Iterator[Block]:
        study = self.study
        yield Heading(self.title)
        yield Lines(verdict(study))
        yield Lines([rules_line(self.setup.rules)])
        for title, measures in self.sections:
            yield from self._section(title, measures)
        yield Heading("How the bots play")
        yield self._values(study.adapted, [WHISTING, MADE])
        if study.others:
            yield Heading(f"Deals that the rules touched, of {study.deals}")
            rows = [
                [heading_of(name), *(str(run[name].touched) for run in self.runs.values())] for name in study.others
            ]
            yield Table((self._subject, "Play held fixed", "Bots that adapt"), rows, "wrr")
        of_games = [_WORDS_OF_GAMES] if self.setup.games else []
        yield Lines([*caveats(study), *_WORDS, *of_games, *synonyms(study.columns), INTERVALS])

    def _section(self, title: str, measures: Sequence[Measure]) -> Iterator[Block]:
        yield Heading(title)
        yield self._values(self.study.adapted, measures)._replace(caption="Bots that adapt:")
        if self.study.others:
            yield self._changes("Bots that adapt", self.study.adapted, measures)
            yield self._changes("The play held fixed", self.study.fixed, [each for each in measures if each != LENGTH])

    @property
    def _subject(self) -> str:
        return "Convention" if subject_of(self.study.columns) == "conventions" else "Under"

    def _table(self, measures: Sequence[Measure], cells: Mapping[str, list[str]]) -> Table:
        rows = [[heading_of(name), *row] for name, row in cells.items()]
        return Table((self._subject, *(each.title for each in measures)), rows, "w" + "r" * len(measures))

    def _values(self, effects: Mapping[str, Effect], measures: Sequence[Measure]) -> Table:
        return self._table(measures, {name: [each.value_cell(effects[name]) for each in measures] for name in effects})

    def _changes(self, play: str, effects: Mapping[str, Effect], measures: Sequence[Measure]) -> Table:
        cells = {name: [each.change_cell(effects[name]) for each in measures] for name in self.study.others}
        return self._table(measures, cells)._replace(caption=f"{play}, as the difference from {self.reference}:")

    def json(self) -> Json:
        setup, study = self.setup, self.study
        return {
            **({"games": setup.count, "stronger": self.stronger} if setup.games else {}),
            "deals": study.deals,
            "seed": setup.seed,
            "bots": setup.bots,
            "rules": described(setup.rules),
            "columns": list(study.columns),
            "verdict": " ".join(verdict(study)),
            **{play: {name: self._json_of(each) for name, each in run.items()} for play, run in self.runs.items()},
            "difference": {name: _role_changes(effect) for name, effect in study.fixed.items()},
            "notes": list(caveats(study)),
        }

    def _json_of(self, effect: Effect) -> Json:
        summary, roles = effect.summary, role_figures(effect.summary.roles)
        groups = {"players": self.kinds, "stronger": self.of_stronger}
        unscored = {} if summary.playings else {"whists_per_deal": None}
        return {
            "roles": {each.key: roles[each.key] | unscored | _change_json(each, effect) for each in OF_ROLES},
            "whisting": {"share": summary.whisting.mean if summary.playings else None, "ci95": summary.whisting.ci95}
            | _change_json(WHISTING, effect),
            **_json_by_key([MADE, *self.evening], effect),
            **{key: _json_by_key(measures, effect) for key, measures in groups.items() if measures},
            "deals": summary.deals,
            "touched": effect.touched,
            "left_out": self.setup.count - summary.playings,
            "illegal": effect.illegal,
            "redealt": effect.redealt,
        }

    def rows(self) -> Iterator[Row]:
        """The count of a difference is that of the deals that touched it. Where they are too few it is left empty."""
        named = {each.key: each for each in (MADE, *self.evening)}
        named |= {f"player {each.key}": each for each in self.kinds}
        named |= {f"stronger ({self.stronger}) {each.key}": each for each in self.of_stronger}
        for play, run in self.runs.items():
            for name, effect in run.items():
                means = effect.summary.roles | {"whisting": effect.summary.whisting}
                for figure, mean in means.items():
                    yield play, name, figure, mean.mean if effect.summary.playings else None, mean.ci95, mean.count
                for figure, each in named.items():
                    yield play, name, figure, *_or_empty(effect.value(each.figure)), effect.summary.playings
                if name in self.study.others:
                    for figure, each in ({each.key: each for each in (*OF_ROLES, WHISTING)} | named).items():
                        yield play, name, f"{figure} difference", *_or_empty(each.told(effect)), each.touched(effect)


def _or_empty(value: Estimate | None) -> tuple[float | None, float | None]:
    return value or (None, None)


def _json_by_key(measures: Sequence[Measure], effect: Effect) -> Json:
    values = {each: _or_empty(effect.value(each.figure)) for each in measures}
    return {
        each.key: {"mean": mean, "ci95": ci95} | _change_json(each, effect) for each, (mean, ci95) in values.items()
    }


def _change_json(measure: Measure, effect: Effect) -> Json:
    change = measure.told(effect)
    return {"difference": change._asdict() if change else None}


def _role_changes(effect: Effect) -> Json:
    changes = {each: effect.change(each.figure) or Estimate(0.0, None) for each in OF_ROLES}
    return {
        each.key: {
            "whists_per_deal": change.mean if effect.summary.playings else None,
            "ci95": change.ci95 if each.touched(effect) >= ENOUGH else None,
            "count": effect.summary.roles[each.key].count,
            "touched": each.touched(effect),
        }
        for each, change in changes.items()
    }
