"""The Scopone expert: the deals that it wins, and the time that it takes."""

import shlex
import sys
import time
from collections.abc import Iterator

from benchmarks.measure import BASELINES, Figure, UnavailableError
from tallyhand.play.compiling import compile_now
from tallyhand.play.scopone import kernel
from tallyhand.play.scopone.simulation import Simulation, Summary, simulate

MOVES = 18
"""One side's moves in a deal."""


def measure() -> Iterator[Figure]:
    if not compile_now(kernel.__name__):
        raise UnavailableError("the expert's targets are for the compiled kernel: install the extra 'fast'")
    baseline = "exec:" + shlex.join([sys.executable, str(BASELINES / "greedy_bot.py")])
    yield from _against("the baseline bot", baseline, deals=1000, at_least=72)
    yield from _against("greedy", "greedy", deals=300)
    yield from _against("random", "random", deals=300)


def _against(title: str, opponent: str, deals: int, at_least: float | None = None) -> Iterator[Figure]:
    simulation = Simulation(("expert", opponent), deals, seed=1)
    summary, playings = Summary(simulation), simulate(simulation)
    start = time.process_time()
    for playing in playings:
        summary.add(playing)
    seconds, figures = time.process_time() - start, summary.figures()
    expert = figures["sides"][0]
    detail = f"± {100 * expert['win_share_ci95']:.1f} over {deals} deals, {figures['margin']:+.2f} points a deal"
    yield Figure(f"Scopone expert against {title}: deals won, %", 100 * expert["win_share"], at_least, detail=detail)
    if at_least:
        detail = "mean CPU time, with the engine's"
        yield Figure("Scopone expert: ms a move", 1000 * seconds / (deals * MOVES), at_most=50, detail=detail)
