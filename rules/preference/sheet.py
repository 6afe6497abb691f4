"""The sheet (pulka): pools, hills and whists, which are the sum of the entries written on it."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

from tallyhand.rules.cards import Seat
from tallyhand.rules.preference.amounts import Points

Column: TypeAlias = Literal["pool", "hill", "whists"]

BIGGEST_BOMB = 3


class Entry(NamedTuple):
    player: Seat
    column: Column
    amount: Points
    reason: str
    against: Seat | None = None


class Sheet:
    """Each list goes by seat. `whists` go by writer and then by the player written against, and `bombs` are sizes,
    oldest first. `table` has those who sit now: whoever has left keeps only whists.
    """

    def __init__(
        self,
        pool: list[Points],
        hill: list[Points],
        whists: list[list[Points]],
        bombs: list[list[int]],
        table: tuple[Seat, ...],
        settled: tuple[Points, ...] = (),
    ) -> None:
        self.pool, self.hill, self.whists, self.bombs, self.table = pool, hill, whists, bombs, table
        self.settled = settled
        """The balances of a game of which nothing else is known."""
        self.entries: list[Entry] = []
        """Those of the deal in hand."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sheet) and vars(self) | {"entries": []} == vars(other) | {"entries": []}

    def __repr__(self) -> str:
        return f"Sheet(pool={self.pool}, hill={self.hill}, whists={self.whists}, bombs={self.bombs})"

    @classmethod
    def blank(cls, players: int, table: tuple[Seat, ...] = ()) -> "Sheet":
        seats = range(players)
        return cls(
            [0] * players, [0] * players, [[0] * players for _ in seats], [[] for _ in seats], table or tuple(seats)
        )

    def copy(self) -> "Sheet":
        whists, bombs = [row[:] for row in self.whists], [row[:] for row in self.bombs]
        return Sheet(self.pool[:], self.hill[:], whists, bombs, self.table, self.settled)

    def widen(self, players: int) -> None:
        """Make room for a newcomer, if there are now so many."""
        while len(self.pool) < players:
            self.whists = [[*row, 0] for row in self.whists] + [[0] * (len(self.pool) + 1)]
            self.pool, self.hill, self.bombs = [*self.pool, 0], [*self.hill, 0], [*self.bombs, []]

    def plus(self, entries: Iterable[Entry]) -> "Sheet":
        sheet = self.copy()
        for entry in entries:
            sheet.write(*entry)
        return sheet

    def write(self, player: Seat, column: Column, amount: Points, reason: str, against: Seat | None = None) -> None:
        """Make an entry; a negative amount comes off the column, and nothing is written for 0."""
        if not amount:
            return
        self.entries.append(Entry(player, column, amount, reason, against))
        if against is not None:
            self.whists[player][against] += amount
        else:
            (self.pool if column == "pool" else self.hill)[player] += amount
