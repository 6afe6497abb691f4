"""A game: deals written on a sheet, one after another."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from tallyhand.rules.cards import Seat
from tallyhand.rules.engine import RuleError, shallow_copy
from tallyhand.rules.preference.allowed import switched_off
from tallyhand.rules.preference.amounts import Points, divided
from tallyhand.rules.preference.course import Course
from tallyhand.rules.preference.entries import ContractEntries, bombs_earned, doubled_if_blind, write_all_pass
from tallyhand.rules.preference.race import Prize, prizes_due
from tallyhand.rules.preference.result import Part, Result
from tallyhand.rules.preference.settlement import WHISTS_PER_POINT, balances
from tallyhand.rules.preference.sheet import Entry, Sheet
from tallyhand.rules.preference.switches import Rules
from tallyhand.rules.wording import msg

ADJUSTMENT = msg("agreed adjustment")
_blank = cache(Sheet.blank)


class Change(NamedTuple):
    """An entry that is no deal. It does not move the deal on, end a run of all-passes, or give aid."""

    adjustments: tuple[Entry, ...] = ()
    leaves: Seat | None = None
    joins: str | None = None
    """The name of a newcomer, or of someone who left."""

    @property
    def moves_players(self) -> bool:
        return self.joins is not None or self.leaves is not None


class WrittenDeal(NamedTuple):
    result: Result
    entries: list[Entry]
    value: int
    """A contract's value or an all-pass's price, with bombs and blind play in it."""
    bomb_used: int
    bombs_earned: Mapping[Seat, int]
    prize_entries: int = 0
    """How many of the last entries are the prizes of a race that it ended."""

    def without_prizes(self) -> "WrittenDeal":
        return self._replace(entries=self.entries[: len(self.entries) - self.prize_entries], prize_entries=0)

    def gains(self, scale: int) -> list[Points]:
        """What it did to each balance."""
        return balances(self.alone(), scale)

    def alone(self) -> Sheet:
        """A sheet with nothing else on it."""
        seating = self.result.seating
        return Sheet.blank(len(seating.names), seating.table).plus(self.entries)


class Game:
    """It writes what it is given: `legality.faults` says first whether a result can be true."""

    def __init__(self, course: Course, start: Sheet, carried: bool = False) -> None:
        """A `start` on which a race is over gets its prizes, unless it was `carried` and so has them."""
        self.course, self.sheet, self._start = course, start.copy(), start
        self.target_setter: Seat | None = None
        self.target_bound: Points | None = None
        self._carried, self._gone_past_the_end = carried, False
        self.prizes: tuple[Prize, ...] = self._prizes_due() if carried else ()
        """Those that stand on the sheet."""
        self._award_prizes()

    def __eq__(self, other: object) -> bool:
        """A view holds its game, and views compare by value."""
        return isinstance(other, Game) and vars(self) == vars(other)

    @classmethod
    def new(
        cls,
        names: tuple[str, ...],
        rules: Rules,
        start: Sheet | None = None,
        whole: bool = False,
        carried: bool = False,
    ) -> "Game":
        return cls(Course(names, rules, whole), start or _blank(len(names)), carried)

    def copy(self) -> "Game":
        twin = shallow_copy(self)
        twin.course, twin.sheet = self.course.copy(), self.sheet.copy()
        return twin

    def restarted(self, rules: Rules) -> "Game":
        """Before its first deal, and under these rules."""
        return Game.new(self.names[: len(self._start.pool)], rules, self._start, self.course.whole, self._carried)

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
        if sheet.settled or self.prizes or (rules.halves and self.course.lap_ended):
            return True
        if not (size := rules.all_pools(len(sheet.table))) or self.course.part is not Part.SECOND_HALF:
            return False
        pools = [sheet.pool[seat] for seat in sheet.table]
        if rules.total_target != "none" or (rules.aid == "off" and not rules.halves):
            return sum(pools) >= size
        return len(pools) * min(pools) >= size and (not rules.halves or max(sheet.hill) <= 0)

    def write(self, result: Result) -> WrittenDeal:
        self._go_on()
        self.course.begin(result.part, result.seating.dealer)
        self.sheet.entries = []
        deal = self._write_on(self.sheet, result)
        self.course.advance(result)
        if result.part is Part.FIRST_HALF and self.course.part is not Part.FIRST_HALF:
            hills = self.sheet.hill
            self.target_setter, self.target_bound = hills.index(max(hills)), min(hills)
        own = len(deal.entries)
        self._award_prizes()
        return deal._replace(prize_entries=len(deal.entries) - own) if self.prizes else deal

    def change(self, change: Change) -> list[Entry]:
        """Write an entry that is no deal, and tell what it wrote."""
        self.sheet.entries = []
        for entry in change.adjustments:
            self.sheet.write(*entry)
        self._award_prizes()
        if change.moves_players:
            self._go_on()
            _write_moves(self.sheet, self.course, change)
        return self.sheet.entries

    def _go_on(self) -> None:
        """An adjustment counts with the deal before it. After a further deal or a change of players, prizes stand."""
        self._gone_past_the_end |= self.rules.race_prizes != "none" and self.finished

    def _prizes_due(self) -> tuple[Prize, ...]:
        return tuple(prizes_due(self.sheet, self.rules)) if self.course.part is Part.SECOND_HALF else ()

    def _award_prizes(self) -> None:
        if self.rules.race_prizes == "none" or self._gone_past_the_end:
            return
        before, self.prizes = self.prizes, self._prizes_due()
        lost = [prize.taken_back() for prize in before if prize not in self.prizes]
        for prize in (*lost, *(prize for prize in self.prizes if prize not in before)):
            prize.write_on(self.sheet)

    def balances_after(self, result: Result) -> list[Points]:
        """The balances that this result of the next deal would leave, prizes aside. The game stays as it is."""
        sheet = self.sheet.copy()
        self._write_on(sheet, result)
        return balances(sheet, self.rules.scale)

    def gains(self, result: Result) -> list[Points]:
        """What it would do to each balance, prizes aside."""
        return self._write_on(self.sheet.copy(), result).gains(self.rules.scale)

    def _write_on(self, sheet: Sheet, result: Result) -> WrittenDeal:
        if result.misdeals:
            sheet.write(result.seating.dealer, "hill", result.misdeals, msg("misdeal"))
        for seat in result.table_talk:
            sheet.write(seat, "hill", 1, msg("table talk"))
        for seat, points in (result.penalties or {}).items():
            sheet.write(seat, "hill", points, msg("agreed penalty"))
        if result.declarer is None:
            return self._write_all_pass(sheet, result)
        contract = ContractEntries(sheet, result, result.declarer, self.rules)
        contract.write()
        if self.course.uncovered and result.made:
            contract.write_excess()
        return WrittenDeal(result, sheet.entries, contract.value, contract.bomb, {})

    def _write_all_pass(self, sheet: Sheet, result: Result) -> WrittenDeal:
        course = self.course
        price = doubled_if_blind(course.price, bool(result.blind_pass))
        write_all_pass(sheet, result, self.rules, price)
        if course.is_third_deal:
            sheet.write(course.dealer, "hill", self.rules.third_deal_penalty, msg("dealt three all-passes running"))
        bombs = bombs_earned(result.seating, result.blind_pass, course.blind_run + 1) if result.blind_pass else {}
        for seat, size in bombs.items():
            sheet.bombs[seat].append(size)
        return WrittenDeal(result, sheet.entries, price, 0, bombs)


def switched_off_changes(change: Change, rules: Rules) -> Iterator[RuleError]:
    """The parts of the 1971 game and a dealer who stays both count on one table throughout."""
    if change.moves_players and (rules.halves or rules.dealer_stays):
        switch = "halves" if rules.halves else "dealer-stays"
        yield switched_off("leaves" if change.joins is None else "joins", switch, rules)


def table_faults(change: Change, course: Course) -> Iterator[RuleError]:
    size = len(course.table) + (change.joins is not None) - (change.leaves is not None)
    if change.joins in [course.names[seat] for seat in course.table]:
        yield RuleError("repeated-name", msg("{name} is at the table already", name=change.joins), "joins")
    elif size > 4:
        message = msg("a table has four players at most; to take someone's seat, put 'leaves' in the same entry")
        yield RuleError("player-count", message, "joins")
    elif size < 3:
        message = msg("a table has three players at least; to hand over a seat, put 'joins' in the same entry")
        yield RuleError("player-count", message, "leaves")


def _write_moves(sheet: Sheet, course: Course, change: Change) -> None:
    staying = [seat for seat in course.table if seat != change.leaves]
    if change.leaves is not None:
        _write_leaving(sheet, change.leaves, staying, course.rules.scale, course.names[change.leaves])
    newcomer = course.reseat(change.joins, change.leaves)
    sheet.widen(len(course.names))
    sheet.table = course.table
    if newcomer is not None:
        sheet.write(newcomer, "pool", _mean(sheet.pool, staying), msg("the mean of the others' pools"))
        sheet.write(newcomer, "hill", _mean(sheet.hill, staying), msg("the mean of the others' hills"))


def _write_leaving(sheet: Sheet, leaver: Seat, staying: list[Seat], scale: int, name: str) -> None:
    """What the leaver's pool and hill were worth to the others becomes whists, so that no balance changes."""
    debts = [hill - scale * pool for hill, pool in zip(sheet.hill, sheet.pool, strict=True)]
    owed = divided(WHISTS_PER_POINT * (debts[leaver] - _mean(debts, staying)), len(staying) + 1)
    reason = msg("{name} leaves: the pool and the hill as whists", name=name)
    for seat in staying:
        writer, against = (seat, leaver) if owed > 0 else (leaver, seat)
        sheet.write(writer, "whists", max(owed, -owed), reason, against)
    reason = msg("{name} leaves", name=name)
    sheet.write(leaver, "pool", -sheet.pool[leaver], reason)
    sheet.write(leaver, "hill", -sheet.hill[leaver], reason)
    sheet.bombs[leaver] = []


def _mean(column: list[Points], seats: list[Seat]) -> Points:
    return divided(sum(column[seat] for seat in seats), len(seats))
