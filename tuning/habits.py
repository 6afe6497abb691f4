"""What the evaluation takes experts to do: the figures that best explain what they did.

They play by the figures in force, so a run moves them a little. Their opponents are each other, and players of
random styles.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import copy
from math import log
from random import Random
from statistics import fmean
from unittest.mock import patch

import numpy

from tallyhand.play.compiling import integers, skip_plain_start
from tallyhand.play.parallel import ordered_map
from tallyhand.play.preference.advice import future, opponents
from tallyhand.play.preference.advice.guesses import Guesses
from tallyhand.play.preference.advice.opponents import EXPERT, Opponents
from tallyhand.play.preference.bots import counting, habits
from tallyhand.play.preference.bots.club import ClubBot, Skill, Temper
from tallyhand.play.preference.bots.habits import Bar, Style
from tallyhand.play.preference.bots.simple import SimpleBot
from tallyhand.play.preference.expert import ExpertBot
from tallyhand.play.preference.solver import solved
from tallyhand.play.preference.table import play_out
from tallyhand.rules.preference.auction import PASS, Call
from tallyhand.rules.preference.contracts import MISERE, Contract
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.moves import Move
from tallyhand.rules.preference.switches import SOCHI
from tallyhand.rules.preference.whisting import Whist, opened_after

DEALS, MISERES, EFFORT = 3000, 2000, 12
"""Half the deals are among experts alone. The miseres are of hands that might have bid one."""

Played = tuple[Deal, list[Style]]


def tuned() -> Iterator[tuple[str, object]]:
    skip_plain_start()
    deals = list(ordered_map(played, range(-MISERES, DEALS), 2, 8))
    yield from fitted(deals[MISERES:], deals[:MISERES])


def fitted(deals: Sequence[Played], miseres: Sequence[Played]) -> Iterator[tuple[str, object]]:
    among_experts = [deal for deal, styles in deals if all(each.searches for each in styles)]
    acts = defaultdict[int, list[tuple[float, bool]]](list)
    for deal in among_experts:
        for bar, hand, acted in _acts(deal):
            acts[id(bar.habit)].append((bar.tricks(hand) - bar.even, acted))
    yield from (
        (name, logistic(acts[id(each)])) for name, each in vars(habits).items() if id(each) in acts and name[0] != "_"
    )
    contracts = [deal for deal in among_experts if deal.declarer is not None]
    yield "thrift", max((4, 6, 8, 10, 12, 16, 20), key=lambda each: sum(exchanged(deal, each) for deal in contracts))
    yield (
        "INSIGHT",
        _insight([each for each in (*deals, *miseres) if each[0].declarer is not None and each[0].result.tricks]),
    )
    rates = {
        name: _rates([played(number, SimpleBot(style))[0] for number in range(len(deals))]) for name, style in _tables()
    }
    yield "RATES", rates | {"expert": _rates(among_experts)}


def played(number: int, bot: SimpleBot | None = None) -> Played:
    rng, game = Random(f"tuning habits {number}"), Game.new(("1", "2", "3"), SOCHI)
    skill = Skill(rng.uniform(0.1, 0.6), rng.randint(6, 16), rng.randint(6, 40), rng.random(), 0)
    experts: Sequence[int] = range(3) if number % 2 == 0 else [rng.randrange(3)]
    temper, deal = Temper(rng.uniform(-0.5, 0.7), 0, 0), Deal.shuffled(game, rng)
    if number < 0:
        declarer = rng.randrange(3)
        experts = rng.choice([range(3), [declarer], [declarer], deal.seating.defenders(declarer)])
        while counting.dealt(MISERE, declarer).of(deal.hands[declarer]) < -1:
            deal = Deal.shuffled(game, rng)
        for seat in range(3):
            deal.push(Call(MISERE) if seat == declarer else PASS)
    bots = [copy(bot) or (ExpertBot(EFFORT) if seat in experts else ClubBot(temper, skill)) for seat in range(3)]
    for each in bots:
        each.begin(str(rng.random()))
        each.volunteers = False  # a concession would hide the contract that the hand was worth
    play_out(deal, bots)
    return deal, [each.style for each in bots]


def _tables() -> Iterator[tuple[str, Style]]:
    return ((name, style) for name in opponents.PRIOR if (style := opponents.style_of(name)) and not style.searches)


def _rates(deals: Sequence[Deal]) -> tuple[float, ...]:
    met = opponents.outcomes((deal.result for deal in deals), None)
    return tuple(round(met[made] / met.total(), 3) for made in (True, False))


def _steps(deal: Deal) -> Iterator[tuple[Deal, Move]]:
    again = Deal(deal.game, deal.hands, deal.talon)
    for move in deal.moves:
        yield again, move
        again.push(move)


def _acts(played: Deal) -> Iterator[tuple[Bar, int, bool]]:
    """Each bar that had a say in a move, with the hand, and whether it acted."""
    for deal, move in _steps(played):
        hand = deal.held(deal.turn)
        if isinstance(move, Call):
            for call in habits.lowest_bids(deal.auction.legal()):
                if call.bid == MISERE or move.bid != MISERE:
                    yield (
                        habits.bidding(deal.view(deal.turn), deal.auction.calls, deal.turn, call, True),
                        hand,
                        move == call,
                    )
        elif isinstance(move, Contract):
            for higher in counting.of_strain(deal.contracts, move)[1:]:
                if higher.level <= move.level + 1:
                    yield habits.raising(higher, deal.turn), hand, move >= higher
        elif isinstance(move, Whist) and deal.whists:
            yield habits.whisting(deal.whists, True), hand, move is Whist.WHIST


def logistic(acts: Sequence[tuple[float, bool]]) -> tuple[float, float]:
    """The spare and the width of a habit, by Newton's method."""
    terms, acted = numpy.array([(1, spare) for spare, _ in acts]), numpy.array([did for _, did in acts])
    line, ridge = numpy.zeros(2), 0.01 * numpy.eye(2)
    for _ in range(30):
        chances = 1 / (1 + numpy.exp(-terms @ line))
        curvature = terms.T * (chances * (1 - chances)) @ terms + ridge
        line += numpy.linalg.solve(curvature, terms.T @ (acted - chances) - ridge @ line)
    return round(float(-line[0] / line[1]), 2), round(float(1 / line[1]), 2)


def _start(deal: Deal) -> tuple[Deal, tuple[int, ...]]:
    """Before the first card, with the layout."""
    start = next(each for each, move in _steps(deal) if isinstance(move, int) or each.phase == "whist")
    return start, (*map(start.held, range(3)), start.discard)


def exchanged(deal: Deal, thrift: int) -> float:
    start, layout = _start(deal)
    view = start.view(deal.seating.defenders(deal.declarer or 0)[0])
    guesses = Guesses(view, [Opponents("", (EXPERT._replace(thrift=thrift),))], Random(0))
    return log(guesses.weights(integers(layout))[0][0])


def _insight(deals: Sequence[Played]) -> dict[str, float]:
    """Those with which each kind of table is said to take what it took, a contract counting as two tricks."""
    kinds, found = defaultdict[object, list[Played]](list), dict(future.INSIGHT)
    for deal, styles in deals:
        is_open, experts = opened_after(deal.result, deal.rules) is not None, sum(each.searches for each in styles)
        kind = "misere" if deal.contract == MISERE else "open defence" if is_open else "defence"
        kinds[kind, styles[deal.declarer or 0].searches, experts, kind == "misere" and deal.declarer == 0].append(
            (deal, styles)
        )

    def misses(insight: dict[str, float]) -> dict[object, float]:
        with patch.dict(future.INSIGHT, insight):
            return {kind: fmean(_surprise(*each) for each in met) for kind, met in kinds.items()}

    blind = misses(dict.fromkeys(found, 0.0))  # what is said changes evenly with each
    slopes = {name: misses(dict.fromkeys(found, 0.0) | {name: 1.0}) for name in found}
    rows = numpy.array([[blind[kind] - slopes[name][kind] for name in found] + [blind[kind]] for kind in kinds])
    rows *= numpy.sqrt([[len(met)] for met in kinds.values()])
    best = numpy.linalg.lstsq(rows[:, :-1], rows[:, -1], rcond=None)[0]
    return {name: round(float(min(1, max(0, each))), 2) for name, each in zip(found, best, strict=True)}


def _surprise(deal: Deal, styles: Sequence[Style]) -> float:
    (start, layout), result, declarer = _start(deal), deal.result, deal.declarer or 0
    view = start.view(declarer)._replace(phase="contract", discard=0)
    play = future.Play(view, result, styles, lambda _result, _tricks: 0)
    end = play.playouts.ends(integers(layout), [sum(layout[:2]) >> 2])[0]
    said = play.upshots[solved(view, layout, declarer, result.contract), None, end]
    more = ((result.tricks or {})[declarer] - said.tricks) * (-0.3 if result.contract == MISERE else 1)
    return more + 2 * (result.made - said.makes)
