"""The layouts that a player must reckon with: a sample of them, or every one."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random

from tallyhand.play.preference.bots import counting
from tallyhand.play.preference.bots.habits import Habit, likelihood
from tallyhand.play.preference.bots.inference import Claim
from tallyhand.play.preference.bots.layouts import ASIDE, Layout, Layouts
from tallyhand.rules.cards import Cards, cards_in
from tallyhand.rules.preference.contracts import MISERE, SIX_SPADES
from tallyhand.rules.preference.result import Part
from tallyhand.rules.preference.view import View
from tallyhand.rules.preference.whisting import Whist

_LONGEST_WALK, _FEWEST_WALKS = 10, 20
_DRAWN_PER_GUESS = 4
_TALON_FAILS = Habit(spare=-0.3, width=0.35)
"""The tricks by the count that a hand may be short of its contract, for all that it was worth a bid."""


class Guesses(Layouts):
    """As the bots' layouts, but the whists count too. What a position does not tell weighs nothing."""

    def __init__(self, view: View, rng: Random) -> None:
        active, result = view.result.seating.active, view.result
        bid_unheard = not view.calls and result.bid is None and result.part is Part.SECOND_HALF
        super().__init__(view._replace(result=result._replace(bid=SIX_SPADES)) if bid_unheard else view, rng)
        # A bid tells of the cards as dealt. Where it or the talon is not known, those that were kept stand in.
        has_bid = self.is_declarer_hidden and result.part is Part.SECOND_HALF and not result.blind
        self._kept_tell = has_bid and (bid_unheard or not view.talon) and result.contract != MISERE
        self.is_weighted = self.is_declarer_hidden or any(self.claims())
        self._answers = [
            (active.index(seat), 1 if call is Whist.WHIST else -1)
            for seat, call in dict(view.whists).items()
            if view.hands[seat] is None
        ]

    def claims(self) -> Iterator[tuple[int, Claim]]:
        yield from super().claims()
        if self._kept_tell and self.declarer is not None:
            yield self.declarer, Claim(self.view.result.contract, _TALON_FAILS, True)

    def weight(self, layout: Layout) -> float:
        return super().weight(layout) * self._by_whists(layout) if self.is_weighted else 1.0

    def likely(self, count: int) -> list[Layout]:
        """The kernel knows nothing of whists, so its layouts are kept as often as they explain them."""
        if not (self.is_weighted and self._answers):
            return super().likely(count)
        found: list[Layout] = []
        while len(found) < count:
            drawn = super().likely(_DRAWN_PER_GUESS * count)
            found += (layout for layout in drawn if self.rng.random() < self._by_whists(layout))
        return found[:count]

    def _by_whists(self, layout: Layout) -> float:
        weight, contract = 1.0, self.view.result.contract
        for place, sign in self._answers:
            spare = counting.defence(layout[place] | self.played[place], contract.trump) - contract.duty / 2
            weight *= likelihood(sign * spare, width=1.0)
        return weight

    def sample(self, count: int) -> Iterator[list[Layout]]:
        """About so many, in walks of one length. Each walk starts afresh, so that they are independent."""
        if not self.is_weighted and not self.bound:
            yield from ([self.draw()] for _ in range(max(2, count)))
            return
        length = max(1, min(_LONGEST_WALK, count // _FEWEST_WALKS))
        for _ in range(max(2, count // length)):
            yield self.likely(length)

    def every(self) -> Iterator[Layout]:
        """All that the play allows. Those that follow each other differ little, which spares the solver most work."""
        places = [place for place in range(ASIDE + 1) if self.room[place]]
        return self._shared_out(tuple(self.known), self.view.unseen, places)

    def _shared_out(self, layout: Layout, cards: Cards, places: Sequence[int]) -> Iterator[Layout]:
        if not places:
            yield layout
            return
        place, *others = places
        forced = cards
        for other in others:
            forced &= ~self.allowed[other]
        if forced & ~self.allowed[place] or forced.bit_count() > self.room[place]:
            return
        free = [1 << card for card in cards_in(cards & self.allowed[place] & ~forced)] if others else []
        for chosen in combinations(free, self.room[place] - forced.bit_count()):
            hand = forced | sum(chosen)
            yield from self._shared_out((*layout[:place], hand, *layout[place + 1 :]), cards ^ hand, others)
