"""`score`: how quickly it starts, and how it grows with the game."""

import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import logs
from benchmarks.measure import Figure
from benchmarks.processes import TALLYHAND, run

HANDS = {
    "Scopone": ["--pile", "7S 7H 6D 5C AD 2D 3D 4D KD AS", "--sweeps", "1,0"],
    "Preference": ["--contract", "7", "--tricks", "7,2,1", "--preset", "sochi"],
}


def measure() -> Iterator[Figure]:
    imports = [sys.executable, "-c", "import click, yaml, tabulate"]
    for game, flags in HANDS.items():
        rounds = [(seconds_of([TALLYHAND, "score", *flags]), seconds_of(imports)) for _ in range(21)]
        ours, theirs = map(median, zip(*rounds, strict=True))
        detail = f"{1000 * ours:.0f} ms against {1000 * theirs:.0f} ms"
        yield Figure(f"score one {game} hand, against the imports", ours / theirs, at_most=1.2, detail=detail)

    with TemporaryDirectory() as folder:
        seconds = []
        for deals in (1000, 10_000):
            (game_file := Path(folder, "game.yaml")).write_text(logs.long_game(deals))
            seconds.append(min(run(TALLYHAND, "score", game_file).cpu_seconds for _ in range(3)))
    detail = f"{seconds[1]:.1f} s against {seconds[0]:.2f} s"
    yield Figure("score 10,000 deals, against 1,000", seconds[1] / seconds[0], at_most=12, detail=detail)


def seconds_of(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start
