"""From records to seasons. A record is judged and summed up in one step, which a worker can take."""

from collections.abc import Iterable
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from tallyhand.cli.inputs import Inputs
from tallyhand.cli.origin import Origin
from tallyhand.cli.output import terminal
from tallyhand.cli.season.copies import Copies, fingerprint
from tallyhand.cli.season.dating import Dating
from tallyhand.cli.season.same import Same, check_names, meet, warn
from tallyhand.library.season import preference_record, scopone_record
from tallyhand.library.season.boards import on_other_terms, with_other_cards
from tallyhand.library.season.names import Names, tables_of
from tallyhand.library.season.preference_record import PreferenceRecord
from tallyhand.library.season.preference_season import PreferenceSeason
from tallyhand.library.season.scopone_record import ScoponeRecord, partners_of
from tallyhand.library.season.scopone_season import ScoponeSeason
from tallyhand.library.season.sittings import Label
from tallyhand.play.parallel import ordered_map
from tallyhand.records.problems import Problem
from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.records.scopone.scored import ScoponeScore
from tallyhand.records.text.source import Record
from tallyhand.records.verdict import Score, judge
from tallyhand.rules.house_rules import GameRules
from tallyhand.rules.wording import count

if TYPE_CHECKING:
    from tallyhand.cli.season.sheets import Sheet

_BATCH, _MOST_NOTES = 32, 5


class Summary(NamedTuple):
    record: PreferenceRecord | ScoponeRecord
    tables: list[tuple[str, ...]]
    notes: list[str]
    sheet: "Sheet | None"
    fingerprint: bytes | None


class Reading(NamedTuple):
    problems: list[Problem]
    rules: GameRules | None
    summary: Summary | None = None
    """None for a record with an error, or one that is not known to be of the period."""
    undated: Origin | None = None
    bystanders: tuple[str, ...] = ()
    """The players of a record that does not count."""
    is_ruled_out: bool = False
    """Whether a record with an error would not have counted anyway."""


class Seasons:
    def __init__(self, inputs: Inputs, same: Same, dating: Dating) -> None:
        self.inputs, self.same, self.dating = inputs, same, dating
        self.names, self.preference, self.scopone = Names(same.chains), PreferenceSeason(), ScoponeSeason()
        self.games: set[str] = set()
        """Those of which there is a record, in the period or not."""
        self.sheets: dict[Label, Sheet] = {}
        self.undated = self._ruled_out = 0
        self._copies = Copies()
        self._notes: dict[str, Origin] = {}

    @property
    def left_out(self) -> int:
        """The records and files with an error that might have counted."""
        return self.inputs.left_out - self._ruled_out

    def read(self, records: Iterable[Record], jobs: int, drawn: bool) -> None:
        work = partial(_read, self.inputs.overrides, Names(self.same.chains), self.dating, drawn)
        with closing(ordered_map(work, records, jobs, _BATCH)) as readings:
            for done, reading in enumerate(readings, 1):
                self._add(reading)
                terminal.progress("records read", done)
        self.preference.close()
        self.scopone.close()
        self._remark()

    def _add(self, reading: Reading) -> None:
        failed = any(problem.severity == "error" for problem in reading.problems)
        self.inputs.report(reading.problems)
        self.inputs.count(failed, reading.rules)
        if reading.rules and not failed:
            self.games.add(reading.rules.game)
        if reading.undated:
            self.undated += 1
            warn(f"{reading.undated} has no date, and is left out")
        if reading.summary is None:
            self._ruled_out += reading.is_ruled_out
            self.names.hear_of(reading.bystanders)
            return
        record, tables, notes, sheet, mark = reading.summary
        origin = Origin(*record.sitting.label[:2])
        meet(self.names, origin, tables)
        if mark:
            self._copies.add(mark, origin)
        for note in notes:
            self._notes.setdefault(note, origin)
        if sheet:
            self.sheets[record.sitting.label] = sheet
        if isinstance(record, PreferenceRecord):
            self.preference.add(record)
        else:
            self.scopone.add(record)

    def _remark(self) -> None:
        for note, origin in list(self._notes.items())[:_MOST_NOTES]:
            terminal.note(f"{origin}: {note}")
        if (more := len(self._notes) - _MOST_NOTES) > 0:
            terminal.note(f"'tallyhand score --total' shows {count(more, 'more note')} on these records")
        for board in with_other_cards(self.scopone.holdings):
            warn(f"the deals of board '{board}' are compared, but their cards are not the same")
        for holdings in (self.preference.holdings, self.scopone.holdings):
            for board in on_other_terms(holdings):
                warn(f"board '{board}' was played under different rules or table sizes; only like results are compared")
        for text in self._copies.warnings():
            warn(text)
        if self.names.known:
            check_names(self.names, self.same)


def _read(overrides: Overrides, names: Names, dating: Dating, drawn: bool, record: Record) -> Reading:
    verdict = judge(record, overrides)
    score, known = verdict.score, verdict.partial
    rules, players = (known.rules, known.players) if known else (None, ())
    if score is None:
        is_ruled_out = dating.period.is_bounded and dating.rules_out(record, Label.of(known).date if known else None)
        return Reading(verdict.problems, rules, bystanders=players, is_ruled_out=is_ruled_out)
    if dating.period.is_bounded:
        if not (date := Label.of(score).date):
            return Reading([], rules, undated=Origin(record.file, record.number), bystanders=players)
        if (held := dating.holds(date, record)) is not True:
            return Reading([held] if held else [], rules, bystanders=players)
    return Reading(verdict.problems, rules, _summary(score, names, drawn, fingerprint(score, record.text)))


def _summary(score: Score, names: Names, drawn: bool, mark: bytes | None) -> Summary:
    sheet = None
    if drawn:
        from tallyhand.cli.season.sheets import sheet_of

        sheet = sheet_of(score)
    if isinstance(score, ScoponeScore):
        ours, theirs = partners_of(score)
        nameless = ["no 'players' are named, so North, South, East and West are ranked"] * (score.form.players is None)
        return Summary(scopone_record.summary(score, names), [(*ours, *theirs)], score.notes + nameless, sheet, mark)
    return Summary(preference_record.summary(score, names), tables_of(score), [*score.hints, *score.notes], sheet, mark)
