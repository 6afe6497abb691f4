"""The figures of `play/preference/bots/habits.py`: those that best explain what bots do among themselves.

Calls and contracts are those of experts, and the cards of all-passes those of two experts and a `simple` bot. The
experts play by the figures in force, so a run moves them a little.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from math import log
from random import Random
from typing import TypeAlias
from unittest.mock import patch

import numpy

from tallyhand.play.compiling import integers
from tallyhand.play.preference.bots import closed_all_pass, counting, habits
from tallyhand.play.preference.bots.bot import Bot
from tallyhand.play.preference.bots.expert import ExpertBot
from tallyhand.play.preference.bots.habits import Habit
from tallyhand.play.preference.bots.layouts import ASIDE, Layout, Layouts
from tallyhand.play.preference.bots.simple import SimpleBot, lowest_bids
from tallyhand.play.preference.solver import tricks_to_come
from tallyhand.play.preference.table import move_of
from tallyhand.rules.cards import cards_in, set_of
from tallyhand.rules.preference.auction import Call
from tallyhand.rules.preference.contracts import MISERE, Contract
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.moves import Move
from tallyhand.rules.preference.switches import SOCHI
from tallyhand.rules.preference.view import View
from tallyhand.rules.preference.whisting import Whist

DEALS, EFFORT = 1000, 8

Truth: TypeAlias = tuple[View, Layout]
"""What a player saw, and how the cards really lay."""


def tuned(deals: int = DEALS) -> Iterator[tuple[str, object]]:
    acts: dict[str, list[tuple[float, bool]]] = defaultdict(list)
    contracts, all_passes = list[Truth](), list[Truth]()
    for number in range(deals):
        deal = Deal.shuffled(Game.new(("1", "2", "3"), SOCHI), Random(f"tuning habits {number}"))
        experts = [ExpertBot(EFFORT) for _ in range(3)]
        for seat, bot in enumerate(experts):
            bot.begin(f"tuning habits {number} {seat}")
            bot.volunteers = False  # a concession would hide the contract that the hand was worth
        while not deal.finished and deal.phase not in ("open", "play"):
            view = deal.view(deal.turn)
            if deal.phase == "whist" and not view.whists:
                contracts.append((view, _layout(deal)))
            deal.push(move := move_of(deal, experts))
            for name, spare, did in _acts(view, move):
                acts[name].append((spare, did))
        if deal.declarer is None:
            all_passes += _ducked(deal, [SimpleBot() if seat == number % 3 else experts[seat] for seat in range(3)])
    yield from ((name, _habit(acts[name])) for name in ("OPENS", "OVERCALLS", "BIDS_MISERE", "RAISES", "WHISTS"))
    yield _likeliest("THRIFT", (3, 5, 8, 12, 18), _chance_of_discard, contracts)
    yield (
        "TRUST",
        tuple(_trust([each for each in contracts if habits.is_raised(each[0].result) == up]) for up in (0, 1)),
    )
    yield _likeliest("DOUBT", (12, 16, 20, 24, 32, 48), _chance_of_hands, all_passes)


def _layout(deal: Deal) -> Layout:
    return (*map(deal.held, range(ASIDE)), deal.discard)


def _ducked(deal: Deal, bots: Sequence[Bot]) -> Iterator[Truth]:
    for tricks in range(1, 6):
        for _ in range(3):
            deal.push(move_of(deal, bots))
        if tricks > 2:
            yield deal.view(deal.turn), _layout(deal)


def _acts(view: View, move: Move) -> Iterator[tuple[str, float, bool]]:
    """For each habit that had a say in a move: its name, the tricks that the hand had to spare, and if it acted."""
    if isinstance(move, Call):
        has_bid = any(call.bid for _, call in view.calls)
        for call in lowest_bids([each for each in view.legal if isinstance(each, Call)]):
            if call.bid and (call.bid == MISERE or move.bid != MISERE):
                name = "BIDS_MISERE" if call.bid == MISERE else "OVERCALLS" if has_bid else "OPENS"
                yield name, counting.bidding_margin(view.hand, call.bid), move == call
    elif isinstance(move, Contract) and move != MISERE:
        for higher in [each for each in view.contracts if each.strain == move.strain][1:]:
            if higher.level <= move.level + 1:
                yield "RAISES", counting.fitness(view.hand, higher), move >= higher
    elif isinstance(move, Whist):
        defence = counting.defence(view.hand, view.result.contract.trump)
        yield "WHISTS", habits.whisting_margin(defence, view.result.contract), move is Whist.WHIST


def _habit(acts: Sequence[tuple[float, bool]]) -> Habit:
    """Logistic regression, by Newton's method."""
    terms, acted = numpy.array([(1, spare) for spare, _ in acts]), numpy.array([did for _, did in acts])
    line, ridge = numpy.zeros(2), 0.01 * numpy.eye(2)
    for _ in range(30):
        chances = 1 / (1 + numpy.exp(-terms @ line))
        curvature = terms.T * (chances * (1 - chances)) @ terms + ridge
        line += numpy.linalg.solve(curvature, terms.T @ (acted - chances) - ridge @ line)
    return Habit(round(float(-line[0] / line[1]), 2), round(float(1 / line[1]), 2))


def _likeliest(name: str, values: Sequence[int], chance: Callable[..., float], truths: list[Truth]) -> tuple[str, int]:
    def score(value: int) -> float:
        with patch.object(habits, name, value):
            return sum(log(chance(*truth)) for truth in truths)

    return name, max(values, key=score)


def _chance_of_discard(view: View, truth: Layout) -> float:
    layouts = Layouts(view, Random(0))
    place = layouts.declarer or 0
    twelve = truth[place] | truth[ASIDE]
    pairs = map(set_of, combinations(cards_in(twelve), 2))
    others = ((*truth[:place], twelve ^ pair, *truth[place + 1 : ASIDE], pair) for pair in pairs)
    return layouts.weight(truth) / sum(map(layouts.weight, others))


def _chance_of_hands(view: View, truth: Layout) -> float:
    drawn = Layouts(view, Random(0)).walk(300, closed_all_pass.SWAPS)
    likelihoods = closed_all_pass.explained(view, integers([*truth, *drawn]))
    return likelihoods[0] / sum(likelihoods)


def _trust(truths: Sequence[Truth]) -> tuple[float, ...]:
    """How often the contract is short, just made and made with more, against how often it is in the guesses."""
    really, guessed, guesses = Counter[int](), Counter[int](), 4
    for number, (view, truth) in enumerate(truths):
        really[_surplus(view, truth)] += guesses
        guessed.update(_surplus(view, layout) for layout in Layouts(view, Random(number)).likely(guesses))
    return tuple(round((really[each] + 1) / (guessed[each] + 1), 2) for each in range(3))


def _surplus(view: View, layout: Layout) -> int:
    contract = view.result.contract
    return habits.surplus(contract, tricks_to_come(layout[:ASIDE], view.result.declarer or 0, 0, contract.trump))
