"""The layouts that a player must reckon with: a sample of them, or every one."""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations, islice
from random import Random

from tallyhand.play.compiling import integers
from tallyhand.play.preference.bots import counting
from tallyhand.play.preference.bots.closed_all_pass import explained, resampled
from tallyhand.play.preference.bots.habits import Habit, likelihood, trust
from tallyhand.play.preference.bots.layouts import ASIDE, Claim, Layout, Layouts
from tallyhand.play.preference.solver import tricks_to_come
from tallyhand.rules.cards import Cards, cards_in
from tallyhand.rules.preference.contracts import MISERE, SIX_SPADES
from tallyhand.rules.preference.deck import TRICKS
from tallyhand.rules.preference.result import Part
from tallyhand.rules.preference.view import View
from tallyhand.rules.preference.whisting import Whist

_LONGEST_WALK, _FEWEST_WALKS = 10, 20
_DRAWN_PER_GUESS = 4
_TALON_FAILS = Habit(spare=-0.3, width=0.35)
"""The tricks by the count that a hand may be short of its contract, for all that it was worth a bid."""


class Guesses(Layouts):
    """As the bots' layouts, with all that the whists, the contract's result and an all-pass's cards suggest."""

    def __init__(self, view: View, rng: Random) -> None:
        active, result = view.result.seating.active, view.result
        bid_unheard = not view.calls and result.bid is None and result.part is Part.SECOND_HALF
        super().__init__(view._replace(result=result._replace(bid=SIX_SPADES)) if bid_unheard else view, rng)
        # A bid tells of the cards as dealt. Where it or the talon is not known, those that were kept stand in.
        has_bid = self.is_declarer_hidden and result.part is Part.SECOND_HALF and not result.blind
        self._kept_tell = has_bid and (bid_unheard or not view.talon) and result.contract != MISERE
        self._is_ducked = result.declarer is None and any(seat != view.seat for seat, _ in view.plays)
        self.is_weighted = self.is_declarer_hidden or self._is_ducked or any(self.claims())
        self._trusts = has_bid and not self._kept_tell and view.phase in ("whist", "open")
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
        if not self.is_weighted:
            return 1.0
        by_cards = explained(self.view, integers(layout))[0] if self._is_ducked else 1
        return super().weight(layout) * self._by_whists(layout) * self._by_trust(layout) * by_cards

    def likely(self, count: int) -> list[Layout]:
        """The kernel knows only the count, so its layouts are kept as often as they explain the rest."""
        if self._is_ducked:
            drawn = super().likely(_DRAWN_PER_GUESS * _LONGEST_WALK)
            weights = explained(self.view, integers(chain.from_iterable(drawn)))
            return [drawn[place] for place in resampled(weights, count, self.rng)]
        if not (self.is_weighted and (self._answers or self._trusts)):
            return super().likely(count)
        return list(islice(self._kept(count), count))

    def _kept(self, count: int) -> Iterator[Layout]:
        while True:
            for layout in super().likely(_DRAWN_PER_GUESS * count):
                if self.rng.random() < self._by_whists(layout) and self.rng.random() < self._by_trust(layout):
                    yield layout

    def _by_whists(self, layout: Layout) -> float:
        weight, contract = 1.0, self.view.result.contract
        for place, sign in self._answers:
            spare = counting.defence(layout[place] | self.played[place], contract.trump) - contract.duty / 2
            weight *= likelihood(sign * spare, width=1.0)
        return weight

    def _by_trust(self, layout: Layout) -> float:
        """A declarer knows more of their hand than its count, so the contract is safer than that makes it."""
        if not self._trusts or self.declarer is None:
            return 1.0
        result = self.view.result
        taken = tricks_to_come(layout[:ASIDE], self.declarer, 0, result.contract.trump)
        return trust(result, taken) / max(trust(result, each) for each in (0, result.contract.level, TRICKS))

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
