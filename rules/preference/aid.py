"""Writing in a pool that may be full."""

from collections.abc import Collection
from typing import NamedTuple

from tallyhand.rules.cards import Seat
from tallyhand.rules.preference.amounts import Points, divided, figure
from tallyhand.rules.preference.result import Part, Result
from tallyhand.rules.preference.seating import Seating
from tallyhand.rules.preference.settlement import WHISTS_PER_POINT
from tallyhand.rules.preference.sheet import Sheet
from tallyhand.rules.preference.switches import Rules


class Pools(NamedTuple):
    """The pools as one deal finds them. With no target they just grow."""

    sheet: Sheet
    seating: Seating
    target: int | None
    scale: int
    barred: Collection[Seat | None]

    @classmethod
    def of(cls, sheet: Sheet, result: Result, rules: Rules, whisters: Collection[Seat] = ()) -> "Pools":
        aided = rules.aid != "off" and result.part is not Part.FIRST_HALF
        barred = (*whisters, result.seating.resting) if rules.aid == "passers" else ()
        return cls(sheet, result.seating, rules.target if aided else None, rules.scale, barred)

    def write(self, player: Seat, points: Points, reason: str) -> None:
        """What the pool cannot hold overflows, in ways that each leave every balance as it would have been."""
        held = min(points, self._room(player)) if self.target else points
        self.sheet.write(player, "pool", held, reason)
        if points > held:
            self._overflow(player, points - held, reason)

    def _room(self, player: Seat) -> Points:
        return max(0, (self.target or 0) - self.sheet.pool[player])

    def _overflow(self, player: Seat, points: Points, reason: str) -> None:
        sheet, clockwise = self.sheet, self.seating.others(player)
        aid = f"aid from {self.seating.names[player]}"
        for other in sorted(clockwise, key=lambda seat: -sheet.pool[seat]):
            given = 0 if other in self.barred else min(points, self._room(other))
            sheet.write(other, "pool", given, aid)
            self._repay(player, other, given, reason)
            points -= given
        points -= self._off_hill(player, points, f"{reason}, with a full pool")
        for other in sorted(clockwise, key=lambda seat: -sheet.hill[seat]):
            given = self._off_hill(other, points, aid)
            self._repay(player, other, given, reason)
            points -= given
        sheet.write(player, "pool", points, f"{reason}, past the target")

    def _off_hill(self, player: Seat, points: Points, reason: str) -> Points:
        used = min(points, divided(max(0, self.sheet.hill[player]), self.scale))
        self.sheet.write(player, "hill", -used * self.scale, reason)
        return used

    def _repay(self, giver: Seat, taker: Seat, points: Points, reason: str) -> None:
        rate = WHISTS_PER_POINT * self.scale
        self.sheet.write(giver, "whists", points * rate, f"{reason}: aid of {figure(points)} at {rate}", against=taker)
