"""A sitting from its start to its end, however that comes."""

import os
import shlex
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from importlib import import_module
from typing import Any

from tallyhand.cli.keeping.kept_file import KeptFileError
from tallyhand.cli.keeping.showing import at_a_terminal, complain_wrapped
from tallyhand.cli.kernels import explain_search
from tallyhand.cli.output import terminal
from tallyhand.cli.output.page import Lines
from tallyhand.cli.pages.titles import rules_line
from tallyhand.cli.playing.arrangement import Arrangement
from tallyhand.cli.playing.saving import Saving
from tallyhand.cli.playing.screen import Screen, show_below
from tallyhand.cli.playing.table import RefusedError, Table, is_playable
from tallyhand.cli.playing.talk import Talk
from tallyhand.cli.status import Status
from tallyhand.library.games import Game, state_of
from tallyhand.play import compiling
from tallyhand.play.external import BotError
from tallyhand.rules.wording import listed


def sit_down(kind: str, game: Game[Any, Any], arrangement: Arrangement, saving: Saving, show_stderr: bool) -> Status:
    if game.current and not is_playable(game.current):
        terminal.complain("the last deal lacks some of its cards or moves, so it cannot be played on")
        return Status.USAGE
    table: Table[Any, Any] = import_module(f"tallyhand.cli.playing.{kind}.table").GameTable(game, arrangement)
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


def _bots_by_seat(table: Table[Any, Any]) -> list[str]:
    names = ["" if seat == table.seat else table.arrangement.bot_at(seat) for seat in range(len(table.game.players))]
    explain_search(hint=False)
    return names if compiling.CAN_COMPILE else [table.PLAIN_EXPERT if name == "expert" else name for name in names]


def _welcome(table: Table[Any, Any], bots: Sequence[str], saving: Saving, screen: Screen) -> None:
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


def _take_leave(table: Table[Any, Any], saving: Saving) -> None:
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
