"""A deal as it lies, for a player who has not kept its plays. What they do not tell is drawn at random."""

from collections.abc import Sequence
from math import comb
from random import Random
from typing import NamedTuple

from tallyhand.rules.cards import Cards, Seat, cards_in, set_of
from tallyhand.rules.scopone.captures import captures
from tallyhand.rules.scopone.deck import DECK, OF_VALUE, Play
from tallyhand.rules.scopone.points import Pair
from tallyhand.rules.scopone.switches import Rules

_ODD = sum(OF_VALUE[value] for value in range(1, 11, 2))
_TRIES = 2000
"""If none of so many draws fits what is told, nothing does."""


class Moment(NamedTuple):
    """All that decides the rest of a deal, named as a `Deal` names it."""

    hands: Sequence[Cards]
    table: Cards
    piles: Sequence[Cards]
    sweeps: Sequence[int]
    last_taker: int
    turn: Seat
    plays_left: int
    rules: Rules


class Lying(NamedTuple):
    """It answers as a `View` does, for the first of its `seats`. A pair has the player's side first."""

    rules: Rules
    seats: Sequence[Seat]
    """Those that the player may have, counted from whoever played first."""
    hand: Cards
    table: Cards
    gone: Cards
    """Seen taken, by either side."""
    piles: tuple[Cards, Cards]
    """Those of them whose side is known."""
    sweeps: Pair | None
    took_last: bool | None
    """Whether the player's side did."""
    score: Pair
    number: int = 1

    @property
    def seat(self) -> Seat:
        return self.seats[0]

    @property
    def totals(self) -> Pair:
        return self.score[self.seat & 1], self.score[~self.seat & 1]

    @property
    def unseen(self) -> Cards:
        return DECK ^ self.hand ^ self.table ^ self.gone

    @property
    def plays_left(self) -> int:
        return 4 * self.hand.bit_count() - self.seat

    @property
    def legal(self) -> list[Play]:
        rules = self.rules.sums == "fewest", self.rules.ace_takes_all
        return [(card, takes) for card in cards_in(self.hand) for takes in captures(card, self.table, *rules)]

    @property
    def taken(self) -> int:
        """How many cards the two piles hold."""
        return DECK.bit_count() - self.table.bit_count() - self.plays_left

    @property
    def is_whole(self) -> bool:
        """Whether all is told that the deal has brought so far."""
        is_placed = len(self.seats) == 1 and sum(self.piles).bit_count() == self.taken
        return is_placed and (self.sweeps is not None or not self.taken)

    def at(self, seat: Seat) -> "Lying":
        return self._replace(seats=(seat,))

    def can_be(self) -> bool:
        plays, rng = 4 * self.rules.hand_size - self.plays_left, Random(0)
        if self.taken < self.gone.bit_count() or (self.taken and not plays) or sum(self.sweeps or ()) > plays:
            return False
        return any(self._draw(rng) for _ in range(_TRIES))

    def drawn(self, rng: Random) -> Moment:
        """Of one that `can_be`."""
        while (moment := self._draw(rng)) is None:
            pass
        return moment

    def _draw(self, rng: Random) -> Moment | None:
        """None if no play can leave such piles."""
        unseen, taken, (ours, theirs) = cards_in(self.unseen), self.taken, self.piles
        rng.shuffle(unseen)
        loose = cards_in(self.gone ^ ours ^ theirs) + [unseen.pop() for _ in range(taken - self.gone.bit_count())]
        rng.shuffle(loose)
        # A side is no likelier to have the larger pile because more of its cards are remembered.
        [more] = rng.choices(range(len(loose) + 1), [comb(taken, ours.bit_count() + n) for n in range(len(loose) + 1)])
        piles, sweeps = (ours | set_of(loose[:more]), theirs | set_of(loose[more:])), self.sweeps or (0, 0)
        last = rng.randrange(2) if self.took_last is None else int(not self.took_last)
        for pile, swept in zip(piles, sweeps, strict=True):
            # A card takes its own value, so a pile's values have an even sum.
            is_odd = (pile & _ODD).bit_count() & 1 and not self.rules.ace_takes_all
            if is_odd or pile.bit_count() == 1 or pile.bit_count() < 2 * swept:
                return None
        if taken and not (piles[last] and (self.table or last)):  # an empty table was cleared by the player before
            return None
        size, seat, side = self.hand.bit_count(), self.seat, self.seat & 1
        hands = [
            self.hand if other == seat else set_of([unseen.pop() for _ in range(size - (other < seat))])
            for other in range(4)
        ]
        order = -1 if side else 1
        return Moment(
            hands, self.table, piles[::order], sweeps[::order], last ^ side, seat, self.plays_left, self.rules
        )
