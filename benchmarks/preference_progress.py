"""The Preference expert against two of the first release, which is taken from this repository's history."""

import os
import shlex
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from benchmarks.measure import BASELINES, Figure, UnavailableError
from tallyhand.play.compiling import compile_now
from tallyhand.play.preference.bots.bot import Bot
from tallyhand.play.preference.expert import KERNELS
from tallyhand.play.preference.simulation import Playing, Simulation, play
from tallyhand.play.preference.summary import Summary
from tallyhand.rules.preference.switches import SOCHI

RELEASE = "1888cf5"
DEALS = 6000
SEED = 1971
JOBS = 2

# Compiling takes longer than a program may take over an answer, so the release is imported once beforehand.
_COMPILE = """
import os
from tallyhand.play.compiling import COMPILED
from tallyhand.play.preference.bots import expert
assert os.path.realpath(expert.__file__).startswith(os.getcwd()), "another tallyhand is in the way"
assert COMPILED
"""


def measure(deals: int = DEALS, seed: int = SEED) -> Iterator[Figure]:
    if not all(map(compile_now, KERNELS)):
        raise UnavailableError("the expert's targets are for the compiled kernels: install the extra 'fast'")
    with TemporaryDirectory() as folder:
        released, summary = _released(Path(folder)), Summary(3)
        before, workers = _children_seconds(), dict[int, float]()
        simulation = Simulation(SOCHI, ("expert", released, released), deals, seed=seed)
        for playing, worker, seconds in simulation.run(_timed, JOBS):
            summary.add(playing)
            workers[worker] = seconds
        own = sum(workers.values()) / deals
        theirs = ((_children_seconds() - before) / deals - own) / 2
    expert, name = summary.seats[0], "Preference expert against two released"
    yield Figure(f"{name}: whists a deal", expert.mean, at_least=3, detail=f"± {expert.ci95:.2f} over {deals} deals")
    detail = f"{1000 * own:.0f} ms a deal, with the engine's, against {1000 * theirs:.0f}"
    yield Figure(f"{name}: CPU, times theirs", own / theirs, at_most=3, detail=detail)


def _timed(simulation: Simulation, bots: Sequence[Bot], number: int) -> tuple[Playing, int, float]:
    """With the worker, and all the time that it has used so far."""
    return play(simulation, bots, number), os.getpid(), process_time()


def _released(folder: Path) -> str:
    """The bot's name. It runs the release's code on this Python and this Numba, so that the times compare."""
    try:
        archive = subprocess.run(["git", "archive", RELEASE], cwd=BASELINES.parents[1], capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        raise UnavailableError(f"it needs git, and a clone with commit {RELEASE}") from error
    subprocess.run(["tar", "x"], input=archive.stdout, cwd=folder, check=True)
    python = "env", f"PYTHONPATH={folder}", sys.executable
    subprocess.run([*python, "-c", _COMPILE], cwd=folder, check=True)
    return "exec:" + shlex.join([*python, str(BASELINES / "released_expert.py")])


def _children_seconds() -> float:
    """Of the workers that have ended, and of their programs."""
    times = os.times()
    return times.children_user + times.children_system
