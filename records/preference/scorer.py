"""The deals of a Preference record, and the entries between them, judged and written one after another."""

from collections.abc import Iterator
from itertools import chain

from tallyhand.records.missing_deals import NO_SKIPS, Skips
from tallyhand.records.preference.deal_judge import DealJudge
from tallyhand.records.preference.keys import CHANGES, ChangeForm, DealForm
from tallyhand.records.preference.scored import ScoredChange, ScoredDeal
from tallyhand.records.preference.sheets import MOST_CHANGES, Expectations, adjustments
from tallyhand.records.text.nodes import Mapping, Node, Scalar
from tallyhand.records.values.reader import Reader, ReportedError
from tallyhand.rules.errors import RuleError
from tallyhand.rules.preference.allowed import rewriting_faults
from tallyhand.rules.preference.changes import Change, switched_off_changes, table_faults
from tallyhand.rules.preference.contracts import ALL_PASS, LEVELS, Contract
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.result import Part, Result
from tallyhand.rules.preference.switches import Rules
from tallyhand.rules.wording import count


def is_change(node: Node) -> bool:
    """Whether an item of the deals is an entry that is no deal."""
    for key, _ in node.pairs if isinstance(node, Mapping) else ():
        if isinstance(key, Scalar) and key.text not in DealForm.keys and ChangeForm.name_of(key.text) in CHANGES:
            return True
    return False


class Scorer:
    """After an error the sheet is no longer known, but the deal still moves on, so that later deals can be judged."""

    def __init__(self, reader: Reader, game: Game, in_force: Rules, skips: Skips = NO_SKIPS) -> None:
        self.reader, self.game, self.in_force, self.skips = reader, game, in_force, skips
        self.lines: list[ScoredDeal | ScoredChange] = []
        self.deals: list[ScoredDeal] = []
        self.expectations = Expectations(reader, game)
        self.sheet_known = self.dealer_known = self.table_known = True
        self.end_reported = False
        self.changes_of_players = 0

    def add(self, part: Part, node: Node, is_last: bool) -> None:
        """Judge the next deal or entry, and write it in the game. Only the last deal may be unfinished."""
        if not self.table_known:
            return
        if is_change(node):
            self._add_change(part, ChangeForm(self.reader, node))
            return
        self.reader.deal_number = len(self.deals) + 1
        self._add_deal(part, node, is_last)
        self.lines.append(self.deals[-1])
        self.reader.deal_number = None

    def dealer_of(self, number: int) -> str:
        return self.deals[number - 1].dealer_name

    def _add_change(self, part: Part, form: ChangeForm) -> None:
        reader, course = self.reader, self.game.course
        form.read(*(name for name in ChangeForm.keys if name != "expect"))
        change = Change(adjustments(form.adjust) if form.adjust else (), form.leaves, form.joins)
        impossible = list(self._table_faults(change))
        forbidden = next(chain(*(switched_off_changes(change, rules) for rules in (course.rules, self.in_force))), None)
        for fault in [forbidden] if forbidden else impossible:
            form.error(fault.fact, fault.code, fault.message)
        if change == Change() and not form.unreadable:
            form.error(
                "adjust", "missing-key", "this entry is empty: it needs 'joins', 'leaves' or figures to 'adjust'"
            )
        if impossible or form.unreadable - {"adjust"}:  # without knowing who sits, no later name can be judged
            self.table_known = self.sheet_known = False
            reader.seat_players(())
            reader.players_changed = True
            return
        self.sheet_known &= not form.unreadable and not forbidden
        self.lines.append(ScoredChange(len(self.deals), part, form, change, self.game.change(change)))
        if change.moves_players:
            reader.seat_players(course.names, course.table)
            reader.players_changed = True
        form.read("expect")
        if form.expect and self.sheet_known:
            self.expectations.check(form.expect)

    def _table_faults(self, change: Change) -> Iterator[RuleError]:
        self.changes_of_players += change.moves_players
        if change.moves_players and self.changes_of_players > MOST_CHANGES:
            message = f"the players may change {MOST_CHANGES} times in a record, and no more"
            yield RuleError("too-big", message, "leaves" if change.joins is None else "joins")
        yield from table_faults(change, self.game.course)

    def _add_deal(self, part: Part, node: Node, is_last: bool) -> None:
        self._check_turn(part, node)
        course, number = self.game.course, len(self.deals) + 1
        try:
            form = DealForm(self.reader, node).read()
        except ReportedError:
            self.deals.append(ScoredDeal(number, Deal(self.game), faulty=True))
            self.sheet_known = self.dealer_known = False
            return
        due = course.dealer
        if number in self.skips:
            due, self.sheet_known = (course.seating.others(due) * 2)[self.skips[number] - 1], False
        course.begin(part, form.dealt_by(due, is_first=not self.deals or not self.dealer_known))
        self.dealer_known = form.dealer is not None or (self.dealer_known and "dealer" not in form.unreadable)
        if self.dealer_known:
            self._judge(DealJudge(form, number, self.game, is_last))
        else:
            self.deals.append(ScoredDeal(number, Deal(self.game), form))
            self._pass_over(form)
        if form.expect and self.sheet_known:
            self.expectations.check(form.expect)

    def _check_turn(self, part: Part, node: Node) -> None:
        course = self.game.course
        if self.sheet_known and self.game.finished and not self.end_reported:
            self.end_reported = True
            self.reader.warn(node, "after-the-end", "the game was over before this deal")
        if part is course.part or not self.dealer_known:
            return
        if list(Part).index(part) > list(Part).index(course.part):
            left = count(course.deals_left(course.part), "deal")
            self.reader.warn(
                node, "part-length", f"the {part.value} begins, but the {course.part.value} has {left} left"
            )
        elif part is Part.HALF_TIME:
            self.reader.warn(node, "part-length", "the half-time is two laps, and this deal comes after them")

    def _judge(self, judge: DealJudge) -> None:
        self.deals.append(deal := judge.deal)
        try:
            judge.judge()
            if deal.result and not judge.unfinished:
                if self.in_force is not self.game.rules:
                    judge.refuse(rewriting_faults(deal.result, self.in_force))
                deal.written = self.game.write(deal.result)
        except ReportedError:
            self._pass_over(judge.form)

    def _pass_over(self, form: DealForm) -> None:
        """Move the deal on as a deal of this kind would, assuming whatever asks least of the next one."""
        self.sheet_known, self.deals[-1].faulty = False, True
        course, auction = self.game.course, form.auction or []
        has_declarer = {"declarer", "whisters", "half-whist"} & form.nodes.keys() or any(call.bid for call in auction)
        is_all_pass = form.contract == ALL_PASS or (form.contract is None and not has_declarer)
        unclear = form.contract is None and not has_declarer and not auction
        if unclear and course.part is Part.SECOND_HALF and course.rules.dealer_stays:
            self.dealer_known = False
        course.advance(Result(course.seating, ALL_PASS if is_all_pass else Contract(LEVELS[0]), course.part))
