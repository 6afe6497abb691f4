"""Rows as CSV that is safe to open in a spreadsheet. The module `csv` cannot quote a cell for its semicolon."""

import re
from decimal import Decimal

from tallyhand.cli.output import terminal
from tallyhand.cli.output.page import Row

# Where the decimal sign is a comma, a spreadsheet parts cells at semicolons.
_NEEDS_QUOTES = re.compile('[,;"]')


def csv_line(row: Row) -> str:
    return ",".join(map(_cell, row))


def _cell(value: str | int | Decimal | float | None) -> str:
    if isinstance(value, str):
        return _text(value)
    if isinstance(value, float):  # only statistics are, and their last digits are noise
        return str(round(value, 6) + 0.0)
    return "" if value is None else str(value)


def _text(raw: str) -> str:
    """A spreadsheet runs a cell that starts with = + - or @, unless an apostrophe stands before it."""
    text = terminal.inert(raw)
    if raw.lstrip().startswith(("=", "+", "-", "@")):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
