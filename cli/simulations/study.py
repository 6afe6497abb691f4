"""`compare --simulate`."""

from collections.abc import Sequence
from dataclasses import replace

import click

from tallyhand.cli.output.printer import Printer
from tallyhand.cli.pages.preference.study_results import StudyPage
from tallyhand.cli.simulations.preference import setup_of
from tallyhand.cli.simulations.run import Plan
from tallyhand.play.preference.study import Study
from tallyhand.play.preference.trials import trials
from tallyhand.records.rule_choice.variations import Variation, columns_for
from tallyhand.rules.preference.switches import CLASSIC


def study_rules(plan: Plan, variations: Sequence[Variation], printer: Printer) -> None:
    for each in variations:
        if not each.applies_to(CLASSIC):
            raise click.UsageError(f"--simulate plays Preference, which has no rule {next(iter(each.values))}")
    # One kind of bot in every seat gains nothing from playing the same cards again, so each playing gets new ones.
    plan = plan._replace(fixed_seats=len(set(plan.bot_names("expert"))) == 1)
    setup = setup_of(plan, "expert", usual_players=4)
    columns = {each.key: each.on_top_of(plan.overrides).in_force(CLASSIC) for each in columns_for(CLASSIC, variations)}
    presets = {rules.preset for rules in columns.values()}
    if plan.overrides.preset is None and len(presets) > 1 and setup.rules.preset not in presets:
        setup = replace(setup, rules=next(iter(columns.values())))  # nobody asked about the default preset
    study = Study(setup, columns)
    plan.follow(trials(setup, columns, plan.jobs), study.add)
    printer.show(StudyPage(study))
