"""Each player's running figure over a season."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from tallyhand.cli.drawing.canvas import picture
from tallyhand.cli.drawing.chart import Series, chart, chart_height
from tallyhand.library.season.names import Person
from tallyhand.rules.preference.amounts import Points

_MOST_LINES = 7
"""As many as have a colour of their own."""
_WIDE, _NARROW = 756, 380


class Chart(NamedTuple):
    """Drawn twice, since lettering that suits a sheet of paper is too small on a phone."""

    wide: str
    narrow: str


def season_charts(
    title: str, unit: str, games: Iterable[Mapping[Person, Points]], legend: Mapping[Person, tuple[str, str]]
) -> list[Chart]:
    """`legend` has each player's name and final figure, in the order of the standings. Steady partners share a line."""
    lines: dict[Person, dict[int, float]] = {person: {0: 0.0} for person in legend}
    totals, number = dict.fromkeys(legend, 0.0), 0
    for number, game in enumerate(games, 1):
        for person, gain in game.items():
            lines[person][number - 1] = totals[person]
            lines[person][number] = totals[person] = totals[person] + float(gain)
    alike: defaultdict[tuple[tuple[int, float], ...], list[Person]] = defaultdict(list)
    for person in legend:
        alike[tuple((lines[person] | {number: totals[person]}).items())].append(person)
    series = []
    for line, people in alike.items():
        steps, values = zip(*line, strict=True)
        series.append(Series(" & ".join(legend[each][0] for each in people), values, legend[people[0]][1], steps))
    charts = -(-len(series) // _MOST_LINES)
    cuts = [len(series) * part // charts for part in range(charts + 1)]
    return [
        _chart(title if charts == 1 else f"{title}, {part} of {charts}", series[start:end], unit)
        for part, (start, end) in enumerate(pairwise(cuts), 1)
    ]


def _chart(title: str, series: Sequence[Series], unit: str) -> Chart:
    height = chart_height(len(series)) + 10
    return Chart(
        *(picture(title, width, height, chart(title, series, 14, width, unit=unit)) for width in (_WIDE, _NARROW))
    )
