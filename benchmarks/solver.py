"""The Preference solver against the C++ baseline, in CPU time per deal.

Each way of running the kernel gets a process of its own, which is this module: it reads the baseline's input and
answers with one `Run` in JSON.
"""

import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks import processes
from benchmarks.measure import BASELINES, Figure, UnavailableError
from tallyhand.play.compiling import CAN_COMPILE, compile_now
from tallyhand.rules.cards import cards_in
from tallyhand.rules.preference.contracts import NO_TRUMPS, STRAINS
from tallyhand.rules.preference.deck import named, shuffled

MISERE_STRAIN = 5
ROUNDS = 3
TIMED_DEALS = 120
RANDOM_DEALS = 3000
FILED_DEALS = 1600
PLAIN = {"TALLYHAND_PLAIN": "1"}
PUZZLE = Path(__file__).parents[1] / "sample_games" / "preference-puzzle.yaml"


class Run(NamedTuple):
    tricks: list[int]
    milliseconds: list[float]
    import_seconds: float = 0
    megabytes: float = 0


def measure() -> Iterator[Figure]:
    yield from _one_command()
    deals = "".join(_likely_deals())
    with tempfile.TemporaryDirectory() as folder:
        program = baseline_in(folder)
        yield from _compare("plain", program, deals, PLAIN, median=60, p95=60)
        if not CAN_COMPILE:
            raise UnavailableError("the compiled solver needs Numba: install the extra 'fast'")
        fast = {"TALLYHAND_PLAIN": "0", "NUMBA_CACHE_DIR": str(Path(folder, "cache"))}
        first = _run_solver(deals, fast)
        yield Figure("solver, first compilation, s", first.import_seconds, at_most=30)
        yield Figure("solver, peak memory while compiling, MB", first.megabytes, at_most=300)
        yield from _compare("fast", program, deals, fast, median=1.0, p95=1.5)
        yield _many_deals(program, Path(folder, "deals.jsonl"), fast)
        fresh = "".join(_random_deals())
        wrong = _disagreements(_run_solver(fresh, fast), run_baseline(program, fresh))
        yield Figure("solver, random deals unlike the baseline", wrong, at_most=0, detail=f"of {RANDOM_DEALS}")


def baseline_in(folder: str) -> str:
    """Build it, and tell where it is."""
    if shutil.which("g++") is None:
        raise UnavailableError("the solver's baseline is in C++: install g++")
    program = str(Path(folder, "baseline"))
    subprocess.run(["g++", "-O2", "-o", program, BASELINES / "solver.cpp"], check=True)
    return program


def _one_command() -> Iterator[Figure]:
    """A short search must not pay for Numba."""
    if not CAN_COMPILE:
        return
    command = processes.TALLYHAND, "solve", PUZZLE
    rounds = [(processes.run(*command), processes.run(*command, environment=PLAIN)) for _ in range(3 * ROUNDS)]
    fast, plain = (min(runs, key=lambda run: run.cpu_seconds) for runs in zip(*rounds, strict=True))
    ratio, detail = fast.cpu_seconds / plain.cpu_seconds, f"{fast.cpu_seconds:.2f} s against {plain.cpu_seconds:.2f} s"
    yield Figure("one solve with 'fast', times one without", ratio, at_most=1.2, detail=detail)
    yield Figure("one solve with 'fast', peak memory, MB", fast.megabytes, at_most=60)


def _many_deals(program: str, file: Path, environment: dict[str, str]) -> Figure:
    """The whole command, with its reading, its best lines and its printing, against the baseline's search alone."""
    rng, players, deals = Random(1971), ["Anna", "Boris", "Vera"], ""
    with file.open("w") as records:
        for number in range(FILED_DEALS):
            hands, declarer, strain = shuffled(rng)[0], rng.randrange(3), number % 6
            deals += line_of(hands, declarer, strain, 0)
            contract = "misere" if strain == MISERE_STRAIN else f"6{STRAINS[strain]}"
            deal = {"hands": dict(zip(players, map(named, hands), strict=True)), "declarer": players[declarer]}
            record = {"game": "preference", "players": players, "deals": [deal | {"contract": contract}]}
            print(json.dumps(record), file=records)
    command = processes.TALLYHAND, "solve", "--jobs", 1, "--format", "json", file
    ours = min(processes.run(*command, environment=environment).cpu_seconds for _ in range(ROUNDS))
    theirs = min(sum(run_baseline(program, deals).milliseconds) for _ in range(ROUNDS)) / 1000
    detail = f"{ours:.2f} s against {theirs:.2f} s"
    return Figure(f"solve of {FILED_DEALS:,} deals, times the baseline", ours / theirs, at_most=1.1, detail=detail)


def _compare(
    mode: str, program: str, deals: str, environment: dict[str, str], median: float, p95: float
) -> Iterator[Figure]:
    # Every round is a new process, so that no deal finds its own positions in the table.
    rounds = [(_run_solver(deals, environment), run_baseline(program, deals)) for _ in range(ROUNDS)]
    ours, theirs = (_quickest(runs) for runs in zip(*rounds, strict=True))
    for name, percent, target in (("median", 50, median), ("95th percentile", 95, p95)):
        own, baseline = (statistics.quantiles(times, n=100)[percent - 1] for times in (ours, theirs))
        detail = f"{own:.2f} ms against {baseline:.2f} ms"
        yield Figure(f"solver, {mode}, {name}, times the baseline", own / baseline, at_most=target, detail=detail)
    yield Figure(
        f"solver, {mode}, deals unlike the baseline", _disagreements(*rounds[0]), at_most=0, detail=f"of {len(ours)}"
    )
    yield Figure(f"solver, {mode}, peak memory, MB", max(run.megabytes for run, _ in rounds), at_most=300)


def _quickest(runs: Sequence[Run]) -> list[float]:
    return [min(times) for times in zip(*(run.milliseconds for run in runs), strict=True)]


def _disagreements(ours: Run, theirs: Run) -> int:
    return sum(own != other for own, other in zip(ours.tricks, theirs.tricks, strict=True))


def line_of(hands: Sequence[int], declarer: int, strain: int, leader: int) -> str:
    return " ".join(map(str, (*hands, declarer, strain, leader))) + "\n"


def _likely_deals() -> Iterator[str]:
    """As they would be declared: the longest suit is trumps, the highest hand plays no-trump and the lowest misere."""
    rng = Random(1)
    for number in range(TIMED_DEALS):
        hands = shuffled(rng)[0]
        by_height = sorted(range(3), key=[sum(card % 8 for card in cards_in(hand)) for hand in hands].__getitem__)
        holdings = [(hands[seat] >> 8 * suit & 255, seat, suit) for seat in range(3) for suit in range(4)]
        _, declarer, strain = max(holdings, key=lambda each: (each[0].bit_count(), each[0]))
        if number % 6 == NO_TRUMPS:
            declarer, strain = by_height[-1], NO_TRUMPS
        elif number % 6 == MISERE_STRAIN:
            declarer, strain = by_height[0], MISERE_STRAIN
        yield line_of(hands, declarer, strain, 0)


def _random_deals() -> Iterator[str]:
    rng = Random(1971)
    for number in range(RANDOM_DEALS):
        yield line_of(shuffled(rng)[0], rng.randrange(3), number % 6, rng.randrange(3))


def run_baseline(program: str, deals: str) -> Run:
    output = subprocess.run([program], input=deals, stdout=subprocess.PIPE, text=True, check=True).stdout
    rows = [line.split() for line in output.splitlines()]
    return Run([int(row[0]) for row in rows], [float(row[1]) for row in rows])


def _run_solver(deals: str, environment: dict[str, str]) -> Run:
    done = processes.run(sys.executable, "-m", "benchmarks.solver", stdin=deals, environment=environment)
    return Run(*json.loads(done.output))._replace(megabytes=done.megabytes)


def _solve(lines: Sequence[str]) -> Run:
    start = time.process_time()
    from tallyhand.play.preference.solver import tricks_to_come

    compile_now("tallyhand.play.preference.kernel")
    import_seconds = time.process_time() - start
    tricks, milliseconds = [], []
    for line in lines:
        *hands, declarer, strain, leader = map(int, line.split())
        trump = strain if strain < NO_TRUMPS else None
        start = time.thread_time()
        tricks.append(tricks_to_come(hands, declarer, leader, trump, strain == MISERE_STRAIN))
        milliseconds.append(1000 * (time.thread_time() - start))
    return Run(tricks, milliseconds, import_seconds)


if __name__ == "__main__":
    print(json.dumps(_solve(sys.stdin.readlines())))
