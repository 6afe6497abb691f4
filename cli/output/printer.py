"""Prints pages in the format that was asked for."""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal

import click

from tallyhand.cli.output import terminal
from tallyhand.cli.output.page import Block, Heading, Lines, Page, Row
from tallyhand.cli.output.text import tabulator, text_lines
from tallyhand.library.language import ENGLISH
from tallyhand.rules.wording import msg

FORMATS = ("table", "json", "csv", "markdown")
CSV_WITH_BOM = "csv with a byte-order mark"
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def json_text(value: object) -> str:
    """One line. Names stay readable where the stream is UTF-8, and nothing in them can act on a terminal."""
    is_utf8 = (sys.stdout.encoding or "").lower().replace("-", "") == "utf8"
    text = json.dumps(terminal.for_programs(value), ensure_ascii=not is_utf8)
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
        if self.printed:
            terminal.out()
        for line in (_markdown_lines if self.format == "markdown" else text_lines)(page.blocks()):
            if line is not None:
                terminal.out(line)
            elif self.step:
                self._wait()

    def _show_rows(self, page: Page) -> None:
        if not self.printed and self.format == CSV_WITH_BOM:
            sys.stdout.write("\N{BYTE ORDER MARK}")
        if page.columns != self._columns:
            self._columns = page.columns
            terminal.out(csv_line(page.columns))
        for row in page.rows():
            terminal.out(csv_line(row))

    def _wait(self) -> None:
        prompt = terminal.printable(msg("any key: next   r: the rest   q: quit"))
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


def csv_line(row: Row) -> str:
    """Where the decimal sign is a comma, a spreadsheet parts cells at semicolons, which `csv` cannot quote."""
    return ",".join(map(_cell, terminal.for_programs(row)))


def _cell(value: str | int | Decimal | float | None) -> str:
    if isinstance(value, str):
        return _text(value)
    if isinstance(value, float):  # only statistics are, and their last digits are noise
        return str(round(value, 6) + 0.0)
    return "" if value is None else str(value)


def _text(raw: str) -> str:
    """A spreadsheet runs a cell that starts with = + - or @, unless an apostrophe stands before it."""
    text = terminal.inert(ENGLISH(raw))
    if raw.lstrip().startswith(("=", "+", "-", "@")):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if re.search('[,;"]', text) else text


def _markdown_lines(blocks: Iterable[Block]) -> Iterator[str]:
    for number, block in enumerate(blocks):
        if number:
            yield ""
        if isinstance(block, Heading):
            yield f"{'###' if number else '##'} {_escaped(block.text)}"
        elif isinstance(block, Lines):
            bullet = "- " if len(block.lines) > 1 else ""
            yield from (bullet + _paragraph(line) for line in block.lines)
        else:
            if block.caption:
                yield _paragraph(block.caption)
            if block.caption and block.rows:
                yield ""
            if block.rows:
                yield tabulator()(
                    [[_escaped(cell) for cell in row] for row in block.rows],
                    headers=[_escaped(name) or "&nbsp;" for name in block.header],
                    tablefmt="pipe",
                    colalign=["right" if letter == "r" else "left" for letter in block.align],
                    disable_numparse=True,
                )


def _escaped(text: str) -> str:
    return re.sub(r"[\\`*_\[\]|~$#]", r"\\\g<0>", terminal.printable(text)).translate(_ENTITIES)


def _paragraph(text: str) -> str:
    """It must not start a list."""
    return re.sub(r"^(\d*)([-+=.)])", r"\1\\\2", _escaped(text))
