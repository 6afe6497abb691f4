"""Runs a Preference record through the rules."""

from contextlib import suppress
from functools import partial
from itertools import takewhile

from tallyhand.records.heading import read_only
from tallyhand.records.missing_deals import NO_SKIPS, Skips, judged_minding_the_dealer
from tallyhand.records.preference.keys import PARTS, DealForm, RecordForm
from tallyhand.records.preference.scored import PreferenceScore
from tallyhand.records.preference.scorer import Scorer, is_change
from tallyhand.records.preference.sheets import names_of_balances, settled_sheet, starting_sheet
from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.records.text.nodes import Node
from tallyhand.records.values.reader import Reader, ReportedError
from tallyhand.rules.preference.allowed import switched_off
from tallyhand.rules.preference.amounts import figure
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.result import Part
from tallyhand.rules.preference.switches import CLASSIC, PRESETS, Rules


def judge(reader: Reader, node: Node, overrides: Overrides) -> PreferenceScore | None:
    form = RecordForm(reader, node).read("players")
    reader.seat_players(names := _players(form))
    form.read("players", *(name for name in form.nodes if name != "expect"))  # which may name players who join
    own = form.own_rules(form.rules, CLASSIC, overrides)
    in_force = overrides.in_force(own)
    lines = [(part, line) for part, name in PARTS.items() for line in getattr(form, name.replace("-", "_")) or ()]
    if form.carried and "sheet" not in form.nodes:
        form.error("carried", "missing-key", "'carried' says where the 'sheet' comes from, and there is none")
    scorer = None
    if "rules" in form.unreadable and names:
        # What is wrong under every preset is wrong whatever rules were meant.
        presets = [rules for rules in PRESETS.values() if rules.halves or not (form.first_half or form.half_time)]
        reader.keep_common(partial(_judge_lines, form, names, lines, rules, rules) for rules in presets)
    elif not names or form.unreadable & {"first-half", "half-time"} or not _halves_allowed(form, own, in_force):
        read_only(reader, DealForm, takewhile(lambda line: not is_change(line), (line for _, line in lines)))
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
    used = [name for name, deals in (("first-half", form.first_half), ("half-time", form.half_time)) if deals]
    for rules in rule_sets:
        if used and not rules.halves:
            fault = switched_off(used[0], "halves", rules)
            form.error(used[0], fault.code, fault.message)
            return False
    return True


def _judge_lines(
    form: RecordForm,
    names: tuple[str, ...],
    lines: list[tuple[Part, Node]],
    own: Rules,
    in_force: Rules,
    skips: Skips = NO_SKIPS,
) -> Scorer:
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
    scorer = Scorer(reader, Game.new(names, own, start, whole), in_force, skips)
    scorer.sheet_known = not form.unreadable & {"rules", "sheet", "balance", "target", "deals"}
    expected_at = form.expected_at(len(lines))
    for place in range(len(lines) + 1):
        if place == expected_at and (expect := form.read("expect").expect) and scorer.sheet_known:
            scorer.expectations.check(expect)
        if place < len(lines):
            scorer.add(*lines[place], is_last=place == len(lines) - 1)
    return scorer


def _check_the_target(form: RecordForm, scorer: Scorer) -> None:
    if not scorer.sheet_known:
        return
    target, bound = scorer.game.rules.target, scorer.game.target_bound
    if target is not None and bound is not None and target > bound:
        message = f"the target, {target}, is above the lowest hill after the first half, {figure(bound)}"
        form.reader.warn(form.nodes.get("target") or form.at("rules"), "target-too-high", message)
