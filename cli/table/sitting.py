"""A sitting of `play`: the table shows how things stand, and the person answers, until it ends in whatever way."""

import os
import re
import sys
import time
from contextlib import suppress
from itertools import takewhile
from typing import Any

from tallyhand.cli.ending import Status
from tallyhand.cli.output import terminal
from tallyhand.cli.output.page import Heading, Lines
from tallyhand.cli.pages.titles import rules_line
from tallyhand.cli.table.preference import PreferenceScenes
from tallyhand.cli.table.scopone import ScoponeScenes
from tallyhand.cli.table.screen import Scenes, Screen, Tip, show, show_below
from tallyhand.cli.table.showing import (
    ROWS,
    at_a_terminal,
    complain_wrapped,
    help_table,
    in_the_language,
    piped_lines,
    say,
)
from tallyhand.library.games import state_of
from tallyhand.library.playing.opening import AnyTable, SavedGame
from tallyhand.library.playing.table import Choice, DeclinedError, RefusedError
from tallyhand.library.shell import quoted
from tallyhand.play.bots import BotError
from tallyhand.records.lines.words import LONGEST_LINE
from tallyhand.records.spelling import keyword, nearest
from tallyhand.records.terms import words_for
from tallyhand.rules.wording import Term, joined, listed, msg, remarked, sentence

_SCENES: dict[str, type[Scenes[Any]]] = {"preference": PreferenceScenes, "scopone": ScoponeScenes}
_COMMANDS = words_for("undo", "sheet", "help", "quit", "hint", "auto", "last", "last-lap")
_HELP = (
    (Term("hint, auto"), msg("advice from what you know; the move that it finds best")),
    (Term("undo"), msg("go back to your last decision")),
    (Term("last"), msg("the last tricks and moves again")),
    (Term("sheet"), msg("the score so far")),
    (Term("quit"), msg("stop; --resume goes on from here")),
)
_PAUSE = Choice(msg("Press Enter to go on."))
_REMINDER = 4
"""The lines of the story that are told again after `undo` or `--resume`."""
_AT_ONCE = 0.2
"""Seconds within which the bots' moves are saved together."""


class Keyboard:
    """Where the lines come from: a prompt or a pipe."""

    def __init__(self) -> None:
        self._choice = Choice("")
        self._editor = None
        self._pipe, self.piped_lines = piped_lines(), 0
        if at_a_terminal():
            from tallyhand.cli.table.line_editor import LineEditor  # a pipe does without prompt_toolkit

            self._editor = LineEditor(self._words, ends=True)

    def line(self, choice: Choice) -> str:
        """Raises EOFError when there is no more."""
        self._choice, line = choice, None
        sys.stdout.flush()
        while line is None:
            line = self._editor.typed(">") if self._editor else self._piped()
        return line.strip()

    def _piped(self) -> str | None:
        """None for an empty line or a comment. A line is repeated, so that the output reads as the game went."""
        if (line := next(self._pipe, None)) is None:
            raise EOFError
        self.piped_lines += 1
        line = line.strip()[:LONGEST_LINE]
        if not line or line.startswith("#"):
            return None
        say(f"> {line}")
        return line

    def _words(self, typed: str, is_first: bool) -> dict[str, str]:
        moves = {move: move for move in map(terminal.language, (*self._choice.labelled, *self._choice.others))}
        return moves | (in_the_language(typed, _COMMANDS, _COMMANDS.values()) if typed and is_first else {})


class Sitting:
    """Whatever asks may raise EOFError, for `quit` and the end of the input.

    A line from a pipe that is refused raises RefusedError, since those after it were meant for a game that has it.
    """

    def __init__(self, table: AnyTable, saved: SavedGame) -> None:
        self._table, self._saved, self._scenes = table, saved, _SCENES[table.KIND](table)
        self._screen, self._keyboard = Screen(table.game.players, self._scenes.has_suit_signs), Keyboard()
        self._told = self._story()[:-_REMINDER]
        self._advice: Tip | None = None
        self._saved_at = time.monotonic()

    def run(self) -> Status:
        status = Status.FINE
        try:
            self._welcome()
            with suppress(EOFError):
                self._play()
        except (BotError, RefusedError) as error:
            complain_wrapped(str(error))
            status = Status.RECORD_ERROR
        except KeyboardInterrupt:
            if at_a_terminal():
                self._take_leave()
            raise
        self._take_leave()
        return Status.USAGE if self._saved.is_behind else status

    def _welcome(self) -> None:
        table, file = self._table, self._saved.file
        rules, seed = rules_line(state_of(table.game).rules), msg("Seed {seed}.", seed=table.arrangement.seed)
        company = listed(remarked(table.game.players[seat], bot) for seat, bot in table.bot_names.items())
        lines = [
            joined(" ", [sentence([rules]), seed]),
            msg("You play with {company}.", company=company),
            msg("Type a move or its label. 'hint' gives advice, and 'help' tells the rest."),
        ]
        show_below(self._screen.lines([Lines(lines)]))
        if file:
            say(msg("Every move is saved in {file}", file=_as_in_a_shell(file)))
        if "expert" in table.arrangement.bots and "expert" not in table.bot_names.values():
            terminal.note(msg("without the extra 'fast' the experts think less, as {bot}", bot=table.PLAIN_EXPERT))

    def _play(self) -> None:
        table, screen = self._table, self._screen
        if table.is_over:
            more = [] if table.game.finished else [msg("Its deals are played; --deals N plays more.")]
            show(screen.lines(self._scenes.sheet()), screen.said(more))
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

    def _take_leave(self) -> None:
        saved, is_over = self._saved, self._table.is_over
        if saved.is_behind:
            terminal.complain(msg("the last moves could not be saved"))
        elif saved.file is None:
            if not is_over:
                terminal.note(msg("the game is not over, and was not saved; --save FILE keeps it"))
        elif saved.text is not None and is_over:
            say(msg("The game is saved. To look back at it:"))
            say(f"  tallyhand replay {_as_in_a_shell(saved.file)} --review --fair")
        elif saved.text is not None:
            say(msg("The game is saved. To go on:"))
            say(f"  tallyhand play --resume {_as_in_a_shell(saved.file)}")

    @property
    def _room(self) -> int:
        """The lines of a screen, less the gaps. The last screen also says where the game is saved."""
        return ROWS - (5 if self._table.is_over else 2)

    def _decide(self, choice: Choice) -> None:
        scene, screen = self._scenes.scene(), self._screen
        above = screen.lines([Heading(scene.title), *scene.score])
        if self._show_with_news(above, [*screen.lines(scene.cards), *screen.choices(choice)]):
            self._converse(choice)

    def _sum_up(self) -> None:
        """The reasons for the entries give way to the last tricks."""
        table, screen = self._table, self._screen
        pause = screen.choices(_PAUSE) if at_a_terminal() and not table.is_over else []
        result = screen.lines(self._scenes.result(brief=False), spaced=True)
        if len(result) + min(len(self._news()), _REMINDER) + 1 > self._room:
            result = screen.lines(self._scenes.result(brief=True))
        if self._show_with_news([], result + pause) and (not pause or self._converse(_PAUSE)):
            table.clear()
            self._told = []

    def _show_with_news(self, above: list[str], below: list[str]) -> bool:
        """News that do not fit get a screen of their own. False if the game was changed meanwhile."""
        news, self._told, room = self._news(), self._story(), self._room
        while at_a_terminal() and news and len(above) + len(news) + len(below) > room:
            show(news[: room - 1], self._screen.choices(_PAUSE))
            news = news[room - 1 :]
            if not self._converse(_PAUSE):
                return False
        show(above, news, below)
        return True

    def _converse(self, choice: Choice) -> bool:
        """Until the person has answered. False if they changed the game in another way instead."""
        while True:
            line = self._keyboard.line(choice)
            command = _COMMANDS.get(keyword(line))
            try:
                if command in ("undo", "last-lap"):
                    (self._table.undo if command == "undo" else self._table.call_time)()
                    self._told = self._story()[:-_REMINDER]
                    self._save(after_a_move=True)
                    return False
                if command not in (None, "auto"):
                    self._tell(command, choice)
                elif self._answer(choice, line, is_auto=command == "auto"):
                    return True
            except RefusedError as error:
                self._refuse(error, line, choice)

    def _refuse(self, error: RefusedError, line: str, choice: Choice) -> None:
        self._advice, cause, number = None, str(error), self._keyboard.piped_lines
        if keyword(line) not in _COMMANDS and (meant := nearest(keyword(line), _COMMANDS, 0.7)):
            cause = msg("'{line}' is no move; did you mean '{meant}'?", line=line, meant=meant)
        if line.isdecimal() and choice.labelled:
            cause = msg("{cause}. To pick from the list, type a label such as m{line}", cause=cause, line=line)
        if number and not isinstance(error, DeclinedError):
            raise RefusedError(msg("line {number}, '{line}': {cause}", number=number, line=line, cause=cause)) from None
        complain_wrapped(self._screen.shortened(cause))

    def _answer(self, choice: Choice, line: str, is_auto: bool) -> bool:
        """False if nothing was said. Enter makes a move that is the only one."""
        is_forced = len(choice.labelled) == 1 and not choice.others
        if choice is _PAUSE:
            if not is_auto and line:
                raise RefusedError(msg("no move is due: press Enter to go on"))
            return True
        if is_auto:
            move = choice.labelled[0] if is_forced else self._advised().move
            show_below(self._screen.said([msg("Played for you: {move}", move=move)]))
        elif line or is_forced:
            move = _by_label(line or "m1", choice)
        else:
            show_below(self._screen.choices(choice))
            return False
        self._table.answer(move)
        self._save(after_a_move=True)
        return True

    def _tell(self, command: str | None, choice: Choice) -> None:
        scenes, screen = self._scenes, self._screen
        if command == "quit":
            raise EOFError
        if command == "hint":
            show_below(screen.said([msg("No move is due.")] if choice is _PAUSE else self._advised().lines))
            return
        if command == "help":
            lines = screen.lines([help_table([*scenes.help_rows(), *_HELP])])
        elif command == "sheet":
            before = [msg("Before this deal:")] if self._table.game.current else []
            lines = [*screen.said(before), *screen.lines(scenes.sheet(), spaced=True)]
        else:
            lines = self._lately()
        asked = screen.choices(choice)
        if choice is not _PAUSE:
            latest = [] if command == "last" else self._story()[-1:]
            asked = [*screen.said(latest), *screen.lines(scenes.scene().cards), *asked]
        show(lines[len(asked) + 2 - ROWS :], asked)

    def _advised(self) -> Tip:
        self._advice = self._advice or self._scenes.advice()
        return self._advice

    def _lately(self) -> list[str]:
        table, screen, lines = self._table, self._screen, []
        for number, deal in enumerate((table.previous, table.deal), table.number - 1):
            if deal and (story := self._scenes.story(deal)):
                lines += [*screen.lines([Heading(msg("Deal {deal}", deal=number))]), *screen.said(story)]
        return lines or screen.said([msg("Nothing has happened yet.")])

    def _story(self) -> list[str]:
        return self._scenes.story(self._table.deal) if self._table.deal else []

    def _news(self) -> list[str]:
        """The last line is always among them, since it may be the trick in progress."""
        story = self._story()
        known = takewhile(lambda pair: pair[0] == pair[1], zip(story[:-1], self._told, strict=False))
        return self._screen.said(story[len(list(known)) :])

    def _save(self, after_a_move: bool = False) -> None:
        """A spare file is made only once the person has moved."""
        if (after_a_move or self._saved.text is not None) and (trouble := self._saved.keep()):
            complain_wrapped(trouble)
        self._advice, self._saved_at = None, time.monotonic()


def _by_label(line: str, choice: Choice) -> str:
    """Each label as the move that has it. A bare number is never one, since it may be meant as a level or a card."""
    labels = [re.fullmatch("(?i)[mм]([0-9]{1,9})", word) for word in line.replace(",", " ").split()]
    numbers, last = [int(label[1]) for label in labels if label], len(choice.labelled)
    if not last or not numbers or len(numbers) < len(labels):
        return line
    for number in numbers:
        if not 1 <= number <= last:
            raise RefusedError(
                msg("there is no move m{number}: the labels go from m1 to m{last}", number=number, last=last)
            )
    return " ".join(choice.labelled[number - 1] for number in numbers)


def _as_in_a_shell(file: str) -> str:
    """As short as it can be typed."""
    home = os.path.expanduser("~/")  # noqa: PTH111
    is_at_home = os.name == "posix" and len(home) > 1 and file.startswith(home)
    return "~/" + quoted(file.removeprefix(home)) if is_at_home else quoted(file)
