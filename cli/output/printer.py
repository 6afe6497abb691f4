"""Prints pages in the format that was asked for."""

import sys
from collections.abc import Sequence
from typing import TypeVar

import click

from tallyhand.cli.output import terminal
from tallyhand.cli.output.page import Page, Row

T = TypeVar("T")

FORMATS = ("table", "json", "csv", "markdown")


def json_text(value: object) -> str:
    """One line. Names stay readable where the stream is UTF-8, and nothing in them can act on a terminal."""
    import json

    is_utf8 = (sys.stdout.encoding or "").lower().replace("-", "") == "utf8"
    text = json.dumps(value, ensure_ascii=not is_utf8)
    return terminal.UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


class Printer:
    def __init__(self, output_format: str, step: bool = False) -> None:
        self.format = output_format
        self.step = step and sys.stdout.isatty()
        self.printed = 0
        self._columns: Sequence[str] = ()

    def show(self, page: Page) -> None:
        if self.format == "json":
            terminal.out(json_text(page.json()))
        elif self.format == "csv":
            self._show_rows(page)
        else:
            self._show_page(page)
        self.printed += 1

    def _show_page(self, page: Page) -> None:
        from tallyhand.cli.output.markdown import markdown_lines
        from tallyhand.cli.output.text import text_lines

        if self.printed:
            terminal.out()
        for line in (markdown_lines if self.format == "markdown" else text_lines)(page.blocks()):
            if line is not None:
                terminal.out(line)
            elif self.step:
                self._wait()

    def _show_rows(self, page: Page) -> None:
        import csv

        terminal.clear_progress()
        writer = csv.writer(sys.stdout, lineterminator="\n")
        if page.columns != self._columns:
            self._columns = page.columns
            writer.writerow(page.columns)
        writer.writerows(map(_without_formulas, page.rows()))

    def _wait(self) -> None:
        prompt = "any key: next   r: the rest   q: quit"
        sys.stdout.write(prompt)
        sys.stdout.flush()
        try:
            key = click.getchar().lower()
        except EOFError:
            key = "q"
        except OSError:  # there is no keyboard
            key = "r"
        finally:
            sys.stdout.write(f"\r{' ' * len(prompt)}\r")
        if key == "q":
            click.get_current_context().exit()
        self.step = key != "r"


def _without_formulas(row: Row) -> Row:
    """A spreadsheet runs a cell that starts with = + - or @, unless an apostrophe stands before it."""
    return [
        "'" * cell.lstrip().startswith(("=", "+", "-", "@")) + terminal.inert(cell)
        if isinstance(cell, str)
        else _tidy(cell)
        for cell in row
    ]


def _tidy(cell: T) -> T | float:
    """Only statistics are floats, and their last digits are noise."""
    return round(cell, 6) + 0.0 if isinstance(cell, float) else cell
