"""`tallyhand advise`."""

import re
from collections.abc import Iterable
from functools import partial
from typing import Any

import click

from tallyhand.cli import flags, options
from tallyhand.cli.inputs import Inputs
from tallyhand.cli.options import explain_search
from tallyhand.cli.output import terminal
from tallyhand.cli.output.printer import Printer
from tallyhand.cli.pages.advise import AdvicePage
from tallyhand.cli.position import Position, record_of
from tallyhand.library.sources import FLAGS, Origin
from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.records.scopone.scored import ScoponeScore
from tallyhand.records.scopone.words import DECKS
from tallyhand.records.verdict import Score
from tallyhand.rules.scopone.deck import STANDARD
from tallyhand.rules.scopone.lying import Lying
from tallyhand.rules.wording import joined, msg


def _pair(text: str) -> tuple[int, int]:
    if found := re.fullmatch(r"([0-9]{1,4})[-–:,\s]+([0-9]{1,4})", text.strip()):
        return int(found[1]), int(found[2])
    raise click.BadParameter(msg("{text!r} is not two numbers, as in 2,1", text=text))


@flags.command(
    msg(
        "Advise the player in turn, from only what they may know.\n\n"
        "It takes the unfinished last deal of a record, or a position from flags. Each option is tried on the same "
        "layouts of the unseen cards, and gets its worth in this deal under the table's rules, with a reason. "
        "Its 95% interval covers the luck of the layouts, and not the assumptions.\n\n"
        "In Preference you are taken to play on as the bot 'expert' would, and the others as --opponents says. With "
        "none named, the table is judged from the record so far, and may be bold, plain, cautious or expert. A chance "
        "is that at the table, if the cards are played. Only likely calls and discards are weighed.\n\n"
        "In Scopone all four play on by rules of thumb, and near the end with open cards. Points are the side's less "
        "the other's, weighed by the score of the match if it is given. A risk is that the next player can do it."
    ),
    'advise --hand "♠AKJ9 ♣A8 ♦KQ7 ♥9" --preset sochi',
    'advise --hand "♠J97 ♣987 ♦98 ♥J7" --contract misere --discard "AH KD"',
    'advise --hand "♠A8 ♣Q97 ♦K98 ♥J7" --seat 2 --declarer 1 --contract 6H',
    'advise --hand "7D AH 3S 3C 5S JD QC KH KS" --table "2H 4S 7C KD"',
    'advise --hand "7D 3S QC KH" --table "2H 4S" --seat 2 --gone "7S 7C" --score 9,7',
    "advise friday.yaml",
)
@options.paths_argument("[FILE]", required=False)
@flags.section(msg("Your position"))
@flags.option("--hand", metavar="CARDS", help=msg("Your cards, in place of a file."))
@flags.option("--game", type=options.game_type, help=msg("Where the cards could be of either."))
@flags.option("--seat", metavar="N", type=flags.between(1, 4), help=msg("Yours, from 1 for whoever plays first."))
@flags.option("--plays", metavar="CARDS", help=msg("All the plays of the deal so far."))
@flags.section(msg("A position of Preference"))
@flags.option("--auction", metavar="CALLS", help=msg("The calls so far, from seat 1 on."))
@flags.option("--talon", metavar="CARDS", help=msg("Its cards, as far as they are turned."))
@flags.option("--discard", metavar="CARDS", help=msg("The two that you put away."))
@flags.option("--contract", metavar="BID", help=msg("6S to 10NT, misere or all-pass."))
@flags.option("--declarer", metavar="SEAT", type=flags.between(1, 3), help=msg("With no auction; you unless given."))
@flags.option("--whists", metavar="WORDS", help=msg("The defenders' answers so far, as in 'pass whist closed'."))
@flags.option(
    "--players", metavar="3|4", type=flags.between(3, 4), help=msg("3 unless given; with 4 the dealer rests.")
)
@flags.option("--partner", metavar="CARDS", help=msg("The other defender's hand, where it lies open."))
@flags.option(
    "--left", metavar="CARDS", help=msg("For the declarer in open play: the hand that plays next after yours.")
)
@flags.option("--right", metavar="CARDS", help=msg("And the other."))
@flags.section(msg("A position of Scopone"))
@flags.option("--table", metavar="CARDS", help=msg("As it lies now; with --plays, as it was dealt."))
@flags.option("--gone", metavar="CARDS", help=msg("With no --plays: the cards that you saw taken, or some of them."))
@flags.option("--ours", metavar="CARDS", help=msg("Those that you know your side took."))
@flags.option("--theirs", metavar="CARDS", help=msg("Those that you know the other side took."))
@flags.option("--sweeps", metavar="N,N", type=_pair, help=msg("Those of this deal, your side's first."))
@flags.option(
    "--took-last",
    type=click.Choice(["us", "them"], case_sensitive=False),
    help=msg("The side that made the last capture."),
)
@flags.option("--score", metavar="N,N", type=_pair, help=msg("The match before this deal, your side first."))
@options.notation_option
@flags.section(options.INPUT)
@options.record_option
@flags.option("--player", metavar="NAME", help=msg("In a record, the declarer rather than the player in turn."))
@flags.option(
    "--looked", is_flag=True, help=msg("In a record: the player has seen their cards, and cannot call blind.")
)
@options.encoding_option
@flags.section(options.SEARCH)
@flags.option("--also", metavar="MOVE", multiple=True, help=msg("Weigh this call or discard too, however unlikely."))
@flags.option("--exact", is_flag=True, help=msg("Preference: solve every layout with open cards, 184,756 at most."))
@options.effort_options
@options.jobs_option
@options.rule_options
@options.format_option
def advise(
    paths: tuple[str, ...],
    game: str | None,
    record: int | None,
    overrides: Overrides,
    output_format: str,
    encoding: str | None,
    **given: Any,
) -> None:
    # These load the search, which the list of commands does without.
    from tallyhand.cli.pages.preference import advise as preference
    from tallyhand.cli.pages.scopone import advise as scopone
    from tallyhand.library.advising import Asked, NoAdviceError, preference_advice, scopone_advice

    inputs, printer = Inputs(overrides, encoding, record, None, hushed="unfinished-deal"), Printer(output_format)
    position = Position(*(given[name] for name in Position._fields))
    asked = Asked(**{name: given[name] for name in Asked._fields if name in given}, open_to=position.open_to)
    for flag in flags.given("--stake"):
        terminal.note(msg("{flag} has no effect on advice, which is in whists or points", flag=flag))
    if not asked.exact:
        flags.note_unused("--jobs", without="--exact")
    elif asked.opponents:
        terminal.note(msg("{flag} has no effect with --exact, where all play their best", flag="--opponents"))
    positions: Iterable[tuple[Origin, Score | Lying]]
    if paths:
        for flag in position._replace(notation=None).given(Position._fields):
            raise click.UsageError(
                msg("{flag} cannot go with the file {file!r}; put a list in quotes", flag=flag, file=paths[0])
            )
        for flag in flags.given("--game"):
            terminal.note(msg("{flag} has no effect with a file", flag=flag))
        positions = inputs.scores(inputs.records(paths))
    else:
        for flag in flags.given("--record", "--player", "--looked", "--encoding"):
            terminal.note(msg("{flag} has no effect without a file", flag=flag))
        told, asked = record_of(position, game, inputs), asked._replace(looked=True, player=None)
        positions = [(Origin(FLAGS, 1), told)] if isinstance(told, Lying) else inputs.scores([told])
    for origin, score in positions:
        if asked.effort or asked.exact:
            explain_search()
        else:
            explain_search(
                msg(
                    "searching in plain Python; the extra 'fast' makes long work tens of times quicker, "
                    "so this advice rests on fewer layouts"
                )
            )
        try:
            if isinstance(score, ScoponeScore | Lying):
                for flag in flags.given("--also", "--looked", "--opponents"):
                    terminal.note(msg("{flag} has no effect on Scopone", flag=flag))
                own = STANDARD if isinstance(score, Lying) else score.notation
                notation = DECKS[position.notation].names if position.notation else own
                printer.show(AdvicePage(scopone.in_words(*scopone_advice(score, asked), notation), asked.seed, origin))
            else:
                for flag in flags.given("--notation"):
                    terminal.note(msg("{flag} has no effect on Preference", flag=flag))
                found = preference_advice(score, asked, partial(terminal.progress, msg("layouts solved")))
                advised = preference.in_words(*found)
                if position.partner and position.seat and advised.player != score.players[position.seat - 1]:
                    terminal.note(
                        msg("the card is not yours to choose, so this is the advice for {name}", name=advised.player)
                    )
                printer.show(AdvicePage(advised, asked.seed, origin))
                inputs.note(origin, score.hints)
        except NoAdviceError as error:
            inputs.fail(joined(": ", ["" if origin.is_hand else str(origin), str(error)]))
    inputs.exit()
