"""From the engine's terms to the kernel's: positions, moves, and what the end of a deal is worth to side 0."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from tallyhand.play.compiling import Integers, integers, zeros
from tallyhand.play.scopone import kernel
from tallyhand.rules.cards import Cards
from tallyhand.rules.scopone.deal import Deal
from tallyhand.rules.scopone.deck import Play
from tallyhand.rules.scopone.lying import Moment
from tallyhand.rules.scopone.switches import Rules

MATCH = 100
"""What a cappotto adds to a margin: over twice any difference in points, so that the two can be told apart."""
MATCH_WIN = 12
"""What it adds to a mean of guesses: about what a match is worth, since `MATCH` would let one rare guess decide."""


class End(NamedTuple):
    first: int
    """The points of side 0."""
    second: int
    cappotto: int
    """1 if side 0 made one, and -1 if side 1 did."""

    @classmethod
    def of(cls, tally: int) -> "End":
        cappotto, points = divmod(tally, kernel.CAPPOTTO_TALLY)
        return cls(*divmod(points, kernel.TALLY), (0, 1, -1)[cappotto])

    @property
    def margin(self) -> int:
        return self.first - self.second


def by_tally(worth: Callable[[End], int]) -> Integers:
    """For the kernel."""
    return integers(map(worth, _ends()))


@cache
def margins(cappotto: int = MATCH) -> Integers:
    """The difference in points, and so many more for a cappotto."""
    return by_tally(lambda end: end.margin + cappotto * end.cappotto)


def parts_of(margin: int) -> tuple[int, int]:
    """One of `margins()` as 1 for a cappotto made or -1 for one suffered, and the difference in points."""
    cappotto = round(margin / MATCH)
    return cappotto, margin - cappotto * MATCH


@cache
def _ends() -> list[End]:
    return list(map(End.of, range(kernel.TALLIES)))


def move_of(play: Play) -> int:
    return play[0] << 40 | play[1]


def position_of(deal: Deal | Moment) -> Integers:
    position = zeros(kernel.POSITION_SIZE)
    position[: kernel.TABLE] = integers(deal.hands)
    position[kernel.TABLE] = deal.table
    position[kernel.PILE] = deal.piles[0]
    position[kernel.SWEEPS] = kernel.TALLY * deal.sweeps[0] + deal.sweeps[1]
    position[kernel.LAST_TAKER] = deal.last_taker
    position[kernel.TURN] = deal.turn
    position[kernel.PLAYS_LEFT] = deal.plays_left
    position[kernel.RULES] = _switches(deal.rules)
    return position


def past_of(table: Cards, plays: Sequence[Play]) -> Integers:
    """Each play, after the table that it was made to."""
    past = []
    for card, takes in plays:
        past += [table, move_of((card, takes))]
        table ^= takes or 1 << card
    return integers(past)


def new_work(seed: int = 0, worths: Integers | None = None) -> Integers:
    """The kernel's work array, with its random generator started from a seed of up to 60 bits.

    Unless other `worths` are given, the sides play for `margins()`.
    """
    work = zeros(kernel.WORK_SIZE)
    work[kernel.WORTHS :] = worths or margins()
    work[kernel.CHANCE] = seed + 1
    return work


@cache
def _switches(rules: Rules) -> int:
    bits = {
        kernel.FEWEST: rules.sums == "fewest",
        kernel.LAST_CARD_SWEEP: rules.last_card_sweep,
        kernel.FOUR_SUITS: rules.primiera == "four-suits",
        kernel.NO_PRIMIERA: rules.primiera == "off",
        kernel.GRADED: rules.primiera_courts == "graded",
        kernel.MORE_SEVENS: rules.primiera_by == "sevens",
        kernel.REBELLO: rules.rebello,
        kernel.CAPPOTTO: rules.cappotto,
        kernel.ACE_TAKES_ALL: rules.ace_takes_all,
        kernel.ACE_NO_SWEEP: rules.ace == "takes-all",
        rules.napola_limit << kernel.NAPOLA_SHIFT: rules.napola,
    }
    return sum(bit for bit, is_on in bits.items() if is_on)
