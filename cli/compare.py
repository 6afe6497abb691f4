"""`tallyhand compare`."""

from collections.abc import Iterable, Iterator

import click

from tallyhand.cli import flags, options
from tallyhand.cli.hand import Hand, hand_options
from tallyhand.cli.inputs import Inputs
from tallyhand.cli.origin import Origin
from tallyhand.cli.output.printer import Printer
from tallyhand.cli.pages.preference.side_by_side import ComparisonPage, ComparisonTotalsPage
from tallyhand.records.preference.comparison import Comparison
from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.records.text.source import Record


@click.command(
    short_help="Settle Preference deals under each whist convention.",
    epilog=options.examples(
        "compare friday.yaml",
        "compare --contract 6H --tricks 5 --whisters 1 --players 4",
        "compare --simulate 200 --preset sochi",
    ),
)
@options.paths_argument("[FILE]...", required=False)
@hand_options(scopone=False)
@options.rule_options
@options.pick_options
@click.option("--total", is_flag=True, help="Add up each name over all the records.")
@click.option(
    "--simulate",
    "deals",
    metavar="N",
    type=options.between(1),
    help="Let bots play N deals instead, four at the table unless --players is 3.",
)
@click.option("--bots", metavar="A[,B,...]", help="With --simulate: who plays; experts unless given.")
@click.option("--seed", metavar="S", type=int, help="With --simulate: the same seed gives the same output.")
@options.jobs_option
@options.format_option
@options.encoding_option
def compare(
    paths: tuple[str, ...],
    hand: Hand,
    overrides: Overrides,
    record: int | None,
    deal: int | None,
    total: bool,
    deals: int | None,
    bots: str | None,
    seed: int | None,
    jobs: int,
    output_format: str,
    encoding: str | None,
) -> None:
    """Settle the same Preference deals under each whist convention.

    It puts greedy, normal, gentleman, predator and modern-gentleman side by side, with each player's difference from
    the record's own convention, and shows the deals on which they part.
    """
    inputs, printer = Inputs(overrides, encoding, record, deal), Printer(output_format)
    if deals is not None:
        from tallyhand.cli.simulations.preference import study_conventions

        hand.refuse_beside("--simulate", but=("players",))
        if paths or record or deal or total:
            raise click.UsageError("--simulate deals its own cards, and takes no file, --record, --deal or --total")
        flags.note_unused("--encoding", when="with --simulate")
        study_conventions(deals, bots, hand.players, seed, jobs, overrides, printer)
        return
    if bots is not None or seed is not None:
        raise click.UsageError("--bots and --seed go with --simulate")
    flags.note_unused("--jobs", when="without --simulate")
    comparisons = _comparisons(inputs, hand.records(paths, inputs))
    if total:
        totals = ComparisonTotalsPage(each for _, each in comparisons)
        if totals.own.records:
            totals.left_out = inputs.left_out
            printer.show(totals)
    else:
        for origin, each in comparisons:
            printer.show(ComparisonPage(each, origin))
    inputs.exit()


def _comparisons(inputs: Inputs, records: Iterable[Record]) -> Iterator[tuple[Origin, Comparison]]:
    for origin, score in inputs.preference_scores(records, "whist conventions belong to Preference"):
        comparison = Comparison.of(score, inputs.deal)
        yield origin, comparison
        inputs.note_score(origin, comparison.own)
