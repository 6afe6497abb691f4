"""The layouts that a player must reckon with: a sample of them, or every one."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random

from tallyhand.play.preference.bots import counting
from tallyhand.play.preference.bots.layouts import ASIDE, Layout, Layouts, likelihood
from tallyhand.rules.cards import Cards, cards_in
from tallyhand.rules.preference.contracts import MISERE, SIX_SPADES
from tallyhand.rules.preference.result import Part
from tallyhand.rules.preference.view import View
from tallyhand.rules.preference.whisting import Whist

_LONGEST_WALK, _FEWEST_WALKS = 10, 20
_STEPS_TO_A_BID = 10
"""The first layouts of a walk are dropped where a hidden hand must grow strong enough for its bid."""
_TALON_FAILS = 0.3
"""The tricks by the count that a hand may be short of its contract, for all that it was worth a bid."""


class Guesses(Layouts):
    """As the bots' layouts, but the whists count too. What a position does not tell weighs nothing."""

    def __init__(self, view: View, rng: Random) -> None:
        active, result = view.result.seating.active, view.result
        bid_unheard = not view.calls and result.bid is None and result.part is Part.SECOND_HALF
        super().__init__(view._replace(result=result._replace(bid=SIX_SPADES)) if bid_unheard else view, rng)
        is_declarer_hidden = self.declarer in self.hidden
        self.is_weighted = bool(self.hidden and not view.gone and (any(self.said) or is_declarer_hidden))
        # A bid tells of the cards as dealt. Where it or the talon is not known, those that were kept stand in.
        has_bid = is_declarer_hidden and result.part is Part.SECOND_HALF and not result.blind
        self._kept_tell = has_bid and (bid_unheard or not view.talon) and result.contract != MISERE
        self._has_bidder = is_declarer_hidden or any(call.bid and seat != view.seat for seat, call in view.calls)
        self._answers = [
            (active.index(seat), 1 if call is Whist.WHIST else -1)
            for seat, call in dict(view.whists).items()
            if view.hands[seat] is None
        ]

    def weight(self, layout: Layout) -> float:
        if not self.is_weighted:
            return 1.0
        weight, contract = super().weight(layout), self.view.result.contract
        if self._kept_tell and self.declarer is not None:
            fitness = counting.fitness(layout[self.declarer] | self.played[self.declarer], contract)
            weight *= likelihood(fitness + _TALON_FAILS)
        for place, sign in self._answers:
            spare = counting.defence(layout[place] | self.played[place], contract.trump) - contract.duty / 2
            weight *= likelihood(sign * spare, width=1.0)
        return weight

    def sample(self, count: int) -> Iterator[list[Layout]]:
        """About so many, in walks of one length. Each walk starts afresh, so that they are independent."""
        if not self.is_weighted and not self.bound:
            yield from ([self.draw()] for _ in range(max(2, count)))
            return
        length, dropped = max(1, min(_LONGEST_WALK, count // _FEWEST_WALKS)), _STEPS_TO_A_BID * self._has_bidder
        for _ in range(max(2, count // length)):
            yield self.likely(dropped + length)[dropped:]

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
