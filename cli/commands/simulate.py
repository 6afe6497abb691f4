"""`tallyhand simulate`."""

from functools import partial

import click

from tallyhand.cli import flags, options
from tallyhand.cli.output import terminal
from tallyhand.cli.output.printer import Printer
from tallyhand.cli.simulating import SEED, Plan, bots_named, built_in_bots
from tallyhand.play.bots import PREFIX
from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.rules.wording import msg

_DEALS = 1200  # so that the same cards go round two, three or four seats evenly


def complete_bot(context: click.Context, _parameter: click.Parameter, typed: str) -> list[str]:
    earlier, comma, last = typed.rpartition(",")
    names = dict.fromkeys(name for game in options.games_typed(context) for name in (*built_in_bots(game), PREFIX))
    return [earlier + comma + name for name in names if name.startswith(last)]


@flags.command(
    msg(
        "Let bots play many deals or games, and give statistics with 95% intervals.\n\n"
        "Each deal is played again with the bots in the other seats, which cancels the luck of the cards; every "
        "playing counts towards N.\n\n"
        "A bot named exec:COMMAND is a program of your own. For each decision it reads one line of JSON, and within "
        'ten seconds prints one line: an element of that object\'s "legal".'
    ),
    "simulate scopone --bots expert,greedy --deals 200",
    "simulate preference --players 4 --games 2 --save games.yaml",
    'simulate scopone --bots "exec:python3 my_bot.py,greedy"',
)
@click.argument("game", type=options.game_type)
@flags.section(msg("The bots"))
@flags.option(
    "--bots",
    metavar="A[,B,...]",
    shell_complete=complete_bot,
    help=msg(
        "One for all, for each player, or for each side of Scopone: random, greedy (Scopone's default), "
        "simple (Preference's), club (Preference; also club:bold, :cautious, :strong, :weak), expert, "
        "expert:EFFORT or exec:COMMAND."
    ),
)
@flags.option("--players", metavar="3|4", type=flags.between(3, 4), help=msg("Preference: 3, or as many as the bots."))
@flags.option("--fixed-seats", is_flag=True, help=msg("Do not play each deal again with the bots in the other seats."))
@flags.option("--show-stderr", is_flag=True, help=msg("Show what exec: bots write to their standard error."))
@flags.section(msg("The run"))
@flags.option(
    "--deals",
    metavar="N",
    type=flags.between(1),
    help=msg("Play N single deals ({deals} unless given).", deals=_DEALS),
)
@flags.option("--games", metavar="N", type=flags.between(1), help=msg("Play N whole games instead."))
@flags.option(
    "--seed",
    metavar="S",
    type=flags.seed,
    default=SEED,
    help=msg("The same seed gives the same output ({seed} unless given).", seed=SEED),
)
@options.jobs_option
@options.rule_options
@flags.section(options.OUTPUT)
@options.format_option
@flags.option("--save", metavar="FILE", type=click.Path(), help=msg("Write every playing as a card-by-card record."))
@options.notation_option
@options.force_option
def simulate(
    game: str,
    bots: str | None,
    players: int | None,
    deals: int | None,
    games: int | None,
    seed: int,
    fixed_seats: bool,
    save: str | None,
    notation: str | None,
    force: bool,
    show_stderr: bool,
    jobs: int,
    overrides: Overrides,
    output_format: str,
) -> None:
    # The list of commands, and `play`, do without the bots of both games.
    from tallyhand.cli.pages.simulate import PreferenceFigures, ScoponeFigures
    from tallyhand.library.simulating import RUNS, ScoponeRun

    if deals and games:
        raise click.UsageError(msg("give --deals or --games, not both"))
    flags.note_unused_in_writing("--save", save)
    plan = Plan(bots, players, games or deals or _DEALS, bool(games), seed, fixed_seats, jobs, overrides, save, force)
    for flag in flags.given("--explicit-captures"):
        terminal.note(msg("{flag} has no effect on a simulation, which reads no record", flag=flag))
    if save is None:
        flags.note_unused("--notation", without="--save")
    if PREFIX not in (bots or ""):
        for flag in flags.given("--show-stderr"):
            terminal.note(msg("{flag} has no effect without an exec: bot", flag=flag))
    if notation and game != "scopone":
        raise click.UsageError(msg("--notation is for Scopone"))
    kind = RUNS[game]
    with plan.setting_up(kind.usual_rules, save) as keywords:
        names = bots_named(bots or kind.usual_bot)
        run = kind(names, players, overrides, keep_deals=save is not None, show_stderr=show_stderr, **keywords)
    if isinstance(run, ScoponeRun):
        plan.follow(run.setup, run.playings(jobs), partial(run.record_of, notation=notation or "standard"))
    else:
        plan.follow(run.setup, run.playings(jobs), run.record_of)
    if save != "-":
        Printer(output_format).show(ScoponeFigures(run) if isinstance(run, ScoponeRun) else PreferenceFigures(run))
