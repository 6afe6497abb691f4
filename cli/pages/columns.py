"""Figures in the columns of a comparison, for either game."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TypeAlias

from tallyhand.cli.output.page import Json, Table
from tallyhand.cli.output.text import width_of
from tallyhand.records.comparing import Figures, Parting, less

Columns: TypeAlias = Mapping[str, Figures]
Cells: TypeAlias = Callable[[Iterable[Figures]], list[list[str]]]
"""Writes out several lists of figures alike."""

_BETWEEN_SWITCHES = re.compile(r",(?=[^,]*=)")
_PAGE_WIDTH = 80
"""Not the terminal's, so that a table lies the same way wherever it is printed."""


def _parts_of(column: str) -> list[str]:
    return _BETWEEN_SWITCHES.split(column)


def heading_of(column: str) -> str:
    """A combination may be broken after each of its switches."""
    return ", ".join(_parts_of(column))


def together(some: Sequence[str], columns: Iterable[str]) -> list[str]:
    """Names for some of the columns. Where they are all those that have certain values, those values name them."""
    common = [part for part in _parts_of(some[0]) if all(part in _parts_of(column) for column in some)]
    alike = [column for column in columns if set(common) <= set(_parts_of(column))]
    return [", ".join(common)] if common and len(alike) == len(some) else list(map(heading_of, some))


def side_by_side(what: str, names: Sequence[str], cells: Mapping[str, Sequence[str]]) -> Table:
    """A row for each name, or for each column where that fits the page better."""
    headings = list(map(heading_of, cells))
    upright = _width(names, headings)
    if upright > _PAGE_WIDTH and _width(headings, names) < upright:
        rows = [[heading, *row] for heading, row in zip(headings, cells.values(), strict=True)]
        return Table(("Under", *names), rows, "w" + "r" * len(names))
    rows = [list(row) for row in zip(names, *cells.values(), strict=True)]
    return Table((what, *headings), rows, "w" + "r" * len(cells))


def _width(down: Sequence[str], across: Sequence[str]) -> int:
    return max(map(width_of, down)) + sum(2 + max(width_of(each), 7) for each in across)


def differences(columns: Columns, own: Figures) -> Columns:
    return {column: less(figures, own) for column, figures in columns.items()}


def by_name(names: Sequence[str], columns: Columns) -> Json:
    return {column: dict(zip(names, map(float, figures), strict=True)) for column, figures in columns.items()}


def partings_table(names: Sequence[str], deals: Mapping[str, Parting], reference: str | None, cells: Cells) -> Table:
    """What each column changes on each deal. Those that change nothing have no row, and those that agree share one."""
    found = [(deal, *row) for deal, parting in deals.items() for row in _moves(parting, reference)]
    rows, last = [], ""
    for (deal, under, _), figures in zip(found, cells(moved for _, _, moved in found), strict=True):
        rows.append(["" if deal == last else deal, under, *figures])
        last = deal
    return Table(("Deal", "Under", *names), rows, "ww" + "r" * len(names))


def _moves(parting: Parting, reference: str | None) -> Iterator[tuple[str, Figures]]:
    alike = defaultdict(list)
    for column, moved in differences(parting.changes, parting.changes[reference] if reference else parting.own).items():
        if any(moved):
            alike[tuple(moved)].append(column)
    return (("; ".join(together(columns, parting.changes)), moved) for moved, columns in alike.items())
