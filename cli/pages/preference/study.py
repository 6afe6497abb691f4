"""A study of conventions or other rules, as a verdict, tables and a chart. None claims more than is known."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from tallyhand.cli.drawing.canvas import FAINT, INK, PAPER, RULE, Box, document, element, fitted, length_of, line, text
from tallyhand.cli.drawing.chart import colour_of
from tallyhand.cli.output.page import Block, Heading, Json, Lines, Row, Table
from tallyhand.cli.pages.compare import heading_of, name_of
from tallyhand.cli.pages.figures import INTERVALS, estimate
from tallyhand.cli.pages.preference.compare import synonyms
from tallyhand.cli.pages.titles import rules_line
from tallyhand.play.preference.bots.bot import LAPS_IN_TIME
from tallyhand.play.preference.study import ENOUGH, Effect, Study, mean_of, swing
from tallyhand.play.simulation import Setup
from tallyhand.play.statistics import NOISE, Estimate, Figure
from tallyhand.rules.house_rules import described
from tallyhand.rules.preference.conventions import CONVENTIONS
from tallyhand.rules.wording import joined, listed, msg, plural

_MOST_DECIMALS = 4
_ENOUGH_SETS = 10


class _Measure(NamedTuple):
    """A figure that a study shows, and how it is written."""

    key: str
    title: str
    figure: Figure
    decimals: int = 1
    is_share: bool = False
    is_signed: bool = True
    is_of_a_role: bool = False

    def touched(self, effect: Effect) -> int:
        return effect.touched_roles[self.key] if self.is_of_a_role else effect.touched

    def told(self, effect: Effect) -> Estimate | None:
        """The column's change, if enough deals touched it."""
        return effect.change(self.figure) if self.touched(effect) >= ENOUGH else None

    def value_cell(self, effect: Effect) -> str:
        if self.is_of_a_role:  # with the interval that `simulate` gives it
            mean = effect.summary.roles[self.key]
            value = Estimate(mean.mean, mean.ci95) if mean.count else None
        else:
            value = effect.value(self.figure)
        if value is None:
            return "-"
        if self.is_share:
            return estimate(*value, percent=True)
        return self.written(value, plus=self.is_signed)

    def change_cell(self, effect: Effect) -> str:
        if not effect.summary.playings:
            return "-"
        touched, change = self.touched(effect), self.told(effect)
        if not touched and effect.touched >= ENOUGH:
            return msg("none")
        if touched < ENOUGH:
            return msg("too few ({deals})", deals=touched)
        if change is None:
            return "-"
        return msg("none") if abs(change.mean) < NOISE and (change.ci95 or 0) < NOISE else self.written(change)

    def written(self, value: Estimate, plus: bool = True) -> str:
        """With as many decimals as it takes to show the interval. A share is in points of a percent."""
        mean, ci95 = (each * (100 if self.is_share else 1) for each in (value.mean, value.ci95 or 0))
        for decimals in range(self.decimals, _MOST_DECIMALS + 1):
            if round(ci95, decimals):
                return estimate(mean, ci95, decimals=decimals, plus=plus)
        return estimate(mean, None, decimals=self.decimals, plus=plus)


_ROLES = {
    "declarer": (msg("Declarer"), msg("the declarer")),
    "whister": (msg("Whister"), msg("the whister")),
    "passer": (msg("Passer"), msg("the passer")),
    "dealer": (msg("Dealer"), msg("the dealer")),
}
"""As a title, and as the subject of a sentence."""
_OF_ROLES = [_Measure(role, title, mean_of(("role", role)), is_of_a_role=True) for role, (title, _) in _ROLES.items()]
_WHISTING = _Measure("whisting", msg("Defenders whist"), mean_of("whisting"), is_share=True, is_signed=False)
_MADE = _Measure("made", msg("Bid contracts made"), mean_of("made as bid"), is_share=True, is_signed=False)
_SWING = _Measure("swing", msg("Swing"), swing, decimals=0, is_signed=False)
_LENGTH = _Measure("length", msg("Deals a game"), mean_of("length"), is_signed=False)


class StudyPage:
    columns = ("play", "convention", "figure", "mean", "ci95", "count")

    def __init__(self, study: Study) -> None:
        self.study, self.setup, games = study, study.setup, study.setup.games
        self.runs = {"fixed": study.fixed, "adapted": study.adapted}
        self.kinds = [_Measure(kind, kind, study.gain(kind), decimals=0 if games else 1) for kind in study.kinds]
        self.evening = [_SWING, _LENGTH] if games else []
        self.stronger = study.ranking[0] if games and study.kinds else None
        self.of_stronger = []
        if kind := self.stronger:
            self.of_stronger = [
                _Measure("whists_per_game", msg("Whists a game"), study.gain(kind), decimals=0),
                _Measure("games_won", msg("Games won"), study.wins(kind), is_share=True, is_signed=False),
                _Measure("edge", msg("Edge"), study.edge(kind), decimals=2),
            ]
        own = [name for name, rules in study.columns.items() if rules == study.setup.rules]
        if study.columns.keys() <= CONVENTIONS.keys():
            self._subject, own = msg("Convention"), [study.setup.rules.convention]
        else:
            self._subject = msg("Under")
        self.reference = own[0] if own else msg("the rules as given")
        """What the simulation's own rules are called."""

    @property
    def title(self) -> str:
        setup = self.setup
        return msg(
            "{size}, seed {seed}, played by {bots}", size=_size(setup), seed=setup.seed, bots=", ".join(setup.bots)
        )

    @property
    def sections(self) -> list[tuple[str, list[_Measure]]]:
        if self.setup.games:
            of_kinds = msg("What each kind of player gains, in whists a game")
        else:
            of_kinds = msg("What each kind of player gains, in whists a deal")
        sections = (
            (msg("An evening"), self.evening),
            (msg("The stronger player, {bot}", bot=self.stronger), self.of_stronger),
            (of_kinds, self.kinds),
            (msg("What each role gains, in whists a deal"), _OF_ROLES),
        )
        return [(title, measures) for title, measures in sections if measures]

    def blocks(self) -> Iterator[Block]:
        study, own = self.study, self.reference
        yield Heading(self.title)
        yield Lines(list(_verdict(self)))
        yield Lines([rules_line(self.setup.rules)])
        for title, measures in self.sections:
            yield Heading(title)
            yield self._values(measures, msg("Bots that adapt:"))
            if study.others:
                caption = msg("Bots that adapt, as the difference from {rules}:", rules=name_of(own))
                yield self._changes(study.adapted, measures, caption)
                caption = msg("The play held fixed, as the difference from {rules}:", rules=name_of(own))
                yield self._changes(study.fixed, [each for each in measures if each != _LENGTH], caption)
        yield Heading(msg("How the bots play"))
        yield self._values([_WHISTING, _MADE])
        if study.others:
            yield Heading(msg("Deals that the rules touched, of {deals}", deals=study.deals))
            rows = [
                [heading_of(name), *(str(run[name].touched) for run in self.runs.values())] for name in study.others
            ]
            yield Table((self._subject, msg("Play held fixed"), msg("Bots that adapt")), rows, "wrr")
        yield Lines([*_caveats(study), *self._legend(), *synonyms(study.columns), INTERVALS])

    def _legend(self) -> Iterator[str]:
        yield msg(
            "Bots that adapt play the same cards again under each column. With the play held fixed, the same results "
            "are only scored again."
        )
        yield msg(
            "'too few' gives the number of deals that touched the figure, where that is under {least}.", least=ENOUGH
        )
        if self.setup.games:
            yield msg(
                "The swing is the standard deviation of a player's result in a game, in whists. The edge is a player's "
                "mean result as a share of the swing."
            )

    def _values(self, measures: Sequence[_Measure], caption: str = "") -> Table:
        cells = {name: [each.value_cell(effect) for each in measures] for name, effect in self.study.adapted.items()}
        return self._table(measures, cells, caption)

    def _changes(self, effects: Mapping[str, Effect], measures: Sequence[_Measure], caption: str) -> Table:
        cells = {name: [each.change_cell(effects[name]) for each in measures] for name in self.study.others}
        return self._table(measures, cells, caption)

    def _table(self, measures: Sequence[_Measure], cells: Mapping[str, list[str]], caption: str) -> Table:
        rows = [[heading_of(name), *row] for name, row in cells.items()]
        return Table((self._subject, *(each.title for each in measures)), rows, "w" + "r" * len(measures), caption)

    def json(self) -> Json:
        setup, study = self.setup, self.study
        return {
            **({"games": setup.count, "stronger": self.stronger} if setup.games else {}),
            "deals": study.deals,
            "seed": setup.seed,
            "bots": setup.bots,
            "rules": described(setup.rules),
            "columns": list(study.columns),
            "verdict": joined(" ", _verdict(self)),
            **{play: {name: self._json_of(each) for name, each in run.items()} for play, run in self.runs.items()},
            "difference": {name: _role_changes(effect) for name, effect in study.fixed.items()},
            "notes": list(_caveats(study)),
        }

    def _json_of(self, effect: Effect) -> Json:
        summary, roles = effect.summary, effect.summary.role_figures()
        groups = {"players": self.kinds, "stronger": self.of_stronger}
        unscored = {} if summary.playings else {"whists_per_deal": None}
        return {
            "roles": {each.key: roles[each.key] | unscored | _change_json(each, effect) for each in _OF_ROLES},
            "whisting": {"share": summary.whisting.mean if summary.playings else None, "ci95": summary.whisting.ci95}
            | _change_json(_WHISTING, effect),
            **_json_by_key([_MADE, *self.evening], effect),
            **{key: _json_by_key(measures, effect) for key, measures in groups.items() if measures},
            "deals": summary.deals,
            "touched": effect.touched,
            "left_out": self.setup.count - summary.playings,
            "illegal": effect.illegal,
            "redealt": effect.redealt,
        }

    def rows(self) -> Iterator[Row]:
        """The count of a difference is that of the deals that touched it. Where they are too few it is left empty."""
        named = {each.key: each for each in (_MADE, *self.evening)}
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
                    for figure, each in ({each.key: each for each in (*_OF_ROLES, _WHISTING)} | named).items():
                        yield play, name, f"{figure} difference", *_or_empty(each.told(effect)), each.touched(effect)


def _or_empty(value: Estimate | None) -> tuple[float | None, float | None]:
    return value or (None, None)


def _json_by_key(measures: Sequence[_Measure], effect: Effect) -> Json:
    values = {each: _or_empty(effect.value(each.figure)) for each in measures}
    return {
        each.key: {"mean": mean, "ci95": ci95} | _change_json(each, effect) for each, (mean, ci95) in values.items()
    }


def _change_json(measure: _Measure, effect: Effect) -> Json:
    change = measure.told(effect)
    return {"difference": change._asdict() if change else None}


def _role_changes(effect: Effect) -> Json:
    changes = {each: effect.change(each.figure) or Estimate(0.0, None) for each in _OF_ROLES}
    return {
        each.key: {
            "whists_per_deal": change.mean if effect.summary.playings else None,
            "ci95": change.ci95 if each.touched(effect) >= ENOUGH else None,
            "count": effect.summary.roles[each.key].count,
            "touched": each.touched(effect),
        }
        for each, change in changes.items()
    }


def _verdict(page: StudyPage) -> Iterator[str]:
    """It names a difference only where the interval leaves out zero."""
    study = page.study
    if not study.others:
        yield msg("Every column has the rules as given, so there is nothing to compare.")
        return
    touched = {name: max(study.fixed[name].touched, study.adapted[name].touched) for name in study.others}
    if max(touched.values()) >= ENOUGH:
        yield from _findings(page)
    if few := [
        msg("{some} of {deals} under {rules}", some=deals, deals=study.deals, rules=name_of(name))
        for name, deals in touched.items()
        if deals < ENOUGH
    ]:
        yield msg("Too few deals touched the rule to tell what it does: {counts}.", counts=listed(few))
    if not study.setup.games and 0 in touched.values():
        yield msg("A rule about runs of deals, bombs or the pool shows only in whole games, with --games.")


def _findings(page: StudyPage) -> Iterator[str]:
    if (sets := page.study.sets_of_cards) < _ENOUGH_SETS:
        yield plural(
            "With only {n} set of cards an interval is a rough guess; a verdict takes {least}.",
            "With only {n} sets of cards an interval is a rough guess; a verdict takes {least}.",
            sets,
            least=_ENOUGH_SETS,
        )
        return
    if not page.setup.games:
        unclear = msg(
            "Against {rules}, these deals cannot tell whether any role gains or loses.", rules=name_of(page.reference)
        )
        yield _finding(page, _OF_ROLES) or unclear
        return
    yield _finding(page, [_SWING]) or msg("These games show no clear difference in the swing.")
    yield _finding(page, [_LENGTH]) or msg("These games show no clear difference in the length of a game.")
    if edge := page.of_stronger[-1:]:
        yield _finding(page, edge) or msg("These games show no clear difference in the stronger player's edge.")
        yield _finding(page, page.kinds) or msg(
            "These games show no clear difference in what any kind of player gains."
        )


def _finding(page: StudyPage, measures: Sequence[_Measure]) -> str:
    """What bots do about a rule comes first. Where that is lost in their luck, the same results may still tell."""
    if found := joined("; ", _clear_changes(page, page.study.adapted, measures)):
        return msg("Against {rules}, with bots that adapt: {found}.", rules=name_of(page.reference), found=found)
    if found := joined("; ", _clear_changes(page, page.study.fixed, measures)):
        return msg("Against {rules}, with the play held fixed: {found}.", rules=name_of(page.reference), found=found)
    return ""


def _clear_changes(page: StudyPage, effects: Mapping[str, Effect], measures: Sequence[_Measure]) -> Iterator[str]:
    """Each of one figure; but among several players, only the greatest gain and the greatest loss."""
    clear = [
        (change, column, measure)
        for column, measure in product(page.study.others, measures)
        if (change := measure.told(effects[column])) and change.is_clear
    ]
    if len(measures) > 1:
        clear.sort(key=lambda each: each[0].mean)
        clear = [each for each in clear[-1:] if each[0].mean > 0] + [each for each in clear[:1] if each[0].mean < 0]
    for change, column, measure in clear:
        more, less = _sentences(measure, page.stronger, rules=name_of(column), change=measure.written(change))
        yield more if change.mean > 0 else less


def _sentences(measure: _Measure, stronger: str | None, **facts: str) -> tuple[str, str]:
    """For a figure that has grown, and for one that has shrunk."""
    if measure is _SWING:
        return (
            msg("an evening swings more under {rules} ({change} whists)", **facts),
            msg("an evening swings less under {rules} ({change} whists)", **facts),
        )
    if measure is _LENGTH:
        return (
            msg("a game is longer under {rules} ({change} deals)", **facts),
            msg("a game is shorter under {rules} ({change} deals)", **facts),
        )
    if measure.key == "edge":
        return (
            msg("the edge of the stronger player, {bot}, is greater under {rules} ({change})", bot=stronger, **facts),
            msg("the edge of the stronger player, {bot}, is smaller under {rules} ({change})", bot=stronger, **facts),
        )
    if measure.is_of_a_role:
        return (
            msg("{role} gains most under {rules} ({change} whists a deal)", role=_ROLES[measure.key][1], **facts),
            msg("{role} loses most under {rules} ({change} whists a deal)", role=_ROLES[measure.key][1], **facts),
        )
    return (
        msg("{bot} gains most under {rules} ({change} whists a game)", bot=measure.key, **facts),
        msg("{bot} loses most under {rules} ({change} whists a game)", bot=measure.key, **facts),
    )


def _caveats(study: Study) -> Iterator[str]:
    setup, players = study.setup, len(study.setup.bots)
    for name, effect in study.fixed.items():
        for problem in _misfits(setup, effect):
            yield msg("With the play held fixed, under {rules}: {problem}", rules=name_of(name), problem=problem)
    for name, effect in study.adapted.items():
        if setup.games and (unfinished := effect.summary.playings - effect.summary.finished_games):
            yield plural(
                "Under {rules}, {n} game had to be broken off before the pools were full.",
                "Under {rules}, {n} games had to be broken off before the pools were full.",
                unfinished,
                rules=name_of(name),
            )
    if setup.games and any(rules.halves for rules in study.columns.values()):
        yield msg(
            "In a game of 1971 the roles count the forced contracts of the first half too, "
            "and time runs out after {deals} deals of the second.",
            deals=LAPS_IN_TIME * players,
        )
    if not setup.fixed_seats and setup.count % players:
        yield msg(
            "The last cards did not go round every seat; a multiple of {seats} is fairer to the players.", seats=players
        )
    if setup.games and study.kinds and not study.has_a_clear_leader:
        first, second, *_ = study.ranking
        yield msg(
            "{first} came out ahead, but these games cannot tell that it is stronger than {second}.",
            first=first,
            second=second,
        )
    if deaf := [bot for bot in ("random", "simple") if bot in setup.bots]:
        yield msg("Among these bots, {bots} cannot adapt to what the rules pay.", bots=listed(deaf))


def _misfits(setup: Setup, effect: Effect) -> Iterator[str]:
    if left_out := setup.count - effect.summary.playings:
        yield plural(
            "{n} of the {all} cannot be scored, and is left out of that column.",
            "{n} of the {all} cannot be scored, and are left out of that column.",
            left_out,
            all=_size(setup),
        )
    if effect.illegal:
        yield plural(
            "{n} deal would not have been legal; it is scored as played.",
            "{n} deals would not have been legal; they are scored as played.",
            effect.illegal,
        )
    if effect.redealt:
        yield plural(
            "the dealer would have changed at {n} deal; it is scored as dealt.",
            "the dealer would have changed at {n} deals; they are scored as dealt.",
            effect.redealt,
        )


def _size(setup: Setup) -> str:
    return plural("{n} game", "{n} games", setup.count) if setup.games else plural("{n} deal", "{n} deals", setup.count)


# The chart: what each column changes, as points with their intervals.

_MARGIN, _GAP, _ROW, _HEAD = 24, 12, 38, 50
_PLOT, _PANEL = 104, 196
"""The figures stand in what the plot leaves of its panel."""
_ACROSS = 4
_PLAYS = (msg("bots that adapt"), msg("the play held fixed"))


def study_chart(page: StudyPage) -> str:
    study = page.study
    left = _MARGIN + _GAP + max((length_of(heading_of(name), 12) for name in study.others), default=100)
    width = left + _ACROSS * (_PANEL + _GAP) + _MARGIN
    title = msg("The difference from {rules}, with 95% intervals", rules=name_of(page.reference))
    parts = [text(fitted(title, 16, width), _MARGIN, 32, 16, font_weight="bold")]
    for number, words in enumerate((page.title, rules_line(study.setup.rules))):
        parts.append(text(fitted(words, 12, width), _MARGIN, 52 + 17 * number, 12, FAINT))
    for play, words in enumerate(_PLAYS):
        start = _MARGIN + 170 * play
        parts += [*_mark(play, start + 14, 14, 88), text(words, start + 36, 92, 12)]
    parts.append(
        text(msg("The upright line is zero. A bold figure's interval leaves it out."), _MARGIN + 370, 92, 12, FAINT)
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


def _panel(study: Study, measure: _Measure, box: Box) -> Iterator[str]:
    """Zero is in the middle, and each panel has its own scale."""
    runs = [study.adapted] if measure == _LENGTH else [study.adapted, study.fixed]
    marks = [(row, play, run[name]) for row, name in enumerate(study.others) for play, run in enumerate(runs)]
    changes = [measure.told(effect) for _, _, effect in marks]
    middle, scale = box.left + _PLOT / 2, (_PLOT / 2 - 6) / _reach(changes)
    title = joined(", ", [measure.title, "%" if measure.is_share else ""])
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
