"""`tallyhand compare`."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial, wraps
from typing import Any

import click
from click.shell_completion import CompletionItem

from tallyhand.cli import options
from tallyhand.cli.ending import Status
from tallyhand.cli.hand import Hand, hand_options
from tallyhand.cli.inputs import Inputs
from tallyhand.cli.options import together, values_of
from tallyhand.cli.output import terminal
from tallyhand.cli.output.page import Page
from tallyhand.cli.output.printer import Printer
from tallyhand.cli.pages.preference.compare import ComparisonPage, ComparisonTotalsPage
from tallyhand.cli.pages.scopone.compare import ScoponeComparisonPage, ScoponeTotalsPage
from tallyhand.cli.season.same import Same, same_option
from tallyhand.cli.season.tallying import show_totals, tallying
from tallyhand.library.compared_totals import ComparedTotals, Gist
from tallyhand.library.comparing import Judging, Switches, can_score, compared, dropped_switches, own_flags
from tallyhand.library.season.sittings import Sitting
from tallyhand.library.season.tally import PreferenceTotals, ScoponeTotals
from tallyhand.library.sources import Origin
from tallyhand.records.preference.comparison import Comparison
from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.records.rule_choice.presets import PRESETS, SWITCHES, switch_named
from tallyhand.records.rule_choice.variations import Column, Variation, columns_for, read_variations
from tallyhand.records.scopone.comparison import ScoponeComparison
from tallyhand.records.text.files import Record
from tallyhand.records.values.spelling import keyword
from tallyhand.records.verdict import Score, Verdict, judge
from tallyhand.rules.house_rules import spelt
from tallyhand.rules.wording import listed

# MERGED `--conventions` and `--vary`, which choose the columns of `compare`.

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
    meanings = {"preset": "a whole set of rules"} | {each.name: each.meaning for each in SWITCHES.values()}
    matching = [name] if equals else [each for each in meanings if each.startswith(name)]
    if len(matching) == 1 and (values := tuple(PRESETS) if matching == ["preset"] else values_of(matching[0])):
        return [CompletionItem(f"{matching[0]}={each}") for each in _next_values(rest, values)]
    return [] if equals else [CompletionItem(f"{each}=", help=meanings[each]) for each in matching]


def _varied(text: str) -> tuple[str, list[str]]:
    name, _, values = text.partition("=")
    if not values.strip():
        return name, _every_value(name.strip())
    if "=" in values:
        raise click.UsageError(f"--vary takes one switch, not {text!r}; give --vary again for each")
    return name, _COMMA.split(values)


def _every_value(name: str) -> list[str]:
    if keyword(name) == "preset":
        raise click.UsageError(f"--vary takes {name}=A,B, with presets of one game: {', '.join(PRESETS)}")
    switch = SWITCHES[switch_named(name)]
    if switch.numbers:
        raise click.UsageError(f"--vary takes {name}=A,B, where each is {switch.allowed}")
    return list(values_of(switch.name))


def column_options(command: Callable[..., None]) -> Callable[..., None]:
    """The command gets them as one argument, `variations`."""

    @wraps(command)
    def with_variations(conventions: str | None, vary: tuple[str, ...], **others: Any) -> None:
        try:
            variations = read_variations(None if conventions is None else conventions.split(","), map(_varied, vary))
        except ValueError as error:
            raise click.UsageError(str(error)) from None
        for each in variations:
            is_list = each.switch in SWITCHES and SWITCHES[each.switch].is_list
            typed = [key.partition("=")[2] for key in each.values]
            if is_list and len(typed) > 1 and all(map(str.isdecimal, typed)):
                as_list = f"'{each.switch}=[{','.join(typed)}]'"
                terminal.note(f"each number is a column of its own; a list goes in brackets, as in {as_list}")
        command(variations=variations, **others)

    return together(
        click.option(
            "--conventions",
            metavar="A,B",
            shell_complete=_complete_convention,
            help="The whist conventions to compare; all five unless given.",
        ),
        click.option(
            "--vary",
            metavar="SWITCH=A,B",
            multiple=True,
            shell_complete=_complete_variation,
            help="Compare these values of a switch, or of 'preset'. Repeat it for every combination.",
        ),
    )(with_variations)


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
    options.note_unused_in_writing("--svg", svg)
    if not total:
        options.note_unused("--same", when="without --total")
    if (simulate, deals, games) != (None, None, None):
        from tallyhand.cli.simulations.run import SEED, Plan
        from tallyhand.cli.simulations.study import study_rules

        hand.refuse_beside("--simulate", but=("players",))
        if paths or record or deal or total:
            raise click.UsageError("--simulate deals its own cards, and takes no file, --record, --deal or --total")
        options.note_unused("--encoding", "--explicit-captures", when="with --simulate")
        playings, seed = _playings(simulate, deals, games), SEED if seed is None else seed
        plan = Plan(bots, hand.players, playings, games is not None, seed, False, jobs, overrides, force=force)
        study_rules(plan, variations, printer, svg)
        return

    if (bots, seed, svg) != (None, None, None):
        raise click.UsageError("--bots, --seed and --svg go with --simulate")
    options.note_unused("--jobs", when="without --simulate")
    inputs = Inputs(overrides, encoding, record, deal)
    comparisons = Comparisons(paths, hand, inputs, variations)
    if total:
        comparisons.show_totals(printer, same)
    else:
        comparisons.show_each(printer)
    inputs.exit()


# MERGED `compare` of records, or of one hand.


class Comparisons:
    """Each variation applies to the records of its own game. A record to which none applies is passed over."""

    def __init__(self, paths: Sequence[str], hand: Hand, inputs: Inputs, variations: Sequence[Variation]) -> None:
        self.paths, self.hand, self.inputs, self.variations = paths, hand, inputs, variations
        self._applied: set[str] = set()
        self._games: set[str] = set()
        self._advised: list[Switches] = []

    def show_each(self, printer: Printer) -> None:
        for origin, _, each in self._each():
            if each.scores and isinstance(each, Comparison):
                printer.show(ComparisonPage(each, origin))
            elif each.scores and isinstance(each, ScoponeComparison):
                printer.show(ScoponeComparisonPage(each, origin))

    def show_totals(self, printer: Printer, same: Same) -> None:
        gists, pages = dict[Sitting, Gist](), list[Page]()
        with tallying(self.inputs, same) as tally:
            for origin, whole, each in self._each():
                if each.refusals:
                    self.inputs.remark("unscored", origin)
                    terminal.note(
                        f"{origin} is left out of every column: it cannot be scored under {listed(each.refusals)}"
                    )
                else:
                    gists[tally.add(each.own, whole)] = Gist.of(each, tally.names)
        if tally.preference.sittings:
            pages.append(ComparisonTotalsPage(ComparedTotals(PreferenceTotals, tally.preference, gists, tally.names)))
        if tally.scopone.sittings:
            pages.append(ScoponeTotalsPage(ComparedTotals(ScoponeTotals, tally.scopone, gists, tally.names)))
        show_totals(pages, tally, printer)

    def _each(self) -> Iterator[tuple[Origin, Score, Comparison | ScoponeComparison]]:
        """Each with its whole record, since it may be of one deal."""
        inputs, flags = self.inputs, self.inputs.overrides
        for record in self.hand.records(self.paths, inputs):
            judging = partial(self._judged, record)
            inputs.overrides = own_flags(judging, flags, self.variations)
            for origin, own in inputs.scores([self._under(record, inputs.overrides)]):
                if not self._applies_to(origin, own):
                    continue
                columns = columns_for(own.rules, self.variations)
                comparison = compared(own, judging, flags, columns, inputs.deal)
                if comparison.refusals:
                    inputs.status = max(inputs.status, Status.RECORD_ERROR)
                    inputs.report(dict.fromkeys(each for found in comparison.refusals.values() for each in found))
                    self._advise(
                        origin, own, judging, flags, [each for each in columns if each.key in comparison.refusals]
                    )
                if comparison.mismatches:
                    inputs.count(origin, comparison.mismatches, None)
                    inputs.report(dict.fromkeys(comparison.mismatches))
                yield origin, own, comparison
                self._note(origin, comparison)
        self._refuse_unapplied()

    def _advise(self, origin: Origin, own: Score, judging: Judging, flags: Overrides, refusing: list[Column]) -> None:
        """Each set of switches is searched for and told once."""
        for column in refusing:
            if any(can_score(judging, flags, column, switches) for switches in self._advised):
                continue
            if switches := dropped_switches(own, judging, flags, column):
                self._advised.append(switches)
                advice = " ".join(f"--set {name}={spelt(value)}" for name, value in switches)
                self.inputs.note(
                    origin, [f"{column.key} lacks a rule that was played; {advice} keeps it in every column"]
                )

    def _under(self, record: Record, overrides: Overrides) -> Record:
        return record if self.paths else self.hand.record_under(overrides)

    def _judged(self, record: Record, overrides: Overrides) -> Verdict:
        return judge(self._under(record, overrides), overrides)

    def _applies_to(self, origin: Origin, score: Score) -> bool:
        applying = [each.switch for each in self.variations if each.applies_to(score.rules)]
        self._applied.update(applying)
        self._games.add(game := score.rules.game)
        if not applying:
            why = "whist conventions belong to Preference" if self._of_conventions else "none of its rules is varied"
            self.inputs.note(origin, [f"{game} is passed over: {why}"])
            self.inputs.remark("other-game", origin)
        return bool(applying)

    @property
    def _of_conventions(self) -> bool:
        return [each.switch for each in self.variations] == ["convention"]

    def _note(self, origin: Origin, comparison: Comparison | ScoponeComparison) -> None:
        self.inputs.note_score(origin, comparison.own)
        if not self._of_conventions:
            self.inputs.note(origin, (note for score in comparison.scores.values() for note in score.notes))

    def _refuse_unapplied(self) -> None:
        if not self._games or self.inputs.left_out:
            return
        for each in self.variations:
            if each.switch in self._applied:
                continue
            if self._of_conventions:
                self.inputs.fail("there is no record of Preference here; --vary compares the rules of Scopone")
            else:
                self.inputs.fail(f"{next(iter(each.values))} is a rule of the other game, and was not applied")
