"""A page as lines for a terminal."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from tallyhand.cli.output import terminal
from tallyhand.cli.output.page import Block, CardText, Heading, Lines, Table

_GAP = 2
_NARROWEST = 12
_WORD = re.compile(r"[^ ]+")
_PHRASE = re.compile(r"\d+ \([^()]{1,16}\)[^ ]*|[^ ]+")  # a figure stays beside its short bracket
_LONGEST_PHRASE = 22


@cache
def tabulator() -> Any:
    import tabulate  # it takes longer to import than a hand takes to score

    tabulate.MIN_PADDING = 0
    return tabulate.tabulate


def width_of(text: str) -> int:
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return int(max(wcswidth(text), 0))


def wrapped(text: str, width: int, indent: str = "") -> list[str]:
    """Lines broken only at spaces, by their width on the screen."""
    if width_of(text) <= width:
        return [text]
    first, *words = (_PHRASE if width >= _LONGEST_PHRASE else _WORD).findall(text) or [""]
    lines = [first]
    for word in words:
        if width_of(lines[-1]) + 1 + width_of(word) <= width:
            lines[-1] += " " + word
        else:
            lines.append(indent + word)
    return lines


def text_lines(blocks: Iterable[Block]) -> Iterator[str | None]:
    """The lines of a page. None marks a place to wait for a key."""
    width, after_heading = terminal.width(), True
    for block in blocks:
        if not after_heading:
            yield ""
        after_heading = isinstance(block, Heading)
        if isinstance(block, Heading):
            yield from (terminal.styled(line, bold=True) for line in wrapped(terminal.printable(block.text), width))
        elif isinstance(block, Lines):
            yield from (line for text in block.lines for line in _shown(text, width, "  "))
        else:
            yield from _table_lines(block, width)


def _shown(text: str, width: int, indent: str = "") -> list[str]:
    lines = wrapped(terminal.printable(text), width, indent)
    return [terminal.with_suits(line) for line in lines] if isinstance(text, CardText) else lines


def _table_lines(table: Table, width: int) -> Iterator[str | None]:
    if table.caption:
        yield from _shown(table.caption, width, "    ")
    if not table.rows:
        return
    indent = "  " if table.obvious else ""
    widths = _column_widths(table, width - len(indent))
    # tabulate gets a row for each line on the screen, so that the end of every row of the page is known.
    screen_rows: list[Sequence[str]] = []
    row_ends = set()
    for row in table.rows:
        cells = [_shown(cell, most) for cell, most in zip(row, widths, strict=True)]
        screen_rows += [[cell[n] if n < len(cell) else "" for cell in cells] for n in range(max(map(len, cells)))]
        row_ends.add(len(screen_rows))
    header = ["\n".join(_shown(name, most)) for name, most in zip(table.header, widths, strict=True)]
    text = tabulator()(
        screen_rows,
        headers=() if table.obvious else header,
        tablefmt="plain" if table.obvious else "simple",
        colalign=["right" if letter == "r" else "left" for letter in table.align],
        disable_numparse=True,
    )
    lines = text.split("\n")
    for number, line in enumerate(lines, 1 + len(screen_rows) - len(lines)):
        yield (indent + line).rstrip()
        if table.steps and number in row_ends:
            yield None


def _column_widths(table: Table, room: int) -> list[int]:
    """The widest column that can wrap gives way first. Any header can; a cell only where its column says so."""
    widths, floors = [], []
    for column, letter in enumerate(table.align):
        header = "" if table.obvious else terminal.printable(table.header[column])
        cells = max(width_of(terminal.printable(row[column])) for row in table.rows)
        widths.append(max(min(cells, room) if letter == "w" else cells, width_of(header)))
        floors.append(max(min(cells, _NARROWEST) if letter == "w" else cells, *map(width_of, header.split(" "))))
    while sum(widths) + _GAP * (len(widths) - 1) > room:
        narrowable = [column for column, floor in enumerate(floors) if widths[column] > floor]
        if not narrowable:
            break
        widths[max(narrowable, key=widths.__getitem__)] -= 1
    return widths
