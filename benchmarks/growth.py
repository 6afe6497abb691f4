"""Odd inputs, each at two sizes: ten times as much costs at most 11 times the time, or is refused at a limit."""

from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.measure import Figure
from benchmarks.processes import TALLYHAND, run

ROUNDS = 2

_HEAD = "game: preference\nplayers: [Anna, Boris, Vera]\n"
_DEAL = "declarer: Anna, contract: 6H, whisters: Boris, tricks: 6"


class Input(NamedTuple):
    name: str
    size: int
    text: Callable[[int], str]
    statuses: tuple[int, int] = (0, 0)
    """Of the small run and of the large one."""
    command: tuple[str, ...] = ("score",)


def _deals(count: int, extra: Callable[[int], str], end: str = "") -> str:
    return "deals:\n" + "".join(f"  - {{{_DEAL}, {extra(number)}}}{end}\n" for number in range(count))


def _unknown_names(count: int, name: str = "Nobody") -> str:
    return _HEAD + _deals(1, lambda _: "table-talk: '" + f"{name}, " * count + "'")


def _penalties(count: int, denominator: Callable[[int], int]) -> str:
    return _HEAD + _deals(count, lambda number: f"penalties: {{Vera: 1/{denominator(number)}}}")


def _stakes_and_sheets(count: int) -> str:
    parts = (number % 1000 + 1 for number in range(count))
    return "".join(f"---\n{_HEAD}stake: 1/{each}\nsheet: {{hill: {{Vera: 1/{each}}}}}\n" for each in parts)


def _strangers(names: int) -> str:
    record = "---\ngame: preference\nplayers: [A{0}, B{0}, C{0}, D{0}]\nsheet: {{hill: [{0}, 1, 2, 3]}}\n"
    return "".join(map(record.format, range(names // 4)))


_TOTAL, _REFUSED = ("score", "--total"), (1, 1)
INPUTS = (
    Input("unknown names in one string", 100, _unknown_names, _REFUSED),
    Input("unknown names in one string", 10_000, _unknown_names, _REFUSED),
    Input("long unknown names in one string", 100, lambda size: _unknown_names(size, "N" * 7000), _REFUSED),
    Input("characters of a name", 20_000, lambda size: _HEAD.replace("Vera", "V" * size), _REFUSED),
    Input("characters of a title", 200_000, lambda size: f"{_HEAD}title: {'word ' * (size // 5)}"),
    Input("accents on a keyword", 20_000, lambda size: _HEAD + "rules: a" + "\u0301\u0316" * (size // 2), _REFUSED),
    Input("numbers in a switch", 1000, lambda size: f"{_HEAD}rules: {{all-pass-prices: {'1 ' * size}}}", (0, 1)),
    Input("penalties with long denominators", 400, lambda size: _penalties(size, lambda n: 10**13 + n), _REFUSED),
    Input("penalties with every denominator", 1000, lambda size: _penalties(size, lambda n: n % 1000 + 1)),
    Input("stakes and sheets with every denominator", 1000, _stakes_and_sheets, command=_TOTAL),
    Input("different names in --total", 400, _strangers, command=_TOTAL),
    Input("problems in one record", 2000, lambda size: _HEAD + _deals(size, lambda n: f"revoke: N{n}"), _REFUSED),
    Input("deals with a slip to mend", 1000, lambda size: _HEAD + _deals(size, lambda _: "talon:", end=",")),
    Input("lines of a note", 10_000, lambda size: f"{_HEAD}note: |\n" + "  dealer: was slow\n" * size),
    Input(
        "aliases of a text as long",
        2000,
        lambda size: f"{_HEAD}x-who: &who {'N' * 10 * size}\n" + _deals(size, lambda _: "revoke: *who"),
        _REFUSED,
    ),
)


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        for each in INPUTS:
            yield _tenfold(each, Path(folder) / "input.yaml")


def _tenfold(given: Input, file: Path) -> Figure:
    best = []
    for size, status in zip((given.size, 10 * given.size), given.statuses, strict=True):
        file.write_text(given.text(size), encoding="utf-8")
        runs = [run(TALLYHAND, *given.command, file, status=status) for _ in range(ROUNDS)]
        best.append(min(runs, key=lambda each: each.cpu_seconds))
    small, large = best
    detail = f"{large.cpu_seconds:.2f} s against {small.cpu_seconds:.2f} s, {large.megabytes:.0f} MB"
    name = f"tenfold {given.size:,} {given.name}"
    return Figure(name, large.cpu_seconds / small.cpu_seconds, at_most=11, detail=detail)
