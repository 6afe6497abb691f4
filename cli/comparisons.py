"""`compare` of records, or of one hand."""

from collections.abc import Iterator, Sequence
from functools import partial

from tallyhand.cli.hand import Hand
from tallyhand.cli.inputs import Inputs
from tallyhand.cli.output import terminal
from tallyhand.cli.output.page import Page
from tallyhand.cli.output.printer import Printer
from tallyhand.cli.pages.preference.side_by_side import ComparisonPage, ComparisonTotalsPage
from tallyhand.cli.pages.scopone.side_by_side import ScoponeComparisonPage, ScoponeTotalsPage
from tallyhand.cli.season.same import Same
from tallyhand.cli.season.tallying import show_totals, tallying
from tallyhand.cli.status import Status
from tallyhand.library.compared_totals import ComparedTotals, Gist
from tallyhand.library.comparing import Judging, Switches, can_score, compared, dropped_switches, own_flags
from tallyhand.library.origin import Origin
from tallyhand.library.season.sittings import Sitting
from tallyhand.library.season.totals import PreferenceTotals, ScoponeTotals
from tallyhand.records.preference.comparison import Comparison
from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.records.rule_choice.variations import Column, Variation, columns_for
from tallyhand.records.scopone.comparison import ScoponeComparison
from tallyhand.records.text.source import Record
from tallyhand.records.verdict import Score, Verdict, judge
from tallyhand.rules.house_rules import spelt
from tallyhand.rules.wording import listed


class Comparisons:
    """Each variation applies to the records of its own game. A record to which none applies is passed over."""

    def __init__(self, paths: Sequence[str], hand: Hand, inputs: Inputs, variations: Sequence[Variation]) -> None:
        self.paths, self.hand, self.inputs, self.variations = paths, hand, inputs, variations
        self._applied: set[str] = set()
        self._games: set[str] = set()
        self._advised: list[Switches] = []

    def show_each(self, printer: Printer) -> None:
        for origin, _, each in self._each():
            if each.scores and isinstance(each, Comparison):
                printer.show(ComparisonPage(each, origin))
            elif each.scores and isinstance(each, ScoponeComparison):
                printer.show(ScoponeComparisonPage(each, origin))

    def show_totals(self, printer: Printer, same: Same) -> None:
        gists, pages = dict[Sitting, Gist](), list[Page]()
        with tallying(self.inputs, same) as tally:
            for origin, whole, each in self._each():
                if each.refusals:
                    self.inputs.remark("unscored", origin)
                    terminal.note(
                        f"{origin} is left out of every column: it cannot be scored under {listed(each.refusals)}"
                    )
                else:
                    gists[tally.add(each.own, whole)] = Gist.of(each, tally.names)
        if tally.preference.sittings:
            pages.append(ComparisonTotalsPage(ComparedTotals(PreferenceTotals, tally.preference, gists, tally.names)))
        if tally.scopone.sittings:
            pages.append(ScoponeTotalsPage(ComparedTotals(ScoponeTotals, tally.scopone, gists, tally.names)))
        show_totals(pages, tally, printer)

    def _each(self) -> Iterator[tuple[Origin, Score, Comparison | ScoponeComparison]]:
        """Each with its whole record, since it may be of one deal."""
        inputs, flags = self.inputs, self.inputs.overrides
        for record in self.hand.records(self.paths, inputs):
            judging = partial(self._judged, record)
            inputs.overrides = own_flags(judging, flags, self.variations)
            for origin, own in inputs.scores([self._under(record, inputs.overrides)]):
                if not self._applies_to(origin, own):
                    continue
                columns = columns_for(own.rules, self.variations)
                comparison = compared(own, judging, flags, columns, inputs.deal)
                if comparison.refusals:
                    inputs.status = max(inputs.status, Status.RECORD_ERROR)
                    inputs.report(dict.fromkeys(each for found in comparison.refusals.values() for each in found))
                    self._advise(
                        origin, own, judging, flags, [each for each in columns if each.key in comparison.refusals]
                    )
                if comparison.mismatches:
                    inputs.count(origin, comparison.mismatches, None)
                    inputs.report(dict.fromkeys(comparison.mismatches))
                yield origin, own, comparison
                self._note(origin, comparison)
        self._refuse_unapplied()

    def _advise(self, origin: Origin, own: Score, judging: Judging, flags: Overrides, refusing: list[Column]) -> None:
        """Each set of switches is searched for and told once."""
        for column in refusing:
            if any(can_score(judging, flags, column, switches) for switches in self._advised):
                continue
            if switches := dropped_switches(own, judging, flags, column):
                self._advised.append(switches)
                advice = " ".join(f"--set {name}={spelt(value)}" for name, value in switches)
                self.inputs.note(
                    origin, [f"{column.key} lacks a rule that was played; {advice} keeps it in every column"]
                )

    def _under(self, record: Record, overrides: Overrides) -> Record:
        return record if self.paths else self.hand.record_under(overrides)

    def _judged(self, record: Record, overrides: Overrides) -> Verdict:
        return judge(self._under(record, overrides), overrides)

    def _applies_to(self, origin: Origin, score: Score) -> bool:
        applying = [each.switch for each in self.variations if each.applies_to(score.rules)]
        self._applied.update(applying)
        self._games.add(game := score.rules.game)
        if not applying:
            why = "whist conventions belong to Preference" if self._of_conventions else "none of its rules is varied"
            self.inputs.note(origin, [f"{game} is passed over: {why}"])
            self.inputs.remark("other-game", origin)
        return bool(applying)

    @property
    def _of_conventions(self) -> bool:
        return [each.switch for each in self.variations] == ["convention"]

    def _note(self, origin: Origin, comparison: Comparison | ScoponeComparison) -> None:
        self.inputs.note_score(origin, comparison.own)
        if not self._of_conventions:
            self.inputs.note(origin, (note for score in comparison.scores.values() for note in score.notes))

    def _refuse_unapplied(self) -> None:
        if not self._games or self.inputs.left_out:
            return
        for each in self.variations:
            if each.switch in self._applied:
                continue
            if self._of_conventions:
                self.inputs.fail("there is no record of Preference here; --vary compares the rules of Scopone")
            else:
                self.inputs.fail(f"{next(iter(each.values))} is a rule of the other game, and was not applied")
