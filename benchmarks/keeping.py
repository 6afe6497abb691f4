"""`add` and `keep`: how long the table waits, on a record of 100 deals."""

import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import logs
from benchmarks.measure import Figure
from benchmarks.processes import TALLYHAND
from benchmarks.scoring import HANDS, seconds_of

_ROUNDS = 21
_LINE = "all-pass 3 3 4"


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        file, game = Path(folder, "game.yaml"), logs.long_game(100)
        rounds = []
        for _ in range(_ROUNDS):
            file.write_text(game)
            rounds.append(
                (
                    seconds_of([TALLYHAND, "add", str(file), _LINE]),
                    seconds_of([TALLYHAND, "score", *HANDS["Preference"]]),
                )
            )
        adding, hand = map(median, zip(*rounds, strict=True))
        answer = median(_answers(file, game))
    detail = f"{1000 * adding:.0f} ms against {1000 * hand:.0f} ms"
    yield Figure("add to 100 deals, against score of one hand", adding / hand, at_most=2.5, detail=detail)
    yield Figure("a line in keep, against that add", answer / adding, at_most=0.2, detail=f"{1000 * answer:.0f} ms")


def _answers(file: Path, game: str) -> Iterator[float]:
    """From sending a line to the end of its answer. Each is taken back, so that the record stays as long."""
    file.write_text(game)
    with subprocess.Popen(
        [TALLYHAND, "keep", str(file)], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as keeper:
        assert keeper.stdin
        assert keeper.stdout
        for line in ("", *(_LINE, "undo") * _ROUNDS):
            start = time.perf_counter()
            print(line, file=keeper.stdin, flush=True)
            next(each for each in keeper.stdout if " deals next" in each)
            if line == _LINE:
                yield time.perf_counter() - start
