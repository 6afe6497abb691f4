"""Whether to call blind. A player imagines many deals, and counts the hands to see how each auction would end."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from random import Random
from statistics import fmean
from typing import NamedTuple

from tallyhand.play.preference.bots import counting, odds
from tallyhand.play.preference.bots.outlook import Outlook, on_blank_sheet
from tallyhand.rules.preference.auction import Call, Floor
from tallyhand.rules.preference.contracts import Contract
from tallyhand.rules.preference.deck import TRICKS, shuffled
from tallyhand.rules.preference.moves import Move
from tallyhand.rules.preference.result import Part
from tallyhand.rules.preference.switches import Rules
from tallyhand.rules.preference.view import View

BLIND_PASS = Call(blind=True)
IMAGINED_DEALS = 1500
_STEPS = 2
"""Counts are rounded to this part of a trick."""


class _Hand(NamedTuple):
    tricks: float
    danger: float

    def reaches(self, level: int) -> bool:
        return odds.TAKEN.at(odds.KEPT.at(self.tricks)) >= level + 0.2


class _Prospect(NamedTuple):
    """What a choice leads to, before any bomb. Players go by their place from eldest on."""

    contracts: dict[int, tuple[float, float]]
    """By declarer: the chance that they play, and what the chooser gains by it, chance included."""
    all_pass: float
    tricks: float
    """The chooser's, in the all-pass."""


def blind_gains(view: View, legal: Sequence[Move]) -> dict[Move, float]:
    """What a blind pass and the lowest blind bid gain over looking, while nobody has bid."""
    if BLIND_PASS not in legal:
        return {}
    outlook, active, passed = Outlook(view), view.result.seating.active, view.result.blind_pass
    if view.result.part is Part.HALF_TIME:
        tricks = odds.ALL_PASS_TRICKS[len(view.result.seating.table)][active.index(view.seat)]
        blind = view.result._replace(blind_pass=(*passed, view.seat))
        return {
            BLIND_PASS: outlook.all_passing(blind, view.seat, tricks)
            - outlook.all_passing(view.result, view.seat, tricks)
        }
    bids = [call for call in legal if isinstance(call, Call) and call.bid and call.bid.level > 0]
    looking = _worth(outlook, None)
    return {call: _worth(outlook, call) - looking for call in (BLIND_PASS, *bids[:1])}


def _worth(outlook: Outlook, call: Call | None) -> float:
    view = outlook.view
    seating, seat, start = view.result.seating, view.seat, view.result
    calls = tuple(call for _, call in view.calls)
    prospect = _prospect(view.rules, len(seating.table), view.game.course.floor, calls, call)
    if call == BLIND_PASS:
        start = start._replace(blind_pass=(*start.blind_pass, seat))
    total = prospect.all_pass and prospect.all_pass * outlook.all_passing(start, seat, prospect.tricks)
    for place, (chance, gain) in prospect.contracts.items():
        declarer = seating.active[place]
        made = view.result._replace(declarer=declarer, contract=Contract(6), whisters=())
        total += chance * (
            outlook.tariff.before[seat] + outlook.ahead(made, True)[seat]
        ) + gain * outlook.tariff.bomb_factor(declarer)
    return total


@lru_cache(maxsize=4096)
def _prospect(rules: Rules, players: int, floor: Floor, calls: tuple[Call, ...], choice: Call | None) -> _Prospect:
    """`calls` are the passes so far, and no `choice` is to look. Those who have yet to call are taken to look."""
    own, said = len(calls), (*calls, choice)
    lowest = [floor.lowest(BLIND_PASS in said[:place], blind=False) for place in range(3)]
    deals = [
        deal
        for deal in _imagined()
        if not any(deal[place].reaches(lowest[place]) for place, call in enumerate(calls) if not call.blind)
    ]
    sighted = range(own if choice is None else own + 1, 3)
    blind_bid = choice and choice.bid
    level = blind_bid.level + 1 if blind_bid else lowest[2]
    won, all_passes = Counter[tuple[int, int]](), []
    for deal in deals:
        bidders = [place for place in sighted if deal[place].reaches(level)] or ([own] if blind_bid else [])
        if bidders:
            winner = max(bidders, key=deal.__getitem__)
            won[winner, round(_STEPS * deal[winner].tricks)] += 1
        else:
            others = fmean(hand.danger for place, hand in enumerate(deal) if place != own)
            all_passes.append(odds.all_pass_tricks(players, own, deal[own].danger, others))
    outlook, contracts = on_blank_sheet(rules, players), dict[int, tuple[float, float]]()
    for (winner, steps), times in won.items():
        is_blind = bool(blind_bid) and winner == own
        bid = Contract(min(TRICKS, level - is_blind), counting.SUITS[-1])
        start = outlook.view.result._replace(bid=bid, blind=is_blind)
        gain = outlook.exchanging(start, winner, bid, steps / _STEPS, raises=True)[own]
        chance, total = contracts.get(winner, (0.0, 0.0))
        contracts[winner] = chance + times / len(deals), total + gain * times / len(deals)
    return _Prospect(contracts, len(all_passes) / len(deals), fmean(all_passes or [0]))


@cache
def _imagined() -> list[list[_Hand]]:
    rng = Random("blind")
    dealt = (shuffled(rng)[0] for _ in range(IMAGINED_DEALS))
    return [[_Hand(counting.best_tricks(hand), counting.danger(hand)) for hand in hands] for hands in dealt]
