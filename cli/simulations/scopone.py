"""`simulate scopone`."""

import click

from tallyhand.cli.options import explain_search
from tallyhand.cli.output.printer import Printer
from tallyhand.cli.pages.scopone.simulate import SimulationPage
from tallyhand.cli.simulations.run import Plan, checked_before_play
from tallyhand.play.scopone import simulation
from tallyhand.play.scopone.simulation import Summary
from tallyhand.records.heading import SIMULATED
from tallyhand.records.scopone.recording import played_record
from tallyhand.records.text.printing import as_yaml
from tallyhand.rules.scopone.switches import STANDARD_RULES


def simulate(plan: Plan, printer: Printer, show_stderr: bool, notation: str) -> None:
    bots = plan.bot_names("greedy")
    if plan.players == 3:
        raise click.UsageError("Scopone is for four players")
    if len(bots) not in (1, 2, 4):
        raise click.UsageError("Scopone has two sides of two, so --bots names one bot, two or four")
    with checked_before_play(plan):
        setup = simulation.Simulation(
            tuple(bots * 2 if len(bots) == 1 else bots),
            plan.playings,
            plan.seed,
            plan.rules(STANDARD_RULES),
            plan.games,
            plan.fixed_seats,
            keep_deals=plan.save is not None,
            show_stderr=show_stderr,
        )
    if setup.searches:
        explain_search(otherwise=", and the bot 'expert:100' thinks less")

    def record_of(playing: simulation.Playing) -> str:
        south, east = (setup.teams[team] for team in playing.seating)
        note = f"{SIMULATED} {plan.seed}: South and North {south}, East and West {east}"
        return as_yaml(played_record(playing.deals, note, notation))

    summary = Summary(setup)
    plan.follow(simulation.simulate(setup, plan.jobs), summary.add, record_of)
    if plan.save != "-":
        printer.show(SimulationPage(summary))
