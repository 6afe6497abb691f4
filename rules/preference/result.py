"""Who sits where in a deal, and the facts of it that bear on the score."""

from collections.abc import Mapping
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from tallyhand.rules.cards import Seat
from tallyhand.rules.preference.amounts import Points
from tallyhand.rules.preference.contracts import ALL_PASS, Contract
from tallyhand.rules.wording import msg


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


class Part(str, Enum):
    """The parts of the 1971 game, in order. Every other game is all second half."""

    FIRST_HALF = "first half"
    HALF_TIME = "half-time"
    SECOND_HALF = "second half"

    @property
    def key(self) -> str:
        return self.value.replace(" ", "-")

    @property
    def label(self) -> str:
        """For people. Programs read the `value`."""
        return (msg("first half"), msg("half-time"), msg("second half"))[list(Part).index(self)]


class Result(NamedTuple):
    seating: Seating
    contract: Contract
    part: Part = Part.SECOND_HALF
    declarer: Seat | None = None
    bid: Contract | None = None
    """The winning bid. With no auction on record, that of a blind winner is the lowest that it can have been."""
    whisters: tuple[Seat, ...] | None = None
    """Empty if both defenders passed; None if that is not known, or they had no say."""
    half_whister: Seat | None = None
    tricks: Mapping[Seat, int] | None = None
    """As far as they are known."""
    talon_tricks: int | None = None
    open: bool | None = None
    blind: bool = False
    blind_pass: tuple[Seat, ...] = ()
    no_talon: bool = False
    talon_refused: bool = False
    invited: bool = False
    all_to_pool: bool = False
    conceded: bool = False
    no_discard: bool = False
    last_lap: bool = False
    revoke: Seat | None = None
    table_talk: tuple[Seat, ...] = ()
    misdeals: int = 0
    penalties: Mapping[Seat, Points] | None = None

    @property
    def takes_talon(self) -> bool:
        return self.contract != ALL_PASS and not self.no_talon and not self.talon_refused

    @property
    def broken_off(self) -> bool:
        """A concession or a foul ends the deal where it stands."""
        return self.conceded or self.no_discard or self.revoke is not None

    @property
    def unplayed(self) -> bool:
        """With no whister the contract counts as made without play."""
        return self.whisters == () or self.half_whister is not None

    @property
    def undertricks(self) -> int:
        if self.unplayed or not self.tricks or self.declarer is None:
            return 0
        return self.contract.undertricks(self.tricks[self.declarer])

    @property
    def made(self) -> bool:
        return self.contract != ALL_PASS and not self.broken_off and not self.undertricks
