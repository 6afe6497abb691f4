"""The bot `expert`: it samples the unseen cards, solves each layout, and takes the choice that scores best."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import product
from statistics import fmean
from typing import NamedTuple

from tallyhand.play.preference import kernel
from tallyhand.play.preference.bots import closed_all_pass, counting, ducking, forecasts, habits, shuffling
from tallyhand.play.preference.bots.forecasts import Sampler, Solution, race
from tallyhand.play.preference.bots.maxims import Maxims
from tallyhand.play.preference.bots.odds import Chances
from tallyhand.play.preference.bots.outlook import Outlook, Stakes, by_seat
from tallyhand.play.preference.bots.planner import Planner
from tallyhand.play.preference.bots.simple import lowest_bids
from tallyhand.play.preference.solver import lowest_equals
from tallyhand.rules.cards import Card, Cards, Seat, set_of
from tallyhand.rules.preference.auction import PASS, Call
from tallyhand.rules.preference.contracts import MISERE, Contract
from tallyhand.rules.preference.deck import HAND_SIZE, TRICKS
from tallyhand.rules.preference.result import Result
from tallyhand.rules.preference.view import View
from tallyhand.rules.preference.whisting import Whist, WhistCalls

KERNELS = kernel.__name__, shuffling.__name__, ducking.__name__
HOPELESS = -1.3
"""A bid that the count misses by more tricks than this is not worth sampling."""
SURPRISE = 30.0
"""The whists that a bad break may cost, for all that no layout has shown one."""


class _Plan(NamedTuple):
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
        choice, work = _WhistChoice(Outlook(view), declarer), partial(forecasts.defences, declarer=declarer)

        def batch(number: int, calls: Sequence[Whist]) -> dict[Whist, list[float]]:
            return choice.worths(calls, self.sampler.forecast("whist", view, work, number, thoroughness=2))

        return race(legal, batch, rounds=3, surprise=SURPRISE)[0]

    def card(self, view: View, legal: Sequence[Card]) -> Card:
        """Of cards that sample equally well, the one that the maxims prefer."""
        return Maxims(view).choose(best_cards(view, legal, self.sampler))

    def _gain_over_passing(self, view: View, call: Call) -> float:
        stakes, start, gains = Outlook(view), view.result._replace(no_talon=call.no_talon), list[float]()
        reception, all_pass = Reception(stakes), _all_pass_worth(stakes)

        def gain(bidding: forecasts.Declared, passing: forecasts.Declared | Sequence[int]) -> float:
            if isinstance(passing, forecasts.Declared):
                return reception.worth(start, *bidding) - reception.worth(view.result, *passing)
            return reception.worth(start, *bidding) - fmean(map(all_pass, passing))

        def batch(number: int, _calls: Sequence[Call]) -> dict[Call, list[float]]:
            prospects = self.sampler.forecast(str(call), view, partial(forecasts.prospects, call=call), number)
            gains.extend(found := [gain(*prospect) for prospect in prospects])
            return {PASS: [0.0] * len(found), call: found}

        race([PASS, call], batch, surprise=SURPRISE)
        return fmean(gains) if gains else counting.bidding_margin(view.hand, call.bid or MISERE, call.no_talon)

    def _best_plan(self, view: View, choice: Callable[[_Plan], object], may_leave: bool = False) -> _Plan:
        stakes, seat = Outlook(view), view.seat
        starts = {False: view.result, True: view.result._replace(talon_refused=True)}
        plans = [
            _Plan(contract, (lowest, pair), may_leave and pair == set_of(view.talon))
            for lowest, pair in forecasts.promising_exchanges(view)
            for contract in view.contracts
            if counting.same_strain(contract, lowest)
        ]

        @cache
        def worth(plan: _Plan, taken: int) -> float:
            return stakes.after_contract(starts[plan.leaves_talon], seat, plan.contract, taken)[seat]

        def batch(number: int, left: Sequence[_Plan]) -> dict[_Plan, list[float]]:
            work = partial(forecasts.exchanges, options=list(dict.fromkeys(plan.exchange for plan in left)))
            tricks = self.sampler.forecast("exchange", view, work, number)
            return {plan: [worth(plan, taken) for taken in tricks[plan.exchange]] for plan in left}

        if view.hand.bit_count() > HAND_SIZE:  # the level is settled after the discard, and more carefully
            return race(plans, batch, rounds=2, choice=choice)[0]
        return race(plans, batch, rounds=4, surprise=SURPRISE, choice=choice)[0]


def best_cards(view: View, legal: Sequence[Card], sampler: Sampler) -> list[Card]:
    """Those that sample equally well."""
    cards, declarer = sorted(set(lowest_equals(view, legal).values())), view.result.declarer
    if len(cards) == 1:
        return cards
    if declarer is None:
        return _for_ducking(view, cards, sampler)
    cards = _for_side(view, cards, sampler, declarer)
    is_one_of_two_whisters = view.turn != declarer and len(view.result.whisters or ()) == 2
    return _for_own_tricks(view, cards, sampler) if is_one_of_two_whisters and len(cards) > 1 else cards


def _all_pass_worth(stakes: Stakes) -> Callable[[int], float]:
    """Of an end of `closed_all_pass`, to the player who looks."""
    view = stakes.view
    return cache(lambda end: stakes.after(view.result, closed_all_pass.tricks_by_seat(view, end))[view.seat])


def _for_ducking(view: View, cards: Sequence[Card], sampler: Sampler) -> list[Card]:
    worth = _all_pass_worth(Outlook(view))

    def batch(number: int, left: Sequence[Card]) -> dict[Card, list[float]]:
        ends = sampler.forecast("card", view, partial(closed_all_pass.ends_after, cards=left), number)
        return {card: list(map(worth, each)) for card, each in ends.items()}

    return race(cards, batch, rounds=3)


def _for_side(view: View, cards: Sequence[Card], sampler: Sampler, declarer: Seat) -> list[Card]:
    """The defenders play as one, for those of them who whist."""
    stakes, result = Outlook(view), view.result
    side = (declarer,) if view.turn == declarer else result.whisters or result.seating.defenders(declarer)

    @cache
    def worth(taken: int) -> float:
        balances = stakes.after(result, by_seat(result, declarer, taken, (TRICKS - taken) // 2))
        return fmean(balances[seat] for seat in side)

    def batch(number: int, left: Sequence[Card]) -> dict[Card, list[float]]:
        tricks = sampler.forecast("card", view, partial(forecasts.tricks_after, cards=left, taker=declarer), number)
        return {card: list(map(worth, each)) for card, each in tricks.items()}

    return race(cards, batch, rounds=4)


def _for_own_tricks(view: View, cards: Sequence[Card], sampler: Sampler) -> list[Card]:
    """Each of two whisters writes their own tricks, so these keep the most that the partner cannot take away."""
    own = sampler.forecast("own", view, partial(forecasts.tricks_after, cards=cards, taker=view.turn), 0)
    most = max(map(sum, own.values()))
    return [card for card in cards if sum(own[card]) == most]


class Reception:
    """What a contract is worth before the defenders have spoken. They see only their own hands, and whist by habit."""

    def __init__(self, stakes: Stakes) -> None:
        self.stakes = stakes
        self._known: dict[tuple[object, ...], list[float]] = {}

    def worth(self, start: Result, declarer: Seat, contract: Contract, play: Solution) -> float:
        """To the player who looks."""
        share = round(play.first_defenders)
        key = start.no_talon, start.talon_refused, declarer, contract, play.taken, share
        if key not in self._known:
            named, stakes = start._replace(declarer=declarer, contract=contract), self.stakes
            tricks = by_seat(named, declarer, play.taken, share)
            ends = (self._answered(named, declarer, wishes) for wishes in product((True, False), repeat=2))
            self._known[key] = [stakes.after(result, tricks)[stakes.view.seat] for result in ends]
        both, first_alone, second_alone, neither = self._known[key]
        first, second = habits.whists(play.defences[0], contract), habits.whists(play.defences[1], contract)
        if_first = second * both + (1 - second) * first_alone
        return first * if_first + (1 - first) * (second * second_alone + (1 - second) * neither)

    def _answered(self, named: Result, declarer: Seat, wishes: tuple[bool, ...]) -> Result:
        """A defender who does not wish to whist takes a half-whist if there is one."""
        answers = WhistCalls.of(named, declarer, self.stakes.view.rules)
        eager = {seat for seat, wish in zip(answers.defenders, wishes, strict=True) if wish}
        return answers.settled(lambda now: Whist.WHIST if now.turn in eager else Whist.HALF).result


class _Sample(NamedTuple):
    tricks: list[int]
    partner: float
    """The partner's count of defensive tricks."""
    weight: float


class _WhistChoice:
    """The defenders' short game. The partner answers in their own interest, knowing if their hand is weak or strong."""

    def __init__(self, stakes: Stakes, declarer: Seat) -> None:
        self.view, self.declarer, self.stakes = stakes.view, declarer, stakes
        self.answers = self.view.answers(declarer)
        self.partner_said = next((call for seat, call in self.view.whists if seat != self.view.seat), None)

    def worths(self, calls: Sequence[Whist], defences: Sequence[tuple[Solution, int]]) -> dict[Whist, list[float]]:
        """Of each call in each layout, less the first call's, and weighted by what the partner has said."""
        seat = self.view.seat
        samples = sorted((self._sample(*each) for each in defences), key=lambda each: each.partner)
        ends = {call: self._ends(self.answers.after(call), samples) for call in calls}
        scale = len(samples) / sum(sample.weight for sample in samples)
        return {
            call: [
                scale * sample.weight * (self._after(end, sample, seat) - self._after(first, sample, seat))
                for sample, end, first in zip(samples, ends[call], ends[calls[0]], strict=True)
            ]
            for call in calls
        }

    def _sample(self, play: Solution, share: int) -> _Sample:
        """A partner who whisted is more likely to be strong, and one who did not, weak."""
        result, partner = self.view.result, play.defences[self.view.seat == self.answers.defenders[0]]
        whists = habits.whists(partner, result.contract)
        weight = 1.0 if self.partner_said is None else whists if self.partner_said is Whist.WHIST else 1.01 - whists
        return _Sample(
            by_seat(result, self.declarer, play.taken, share), partner, weight * habits.trust(result, play.taken)
        )

    def _ends(self, answers: WhistCalls, samples: Sequence[_Sample]) -> list[Result]:
        """How the calls end in each layout."""
        if not answers.legal:
            return [answers.result] * len(samples)
        if answers.turn == self.view.seat:
            return self._best(answers, samples)
        half = len(samples) // 2
        return self._best(answers, samples[:half]) + self._best(answers, samples[half:])

    def _best(self, answers: WhistCalls, samples: Sequence[_Sample]) -> list[Result]:
        def total(ends: Sequence[Result]) -> float:
            both = zip(ends, samples, strict=True)
            return sum(sample.weight * self._after(end, sample, answers.turn) for end, sample in both)

        return max((self._ends(answers.after(call), samples) for call in answers.legal), key=total)

    def _after(self, end: Result, sample: _Sample, seat: Seat) -> float:
        return self.stakes.after(end, sample.tricks)[seat]
