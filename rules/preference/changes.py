"""Entries that are no deals: an agreed adjustment, and players who join or leave."""

from collections.abc import Iterator
from typing import NamedTuple

from tallyhand.rules.cards import Seat
from tallyhand.rules.errors import RuleError
from tallyhand.rules.preference.allowed import switched_off
from tallyhand.rules.preference.amounts import Points, divided
from tallyhand.rules.preference.course import Course
from tallyhand.rules.preference.settlement import WHISTS_PER_POINT
from tallyhand.rules.preference.sheet import Entry, Sheet
from tallyhand.rules.preference.switches import Rules

ADJUSTMENT = "agreed adjustment"


class Change(NamedTuple):
    """It does not move the deal on, end a run of all-passes, or give aid."""

    adjustments: tuple[Entry, ...] = ()
    leaves: Seat | None = None
    joins: str | None = None
    """The name of a newcomer, or of someone who left."""

    @property
    def moves_players(self) -> bool:
        return self.joins is not None or self.leaves is not None


def switched_off_changes(change: Change, rules: Rules) -> Iterator[RuleError]:
    """The parts of the 1971 game and a dealer who stays both count on one table throughout."""
    if change.moves_players and (rules.halves or rules.dealer_stays):
        switch = "halves" if rules.halves else "dealer-stays"
        yield switched_off("leaves" if change.joins is None else "joins", switch, rules)


def table_faults(change: Change, course: Course) -> Iterator[RuleError]:
    size = len(course.table) + (change.joins is not None) - (change.leaves is not None)
    if change.joins in [course.names[seat] for seat in course.table]:
        yield RuleError("repeated-name", f"{change.joins} is at the table already", "joins")
    elif size > 4:
        message = "a table has four players at most; to take someone's seat, put 'leaves' in the same entry"
        yield RuleError("player-count", message, "joins")
    elif size < 3:
        message = "a table has three players at least; to hand over a seat, put 'joins' in the same entry"
        yield RuleError("player-count", message, "leaves")


def write_change(sheet: Sheet, course: Course, change: Change) -> None:
    for entry in change.adjustments:
        sheet.write(*entry)
    if not change.moves_players:
        return
    staying = [seat for seat in course.table if seat != change.leaves]
    if change.leaves is not None:
        _write_leaving(sheet, change.leaves, staying, course.rules.scale, f"{course.names[change.leaves]} leaves")
    newcomer = course.reseat(change.joins, change.leaves)
    sheet.widen(len(course.names))
    sheet.table = course.table
    if newcomer is not None:
        sheet.write(newcomer, "pool", _mean(sheet.pool, staying), "the mean of the others' pools")
        sheet.write(newcomer, "hill", _mean(sheet.hill, staying), "the mean of the others' hills")


def _write_leaving(sheet: Sheet, leaver: Seat, staying: list[Seat], scale: int, reason: str) -> None:
    """What the leaver's pool and hill were worth to the others becomes whists, so that no balance changes."""
    debts = [hill - scale * pool for hill, pool in zip(sheet.hill, sheet.pool, strict=True)]
    owed = divided(WHISTS_PER_POINT * (debts[leaver] - _mean(debts, staying)), len(staying) + 1)
    for seat in staying:
        writer, against = (seat, leaver) if owed > 0 else (leaver, seat)
        sheet.write(writer, "whists", max(owed, -owed), f"{reason}: the pool and the hill as whists", against)
    sheet.write(leaver, "pool", -sheet.pool[leaver], reason)
    sheet.write(leaver, "hill", -sheet.hill[leaver], reason)
    sheet.bombs[leaver] = []


def _mean(column: list[Points], seats: list[Seat]) -> Points:
    return divided(sum(column[seat] for seat in seats), len(seats))
