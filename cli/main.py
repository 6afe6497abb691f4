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
from tallyhand.cli import flags
from tallyhand.cli.ending import Status, silence, tidy_on_signals
from tallyhand.cli.language import choose_language, lang_option
from tallyhand.cli.output import terminal
from tallyhand.play.parallel import WorkerError
from tallyhand.records.spelling import nearest
from tallyhand.rules.wording import cause_of, joined, msg

COMMANDS = {
    "keep": msg("Keep the score at the table, a short line for each deal."),
    "serve": msg("Keep the score in a browser, and show it on every phone."),
    "add": msg("Add one deal to a record, as a short line."),
    "undo": msg("Take the last deal out of a record."),
    "score": msg("Score records, or one hand from flags."),
    "standings": msg("Rank a club's players over a season."),
    "pairings": msg("Say who meets whom in a tournament."),
    "compare": msg("Score the same deals under each whist convention, or any rules."),
    "replay": msg("Show recorded deals play by play."),
    "check": msg("Validate files and folders, for scripts."),
    "solve": msg("Solve deals and endings with open cards."),
    "advise": msg("Advise a player from their own cards."),
    "simulate": msg("Let bots play many deals or games."),
    "play": msg("Sit down to a game with the bots."),
    "rules": msg("List the presets and switches, or explain a problem."),
    "new": msg("Print a starter record, or a sample game."),
    "schema": msg("Print the record format as a JSON Schema."),
}
# Allocations between searches for cycles. Few are made, and searching among the imports takes a tenth of a short run.
_COLLECT_AFTER = 50_000


class _Commands(flags.Helping, click.Group):
    """Each command is a module, imported only when it is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS:
            command: click.Command = getattr(import_module(f"tallyhand.cli.commands.{cmd_name}"), cmd_name)
            command.short_help = COMMANDS[cmd_name]
            return command
        if not ctx.resilient_parsing and not cmd_name.startswith("-") and (meant := nearest(cmd_name, COMMANDS)):
            ctx.fail(msg("No such command {name!r}. Did you mean '{meant}'?", name=cmd_name, meant=meant))
        return None

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        super().format_options(ctx, formatter)
        with formatter.section(terminal.language(msg("Commands"))):
            formatter.write_dl([(name, terminal.language(job)) for name, job in COMMANDS.items()])

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not ctx.resilient_parsing:
            choose_language(args)
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> None:
        # Click would say "Aborted!" to Ctrl-C, and give it and a closed pipe the status of a bad record.
        try:
            try:
                super().invoke(ctx)
            finally:
                terminal.clear_progress()
                sys.stdout.flush()
        except click.ClickException as error:
            vars(error)["message"] = terminal.language(error.message)
            raise
        except KeyboardInterrupt:
            _leave(Status.INTERRUPTED)
        except BrokenPipeError:
            _leave(Status.PIPE_CLOSED)
        except WorkerError as error:
            terminal.complain(str(error))
            _leave(Status.USAGE)


@click.group(
    cls=_Commands,
    help=msg(
        "Score, check, solve and simulate Scopone and Preference.\n\n"
        "For completion in bash (or zsh, with zsh_source), put this in your profile:\n\n"
        '\b\n  eval "$(_TALLYHAND_COMPLETE=bash_source tallyhand)"'
    ),
    epilog=flags.examples("keep friday.yaml", "score friday.yaml", "score --contract 7 --tricks 7,2,1 --preset sochi"),
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, "--version", "-V", prog_name="tallyhand", message="%(prog)s %(version)s")
@lang_option
def tallyhand() -> None:
    pass


def main() -> NoReturn:
    gc.set_threshold(_COLLECT_AFTER)
    terminal.prepare_streams()
    if "_TALLYHAND_COMPLETE" in os.environ:
        import_module("tallyhand.cli.completion")
    try:
        with tidy_on_signals():
            tallyhand.main(prog_name="tallyhand", windows_expand_args=False)  # it would expand every word
    except KeyboardInterrupt:
        _leave(Status.INTERRUPTED)
    except OSError as error:
        if sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename:  # its word for a closed pipe
            _leave(Status.PIPE_CLOSED)
        with suppress(OSError):
            terminal.complain(joined(": ", (str(error.filename or msg("cannot write the output")), cause_of(error))))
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
