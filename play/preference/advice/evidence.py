"""A question put to many layouts."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import partial
from itertools import islice
from math import comb
from typing import NamedTuple, TypeAlias

from tallyhand.play.compiling import compile_now
from tallyhand.play.parallel import ordered_map
from tallyhand.play.preference.advice.guesses import Guesses
from tallyhand.play.preference.advice.question import Outcome, Question
from tallyhand.play.preference.bots.layouts import Layout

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
