"""`standings` against `check` of the same games, and at ten times the games or the names."""

from collections.abc import Callable, Iterator
from datetime import date, timedelta
from pathlib import Path
from random import Random
from statistics import mean
from tempfile import TemporaryDirectory

from benchmarks.measure import Figure
from benchmarks.processes import TALLYHAND, Run, run

GAMES, CLUB, ROUNDS = 2000, 24, 5
_PREFERENCE_DEALS, _SCOPONE_DEALS = 8, 4
"""Short games, in which what `standings` does for each record weighs most."""


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        file, larger = Path(folder, "season.yaml"), Path(folder, "larger.yaml")
        for game, record in (("Preference", _preference), ("Scopone", _scopone)):
            _write(file, record, GAMES, CLUB)
            checked, ranked = _best(("check", file), ("standings", file))
            yield _ratio(f"{game}: {GAMES:,} games, against check", ranked, checked, 1.5)
            _write(larger, record, 10 * GAMES, CLUB)
            # The long run cannot pick a quiet moment, so it is held against a mean of short ones, and not their best.
            runs = [run(TALLYHAND, "standings", each) for each in (file, file, larger, file, file)]
            large = runs.pop(2)
            usual = ranked._replace(cpu_seconds=mean(each.cpu_seconds for each in runs))
            yield _ratio(f"{game}: ten times the games", large, usual, 11)
            yield Figure(f"{game}: peak memory for {10 * GAMES:,} games, in MB", large.megabytes, at_most=100)
            sizes = []
            for names in (GAMES // 5, 2 * GAMES):
                _write(file, record, names // 4, names)
                sizes += _best(("standings", file))
            yield _ratio(f"{game}: {2 * GAMES:,} names, against {GAMES // 5}", sizes[1], sizes[0], 11)


def _best(*commands: tuple[object, ...]) -> list[Run]:
    """In turn, so that all share what else the machine is doing."""
    rounds = [[run(TALLYHAND, *command) for command in commands] for _ in range(ROUNDS)]
    return [min(runs, key=lambda each: each.cpu_seconds) for runs in zip(*rounds, strict=True)]


def _ratio(name: str, measured: Run, yardstick: Run, at_most: float) -> Figure:
    detail = f"{measured.cpu_seconds:.2f} s against {yardstick.cpu_seconds:.2f} s, {measured.megabytes:.0f} MB"
    return Figure(name, measured.cpu_seconds / yardstick.cpu_seconds, at_most=at_most, detail=detail)


def _write(file: Path, record: Callable[[Random, list[str]], str], games: int, names: int) -> None:
    """Everyone plays once before anyone plays again."""
    rng, waiting = Random(1), list[str]()
    with file.open("w", encoding="utf-8") as stream:
        for number in range(games):
            waiting = waiting or [f"Player{each}" for each in rng.sample(range(names), names)]
            table, day = [waiting.pop() for _ in range(4)], date(2026, 1, 1) + timedelta(number // 6)
            stream.write(f"---\ndate: {day:%d.%m.%Y}\n{record(rng, table)}")


def _preference(rng: Random, table: list[str]) -> str:
    """Results alone, which cost `check` least."""
    table = table[: rng.choice((3, 4))]
    lines = ["game: preference", f"players: [{', '.join(table)}]", "rules: sochi", "stake: 0.1", "deals:"]
    for number in range(_PREFERENCE_DEALS):
        one, other, third = rng.sample([table[(number + seat) % len(table)] for seat in range(3)], 3)
        level, taken = rng.randint(7, 8), rng.randint(0, 6)
        if rng.random() < 0.3:
            lines.append(f"  - {{contract: all-pass, tricks: {{{one}: {taken}, {other}: 4, {third}: {6 - taken}}}}}")
        else:
            lines.append(f"  - {{declarer: {one}, contract: {level}H, whisters: {other}, tricks: {rng.randint(6, 9)}}}")
    return "\n".join([*lines, ""])


def _scopone(rng: Random, table: list[str]) -> str:
    lines = ["game: scopone", f"players: [{', '.join(table)}]", f"rules: {{length: {_SCOPONE_DEALS}}}", "deals:"]
    for _ in range(_SCOPONE_DEALS):
        cards, diamonds, (seven, primiera) = rng.randint(16, 24), rng.randint(3, 7), rng.choices(table, k=2)
        counts = f"cards: [{cards}, {40 - cards}], diamonds: [{diamonds}, {10 - diamonds}]"
        lines.append(f"  - {{counts: {{{counts}, settebello: {seven}, primiera: {primiera}}}, sweeps: [1, 0]}}")
    return "\n".join([*lines, ""])
