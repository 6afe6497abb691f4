"""What to call, blind or after looking, and which level to play in the first half."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

from tallyhand.play.preference.advice.question import Outcome, Question, work_of
from tallyhand.play.preference.bots import counting
from tallyhand.play.preference.bots.closed_all_pass import Playouts
from tallyhand.play.preference.bots.future import worth_after
from tallyhand.play.preference.bots.layouts import ASIDE, Layout
from tallyhand.play.preference.bots.simple import counted_contract, lowest_bids, would_bid
from tallyhand.rules.cards import Cards, Seat, cards_in, set_of
from tallyhand.rules.memo import Memo
from tallyhand.rules.preference.auction import PASS, Auction, Call
from tallyhand.rules.preference.contracts import ALL_PASS, MISERE, Contract
from tallyhand.rules.preference.deal import contracts_of_level
from tallyhand.rules.preference.deck import HAND_SIZE, shuffled
from tallyhand.rules.preference.moves import Move, Word
from tallyhand.rules.preference.result import Part, Result
from tallyhand.rules.preference.talon import talon_tricks
from tallyhand.rules.preference.view import View

_NO_MISERE = -2.0
"""A misere that the count misses by more tricks than this is slow to solve, and no option."""


class _BeforeTheTalon(Question):
    def declared(self, layout: Layout, start: Result, declarer: Seat, contracts: tuple[Contract, ...]) -> Outcome:
        """The winner exchanges and declares by counting, which looks at no other hand; then the solver plays."""
        cards = layout[self.seating.active.index(declarer)]
        if not start.no_talon:
            cards |= layout[ASIDE]
            start = start._replace(talon_tricks=talon_tricks(cards_in(layout[ASIDE])))
        contract, kept = _counted(cards, contracts)
        return self.defended(start, declarer, contract, self.solved(layout, declarer, contract, kept), kept)


@lru_cache(maxsize=1024)
def _counted(cards: Cards, contracts: tuple[Contract, ...]) -> tuple[Contract, Cards]:
    """The player's own hand meets only 231 talons."""
    kept = cards & ~counting.best_exchange(cards, contracts)[1] if cards.bit_count() > HAND_SIZE else cards
    # The count takes side winners on trust, which a short trump suit does not protect.
    sound = [each for each in contracts if each.trump is None or counting.holding(kept, each.trump).bit_count() > 3]
    return counted_contract(kept, sound or contracts), kept


class Calling(_BeforeTheTalon):
    """After the call, all three go on by counting their cards. A jump only takes contracts away, and is left out."""

    def __init__(self, view: View, also: Sequence[Move]) -> None:
        super().__init__(view)
        calls = [move for move in view.legal if isinstance(move, Call)]
        bids = [call for call in lowest_bids(calls) if call.bid != MISERE or self._may_be_misere(call)]
        likely = [move for move in view.legal if not isinstance(move, Call) or not move.bid or move in bids]
        self.moves = list(dict.fromkeys([*likely, *also]))
        self.work = 1 + sum(work_of(move.bid) + 1 if isinstance(move, Call) and move.bid else 1 for move in self.moves)
        self._all_pass, self._bombs = Playouts(view), Memo(self._worth_of_bombs)

    def outcomes(self, layout: Layout) -> tuple[Outcome, ...]:
        found, known = [], dict[object, Outcome]()
        for move in self.moves:
            auction = self._auction_after(move, layout)
            if (end := (auction.leader, auction.standing, *auction.blind_passers)) not in known:
                known[end] = self._outcome(auction, layout)
            found.append(known[end])
        return tuple(found)

    def _may_be_misere(self, call: Call) -> bool:
        return not call.blind and counting.bidding_margin(self.view.hand, MISERE, call.no_talon) > _NO_MISERE

    def _worth_of_bombs(self, blind_pass: tuple[Seat, ...]) -> float:
        """They are the whole point of a blind pass, though they pay only in later deals."""
        game, plain = self.view.game, self.view.result._replace(blind_pass=())
        blind = plain._replace(blind_pass=blind_pass)
        return worth_after(game, blind, False)[self.view.seat] - worth_after(game, plain, False)[self.view.seat]

    def _auction_after(self, move: Move, layout: Layout) -> Auction:
        view = self.view
        auction = Auction(self.seating, view.rules, view.game.course.floor, view.result.part is Part.HALF_TIME)
        for call in [*self._calls_so_far(), *([] if move is Word.LOOK else [move])]:
            assert isinstance(call, Call)
            auction.call(call)
        while not auction.finished:
            hand = layout[self.seating.active.index(auction.turn)]
            auction.call(next((call for call in lowest_bids(auction.legal()) if would_bid(hand, call)), PASS))
        return auction

    def _calls_so_far(self) -> list[Call]:
        """A view leaves out those of the half-time, which can only be passes."""
        view, active = self.view, self.seating.active
        if view.result.part is not Part.HALF_TIME:
            return [call for _, call in view.calls]
        return [Call(blind=seat in view.result.blind_pass) for seat in active[: active.index(view.seat)]]

    def _outcome(self, auction: Auction, layout: Layout) -> Outcome:
        won, start = auction.standing, self.view.result._replace(blind_pass=tuple(auction.blind_passers))
        if auction.leader is None:
            tricks = self._all_pass.tricks(layout)
            gain = self.gain(self.stakes.after(start, tricks)) + self._bombs[start.blind_pass]
            return Outcome(gain, None, ALL_PASS, tricks[self.view.seat])
        start = start._replace(bid=won.bid, blind=won.blind, no_talon=won.no_talon)
        return self.declared(layout, start, auction.leader, auction.contracts)


class Pledging(_BeforeTheTalon):
    """Every level must be played once, so each is worth what this hand gains at it over a hand dealt at random."""

    def __init__(self, view: View, rng: Random) -> None:
        super().__init__(view)
        self._rng, self.moves = rng, list(view.legal)
        self._contracts = [contracts_of_level(level) for level in self.moves if isinstance(level, Contract)]
        self.work = 3 * sum(work_of(contracts[0]) for contracts in self._contracts)

    def outcomes(self, layout: Layout) -> tuple[Outcome, ...]:
        hands, talon = shuffled(self._rng)
        others = self._at_each_level((*hands, set_of(talon)))
        pairs = zip(self._at_each_level(layout), others, strict=True)
        return tuple(own._replace(gain=own.gain - other.gain) for own, other in pairs)

    def _at_each_level(self, layout: tuple[Cards, ...]) -> list[Outcome]:
        return [self.declared(layout, self.view.result, self.view.seat, each) for each in self._contracts]
