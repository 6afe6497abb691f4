"""Runs a Preference record through the rules: its deals, and the entries between them, one after another."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, takewhile

from tallyhand.records.heading import read_only
from tallyhand.records.missing_deals import NO_SKIPS, Skips, judged_minding_the_dealer
from tallyhand.records.preference.deal_judge import DealJudge
from tallyhand.records.preference.keys import (
    CHANGES,
    PARTS,
    ChangeForm,
    DealForm,
    RecordForm,
)
from tallyhand.records.preference.scored import PreferenceScore, ScoredChange, ScoredDeal
from tallyhand.records.preference.sheets import (
    MOST_CHANGES,
    Expectations,
    adjustments,
    names_of_balances,
    settled_sheet,
    starting_sheet,
)
from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.records.text.nodes import Mapping, Node, Scalar
from tallyhand.records.values.reader import Reader, ReportedError
from tallyhand.rules.engine import RuleError
from tallyhand.rules.preference.allowed import rewriting_faults, switched_off
from tallyhand.rules.preference.amounts import figure
from tallyhand.rules.preference.contracts import ALL_PASS, LEVELS, Contract
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.preference.game import Change, Game, switched_off_changes, table_faults
from tallyhand.rules.preference.result import Part, Result
from tallyhand.rules.preference.switches import CLASSIC, PRESETS, Rules
from tallyhand.rules.wording import msg, plural


def judge(reader: Reader, node: Node, overrides: Overrides) -> PreferenceScore | None:
    form = RecordForm(reader, node).read("players")
    reader.seat_players(names := _players(form))
    form.read("players", *[name for name in form.nodes if name != "expect"])  # which may name players who join
    own = form.own_rules(form.rules, CLASSIC, overrides)
    in_force = overrides.in_force(own)
    if (conflict := own.conflict or in_force.conflict) and "rules" not in form.unreadable:
        form.error("rules", "contradiction", conflict)
    lines = [
        (part, line)
        for part, nodes in zip(PARTS, (form.first_half, form.half_time, form.deals), strict=True)
        for line in nodes or ()
    ]
    if form.carried and "sheet" not in form.nodes:
        form.error("carried", "missing-key", msg("'carried' says where the 'sheet' comes from, and there is none"))
    scorer = None
    if "rules" in form.unreadable and names:
        # What is wrong under every preset is wrong whatever rules were meant.
        presets = [rules for rules in PRESETS.values() if rules.halves or not (form.first_half or form.half_time)]
        reader.keep_common(partial(_judge_lines, form, names, lines, rules, rules) for rules in presets)
    elif not names or form.unreadable & {"first-half", "half-time"} or not _halves_allowed(form, own, in_force):
        read_only(reader, DealForm, takewhile(lambda line: not _is_change(line), (line for _, line in lines)))
    else:
        scorer = judged_minding_the_dealer(reader, partial(_judge_lines, form, names, lines, own, in_force), len(names))
    form.read("expect")
    if scorer is None:
        return None
    _check_the_target(form, scorer)
    stake = form.stake if overrides.stake is None else overrides.stake
    score = PreferenceScore(form, stake, scorer.game, scorer.lines)
    score.bonus_asked_for = form.sets("talon-bonus") or "talon-bonus" in dict(overrides.switches)
    score.by_default = form.rules is None and overrides.preset is None
    return score if in_force is own or reader.errors else score.under(in_force)


def _players(form: RecordForm) -> tuple[str, ...]:
    """Empty if they cannot be read."""
    if "balance" in form.nodes and "players" not in form.nodes:
        with suppress(ReportedError):
            return names_of_balances(form)
    elif form.require("players"):
        return form.players or ()
    return ()


def _halves_allowed(form: RecordForm, *rule_sets: Rules) -> bool:
    for rules in rule_sets if form.first_half or form.half_time else ():
        if not rules.halves:
            fault = switched_off("first-half" if form.first_half else "half-time", "halves", rules)
            form.error(fault.fact, fault.code, fault.message)
            return False
    return True


def _judge_lines(
    form: RecordForm,
    names: tuple[str, ...],
    lines: list[tuple[Part, Node]],
    own: Rules,
    in_force: Rules,
    skips: Skips = NO_SKIPS,
) -> "Scorer":
    reader = form.reader
    if reader.players_changed:  # in an earlier judging
        reader.seat_players(names)
        reader.players_changed = False
    start = starting_sheet(form.sheet, own, in_force) if form.sheet else None
    if form.balance is not None:
        try:
            start = settled_sheet(form)
        except ReportedError:
            form.unreadable.add("balance")
    whole = bool(form.first_half or form.half_time) or (form.first_half == [] and not form.deals and own.halves)
    scorer = Scorer(reader, Game.new(names, own, start, whole, bool(form.carried)), in_force, skips)
    scorer.sheet_known = not form.unreadable & {"rules", "sheet", "balance", "target", "deals"}
    expected_at = form.expected_at(len(lines))
    for place in range(len(lines) + 1):
        if place == expected_at and (expect := form.read("expect").expect) and scorer.sheet_known:
            scorer.expectations.check(expect)
        if place < len(lines):
            scorer.add(*lines[place], is_last=place == len(lines) - 1)
    return scorer


def _check_the_target(form: RecordForm, scorer: "Scorer") -> None:
    if not scorer.sheet_known:
        return
    target, bound = scorer.game.rules.target, scorer.game.target_bound
    if target is not None and bound is not None and target > bound:
        message = msg(
            "the target, {target}, is above the lowest hill after the first half, {hill}",
            target=target,
            hill=figure(bound),
        )
        form.reader.warn(form.nodes.get("target") or form.at("rules"), "target-too-high", message)


def _is_change(node: Node) -> bool:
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
        if _is_change(node):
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
            message = msg("this entry is empty: it needs 'joins', 'leaves' or figures to 'adjust'")
            form.error("adjust", "missing-key", message)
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
            message = msg("the players may change {most} times in a record, and no more", most=MOST_CHANGES)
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
            self.reader.warn(node, "after-the-end", msg("the game was over before this deal"))
        if part is course.part or not self.dealer_known:
            return
        if list(Part).index(part) > list(Part).index(course.part):
            message = plural(
                "the {part} begins, but the {current} has {n} deal left",
                "the {part} begins, but the {current} has {n} deals left",
                course.deals_left(course.part),
                part=part.label,
                current=course.part.label,
            )
            self.reader.warn(node, "part-length", message)
        elif part is Part.HALF_TIME:
            self.reader.warn(node, "part-length", msg("the half-time is two laps, and this deal comes after them"))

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
