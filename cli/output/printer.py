"""Prints pages in the format that was asked for."""

import sys
from collections.abc import Sequence

import click

from tallyhand.cli.output import terminal
from tallyhand.cli.output.page import Page

FORMATS = ("table", "json", "csv", "markdown")
CSV_WITH_BOM = "csv with a byte-order mark"


def json_text(value: object) -> str:
    """One line. Names stay readable where the stream is UTF-8, and nothing in them can act on a terminal."""
    import json

    is_utf8 = (sys.stdout.encoding or "").lower().replace("-", "") == "utf8"
    text = json.dumps(value, ensure_ascii=not is_utf8)
    return terminal.UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


class Printer:
    def __init__(self, output_format: str, step: bool = False) -> None:
        self.format = output_format
        self._is_csv = output_format in ("csv", CSV_WITH_BOM)
        self.step = step and output_format == "table" and sys.stdout.isatty()
        self.printed = 0
        self._columns: Sequence[str] = ()

    def show(self, page: Page) -> None:
        if self.format == "json":
            terminal.out(json_text(page.json()))
        elif self._is_csv:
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
        from tallyhand.cli.output.csv_lines import csv_line

        if not self.printed:
            terminal.write_utf8()
            if self.format == CSV_WITH_BOM:
                sys.stdout.write("\N{BYTE ORDER MARK}")
        if page.columns != self._columns:
            self._columns = page.columns
            terminal.out(csv_line(page.columns))
        for row in page.rows():
            terminal.out(csv_line(row))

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
