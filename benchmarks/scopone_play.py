"""Random Scopone: the speed of the engine and the kernel, the cost of a simulation, and the published shares."""

import subprocess
import sys
import time
import tracemalloc
from collections.abc import Iterator
from random import Random
from statistics import median
from typing import Any

from benchmarks.measure import BASELINES, Figure
from tallyhand.play.compiling import CAN_COMPILE, compile_now
from tallyhand.play.scopone import kernel
from tallyhand.play.scopone.position import new_work, position_of
from tallyhand.play.scopone.simulation import Simulation, Summary, simulate
from tallyhand.rules.scopone.deal import Deal, shuffled
from tallyhand.rules.scopone.points import score

ROUNDS = 5
DEALS = 20_000
PUBLISHED = {"first_side_wins": 41.7, "dealer_side_wins": 45.7, "ties": 12.6}
"""Per cent of deals between random players: Di Palma and Lanzi, arXiv 1807.06813."""


def measure() -> Iterator[Figure]:
    yield from _speeds()

    alone, figures = _timed(DEALS, jobs=1)
    for key, share in PUBLISHED.items():
        name = f"Scopone, random play: {key.replace('_', ' ')}, %"
        yield Figure(name, 100 * figures[key] / DEALS, share - 1.5, share + 1.5, f"{DEALS} deals")

    shared, _ = _timed(DEALS, jobs=2)
    detail = f"{alone:.1f} s and {shared:.1f} s by the clock for {DEALS} deals; needs two idle cores"
    yield Figure("Scopone simulation: two jobs against one", alone / shared, at_least=1.7, detail=detail)

    few, many = _peak_memory(1000), _peak_memory(10_000)
    detail = f"Python's heap peaks at {few // 1024} and {many // 1024} kB"
    yield Figure("Scopone simulation: memory for 10,000 deals against 1,000", many / few, at_most=1.2, detail=detail)


def _speeds() -> Iterator[Figure]:
    compile_now(kernel.__name__)
    # Taking turns keeps a change in the machine's load from favouring one of them.
    rates = [(_baseline_rate(), _engine_rate(), _kernel_rate()) for _ in range(ROUNDS)]
    baseline, engine, playouts = map(median, zip(*rates, strict=True))
    detail = f"{engine:,.0f} and {baseline:,.0f} deals a second"
    yield Figure("Scopone engine against the baseline", engine / baseline, at_least=1.5, detail=detail)
    name, detail = f"Scopone kernel, {'compiled' if CAN_COMPILE else 'plain'}", f"{playouts:,.0f} deals a second"
    yield Figure(f"{name}, against the baseline", playouts / baseline, 200 if CAN_COMPILE else None, detail=detail)


def _baseline_rate() -> float:
    return float(subprocess.check_output([sys.executable, BASELINES / "scopone_random.py"]))


def _engine_rate(deals: int = 2000) -> float:
    rng, start = Random(1), time.process_time()
    for _ in range(deals):
        deal = Deal(*shuffled(rng))
        while not deal.finished:
            deal.push(rng.choice(deal.legal_moves()))
        score(deal.result, deal.rules)
    return deals / (time.process_time() - start)


def _kernel_rate(tables: int = 500) -> float:
    """Every playout deals the hands anew, plays all 36 cards and counts the points."""
    rng, work, each = Random(1), new_work(1), 500 if CAN_COMPILE else 2
    start = time.process_time()
    for _ in range(tables):
        kernel.random_playouts(work, position_of(Deal(*shuffled(rng))), each)
    return tables * each / (time.process_time() - start)


def _timed(deals: int, jobs: int) -> tuple[float, dict[str, Any]]:
    simulation = Simulation(("random", "random"), deals, seed=1, fixed_seats=True)
    summary, start = Summary(simulation), time.perf_counter()
    for playing in simulate(simulation, jobs):
        summary.add(playing)
    return time.perf_counter() - start, summary.figures()


def _peak_memory(deals: int) -> int:
    tracemalloc.start()
    try:
        _timed(deals, jobs=1)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
