"""From records to seasons. A record is judged and summed up in one step, which a worker can take."""

from collections.abc import Iterable
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from tallyhand.cli.inputs import Inputs
from tallyhand.cli.output import terminal
from tallyhand.cli.season.dating import Dating
from tallyhand.cli.season.same import Same
from tallyhand.cli.season.tallying import tallying
from tallyhand.library.season.boards import unlike
from tallyhand.library.season.names import Names
from tallyhand.library.season.preference import PreferenceSeason
from tallyhand.library.season.scopone import ScoponeSeason
from tallyhand.library.season.sittings import Label, Sitting
from tallyhand.library.season.tally import Tally, sitting_of
from tallyhand.library.sources import Origin
from tallyhand.play.parallel import ordered_map
from tallyhand.records.problems import Problem
from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.records.text.files import Record
from tallyhand.records.verdict import Score, is_preference, judge
from tallyhand.rules.house_rules import GameRules
from tallyhand.rules.wording import count

if TYPE_CHECKING:
    from tallyhand.cli.season.sheets import Sheet

_BATCH, _MOST_NOTES = 32, 5


class Reading(NamedTuple):
    origin: Origin
    problems: list[Problem]
    rules: GameRules | None
    tables: list[tuple[str, ...]]
    sitting: Sitting | None = None
    """None for a record with an error."""
    matters: bool = True
    """False for one that is clearly of another time."""
    notes: tuple[str, ...] = ()
    sheet: "Sheet | None" = None


class Seasons:
    def __init__(
        self, inputs: Inputs, same: Same, dating: Dating, paths: Iterable[str], jobs: int, drawn: bool
    ) -> None:
        self.inputs = inputs
        self.games: set[str] = set()
        """Those of which there is a record, in the period or not."""
        self.sheets: dict[Label, Sheet] = {}
        self._notes: dict[str, Origin] = {}
        work = partial(_read, inputs.overrides, Names(same.chains), dating, drawn)
        with (
            tallying(inputs, same) as tally,
            closing(ordered_map(work, inputs.records(paths), jobs, _BATCH)) as readings,
        ):
            for done, reading in enumerate(readings, 1):
                self._add(reading, tally)
                terminal.progress("records read", done)
        self.tally, self.preference, self.scopone = (
            tally,
            PreferenceSeason(tally.preference),
            ScoponeSeason(tally.scopone),
        )
        self._remark()

    def _add(self, reading: Reading, tally: Tally) -> None:
        origin, sitting = reading.origin, reading.sitting
        self.inputs.report(reading.problems)
        self.inputs.count(origin, reading.problems, reading.rules, reading.matters)
        if sitting and reading.rules:
            self.games.add(reading.rules.game)
            tally.sittings.append(sitting)
        if sitting is None or not sitting.counts:
            tally.names.hear_of(name for table in reading.tables for name in table)
            if sitting and not sitting.label.date:
                self.inputs.remark("undated", origin)
            return
        tally.names.meet(reading.tables, str(origin))
        for note in reading.notes:
            self._notes.setdefault(note, origin)
        if reading.sheet:
            self.sheets[sitting.label] = reading.sheet

    def _remark(self) -> None:
        for note, origin in list(self._notes.items())[:_MOST_NOTES]:
            terminal.note(f"{origin}: {note}")
        if (more := len(self._notes) - _MOST_NOTES) > 0:
            terminal.note(f"'tallyhand score --total' shows {count(more, 'more note')} on these records")
        for label in (*unlike(self.preference.holdings), *unlike(self.scopone.holdings)):
            self.inputs.remark("unlike-boards", label.origin)


def _read(overrides: Overrides, names: Names, dating: Dating, drawn: bool, record: Record) -> Reading:
    verdict = judge(record, overrides)
    score, known = verdict.score, verdict.partial
    origin, rules = Origin(record.file, record.number), known.rules if known else None
    if score is None:
        is_ruled_out = dating.period.is_bounded and dating.rules_out(record, Label.of(known).date if known else None)
        return Reading(origin, verdict.problems, rules, [known.players] if known else [], matters=not is_ruled_out)
    reading = Reading(origin, verdict.problems, rules, names.tables_of(score))
    if dating.period.is_bounded:
        date = Label.of(score).date
        if isinstance(held := bool(date) and dating.holds(date, record), Problem):
            return reading._replace(problems=[held])
        if not held:
            sitting = sitting_of(score, score, names)
            sitting.counts = False
            errors = [problem for problem in verdict.problems if problem.severity == "error"]
            return reading._replace(problems=errors, sitting=sitting, matters=False)
    if drawn:
        from tallyhand.cli.season.sheets import sheet_of

        reading = reading._replace(sheet=sheet_of(score))
    return reading._replace(sitting=sitting_of(score, score, names, with_play=True), notes=_notes_on(score))


def _notes_on(score: Score) -> tuple[str, ...]:
    if is_preference(score):
        return *score.hints, *score.notes
    nameless = ["no 'players' are named, so North, South, East and West are ranked"] * (score.form.players is None)
    return *score.notes, *nameless
