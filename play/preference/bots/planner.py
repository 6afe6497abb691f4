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
        gains = {Word.LOOK: 0.0, **blind_gains(view, legal)}
        if self.gambles and (six := Call(SIX_SPADES, blind=True)) in gains:
            return six
        if BLIND_PASS in gains:
            gains[BLIND_PASS] += self.whim
        return max(gains, key=gains.__getitem__)

    def pledge(self, view: View, legal: Sequence[Contract]) -> Contract:
        return first_half_of(view.rules, len(view.hands)).best(view.hand, legal, self.optimism(OPENS))

    def _announce(self, view: View, legal: Sequence[Move]) -> Move:
        """The contract, or what is better said first or instead. All to the pool gains nothing, and is not said."""
        contract, outlook, seat = self.declare(view, view.contracts), Outlook(view), view.seat
        count = counting.kept(contract, view.result.seating.active.index(seat)).of(view.hand)
        chances = odds.chances_of(
            view.hand, contract, count + self.optimism(BIDS_MISERE if contract == MISERE else RAISES)
        )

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

    @property
    def steps(self) -> int:
        return round(_STEPS * self.tricks)

    def reaches(self, level: int) -> bool:
        return self.tricks >= level - _VENTURE


class _Turn(NamedTuple):
    floor: Floor
    price: int
    passes: tuple[Call, ...]


class _Prospect(NamedTuple):
    """What a choice leads to, before any bomb. Players go by their place from eldest on."""

    contracts: dict[int, tuple[float, float]]
    """By declarer: the chance that they play, and what the chooser gains by it, chance included."""
    all_pass: float
    tricks: float
    """The chooser's, in the all-pass."""


def blind_gains(view: View, legal: Sequence[Move]) -> dict[Move, float]:
    """What a blind pass and the lowest blind bid gain over looking, while nobody has bid.

    The player imagines many deals, and counts the hands to see how each auction would end.
    """
    if BLIND_PASS not in legal:
        return {}
    outlook, active, passed = Outlook(view), view.result.seating.active, view.result.blind_pass
    if view.result.part is Part.HALF_TIME:
        tricks = odds.ALL_PASS_TRICKS[len(view.result.seating.table)][active.index(view.seat)]
        blind = view.result._replace(blind_pass=(*passed, view.seat))
        after_blind, after_plain = (outlook.all_passing(each, view.seat, tricks) for each in (blind, view.result))
        return {BLIND_PASS: after_blind - after_plain}
    bids = [call for call in legal if isinstance(call, Call) and call.bid and call.bid.level > 0]
    looking = _worth(outlook, None)
    return {call: _worth(outlook, call) - looking for call in (BLIND_PASS, *bids[:1])}


def _worth(outlook: Outlook, call: Call | None) -> float:
    view = outlook.view
    seating, seat, start = view.result.seating, view.seat, view.result
    turn = _Turn(view.game.course.floor, view.game.course.price, tuple(call for _, call in view.calls))
    prospect = _prospect(view.rules, len(seating.table), turn, call)
    if call == BLIND_PASS:
        start = start._replace(blind_pass=(*start.blind_pass, seat))
    total = prospect.all_pass and prospect.all_pass * outlook.all_passing(start, seat, prospect.tricks)
    for place, (chance, gain) in prospect.contracts.items():
        declarer = seating.active[place]
        made = view.result._replace(declarer=declarer, contract=Contract(6), whisters=())
        standing = outlook.tariff.before[seat] + outlook.ahead(made, True)[seat]
        total += chance * standing + gain * outlook.tariff.bomb_factor(declarer)
    return total


@lru_cache(maxsize=1024)
def _prospect(rules: Rules, players: int, turn: _Turn, choice: Call | None) -> _Prospect:
    """No `choice` is to look. Those who have yet to call are taken to look, and the best hand to win."""
    own, said, outlook = len(turn.passes), (*turn.passes, choice), on_blank_sheet(rules, players)
    blind_bid = choice and choice.bid
    level = blind_bid.level + 1 if blind_bid else turn.floor.lowest(BLIND_PASS in said, blind=False)

    @cache
    def contract_gain(winner: int, steps: int) -> float:
        is_blind = bool(blind_bid) and winner == own
        bid = Contract(min(TRICKS, level - is_blind), HEARTS)
        start = outlook.view.result._replace(bid=bid, blind=is_blind)
        return outlook.exchanging(start, winner, bid, steps / _STEPS, raises=True)[own]

    @cache
    def all_pass_gain(steps: int) -> float:
        rise = doubled_if_blind(turn.price, BLIND_PASS in said) / rules.all_pass_prices[0]
        return rise * outlook.all_passing(outlook.view.result, own, steps / _STEPS)

    def would_declare(hand: _Hand) -> bool:
        """Who looks may also bid a poor hand, to escape an all-pass that would be worse."""
        feared = odds.all_pass_tricks(players, own, hand.danger)
        return choice is None and contract_gain(own, hand.steps) > all_pass_gain(round(_STEPS * feared))

    deals, gains, all_passes = _imagined_after(turn.floor, turn.passes), defaultdict(list), []
    for deal in deals:
        rivals = [place for place in range(own + 1, 3) if deal[place].reaches(level)]
        if blind_bid or would_declare(deal[own]):
            rivals = [*rivals, own] if choice is None else rivals or [own]
        if rivals:
            winner = max(rivals, key=deal.__getitem__)
            gains[winner].append(contract_gain(winner, deal[winner].steps))
        else:
            others = sum(hand.danger for hand in deal) - deal[own].danger
            all_passes.append(odds.all_pass_tricks(players, own, deal[own].danger, others / 2))
    contracts = {winner: (len(each) / len(deals), sum(each) / len(deals)) for winner, each in gains.items()}
    return _Prospect(contracts, len(all_passes) / len(deals), fmean(all_passes or [0]))


@cache
def _imagined_after(floor: Floor, passes: tuple[Call, ...]) -> list[list[_Hand]]:
    """The deals in which those who looked and passed had too little to bid."""
    looked = [
        (place, floor.lowest(BLIND_PASS in passes[:place], blind=False))
        for place, call in enumerate(passes)
        if not call.blind
    ]
    return [deal for deal in _imagined() if not any(deal[place].reaches(level) for place, level in looked)]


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
