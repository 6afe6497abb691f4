"""A game: deals written on a sheet, one after another."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from tallyhand.rules.cards import Seat
from tallyhand.rules.preference.all_pass_entries import bombs_earned, doubled_if_blind, write_all_pass
from tallyhand.rules.preference.amounts import Points
from tallyhand.rules.preference.changes import Change, write_change
from tallyhand.rules.preference.contract_entries import ContractEntries
from tallyhand.rules.preference.course import Course
from tallyhand.rules.preference.result import Part, Result
from tallyhand.rules.preference.settlement import balances
from tallyhand.rules.preference.sheet import Entry, Sheet
from tallyhand.rules.preference.switches import Rules

_blank = cache(Sheet.blank)


class WrittenDeal(NamedTuple):
    result: Result
    entries: list[Entry]
    value: int
    """A contract's value or an all-pass's price, with bombs and blind play in it."""
    bomb_used: int
    bombs_earned: Mapping[Seat, int]

    def gains(self, scale: int) -> list[Points]:
        """What it did to each balance."""
        return balances(self.alone(), scale)

    def alone(self) -> Sheet:
        """A sheet with nothing else on it."""
        seating = self.result.seating
        return Sheet.blank(len(seating.names), seating.table).plus(self.entries)


@dataclass
class Game:
    """It writes what it is given: `legality.faults` says first whether a result can be true."""

    course: Course
    sheet: Sheet
    _start: Sheet
    target_setter: Seat | None = None
    target_bound: Points | None = None

    @classmethod
    def new(cls, names: tuple[str, ...], rules: Rules, start: Sheet | None = None, whole: bool = False) -> "Game":
        start = start or _blank(len(names))
        return cls(Course.new(names, rules, whole), start.copy(), start)

    def copy(self) -> "Game":
        return Game(self.course.copy(), self.sheet.copy(), self._start, self.target_setter, self.target_bound)

    def restarted(self, rules: Rules) -> "Game":
        """Before its first deal, and under these rules."""
        return Game.new(self.names[: len(self._start.pool)], rules, self._start, self.course.whole)

    @property
    def names(self) -> tuple[str, ...]:
        return self.course.names

    @property
    def rules(self) -> Rules:
        return self.course.rules

    @property
    def start(self) -> Sheet:
        """A copy of the sheet before the first deal."""
        return self._start.copy()

    @property
    def balances(self) -> list[Points]:
        return balances(self.sheet, self.rules.scale)

    @property
    def finished(self) -> bool:
        rules, sheet = self.rules, self.sheet
        if sheet.settled or (rules.halves and self.course.lap_ended):
            return True
        if rules.target is None or self.course.part is not Part.SECOND_HALF:
            return False
        pools = [sheet.pool[seat] for seat in sheet.table]
        if rules.halves:
            return min(pools) >= rules.target and max(sheet.hill) <= 0
        return sum(pools) >= len(pools) * rules.target if rules.aid == "off" else min(pools) >= rules.target

    def write(self, result: Result) -> WrittenDeal:
        self.course.begin(result.part, result.seating.dealer)
        self.sheet.entries = []
        deal = self._write_on(self.sheet, result)
        self.course.advance(result)
        if result.part is Part.FIRST_HALF and self.course.part is not Part.FIRST_HALF:
            hills = self.sheet.hill
            self.target_setter, self.target_bound = hills.index(max(hills)), min(hills)
        return deal

    def change(self, change: Change) -> list[Entry]:
        """Write an entry that is no deal, and tell what it wrote."""
        self.sheet.entries = []
        write_change(self.sheet, self.course, change)
        return self.sheet.entries

    def balances_after(self, result: Result) -> list[Points]:
        """The balances that this result of the next deal would leave. The game stays as it is."""
        sheet = self.sheet.copy()
        self._write_on(sheet, result)
        return balances(sheet, self.rules.scale)

    def gains(self, result: Result) -> list[Points]:
        """What it would do to each balance."""
        return self._write_on(self.sheet.copy(), result).gains(self.rules.scale)

    def _write_on(self, sheet: Sheet, result: Result) -> WrittenDeal:
        sheet.write(result.seating.dealer, "hill", result.misdeals, "misdeal")
        for seat in result.table_talk:
            sheet.write(seat, "hill", 1, "table talk")
        for seat, points in (result.penalties or {}).items():
            sheet.write(seat, "hill", points, "agreed penalty")
        if result.declarer is None:
            return self._write_all_pass(sheet, result)
        contract = ContractEntries(sheet, result, result.declarer, self.rules)
        contract.write()
        if result.made and self.course.uncovered:
            contract.write_excess()
        return WrittenDeal(result, sheet.entries, contract.value, contract.bomb, {})

    def _write_all_pass(self, sheet: Sheet, result: Result) -> WrittenDeal:
        course = self.course
        price = doubled_if_blind(course.price, bool(result.blind_pass))
        write_all_pass(sheet, result, self.rules, price)
        if course.is_third_deal:
            sheet.write(course.dealer, "hill", self.rules.third_deal_penalty, "dealt three all-passes running")
        bombs = bombs_earned(result.seating, result.blind_pass, course.blind_run + 1) if result.blind_pass else {}
        for seat, size in bombs.items():
            sheet.bombs[seat].append(size)
        return WrittenDeal(result, sheet.entries, price, 0, bombs)
