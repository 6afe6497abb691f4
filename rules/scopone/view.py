"""What one player knows of a deal. A view holds no hidden card."""

from typing import NamedTuple

from tallyhand.rules.cards import Cards, Seat, set_of
from tallyhand.rules.scopone.deck import DECK, Play
from tallyhand.rules.scopone.points import Pair, Score
from tallyhand.rules.scopone.switches import Rules


class View(NamedTuple):
    """Seats are counted from whoever played first in this deal, so seat 3 dealt. Seat 0's side is the first."""

    seat: Seat
    hand: Cards
    table: Cards
    start_table: Cards
    history: tuple[Play, ...]
    legal: list[Play]
    """Nothing if it is another's turn."""
    rules: Rules
    names: tuple[str, ...]
    finished: bool
    number: int
    """Of this deal in its match, from 1."""
    totals: Pair
    """The match before this deal."""
    result: Score | None
    """Once the last card is played."""

    @property
    def unseen(self) -> Cards:
        """The cards that the other three hold between them."""
        return DECK & ~(self.hand | self.start_table | set_of(card for card, _ in self.history))

    @property
    def plays_left(self) -> int:
        return 4 * self.rules.hand_size - len(self.history)
