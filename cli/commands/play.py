"""`tallyhand play`."""

import os
from contextlib import ExitStack, suppress
from pathlib import Path

import click

from tallyhand.cli import flags, options
from tallyhand.cli.commands.keep import as_typed, date_option
from tallyhand.cli.commands.simulate import complete_bot
from tallyhand.cli.ending import Status
from tallyhand.cli.output import terminal
from tallyhand.cli.output.files import check_writable
from tallyhand.cli.simulating import bots_named
from tallyhand.cli.table.showing import at_a_terminal, complain_wrapped, failures_told, mismatches
from tallyhand.cli.table.sitting import Sitting
from tallyhand.library.beginning import Beginning, BeginningError
from tallyhand.library.keeping import Keeper
from tallyhand.library.playing.opening import AnyTable, SavedGame, new_table, saved_table
from tallyhand.library.saving import KeptFileError
from tallyhand.library.scoring import dumps
from tallyhand.play.bots import BotError
from tallyhand.records.keeping import Kept
from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.records.rule_choice.spoken import meant_by
from tallyhand.records.terms import words_for
from tallyhand.rules.wording import msg


@flags.command(
    msg(
        "Play a game against the bots. Type a move as a record has it, or its label, such as m3.\n\n"
        "'hint' gives advice and 'auto' follows it; there are also 'undo', 'last', 'sheet', 'help' and 'quit'. The "
        "game is saved after every move: on a terminal even without --save. Off a terminal, moves are read from "
        "standard input."
    ),
    "play scopone --notation italian",
    "play preference --preset sochi --deals 5 --name Anna --save practice.yaml",
    "play --resume practice.yaml",
)
@click.argument("game", type=options.game_type, required=False)
@flags.section(msg("The table"))
@flags.option("--name", metavar="NAME", help=msg("What you are called in the record."))
@flags.option(
    "--seat", metavar="N", type=flags.between(1, 4), help=msg("Yours: 1 plays first, and the last deals first.")
)
@flags.option(
    "--players", metavar="3|4", type=flags.between(3, 4), help=msg("Preference: 3, or one more than the bots.")
)
@flags.option(
    "--bots",
    metavar="A[,B,...]",
    shell_complete=complete_bot,
    help=msg(
        "One for all, one for each other player from your left on, or for Scopone your partner and then the other "
        "side. The names are those of 'simulate', and expert is the default."
    ),
)
@flags.option("--show-stderr", is_flag=True, help=msg("Show what exec: bots write to their standard error."))
@flags.section(msg("The game"))
@flags.option("--deals", metavar="N", type=flags.between(1, 9999), help=msg("Play N deals, rather than a whole game."))
@flags.option(
    "--whole/--no-whole",
    default=None,
    help=msg("Whether a game of 1971 starts with its first half. It does, unless --deals is given."),
)
@flags.option("--seed", metavar="S", type=flags.seed, help=msg("The same seed deals the same cards."))
@date_option
@options.notation_option
@flags.section(msg("Saving"))
@flags.option("--save", metavar="FILE", type=click.Path(), help=msg("Keep the game here, after every move."))
@flags.option(
    "--resume", metavar="FILE", type=click.Path(readable=False), help=msg("Go on with a game that was saved.")
)
@options.force_option
@options.house_rule_options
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
    named = bots_named(as_typed(bots)) if bots else []
    with failures_told(), ExitStack() as running:
        kept = None if resume is None else _saved_record(resume, game)
        try:
            if kept:
                table = saved_table(kept, named, deals, _may_run)
            else:
                flags.note_unused_in_writing("--save", save)
                start = Beginning(game, None, whole, overrides, notation, date, terminal.language)
                table = new_table(start, name and as_typed(name), seat or 1, players, named, deals, seed)
        except BeginningError as error:
            raise click.UsageError(str(error)) from None
        except BotError as error:
            raise click.BadParameter(str(error), param_hint="--bots") from None
        saved = _saved_game(table, kept, save, force)
        options.explain_search(hint="")
        try:
            table.seat_bots(running, show_stderr)
        except BotError as error:
            complain_wrapped(str(error))
            click.get_current_context().exit(Status.RECORD_ERROR)
        if save and saved.text is None:  # a file that was named must work from the start
            saved.create(save, replaces=force)
        status = Sitting(table, saved).run()
    click.get_current_context().exit(status)


def _saved_record(file: str, game: str | None) -> Kept:
    given = "--name", "--seat", "--players", "--whole", "--seed", "--notation", "--date", *options.RULE_FLAGS
    for flag in flags.given(*given):
        terminal.note(msg("{flag} has no effect on {file}, which goes on as it began", flag=flag, file=file))
    kept = Keeper(file, None).read_sound()
    for mismatch in mismatches(kept):
        terminal.note(mismatch)
    if game not in (None, kept.score.form.game):
        raise KeptFileError(msg("{file} is a game of {game}", file=file, game=kept.score.rules.game))
    return kept


def _may_run(programs: str) -> bool:
    question = msg("This game was played with {programs}. Run that again? [y/N]", programs=programs)
    with suppress(click.Abort):
        answer = click.prompt(terminal.printable(question), "", show_default=False) if at_a_terminal() else ""
        return meant_by(answer, words_for("yes", "no")) == "yes"
    return False


def _saved_game(table: AnyTable, kept: Kept | None, file: str | None, force: bool) -> SavedGame:
    """With no file named, a person at a terminal gets a spare one. A script has its moves already."""
    if kept and (file is None or os.path.realpath(file) == os.path.realpath(kept.file)):
        if kept.text.count("#") > dumps(table.game).count("#") and not force:
            raise KeptFileError(
                msg(
                    "{file} has comments, which saving would drop; go on in another file with --save, or add --force",
                    file=kept.file,
                )
            )
        return SavedGame(table, kept.file, kept.text)
    if file is None:
        return SavedGame.spare(table) if at_a_terminal() else SavedGame(table, None)
    check_writable(file, force)
    if file == "-" or file.lower().endswith(".gz") or (os.path.lexists(file) and not Path(file).is_file()):
        raise click.UsageError(
            msg("--save needs a plain file that can be written after every move, not {file}", file=file)
        )
    return SavedGame(table, file)
