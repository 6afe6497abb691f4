"""Runs a Preference record through the rules."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import chain, takewhile
from typing import TypeAlias

from tallyhand.records.heading import read_only
from tallyhand.records.missing_deals import NO_SKIPS, Skips, judged_minding_the_dealer
from tallyhand.records.preference.deal_judge import DealJudge
from tallyhand.records.preference.keys import (
    CHANGES,
    PARTS,
    Adjust,
    ChangeForm,
    DealForm,
    Expect,
    RecordForm,
    SheetForm,
)
from tallyhand.records.preference.scored import PreferenceScore, ScoredChange, ScoredDeal
from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.records.text.nodes import Mapping, Node, Scalar, Sequence
from tallyhand.records.values.kinds import wrong_shape
from tallyhand.records.values.numbers import Figure
from tallyhand.records.values.players import node_of, table_of
from tallyhand.records.values.reader import Reader, ReportedError
from tallyhand.rules.cards import Seat
from tallyhand.rules.engine import RuleError
from tallyhand.rules.preference.allowed import rewriting_faults, switched_off
from tallyhand.rules.preference.amounts import Points, figure
from tallyhand.rules.preference.contracts import ALL_PASS, LEVELS, Contract
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.preference.game import ADJUSTMENT, Change, Game, switched_off_changes, table_faults
from tallyhand.rules.preference.result import Part, Result
from tallyhand.rules.preference.settlement import evened
from tallyhand.rules.preference.sheet import Entry, Sheet
from tallyhand.rules.preference.switches import CLASSIC, PRESETS, Rules
from tallyhand.rules.wording import count

# MERGED Sheets as people wrote them down: the one that a record starts from, and those that it expects.

MOST_CHANGES = 40
"""Of players, in one record. Each can divide the figures once more."""
MOST_PLAYERS = MOST_CHANGES + 4

Cell: TypeAlias = tuple[str, int, int | None]
"""A column, whose it is, and for whists against whom."""


def starting_sheet(form: SheetForm, *rule_sets: Rules) -> Sheet:
    reader = form.reader
    seats = range(len(reader.names))
    pool, hill, whists, bombs = form.pool or {}, form.hill or {}, form.whists or {}, form.bombs or {}
    _refuse_own_whists(form, [writer for writer, row in whists.items() if row.get(writer)])
    without_bombs = [rules for rules in rule_sets if not rules.blind]
    if any(bombs.values()) and without_bombs:
        fault = switched_off("bombs", "blind", without_bombs[0])
        form.error("bombs", fault.code, fault.message)
    return Sheet(
        [pool.get(seat, 0) for seat in seats],
        [hill.get(seat, 0) for seat in seats],
        [[whists.get(writer, {}).get(seat, 0) for seat in seats] for writer in seats],
        [bombs.get(seat, []) for seat in seats],
        tuple(seats),
    )


def adjustments(form: Adjust) -> tuple[Entry, ...]:
    whists = form.whists or {}
    _refuse_own_whists(form, [writer for writer, row in whists.items() if writer in row and row[writer].value])
    return (
        *(Entry(seat, "pool", each.value, ADJUSTMENT) for seat, each in (form.pool or {}).items()),
        *(Entry(seat, "hill", each.value, ADJUSTMENT) for seat, each in (form.hill or {}).items()),
        *(
            Entry(seat, "whists", each.value, ADJUSTMENT, other)
            for seat in whists
            for other, each in whists[seat].items()
        ),
    )


def _refuse_own_whists(form: SheetForm | Adjust, writers: list[Seat]) -> None:
    reader = form.reader
    for writer in writers:
        node = node_of(reader, node_of(reader, form.at("whists"), writer), writer)
        reader.error(node, "contradiction", f"{reader.names[writer]} can write whists only against the others")


def names_of_balances(form: RecordForm) -> tuple[str, ...]:
    """The players of a record that gives only its `balance`. With changes of players there may be more than four."""
    node = form.at("balance")
    if not isinstance(node, Mapping):
        raise wrong_shape(form.reader, node, "a balance for each name, or else the 'players'")
    names = Sequence([name for name, _ in node.pairs], node.start)
    if not 2 < len(names.items) <= MOST_PLAYERS:
        raise form.error("balance", "player-count", f"a game has 3 to {MOST_PLAYERS} balances, not {len(names.items)}")
    return table_of([len(names.items)], "Preference").read(form.reader, names)


def settled_sheet(form: RecordForm) -> Sheet:
    """For a game known only by its balances."""
    names, given = form.reader.names, form.balance or {}
    for other in ("sheet", "first-half", "half-time", "deals"):
        if getattr(form, other.replace("-", "_")):
            message = f"'balance' stands in place of '{other}'; to have a balance checked, put it under 'expect'"
            raise form.error("balance", "contradiction", message)
    figures = [given.get(seat) for seat in range(len(names))]
    written = [each.value if each else 0 for each in figures]
    balances = evened(
        written, [Fraction(1, each.denominator) if each and not each.is_fraction else 0 for each in figures]
    )
    if balances is None:
        message = f"the balances add up to {figure(sum(written))}, but what one player wins the others lose"
        raise form.error("balance", "contradiction", message)
    sheet = Sheet.blank(len(names))
    sheet.settled = tuple(balances)
    return sheet


class Expectations:
    """A slip on the sheet is carried into every later figure, so the same difference is reported only once."""

    def __init__(self, reader: Reader, game: Game) -> None:
        self.reader, self.game = reader, game
        self._carried: dict[Cell, Points] = {}

    def check(self, expect: Expect) -> None:
        for (column, seat, against), written, actual in self._figures(expect):
            carried, rounded = self._carried.pop((column, seat, against), None), column == "balance"
            if written.agrees_with(actual, rounded):
                continue
            self._carried[column, seat, against] = written.value - actual
            if carried is None or not written.agrees_with(actual + carried, rounded):
                names = self.game.names
                what = f"{column} is" if against is None else f"whists against {names[against]} are"
                message = f"{names[seat]}'s {what} {_shown(actual)}, but the record expects {figure(written.value)}"
                self.reader.differ(written.node, message)
        for seat, (bombs, node) in (expect.bombs or {}).items():
            if bombs != (held := self.game.sheet.bombs[seat]):
                message = f"{self.game.names[seat]} holds the bombs {held}, but the record expects {bombs}"
                self.reader.differ(node, message)

    def _figures(self, expect: Expect) -> Iterator[tuple[Cell, Figure, Points]]:
        sheet = self.game.sheet
        for column, written, actual in (("pool", expect.pool, sheet.pool), ("hill", expect.hill, sheet.hill)):
            for seat, each in written.items() if written else ():
                yield (column, seat, None), each, actual[seat]
        for writer, row in (expect.whists or {}).items():
            for seat, each in row.items():
                yield ("whists", writer, seat), each, sheet.whists[writer][seat]
        balances = self.game.balances if expect.balance else []
        for seat, each in (expect.balance or {}).items():
            yield ("balance", seat, None), each, balances[seat]


def _shown(amount: Points) -> str:
    exact = figure(amount)
    return f"{float(amount):.2f} ({exact})" if "/" in exact else exact


# MERGED The deals of a Preference record, and the entries between them, judged and written one after another.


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
