"""The choices of a whole game, beyond bidding and playing one deal. They go by counts and odds alone."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from tallyhand.play.preference.bots import counting, odds
from tallyhand.play.preference.bots.habits import BIDS_MISERE, HEARTS, OPENS, RAISES
from tallyhand.play.preference.bots.outlook import Outlook, on_blank_sheet
from tallyhand.play.preference.bots.simple import SimpleBot
from tallyhand.rules.cards import Cards
from tallyhand.rules.preference.auction import Call, Floor
from tallyhand.rules.preference.contracts import MISERE, SIX_SPADES, Contract
from tallyhand.rules.preference.course import FIRST_HALF_CONTRACTS
from tallyhand.rules.preference.deck import TRICKS, shuffled
from tallyhand.rules.preference.entries import doubled_if_blind
from tallyhand.rules.preference.moves import Move, Word
from tallyhand.rules.preference.result import Part, Result
from tallyhand.rules.preference.switches import Rules
from tallyhand.rules.preference.view import View

BLIND_PASS = Call(blind=True)
IMAGINED_DEALS, IMAGINED_HANDS = 1000, 200
_STEPS, _FIRST_HALF_STEPS = 3, 4
"""Counts are rounded to these parts of a trick."""
_VENTURE = 0.3
"""A player is taken to bid who counts to so little less than the level."""


class Planner(SimpleBot):
    volunteers = True
    whim = 0.0
    """The whists by which it overrates a blind pass."""
    gambles = False
    """Whether it bids six blind for the sport of it."""

    def move(self, view: View, legal: Sequence[Any]) -> Move:
        match view.phase:
            case "blind":
                return self.blind_call(view, legal)
            case "contract":
                return self._announce(view, legal)
        return super().move(view, legal)

    def blind_call(self, view: View, legal: Sequence[Move]) -> Move:
        """A blind bid loses whists, so it is made only for sport."""
        if BLIND_PASS not in legal:
            return Word.LOOK
        if self.gambles and (six := Call(SIX_SPADES, blind=True)) in legal:
            return six
        return BLIND_PASS if _blind_pass_gain(view) + self.whim > 0 else Word.LOOK

    def pledge(self, view: View, legal: Sequence[Contract]) -> Contract:
        return first_half_of(view.rules, len(view.hands)).best(view.hand, legal, self.optimism(OPENS))

    def _announce(self, view: View, legal: Sequence[Move]) -> Move:
        """The contract, or what is better said first or instead. All to the pool gains nothing, and is not said."""
        contract, outlook, seat = self.declare(view, view.contracts), Outlook(view), view.seat
        count = counting.kept(contract, view.result.seating.active.index(seat)).of(view.hand)
        count += self.optimism(BIDS_MISERE if contract == MISERE else RAISES)
        chances = odds.chances_of(view.hand, contract, count)

        def endings(start: Result) -> dict[Move, float]:
            worth: dict[Move, float] = {contract: outlook.playing(start, seat, contract, chances)[seat]}
            if Word.CONCEDE in legal:
                worth[Word.CONCEDE] = outlook.conceding(start, seat, view.contracts[0])[seat]
            return worth

        alone = endings(view.result)
        best = max(alone, key=alone.__getitem__)
        if Word.INVITE in legal and max(endings(view.result._replace(invited=True)).values()) > alone[best]:
            return Word.INVITE
        return best


class _Hand(NamedTuple):
    tricks: float
    danger: float


def _blind_pass_gain(view: View) -> float:
    """Over looking. The player imagines many deals, and counts the hands to see how each auction would end."""
    outlook, seating, course, seat = Outlook(view), view.result.seating, view.game.course, view.seat

    def worth(blind: bool) -> float:
        contracts: dict[int, tuple[float, float]] = {}
        all_pass, tricks = 1.0, odds.ALL_PASS_TRICKS[len(seating.table)][seating.active.index(seat)]
        if view.result.part is not Part.HALF_TIME:
            passes = tuple(call.blind for _, call in view.calls)
            terms = view.rules, len(seating.table), course.floor, course.price
            contracts, all_pass, tricks = _prospect(*terms, passes, blind)
        start = view.result._replace(blind_pass=(*view.result.blind_pass, *[seat] * blind))
        total = all_pass and all_pass * outlook.all_passing(start, seat, tricks)
        for place, (chance, gain) in contracts.items():
            made = view.result._replace(declarer=seating.active[place], contract=Contract(6), whisters=())
            total += chance * (outlook.tariff.before[seat] + outlook.ahead(made, True)[seat])
            total += gain * outlook.tariff.bomb_factor(seating.active[place])
        return total

    return worth(True) - worth(False)


@lru_cache(maxsize=1024)
def _prospect(
    rules: Rules, players: int, floor: Floor, price: int, passes: tuple[bool, ...], blind: bool
) -> tuple[dict[int, tuple[float, float]], float, float]:
    """By each declarer's place, the chance of a contract and the gain by it; and an all-pass's chance and tricks.

    `passes` says whether each before was blind. Those who have yet to call are taken to look, and the best hand to win.
    """
    own, outlook, is_doubled = len(passes), on_blank_sheet(rules, players), blind or any(passes)
    levels = [floor.lowest(any((*passes, blind)[:place]), blind=False) for place in range(4)]
    bid, start = Contract(min(TRICKS, levels[own + 1]), HEARTS), outlook.view.result
    rise = doubled_if_blind(price, is_doubled) / rules.all_pass_prices[0]
    declaring = cache(lambda winner, steps: outlook.exchanging(start, winner, bid, steps / _STEPS, raises=True)[own])
    ducking = cache(lambda steps: rise * outlook.all_passing(start, own, steps / _STEPS))
    deals, gains, all_passes = 0, defaultdict(list), []
    for deal in _imagined():
        reaches = [hand.tricks >= level - _VENTURE for hand, level in zip(deal, levels, strict=False)]
        if any(bids and not was_blind for bids, was_blind in zip(reaches, passes, strict=False)):
            continue
        deals, rivals = deals + 1, [place for place in range(own + 1, 3) if reaches[place]]
        feared = odds.all_pass_tricks(players, own, deal[own].danger)
        if not blind and declaring(own, round(_STEPS * deal[own].tricks)) > ducking(round(_STEPS * feared)):
            rivals.append(own)  # even a poor hand may bid, to escape an all-pass that would be worse
        if rivals:
            winner = max(rivals, key=deal.__getitem__)
            gains[winner].append(declaring(winner, round(_STEPS * deal[winner].tricks)))
        else:
            others = sum(hand.danger for hand in deal) - deal[own].danger
            all_passes.append(odds.all_pass_tricks(players, own, deal[own].danger, others / 2))
    contracts = {winner: (len(each) / deals, sum(each) / deals) for winner, each in gains.items()}
    return contracts, len(all_passes) / deals, fmean(all_passes or [0])


@cache
def _imagined() -> list[list[_Hand]]:
    rng = Random("blind")
    dealt = (shuffled(rng)[0] for _ in range(IMAGINED_DEALS))
    return [[_Hand(counting.dealt(SIX_SPADES).of(hand), counting.DANGER.of(hand)) for hand in hands] for hands in dealt]


class _FirstHalf:
    """A hand goes to the level where it does most good, given the hands still to come."""

    def __init__(self, rules: Rules, players: int) -> None:
        self._outlook = on_blank_sheet(rules, players, whole=True)
        self._gains: dict[tuple[Contract, int], float] = {}
        self._to_come: dict[frozenset[Contract], float] = {frozenset(): 0.0}
        rng = Random("first half")
        hands = [shuffled(rng)[0][0] for _ in range(IMAGINED_HANDS)]
        self._imagined = [{item: self._gain(hand, item) for item in FIRST_HALF_CONTRACTS} for hand in hands]

    def best(self, hand: Cards, owed: Sequence[Contract], optimism: float = 0) -> Contract:
        return max(owed, key=lambda item: self._gain(hand, item, optimism) + self.owing(frozenset(owed) - {item}))

    def owing(self, owed: frozenset[Contract]) -> float:
        """What a player can expect of these levels, choosing as well with each later hand."""
        if owed not in self._to_come:
            rest = {item: self.owing(owed - {item}) for item in owed}
            self._to_come[owed] = fmean(max(gains[item] + rest[item] for item in owed) for gains in self._imagined)
        return self._to_come[owed]

    def _gain(self, hand: Cards, item: Contract, optimism: float = 0) -> float:
        count = counting.dealt(item).of(hand) + optimism / (2 if item == MISERE else 1)
        steps, view = round(_FIRST_HALF_STEPS * count), self._outlook.view
        if (item, steps) not in self._gains:
            declarer = view.game.course.first_half_declarer
            balances = self._outlook.exchanging(view.result, declarer, item, steps / _FIRST_HALF_STEPS, raises=False)
            self._gains[item, steps] = balances[declarer]
        return self._gains[item, steps]


first_half_of = lru_cache(maxsize=32)(_FirstHalf)
