"""Who sits where in one deal."""

from functools import lru_cache
from typing import NamedTuple

from tallyhand.rules.cards import Seat


class Seating(NamedTuple):
    names: tuple[str, ...]
    dealer: Seat
    active: tuple[Seat, Seat, Seat]
    """The three who hold cards, from eldest on."""
    resting: Seat | None
    """The dealer, at a table of four."""

    @classmethod
    @lru_cache(maxsize=64)
    def of(cls, names: tuple[str, ...], dealer: Seat) -> "Seating":
        size = len(names)
        active = ((dealer + 1) % size, (dealer + 2) % size, (dealer + 3) % size)
        return cls(names, dealer, active, dealer if size == 4 else None)

    @property
    def eldest(self) -> Seat:
        return self.active[0]

    def defenders(self, declarer: Seat) -> tuple[Seat, Seat]:
        """The first, on the declarer's left, and the second."""
        place = self.active.index(declarer)
        return self.active[place - 2], self.active[place - 1]
