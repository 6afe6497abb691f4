"""The one evaluation: from a view, a model of the others and an effort, to the options with their worth."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from math import comb
from operator import attrgetter
from random import Random
from statistics import fmean
from typing import NamedTuple

from tallyhand.play.advice import Option, interval, weighed
from tallyhand.play.compiling import CAN_COMPILE
from tallyhand.play.preference.advice.decisions import Calling, Declaring, Question, Whisting, question_of
from tallyhand.play.preference.advice.evidence import Evidence, Figure, Progress
from tallyhand.play.preference.advice.future import Upshot
from tallyhand.play.preference.advice.guesses import Guesses, auction_after
from tallyhand.play.preference.advice.opponents import OPEN_CARDS, Opponents, inferred
from tallyhand.play.preference.bots import counting
from tallyhand.play.preference.bots.counting import Strains
from tallyhand.play.preference.bots.layouts import ASIDE, Layout
from tallyhand.play.preference.solver import best_line
from tallyhand.rules.cards import Cards, cards_in, set_of
from tallyhand.rules.preference.auction import PASS, Call
from tallyhand.rules.preference.contracts import BIDS, MISERE, Contract
from tallyhand.rules.preference.deck import DECK, HAND_SIZE, TRICKS, suit_of
from tallyhand.rules.preference.moves import Move, Word
from tallyhand.rules.preference.settlement import WHISTS_PER_POINT
from tallyhand.rules.preference.tricks import CardPlay, Ending
from tallyhand.rules.preference.view import View
from tallyhand.rules.preference.whisting import Whist

SEARCHES = 1500 if CAN_COMPILE else 100
"""The work of one piece of advice, unless an effort is given."""
_FEWEST, _MOST = 20, 1500
_ASIDES = Word.INVITE, Word.ALL_TO_POOL
"""They go before a contract, and come after it where they add nothing."""
_BESIDE_EXACT = 6
"""So many times the usual work goes into the leads, for someone who is willing to wait."""
_LINES = 30
"""The caught miseres that are played out, to see in which suit."""
_HELPS = 0.6
"""The tricks by the count that make a talon card worth naming."""
_SURE = 0.85
_UNLIKELY = 0.02
"""A table that is less likely than this, after what was done in the deal, is left out of a range."""
_GAIN, _MAKES, _OPEN_MAKES, _TRICKS = map(attrgetter, ("gain", "makes", "open_makes", "tricks"))


class Budget(NamedTuple):
    layouts: int | None = None
    """None for as many as `searches` allow."""
    searches: float = SEARCHES
    exact: bool = False
    jobs: int = 1
    progress: Progress = lambda _done, _total: None
    races: bool = False
    """Only the best option is wanted, so `layouts` is a unit of effort, and hopeless options are soon dropped."""

    def for_work(self, work: float) -> int:
        return self.layouts or max(_FEWEST, min(_MOST, 10 * round(self.searches / work / 10)))


class Prospect(NamedTuple):
    """Of the player's own contracts where there is still an auction to win."""

    contract: Contract
    """The commonest."""
    makes: float | None
    """If the cards are played. None for an all-pass and a concession, like `open_makes`."""
    by_table: list[tuple[float, float]]
    """That chance, and the one at each likely table with its interval."""
    open_makes: float | None
    tricks: float | None
    """On average: the declarer's, or in an all-pass the player's."""
    discard: Cards
    declares: float
    all_pass: float
    """How often the player declares, and how often nobody does."""

    @property
    def makes_range(self) -> tuple[float, float] | None:
        ends = [min(1.0, max(0.0, chance + side * width)) for chance, width in self.by_table for side in (-1, 1)]
        return (min(ends), max(ends)) if ends else None


class Odds(NamedTuple):
    """The chances of taking 0 to 10 tricks."""

    contract: Contract
    chances: list[float]
    ci95: list[float]
    makes: float
    makes_ci95: float
    layouts: int
    exact: bool


class AtTable(NamedTuple):
    name: str
    share: float
    """How likely it is, after what was done in the deal."""
    best: Move
    loss: float
    """What the option that is best over all tables clearly gives up at this one."""


class Advice:
    def __init__(self, evidence: Evidence) -> None:
        self.evidence, self.question, self.view = evidence, evidence.question, evidence.question.view
        self.layouts, self.exact = evidence.every or len(evidence.tried), bool(evidence.every)

    @cached_property
    def plans(self) -> dict[Move, int]:
        """The best plan of each move."""
        means, plans = [sum(gains) / len(gains) for gains in self.evidence.gains], dict[Move, int]()
        for plan, move in sorted(enumerate(self.question.moves), key=lambda each: each[1] in _ASIDES):
            if move not in plans or means[plan] > means[plans[move]] + 1e-9:
                plans[move] = plan
        equals = self.question.equals.items()
        return {card: plan for move, plan in plans.items() for card, same in equals if same == move} or plans

    @cached_property
    def options(self) -> list[Option[Move]]:
        gains = {move: self.evidence.means(self.evidence.gains[plan]) for move, plan in self.plans.items()}
        contract, groups = self.evidence.met[0][0][0].contract, len(next(iter(gains.values())))
        # About what the trick that decides a contract is worth: its value on the hill and in the pool, in whists.
        surprise = 0.0 if self.exact else WHISTS_PER_POINT * max(contract.value, 2) * self.view.rules.scale
        options = weighed(gains, surprise * groups / self.layouts)
        return [replace(each, ci95=0.0) if each.move is Word.CONCEDE else each for each in options]

    @cached_property
    def tables(self) -> dict[int, AtTable]:
        """The likely ones, by their places in the evidence."""
        evidence, found = self.evidence, {}
        for table, opponents in enumerate(evidence.guesses.tables):
            if (weight := sum(guess.shares[table] for guess in evidence.tried)) > _UNLIKELY * len(evidence.tried):
                gains = {move: evidence.figures(plan, _GAIN, [table]) for move, plan in self.plans.items()}
                there = weighed({move: evidence.means(each) for move, each in gains.items()})
                own, share = next(e for e in there if e.move == self.options[0].move), weight / len(evidence.tried)
                found[table] = AtTable(
                    opponents.name, share, there[0].move, 0 if own.may_be_best else own.behind / share
                )
        return found

    @cached_property
    def up_to(self) -> Call | None:
        """The last bid at which to win the auction is worth more than to pass, once a rival has bid just under it."""
        view, values = self.view, {each.move: each.value for each in self.options}
        bids = [call for call in view.legal if isinstance(call, Call) and call.bid not in (None, MISERE)]
        if view.phase != "auction" or not bids or values[bids[0]] <= values[PASS]:
            return None

        def is_too_high(bid: Call) -> bool:
            auction, known = auction_after(view, [*(call for _, call in view.calls), bids[0]]), self.evidence.guesses
            under = [call for call in auction.legal() if call.bid not in (None, MISERE) and call.height < bid.height]
            for call in under[-1:]:
                auction.call(call)
            if under and auction.turn != view.seat:
                auction.call(PASS)
            auction = auction if under else auction_after(view, [call for _, call in view.calls])
            then = view._replace(calls=tuple(auction.calls), legal=(PASS,))
            evidence = Evidence(Calling(then, [bid], len(auction.bidding) - 1), Guesses(then, known.tables, known.rng))
            evidence.add(evidence.plans, evidence.guesses.sample(max(_FEWEST, self.layouts // 8)))
            # A rival who bids as high as the player's sure tricks is too wild for the worth of a pass to be known.
            return sum(evidence.gains[1]) <= sum(evidence.gains[0]) and fmean(evidence.figures(1, _MAKES)) < _SURE

        return bids[bisect(bids[1:], False, key=is_too_high)]

    def prospect(self, move: Move) -> Prospect:
        """Of the deals that the player declares, or else of the all-passes, or else of those of others."""
        evidence, plan, seat = self.evidence, self.plans[move], self.view.seat
        met, contracts = defaultdict[Upshot, float](float), defaultdict[Contract, float](float)
        for table, upshots in enumerate(evidence.met[plan]):
            for upshot, guess in zip(upshots, evidence.tried, strict=True):
                met[upshot] += guess.shares[table] / len(upshots)
        declares, all_pass = (min(1.0, sum(met[e] for e in met if e.declarer == who)) for who in (seat, None))
        whose = [seat] if declares else [None] if all_pass else self.view.result.seating.active
        told = {upshot: share for upshot, share in met.items() if upshot.declarer in whose}
        for upshot, share in told.items():
            contracts[upshot.contract] += share
        figures, total, first = (_MAKES, _OPEN_MAKES, _TRICKS), sum(told.values()), next(iter(told))
        makes, open_makes, tricks = (sum(figure(each) * told[each] for each in told) / total for figure in figures)
        rest = tricks if first.chances else None, self.question.discard_of(plan), declares, all_pass
        if not first.chances or first.declarer is None:
            return Prospect(first.contract, None, [], None, *rest)
        commonest = max(contracts, key=contracts.__getitem__)
        return Prospect(commonest, makes, [(makes, 0), *self._by_table(plan, whose)], open_makes, *rest)

    def odds(self, move: Move, open_cards: bool = False) -> Odds:
        def taking(tricks: int) -> Figure:
            return lambda upshot: upshot.solved == tricks if open_cards else dict(upshot.chances).get(tricks, 0)

        found, plan = self.evidence, self.plans[move]
        figures: list[Figure] = [*map(taking, range(TRICKS + 1)), _OPEN_MAKES if open_cards else _MAKES]
        means = [found.means(found.figures(plan, each)) for each in figures]
        *chances, made = (min(1.0, sum(each) / len(each)) for each in means)
        *widths, width = (interval(each, 0 if self.exact else len(each) / self.layouts) for each in means)
        return Odds(found.met[plan][0][0].contract, chances, widths, made, width, self.layouts, self.exact)

    def caught_in(self, move: Move) -> list[int]:
        """The suits of the next trick that a caught misere takes, the commonest first, without the rare ones."""
        view, plan = self.view, self.plans[move]
        caught = [
            (guess, upshot.declarer)
            for guess, upshot in zip(self.evidence.tried, self.evidence.met[plan][0], strict=True)
            if upshot.contract == MISERE and upshot.chances and upshot.declarer in (view.seat, view.result.declarer)
            if upshot.declarer is not None and min(upshot.solved, upshot.chances[0][0]) > view.taken[upshot.declarer]
        ]
        some = Random(0).choices(caught, [sum(guess.shares) for guess, _ in caught], k=_LINES) if caught else []
        discard = self.question.discard_of(plan)
        suits = Counter(_suit_of_catch(view, move, discard, guess.layout, seat) for guess, seat in some)
        return [suit for suit, count in suits.most_common() if suit is not None and 5 * count >= suits.total()]

    def whists_again(self, move: Move) -> bool:
        """Whether the worth of a pass rests on whisting when asked once more."""
        return isinstance(self.question, Whisting) and move is Whist.PASS and self.question.plans[self.plans[move]][1]

    def _by_table(self, plan: int, whose: Sequence[int | None]) -> Iterator[tuple[float, float]]:
        """The chance at each likely table, with its interval."""
        evidence = self.evidence
        for table in self.tables if len(evidence.guesses.tables) > 1 else ():
            weights = evidence.figures(plan, lambda each: each.declarer in whose, [table])
            made = evidence.figures(plan, lambda each: (each.declarer in whose) * each.makes, [table])
            if total := sum(weights):
                chance, unit = sum(made) / total, len(weights) / total
                errors = [unit * (each - chance * weight) for each, weight in zip(made, weights, strict=True)]
                yield chance, interval(evidence.means(errors))


def advise(
    view: View, seed: object, effort: Budget, also: Sequence[Move] = (), tables: Sequence[Opponents] = ()
) -> Advice:
    """For the player in turn. `also` are legal moves to be weighed even if they are unlikely, or only volunteered."""
    view = _without_fines(view.holding_talon() if view.phase == "talon" else view)
    return _answered(question_of(view, list(dict.fromkeys(also)), not effort.races), seed, effort, tables)


def has_odds(view: View) -> bool:
    """Whether this is a declarer with ten cards and a contract, before the first card."""
    is_declarer = view.seat == view.result.declarer and (view.hands[view.seat] or 0).bit_count() == HAND_SIZE
    return is_declarer and view.contract_is_named and not view.plays


def weigh_contract(view: View, seed: object, effort: Budget, tables: Sequence[Opponents] = ()) -> Advice:
    """For a view that `has_odds`: the contract beside the other levels of its strain."""
    named = view.result.contract
    levels = tuple(counting.of_strain(view.contracts, named)) if named in view.contracts else (named,)
    view = _without_fines(view)._replace(phase="contract", turn=view.seat, contracts=levels)
    return _answered(Declaring(view, (), every=True), seed, effort, tables)


def weigh_opening(view: View, seed: object, effort: Budget, tables: Sequence[Opponents] = ()) -> tuple[Advice, Advice]:
    """For a view that `has_odds`: the leads if they are the declarer's, or else the levels; and the levels."""
    if view.seat != view.result.seating.eldest:
        levels = weigh_contract(view, seed, effort, tables)
        return levels, levels
    effort = effort._replace(searches=effort.searches / 2)
    levels = weigh_contract(view, seed, effort, tables)
    if effort.exact:  # solving every layout again for each lead would take many times as long
        effort, tables = effort._replace(exact=False, searches=_BESIDE_EXACT * effort.searches), [OPEN_CARDS]
    on_lead = view._replace(phase="play", turn=view.seat, legal=tuple(cards_in(view.hands[view.seat] or 0)))
    return advise(on_lead, seed, effort, tables=tables), levels


def _without_fines(view: View) -> View:
    """They are written whatever the player chooses."""
    return view._replace(result=view.result._replace(misdeals=0, table_talk=(), penalties=None))


def _answered(question: Question, seed: object, effort: Budget, tables: Sequence[Opponents]) -> Advice:
    tables = [OPEN_CARDS] if effort.exact else tables or inferred()
    evidence = Evidence(question, Guesses(question.view, tables, Random(f"{seed}")))
    if effort.exact:
        evidence.solve_all(effort.jobs, effort.progress)
    elif effort.races:
        evidence.race(effort.for_work(question.work))
    else:
        evidence.gather(effort.for_work(question.work), effort.progress)
    return Advice(evidence)


def _suit_of_catch(view: View, move: Move, discard: Cards, layout: Layout, declarer: int) -> int | None:
    seating, hands = view.result.seating, [0] * len(view.hands)
    for seat, hand in zip(seating.active, layout, strict=False):
        hands[seat] = hand & ~discard | set_of(card for player, card in view.trick if player == seat)
    if view.result.declarer is None and not (isinstance(move, Call) and move.no_talon):
        hands[declarer] |= layout[ASIDE]
        place = seating.active.index(declarer)
        hands[declarer] ^= Strains.of((MISERE,)).exchanges(hands[declarer], place)[0].discard
    trick = [*view.trick, (view.turn, move)] if isinstance(move, int) else []
    play = CardPlay(seating, hands, None, ending=Ending(trick[0][0] if trick else seating.eldest, {}))
    for _, card in trick:
        play.play(card)
    for card in best_line(play, declarer, misere=True):
        play.play(card)
    return suit_of(play.plays[3 * play.winners.index(declarer)][1]) if declarer in play.winners else None


def talon_help(hand: Cards, bid: Contract) -> tuple[Cards, float]:
    """The cards that would add most to the hand's count, and the chance that any two unseen cards hold one."""
    unseen, strains = cards_in(DECK ^ hand), Strains.of((MISERE,) if bid == MISERE else BIDS[BIDS.index(bid) :])

    def count(cards: Cards) -> float:
        return strains.exchanges(cards, counting.ANY_PLACE)[0].score

    gains = [max(count(hand ^ 1 << out | 1 << card) for out in cards_in(hand)) - count(hand) for card in unseen]
    # Any harmless card lets a misere throw a bad one, so there only those count that do nearly as well as the best.
    least = max(_HELPS / 3, 0.8 * max(gains)) if bid == MISERE else _HELPS
    cards = [card for card, gain in zip(unseen, gains, strict=True) if gain >= least]
    return set_of(cards), 1 - comb(len(unseen) - len(cards), 2) / comb(len(unseen), 2)
