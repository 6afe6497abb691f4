"""A question put to many layouts: a sample, all of a few, or with open cards all of very many."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from contextlib import closing
from functools import partial
from itertools import islice, pairwise
from math import comb, sqrt
from operator import add, attrgetter, mul, sub
from statistics import NormalDist
from typing import TypeAlias

from tallyhand.play.compiling import skip_plain_start
from tallyhand.play.parallel import ordered_map
from tallyhand.play.preference.advice.decisions import Question
from tallyhand.play.preference.advice.future import Future, Upshot
from tallyhand.play.preference.advice.guesses import Guess, Guesses
from tallyhand.play.preference.bots.layouts import Layout

MOST_LAYOUTS = comb(20, 10)
"""Behind a declarer's ten cards and discard."""
DISCARDS = comb(12, 2)
TRIFLE = 0.1
"""In a race, a plan is dropped when knowing its true worth would be expected to gain fewer whists than this."""
SURPRISE = 12.0
"""The whists that a bad break may cost, for all that no layout has shown one."""
_AT_A_TIME, _ROUNDS, _PARTS, _NEGLIGIBLE = 1000, 4, 16, 0.01
_WORTH_COMPILING = 100
"""Searches that take plain Python as long as it takes to load the compiled ones."""
_NORMAL = NormalDist()

Figure: TypeAlias = Callable[[Upshot], float]
Progress: TypeAlias = Callable[[int, int], None]
"""It is told how many layouts are done, and of how many."""


class TooManyLayoutsError(Exception):
    """More cards are unseen than can be gone through."""


class Evidence:
    def __init__(self, question: Question, guesses: Guesses) -> None:
        self.question, self.guesses, self.plans = question, guesses, range(len(question.moves))
        self._futures = [Future(guesses, table, question.gain) for table in guesses.tables]
        self.tried: list[Guess] = []
        self.met: list[list[list[Upshot]]] = [[[] for _ in self._futures] for _ in self.plans]
        """By plan, table and guess."""
        self.gains: list[list[float]] = [[] for _ in self.plans]
        """By plan and guess."""
        self.every = 0
        """How many layouts there are, if all were tried."""

    def gather(self, layouts: int, progress: Progress) -> None:
        """Every plan meets so many layouts."""
        self._get_ready(layouts)
        if not self._try_all(layouts):
            for done in range(0, layouts, _AT_A_TIME):
                self.add(self.plans, self.guesses.sample(min(_AT_A_TIME, layouts - done)))
                progress(len(self.tried), layouts)

    def race(self, unit: int) -> None:
        """In ever longer rounds, of the plans that may be best. One that is dropped stays as far behind its better."""
        moves, left, most = self.question.moves, list(self.plans), unit * self.question.care
        dropped: list[tuple[list[float], list[float]]] = []
        if self._try_all(unit):
            return
        while len(self.tried) < most and (len({moves[plan] for plan in left}) > 1 or not self.tried):
            self.add(left, self.guesses.sample(min(most - len(self.tried), len(self.tried) or max(2, most // 10))))
            best = max((self.gains[plan] for plan in left), key=sum)
            kept = [plan for plan in left if self.gains[plan] is best or self._hope(best, self.gains[plan]) > TRIFLE]
            dropped, left = [*((self.gains[plan], best) for plan in left if plan not in kept), *dropped], kept
        for gains, better in dropped:
            behind = sum(map(sub, better, gains)) / len(gains)
            gains += [gain - behind for gain in better[len(gains) :]]

    def solve_all(self, jobs: int, progress: Progress) -> None:
        """With open cards. One layout stands for all that come to the same."""
        every = list(islice(self.guesses.every(), MOST_LAYOUTS + 1))
        if len(every) > MOST_LAYOUTS:
            raise TooManyLayoutsError
        self._get_ready(len(every))
        runs = (every[start : start + _AT_A_TIME] for start in range(0, len(every), _AT_A_TIME))
        weights, standing, kinds = defaultdict[Hashable, float](float), dict[Hashable, Guess](), list[Hashable]()
        jobs = jobs if len(every) > _AT_A_TIME else 1
        with closing(ordered_map(partial(_kinds, self.question), runs, jobs)) as found:
            for run in found:
                kinds += run
                progress(len(kinds), len(every))
        for kind, guess in zip(kinds, self.guesses.weighed(every), strict=True):
            weights[kind] += guess.shares[0] / len(every)
            standing.setdefault(kind, guess)
        self.every = len(every)
        few = [guess._replace(shares=[weights[kind] * len(standing)]) for kind, guess in standing.items()]
        self.add(self.plans, self.question.of_all(few))
        self._size = len(few)

    def means(self, figures: Sequence[float]) -> list[float]:
        """Of a figure for each guess, in groups that are as good as independent."""
        size = self._size if self.every else max(1, min(10, len(figures) // 20))
        count = len(figures) // size
        # The few that are left over go to the last group, which keeps the mean.
        ends = [*range(0, count * size, size), len(figures)]
        return [sum(figures[start:end]) * count / len(figures) for start, end in pairwise(ends)]

    def figures(self, plan: int, figure: Figure, tables: Sequence[int] = (), last: int = 0) -> list[float]:
        """For each guess or the `last` few, weighted by its shares of these tables or of all."""
        guesses = self.tried[-last:]
        figures = [0.0] * len(guesses)
        for table in tables or range(len(self._futures)):
            shares, upshots = [guess.shares[table] for guess in guesses], self.met[plan][table][-last:]
            figures = list(map(add, figures, map(mul, shares, map(figure, upshots))))
        return figures

    def _get_ready(self, layouts: int) -> None:
        if self.question.work * layouts > _WORTH_COMPILING:
            skip_plain_start()

    def _try_all(self, layouts: int) -> bool:
        """If they are few. Whims are met by going round again, and the likelier a layout is the more often."""
        most = min(max(layouts // _ROUNDS, DISCARDS), MOST_LAYOUTS)
        if len(every := list(islice(self.guesses.every(), most + 1))) > most:
            return False
        has_whims = any(style.whim for table in self.guesses.tables for style in table.styles)
        guesses, luck = self.question.of_all(self.guesses.weighed(every)), self.guesses.rng.randrange
        copies = [(guess, 1 + int(_PARTS * has_whims * sum(guess.shares) / len(every))) for guess in guesses]
        self.every, self._size = len(every), sum(count for _, count in copies)
        for _ in range(max(_ROUNDS, min(layouts, _AT_A_TIME) // self._size) if has_whims else 1):
            tried = []
            for (layout, _, shares, line), count in copies:
                shared, counts = [self._size / self.every * each / count for each in shares], sum(shares) > _NEGLIGIBLE
                tried += [Guess(layout, counts * luck(1, 1 << 30), shared, line) for _ in range(count)]
            self.add(self.plans, tried)
        return True

    def add(self, plans: Sequence[int], guesses: Sequence[Guess]) -> None:
        self.tried += guesses
        for table, future in enumerate(self._futures):
            for plan, upshots in zip(plans, self.question.upshots(plans, future, guesses), strict=True):
                self.met[plan][table] += upshots
        for plan in plans:
            self.gains[plan] += self.figures(plan, attrgetter("gain"), last=len(guesses))

    def _hope(self, best: Sequence[float], other: Sequence[float]) -> float:
        """By how much `other` is expected to be truly better, counting nothing where it is worse."""
        gaps = self.means(list(map(sub, best, other)))
        behind = sum(gaps) / len(gaps)
        error = sqrt(sum([(gap - behind) ** 2 for gap in gaps]) / len(gaps) ** 2 + (SURPRISE / len(best)) ** 2)
        return error * _NORMAL.pdf(behind / error) - behind * _NORMAL.cdf(-behind / error)


def _kinds(question: Question, layouts: Sequence[Layout]) -> list[Hashable]:
    return list(map(question.with_open_cards, layouts))
