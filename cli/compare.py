"""`tallyhand compare`."""

import click

from tallyhand.cli import flags, options
from tallyhand.cli.column_options import column_options
from tallyhand.cli.hand import Hand, hand_options
from tallyhand.cli.inputs import Inputs
from tallyhand.cli.output.printer import Printer
from tallyhand.cli.season.same import Same, same_option
from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.records.rule_choice.variations import Variation

DEALS, GAMES = 600, 60  # so that the same cards go round three or four seats evenly
_NO_NUMBER = "as many as usual"
"""Stands for the number of a flag that is given without one."""


def _optional_number(text: str) -> int:
    return 0 if text == _NO_NUMBER else options.between(1)(text)


def _playings(simulate: int | None, deals: int | None, games: int | None) -> int:
    """The number may follow any of the three flags."""
    if deals is not None and games is not None:
        raise click.UsageError("give --deals or --games, not both")
    numbers = {number for number in (simulate, deals, games) if number}
    if len(numbers) > 1:
        flag = "--deals" if games is None else "--games"
        raise click.UsageError(f"--simulate and {flag} give two numbers; write --simulate {flag} {deals or games}")
    return numbers.pop() if numbers else DEALS if games is None else GAMES


@click.command(
    short_help="Score the same deals under each whist convention, or any rules.",
    epilog=options.examples(
        "compare friday.yaml --conventions greedy,modern-gentleman",
        "compare --total club/ --vary preset=sochi,leningrad",
        "compare friday.yaml --vary 'all-pass-prices=[1,2,3],[2,4,6]'",
        "compare --contract 6H --tricks 5 --whisters 1 --players 4",
        "compare --simulate 200 --preset sochi --vary whist-liability=full,half",
        "compare --simulate --games 60 --svg chart.svg",
    ),
)
@options.paths_argument("[FILE]...", required=False)
@column_options
@hand_options(scopone=True)
@options.rule_options
@options.pick_options
@click.option("--total", is_flag=True, help="Add up each name over all the records.")
@same_option
@click.option(
    "--simulate",
    metavar="[N]",
    type=_optional_number,
    is_flag=False,
    flag_value=_NO_NUMBER,
    help=f"Let bots play N deals of Preference ({DEALS} unless given), four at the table unless --players is 3.",
)
@click.option("--deals", metavar="N", type=options.between(1), help="The same as --simulate N.")
@click.option(
    "--games",
    metavar="[N]",
    type=_optional_number,
    is_flag=False,
    flag_value=_NO_NUMBER,
    help=f"Let bots play N whole games ({GAMES} unless given).",
)
@click.option(
    "--bots",
    metavar="A[,B,...]",
    help="With --simulate: who plays. Unless given, experts play deals, and club bots of four kinds play games.",
)
@click.option("--seed", metavar="S", type=int, help="With --simulate: the same seed gives the same output.")
@click.option("--svg", metavar="FILE", type=click.Path(), help="With --simulate: also draw the differences.")
@options.force_option
@options.jobs_option
@options.format_option
@options.encoding_option
def compare(
    paths: tuple[str, ...],
    variations: list[Variation],
    hand: Hand,
    overrides: Overrides,
    record: int | None,
    deal: int | None,
    total: bool,
    same: Same,
    simulate: int | None,
    deals: int | None,
    games: int | None,
    bots: str | None,
    seed: int | None,
    svg: str | None,
    force: bool,
    jobs: int,
    output_format: str,
    encoding: str | None,
) -> None:
    """Score the same deals under several rules, side by side.

    It says who would have gained most and from which kind of deal, gives the balances, and lists the deals on which
    the columns part. The columns are the whist conventions of Preference, unless --vary names other rules of either
    game.
    """
    printer = Printer(output_format)
    flags.note_unused_in_writing("--svg", svg)
    if not total:
        flags.note_unused("--same", when="without --total")
    if (simulate, deals, games) != (None, None, None):
        from tallyhand.cli.simulations.run import SEED, Plan
        from tallyhand.cli.simulations.study import study_rules

        hand.refuse_beside("--simulate", but=("players",))
        if paths or record or deal or total:
            raise click.UsageError("--simulate deals its own cards, and takes no file, --record, --deal or --total")
        flags.note_unused("--encoding", "--explicit-captures", when="with --simulate")
        playings, seed = _playings(simulate, deals, games), SEED if seed is None else seed
        plan = Plan(bots, hand.players, playings, games is not None, seed, False, jobs, overrides, force=force)
        study_rules(plan, variations, printer, svg)
        return
    from tallyhand.cli.comparisons import Comparisons

    if (bots, seed, svg) != (None, None, None):
        raise click.UsageError("--bots, --seed and --svg go with --simulate")
    flags.note_unused("--jobs", when="without --simulate")
    inputs = Inputs(overrides, encoding, record, deal)
    comparisons = Comparisons(paths, hand, inputs, variations)
    if total:
        comparisons.show_totals(printer, same)
    else:
        comparisons.show_each(printer)
    inputs.exit()
