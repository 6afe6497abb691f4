"""`tallyhand play`."""

import click

from tallyhand.cli import options
from tallyhand.cli.commands.simulate import complete_bot
from tallyhand.cli.table.keeper import date_option
from tallyhand.records.heading import GAMES
from tallyhand.records.rule_choice.overrides import Overrides


@click.command(
    short_help="Sit down to a game with the bots.",
    epilog=options.examples(
        "play scopone --notation italian",
        "play preference --preset sochi --deals 5 --name Anna --save practice.yaml",
        "play --resume practice.yaml",
    ),
)
@click.argument("game", type=click.Choice(GAMES, case_sensitive=False), required=False)
@click.option("--name", metavar="NAME", help="What you are called in the record.")
@click.option("--seat", metavar="N", type=options.between(1, 4), help="Yours: 1 plays first, and the last deals first.")
@click.option("--players", metavar="3|4", type=options.between(3, 4), help="Preference: 3, or one more than the bots.")
@click.option(
    "--bots",
    metavar="A[,B,...]",
    shell_complete=complete_bot,
    help="One for all, one for each other player from your left on, or for Scopone your partner and then the other "
    "side. The names are those of 'simulate', and expert is the default.",
)
@click.option("--deals", metavar="N", type=options.between(1, 9999), help="Play N deals, rather than a whole game.")
@click.option(
    "--whole/--no-whole",
    default=None,
    help="Whether a game of 1971 starts with its first half. It does, unless --deals is given.",
)
@click.option("--seed", metavar="S", type=int, help="The same seed deals the same cards.")
@click.option("--save", metavar="FILE", type=click.Path(), help="Keep the game here, after every move.")
@click.option("--resume", metavar="FILE", type=click.Path(readable=False), help="Go on with a game that was saved.")
@date_option
@options.force_option
@options.house_rule_options
@options.notation_option
@click.option("--show-stderr", is_flag=True, help="Show what exec: bots write to their standard error.")
def play(
    game: str | None,
    name: str | None,
    seat: int | None,
    players: int | None,
    bots: str | None,
    deals: int | None,
    whole: bool | None,
    seed: int | None,
    save: str | None,
    resume: str | None,
    date: str | None,
    force: bool,
    overrides: Overrides,
    notation: str | None,
    show_stderr: bool,
) -> None:
    """Play a game against the bots. Type a move as a record has it, or its label, such as m3.

    'hint' gives advice and 'auto' follows it; there are also 'undo', 'last', 'sheet', 'help' and 'quit'. The game is
    saved after every move: on a terminal even without --save. Off a terminal, moves are read from standard input.
    """
    from tallyhand.cli.table.opening import Wishes, new_game, saved_game
    from tallyhand.cli.table.sitting import sit_down

    wishes = Wishes(game, name, seat, players, bots, deals, whole, seed, overrides, notation, date, save, force)
    if resume is None:
        options.note_unused_in_writing("--save", save)
        opened = new_game(wishes)
    else:
        given = "--name", "--seat", "--players", "--whole", "--seed", "--notation", "--date", *options.RULE_FLAGS
        options.note_unused(*given, when=f"on {resume}, which goes on as it began")
        opened = saved_game(resume, wishes)
    click.get_current_context().exit(sit_down(*opened, show_stderr))
