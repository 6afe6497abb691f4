"""What a person who plays against the bots is shown, as lines that fit 80 by 24."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Generic, NamedTuple, TypeVar
from zlib import crc32

from tallyhand.cli.output import terminal
from tallyhand.cli.output.page import Block, CardText, Heading, Lines, Table
from tallyhand.cli.output.text import text_lines, width_of
from tallyhand.cli.table.showing import ROWS
from tallyhand.library.playing.table import CardTable, Choice, in_order
from tallyhand.rules.cards import Cards, Seat
from tallyhand.rules.wording import joined, msg

T = TypeVar("T", bound=CardTable[Any, Any])

YOUR_HAND = msg("Your hand")
_LONGEST_NAME = 10
_MOST_CHOICE_LINES = 5


class Tip(NamedTuple):
    move: str
    """As it is typed."""
    lines: Sequence[str]


class Scene(NamedTuple):
    """A moment of a deal, from the person's view alone. The news stand between the score and the cards."""

    title: str
    score: Sequence[Block]
    cards: Sequence[Block]


class Scenes(ABC, Generic[T]):
    """What there is to show of one game's table."""

    def __init__(self, table: T) -> None:
        self.table = table

    @property
    def has_suit_signs(self) -> bool:
        return True

    @abstractmethod
    def help_rows(self) -> Sequence[tuple[str, str]]: ...

    @abstractmethod
    def scene(self) -> Scene: ...

    @abstractmethod
    def story(self, deal: Any) -> list[str]:
        """What the person has seen happen. Only its last line can still change."""

    @abstractmethod
    def sheet(self) -> list[Block]: ...

    @abstractmethod
    def result(self, brief: bool) -> list[Block]:
        """What the deal just finished has written, and how the game stands."""

    @abstractmethod
    def advice(self) -> Tip: ...

    def _title(self, dealer: str) -> str:
        if deals := self.table.arrangement.deals:
            return msg("Deal {deal} of {deals}, dealt by {name}", deal=self.table.number, deals=deals, name=dealer)
        return msg("Deal {deal}, dealt by {name}", deal=self.table.number, name=dealer)

    def _advice_seed(self) -> int:
        assert self.table.deal
        return crc32(self.table.luck("advice", len(self.table.deal.moves)).encode())


class Screen:
    def __init__(self, names: Sequence[str], has_suit_signs: bool) -> None:
        longest_first = sorted(map(terminal.printable, names), key=len, reverse=True)
        self._short = {name: _cut(name) for name in longest_first if width_of(name) > _LONGEST_NAME}
        self._signs = has_suit_signs and not any(map(terminal.reads_as_card, names))

    def lines(self, blocks: Iterable[Block], spaced: bool = False) -> list[str]:
        return [line or "" for line in text_lines(map(self._fitted, blocks)) if line or spaced]

    def said(self, sentences: Iterable[str]) -> list[str]:
        return self.lines([Lines(list(map(CardText, sentences)))])

    def choices(self, choice: Choice) -> list[str]:
        items = [
            joined(" ", (f"m{number})", move))
            for number, move in enumerate(choice.shown or choice.labelled, choice.first_label)
        ]
        if others := joined(", ", choice.others):
            items.append(msg("or {moves}", moves=others) if items else others)
        lines = list(_packed([self.shortened(choice.question), *map(terminal.printable, items)]))
        if len(lines) > _MOST_CHOICE_LINES:
            rest = msg("... and so on, up to m{last}; Tab lists them", last=len(choice.labelled))
            lines[_MOST_CHOICE_LINES - 1 :] = [f"  {terminal.printable(rest)}"]
        return list(map(terminal.with_suits, lines)) if self._signs else lines

    def shortened(self, text: str) -> str:
        """As it will be printed, with the long names cut."""
        text = terminal.printable(text)
        for name, short in self._short.items():
            text = text.replace(name, short)
        return text

    def _fitted(self, block: Block) -> Block:
        if isinstance(block, Heading):
            return Heading(self.shortened(block.text))
        if isinstance(block, Lines):
            return Lines(list(map(self._cell, block.lines)))
        header, *rows = (list(map(self._cell, row)) for row in (block.header, *block.rows))
        return block._replace(header=header, rows=rows, caption=self.shortened(block.caption))

    def _cell(self, text: str) -> str:
        """Joined, it is a CardText no longer."""
        shown = self.shortened(text)
        return CardText(shown) if self._signs and isinstance(text, CardText) else joined("", [shown])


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


def by_suit(cards: Cards, suits: Iterable[Cards], names: Sequence[str]) -> list[str]:
    return [joined(" ", [names[card] for card in in_order(cards, [suit])]) for suit in suits]


def with_you(names: Sequence[str], own: Seat) -> list[str]:
    return [msg("{name} (you)", name=name) if seat == own else name for seat, name in enumerate(names)]


def _cut(name: str) -> str:
    while width_of(name) >= _LONGEST_NAME:
        name = name[:-1]
    return name.rstrip() + ("…" if terminal.can_show("…") else "~")


def _packed(items: Sequence[str]) -> Iterator[str]:
    """Lines that break only between the items."""
    line = items[0]
    for item in items[1:]:
        if width_of(line) + 2 + width_of(item) > terminal.width():
            yield line
            line = ""
        line += f"  {item}"
    yield line
