"""`tallyhand replay`."""

from dataclasses import replace

from tallyhand.cli import flags, options
from tallyhand.cli.inputs import Inputs
from tallyhand.cli.options import explain_search
from tallyhand.cli.output import terminal
from tallyhand.cli.output.printer import Printer
from tallyhand.cli.pages.hindsight import hindsight
from tallyhand.cli.pages.preference.replay import PreferenceReplay
from tallyhand.cli.pages.replay import Wishes
from tallyhand.cli.pages.scopone.replay import ScoponeReplay
from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.records.scopone.scored import ScoponeScore
from tallyhand.records.scopone.words import DECKS
from tallyhand.rules.wording import joined, msg


@flags.command(
    msg(
        "Show recorded deals play by play, with the state of the table and the score.\n\n"
        "If a play is illegal, it shows everything up to that play and then the problem."
    ),
    "replay friday.yaml --deal 3 --hands --step",
    "replay friday.yaml --review",
    "replay friday.yaml --review --fair --player Anna",
)
@options.paths_argument("FILE")
@flags.section(options.INPUT)
@options.pick_options
@options.encoding_option
@flags.section(msg("Review"))
@flags.option("--review", is_flag=True, help=msg("Mark the plays that cost something, in hindsight."))
@flags.option("--fair", is_flag=True, help=msg("Review every decision by what its player knew, not in hindsight."))
@flags.option("--player", metavar="NAME", help=msg("With --fair: only this player's decisions."))
@options.effort_options
@options.rule_options
@flags.section(options.OUTPUT)
@flags.option("--hands", is_flag=True, help=msg("Show what each player still holds."))
@flags.option("--step", is_flag=True, help=msg("On a terminal, wait for a key after each play."))
@options.notation_option
@options.format_option
def replay(
    paths: tuple[str, ...],
    record: int | None,
    deal: int | None,
    hands: bool,
    step: bool,
    review: bool,
    fair: bool,
    player: str | None,
    effort: int | None,
    opponents: str | None,
    seed: int,
    notation: str | None,
    overrides: Overrides,
    output_format: str,
    encoding: str | None,
) -> None:
    inputs, printer = Inputs(overrides, encoding, record, deal), Printer(output_format, step)
    if not printer.step:
        for flag in flags.given("--step"):
            terminal.note(msg("{flag} has no effect unless a table is printed on a terminal", flag=flag))
    if output_format not in ("table", "markdown"):
        for flag in flags.given("--notation"):
            terminal.note(
                msg("{flag} has no effect on JSON and CSV, whose cards are always in standard notation", flag=flag)
            )
    if not fair:
        flags.note_unused("--player", "--effort", "--seed", "--opponents", without="--fair")
    for origin, verdict in inputs.verdicts(inputs.records(paths)):
        if score := verdict.partial:
            wishes = Wishes(inputs.deal, hands, None, scored=verdict.score is not None)
            if fair and wishes.scored:
                # These load the search.
                from tallyhand.cli.pages.fair_review import fair_review
                from tallyhand.library.advising import Asked, NoAdviceError

                explain_search()
                try:
                    wishes = wishes._replace(review=fair_review(score, Asked(seed, effort, player, opponents)))
                except NoAdviceError as error:
                    inputs.fail(joined(": ", [str(origin), str(error)]))
                    continue
            elif review and wishes.scored:
                explain_search(hint="")
                wishes = wishes._replace(review=hindsight(score))
            if isinstance(score, ScoponeScore):
                shown = replace(score, notation=DECKS[notation].names) if notation else score
                printer.show(ScoponeReplay(shown, origin, wishes))
            else:
                if notation:
                    inputs.note(origin, [msg("--notation has no effect on Preference")])
                printer.show(PreferenceReplay(score, origin, wishes))
        inputs.report(verdict.problems)
        if verdict.score:
            inputs.note_score(origin, verdict.score.only(inputs.deal) if inputs.deal else verdict.score)
    inputs.exit()
