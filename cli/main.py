"""The `tallyhand` command: finds the subcommand, and ends the process cleanly whatever happens."""

import errno
import gc
import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

import click

from tallyhand import __version__
from tallyhand.cli import options
from tallyhand.cli.ending import Status, silence, tidy_on_signals
from tallyhand.cli.output import terminal
from tallyhand.play.parallel import WorkerError

COMMANDS = (
    "keep",
    "add",
    "undo",
    "score",
    "standings",
    "compare",
    "replay",
    "check",
    "solve",
    "advise",
    "simulate",
    "play",
    "rules",
    "new",
    "schema",
)
# Allocations between searches for cycles. Few are made, and searching among the imports takes a tenth of a short run.
_COLLECT_AFTER = 50_000
_EXAMPLES = """\b
Examples:
  tallyhand keep friday.yaml
  tallyhand score friday.yaml
  tallyhand score --contract 7 --tricks 7,2,1 --preset sochi
"""


class _Commands(click.Group):
    """Each command is a module, imported only when it is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS:
            command: click.Command = getattr(import_module(f"tallyhand.cli.commands.{cmd_name}"), cmd_name)
            return command
        if not ctx.resilient_parsing and not cmd_name.startswith("-"):
            from tallyhand.records.values.spelling import nearest

            if meant := nearest(cmd_name, COMMANDS):
                ctx.fail(f"No such command {cmd_name!r}. Did you mean '{meant}'?")
        return None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, arguments = super().resolve_command(ctx, args)
        if command and not ctx.resilient_parsing:
            options.vet(click.Context(command, ctx, name), arguments)
        return name, command, arguments

    def invoke(self, ctx: click.Context) -> None:
        # Click would say "Aborted!" to Ctrl-C, and give it and a closed pipe the status of a bad record.
        try:
            try:
                super().invoke(ctx)
            finally:
                terminal.clear_progress()
                sys.stdout.flush()
        except KeyboardInterrupt:
            _leave(Status.INTERRUPTED)
        except BrokenPipeError:
            _leave(Status.PIPE_CLOSED)
        except WorkerError as error:
            terminal.complain(str(error))
            _leave(Status.USAGE)


@click.group(cls=_Commands, epilog=_EXAMPLES, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, "--version", "-V", prog_name="tallyhand", message="%(prog)s %(version)s")
def tallyhand() -> None:
    """Score, check, solve and simulate Scopone and Preference.

    For completion in bash (or zsh, with zsh_source), put this in your profile:

    \b
      eval "$(_TALLYHAND_COMPLETE=bash_source tallyhand)"
    """


def main() -> NoReturn:
    gc.set_threshold(_COLLECT_AFTER)
    terminal.prepare_streams()
    if "_TALLYHAND_COMPLETE" in os.environ:
        import_module("tallyhand.cli.completion")
    try:
        with tidy_on_signals():
            tallyhand.main(prog_name="tallyhand")
    except KeyboardInterrupt:
        _leave(Status.INTERRUPTED)
    except OSError as error:
        if sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename:  # its word for a closed pipe
            _leave(Status.PIPE_CLOSED)
        with suppress(OSError):
            terminal.complain(f"{error.filename or 'cannot write the output'}: {error.strerror or error}")
        _leave(Status.USAGE)
    finally:
        gc.freeze()  # spares the interpreter a last search through everything on its way out


def _leave(status: Status) -> NoReturn:
    """Python flushes its streams on the way out, and would report a closed pipe or a full disk once more."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            silence(stream)
    sys.exit(status)
