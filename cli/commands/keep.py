"""`tallyhand keep`."""

import os
import sys

import click

from tallyhand.cli import options
from tallyhand.cli.ending import Status
from tallyhand.cli.output import terminal
from tallyhand.cli.table.evening import Evening
from tallyhand.cli.table.keeper import Beginning, Keeper, KeptFileError, change, create, date_option
from tallyhand.cli.table.showing import at_a_terminal
from tallyhand.records.heading import GAMES
from tallyhand.records.keeping import Kept
from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.records.text.folders import is_named
from tallyhand.rules.wording import listed


@click.command(
    short_help="Keep the score at the table, a short line for each deal.",
    epilog=options.examples(
        "keep friday.yaml", "keep friday.yaml --players Anna,Boris,Vera --preset sochi --target 20 --svg pulka.svg"
    ),
)
@click.argument("file", type=click.Path(readable=False))
@click.option("--game", type=click.Choice(GAMES, case_sensitive=False), help="For a new file.")
@click.option("--players", metavar="A,B,C", help="For a new file: the names in order of play. The last deals first.")
@click.option(
    "--whole", is_flag=True, default=None, help="For a new file: a game of 1971 that starts with its first half."
)
@date_option
@options.house_rule_options
@options.notation_option
@click.option("--svg", metavar="FILE", type=click.Path(), help="Draw the sheet again after each deal.")
@options.force_option
@options.encoding_option
def keep(
    file: str,
    game: str | None,
    players: str | None,
    whole: bool | None,
    date: str | None,
    overrides: Overrides,
    notation: str | None,
    svg: str | None,
    force: bool,
    encoding: str | None,
) -> None:
    """Keep the score at the table: type a short line for each deal, and 'help' for their forms.

    Each line is in FILE before it is confirmed, and a FILE that exists goes on where it stopped. Off a terminal the
    lines are read from standard input, up to the first that is refused.
    """
    if "-" in (file, svg):
        raise click.UsageError("'keep' needs the name of a file, not '-'")
    options.note_unused_in_writing("--svg", svg)
    evening = Evening(Keeper(file, encoding), svg, force)
    try:
        beginning = Beginning(game, players, whole, overrides, notation, date)
        if os.path.lexists(file):
            score = evening.keeper.read().verdict.score
            if others := score and beginning.differences(score):
                raise click.UsageError(
                    f"{file} holds a game already, which differs in {listed(others)}; name a new file"
                )
            if date and score and not score.form.date:
                change(file, encoding, lambda text: Kept(text, file).set("date", date).kept.text)
        else:
            if at_a_terminal():
                from tallyhand.cli.table.opening_questions import completed

                beginning = completed(beginning, file)
            create(file, beginning.text(as_json=is_named(file, (".json",))))
        if at_a_terminal():
            from tallyhand.cli.table.evening import keep_at_the_prompt

            status = keep_at_the_prompt(evening)
        else:
            status = evening.keep_from(sys.stdin or ())
    except KeptFileError as error:
        terminal.complain(error.message)
        status = Status.USAGE
    click.get_current_context().exit(status)
