"""A decision as plans, and what each comes to in one layout."""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import partial
from itertools import chain, combinations, islice
from math import comb
from random import Random
from typing import NamedTuple, TypeAlias

from tallyhand.play.compiling import compile_now, integers
from tallyhand.play.parallel import ordered_map
from tallyhand.play.preference import kernel
from tallyhand.play.preference.bots import counting
from tallyhand.play.preference.bots.closed_all_pass import explained, resampled
from tallyhand.play.preference.bots.counting import Habit, likelihood, trust
from tallyhand.play.preference.bots.layouts import ASIDE, Claim, Layout, Layouts
from tallyhand.play.preference.bots.outlook import Stakes
from tallyhand.play.preference.solver import tricks_to_come
from tallyhand.rules.cards import Card, Cards, Seat, cards_in
from tallyhand.rules.preference.contracts import MISERE, SIX_SPADES, Contract
from tallyhand.rules.preference.deck import TRICKS
from tallyhand.rules.preference.moves import Move
from tallyhand.rules.preference.result import Part, Result
from tallyhand.rules.preference.view import View
from tallyhand.rules.preference.whisting import Whist


class Outcome(NamedTuple):
    gain: float
    """In whists."""
    declarer: Seat | None
    contract: Contract
    taken: int | None
    """By the declarer, or in an all-pass by the player; None after a concession."""
    kept: Cards = 0
    """The declarer's cards, if they are not those of the layout."""


class Question(ABC):
    """`moves` holds the first move of each plan. A move with several plans is worth the best of them on average."""

    moves: list[Move]
    work: float
    """What one layout takes, in searches of a whole deal."""
    kernel = kernel.__name__

    def __init__(self, view: View) -> None:
        self.view, self.seating, self.stakes = view, view.result.seating, Stakes(view)
        self.side: Sequence[Seat] = (view.seat,)
        """Whose gain counts."""
        self._before = list(map(float, view.game.balances))

    @abstractmethod
    def outcomes(self, layout: Layout) -> tuple[Outcome, ...]:
        """One for each plan."""

    def trick_after(self, move: Move) -> tuple[Seat, list[Card]]:
        """The leader and the cards of the trick in progress, once the move is made."""
        return self.seating.eldest, []

    def gain(self, balances: Sequence[float]) -> float:
        return sum(balances[seat] - self._before[seat] for seat in self.side)

    def solved(self, layout: Layout, declarer: Seat, contract: Contract, kept: Cards = 0) -> int:
        """The declarer's tricks with best open play from the first card."""
        place, hands = self.seating.active.index(declarer), list(layout[:ASIDE])
        hands[place] = kept or hands[place]
        return tricks_to_come(hands, place, 0, contract.trump, contract == MISERE)

    def defended(self, start: Result, declarer: Seat, contract: Contract, taken: int, kept: Cards) -> Outcome:
        """Against defenders who whist just when they can do their duty."""
        gain = self.gain(self.stakes.after_contract(start, declarer, contract, taken))
        return Outcome(gain, declarer, contract, taken, kept)


def work_of(contract: Contract) -> float:
    """A misere has few bounds to cut its search short."""
    return 4.0 if contract == MISERE else 1.0


# MERGED The layouts that a player must reckon with: a sample of them, or every one.

_LONGEST_WALK, _FEWEST_WALKS = 10, 20
_DRAWN_PER_GUESS = 4
_TALON_FAILS = Habit(spare=-0.3, width=0.35)
"""The tricks by the count that a hand may be short of its contract, for all that it was worth a bid."""


class Guesses(Layouts):
    """As the bots' layouts, with all that the whists, the contract's result and an all-pass's cards suggest."""

    def __init__(self, view: View, rng: Random) -> None:
        active, result = view.result.seating.active, view.result
        bid_unheard = not view.calls and result.bid is None and result.part is Part.SECOND_HALF
        super().__init__(view._replace(result=result._replace(bid=SIX_SPADES)) if bid_unheard else view, rng)
        # A bid tells of the cards as dealt. Where it or the talon is not known, those that were kept stand in.
        has_bid = self.is_declarer_hidden and result.part is Part.SECOND_HALF and not result.blind
        self._kept_tell = has_bid and (bid_unheard or not view.talon) and result.contract != MISERE
        self._is_ducked = result.declarer is None and any(seat != view.seat for seat, _ in view.plays)
        self.is_weighted = self.is_declarer_hidden or self._is_ducked or any(self.claims())
        self._trusts = has_bid and not self._kept_tell and view.phase in ("whist", "open")
        self._answers = [
            (active.index(seat), 1 if call is Whist.WHIST else -1)
            for seat, call in dict(view.whists).items()
            if view.hands[seat] is None
        ]

    def claims(self) -> Iterator[tuple[int, Claim]]:
        yield from super().claims()
        if self._kept_tell and self.declarer is not None:
            yield self.declarer, Claim(self.view.result.contract, _TALON_FAILS, True)

    def weight(self, layout: Layout) -> float:
        if not self.is_weighted:
            return 1.0
        by_cards = explained(self.view, integers(layout))[0] if self._is_ducked else 1
        return super().weight(layout) * self._by_whists(layout) * self._by_trust(layout) * by_cards

    def likely(self, count: int) -> list[Layout]:
        """The kernel knows only the count, so its layouts are kept as often as they explain the rest."""
        if self._is_ducked:
            drawn = super().likely(_DRAWN_PER_GUESS * _LONGEST_WALK)
            weights = explained(self.view, integers(chain.from_iterable(drawn)))
            return [drawn[place] for place in resampled(weights, count, self.rng)]
        if not (self.is_weighted and (self._answers or self._trusts)):
            return super().likely(count)
        return list(islice(self._kept(count), count))

    def _kept(self, count: int) -> Iterator[Layout]:
        while True:
            for layout in super().likely(_DRAWN_PER_GUESS * count):
                if self.rng.random() < self._by_whists(layout) and self.rng.random() < self._by_trust(layout):
                    yield layout

    def _by_whists(self, layout: Layout) -> float:
        weight, contract = 1.0, self.view.result.contract
        for place, sign in self._answers:
            spare = counting.defence(layout[place] | self.played[place], contract.trump) - contract.duty / 2
            weight *= likelihood(sign * spare, width=1.0)
        return weight

    def _by_trust(self, layout: Layout) -> float:
        """A declarer knows more of their hand than its count, so the contract is safer than that makes it."""
        if not self._trusts or self.declarer is None:
            return 1.0
        result = self.view.result
        taken = tricks_to_come(layout[:ASIDE], self.declarer, 0, result.contract.trump)
        return trust(result, taken) / max(trust(result, each) for each in (0, result.contract.level, TRICKS))

    def sample(self, count: int) -> Iterator[list[Layout]]:
        """About so many, in walks of one length. Each walk starts afresh, so that they are independent."""
        if not self.is_weighted and not self.bound:
            yield from ([self.draw()] for _ in range(max(2, count)))
            return
        length = max(1, min(_LONGEST_WALK, count // _FEWEST_WALKS))
        for _ in range(max(2, count // length)):
            yield self.likely(length)

    def every(self) -> Iterator[Layout]:
        """All that the play allows. Those that follow each other differ little, which spares the solver most work."""
        places = [place for place in range(ASIDE + 1) if self.room[place]]
        return self._shared_out(tuple(self.known), self.view.unseen, places)

    def _shared_out(self, layout: Layout, cards: Cards, places: Sequence[int]) -> Iterator[Layout]:
        if not places:
            yield layout
            return
        place, *others = places
        forced = cards
        for other in others:
            forced &= ~self.allowed[other]
        if forced & ~self.allowed[place] or forced.bit_count() > self.room[place]:
            return
        free = [1 << card for card in cards_in(cards & self.allowed[place] & ~forced)] if others else []
        for chosen in combinations(free, self.room[place] - forced.bit_count()):
            hand = forced | sum(chosen)
            yield from self._shared_out((*layout[:place], hand, *layout[place + 1 :]), cards ^ hand, others)


# MERGED A question put to many layouts.

Outcomes: TypeAlias = tuple[Outcome, ...]
Progress: TypeAlias = Callable[[int, int], None]
"""It is told how many layouts are done, and of how many."""

MOST_LAYOUTS = comb(20, 10)
"""Behind a declarer's ten cards and discard."""
_EXAMPLES = 2000
_AT_A_TIME = 1000
_WORTH_COMPILING = 100
"""Searches that take plain Python as long as it takes to load the compiled ones."""


class TooManyLayoutsError(Exception):
    """More cards are unseen than can be gone through."""


class Evidence(NamedTuple):
    groups: list[Mapping[Outcomes, float]]
    """Each is independent of the others, and gives the share of its layouts that came to these outcomes."""
    examples: list[tuple[Layout, Outcomes]]
    layouts: int
    exact: bool

    def means(self, figure: Callable[[Outcome], float], plan: int) -> list[float]:
        """One for each group."""
        return [sum([figure(each[plan]) * share for each, share in group.items()]) for group in self.groups]

    def shares(self) -> dict[Outcomes, float]:
        """Of all the layouts."""
        shares = defaultdict[Outcomes, float](float)
        for group in self.groups:
            for outcomes, share in group.items():
                shares[outcomes] += share / len(self.groups)
        return shares


def sampled(question: Question, guesses: Guesses, effort: int, progress: Progress) -> Evidence:
    """On `effort` layouts, or on every one if there are no more than that."""
    every = list(islice(guesses.every(), min(effort, MOST_LAYOUTS) + 1))
    if len(every) <= min(effort, MOST_LAYOUTS):
        return _of_all(question, guesses, every, 1, progress)
    get_ready(question, effort)
    groups, examples, done = list[Mapping[Outcomes, float]](), list[tuple[Layout, Outcomes]](), 0
    for walk in guesses.sample(effort):
        met = list(map(question.outcomes, walk))
        groups.append({outcomes: count / len(walk) for outcomes, count in Counter(met).items()})
        examples += zip(walk[: _EXAMPLES - len(examples)], met, strict=False)
        progress(done := done + len(walk), effort)
    return Evidence(groups, examples, done, exact=False)


def exact(question: Question, guesses: Guesses, jobs: int, progress: Progress) -> Evidence:
    every = list(islice(guesses.every(), MOST_LAYOUTS + 1))
    if len(every) > MOST_LAYOUTS:
        raise TooManyLayoutsError
    return _of_all(question, guesses, every, jobs, progress)


def get_ready(question: Question, layouts: int) -> None:
    if question.work * layouts > _WORTH_COMPILING:
        compile_now(question.kernel)


def _of_all(question: Question, guesses: Guesses, every: Sequence[Layout], jobs: int, progress: Progress) -> Evidence:
    weights, examples, done = defaultdict[Outcomes, float](float), list[tuple[Layout, Outcomes]](), 0
    work = partial(_weighed, question, guesses, len(every))
    with closing(ordered_map(work, _runs(every), jobs if len(every) > _AT_A_TIME else 1)) as runs:
        for weighed, met in runs:
            for outcomes, weight in weighed.items():
                weights[outcomes] += weight
            examples += met
            progress(done := min(done + _AT_A_TIME, len(every)), len(every))
    total = sum(weights.values())
    shares = {outcomes: weight / total for outcomes, weight in weights.items()}
    return Evidence([shares], examples, len(every), exact=True)


def _runs(every: Sequence[Layout]) -> Iterator[Sequence[Layout]]:
    return (every[start : start + _AT_A_TIME] for start in range(0, len(every), _AT_A_TIME))


def _weighed(
    question: Question, guesses: Guesses, total: int, run: Sequence[Layout]
) -> tuple[dict[Outcomes, float], list[tuple[Layout, Outcomes]]]:
    get_ready(question, total)
    weights, met = defaultdict[Outcomes, float](float), list(map(question.outcomes, run))
    for layout, outcomes in zip(run, met, strict=True):
        weights[outcomes] += guesses.weight(layout)
    return weights, list(zip(run, met, strict=True))[:: 1 + total // _EXAMPLES]
