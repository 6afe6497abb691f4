"""The prizes of a race, which ends with the first full pool."""

from collections.abc import Iterator
from typing import NamedTuple

from tallyhand.rules.cards import Seat
from tallyhand.rules.preference.amounts import Points, divided
from tallyhand.rules.preference.sheet import Sheet
from tallyhand.rules.preference.switches import Rules
from tallyhand.rules.wording import msg


class Prize(NamedTuple):
    winner: Seat
    whists: Points
    """On each of the others at the table."""
    reason: str

    def write_on(self, sheet: Sheet) -> None:
        for other in sheet.table:
            if other != self.winner:
                sheet.write(self.winner, "whists", self.whists, self.reason, other)

    def taken_back(self) -> "Prize":
        return Prize(self.winner, -self.whists, msg("{prize}, taken back", prize=self.reason))


def prizes_due(sheet: Sheet, rules: Rules) -> Iterator[Prize]:
    """None before the end. If several pools fill at once, the highest wins."""
    pools, hills = ({seat: column[seat] for seat in sheet.table} for column in (sheet.pool, sheet.hill))
    if rules.race_prizes == "none" or rules.target is None or max(pools.values()) < rules.target:
        return
    for figures, best, whists, reason in (
        (pools, max(pools.values()), rules.race_prizes[0], msg("the prize for the pool")),
        (hills, min(hills.values()), rules.race_prizes[1], msg("the prize for the lowest hill")),
    ):
        winners = [seat for seat in figures if figures[seat] == best]
        why = msg("{prize}, shared by {number}", prize=reason, number=len(winners)) if winners[1:] else reason
        yield from (Prize(seat, divided(whists, len(winners)), why) for seat in winners)
