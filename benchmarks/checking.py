"""`check`: its speed against python-chess, its growth with the input, `--jobs`, and the limits."""

import io
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from statistics import mean
from tempfile import TemporaryDirectory

import chess
import chess.pgn

import tallyhand
from benchmarks import logs
from benchmarks.measure import Figure
from benchmarks.processes import TALLYHAND, run

DEALS = 5000
ROUNDS = 3

_HEAD = "game: scopone\nx-big: "
_BEYOND_THE_LIMITS: dict[str, Callable[[], str]] = {
    "8 MB": lambda: _HEAD + "a" * 60_000_000,
    "a million nodes": lambda: _HEAD + "[" + ",".join(f"a{n:x}" for n in range(1_050_000)) + "]",
    "a million empty mappings": lambda: _HEAD + "[" + "{}," * 2_000_000 + "]",
    "aliases": lambda: _HEAD + "&a0 [x]\n" + "".join(f"x-{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 12)),
    "nesting": lambda: _HEAD + "[" * 4_000_000,
    "digits": lambda: "game: scopone\ntarget: " + "9" * 7_000_000,
}


def measure() -> Iterator[Figure]:
    pgn, moves = _chess_games(1000)
    games = {"Scopone": (logs.scopone_records(DEALS), 36), "Preference": (logs.preference_records(DEALS), 30)}
    with TemporaryDirectory() as name:
        folder = Path(name)
        for game, (records, plays) in games.items():
            (log := folder / "log.yaml").write_text("".join(records))
            yield _against_chess(game, log, plays * DEALS, pgn, moves)
            (tenfold := folder / "tenfold.yaml").write_text("".join(records) * 10)
            yield from _growth(game, log, tenfold)
        yield _jobs(folder / "many", [record for records, _ in games.values() for record in records])
        yield from _limits(folder / "hostile.yaml")


def _chess_games(count: int) -> tuple[str, int]:
    rng, texts, moves = Random(1), [], 0
    for _ in range(count):
        board = chess.Board()
        while len(board.move_stack) < 80 and (legal := list(board.legal_moves)):
            board.push(rng.choice(legal))
        moves += len(board.move_stack)
        texts.append(str(chess.pgn.Game.from_board(board)))
    return "\n\n".join(texts), moves


def _against_chess(game: str, log: Path, plays: int, pgn: str, moves: int) -> Figure:
    def read_pgn() -> None:
        stream = io.StringIO(pgn)
        while (read := chess.pgn.read_game(stream)) is not None:
            if read.errors:
                raise RuntimeError(read.errors)

    def check_log() -> None:
        if problems := tallyhand.check(log):
            raise RuntimeError(problems[0])

    theirs, ours = map(min, zip(*[(_cpu(read_pgn), _cpu(check_log)) for _ in range(ROUNDS)], strict=True))
    detail = f"{plays / ours:,.0f} plays a second against {moves / theirs:,.0f} moves"
    return Figure(f"check {game}, against python-chess", plays / ours / (moves / theirs), at_least=2, detail=detail)


def _cpu(work: Callable[[], None]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def _growth(game: str, log: Path, tenfold: Path) -> Iterator[Figure]:
    # The short runs surround the long one, so that a change in the machine's speed meets both alike.
    *before, large = (run(TALLYHAND, "check", file) for file in (log, log, log, tenfold))
    small = [*before, *(run(TALLYHAND, "check", log) for _ in before)]
    seconds, megabytes = mean(each.cpu_seconds for each in small), mean(each.megabytes for each in small)
    detail = f"{large.cpu_seconds:.1f} s against {seconds:.1f} s"
    yield Figure(f"check {game}, tenfold input: time", large.cpu_seconds / seconds, at_most=11, detail=detail)
    yield Figure(f"check {game}, tenfold input: memory", large.megabytes / megabytes, at_most=1.2)
    yield Figure(f"check {game}, tenfold input: MB", large.megabytes, at_most=60)


def _jobs(folder: Path, records: list[str]) -> Figure:
    folder.mkdir()
    for number in range(1000):
        # One record of each file has a slip, so that there is output to compare.
        some = [records[(20 * number + place) % len(records)] for place in range(20)]
        (folder / f"{number:04}.yaml").write_text("".join(some).replace("hands", "hnads", 1))
    rounds = [[run(TALLYHAND, "check", "--jobs", jobs, folder, status=1) for jobs in (1, 2)] for _ in range(ROUNDS)]
    if len({each.output for pair in rounds for each in pair}) != 1:
        raise RuntimeError("the output depends on --jobs")
    one, two = (min(each.seconds for each in runs) for runs in zip(*rounds, strict=True))
    return Figure(
        "check --jobs 2, against --jobs 1",
        one / two,
        at_least=1.6,
        detail=f"1,000 files: {two:.1f} s against {one:.1f} s",
    )


def _limits(file: Path) -> Iterator[Figure]:
    runs = {}
    for limit, text in _BEYOND_THE_LIMITS.items():
        file.write_text(text())
        runs[limit] = run(TALLYHAND, "check", file, status=1)
    slowest, largest = max(runs, key=lambda name: runs[name].seconds), max(runs, key=lambda name: runs[name].megabytes)
    yield Figure("slowest refusal at a limit, seconds", runs[slowest].seconds, at_most=2, detail=slowest)
    yield Figure("largest refusal at a limit, MB", runs[largest].megabytes, at_most=200, detail=largest)
