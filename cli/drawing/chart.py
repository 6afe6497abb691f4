"""Running figures over the deals, as lines."""

from collections.abc import Iterator, Sequence
from itertools import count
from math import ceil, floor, log10
from typing import NamedTuple

from tallyhand.cli.drawing.canvas import FAINT, INK, RULE, Box, element, fitted, line, text
from tallyhand.rules.wording import msg

# Colours that readers with any common colour blindness can tell apart, and dashes for a print in black.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#a8468c", "#b07d00", "#1d2733", "#3f9fd4")
_DEALS = msg("deals")
_DASHES = ("none", "8 3", "2 3", "10 3 2 3")
_PLOT_HEIGHT, _LEGEND_ROW = 230, 21


class Series(NamedTuple):
    name: str
    values: Sequence[float]
    """Before the first deal, and after each."""
    final: str
    steps: Sequence[int] = ()
    """Where each value stands, if not one step after another."""


def colour_of(number: int) -> str:
    return _COLOURS[number % len(_COLOURS)]


def chart_height(lines: int) -> float:
    return _PLOT_HEIGHT + 90 + _LEGEND_ROW * lines


def chart(
    title: str, series: Sequence[Series], top: float, width: float, goal: int | None = None, unit: str = _DEALS
) -> Iterator[str]:
    values = [0, goal or 0, *(value for each in series for value in each.values)]
    step = _step(max(values) - min(values), 6)
    low, high = floor(min(values) / step) * step, max(ceil(max(values) / step) * step, step)
    deals = max(series[0].steps[-1] if series[0].steps else len(series[0].values) - 1, 1)
    plot = Box(40 + 8 * len(str(max(high, -low))), top + 34, width - 40, top + 34 + _PLOT_HEIGHT)

    def at(deal: float, value: float) -> tuple[float, float]:
        return plot.left + plot.width * deal / deals, plot.bottom - plot.height * (value - low) / (high - low)

    yield text(title, 30, top + 14, 15, font_weight="bold")
    for value in range(low, high + 1, step):
        yield line([at(0, value), at(deals, value)], RULE if value else FAINT, 1)
        yield text(str(value), plot.left - 8, at(0, value)[1] + 4, 12, FAINT, text_anchor="end")
    for deal in range(0, deals + 1, _step(deals, min(12, int(width / 60)))):
        yield text(str(deal), at(deal, 0)[0], plot.bottom + 17, 12, FAINT, text_anchor="middle")
    yield text(unit, plot.right, plot.bottom + 34, 12, FAINT, text_anchor="end")
    if goal:
        yield line([at(0, goal), at(deals, goal)], INK, 1, stroke_dasharray="4 4")
        yield text(msg("target {points}", points=goal), plot.left + 6, at(0, goal)[1] - 5, 12)
    for number, each in enumerate(series):
        colour, dashes, y = colour_of(number), _DASHES[number % len(_DASHES)], plot.bottom + 52 + _LEGEND_ROW * number
        points = [at(deal, value) for deal, value in zip(each.steps or count(), each.values, strict=False)]
        yield line(points, colour, 2, stroke_dasharray=dashes, stroke_linejoin="round")
        yield element("circle", cx=points[-1][0], cy=points[-1][1], r=3.5, fill=colour)
        yield line([(30, y - 4), (66, y - 4)], colour, 2, stroke_dasharray=dashes)
        yield text(each.final, 170, y, 14, font_weight="bold", text_anchor="end")
        yield text(fitted(each.name, 14, width - 210), 184, y, 14)


def _step(span: float, most_ticks: int) -> int:
    """1, 2 or 5 times a power of ten."""
    power: int = 10 ** floor(log10(max(span / most_ticks, 1)))
    return next(factor * power for factor in (1, 2, 5, 10) if span / (factor * power) <= most_ticks)
