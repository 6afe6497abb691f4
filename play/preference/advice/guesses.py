"""The layouts that a player must reckon with, each as likely as it makes all that the others have done."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import accumulate, chain
from math import exp
from operator import mul
from random import Random
from typing import NamedTuple

from tallyhand.play.compiling import Integers, integers, zeros
from tallyhand.play.preference.advice.opponents import OPEN_CARDS, Opponents
from tallyhand.play.preference.bots import habits, hand_kernel
from tallyhand.play.preference.bots.counting import WEIGHTS, WORK, Strains, of_strain, strain_of
from tallyhand.play.preference.bots.habits import Bar, Style
from tallyhand.play.preference.bots.hand_kernel import TRICK
from tallyhand.play.preference.bots.layouts import Layout, Layouts
from tallyhand.play.preference.bots.nets import MODULUS, NAT
from tallyhand.play.preference.bots.playouts import Playouts
from tallyhand.rules.cards import Card, cards_in
from tallyhand.rules.preference.auction import Auction, Call
from tallyhand.rules.preference.contracts import MISERE
from tallyhand.rules.preference.result import Part
from tallyhand.rules.preference.view import View
from tallyhand.rules.preference.whisting import Whist

DOUBT = 28
"""The whim by which the cards of a player who searches are read. Other strong players have other habits."""
_ANYONE = Style(boldness=0.1, spread=0.45, thrift=8)
"""Wide enough to stand for several tables at once."""
_POOL = 8
"""So many layouts are drawn by what was said, for each that is kept by the cards that were played."""
_SETTLING, _SWAPS, _SWAPS_IN_ALL_PASS = 600, 16, 8


class Guess(NamedTuple):
    layout: Layout
    luck: int
    """Every option meets the same moods and whims. With none, the layout is only solved."""
    shares: Sequence[float]
    """Its weight at each kind of table. The sum is 1 on average."""
    line: Mapping[Card, int] | None = None
    """Where the defenders must find one line for all discards, the declarer's tricks after each card."""


class Claim(NamedTuple):
    place: int
    bar: Bar
    reached: bool


def auction_after(view: View, calls: Sequence[Call]) -> Auction:
    auction = Auction(view.result.seating, view.rules, view.game.course.floor, view.result.part is Part.HALF_TIME)
    for call in calls:
        auction.call(call)
    return auction


class Guesses(Layouts):
    def __init__(self, view: View, tables: Sequence[Opponents], rng: Random) -> None:
        super().__init__(view, rng)
        self.tables, result, active = tables, view.result, view.result.seating.active
        self._styles = [table.by_place(view) for table in tables]
        # A count says nothing of the few cards of an ending.
        hides = result.declarer is not None and view.hands[result.declarer] is None and not view.gone
        self._declarer = active.index(result.declarer or 0) if hides else -1
        self._judged = [place for place in range(3) if self.played[place] and active[place] != view.seat]
        if tables == [OPEN_CARDS] and result.declarer is not None:
            self._judged = []
        self.claims = cache(lambda adapts: [] if view.gone else [*self._of_calls(adapts), *self._of_contract(adapts)])
        """By whether the players adapt, what is known of the counts of the hidden hands."""
        self.is_weighted = hides or bool(self._judged or self.claims(True))

    def sample(self, count: int) -> list[Guess]:
        """Neighbours may be alike."""
        is_named = len(self.tables) == 1
        pool = 1 if not self.is_weighted or (is_named and not self._judged) else _POOL
        told = self._told(self._styles[0] if is_named else [_ANYONE] * 3)
        layout, unseen = integers(self.draw()), integers(1 << card for card in cards_in(self.view.unseen))
        swaps = _SWAPS_IN_ALL_PASS if self.view.phase == "play" and self.view.result.declarer is None else _SWAPS
        for drawn, tries in (zeros(4), _SETTLING), (zeros(4 * pool * count), swaps * _POOL // pool):
            hand_kernel.walk(WORK, WEIGHTS, told, unseen, layout, tries, self.rng.randrange(1, MODULUS), drawn)
        weights = self.weights(drawn, not is_named, None if is_named else self._logs(told, drawn))
        sums, start = list(accumulate(map(sum, weights))), self.rng.random()
        kept = (bisect_right(sums, sums[-1] * (step + start) / count, hi=len(sums) - 1) for step in range(count))
        return [self._guess(tuple(drawn[4 * at : 4 * at + 4]), weights[at], sum(weights[at])) for at in kept]

    def weighed(self, layouts: Sequence[Layout]) -> list[Guess]:
        """Each of these, with its weight."""
        weights = self.weights(integers(chain.from_iterable(layouts)), self.is_weighted)
        mean = sum(map(sum, weights)) / len(weights)
        return [self._guess(layout, each, mean) for layout, each in zip(layouts, weights, strict=True)]

    def _guess(self, layout: Layout, weights: Sequence[float], unit: float) -> Guess:
        return Guess(layout, self.rng.randrange(1, 1 << 30), [weight / unit for weight in weights])

    def weights(
        self, layouts: Integers, by_words: bool = True, drawn_by: Integers | None = None
    ) -> list[tuple[float, ...]]:
        """For each layout, at each table, over the weights that it was `drawn_by`."""
        columns = []
        for table, styles in zip(self.tables, self._styles, strict=True):
            column = [table.share] * (len(layouts) // 4)
            if by_words:
                logs = zip(self._logs(self._told(styles), layouts), drawn_by or zeros(len(column)), strict=True)
                column = [table.share * exp((log - drawn) / NAT) for log, drawn in logs]
            if self._judged:
                playouts = Playouts(self.view, self.view.result, [style.whim or DOUBT for style in styles])
                column = list(map(mul, column, playouts.explained(layouts, self._judged)))
            columns.append(column)
        return list(zip(*columns, strict=True))

    def _logs(self, told: Integers, layouts: Integers) -> Integers:
        logs = zeros(len(layouts) // 4)
        hand_kernel.weigh(WORK, WEIGHTS, told, layouts, logs)
        return logs

    def _told(self, styles: Sequence[Style]) -> Integers:
        view, contract = self.view, self.view.result.contract
        others = (each for each in view.contracts if MISERE not in (each, contract))
        talon = view.talon_taken or -view.result.takes_talon
        told = [*self.allowed, *self.played, self._declarer, talon, Strains.of((*others, contract)).levels]
        told += strain_of(contract), styles[self._declarer].thrift
        for adapts in {style.adapts for style in styles}:
            for place, bar, reached in self.claims(adapts):
                if (style := styles[place]).adapts == adapts:
                    figures = bar.fear, bar.need(style), max(0.08, bar.width(style)) * (1 if reached else -1)
                    told += place, *bar.counted, *(round(TRICK * figure) for figure in figures)
        return integers(told)

    def _of_calls(self, adapts: bool) -> list[Claim]:
        """A player's last bid, and those that they would not make. Blind play tells nothing."""
        view, result, auction, claims = self.view, self.view.result, auction_after(self.view, ()), {}
        calls = view.calls
        if not calls and self._declarer >= 0 and result.part is Part.SECOND_HALF and not result.blind:
            calls = (
                (result.declarer or 0, Call(MISERE if result.contract == MISERE else result.bid or view.contracts[0])),
            )
        for number, (seat, call) in enumerate(calls):
            place, refused = result.seating.active.index(seat), habits.lowest_bids(auction.legal())
            for bid in () if call.blind or place not in self.hidden else [call] if call.bid else refused:
                if not bid.no_talon:
                    bar = habits.bidding(view, calls[:number], seat, bid, adapts)
                    claims[place, bar.habit.kind, bool(call.bid)] = Claim(place, bar, bool(call.bid))
            if view.calls:
                auction.call(call)
        return list(claims.values())

    def _of_contract(self, adapts: bool) -> Iterator[Claim]:
        """The level is what the hand is worth, where there was a choice; and each answer tells of a defender."""
        view, contract = self.view, self.view.result.contract
        levels = of_strain(view.contracts, contract) if self._declarer >= 0 else ()
        for level in levels[1:]:
            if level.level - contract.level in (0, 1):
                yield Claim(self._declarer, habits.raising(level, self._declarer), level.level == contract.level)
        for number, (seat, call) in enumerate(view.whists):
            answers = view._replace(whists=view.whists[:number]).answers(view.result.declarer or 0)
            if view.hands[seat] is None and habits.is_by_count(answers):
                yield Claim(
                    view.result.seating.active.index(seat), habits.whisting(answers, adapts), call is Whist.WHIST
                )
