"""What the Scopone expert gains by playing to the score, against itself when it is not told the score."""

from collections.abc import Iterator
from functools import partial
from random import Random

from benchmarks.measure import Figure, UnavailableError
from tallyhand.play.compiling import compile_now
from tallyhand.play.scopone import kernel
from tallyhand.play.scopone.expert import expert
from tallyhand.play.statistics import Mean
from tallyhand.rules.scopone.deal import Deal, shuffled
from tallyhand.rules.scopone.match import Match
from tallyhand.rules.scopone.points import Pair, score
from tallyhand.rules.scopone.switches import STANDARD_RULES

EFFORT = 300


def measure() -> Iterator[Figure]:
    if not compile_now(kernel.__name__):
        raise UnavailableError("thousands of matches need the compiled kernel: install the extra 'fast'")
    late = [(ours, theirs) for ours in range(5, 11) for theirs in range(5, 11) if max(ours, theirs) >= 8]
    yield _matches("the ends of matches", late * 40)
    yield _matches("whole matches", [(0, 0)] * 500)


def _matches(title: str, starts: list[Pair]) -> Figure:
    won = Mean()
    for number, start in enumerate(starts):
        won.add(sum(map(partial(_wins, f"{title} {number}", start), (0, 1))), 2)
    detail = f"± {100 * (won.ci95 or 0):.1f} over {won.count} matches"
    return Figure(f"Scopone expert told the score, {title}: won, %", 100 * won.mean, detail=detail)


def _wins(seed: str, start: Pair, told: int) -> bool:
    """Each play has a generator of its own, so the two playings of the same cards part only where the score tells."""
    cards, match = Random(seed), Match.starting(STANDARD_RULES, start)
    while not match.finished:
        deal = Deal(*shuffled(cards), first=match.first)
        while not deal.finished:
            view = deal.view(deal.turn, match if deal.turn % 2 == told else None)
            deal.push(expert(view, Random(f"{seed} {match.deals} {deal.plays_left}"), EFFORT))
        match.add(score(deal.result, deal.rules).points)
    return match.winner == told
