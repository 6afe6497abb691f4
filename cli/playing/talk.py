"""The table shows how things stand, and the person answers."""

import time
from itertools import takewhile
from typing import Any

from tallyhand.cli.keeping.showing import at_a_terminal, complain_wrapped
from tallyhand.cli.output import page
from tallyhand.cli.playing.keyboard import COMMANDS, HELP, Keyboard, by_label
from tallyhand.cli.playing.saving import Saving
from tallyhand.cli.playing.screen import ROWS, Choice, Screen, show, show_below
from tallyhand.cli.playing.table import DeclinedError, RefusedError, Table, Tip
from tallyhand.records.values.spelling import keyword, nearest

_PAUSE = Choice("Press Enter to go on.")
_REMINDER = 4
"""The lines of the story that are told again after `undo` or `--resume`."""
_AT_ONCE = 0.2
"""Seconds within which the bots' moves are saved together."""


class Talk:
    """Whatever asks may raise EOFError, for `quit` and the end of the input.

    A line from a pipe that is refused raises RefusedError, since those after it were meant for a game that has it.
    """

    def __init__(self, table: Table[Any, Any], saving: Saving, screen: Screen) -> None:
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
