"""Runs a Preference record through the rules."""

from functools import partial

from tallyhand.records.heading import read_only
from tallyhand.records.preference.deal import judge_deal, refuse
from tallyhand.records.preference.keys import DealForm, RecordForm
from tallyhand.records.preference.scored import PreferenceDeal, PreferenceScore
from tallyhand.records.preference.sheets import Expectations, starting_sheet
from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.records.text.nodes import Node
from tallyhand.records.values.reader import Reader, ReportedError
from tallyhand.rules.preference.allowed import rewriting_faults, switched_off
from tallyhand.rules.preference.amounts import figure
from tallyhand.rules.preference.contracts import ALL_PASS, LEVELS, Contract
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.result import Part, Result
from tallyhand.rules.preference.switches import CLASSIC, PRESETS, Rules
from tallyhand.rules.wording import count


def judge(reader: Reader, node: Node, overrides: Overrides) -> PreferenceScore | None:
    form = RecordForm(reader, node).read("players")
    form.require("players")
    reader.seat_players(form.players or ())
    form.read()
    own = form.own_rules(form.rules, CLASSIC, overrides)
    in_force = overrides.in_force(own)
    parts = {Part.FIRST_HALF: form.first_half, Part.HALF_TIME: form.half_time, Part.SECOND_HALF: form.deals}
    deals = [(part, deal) for part, nodes in parts.items() for deal in nodes or ()]
    if "rules" in form.unreadable and "players" not in form.unreadable:
        # What is wrong under every preset is wrong whatever rules were meant.
        presets = [rules for rules in PRESETS.values() if rules.halves or not (form.first_half or form.half_time)]
        reader.keep_common(partial(_judge_by, form, deals, rules) for rules in presets)
        return None
    if form.unreadable & {"players", "first-half", "half-time"} or not _halves_allowed(form, own, in_force):
        read_only(reader, DealForm, (deal for _, deal in deals))
        return None
    judged = _Judge(form, own, in_force)
    judged.run(deals)
    stake = form.stake if overrides.stake is None else overrides.stake
    score = PreferenceScore(form.title or "", stake, judged.game, judged.deals)
    score.bonus_asked_for = form.sets("talon-bonus") or "talon-bonus" in dict(overrides.switches)
    return score if in_force is own or reader.errors else score.under(in_force)


def _judge_by(form: RecordForm, deals: list[tuple[Part, Node]], rules: Rules) -> None:
    _Judge(form, rules, rules).run(deals)


def _halves_allowed(form: RecordForm, *rule_sets: Rules) -> bool:
    used = [name for name, deals in (("first-half", form.first_half), ("half-time", form.half_time)) if deals]
    for rules in rule_sets:
        if used and not rules.halves:
            fault = switched_off(used[0], "halves", rules)
            form.error(used[0], fault.code, fault.message)
            return False
    return True


class _Judge:
    """After an error the sheet is no longer known, but the deal still moves on, so that later deals can be judged."""

    def __init__(self, form: RecordForm, own: Rules, in_force: Rules) -> None:
        self.form, self.reader, self.in_force = form, form.reader, in_force
        start = starting_sheet(form.sheet, own, in_force) if form.sheet else None
        whole = bool(form.first_half or form.half_time) or (form.first_half == [] and not form.deals and own.halves)
        self.game = Game(self.reader.names, own, start, whole)
        self.deals: list[PreferenceDeal] = []
        self.expectations = Expectations(self.reader, self.game)
        self.sheet_known = not form.unreadable & {"rules", "sheet", "target", "deals"}
        self.dealer_known = True
        self.end_reported = False

    def run(self, deals: list[tuple[Part, Node]]) -> None:
        for part, node in deals:
            self._check_turn(part, node)
            try:
                form = DealForm(self.reader, node).read()
            except ReportedError:
                self.deals.append(PreferenceDeal(len(self.deals) + 1, part, self.game.course.seating, faulty=True))
                self.sheet_known = self.dealer_known = False
                continue
            self._judge(form, part, is_last=len(self.deals) + 1 == len(deals))
        if not self.sheet_known:
            return
        target, bound = self.game.rules.target, self.game.target_bound
        if target is not None and bound is not None and target > bound:
            message = f"the target, {target}, is above the lowest hill after the first half, {figure(bound)}"
            self.reader.warn(self.form.nodes.get("target") or self.form.at("rules"), "target-too-high", message)
        if self.form.expect:
            self.expectations.check(self.form.expect)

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

    def _judge(self, form: DealForm, part: Part, is_last: bool) -> None:
        game, course = self.game, self.game.course
        course.begin(part, form.dealt_by(course.dealer, is_first=not self.deals or not self.dealer_known))
        self.dealer_known = form.dealer is not None or (self.dealer_known and "dealer" not in form.unreadable)
        deal = PreferenceDeal(len(self.deals) + 1, part, course.seating)
        self.deals.append(deal)
        try:
            if not self.dealer_known:
                raise ReportedError
            judge_deal(form, deal, game, is_last)
            if deal.finished and deal.result:
                if self.in_force is not game.rules:
                    refuse(form, rewriting_faults(deal.result, self.in_force))
                deal.written = game.write(deal.result)
        except ReportedError:
            self.sheet_known, deal.finished, deal.faulty = False, False, True
            self._pass_over(form, deal)
        if form.expect and self.sheet_known:
            self.expectations.check(form.expect)

    def _pass_over(self, form: DealForm, deal: PreferenceDeal) -> None:
        """Move the deal on as a deal of this kind would, assuming whatever asks least of the next one."""
        auction = form.auction or []
        has_declarer = {"declarer", "whisters", "half-whist"} & form.nodes.keys() or any(call.bid for call in auction)
        is_all_pass = form.contract == ALL_PASS or (form.contract is None and not has_declarer)
        unclear = form.contract is None and not has_declarer and not auction
        if unclear and deal.part is Part.SECOND_HALF and self.game.rules.dealer_stays:
            self.dealer_known = False
        self.game.course.advance(Result(deal.seating, ALL_PASS if is_all_pass else Contract(LEVELS[0]), deal.part))
