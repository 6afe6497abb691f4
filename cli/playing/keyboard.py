"""Where a person's lines come from, a prompt or a pipe, and those that are no moves."""

import re
import sys

from tallyhand.cli.keeping import keeper
from tallyhand.cli.keeping.showing import at_a_terminal
from tallyhand.cli.output import terminal
from tallyhand.cli.playing.screen import Choice
from tallyhand.cli.playing.table import RefusedError
from tallyhand.records.values.line_words import LONGEST_LINE, vocabulary

COMMANDS = {
    **{word: meant for word, meant in keeper.COMMANDS.items() if meant in ("undo", "sheet", "help", "quit")},
    **vocabulary(
        {
            "hint": "совет consiglio",
            "auto": "авто",
            "last": "последняя ultima",
            "last-lap": "последний-круг",
        }
    ),
}
HELP = (
    ("hint, auto", "advice from what you know; the move that it finds best"),
    ("undo", "go back to your last decision"),
    ("last", "the last tricks and moves again"),
    ("sheet", "the score so far"),
    ("quit", "stop; --resume goes on from here"),
)


class Keyboard:
    def __init__(self) -> None:
        self._choice = Choice("")
        self._editor = None
        if at_a_terminal():
            from tallyhand.cli.keeping.line_editor import LineEditor

            self._editor = LineEditor(self._words, ends=True)

    def line(self, choice: Choice) -> str:
        """Raises EOFError when there is no more."""
        self._choice, line = choice, None
        sys.stdout.flush()
        while line is None:
            line = self._editor.typed("> ") if self._editor else _piped()
        return line.strip()

    def _words(self, typed: str, is_first: bool) -> dict[str, str]:
        moves = {move: move for move in (*self._choice.numbered, *self._choice.others)}
        return moves | (COMMANDS if typed and is_first else {})


def by_number(line: str, choice: Choice) -> str:
    """Each number as the move that has it. A number that is itself a move stays that move."""
    words = line.replace(",", " ").split()
    if not (words and choice.numbered and all(re.fullmatch("[0-9]{1,9}", word) for word in words)):
        return line
    if choice.lowest_level and int(words[0]) >= choice.lowest_level:
        return line
    for word in words:
        if not 1 <= int(word) <= len(choice.numbered):
            raise RefusedError(f"there is no move {word}: the numbers go from 1 to {len(choice.numbered)}")
    return " ".join(choice.numbered[int(word) - 1] for word in words)


def _piped() -> str | None:
    """None for an empty line or a comment. A line is repeated, so that the output reads as the game went."""
    data = sys.stdin.buffer.readline() if sys.stdin else b""
    if not data:
        raise EOFError
    line = keeper.bare_line(data.decode(errors="replace")).strip()[:LONGEST_LINE]
    if not line or line.startswith("#"):
        return None
    terminal.out(terminal.printable(f"> {line}"))
    return line
