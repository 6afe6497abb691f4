"""The bot `expert`: it samples the unseen cards, solves each layout, and takes the choice that scores best."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import pairwise
from random import Random
from typing import Any, TypeVar, cast

from tallyhand.play.preference.bots import all_pass, counting, forecasts
from tallyhand.play.preference.bots.maxims import Maxims
from tallyhand.play.preference.bots.odds import Chances
from tallyhand.play.preference.bots.outlook import Outlook
from tallyhand.play.preference.bots.planner import Planner
from tallyhand.play.preference.bots.simple import lowest_bids
from tallyhand.play.preference.bots.whist_choice import best_answer
from tallyhand.rules.cards import Card, Cards, set_of
from tallyhand.rules.preference.auction import PASS, Call
from tallyhand.rules.preference.contracts import MISERE, Contract
from tallyhand.rules.preference.deck import OF_SUIT, suit_of
from tallyhand.rules.preference.switches import CLASSIC, Rules
from tallyhand.rules.preference.view import View
from tallyhand.rules.preference.whisting import Whist

Forecast = TypeVar("Forecast")

HOPELESS = -1.3
"""A bid that the count misses by more tricks than this is not worth sampling."""


class ExpertBot(Planner):
    def __init__(self, samples: int) -> None:
        self.samples, self.seed = samples, ""
        self._forecasts: dict[str, Any] = {}

    def begin(self, seed: str) -> None:
        """A deal that is played again under another convention keeps its forecasts."""
        if seed != self.seed:
            self.seed, self._forecasts = seed, {}

    def call(self, view: View, legal: Sequence[Call]) -> Call:
        gains = {PASS: 0.0}
        for call in lowest_bids(legal):
            if call.bid and counting.bidding_margin(view.hand, call.bid, call.no_talon) > HOPELESS:
                gains[call] = self._gain_over_passing(view, call)
        return max(gains, key=gains.__getitem__)

    def takes_talon(self, view: View) -> bool:
        hands = tuple(view.hand | set_of(view.talon) if seat == view.seat else h for seat, h in enumerate(view.hands))
        return not self._best_plan(view._replace(hands=hands), may_leave=True)[2]

    def discard(self, view: View) -> Cards:
        return self._best_plan(view)[1]

    def declare(self, view: View, legal: Sequence[Contract]) -> Contract:
        return self._best_plan(view, thoroughness=2)[0]

    def trick_chances(self, view: View, contract: Contract) -> Chances:
        exchanges = self._forecast("exchange", view, forecasts.exchanges, thoroughness=2)
        [lowest] = counting.cheapest(each for each in view.contracts if _same_strain(each, contract))
        counts = exchanges[lowest, 0]
        return tuple((taken, count / counts.total()) for taken, count in counts.items())

    def whist(self, view: View, legal: Sequence[Whist]) -> Whist:
        declarer = view.result.declarer
        assert declarer is not None
        samples = self._forecast("whist", view, partial(forecasts.defences, declarer=declarer), thoroughness=2)
        return best_answer(view, declarer, samples)

    def card(self, view: View, legal: Sequence[Card]) -> Card:
        """Of cards that sample equally well, the one that the maxims prefer."""
        cards, declarer = _distinct(view, legal), view.result.declarer
        if len(cards) == 1:
            return cards[0]
        if declarer is None:
            merits = self._forecast("card", view, partial(all_pass.card_merits, cards=cards))
        else:
            merits = self._forecast("card", view, partial(forecasts.card_merits, cards=cards, declarer=declarer))
        return Maxims(view).choose([card for card, merit in zip(cards, merits, strict=True) if merit == max(merits)])

    def _gain_over_passing(self, view: View, call: Call) -> float:
        stakes, seat = Outlook(view), view.seat
        prospects = self._forecast(str(call), view, partial(forecasts.prospects, call=call), thoroughness=2)
        if not prospects:
            return counting.bidding_margin(view.hand, call.bid or MISERE, call.no_talon)
        gain = 0.0
        for bidding, passing in prospects:
            gain += stakes.after_contract(view.result._replace(no_talon=call.no_talon), *bidding)[seat]
            gain -= passing if isinstance(passing, float) else stakes.after_contract(view.result, *passing)[seat]
        return gain / len(prospects)

    def _best_plan(self, view: View, may_leave: bool = False, thoroughness: int = 1) -> tuple[Contract, Cards, bool]:
        """The contract, the discard, and whether to leave the talon rather than discard it."""
        stakes, seat, plans = Outlook(view), view.seat, {}
        for (lowest, pair), counts in self._forecast("exchange", view, forecasts.exchanges, thoroughness).items():
            leaves = may_leave and pair == set_of(view.talon)
            start = view.result._replace(talon_refused=True) if leaves else view.result
            for contract in view.contracts:
                if _same_strain(contract, lowest):
                    plans[contract, pair, leaves] = sum(
                        count * stakes.after_contract(start, seat, contract, taken)[seat]
                        for taken, count in counts.items()
                    )
        return max(plans, key=plans.__getitem__)

    def _forecast(
        self, topic: str, view: View, work: Callable[[View, Random, int], Forecast], thoroughness: int = 1
    ) -> Forecast:
        """The work is shown neither the convention nor the whist calls, so that it is done once for all of them."""
        result = view.result._replace(whisters=None, open=None)
        game = view.game.copy()
        game.course.rules = _whatever_the_convention(view.rules)
        view = view._replace(game=game, legal=(), result=result, whists=())
        key = f"{topic} {view}"
        if key not in self._forecasts:
            rng = Random(f"{self.seed} {topic} {len(view.calls)} {view.hand} {len(view.plays)}")
            self._forecasts[key] = work(view, rng, thoroughness * self.samples)
        return cast(Forecast, self._forecasts[key])


@cache
def _whatever_the_convention(rules: Rules) -> Rules:
    return replace(rules, convention=CLASSIC.convention)


def _same_strain(one: Contract, other: Contract) -> bool:
    return one.strain == other.strain and (one == MISERE) == (other == MISERE)


def _distinct(view: View, legal: Sequence[Card]) -> list[Card]:
    """The lowest of each run of cards that no card still in play divides."""
    done = len(view.plays) // 3
    gone = set_of(card for _, card in view.plays[: 3 * done]) | view.discard | set_of(view.leads[:done])
    cards = [legal[0]]
    for lower, card in pairwise(legal):
        if not OF_SUIT[suit_of(card)] >> lower & 1 or (1 << card) - (2 << lower) & ~gone:
            cards.append(card)
    return cards
