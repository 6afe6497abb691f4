"""A page as Markdown."""

import re
from collections.abc import Iterable, Iterator

from tallyhand.cli.output import terminal
from tallyhand.cli.output.page import Block, Heading, Lines
from tallyhand.cli.output.text import tabulator

_MARKUP = re.compile(r"[\\`*_\[\]|~$#]")
_STARTS_A_LIST = re.compile(r"^(\d*)([-+=.)])")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def markdown_lines(blocks: Iterable[Block]) -> Iterator[str]:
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
    return _MARKUP.sub(r"\\\g<0>", terminal.printable(text)).translate(_ENTITIES)


def _paragraph(text: str) -> str:
    return _STARTS_A_LIST.sub(r"\1\\\2", _escaped(text))
