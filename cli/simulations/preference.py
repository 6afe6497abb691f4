"""`simulate preference`."""

from dataclasses import replace

import click

from tallyhand.cli.options import explain_search
from tallyhand.cli.output.printer import Printer
from tallyhand.cli.pages.preference.simulate import SimulationPage
from tallyhand.cli.simulations.run import Plan, checked_before_play
from tallyhand.play.preference.simulation import Playing, Simulation, playings
from tallyhand.play.preference.summary import Summary
from tallyhand.records.heading import SIMULATED
from tallyhand.records.preference.recording import played_record
from tallyhand.records.text.nodes import Mapping
from tallyhand.rules.preference.switches import CLASSIC


def simulate(plan: Plan, printer: Printer, show_stderr: bool) -> None:
    setup = replace(setup_of(plan, "simple", usual_players=3), show_stderr=show_stderr)

    def record_of(playing: Playing) -> Mapping:
        balances = map(sum, zip(*(each.gains for each in playing.outcomes), strict=True))
        return played_record(playing.deals, playing.rules, balances, f"{SIMULATED} {plan.seed}")

    summary = Summary(len(setup.bots))
    plan.follow(playings(setup, plan.jobs), summary.add, record_of)
    if plan.save != "-":
        printer.show(SimulationPage(setup, summary))


def setup_of(plan: Plan, default_bot: str, usual_players: int) -> Simulation:
    bots = plan.bot_names(default_bot)
    if len(bots) == 1:
        bots *= plan.players or usual_players
    if len(bots) not in ((plan.players,) if plan.players else (3, 4)):
        raise click.UsageError(f"--bots names {len(bots)}, but there are {plan.players or '3 or 4'} players")
    with checked_before_play(plan):
        rules, saving = plan.rules(CLASSIC), plan.save is not None
        setup = Simulation(
            rules, tuple(bots), plan.playings, plan.games, plan.seed, plan.fixed_seats, keep_deals=saving
        )
    if setup.searches:
        explain_search(otherwise=", and the bot 'expert:4' thinks less")
    return setup
