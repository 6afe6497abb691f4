"""`compare --simulate`."""

from collections.abc import Sequence

import click

from tallyhand.cli.output.printer import Printer
from tallyhand.cli.output.whole_file import whole_file
from tallyhand.cli.pages.preference.study import StudyPage, study_chart
from tallyhand.cli.simulations.run import Plan, bots_named
from tallyhand.library.simulating import study_of
from tallyhand.records.rule_choice.variations import Variation
from tallyhand.rules.preference.switches import CLASSIC
from tallyhand.rules.wording import msg


def study_rules(plan: Plan, variations: Sequence[Variation], printer: Printer, svg: str | None) -> None:
    """With `-` for the `svg`, the chart takes the place of the tables."""
    for each in variations:
        if not each.applies_to(CLASSIC):
            rule = next(iter(each.values))
            raise click.UsageError(msg("--simulate plays Preference, which has no rule {rule}", rule=rule))
    with plan.setting_up(CLASSIC, svg) as keywords:
        study = study_of(variations, plan.bots and bots_named(plan.bots), plan.players, plan.overrides, **keywords)
    plan.follow(study.setup, study.trials(plan.jobs))
    page = StudyPage(study)
    if svg == "-":
        click.echo(study_chart(page).encode(), nl=False)
        return
    printer.show(page)  # first, so that a chart that cannot be written does not cost a long run
    if svg:
        with whole_file(svg, plan.force) as file:
            file.write(study_chart(page))
