"""`check`: its speed against python-chess, its growth with the input, `--jobs`, and the limits."""

import gzip
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from statistics import mean
from tempfile import TemporaryDirectory

import chess
import chess.pgn

from benchmarks import logs
from benchmarks.measure import Figure
from benchmarks.processes import TALLYHAND, run
from tallyhand.cli.output.files import as_document, log_file
from tallyhand.records.text.nodes import Mapping

DEALS = 20_000
CHESS_GAMES = 5000
"""So many that starting Python weighs as little on the yardstick as on `check`."""
ROUNDS = 3

_AT_LEAST = {"yaml": 1.8, "jsonl": 3.5}
_CONTAINERS = ("yaml", "jsonl", "json", "jsonl.gz")
_READ_PGN = """
import sys, chess.pgn
with open(sys.argv[1]) as file:
    while (game := chess.pgn.read_game(file)) is not None:
        assert not game.errors
"""

_HEAD = "game: scopone\nx-big: "
_BEYOND_THE_LIMITS: dict[str, Callable[[], str]] = {
    "8 MB": lambda: _HEAD + "a" * 60_000_000,
    "a million nodes": lambda: _HEAD + "[" + ",".join(f"a{n:x}" for n in range(1_050_000)) + "]",
    "a million empty mappings": lambda: _HEAD + "[" + "{}," * 2_000_000 + "]",
    "aliases": lambda: _HEAD + "&a0 [x]\n" + "".join(f"x-{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 12)),
    "nesting": lambda: _HEAD + "[" * 4_000_000,
    "digits": lambda: "game: scopone\ntarget: " + "9" * 7_000_000,
}
_BOMBS = {
    "one line": (b'{"game": "scopone", "note": "', b"a"),
    "one record": (b"game: scopone\nx-big:\n", b"  - a\n"),
    "one item of an array": (b'[{"game": "scopone", "x-big": [', b'"ab",'),
    "blank lines": (b'{"game": "scopone"}\n', b"\n"),
    "comments": (b"", b"#\n"),
    "empty documents": (b"", b"---\n"),
}


def measure() -> Iterator[Figure]:
    games = {"Scopone": (logs.scopone_records(DEALS), 36), "Preference": (logs.preference_records(DEALS), 30)}
    with TemporaryDirectory() as name:
        folder = Path(name)
        text, moves = _chess_games(CHESS_GAMES)
        (pgn := folder / "games.pgn").write_text(text)
        for game, (records, plays) in games.items():
            files = {kind: _saved(folder / f"{game}.{kind}", records) for kind in _AT_LEAST}
            yield from _against_chess(game, files, plays * DEALS, pgn, moves)
            yield _jobs(f"{game}, one file", files["jsonl"], at_least=1.7)
            for kind in _CONTAINERS:
                small, large = _saved(folder / f"small.{kind}", records[: DEALS // 10]), folder / f"{game}.{kind}"
                yield from _growth(f"{game}, {kind}", small, files.get(kind) or _saved(large, records))
        mixed = [record for records, _ in games.values() for record in records[: DEALS // 4]]
        yield _jobs("1,000 files", _many_files(folder / "many", mixed), at_least=1.6, status=1)
        yield from _limits(folder / "hostile")


def _saved(file: Path, records: list[Mapping]) -> Path:
    with log_file(str(file), force=True) as write:
        for record in records:
            write(record)
    return file


def _chess_games(count: int) -> tuple[str, int]:
    rng, texts, moves = Random(1), [], 0
    for _ in range(count):
        board = chess.Board()
        while len(board.move_stack) < 80 and (legal := list(board.legal_moves)):
            board.push(rng.choice(legal))
        moves += len(board.move_stack)
        texts.append(str(chess.pgn.Game.from_board(board)))
    return "\n\n".join(texts), moves


def _against_chess(game: str, files: dict[str, Path], plays: int, pgn: Path, moves: int) -> Iterator[Figure]:
    commands = [(sys.executable, "-c", _READ_PGN, pgn), *((TALLYHAND, "check", file) for file in files.values())]
    rounds = [[run(*command).cpu_seconds for command in commands] for _ in range(ROUNDS)]
    theirs, *ours = map(min, zip(*rounds, strict=True))
    for kind, seconds in zip(files, ours, strict=True):
        detail = f"{plays / seconds:,.0f} plays a second against {moves / theirs:,.0f} moves"
        ratio = plays / seconds / (moves / theirs)
        yield Figure(f"check {game}, {kind}, against python-chess", ratio, at_least=_AT_LEAST[kind], detail=detail)


def _growth(game: str, log: Path, tenfold: Path) -> Iterator[Figure]:
    # The short runs surround the long one, so that a change in the machine's speed meets both alike.
    *before, large = (run(TALLYHAND, "check", file) for file in (log, log, log, tenfold))
    small = [*before, *(run(TALLYHAND, "check", log) for _ in before)]
    seconds, megabytes = mean(each.cpu_seconds for each in small), mean(each.megabytes for each in small)
    detail = f"{large.cpu_seconds:.1f} s against {seconds:.1f} s"
    yield Figure(f"check {game}, tenfold input: time", large.cpu_seconds / seconds, at_most=11, detail=detail)
    yield Figure(f"check {game}, tenfold input: MB", large.megabytes, at_most=60, detail=f"against {megabytes:.0f}")


def _many_files(folder: Path, records: list[Mapping]) -> Path:
    folder.mkdir()
    for number in range(1000):
        # One record of each file has a slip, so that there is output to compare.
        some = [records[(20 * number + place) % len(records)] for place in range(20)]
        (folder / f"{number:04}.yaml").write_text("".join(map(as_document, some)).replace("hands", "hnads", 1))
    return folder


def _jobs(what: str, path: Path, at_least: float, status: int = 0) -> Figure:
    rounds = [[run(TALLYHAND, "check", "--jobs", jobs, path, status=status) for jobs in (1, 2)] for _ in range(ROUNDS)]
    if len({each.output for pair in rounds for each in pair}) != 1:
        raise RuntimeError("the output depends on --jobs")
    one, two = (min(each.seconds for each in runs) for runs in zip(*rounds, strict=True))
    return Figure(f"check {what}: --jobs 2 against 1", one / two, at_least, detail=f"{two:.1f} s against {one:.1f} s")


def _hostile_files() -> Iterator[tuple[str, bytes]]:
    for limit, text in _BEYOND_THE_LIMITS.items():
        yield limit, text().encode()
    for bomb, (head, filler) in _BOMBS.items():
        four_megabytes = gzip.compress(filler * ((1 << 22) // len(filler)))
        yield f"2 GB in gzip: {bomb}", gzip.compress(head) + four_megabytes * 500


def _limits(file: Path) -> Iterator[Figure]:
    runs = {}
    for limit, data in _hostile_files():
        file.write_bytes(data)
        runs[limit] = run(TALLYHAND, "check", file, status=1)
    slowest, largest = max(runs, key=lambda name: runs[name].seconds), max(runs, key=lambda name: runs[name].megabytes)
    yield Figure("slowest refusal at a limit, seconds", runs[slowest].seconds, at_most=2, detail=slowest)
    yield Figure("largest refusal at a limit, MB", runs[largest].megabytes, at_most=200, detail=largest)
