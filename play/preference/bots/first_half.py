"""The order of the first half: a hand goes to the level where it does most good, given the hands still to come."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from statistics import fmean

from tallyhand.play.preference.bots import odds
from tallyhand.play.preference.bots.outlook import on_blank_sheet
from tallyhand.rules.cards import Cards
from tallyhand.rules.preference.contracts import Contract
from tallyhand.rules.preference.course import FIRST_HALF_CONTRACTS
from tallyhand.rules.preference.deck import shuffled
from tallyhand.rules.preference.switches import Rules

IMAGINED_HANDS = 200
_STEPS = 4
"""Counts are rounded to this part of a trick."""


class FirstHalf:
    def __init__(self, rules: Rules, players: int) -> None:
        self._outlook = on_blank_sheet(rules, players, whole=True)
        self._gains: dict[tuple[Contract, int], float] = {}
        self._to_come: dict[frozenset[Contract], float] = {frozenset(): 0.0}
        rng = Random("first half")
        hands = [shuffled(rng)[0][0] for _ in range(IMAGINED_HANDS)]
        self._imagined = [{item: self._gain(hand, item) for item in FIRST_HALF_CONTRACTS} for hand in hands]

    def best(self, hand: Cards, owed: Sequence[Contract], optimism: float = 0) -> Contract:
        return max(owed, key=lambda item: self._gain(hand, item, optimism) + self._owing(frozenset(owed) - {item}))

    def _owing(self, owed: frozenset[Contract]) -> float:
        """What a player can expect of these levels, choosing as well with each later hand."""
        if owed not in self._to_come:
            rest = {item: self._owing(owed - {item}) for item in owed}
            self._to_come[owed] = fmean(max(gains[item] + rest[item] for item in owed) for gains in self._imagined)
        return self._to_come[owed]

    def _gain(self, hand: Cards, item: Contract, optimism: float = 0) -> float:
        steps, view = round(_STEPS * odds.count_for(hand, item, optimism)), self._outlook.view
        if (item, steps) not in self._gains:
            declarer = view.game.course.first_half_declarer
            balances = self._outlook.exchanging(view.result, declarer, item, steps / _STEPS, raises=False)
            self._gains[item, steps] = balances[declarer]
        return self._gains[item, steps]


first_half_of = lru_cache(maxsize=32)(FirstHalf)
