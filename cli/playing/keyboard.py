"""Where a person's lines come from, a prompt or a pipe, and those that are no moves."""

import re
import sys

from tallyhand.cli.keeping import keeper
from tallyhand.cli.keeping.showing import at_a_terminal
from tallyhand.cli.output import terminal
from tallyhand.cli.playing.screen import Choice
from tallyhand.cli.playing.table import RefusedError
from tallyhand.records.lines.errors import LONGEST_LINE
from tallyhand.records.lines.words import vocabulary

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
_LABEL = re.compile("[mм]([0-9]{1,9})", re.IGNORECASE)


class Keyboard:
    def __init__(self) -> None:
        self._choice = Choice("")
        self._editor = None
        self.piped_lines = 0
        if at_a_terminal():
            from tallyhand.cli.keeping.line_editor import LineEditor

            self._editor = LineEditor(self._words, ends=True)

    def line(self, choice: Choice) -> str:
        """Raises EOFError when there is no more."""
        self._choice, line = choice, None
        sys.stdout.flush()
        while line is None:
            line = self._editor.typed("> ") if self._editor else self._piped()
        return line.strip()

    def _piped(self) -> str | None:
        """None for an empty line or a comment. A line is repeated, so that the output reads as the game went."""
        data = sys.stdin.buffer.readline() if sys.stdin else b""
        if not data:
            raise EOFError
        self.piped_lines += 1
        line = keeper.bare_line(data.decode(errors="replace")).strip()[:LONGEST_LINE]
        if not line or line.startswith("#"):
            return None
        terminal.out(terminal.printable(f"> {line}"))
        return line

    def _words(self, typed: str, is_first: bool) -> dict[str, str]:
        moves = {move: move for move in (*self._choice.labelled, *self._choice.others)}
        return moves | (COMMANDS if typed and is_first else {})


def by_label(line: str, choice: Choice) -> str:
    """Each label as the move that has it. A bare number is never one, since it may be meant as a level or a card."""
    labels = [_LABEL.fullmatch(word) for word in line.replace(",", " ").split()]
    numbers = [int(label[1]) for label in labels if label]
    if not choice.labelled or not numbers or len(numbers) < len(labels):
        return line
    for number in numbers:
        if not 1 <= number <= len(choice.labelled):
            raise RefusedError(f"there is no move m{number}: the labels go from m1 to m{len(choice.labelled)}")
    return " ".join(choice.labelled[number - 1] for number in numbers)
