"""`tallyhand advise`."""

import re
from typing import TYPE_CHECKING, Any, cast

import click

from tallyhand.cli import options
from tallyhand.cli.advising.asked import ONLY_PREFERENCE, ONLY_SCOPONE, Asked, NoAdviceError, Position, player_named
from tallyhand.cli.hand import FlagRecord
from tallyhand.cli.inputs import Inputs
from tallyhand.cli.options import explain_search
from tallyhand.cli.output.printer import Printer
from tallyhand.cli.pages.advise import AdvicePage, Advised
from tallyhand.records.heading import GAMES
from tallyhand.records.problems import Problem
from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.records.text.files import Record
from tallyhand.records.verdict import Score, is_preference
from tallyhand.rules.preference.switches import CLASSIC
from tallyhand.rules.scopone.switches import STANDARD_RULES

if TYPE_CHECKING:
    from tallyhand.records.scopone.scored import ScoponeScore


@click.command(
    short_help="Advise a player from their own cards.",
    epilog=options.examples(
        'advise --hand "♠AKJ9 ♣A8 ♦KQ7 ♥9" --preset sochi',
        'advise --hand "♠J97 ♣987 ♦98 ♥J7" --contract misere --discard "AH KD"',
        'advise --hand "♠A8 ♣Q97 ♦K98 ♥J7" --seat 2 --declarer 1 --contract 6H',
        'advise --hand "7D AH 3S 3C 5S JD QC KH KS" --table "2H 4S 7C KD"',
        "advise friday.yaml",
    ),
)
@options.paths_argument("[FILE]", required=False)
@click.option("--hand", metavar="CARDS", help="Your cards, in place of a file.")
@click.option("--game", type=click.Choice(GAMES, case_sensitive=False), help="Where the cards could be of either.")
@click.option("--seat", metavar="N", type=options.between(1, 4), help="Yours, from 1 for whoever plays first.")
@click.option("--auction", metavar="CALLS", help="Preference: the calls so far, from seat 1 on.")
@click.option("--talon", metavar="CARDS", help="Preference: its cards, as far as they are turned.")
@click.option("--discard", metavar="CARDS", help="Preference: the two that you put away.")
@click.option("--contract", metavar="BID", help="Preference: 6S to 10NT, misere or all-pass.")
@click.option("--declarer", metavar="SEAT", type=options.between(1, 3), help="With no auction; you unless given.")
@click.option("--whists", metavar="WORDS", help="The defenders' answers so far, as in 'pass whist closed'.")
@click.option("--players", metavar="3|4", type=options.between(3, 4), help="3 unless given; with 4 the dealer rests.")
@click.option("--table", metavar="CARDS", help="Scopone: the cards that were dealt face up.")
@click.option("--plays", metavar="CARDS", help="All the plays of the deal so far.")
@options.notation_option
@click.option("--record", metavar="N", type=options.between(1), help="Only the Nth record of a file.")
@click.option("--player", metavar="NAME", help="In a record, the declarer rather than the player in turn.")
@click.option("--looked", is_flag=True, help="In a record: the player has seen their cards, and cannot call blind.")
@click.option("--also", metavar="MOVE", multiple=True, help="Weigh this call or discard too, however unlikely.")
@click.option("--exact", is_flag=True, help="Preference: solve every layout, up to the 184,756 behind a declarer.")
@options.effort_options
@options.jobs_option
@options.rule_options
@options.format_option
@options.encoding_option
def advise(
    paths: tuple[str, ...],
    game: str | None,
    record: int | None,
    player: str | None,
    overrides: Overrides,
    output_format: str,
    encoding: str | None,
    **given: Any,
) -> None:
    """Advise the player in turn, from only what they may know.

    It takes the unfinished last deal of a record, or a position from flags. Each option gets its worth under the
    table's rules, with a 95% interval and a reason.
    """
    inputs, printer = Inputs(overrides, encoding, record, None, hushed="unfinished-deal"), Printer(output_format)
    position = Position(**{name: given[name] for name in Position._fields})
    asked = Asked(**{name: given[name] for name in Asked._fields if given.get(name) is not None})
    options.note_unused("--stake", when="on advice, which is in whists or points")
    if not asked.exact:
        options.note_unused("--jobs", when="without --exact")
    if paths:
        _refuse_beside(position, set(Position._fields) - {"notation"}, f"the file {paths[0]!r}; put a list in quotes")
        options.note_unused("--game", when="with a file")
        records = inputs.records(paths)
    else:
        options.note_unused("--record", "--player", "--looked", "--encoding", when="without a file")
        records, asked, player = iter([_record_of(position, game, inputs)]), asked._replace(looked=True), None
    for origin, score in inputs.scores(records):
        try:
            advised = _advised(score, asked._replace(player=player and player_named(player, score.players)))
        except NoAdviceError as error:
            inputs.fail(str(error) if origin.is_hand else f"{origin}: {error}")
            continue
        printer.show(AdvicePage(advised, origin))
        inputs.note(origin, score.hints if is_preference(score) else ())
    inputs.exit()


def _advised(score: Score, asked: Asked) -> Advised:
    explain_search(otherwise="" if asked.effort or asked.exact else ", so this advice rests on fewer layouts")
    if is_preference(score):
        from tallyhand.cli.advising import preference

        options.note_unused("--notation", when="on Preference")
        return preference.advised(score, asked)
    from tallyhand.cli.advising import scopone

    options.note_unused("--also", "--looked", when="on Scopone")
    return scopone.advised(cast("ScoponeScore", score), asked)


def _record_of(position: Position, game: str | None, inputs: Inputs) -> Record:
    if position.hand is None:
        raise click.UsageError("give a file ('-' is standard input), or your cards with --hand")
    if (game or _game_of(position, inputs.overrides)) == "preference":
        from tallyhand.cli.advising.preference_flags import record_of

        _refuse_beside(position, set(ONLY_SCOPONE), "Preference")
        options.refuse_other_game(inputs.overrides, CLASSIC)
    else:
        from tallyhand.cli.advising.scopone import record_of

        _refuse_beside(position, set(ONLY_PREFERENCE), "Scopone")
        options.refuse_other_game(inputs.overrides, STANDARD_RULES)
    built = FlagRecord(*record_of(position, inputs.overrides))
    inputs.reword = lambda problem: _about_flags(built.key_at(problem), problem)
    return built.record


def _game_of(position: Position, overrides: Overrides) -> str:
    """By the flags that only one game has, or else by the ranks that only one deck has."""
    cards = f"{position.hand} {position.plays or ''}"
    if any(getattr(position, name) for name in ONLY_PREFERENCE) or any(overrides.foreign_to(STANDARD_RULES)):
        return "preference"
    if any(getattr(position, name) for name in ONLY_SCOPONE) or any(overrides.foreign_to(CLASSIC)):
        return "scopone"
    if re.search("[2-6]", cards):
        return "scopone"
    if re.search("[89]|10", cards):
        return "preference"
    raise click.UsageError("these cards could be of either game; add --game preference or --game scopone")


def _refuse_beside(position: Position, names: set[str], other: str) -> None:
    for name, value in position._asdict().items():
        if name in names and value is not None:
            raise click.UsageError(f"--{name} cannot go with {other}")


def _about_flags(key: str, problem: Problem) -> str:
    flag = f"--{'hand' if key == 'hands' else key}" + (f", play {problem.play}" if problem.play else "")
    return f"{flag}: {problem.message}" if key else problem.message
