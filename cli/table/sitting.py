"""A sitting from its start to its end, however that comes."""

import os
import re
import shlex
import sys
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from importlib import import_module
from itertools import takewhile
from typing import Any

from tallyhand.cli.ending import Status
from tallyhand.cli.options import explain_search
from tallyhand.cli.output import page, terminal
from tallyhand.cli.output.page import Lines
from tallyhand.cli.pages.titles import rules_line
from tallyhand.cli.table import keeper
from tallyhand.cli.table.keeper import KeptFileError
from tallyhand.cli.table.opening import Saving
from tallyhand.cli.table.screen import ROWS, Choice, Screen, show, show_below
from tallyhand.cli.table.showing import at_a_terminal, complain_wrapped
from tallyhand.cli.table.table import Arrangement, CardTable, DeclinedError, RefusedError, Tip, is_playable
from tallyhand.library.games import Game, state_of
from tallyhand.play import compiling
from tallyhand.play.bots import BotError
from tallyhand.records.lines.words import LONGEST_LINE, vocabulary
from tallyhand.records.values.spelling import keyword, nearest
from tallyhand.rules.wording import listed

# MERGED Where a person's lines come from, a prompt or a pipe, and those that are no moves.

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
            from tallyhand.cli.table.line_editor import LineEditor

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


# MERGED The table shows how things stand, and the person answers.

_PAUSE = Choice("Press Enter to go on.")
_REMINDER = 4
"""The lines of the story that are told again after `undo` or `--resume`."""
_AT_ONCE = 0.2
"""Seconds within which the bots' moves are saved together."""


class Talk:
    """Whatever asks may raise EOFError, for `quit` and the end of the input.

    A line from a pipe that is refused raises RefusedError, since those after it were meant for a game that has it.
    """

    def __init__(self, table: CardTable[Any, Any], saving: Saving, screen: Screen) -> None:
        self.table, self.saving, self.screen = table, saving, screen
        self.keyboard = Keyboard()
        self._told = self._story()[:-_REMINDER]
        self._advice: Tip | None = None
        self._saved_at = time.monotonic()

    def run(self) -> None:
        table = self.table
        if table.is_over:
            more = [] if table.game.finished else ["Its deals are played; --deals N plays more."]
            show(self.screen.lines(table.sheet()), more)
        while table.deal or not table.is_over:
            if choice := table.choice():
                self._save()
                self._decide(choice)
            elif table.deal and table.deal.finished:
                self._save()
                self._sum_up()
            else:
                table.go_on()
                if time.monotonic() - self._saved_at > _AT_ONCE:
                    self._save()

    @property
    def _room(self) -> int:
        """The lines of a screen, less the gaps. The last screen also says where the game is saved."""
        return ROWS - (5 if self.table.is_over else 2)

    def _decide(self, choice: Choice) -> None:
        scene, lines = self.table.scene(), self.screen.lines
        above = lines([page.Heading(scene.title), *scene.score])
        if self._show_with_news(above, [*lines(scene.cards), *self.screen.choices(choice)]):
            self._converse(choice)

    def _sum_up(self) -> None:
        """The reasons for the entries give way to the last tricks."""
        table = self.table
        pause = [_PAUSE.question] if at_a_terminal() and not table.is_over else []
        result = self.screen.lines(table.result(brief=False), spaced=True)
        if len(result) + min(len(self._news()), _REMINDER) + 1 > self._room:
            result = self.screen.lines(table.result(brief=True))
        if self._show_with_news([], result + pause) and (not pause or self._converse(_PAUSE)):
            table.clear()
            self._told = []

    def _show_with_news(self, above: list[str], below: list[str]) -> bool:
        """News that do not fit get a screen of their own. False if the game was changed meanwhile."""
        news, self._told = self._news(), self._story()
        room = self._room
        while at_a_terminal() and news and len(above) + len(news) + len(below) > room:
            show(news[: room - 1], [_PAUSE.question])
            news = news[room - 1 :]
            if not self._converse(_PAUSE):
                return False
        show(above, news, below)
        return True

    def _converse(self, choice: Choice) -> bool:
        """Until the person has answered. False if they changed the game in another way instead."""
        while True:
            line = self.keyboard.line(choice)
            command = COMMANDS.get(keyword(line))
            try:
                if command in ("undo", "last-lap"):
                    self._change(command)
                    return False
                if command not in (None, "auto"):
                    self._tell(command, choice)
                elif self._answer(choice, line, is_auto=command == "auto"):
                    return True
            except RefusedError as error:
                self._advice = None
                meant = None if command else nearest(keyword(line), COMMANDS, 0.7)
                cause = f"'{line}' is no move; did you mean '{meant}'?" if meant else str(error)
                if line.isdecimal() and choice.labelled:
                    cause += f". To pick from the list, type a label such as m{line}"
                if self.keyboard.piped_lines and not isinstance(error, DeclinedError):
                    raise RefusedError(f"line {self.keyboard.piped_lines}, '{line}': {cause}") from None
                complain_wrapped(self.screen.shortened(cause))

    def _answer(self, choice: Choice, line: str, is_auto: bool) -> bool:
        """False if nothing was said. Enter makes a move that is the only one."""
        is_forced = len(choice.labelled) == 1 and not choice.others
        if choice is _PAUSE:
            if not is_auto and line:
                raise RefusedError("no move is due: press Enter to go on")
            return True
        if is_auto:
            move = choice.labelled[0] if is_forced else self._advised().move
            show_below(self.screen.said([f"Played for you: {move}"]))
        elif line or is_forced:
            move = by_label(line or "m1", choice)
        else:
            show_below(self.screen.choices(choice))
            return False
        self.table.answer(move)
        self._after_a_move()
        return True

    def _change(self, command: str) -> None:
        if command == "undo":
            self.table.undo()
        else:
            self.table.call_time()
        self._told = self._story()[:-_REMINDER]
        self._after_a_move()

    def _tell(self, command: str | None, choice: Choice) -> None:
        table, screen = self.table, self.screen
        if command == "quit":
            raise EOFError
        if command == "hint":
            show_below(screen.said(["No move is due."] if choice is _PAUSE else self._advised().lines))
            return
        if command == "help":
            lines = screen.lines([page.Table(("Line", "Meaning"), [*table.help_rows(), *HELP], "ww", obvious=True)])
        elif command == "sheet":
            lines = [*(["Before this deal:"] if table.game.current else []), *screen.lines(table.sheet(), spaced=True)]
        else:
            lines = self._lately()
        asked = screen.choices(choice)
        if choice is not _PAUSE:
            latest = [] if command == "last" else self._story()[-1:]
            asked = [*screen.said(latest), *screen.lines(table.scene().cards), *asked]
        show(lines[len(asked) + 2 - ROWS :], asked)

    def _advised(self) -> Tip:
        self._advice = self._advice or self.table.advice()
        return self._advice

    def _lately(self) -> list[str]:
        table, lines = self.table, []
        for number, deal in enumerate((table.previous, table.deal), table.number - 1):
            if deal and (story := table.story(deal)):
                lines += [*self.screen.lines([page.Heading(f"Deal {number}")]), *self.screen.said(story)]
        return lines or ["Nothing has happened yet."]

    def _story(self) -> list[str]:
        return self.table.story(self.table.deal) if self.table.deal else []

    def _news(self) -> list[str]:
        """The last line is always among them, since it may be the trick in progress."""
        story = self._story()
        known = takewhile(lambda pair: pair[0] == pair[1], zip(story[:-1], self._told, strict=False))
        return self.screen.said(story[len(list(known)) :])

    def _after_a_move(self) -> None:
        self._advice = None
        self.saving.keep(self.table.game)

    def _save(self) -> None:
        """A spare file is made only once the person has moved."""
        if self.saving.text is not None:
            self.saving.keep(self.table.game)
        self._saved_at = time.monotonic()


def sit_down(kind: str, game: Game[Any, Any], arrangement: Arrangement, saving: Saving, show_stderr: bool) -> Status:
    if game.current and not is_playable(game.current):
        terminal.complain("the last deal lacks some of its cards or moves, so it cannot be played on")
        return Status.USAGE
    table: CardTable[Any, Any] = import_module(f"tallyhand.cli.table.{kind}").GameTable(game, arrangement)
    screen, status = Screen(game.players, table.has_suit_signs), Status.FINE
    try:
        with ExitStack() as running:
            table.seat_bots(bots := _bots_by_seat(table), running, show_stderr)
            saving.begin(game)
            _welcome(table, bots, saving, screen)
            with suppress(EOFError):
                Talk(table, saving, screen).run()
    except KeptFileError as error:
        terminal.complain(error.message)
        return Status.USAGE
    except (BotError, RefusedError) as error:
        complain_wrapped(str(error))
        status = Status.RECORD_ERROR
    except KeyboardInterrupt:
        if at_a_terminal():
            _take_leave(table, saving)
        raise
    _take_leave(table, saving)
    return Status.USAGE if saving.is_behind else status


def _bots_by_seat(table: CardTable[Any, Any]) -> list[str]:
    names = ["" if seat == table.seat else table.arrangement.bot_at(seat) for seat in range(len(table.game.players))]
    explain_search(hint=False)
    return names if compiling.CAN_COMPILE else [table.PLAIN_EXPERT if name == "expert" else name for name in names]


def _welcome(table: CardTable[Any, Any], bots: Sequence[str], saving: Saving, screen: Screen) -> None:
    company = listed(f"{name} ({bot})" for name, bot in zip(table.game.players, bots, strict=True) if bot)
    lines = [
        f"{rules_line(state_of(table.game).rules)}. Seed {table.arrangement.seed}.",
        f"You play with {company}.",
        "Type a move or its label. 'hint' gives advice, and 'help' tells the rest.",
    ]
    where = [terminal.printable(f"Every move is saved in {_typed(saving.file)}")] if saving.file else []
    show_below([*screen.lines([Lines(lines)]), *where])
    if not compiling.CAN_COMPILE and "expert" in table.arrangement.bots:
        terminal.note(f"without the extra 'fast' the experts think less, as {table.PLAIN_EXPERT}")


def _take_leave(table: CardTable[Any, Any], saving: Saving) -> None:
    if saving.is_behind:
        terminal.complain("the last moves could not be saved")
    elif saving.file is None:
        if not table.is_over:
            terminal.note("the game is not over, and was not saved; --save FILE keeps it")
    elif saving.text is not None:
        file = _typed(saving.file)
        command = f"replay {file} --review --fair" if table.is_over else f"play --resume {file}"
        terminal.out(f"The game is saved. To {'look back at it' if table.is_over else 'go on'}:")
        terminal.out(terminal.printable(f"  tallyhand {command}"))


def _typed(file: str) -> str:
    """As short as a shell takes it."""
    home = os.path.expanduser("~/")  # noqa: PTH111
    is_at_home = os.name == "posix" and len(home) > 1 and file.startswith(home)
    return "~/" + shlex.quote(file.removeprefix(home)) if is_at_home else shlex.quote(file)
