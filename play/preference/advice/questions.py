"""A decision as plans, what each comes to in one layout, and that question put to many layouts."""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from functools import partial
from itertools import islice
from math import comb
from typing import NamedTuple, TypeAlias

from tallyhand.play.compiling import compile_now
from tallyhand.play.parallel import ordered_map
from tallyhand.play.preference import kernel
from tallyhand.play.preference.advice.guesses import Guesses
from tallyhand.play.preference.bots.forecasts import solved
from tallyhand.play.preference.bots.layouts import Layout
from tallyhand.play.preference.bots.outlook import Stakes
from tallyhand.rules.cards import Cards, Seat
from tallyhand.rules.preference.contracts import MISERE, Contract
from tallyhand.rules.preference.moves import Move
from tallyhand.rules.preference.result import Result
from tallyhand.rules.preference.view import View

MOST_LAYOUTS = comb(20, 10)
"""Behind a declarer's ten cards and discard."""
_EXAMPLES = 2000
_AT_A_TIME = 1000
_WORTH_COMPILING = 100
"""Searches that take plain Python as long as it takes to load the compiled ones."""


class Upshot(NamedTuple):
    gain: float
    """In whists."""
    declarer: Seat | None
    contract: Contract
    taken: int | None
    """By the declarer, or in an all-pass by the player; None after a concession."""
    kept: Cards = 0
    """The declarer's cards, if they are not those of the layout."""


Upshots: TypeAlias = tuple[Upshot, ...]
Progress: TypeAlias = Callable[[int, int], None]
"""It is told how many layouts are done, and of how many."""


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
    def upshots(self, layout: Layout) -> tuple[Upshot, ...]:
        """One for each plan."""

    def gain(self, balances: Sequence[float]) -> float:
        return sum(balances[seat] - self._before[seat] for seat in self.side)

    def solved(self, layout: Layout, declarer: Seat, contract: Contract, kept: Cards = 0) -> int:
        """The declarer's tricks with best open play from the first card."""
        return solved(layout, self.seating.active.index(declarer), contract, kept)

    def defended(self, start: Result, declarer: Seat, contract: Contract, taken: int, kept: Cards) -> Upshot:
        """Against defenders who whist just when they can do their duty."""
        gain = self.gain(self.stakes.after_contract(start, declarer, contract, taken))
        return Upshot(gain, declarer, contract, taken, kept)


def work_of(contract: Contract) -> float:
    """A misere has few bounds to cut its search short."""
    return 4.0 if contract == MISERE else 1.0


class TooManyLayoutsError(Exception):
    """More cards are unseen than can be gone through."""


class Evidence(NamedTuple):
    groups: list[Mapping[Upshots, float]]
    """Each is independent of the others, and gives the share of its layouts that came to these upshots."""
    examples: list[tuple[Layout, Upshots]]
    layouts: int
    exact: bool

    def means(self, figure: Callable[[Upshot], float], plan: int) -> list[float]:
        """One for each group."""
        return [sum([figure(each[plan]) * share for each, share in group.items()]) for group in self.groups]

    def shares(self) -> dict[Upshots, float]:
        """Of all the layouts."""
        shares = defaultdict[Upshots, float](float)
        for group in self.groups:
            for upshots, share in group.items():
                shares[upshots] += share / len(self.groups)
        return shares


def sampled(question: Question, guesses: Guesses, effort: int, progress: Progress) -> Evidence:
    """On `effort` layouts, or on every one if there are no more than that."""
    every = list(islice(guesses.every(), min(effort, MOST_LAYOUTS) + 1))
    if len(every) <= min(effort, MOST_LAYOUTS):
        return _of_all(question, guesses, every, 1, progress)
    get_ready(question, effort)
    groups, examples, done = list[Mapping[Upshots, float]](), list[tuple[Layout, Upshots]](), 0
    for walk in guesses.sample(effort):
        met = list(map(question.upshots, walk))
        groups.append({upshots: count / len(walk) for upshots, count in Counter(met).items()})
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
    weights, examples, done = defaultdict[Upshots, float](float), list[tuple[Layout, Upshots]](), 0
    work = partial(_weighed, question, guesses, len(every))
    runs = (every[start : start + _AT_A_TIME] for start in range(0, len(every), _AT_A_TIME))
    with closing(ordered_map(work, runs, jobs if len(every) > _AT_A_TIME else 1)) as answers:
        for weighed, met in answers:
            for upshots, weight in weighed.items():
                weights[upshots] += weight
            examples += met
            progress(done := min(done + _AT_A_TIME, len(every)), len(every))
    total = sum(weights.values())
    shares = {upshots: weight / total for upshots, weight in weights.items()}
    return Evidence([shares], examples, len(every), exact=True)


def _weighed(
    question: Question, guesses: Guesses, total: int, run: Sequence[Layout]
) -> tuple[dict[Upshots, float], list[tuple[Layout, Upshots]]]:
    get_ready(question, total)
    weights, met = defaultdict[Upshots, float](float), list(map(question.upshots, run))
    for layout, upshots in zip(run, met, strict=True):
        weights[upshots] += guesses.weight(layout)
    return weights, list(zip(run, met, strict=True))[:: 1 + total // _EXAMPLES]
