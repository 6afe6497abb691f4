"""The options of whatever a player has to decide, each with its worth and its prospects."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import comb
from random import Random
from typing import NamedTuple

from tallyhand.play.advice import Option, interval, weighed
from tallyhand.play.compiling import CAN_COMPILE
from tallyhand.play.preference.advice import questions
from tallyhand.play.preference.advice.decisions import (
    Calling,
    Declaring,
    Opening,
    PlayingAllPass,
    PlayingContract,
    Pledging,
    Trial,
    Whisting,
)
from tallyhand.play.preference.advice.guesses import Guesses
from tallyhand.play.preference.advice.questions import Evidence, Progress, Question, Upshot, Upshots
from tallyhand.play.preference.bots import counting
from tallyhand.play.preference.bots.layouts import Layout
from tallyhand.play.preference.solver import best_line
from tallyhand.rules.cards import Cards, cards_in, set_of
from tallyhand.rules.preference.contracts import MISERE, Contract
from tallyhand.rules.preference.deck import DECK, HAND_SIZE, TRICKS, suit_of
from tallyhand.rules.preference.moves import Move, Word
from tallyhand.rules.preference.settlement import WHISTS_PER_POINT
from tallyhand.rules.preference.tricks import CardPlay, Ending
from tallyhand.rules.preference.view import View

SEARCHES = 2000 if CAN_COMPILE else 130
"""The work of one piece of advice, unless an effort is given."""
_FEWEST, _MOST = 20, 1500
_ASIDES = Word.INVITE, Word.ALL_TO_POOL
"""They go before a contract, and come after it where they add nothing."""
_FIRST_LOOK = 8
"""So many times fewer layouts choose the discards that are worth the whole sample."""
_BESIDE_EXACT = 6
"""So many times the usual work goes into the leads, for someone who is willing to wait."""
_LINES = 30
"""The caught miseres that are played out, to see in which suit."""
_HELPS = 0.6
"""The tricks by the count that make a talon card worth naming."""


class Budget(NamedTuple):
    layouts: int | None = None
    """None for as many as `searches` allow."""
    searches: float = SEARCHES
    exact: bool = False
    jobs: int = 1
    progress: Progress = lambda _done, _total: None

    def for_work(self, work: float) -> int:
        return self.layouts or max(_FEWEST, min(_MOST, 10 * round(self.searches / work / 10)))


class Prospect(NamedTuple):
    """Of the player's own contracts where there is still an auction to win."""

    contract: Contract
    """The commonest."""
    makes: float | None
    """None for an all-pass and a concession."""
    tricks: float | None
    """On average: the declarer's, or in an all-pass the player's."""
    discard: Cards
    declares: float
    all_pass: float
    """How often the player declares, and how often nobody does."""


class Odds(NamedTuple):
    """The chances of taking 0 to 10 tricks."""

    contract: Contract
    chances: list[float]
    ci95: list[float]
    makes: float
    makes_ci95: float
    layouts: int
    exact: bool


@dataclass
class Advice:
    question: Question
    evidence: Evidence
    is_weighted: bool
    """Whether the calls made some layouts likelier than others."""

    @property
    def view(self) -> View:
        return self.question.view

    @cached_property
    def plans(self) -> dict[Move, int]:
        """The best plan of each move."""
        means = [0.0] * len(self.question.moves)
        for upshots, share in self._shares.items():
            means = [mean + share * upshot.gain for mean, upshot in zip(means, upshots, strict=True)]
        plans: dict[Move, int] = {}
        for plan, move in sorted(enumerate(self.question.moves), key=lambda each: each[1] in _ASIDES):
            if move not in plans or means[plan] > means[plans[move]] + 1e-9:
                plans[move] = plan
        return plans

    @cached_property
    def options(self) -> list[Option[Move]]:
        gains = {move: self.evidence.means(lambda each: each.gain, plan) for move, plan in self.plans.items()}
        contract = self.evidence.examples[0][1][0].contract
        # About what the trick that decides a contract is worth: its value on the hill and in the pool, in whists.
        surprise = 0.0 if self.evidence.exact else WHISTS_PER_POINT * max(contract.value, 2) * self.view.rules.scale
        options = weighed(gains, surprise * len(self.evidence.groups) / self.evidence.layouts)
        return [replace(each, ci95=0.0) if each.move is Word.CONCEDE else each for each in options]

    def prospect(self, move: Move) -> Prospect:
        view, met = self.view, [(upshots[self.plans[move]], share) for upshots, share in self._shares.items()]
        own = [(upshot, share) for upshot, share in met if upshot.declarer == view.seat]
        nobodys = [(upshot, share) for upshot, share in met if upshot.declarer is None]
        told = own or nobodys or met
        total, contracts = sum(share for _, share in told), defaultdict[Contract, float](float)
        for upshot, share in told:
            contracts[upshot.contract] += share
        first, is_conceded = told[0][0], told[0][0].taken is None
        return Prospect(
            max(contracts, key=contracts.__getitem__),
            None if is_conceded or told is nobodys else sum(share for each, share in told if _is_made(each)) / total,
            None if is_conceded else sum((upshot.taken or 0) * share for upshot, share in told) / total,
            view.hand & ~first.kept if view.phase in ("talon", "discard") and first.kept else 0,
            min(1.0, sum(share for _, share in own)),
            min(1.0, sum(share for _, share in nobodys)),
        )

    def odds(self, move: Move) -> Odds:
        found, plan = self.evidence, self.plans[move]
        means = [found.means(lambda each: each.taken == tricks, plan) for tricks in range(TRICKS + 1)]  # noqa: B023
        means.append(found.means(_is_made, plan))
        *chances, makes = (sum(each) / len(each) for each in means)
        *widths, width = (interval(each, 1.0) for each in means)
        return Odds(found.examples[0][1][plan].contract, chances, widths, makes, width, found.layouts, found.exact)

    def caught_in(self, move: Move) -> list[int]:
        """The suits of the next trick that a caught misere takes, the commonest first, without the rare ones."""
        view, met = self.view, [(layout, upshots[self.plans[move]]) for layout, upshots in self.evidence.examples]
        caught = [
            (layout, upshot)
            for layout, upshot in met
            if upshot.contract == MISERE
            and upshot.declarer in (view.seat, view.result.declarer)
            and (upshot.taken or 0) > view.taken[upshot.declarer or 0]
        ]
        suits = Counter(_suit_of_catch(view, move, *each) for each in caught[:: 1 + len(caught) // _LINES])
        return [suit for suit, count in suits.most_common() if 5 * count >= suits.total()]

    def whists_again(self, move: Move) -> bool:
        """Whether the worth of an answer rests on whisting when asked once more."""
        return isinstance(self.question, Whisting) and self.question.whists_again(self.plans[move])

    @cached_property
    def _shares(self) -> dict[Upshots, float]:
        return self.evidence.shares()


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


def weigh_opening(view: View, seed: object, effort: Budget) -> tuple[Advice, Advice]:
    """For a view that `has_odds`: the leads if they are the declarer's, or else the levels; and the levels."""
    if view.seat != view.result.seating.eldest:
        levels = weigh_contract(view, seed, effort)
        return levels, levels
    effort = effort._replace(searches=effort.searches / 2)
    levels = weigh_contract(view, seed, effort)
    if effort.exact:  # solving every layout again for each lead would take many times as long
        effort = effort._replace(exact=False, searches=_BESIDE_EXACT * effort.searches)
    on_lead = view._replace(phase="play", turn=view.seat, legal=tuple(cards_in(view.hands[view.seat] or 0)))
    return advise(on_lead, seed, effort), levels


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
        questions.get_ready(contracts, layouts)
        first_look = (each for walk in guesses.sample(max(_FEWEST // 2, layouts // _FIRST_LOOK)) for each in walk)
        return Declaring.of_exchange(view, also, first_look)
    if view.phase == "contract":
        return Declaring.of_contracts(view, also)
    if view.phase == "whist":
        return Whisting(view, declarer)
    return Opening(view, declarer) if view.phase == "open" else PlayingContract(view, declarer)


def _answered(question: Question, guesses: Guesses, effort: Budget) -> Advice:
    if effort.exact:
        found = questions.exact(question, guesses, effort.jobs, effort.progress)
    else:
        found = questions.sampled(question, guesses, effort.for_work(question.work), effort.progress)
    return Advice(question, found, guesses.is_weighted)


def _is_made(upshot: Upshot) -> bool:
    return upshot.taken is not None and not upshot.contract.undertricks(upshot.taken)


def _suit_of_catch(view: View, move: Move, layout: Layout, upshot: Upshot) -> int:
    seating, declarer = view.result.seating, upshot.declarer or 0
    trick = [*view.trick, (view.turn, move)] if isinstance(move, int) else []
    hands = [0] * len(seating.names)
    for place, seat in enumerate(seating.active):
        hands[seat] = upshot.kept if seat == declarer and upshot.kept else layout[place]
    for seat, card in view.trick:
        hands[seat] |= 1 << card
    play = CardPlay(seating, hands, None, ending=Ending(trick[0][0] if trick else seating.eldest, {}))
    for _, card in trick:
        play.play(card)
    for card in best_line(play, declarer, misere=True):
        play.play(card)
    return suit_of(play.plays[3 * play.winners.index(declarer)][1])


def talon_help(hand: Cards, bid: Contract) -> tuple[Cards, float]:
    """The cards that would add most to the hand's count, and the chance that any two unseen cards hold one."""
    unseen, now = cards_in(DECK ^ hand), counting.bidding_margin(hand, bid)
    gains = [_best_margin(hand | 1 << card, bid) - now for card in unseen]
    # Any harmless card lets a misere throw a bad one, so there only those count that do nearly as well as the best.
    least = max(_HELPS / 3, 0.8 * max(gains)) if bid == MISERE else _HELPS
    cards = [card for card, gain in zip(unseen, gains, strict=True) if gain >= least]
    return set_of(cards), 1 - comb(len(unseen) - len(cards), 2) / comb(len(unseen), 2)


def _best_margin(eleven: Cards, bid: Contract) -> float:
    return max(counting.bidding_margin(eleven ^ 1 << card, bid) for card in cards_in(eleven))
