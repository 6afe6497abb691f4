"""`tallyhand compare`."""

import re
from collections.abc import Container, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, TypeAlias

import click
from click.shell_completion import CompletionItem

from tallyhand.cli import flags, options
from tallyhand.cli.ending import Status
from tallyhand.cli.hand import Hand, hand_options
from tallyhand.cli.inputs import Inputs
from tallyhand.cli.options import values_of
from tallyhand.cli.output import terminal
from tallyhand.cli.output.page import Page
from tallyhand.cli.output.printer import Printer
from tallyhand.cli.pages.preference.compare import ComparisonPage, ComparisonTotalsPage
from tallyhand.cli.pages.scopone.compare import ScoponeComparisonPage, ScoponeTotalsPage
from tallyhand.cli.totalling import show_totals, totalling
from tallyhand.library.comparing import ComparedSeason, Gist, Switches, Trial, are_conventions
from tallyhand.library.sources import Origin
from tallyhand.records.preference.comparison import Comparison
from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.records.rule_choice.presets import PRESETS, SWITCHES, switch_named
from tallyhand.records.rule_choice.variations import Variation, columns_for, read_variations
from tallyhand.records.scopone.comparison import ScoponeComparison
from tallyhand.records.spelling import keyword
from tallyhand.records.text.files import Record
from tallyhand.records.verdict import Score, Verdict, judge
from tallyhand.rules.house_rules import spelt
from tallyhand.rules.preference.switches import CLASSIC
from tallyhand.rules.wording import listed, msg

if TYPE_CHECKING:
    from tallyhand.cli.simulating import Plan

_Each: TypeAlias = Iterator[tuple[Origin, Score, Comparison | ScoponeComparison]]
"""Each comparison with its whole record, since it may be of one deal."""

_DEALS, _GAMES = 600, 60  # so that the same cards go round three or four seats evenly
_NO_NUMBER = "as-usual"
"""Stands for the number of a flag that is given without one."""
_COMMA = re.compile(r",(?![^\[(]*[\])])")
"""One that is not inside the brackets of a list."""


def _next_values(typed: str, values: tuple[str, ...]) -> list[str]:
    """What has been typed, with its last value completed to each that it does not hold yet."""
    earlier, comma, last = typed.rpartition(",")
    return [earlier + comma + value for value in values if value.startswith(last) and value not in earlier.split(",")]


def _complete_convention(_context: click.Context, _parameter: click.Parameter, typed: str) -> list[str]:
    return _next_values(typed, values_of("convention"))


def _complete_variation(_context: click.Context, _parameter: click.Parameter, typed: str) -> list[CompletionItem]:
    name, equals, rest = typed.partition("=")
    meanings = {"preset": msg("a whole set of rules")} | {each.name: each.meaning for each in SWITCHES.values()}
    matching = [name] if equals else [each for each in meanings if each.startswith(name)]
    if len(matching) == 1 and (values := tuple(PRESETS) if matching == ["preset"] else values_of(matching[0])):
        return [CompletionItem(f"{matching[0]}={each}") for each in _next_values(rest, values)]
    return [] if equals else [CompletionItem(f"{each}=", help=meanings[each]) for each in matching]


def _optional_number(text: str) -> int:
    return 0 if text == _NO_NUMBER else flags.between(1)(text)


@flags.command(
    msg(
        "Score the same deals under several rules, side by side.\n\n"
        "It says who would have gained most and from which kind of deal, gives the balances, and lists the deals on "
        "which the columns part. The columns are the whist conventions of Preference, unless --vary names other rules "
        "of either game."
    ),
    "compare friday.yaml --conventions greedy,modern-gentleman",
    "compare --total club/ --vary preset=sochi,leningrad",
    "compare friday.yaml --vary 'all-pass-prices=[1,2,3],[2,4,6]'",
    "compare --contract 6H --tricks 5 --whisters 1 --players 4",
    "compare --simulate 200 --preset sochi --vary whist-liability=full,half",
    "compare --simulate --games 60 --svg chart.svg",
)
@options.paths_argument("[FILE]...", required=False)
@flags.section(msg("What to compare"))
@flags.option(
    "--conventions",
    metavar="A,B",
    shell_complete=_complete_convention,
    help=msg("The whist conventions to compare; all five unless given."),
)
@flags.option(
    "--vary",
    metavar="SWITCH=A,B",
    multiple=True,
    shell_complete=_complete_variation,
    help=msg("Compare these values of a switch, or of 'preset'. Repeat it for every combination."),
)
@hand_options
@options.rule_options
@flags.section(options.INPUT)
@options.pick_options
@options.encoding_option
@flags.section(msg("Many games"))
@flags.option("--total", is_flag=True, help=msg("Add up each name over all the records."))
@options.same_option
@flags.section(msg("Let bots play"))
@flags.option(
    "--simulate",
    metavar="[N]",
    type=_optional_number,
    is_flag=False,
    flag_value=_NO_NUMBER,
    help=msg(
        "Let bots play N deals of Preference ({deals} unless given), four at the table unless --players is 3.",
        deals=_DEALS,
    ),
)
@flags.option("--deals", metavar="N", type=flags.between(1), help=msg("The same as --simulate N."))
@flags.option(
    "--games",
    metavar="[N]",
    type=_optional_number,
    is_flag=False,
    flag_value=_NO_NUMBER,
    help=msg("Let bots play N whole games ({games} unless given).", games=_GAMES),
)
@flags.option(
    "--bots",
    metavar="A[,B,...]",
    help=msg("Who plays. Unless given, experts play deals, and club bots of four kinds play games."),
)
@flags.option("--seed", metavar="S", type=flags.seed, help=msg("The same seed gives the same output."))
@flags.option("--svg", metavar="FILE", type=click.Path(), help=msg("Also draw the differences."))
@options.force_option
@options.jobs_option
@options.format_option
def compare(
    paths: tuple[str, ...],
    conventions: str | None,
    vary: tuple[str, ...],
    hand: Hand,
    overrides: Overrides,
    record: int | None,
    deal: int | None,
    total: bool,
    same: tuple[str, ...],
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
    variations, printer = _variations(conventions, vary), Printer(output_format)
    flags.note_unused_in_writing("--svg", svg)
    if not total:
        flags.note_unused("--same", without="--total")
    if (simulate, deals, games) != (None, None, None):
        from tallyhand.cli.simulating import SEED, Plan  # only a study needs the bots

        for flag in hand.flags_given(but=("players",)):
            raise click.UsageError(msg("{flag} cannot go with {other}", flag=flag, other="--simulate"))
        if paths or record or deal or total:
            raise click.UsageError(
                msg("--simulate deals its own cards, and takes no file, --record, --deal or --total")
            )
        flags.note_unused("--encoding", "--explicit-captures", beside="--simulate")
        playings, seed = _playings(simulate, deals, games), SEED if seed is None else seed
        plan = Plan(bots, hand.players, playings, games is not None, seed, False, jobs, overrides, force=force)
        _study(plan, variations, printer, svg)
        return

    if (bots, seed, svg) != (None, None, None):
        raise click.UsageError(msg("--bots, --seed and --svg go with --simulate"))
    flags.note_unused("--jobs", without="--simulate")
    inputs = Inputs(overrides, encoding, record, deal)
    comparisons = _comparisons(paths, hand, inputs, variations)
    if total:
        _show_totals(comparisons, same, inputs, printer)
    else:
        for origin, _, each in comparisons:
            if each.scores:
                printer.show(
                    ComparisonPage(each, origin)
                    if isinstance(each, Comparison)
                    else ScoponeComparisonPage(each, origin)
                )
    inputs.exit()


def _variations(conventions: str | None, vary: Sequence[str]) -> list[Variation]:
    try:
        variations = read_variations(None if conventions is None else conventions.split(","), map(_varied, vary))
    except ValueError as error:
        raise click.UsageError(str(error)) from None
    for each in variations:
        is_list = each.switch in SWITCHES and SWITCHES[each.switch].is_list
        typed = [key.partition("=")[2] for key in each.values]
        if is_list and len(typed) > 1 and all(map(str.isdecimal, typed)):
            example = f"'{each.switch}=[{','.join(typed)}]'"
            terminal.note(
                msg("each number is a column of its own; a list goes in brackets, as in {example}", example=example)
            )
    return variations


def _varied(text: str) -> tuple[str, list[str]]:
    """A switch with no values takes all its words."""
    name, _, values = (part.strip() for part in text.partition("="))
    if "=" in values:
        raise ValueError(msg("--vary takes one switch, not {text}; give --vary again for each", text=repr(text)))
    if values:
        return name, _COMMA.split(values)
    if keyword(name) == "preset":
        raise ValueError(
            msg("--vary takes {name}=A,B, with presets of one game: {presets}", name=name, presets=", ".join(PRESETS))
        )
    if (switch := SWITCHES[switch_named(name)]).numbers:
        raise ValueError(msg("--vary takes {name}=A,B, where each is {allowed}", name=name, allowed=switch.allowed))
    return name, list(values_of(switch.name))


def _playings(simulate: int | None, deals: int | None, games: int | None) -> int:
    """The number may follow any of the three flags."""
    if deals is not None and games is not None:
        raise click.UsageError(msg("give --deals or --games, not both"))
    numbers = {number for number in (simulate, deals, games) if number}
    if len(numbers) > 1:
        flag = "--deals" if games is None else "--games"
        raise click.UsageError(
            msg("--simulate and {flag} give two numbers; write --simulate {flag} {n}", flag=flag, n=deals or games)
        )
    return numbers.pop() if numbers else _DEALS if games is None else _GAMES


def _comparisons(paths: Sequence[str], hand: Hand, inputs: Inputs, variations: Sequence[Variation]) -> _Each:
    """Each variation applies to the records of its own game. A record to which none applies is passed over."""

    def under(record: Record, overrides: Overrides) -> Record:
        return record if paths else hand.record_under(overrides)

    def judged(record: Record, overrides: Overrides) -> Verdict:
        return judge(under(record, overrides), overrides)

    given, of_conventions = inputs.overrides, are_conventions(variations)
    unapplied, advised, any_scored = list(variations), list[Switches](), False
    for record in hand.records(paths, inputs):
        trial = Trial(partial(judged, record), given, variations)
        inputs.overrides = trial.own_flags()
        for origin, own in inputs.scores([under(record, inputs.overrides)]):
            unapplied, any_scored = [each for each in unapplied if not each.applies_to(own.rules)], True
            if not any(each.applies_to(own.rules) for each in variations):
                why = (
                    msg("whist conventions belong to Preference")
                    if of_conventions
                    else msg("none of its rules is varied")
                )
                inputs.note(origin, [msg("{game} is passed over: {why}", game=own.rules.game, why=why)])
                inputs.remark("other-game", origin)
                continue
            comparison = trial.compared(own, inputs.deal)
            if comparison.refusals:
                inputs.status = max(inputs.status, Status.RECORD_ERROR)
                inputs.report(dict.fromkeys(each for found in comparison.refusals.values() for each in found))
                inputs.note(origin, _advice(trial, own, comparison.refusals, advised))
            if comparison.mismatches:
                inputs.count(origin, comparison.mismatches, None)
                inputs.report(dict.fromkeys(comparison.mismatches))
            yield origin, own, comparison
            inputs.note_score(origin, comparison.own)
            if not of_conventions:
                inputs.note(origin, (note for score in comparison.scores.values() for note in score.notes))
    for each in unapplied if any_scored and not inputs.left_out else ():
        if of_conventions:
            inputs.fail(msg("there is no record of Preference here; --vary compares the rules of Scopone"))
        else:
            inputs.fail(msg("{flag} is a rule of the other game, and was not applied", flag=next(iter(each.values))))


def _advice(trial: Trial, own: Score, refusing: Container[str], advised: list[Switches]) -> Iterator[str]:
    """Each set of switches is searched for and told once, and is then among the `advised`."""
    for column in columns_for(own.rules, trial.variations):
        is_new = column.key in refusing and not any(trial.can_score(column, switches) for switches in advised)
        if is_new and (switches := trial.dropped_switches(own, column)):
            advised.append(switches)
            yield msg(
                "{column} lacks a rule that was played; {flags} keeps it in every column",
                column=column.key,
                flags=" ".join(f"--set {name}={spelt(value)}" for name, value in switches),
            )


def _show_totals(comparisons: _Each, same: Sequence[str], inputs: Inputs, printer: Printer) -> None:
    gists, pages = {}, list[Page]()
    with totalling(inputs, same) as total:
        for origin, whole, each in comparisons:
            if each.refusals:
                inputs.remark("unscored", origin)
                terminal.note(
                    msg(
                        "{record} is left out of every column: it cannot be scored under {columns}",
                        record=origin,
                        columns=listed(each.refusals),
                    )
                )
            else:
                gists[total.add(each.own, whole)] = Gist.of(each, total.names)
    if total.preference.records:
        pages.append(ComparisonTotalsPage(ComparedSeason(total.preference, gists)))
    if total.scopone.records:
        pages.append(ScoponeTotalsPage(ComparedSeason(total.scopone, gists)))
    show_totals(pages, total, printer)


def _study(plan: "Plan", variations: Sequence[Variation], printer: Printer, svg: str | None) -> None:
    """With `-` for the `svg`, the chart takes the place of the tables."""
    from tallyhand.cli.output.files import whole_file
    from tallyhand.cli.pages.preference.study import StudyPage, study_chart
    from tallyhand.cli.simulating import bots_named
    from tallyhand.library.simulating import study_of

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
