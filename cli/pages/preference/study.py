"""The study of conventions and other rules."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from tallyhand.cli.drawing.canvas import FAINT, INK, PAPER, RULE, Box, document, element, fitted, length_of, line, text
from tallyhand.cli.drawing.chart import colour_of
from tallyhand.cli.output.page import Block, Heading, Json, Lines, Row, Table
from tallyhand.cli.pages.compare import heading_of
from tallyhand.cli.pages.figures import INTERVALS, estimate
from tallyhand.cli.pages.preference.compare import subject_of, synonyms
from tallyhand.cli.pages.titles import rules_line
from tallyhand.play.preference import study as measured
from tallyhand.play.preference.study import ENOUGH, Effect, Study, gain
from tallyhand.play.preference.summary import ROLES, role_figures
from tallyhand.play.preference.table import LAPS_IN_TIME
from tallyhand.play.statistics import NOISE, Estimate, Figure
from tallyhand.rules.house_rules import described
from tallyhand.rules.preference.conventions import CONVENTIONS
from tallyhand.rules.wording import count, either, listed

# MERGED The figures that a study shows, and how each is written so that it claims no more than is known.

_MOST_DECIMALS = 4


class Measure(NamedTuple):
    key: str
    title: str
    figure: Figure
    decimals: int = 1
    is_share: bool = False
    is_signed: bool = True
    role: str | None = None

    def touched(self, effect: Effect) -> int:
        return effect.touched_roles[self.role] if self.role else effect.touched

    def told(self, effect: Effect) -> Estimate | None:
        """The column's change, if enough deals touched it."""
        return effect.change(self.figure) if self.touched(effect) >= ENOUGH else None

    def value_cell(self, effect: Effect) -> str:
        if self.role:  # with the interval that `simulate` gives it
            mean = effect.summary.roles[self.role]
            value = Estimate(mean.mean, mean.ci95) if mean.count else None
        else:
            value = effect.value(self.figure)
        if value is None:
            return "-"
        if self.is_share:
            return estimate(*value, percent=True)
        return self.written(value) if self.is_signed else self.written(value).removeprefix("+")

    def change_cell(self, effect: Effect) -> str:
        if not effect.summary.playings:
            return "-"
        touched, change = self.touched(effect), self.told(effect)
        if not touched and effect.touched >= ENOUGH:
            return "none"
        if touched < ENOUGH:
            return f"too few ({touched})"
        if change is None:
            return "-"
        return "none" if abs(change.mean) < NOISE and (change.ci95 or 0) < NOISE else self.written(change)

    def written(self, value: Estimate) -> str:
        """With as many decimals as it takes to show the interval. A share is in points of a percent."""
        mean, ci95 = (each * (100 if self.is_share else 1) for each in (value.mean, value.ci95 or 0))
        for decimals in range(self.decimals, _MOST_DECIMALS + 1):
            if round(ci95, decimals):
                return estimate(mean, ci95, decimals=decimals)
        return estimate(mean, None, decimals=self.decimals)


OF_ROLES = [Measure(role, role.capitalize(), measured.role_gain(role), role=role) for role in ROLES]
WHISTING = Measure("whisting", "Defenders whist", measured.whisting, is_share=True, is_signed=False)
MADE = Measure("made", "Bid contracts made", measured.made, is_share=True, is_signed=False)
SWING = Measure("swing", "Swing", measured.swing, decimals=0, is_signed=False)
LENGTH = Measure("length", "Deals a game", measured.length, is_signed=False)


def of_kinds(study: Study) -> list[Measure]:
    decimals = 0 if study.setup.games else 1
    return [Measure(kind, kind, measured.gain(kind), decimals) for kind in study.kinds]


def of_the_stronger(kind: str) -> list[Measure]:
    return [
        Measure("whists_per_game", "Whists a game", measured.gain(kind), decimals=0),
        Measure("games_won", "Games won", measured.wins(kind), is_share=True, is_signed=False),
        Measure("edge", "Edge", measured.edge(kind), decimals=2),
    ]


# MERGED What a study comes to, in words. It names a difference only where the interval leaves out zero.

_ENOUGH_SETS = 10


def reference_of(study: Study) -> str:
    """What the simulation's own rules are called."""
    own = study.setup.rules
    if study.columns.keys() <= CONVENTIONS.keys():
        return own.convention
    return next((name for name, rules in study.columns.items() if rules == own), "the rules as given")


def verdict(study: Study) -> list[str]:
    if not study.others:
        return ["Every column has the rules as given, so there is nothing to compare."]
    touched = {name: max(study.fixed[name].touched, study.adapted[name].touched) for name in study.others}
    few = [f"{deals} of {study.deals} under {name}" for name, deals in touched.items() if deals < ENOUGH]
    too_few = [f"Too few deals touched the rule to tell what it does: {listed(few)}."] if few else []
    if not study.setup.games and 0 in touched.values():
        too_few.append("A rule about runs of deals, bombs or the pool shows only in whole games, with --games.")
    if len(few) == len(touched):
        return too_few
    if study.sets_of_cards < _ENOUGH_SETS:
        sets = count(study.sets_of_cards, "set")
        return [f"With only {sets} of cards an interval is a rough guess; a verdict takes {_ENOUGH_SETS}.", *too_few]
    return [*(_of_games(study) if study.setup.games else _of_deals(study)), *too_few]


def _plays(study: Study) -> Iterator[tuple[str, Mapping[str, Effect]]]:
    """What bots do about a rule comes first. Where that is lost in their luck, the same results may still tell."""
    for words, effects in (("with bots that adapt", study.adapted), ("with the play held fixed", study.fixed)):
        yield words, {name: effects[name] for name in study.others}


def _of_deals(study: Study) -> list[str]:
    for play, effects in _plays(study):
        if moves := _greatest_moves(effects, OF_ROLES, "the {}", "whists a deal"):
            return [f"Against {reference_of(study)}, {play}, {moves}."]
    return [f"Against {reference_of(study)}, these deals cannot tell whether any role gains or loses."]


def _of_games(study: Study) -> list[str]:
    questions: dict[str, Callable[[Mapping[str, Effect]], str]] = {
        "the swing": partial(_either_way, SWING, "an evening swings", ("more", "less"), " whists"),
        "the length of a game": partial(_either_way, LENGTH, "a game is", ("longer", "shorter"), " deals"),
    }
    if study.kinds:
        *_, edge = of_the_stronger(stronger := study.ranking[0])
        what = f"the edge of the stronger player, {stronger}, is"
        questions["the stronger player's edge"] = partial(_either_way, edge, what, ("greater", "smaller"), "")
        questions["what any kind of player gains"] = partial(
            _greatest_moves, measures=of_kinds(study), who="{}", unit="whists a game"
        )
    lines, open_questions = [], []
    for question, answer in questions.items():
        answers = (f"{play}, {words}." for play, effects in _plays(study) if (words := answer(effects)))
        if line := next(answers, None):
            lines.append(f"Against {reference_of(study)}, {line}")
        else:
            open_questions.append(question)
    if open_questions:
        lines.append(f"These games show no clear difference in {either(open_questions)}.")
    return lines


def _either_way(measure: Measure, what: str, ways: tuple[str, str], unit: str, effects: Mapping[str, Effect]) -> str:
    clear = {name: change for name, each in effects.items() if (change := measure.told(each)) and change.is_clear}
    parts = []
    for way, sign in zip(ways, (1, -1), strict=True):
        if under := [f"{name} ({measure.written(each)}{unit})" for name, each in clear.items() if sign * each.mean > 0]:
            parts.append(f"{way} under {listed(under)}")
    return f"{what} {', and '.join(parts)}" if parts else ""


def _greatest_moves(effects: Mapping[str, Effect], measures: Sequence[Measure], who: str, unit: str) -> str:
    clear = [
        (change, name, measure)
        for name, effect in effects.items()
        for measure in measures
        if (change := measure.told(effect)) and change.is_clear
    ]
    clear.sort(key=lambda each: each[0].mean)
    return ", and ".join(
        f"{who.format(measure.key)} {verb} most, under {name} ({measure.written(change)} {unit})"
        for verb, sign, end in (("gains", 1, clear[-1:]), ("loses", -1, clear[:1]))
        for change, name, measure in end
        if sign * change.mean > 0
    )


def caveats(study: Study) -> Iterator[str]:
    setup = study.setup
    for name, effect in study.fixed.items():
        held = f"With the play held fixed, under {name}"
        if left_out := setup.count - effect.summary.playings:
            playings = count(setup.count, "game" if setup.games else "deal")
            yield f"{held} {left_out} of the {playings} cannot be scored, and are left out of that column."
        if effect.illegal:
            yield f"{held} {count(effect.illegal, 'deal')} would not have been legal; they are scored as played."
        if effect.redealt:
            yield f"{held} the dealer would have changed at {count(effect.redealt, 'deal')}; they are scored as dealt."
    for name, effect in study.adapted.items():
        if setup.games and (unfinished := effect.summary.playings - effect.summary.finished_games):
            yield f"Under {name}, {count(unfinished, 'game')} had to be broken off before the pools were full."
    if setup.games and any(rules.halves for rules in study.columns.values()):
        yield (
            "In a game of 1971 the roles count the forced contracts of the first half too, "
            f"and time runs out after {LAPS_IN_TIME * len(setup.bots)} deals of the second."
        )
    if not setup.fixed_seats and setup.count % len(setup.bots):
        yield f"The last cards did not go round every seat; a multiple of {len(setup.bots)} is fairer to the players."
    if setup.games and study.kinds and not _has_a_clear_leader(study):
        first, second, *_ = study.ranking
        yield f"{first} came out ahead, but these games cannot tell that it is stronger than {second}."
    if deaf := [bot for bot in ("random", "simple") if bot in setup.bots]:
        yield f"Among these bots, {listed(deaf)} cannot adapt to what the rules pay."


def _has_a_clear_leader(study: Study) -> bool:
    first, second, *_ = map(gain, study.ranking)
    leads = [effect.value(lambda sums: first(sums) - second(sums)) for effect in study.adapted.values()]
    return all(lead and lead.mean > 0 and lead.is_clear for lead in leads)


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


# MERGED What each column of a study changes, as points with their intervals.

_MARGIN, _GAP, _ROW, _HEAD = 24, 12, 38, 50
_PLOT, _PANEL = 104, 196
"""The figures stand in what the plot leaves of its panel."""
_ACROSS = 4
_PLAYS = ("bots that adapt", "the play held fixed")


def study_chart(page: StudyPage) -> str:
    study = page.study
    left = _MARGIN + _GAP + max((length_of(heading_of(name), 12) for name in study.others), default=100)
    width = left + _ACROSS * (_PANEL + _GAP) + _MARGIN
    title = f"The difference from {page.reference}, with 95% intervals"
    parts = [text(fitted(title, 16, width), _MARGIN, 32, 16, font_weight="bold")]
    for number, words in enumerate((page.title, rules_line(study.setup.rules))):
        parts.append(text(fitted(words, 12, width), _MARGIN, 52 + 17 * number, 12, FAINT))
    for play, words in enumerate(_PLAYS):
        start = _MARGIN + 170 * play
        parts += [*_mark(play, start + 14, 14, 88), text(words, start + 36, 92, 12)]
    parts.append(
        text("The upright line is zero. A bold figure's interval leaves it out.", _MARGIN + 370, 92, 12, FAINT)
    )
    top = 104.0
    for heading, measures in page.sections if study.others else ():
        parts.append(text(fitted(heading, 14, width), _MARGIN, top + 22, 14, font_weight="bold"))
        for row, name in enumerate(study.others):
            parts.append(text(heading_of(name), _MARGIN, top + _HEAD + _ROW * (row + 0.5) + 4, 12))
        bottom = top + _HEAD + _ROW * len(study.others)
        for place, measure in enumerate(measures):
            x = left + place * (_PANEL + _GAP)
            parts += _panel(study, measure, Box(x, top + _HEAD, x + _PANEL, bottom))
        top = bottom + 6
    return document(title, width, top + _MARGIN, parts)


def _panel(study: Study, measure: Measure, box: Box) -> Iterator[str]:
    """Zero is in the middle, and each panel has its own scale."""
    runs = [study.adapted] if measure == LENGTH else [study.adapted, study.fixed]
    marks = [(row, play, run[name]) for row, name in enumerate(study.others) for play, run in enumerate(runs)]
    changes = [measure.told(effect) for _, _, effect in marks]
    middle, scale = box.left + _PLOT / 2, (_PLOT / 2 - 6) / _reach(changes)
    title = measure.title + (", %" if measure.is_share else "")
    yield text(fitted(title, 12, box.width), box.left + box.width / 2, box.top - 7, 12, text_anchor="middle")
    for y in (box.top + _ROW * row for row in range(len(study.others) + 1)):
        yield line([(box.left, y), (box.right, y)], RULE, 1)
    yield line([(middle, box.top), (middle, box.bottom)], FAINT, 1)
    for (row, play, effect), change in zip(marks, changes, strict=True):
        y = box.top + _ROW * row + (12, 26)[play]
        if change:
            yield from _mark(play, middle + scale * change.mean, scale * (change.ci95 or 0), y)
        ink, weight = (INK, "bold") if change and change.is_clear else (FAINT, "normal")
        yield text(measure.change_cell(effect), box.right, y + 4, 10.5, ink, text_anchor="end", font_weight=weight)


def _reach(changes: Sequence[Estimate | None]) -> float:
    return max([1e-6, *(abs(each.mean) + (each.ci95 or 0) for each in changes if each)])


def _mark(play: int, x: float, reach: float, y: float) -> Iterator[str]:
    """The second is hollow, so that the two differ in a print in black too."""
    colour = colour_of(play)
    yield line([(x - reach, y), (x + reach, y)], colour, 2)
    yield element("circle", cx=x, cy=y, r=3.5, fill=(colour, PAPER)[play], stroke=colour, stroke_width=1.5)
