"""The bot `expert`: it samples the unseen cards, solves each layout, and takes the choice that scores best."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, partial
from statistics import fmean
from typing import NamedTuple

from tallyhand.play.preference import kernel
from tallyhand.play.preference.bots import counting, ducking, forecasts, shuffling
from tallyhand.play.preference.bots.card_choice import all_pass_worth, best_cards
from tallyhand.play.preference.bots.maxims import Maxims
from tallyhand.play.preference.bots.odds import Chances
from tallyhand.play.preference.bots.outlook import Outlook
from tallyhand.play.preference.bots.planner import Planner
from tallyhand.play.preference.bots.racing import race
from tallyhand.play.preference.bots.reception import Reception
from tallyhand.play.preference.bots.sampler import Sampler
from tallyhand.play.preference.bots.simple import lowest_bids
from tallyhand.play.preference.bots.whist_choice import WhistChoice
from tallyhand.rules.cards import Card, Cards, set_of
from tallyhand.rules.preference.auction import PASS, Call
from tallyhand.rules.preference.contracts import MISERE, Contract
from tallyhand.rules.preference.deck import HAND_SIZE
from tallyhand.rules.preference.view import View
from tallyhand.rules.preference.whisting import Whist

KERNELS = kernel.__name__, shuffling.__name__, ducking.__name__
HOPELESS = -1.3
"""A bid that the count misses by more tricks than this is not worth sampling."""
SURPRISE = 30.0
"""The whists that a bad break may cost, for all that no layout has shown one."""


class Plan(NamedTuple):
    contract: Contract
    exchange: forecasts.Exchange
    leaves_talon: bool


class ExpertBot(Planner):
    def __init__(self, samples: int) -> None:
        self.samples, self.sampler = samples, Sampler(samples, "")

    def begin(self, seed: str) -> None:
        if seed != self.sampler.seed:
            self.sampler = Sampler(self.samples, seed)

    def call(self, view: View, legal: Sequence[Call]) -> Call:
        gains = {PASS: 0.0}
        for call in lowest_bids(legal):
            if call.bid and counting.bidding_margin(view.hand, call.bid, call.no_talon) > HOPELESS:
                gains[call] = self._gain_over_passing(view, call)
        return max(gains, key=gains.__getitem__)

    def takes_talon(self, view: View) -> bool:
        return not self._best_plan(view.holding_talon(), lambda plan: plan.leaves_talon, True).leaves_talon

    def discard(self, view: View) -> Cards:
        return self._best_plan(view, lambda plan: plan.exchange[1]).exchange[1]

    def declare(self, view: View, legal: Sequence[Contract]) -> Contract:
        return self._best_plan(view, lambda plan: plan.contract).contract

    def trick_chances(self, view: View, contract: Contract) -> Chances:
        work = partial(forecasts.exchanges, options=[(contract, 0)])
        counts = Counter(self.sampler.forecast("exchange", view, work, 0, thoroughness=2)[contract, 0])
        return tuple((taken, count / counts.total()) for taken, count in counts.items())

    def whist(self, view: View, legal: Sequence[Whist]) -> Whist:
        declarer = view.result.declarer
        assert declarer is not None
        choice, work = WhistChoice(Outlook(view), declarer), partial(forecasts.defences, declarer=declarer)

        def batch(number: int, calls: Sequence[Whist]) -> dict[Whist, list[float]]:
            return choice.worths(calls, self.sampler.forecast("whist", view, work, number, thoroughness=2))

        return race(legal, batch, rounds=3, surprise=SURPRISE)[0]

    def card(self, view: View, legal: Sequence[Card]) -> Card:
        """Of cards that sample equally well, the one that the maxims prefer."""
        return Maxims(view).choose(best_cards(view, legal, self.sampler))

    def _gain_over_passing(self, view: View, call: Call) -> float:
        stakes, start, gains = Outlook(view), view.result._replace(no_talon=call.no_talon), list[float]()
        reception, all_pass = Reception(stakes), all_pass_worth(stakes)

        def gain(bidding: forecasts.Outcome, passing: forecasts.Outcome | Sequence[int]) -> float:
            if isinstance(passing, forecasts.Outcome):
                return reception.worth(start, *bidding) - reception.worth(view.result, *passing)
            return reception.worth(start, *bidding) - fmean(map(all_pass, passing))

        def batch(number: int, _calls: Sequence[Call]) -> dict[Call, list[float]]:
            prospects = self.sampler.forecast(str(call), view, partial(forecasts.prospects, call=call), number)
            gains.extend(found := [gain(*prospect) for prospect in prospects])
            return {PASS: [0.0] * len(found), call: found}

        race([PASS, call], batch, surprise=SURPRISE)
        return fmean(gains) if gains else counting.bidding_margin(view.hand, call.bid or MISERE, call.no_talon)

    def _best_plan(self, view: View, choice: Callable[[Plan], object], may_leave: bool = False) -> Plan:
        stakes, seat = Outlook(view), view.seat
        starts = {False: view.result, True: view.result._replace(talon_refused=True)}
        plans = [
            Plan(contract, (lowest, pair), may_leave and pair == set_of(view.talon))
            for lowest, pair in forecasts.promising_exchanges(view)
            for contract in view.contracts
            if counting.same_strain(contract, lowest)
        ]

        @cache
        def worth(plan: Plan, taken: int) -> float:
            return stakes.after_contract(starts[plan.leaves_talon], seat, plan.contract, taken)[seat]

        def batch(number: int, left: Sequence[Plan]) -> dict[Plan, list[float]]:
            work = partial(forecasts.exchanges, options=list(dict.fromkeys(plan.exchange for plan in left)))
            tricks = self.sampler.forecast("exchange", view, work, number)
            return {plan: [worth(plan, taken) for taken in tricks[plan.exchange]] for plan in left}

        if view.hand.bit_count() > HAND_SIZE:  # the level is settled after the discard, and more carefully
            return race(plans, batch, rounds=2, choice=choice)[0]
        return race(plans, batch, rounds=4, surprise=SURPRISE, choice=choice)[0]
