"""Whether to take the talon, what to discard, and what to play."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tallyhand.play.preference.advice.question import Outcome, Question, work_of
from tallyhand.play.preference.bots import counting
from tallyhand.play.preference.bots.layouts import Layout
from tallyhand.rules.cards import Cards, set_of
from tallyhand.rules.preference.contracts import Contract
from tallyhand.rules.preference.moves import Discard, Move, Word
from tallyhand.rules.preference.result import Result
from tallyhand.rules.preference.view import View

_PROMISING, _KEPT = 14, 5
"""So many trials that count best get a first look, and so many of those the whole sample."""
_OUT_OF_REACH = 2.0
"""A trial that counts so many tricks less than the best is slow to solve, and never wins."""


class Trial(NamedTuple):
    """One search in each layout, which answers for every level of a strain."""

    discard: Cards
    lowest: Contract


class Plan(NamedTuple):
    move: Move
    start: Result
    trial: Trial
    contract: Contract


class Declaring(Question):
    """`view.hand` holds the talon, if that is still to be taken or put away."""

    def __init__(self, view: View, trials: Iterable[Trial], words: Sequence[Move] = ()) -> None:
        super().__init__(view)
        self.trials, self._words = list(dict.fromkeys(trials)), words
        self.plans = [plan for trial in self.trials for plan in self._plans_of(trial)]
        self.moves = [plan.move for plan in self.plans] + [word for word in words if word is Word.CONCEDE]
        self.work = sum(work_of(trial.lowest) for trial in self.trials)
        self._known: dict[tuple[int, ...], tuple[Outcome, ...]] = {}

    @classmethod
    def of_contracts(cls, view: View, words: Sequence[Move] = ()) -> "Declaring":
        return cls(view, (Trial(0, lowest) for lowest in counting.cheapest(view.contracts)), words)

    @classmethod
    def of_exchange(cls, view: View, also: Sequence[Move], first_look: Iterable[Layout]) -> "Declaring":
        """There are hundreds of trials, so the count and then a few layouts choose among them."""
        strains = counting.cheapest(view.contracts)
        counted = [(fit, Trial(pair, each)) for each in strains for fit, pair in counting.discards(view.hand, each)]
        counted.sort(reverse=True)
        promising = [trial for fit, trial in counted[:_PROMISING] if fit > counted[0][0] - _OUT_OF_REACH]
        pairs = [set_of(view.talon)] if view.phase == "talon" else [e.cards for e in also if isinstance(e, Discard)]
        asked = [[Trial(pair, each) for each in strains] for pair in pairs]
        ranked = cls(view, [*promising, *(trial for each in asked for trial in each)])._ranked(first_look)
        trials = ranked[:_KEPT] + [min(each, key=ranked.index) for each in asked]
        return cls(view, trials, [move for move in also if move is Word.CONCEDE])

    def outcomes(self, layout: Layout) -> tuple[Outcome, ...]:
        seat, hand = self.view.seat, self.view.hand
        tricks = tuple([self.solved(layout, seat, lowest, hand & ~discard) for discard, lowest in self.trials])
        if tricks not in self._known:
            taken = dict(zip(self.trials, tricks, strict=True))
            played = [
                self.defended(start, seat, contract, taken[trial], hand & ~trial.discard)
                for _, start, trial, contract in self.plans
            ]
            self._known[tricks] = (*played, *([self._conceded()] if Word.CONCEDE in self._words else []))
        return self._known[tricks]

    def _plans_of(self, trial: Trial) -> Iterable[Plan]:
        view, start = self.view, self.view.result
        for contract in view.contracts:
            if not counting.same_strain(contract, trial.lowest):
                continue
            if view.phase == "discard":
                yield Plan(Discard(trial.discard), start, trial, contract)
            elif view.phase == "talon":
                yield Plan(Word.TAKE, start, trial, contract)
                if trial.discard == set_of(view.talon):
                    yield Plan(Word.LEAVE, start._replace(talon_refused=True), trial, contract)
            else:
                yield Plan(contract, start, trial, contract)
                if Word.INVITE in self._words:
                    yield Plan(Word.INVITE, start._replace(invited=True), trial, contract)
                if Word.ALL_TO_POOL in self._words:
                    yield Plan(Word.ALL_TO_POOL, start._replace(all_to_pool=True), trial, contract)

    def _conceded(self) -> Outcome:
        result = self.view.result._replace(contract=self.view.contracts[0], conceded=True)
        gain = self.gain(list(map(float, self.view.game.balances_after(result))))
        return Outcome(gain, self.view.seat, result.contract, None)

    def _ranked(self, layouts: Iterable[Layout]) -> list[Trial]:
        """By the best contract of each."""
        totals = [0.0] * len(self.plans)
        for outcomes, count in Counter(map(self.outcomes, layouts)).items():
            totals = [total + count * each.gain for total, each in zip(totals, outcomes, strict=True)]
        best_first = sorted(range(len(totals)), key=lambda plan: -totals[plan])
        return list(dict.fromkeys(self.plans[plan].trial for plan in best_first))
