"""Who sits where in one deal."""

from functools import lru_cache
from typing import NamedTuple

from tallyhand.rules.cards import Seat


class Seating(NamedTuple):
    names: tuple[str, ...]
    """Everyone who has sat in the game so far."""
    dealer: Seat
    active: tuple[Seat, Seat, Seat]
    """The three who hold cards, from eldest on."""
    resting: Seat | None
    """The dealer, at a table of four."""
    table: tuple[Seat, ...]
    """Those who sit now, clockwise."""

    @classmethod
    @lru_cache(maxsize=64)
    def of(cls, names: tuple[str, ...], dealer: Seat, table: tuple[Seat, ...] = ()) -> "Seating":
        """With no `table`, all sit in the order of their names."""
        table = table or tuple(range(len(names)))
        eldest, second, third = (table[(table.index(dealer) + step) % len(table)] for step in (1, 2, 3))
        return cls(names, dealer, (eldest, second, third), dealer if len(table) == 4 else None, table)

    def others(self, seat: Seat) -> tuple[Seat, ...]:
        """Clockwise from this player's left."""
        place = self.table.index(seat)
        return self.table[place + 1 :] + self.table[:place]

    @property
    def eldest(self) -> Seat:
        return self.active[0]

    def defenders(self, declarer: Seat) -> tuple[Seat, Seat]:
        """The first, on the declarer's left, and the second."""
        place = self.active.index(declarer)
        return self.active[place - 2], self.active[place - 1]
