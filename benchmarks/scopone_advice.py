"""Scopone advice: whether its intervals hold, and whether its figures come true among experts."""

from collections.abc import Iterator
from random import Random
from statistics import fmean

from benchmarks.measure import Figure, UnavailableError
from tallyhand.play.compiling import compile_now
from tallyhand.play.scopone import kernel
from tallyhand.play.scopone.advice import THOROUGH, advice
from tallyhand.play.scopone.expert import expert
from tallyhand.play.statistics import Mean
from tallyhand.rules.scopone.deal import Deal, shuffled
from tallyhand.rules.scopone.deck import Play
from tallyhand.rules.scopone.points import score

EFFORT = 150


def measure() -> Iterator[Figure]:
    if not compile_now(kernel.__name__):
        raise UnavailableError("so many deals need the compiled kernel: install the extra 'fast'")
    yield _intervals()
    yield _foresight()


def _intervals() -> Figure:
    held: list[bool] = []
    for deal in _positions(30, "intervals"):
        view = deal.view(deal.turn)
        worth = {option.move: option.value for option in advice(view, 10_000, seed=100).options}
        for seed in range(10):
            options = advice(view, THOROUGH.plain, seed).options
            held += [abs(option.value - worth[option.move]) <= option.ci95 for option in options]
    return Figure("Scopone advice: intervals that hold the worth, %", 100 * fmean(held), 93, detail=f"of {len(held)}")


def _foresight() -> Figure:
    """The best option against another, each played on by four experts with the real hands."""
    rng, said, found = Random("foresight"), Mean(), Mean()
    for deal in _positions(800, "positions"):
        best, *others = advice(deal.view(deal.turn), 200).options
        other = rng.choice(others)
        said.add(other.behind)
        found.add(_margin(deal, best.move, rng) - _margin(deal, other.move, rng))
    detail = f"{found.mean:.2f} ± {found.ci95:.2f} points against {said.mean:.2f}"
    return Figure("Scopone advice: the best play's real lead, times the stated", found.mean / said.mean, detail=detail)


def _positions(count: int, seed: str) -> Iterator[Deal]:
    """With a choice, from all through deals among experts."""
    rng = Random(seed)
    while count:
        deal = _played_on(Deal(*shuffled(rng)), rng, left=rng.randint(5, 36))
        if len(deal.legal_moves()) > 1:
            count -= 1
            yield deal


def _margin(deal: Deal, play: Play, rng: Random) -> int:
    after = deal.copy()
    after.push(play)
    first, second = score(_played_on(after, rng).result, deal.rules).points
    return second - first if deal.turn % 2 else first - second


def _played_on(deal: Deal, rng: Random, left: int = 0) -> Deal:
    while deal.plays_left > left:
        deal.push(expert(deal.view(deal.turn), rng, EFFORT))
    return deal
