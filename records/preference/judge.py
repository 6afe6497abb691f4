"""Runs a Preference record through the rules."""

from functools import partial

from tallyhand.records.heading import read_only
from tallyhand.records.preference.deal_judge import DealJudge
from tallyhand.records.preference.keys import PARTS, DealForm, RecordForm
from tallyhand.records.preference.scored import PreferenceScore, ScoredDeal
from tallyhand.records.preference.sheets import Expectations, starting_sheet
from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.records.text.nodes import Node
from tallyhand.records.values.reader import Reader, ReportedError
from tallyhand.rules.preference.allowed import rewriting_faults, switched_off
from tallyhand.rules.preference.amounts import figure
from tallyhand.rules.preference.contracts import ALL_PASS, LEVELS, Contract
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.result import Part, Result
from tallyhand.rules.preference.switches import CLASSIC, PRESETS, Rules
from tallyhand.rules.wording import count


def judge(reader: Reader, node: Node, overrides: Overrides) -> PreferenceScore | None:
    form = RecordForm(reader, node).read("players")
    has_players = form.require("players")
    reader.seat_players(form.players or ())
    form.read()
    own = form.own_rules(form.rules, CLASSIC, overrides)
    in_force = overrides.in_force(own)
    deals = [(part, deal) for part, name in PARTS.items() for deal in getattr(form, name.replace("-", "_")) or ()]
    if "rules" in form.unreadable and has_players:
        # What is wrong under every preset is wrong whatever rules were meant.
        presets = [rules for rules in PRESETS.values() if rules.halves or not (form.first_half or form.half_time)]
        reader.keep_common(partial(_judge_deals, form, deals, rules, rules) for rules in presets)
        return None
    if not has_players or form.unreadable & {"first-half", "half-time"} or not _halves_allowed(form, own, in_force):
        read_only(reader, DealForm, (deal for _, deal in deals))
        return None
    scorer = _judge_deals(form, deals, own, in_force)
    stake = form.stake if overrides.stake is None else overrides.stake
    score = PreferenceScore(form, stake, scorer.game, scorer.deals)
    score.bonus_asked_for = form.sets("talon-bonus") or "talon-bonus" in dict(overrides.switches)
    return score if in_force is own or reader.errors else score.under(in_force)


def _halves_allowed(form: RecordForm, *rule_sets: Rules) -> bool:
    used = [name for name, deals in (("first-half", form.first_half), ("half-time", form.half_time)) if deals]
    for rules in rule_sets:
        if used and not rules.halves:
            fault = switched_off(used[0], "halves", rules)
            form.error(used[0], fault.code, fault.message)
            return False
    return True


def _judge_deals(form: RecordForm, deals: list[tuple[Part, Node]], own: Rules, in_force: Rules) -> "Scorer":
    start = starting_sheet(form.sheet, own, in_force) if form.sheet else None
    whole = bool(form.first_half or form.half_time) or (form.first_half == [] and not form.deals and own.halves)
    scorer = Scorer(form.reader, Game.new(form.reader.names, own, start, whole), in_force)
    scorer.sheet_known = not form.unreadable & {"rules", "sheet", "target", "deals"}
    for number, (part, node) in enumerate(deals, 1):
        scorer.add(part, node, is_last=number == len(deals))
    if scorer.sheet_known:
        target, bound = own.target, scorer.game.target_bound
        if target is not None and bound is not None and target > bound:
            message = f"the target, {target}, is above the lowest hill after the first half, {figure(bound)}"
            form.reader.warn(form.nodes.get("target") or form.at("rules"), "target-too-high", message)
        if form.expect:
            scorer.expectations.check(form.expect)
    return scorer


class Scorer:
    """After an error the sheet is no longer known, but the deal still moves on, so that later deals can be judged."""

    def __init__(self, reader: Reader, game: Game, in_force: Rules) -> None:
        self.reader, self.game, self.in_force = reader, game, in_force
        self.deals: list[ScoredDeal] = []
        self.expectations = Expectations(reader, game)
        self.sheet_known = self.dealer_known = True
        self.end_reported = False

    def add(self, part: Part, node: Node, is_last: bool) -> None:
        """Judge the next deal, and write it in the game. Only the last may be unfinished."""
        self.reader.deal_number = len(self.deals) + 1
        self._add(part, node, is_last)
        self.reader.deal_number = None

    def _add(self, part: Part, node: Node, is_last: bool) -> None:
        self._check_turn(part, node)
        course, number = self.game.course, len(self.deals) + 1
        try:
            form = DealForm(self.reader, node).read()
        except ReportedError:
            self.deals.append(ScoredDeal(number, Deal(self.game), faulty=True))
            self.sheet_known = self.dealer_known = False
            return
        course.begin(part, form.dealt_by(course.dealer, is_first=not self.deals or not self.dealer_known))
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
