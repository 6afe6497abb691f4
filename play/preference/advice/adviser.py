"""The options of whatever a player has to decide, each with its worth and its prospects."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import NamedTuple

from tallyhand.play.advice import Option, weighed
from tallyhand.play.compiling import CAN_COMPILE
from tallyhand.play.preference.advice import evidence, prospects
from tallyhand.play.preference.advice.calling import Calling, Pledging
from tallyhand.play.preference.advice.declaring import Declaring, Trial
from tallyhand.play.preference.advice.defending import Opening, Whisting
from tallyhand.play.preference.advice.evidence import Evidence, Outcomes, Progress
from tallyhand.play.preference.advice.guesses import Guesses
from tallyhand.play.preference.advice.playing import PlayingAllPass, PlayingContract
from tallyhand.play.preference.advice.prospects import Odds, Prospect
from tallyhand.play.preference.advice.question import Question
from tallyhand.rules.cards import cards_in
from tallyhand.rules.preference.deck import HAND_SIZE
from tallyhand.rules.preference.moves import Move, Word
from tallyhand.rules.preference.settlement import WHISTS_PER_POINT
from tallyhand.rules.preference.view import View

SEARCHES = 2000 if CAN_COMPILE else 130
"""The work of one piece of advice, unless an effort is given."""
_FEWEST, _MOST = 20, 1500
_ASIDES = Word.INVITE, Word.ALL_TO_POOL
"""They go before a contract, and come after it where they add nothing."""
_FIRST_LOOK = 8
"""So many times fewer layouts choose the discards that are worth the whole sample."""


class Budget(NamedTuple):
    layouts: int | None = None
    """None for as many as `searches` allow."""
    searches: float = SEARCHES
    exact: bool = False
    jobs: int = 1
    progress: Progress = lambda _done, _total: None

    def for_work(self, work: float) -> int:
        return self.layouts or max(_FEWEST, min(_MOST, 10 * round(self.searches / work / 10)))


@dataclass
class Advice:
    question: Question
    evidence: Evidence
    is_weighted: bool
    """Whether the calls made some layouts likelier than others."""

    @cached_property
    def plans(self) -> dict[Move, int]:
        """The best plan of each move."""
        means = [0.0] * len(self.question.moves)
        for outcomes, share in self._shares.items():
            means = [mean + share * outcome.gain for mean, outcome in zip(means, outcomes, strict=True)]
        plans: dict[Move, int] = {}
        for plan, move in sorted(enumerate(self.question.moves), key=lambda each: each[1] in _ASIDES):
            if move not in plans or means[plan] > means[plans[move]] + 1e-9:
                plans[move] = plan
        return plans

    @cached_property
    def options(self) -> list[Option[Move]]:
        gains = {move: self.evidence.means(lambda each: each.gain, plan) for move, plan in self.plans.items()}
        contract = self.evidence.examples[0][1][0].contract
        surprise = 0.0 if self.evidence.exact else _a_trick_more_or_less(self.question.view, max(contract.value, 2))
        options = weighed(gains, surprise * len(self.evidence.groups) / self.evidence.layouts)
        return [replace(each, ci95=0.0) if each.move is Word.CONCEDE else each for each in options]

    def prospect(self, move: Move) -> Prospect:
        return prospects.prospect(self.question, self._shares, self.plans[move])

    def caught_in(self, move: Move) -> list[int]:
        return prospects.caught_in(self.question, self.evidence, self.plans[move])

    def whists_again(self, move: Move) -> bool:
        """Whether the worth of an answer rests on whisting when asked once more."""
        return isinstance(self.question, Whisting) and self.question.whists_again(self.plans[move])

    def odds(self, move: Move) -> Odds:
        return prospects.odds(self.evidence, self.plans[move])

    @cached_property
    def _shares(self) -> dict[Outcomes, float]:
        return self.evidence.shares()


def _a_trick_more_or_less(view: View, value: int) -> float:
    """About what the trick that decides a contract is worth: its value on the hill and in the pool, in whists."""
    return WHISTS_PER_POINT * value * view.rules.scale


def advise(view: View, seed: object, effort: Budget, also: Sequence[Move] = ()) -> Advice:
    """For the player in turn. `also` are legal moves to be weighed even if they are unlikely, or only volunteered."""
    if view.phase == "talon":
        view = view.holding_talon()
    guesses = Guesses(view, Random(f"{seed}"))
    return _answered(_question(view, guesses, effort, list(dict.fromkeys(also))), guesses, effort)


def has_odds(view: View) -> bool:
    """Whether this is a declarer with ten cards and a contract, before the first card."""
    is_declarer = view.seat == view.result.declarer and (view.hands[view.seat] or 0).bit_count() == HAND_SIZE
    return is_declarer and view.contract_is_named and not view.plays


def weigh_contract(view: View, seed: object, effort: Budget) -> Advice:
    """For a view that `has_odds`: the contract beside the other levels of its strain."""
    named = view.result.contract
    view = view._replace(
        phase="contract",
        turn=view.seat,
        contracts=view.contracts if named in view.contracts else (named,),
        result=view.result._replace(whisters=None, half_whister=None, open=None),
    )
    return _answered(Declaring(view, [Trial(0, named)]), Guesses(view, Random(f"{seed}")), effort)


def on_lead(view: View) -> View | None:
    """For a view that `has_odds`: as it will be for the opening lead, if that is the declarer's."""
    if view.seat != view.result.seating.eldest:
        return None
    return view._replace(phase="play", turn=view.seat, legal=tuple(cards_in(view.hands[view.seat] or 0)))


def _question(view: View, guesses: Guesses, effort: Budget, also: Sequence[Move]) -> Question:
    declarer, rng = view.result.declarer, guesses.rng
    if view.phase in ("blind", "auction"):
        return Calling(view, also)
    if view.phase == "level":
        return Pledging(view, rng)
    if declarer is None:
        return PlayingAllPass(view)
    if view.phase in ("talon", "discard"):
        contracts = Declaring.of_contracts(view)
        layouts = effort.for_work(2 * contracts.work)
        evidence.get_ready(contracts, layouts)
        first_look = (each for walk in guesses.sample(max(_FEWEST // 2, layouts // _FIRST_LOOK)) for each in walk)
        return Declaring.of_exchange(view, also, first_look)
    if view.phase == "contract":
        return Declaring.of_contracts(view, also)
    if view.phase == "whist":
        return Whisting(view, declarer)
    return Opening(view, declarer) if view.phase == "open" else PlayingContract(view, declarer)


def _answered(question: Question, guesses: Guesses, effort: Budget) -> Advice:
    if effort.exact:
        found = evidence.exact(question, guesses, effort.jobs, effort.progress)
    else:
        found = evidence.sampled(question, guesses, effort.for_work(question.work), effort.progress)
    return Advice(question, found, guesses.is_weighted)
