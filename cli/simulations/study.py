"""`compare --simulate`."""

from collections.abc import Sequence
from dataclasses import replace

import click

from tallyhand.cli.output.printer import Printer
from tallyhand.cli.output.whole_file import check_writable, whole_file
from tallyhand.cli.pages.preference.study import StudyPage, study_chart
from tallyhand.cli.simulations.preference import setup_of
from tallyhand.cli.simulations.run import Plan
from tallyhand.play.preference.study import Study, in_effect, trials
from tallyhand.records.rule_choice.variations import Variation, columns_for
from tallyhand.rules.preference.conventions import CONVENTIONS
from tallyhand.rules.preference.switches import CLASSIC

CLUB = ("club:strong", "club:bold", "club:cautious", "club")
"""Who plays whole games, unless told. A table of three does without the last."""


def study_rules(plan: Plan, variations: Sequence[Variation], printer: Printer, svg: str | None) -> None:
    """With `-` for the `svg`, the chart takes the place of the tables."""
    if svg not in (None, "-"):
        check_writable(str(svg), plan.force)
    study = _study_of(plan, variations)
    plan.follow(trials(study.setup, study.columns, plan.jobs), study.add)
    page = StudyPage(study)
    if svg == "-":
        click.echo(study_chart(page).encode(), nl=False)
        return
    printer.show(page)  # first, so that a chart that cannot be written does not cost a long run
    if svg:
        with whole_file(svg, plan.force) as file:
            file.write(study_chart(page))


def _study_of(plan: Plan, variations: Sequence[Variation]) -> Study:
    for each in variations:
        if not each.applies_to(CLASSIC):
            raise click.UsageError(f"--simulate plays Preference, which has no rule {next(iter(each.values))}")
    bots = ",".join(CLUB[: plan.players]) if plan.games else "expert"
    # One kind of bot in every seat gains nothing from playing the same cards again, so each playing gets new ones.
    setup = setup_of(plan._replace(fixed_seats=len(set(plan.bot_names(bots))) == 1), bots, usual_players=4)
    columns = {each.key: each.on_top_of(plan.overrides).in_force(CLASSIC) for each in columns_for(CLASSIC, variations)}
    # Choosing among the conventions of single deals changes no figure: each is held against the rules' own.
    is_a_choice = len(columns) == 1 or (not setup.games and columns.keys() <= CONVENTIONS.keys())
    if not is_a_choice and in_effect(setup.rules) not in map(in_effect, columns.values()):
        setup = replace(setup, rules=next(iter(columns.values())))  # nobody asked about rules that have no column
    return Study(replace(setup, cards_by_turn=True), columns)
