"""`tallyhand keep`."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps

import click

from tallyhand.cli import flags, options
from tallyhand.cli.output import terminal
from tallyhand.cli.table.evening import Evening
from tallyhand.cli.table.showing import at_a_terminal, failures_told, piped_lines
from tallyhand.library.beginning import Beginning, BeginningError
from tallyhand.library.keeping import Keeper
from tallyhand.library.season.dates import readings
from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.rules.wording import listed, msg


def as_typed(argument: str) -> str:
    """Where the locale knows only ASCII, other letters come as the bytes of UTF-8."""
    try:
        return argument.encode(errors="surrogateescape").decode()
    except UnicodeError:
        raise click.UsageError(msg("{text!r} is not text in this locale, nor in UTF-8", text=argument)) from None


def _one_day(_context: click.Context, _parameter: click.Parameter, text: str | None) -> str | None:
    if text is not None and len(readings(text)) != 1:
        raise click.BadParameter(
            msg("{text!r} is no date, or may be two; write it like 2026-12-25 or 25 Dec 2026", text=text)
        )
    return text and text.strip()


date_option = flags.option(
    "--date", metavar="DATE", callback=_one_day, help=msg("For a new game: its date, if not today's.")
)


def beginning_options(command: Callable[..., None]) -> Callable[..., None]:
    """What can be agreed in advance. The command gets it as `start`."""

    @flags.section(msg("A new file"))
    @flags.option("--game", type=options.game_type, help=msg("Which game it is."))
    @flags.option("--players", metavar="A,B,C", help=msg("The names in order of play. The last deals first."))
    @flags.option("--whole", is_flag=True, default=None, help=msg("A game of 1971 that starts with its first half."))
    @date_option
    @options.notation_option
    @options.house_rule_options
    @wraps(command)
    def with_start(
        game: str | None,
        players: str | None,
        whole: bool | None,
        date: str | None,
        overrides: Overrides,
        notation: str | None,
        **others: object,
    ) -> None:
        start = Beginning(game, players and as_typed(players), whole, overrides, notation, date, terminal.language)
        command(start=start, **others)

    return with_start


@contextmanager
def usage_told() -> Iterator[None]:
    try:
        yield
    except BeginningError as error:
        raise click.UsageError(str(error)) from None


@flags.command(
    msg(
        "Keep the score at the table: type a short line for each deal, and 'help' for their forms.\n\n"
        "Each line is in FILE before it is confirmed, and a FILE that exists goes on where it stopped. Off a terminal "
        "the lines are read from standard input, up to the first that is refused."
    ),
    "keep friday.yaml",
    "keep friday.yaml --players Anna,Boris,Vera --preset sochi --target 20 --svg pulka.svg",
)
@click.argument("file", type=click.Path(readable=False))
@beginning_options
@flags.section(msg("Files"))
@flags.option("--svg", metavar="FILE", type=click.Path(), help=msg("Draw the sheet again after each deal."))
@options.force_option
@options.encoding_option
def keep(file: str, start: Beginning, svg: str | None, force: bool, encoding: str | None) -> None:
    if "-" in (file, svg):
        raise click.UsageError(msg("'keep' needs the name of a file, not '-'"))
    flags.note_unused_in_writing("--svg", svg)
    evening = Evening(keeper := Keeper(file, encoding), svg, force)
    with failures_told():
        with usage_told():
            _begin(keeper, start)
        if at_a_terminal():
            from tallyhand.cli.table.prompt import keep_at_the_prompt  # a pipe does without prompt_toolkit

            keep_at_the_prompt(evening)
        else:
            evening.keep_from(piped_lines(encoding))


def _begin(keeper: Keeper, start: Beginning) -> None:
    if os.path.lexists(keeper.file):
        start.take_up(keeper)
    elif at_a_terminal():
        from tallyhand.cli.table.questions import completed  # as above

        completed(start, keeper.file).start(keeper.file)
    elif start.known_game == "scopone" or (start.known_game and start.players):
        start.start(keeper.file)
    else:
        flags = "--players" if start.known_game else listed(["--game", "--players"])
        raise BeginningError(msg("a new file needs {flags}, since there is no terminal at which to ask", flags=flags))
