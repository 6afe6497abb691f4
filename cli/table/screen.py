"""What a person is shown, as lines that fit 80 by 24."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from tallyhand.cli.output import terminal
from tallyhand.cli.output.page import Block, CardText, Heading, Lines, Table
from tallyhand.cli.output.text import text_lines, width_of
from tallyhand.rules.cards import Card, Cards, cards_in

ROWS = 22
"""Of a screen of 24, beside the line that was typed and the next prompt."""
_LONGEST_NAME = 10
_MOST_CHOICE_LINES = 5


class Choice(NamedTuple):
    """What the person is asked."""

    question: str
    labelled: Sequence[str] = ()
    """Moves as they are typed."""
    others: Sequence[str] = ()
    """Those that have no label, since a slip must not make them."""
    shown: Sequence[str] = ()
    """In place of the labelled moves' own text."""
    first_label: int = 1
    """The moves before this one are named in the question."""


class Scene(NamedTuple):
    """A moment of a deal, from the person's view alone. The news stand between the score and the cards."""

    title: str
    score: Sequence[Block]
    cards: Sequence[Block]


class Screen:
    def __init__(self, names: Sequence[str], has_suit_signs: bool) -> None:
        self._short = {name: short for name in sorted(names, key=len, reverse=True) if (short := _cut(name)) != name}
        self._signs = has_suit_signs and not any(map(terminal.reads_as_card, names))

    def lines(self, blocks: Iterable[Block], spaced: bool = False) -> list[str]:
        return [line or "" for line in text_lines(map(self._fitted, blocks)) if line or spaced]

    def said(self, sentences: Iterable[str]) -> list[str]:
        return self.lines([Lines(list(map(CardText, sentences)))])

    def choices(self, choice: Choice) -> list[str]:
        items = [
            f"m{number}) {move}" for number, move in enumerate(choice.shown or choice.labelled, choice.first_label)
        ]
        if choice.others:
            items.append(f"{'or ' if items else ''}{', '.join(choice.others)}")
        lines = list(_packed([terminal.printable(self.shortened(choice.question)), *items]))
        if len(lines) > _MOST_CHOICE_LINES:
            lines[_MOST_CHOICE_LINES - 1 :] = [f"  ... and so on, up to m{len(choice.labelled)}; Tab lists them"]
        return list(map(terminal.with_suits, lines)) if self._signs else lines

    def shortened(self, text: str) -> str:
        for name, short in self._short.items():
            text = text.replace(name, short)
        return text

    def _fitted(self, block: Block) -> Block:
        if isinstance(block, Heading):
            return Heading(self.shortened(block.text))
        if isinstance(block, Lines):
            return Lines(self._cells(block.lines))
        rows = list(map(self._cells, block.rows))
        return block._replace(header=self._cells(block.header), rows=rows, caption=self.shortened(block.caption))

    def _cells(self, texts: Iterable[str]) -> list[str]:
        return [
            CardText(self.shortened(text)) if self._signs and isinstance(text, CardText) else str(self.shortened(text))
            for text in texts
        ]


def show(*parts: Sequence[str]) -> None:
    """A new screen, with an empty line between its parts if there is room."""
    parts = tuple(filter(None, parts))
    gap = "\n\n" if sum(len(part) + 1 for part in parts) <= ROWS else "\n"
    show_below(["", gap.join(map("\n".join, parts))])


def show_below(lines: Sequence[str]) -> None:
    terminal.out("\n".join(lines))
    sys.stdout.flush()


def cards_table(rows: Iterable[Sequence[str]]) -> Table:
    """Each row is a label and then cards, in as many columns as the longest has."""
    cells = [[label, *map(CardText, cards)] for label, *cards in rows]
    size = max(map(len, cells))
    return Table([""] * size, [row + [""] * (size - len(row)) for row in cells], "l" + "w" * (size - 1), obvious=True)


def in_order(cards: Cards, suits: Iterable[Cards]) -> list[Card]:
    """By suit, and from the highest down."""
    return [card for suit in suits for card in reversed(cards_in(cards & suit))]


def by_suit(cards: Cards, suits: Iterable[Cards], names: Sequence[str]) -> list[str]:
    return [" ".join(names[card] for card in in_order(cards, [suit])) for suit in suits]


def _cut(name: str) -> str:
    shown = terminal.printable(name)
    if width_of(shown) <= _LONGEST_NAME:
        return name
    mark = "…" if terminal.can_show("…") else "~"
    while width_of(shown) >= _LONGEST_NAME:
        shown = shown[:-1]
    return shown.rstrip() + mark


def _packed(items: Sequence[str]) -> Iterator[str]:
    """Lines that break only between the items."""
    line = items[0]
    for item in items[1:]:
        if width_of(line) + 2 + width_of(item) > terminal.width():
            yield line
            line = ""
        line += f"  {item}"
    yield line
