"""`tallyhand score`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import wraps
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple, cast

import click
from click.core import ParameterSource

from tallyhand.cli import options
from tallyhand.cli.hand import Hand, hand_options
from tallyhand.cli.inputs import Inputs, is_input
from tallyhand.cli.output.page import Page
from tallyhand.cli.output.printer import Printer
from tallyhand.cli.season.same import Same, same_option
from tallyhand.library.sources import Origin
from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.records.text.files import Record
from tallyhand.records.verdict import Score, is_preference

if TYPE_CHECKING:
    from tallyhand.cli.pages.preference.score import PreferenceSheet
    from tallyhand.cli.pages.scopone.score import ScoponeSheet
    from tallyhand.records.scopone.scored import ScoponeScore


class _Picked(NamedTuple):
    origin: Origin
    score: Score
    whole: Score


def _csv_for_deals(command: Callable[..., None]) -> Callable[..., None]:
    """`--rows deals` asks for CSV, unless `--format` says otherwise."""

    @wraps(command)
    def with_format(output_format: str, **others: Any) -> None:
        is_given = click.get_current_context().get_parameter_source("output_format") is ParameterSource.COMMANDLINE
        is_implied = others["rows"] == "deals" and not others["total"] and not is_given
        command(output_format="csv" if is_implied else output_format, **others)

    return with_format


@click.command(
    short_help="Score records, or one hand from flags.",
    epilog=options.examples(
        "score friday.yaml",
        "score --contract 7 --tricks 7,2,1 --preset sochi",
        'score --pile "7S 7H 6D 5C AD 2D 3D 4D KD AS" --sweeps 1,0',
        "score --cards 22 --diamonds 5 --settebello East --primiera 75,78",
        "score --total club/",
        "score club/ --rows deals",
    ),
)
@options.paths_argument("[FILE]...", required=False)
@hand_options(scopone=True)
@options.rule_options
@options.pick_options
@click.option("--last", is_flag=True, help="Show only the last deal, and the sheet of the whole game.")
@click.option("--steps", is_flag=True, help="Preference: also show the settlement step by step, as on paper.")
@click.option("--total", is_flag=True, help="Add up each name over all the records.")
@same_option
@click.option("--svg", metavar="FILE", type=click.Path(), help="Also draw the sheet of one record.")
@options.force_option
@_csv_for_deals
@options.format_option
@click.option(
    "--rows",
    type=click.Choice(["entries", "deals"], case_sensitive=False),
    default="entries",
    help="In CSV, a row for each entry and total; or a flat table of deals, which implies CSV.",
)
@options.encoding_option
def score(
    paths: tuple[str, ...],
    hand: Hand,
    overrides: Overrides,
    record: int | None,
    deal: int | None,
    last: bool,
    steps: bool,
    total: bool,
    same: Same,
    svg: str | None,
    force: bool,
    output_format: str,
    rows: str,
    encoding: str | None,
) -> None:
    """Score records of either game, or one hand from flags.

    For Scopone it shows each deal's points, the totals and the winner. For Preference it shows what each deal wrote,
    the sheet, the balances and who pays whom.
    """
    inputs, printer = Inputs(overrides, encoding, record, deal), Printer(output_format)
    records = hand.records(paths, inputs)
    options.note_unused_in_writing("--svg", svg)
    if svg is None:
        scores = _picked(inputs, records)
    else:
        records = _only_one(records)
        if svg != "-":
            _check_target(svg, force, paths, records, encoding)
        scores = _drawn(_picked(inputs, records), svg, force)
    if total:
        options.note_unused("--last", "--rows", "--steps", when="with --total")
        _show_totals(scores, same, inputs, printer)
    else:
        options.note_unused("--same", when="without --total")
        if not output_format.startswith("csv"):
            options.note_unused("--rows", when="without '--format csv'")
            rows = "entries"
        else:
            options.note_unused("--steps", when="on CSV")
        for each in scores:
            if steps and not is_preference(each.score):
                inputs.note(each.origin, ["--steps has no effect on Scopone"])
            printer.show(
                _deal_rows(each, last, inputs) if rows == "deals" else score_page(each.score, each.origin, last, steps)
            )
    inputs.exit()


def score_page(
    score: Score, origin: Origin, last: bool = False, steps: bool = False
) -> "ScoponeSheet | PreferenceSheet":
    if is_preference(score):
        from tallyhand.cli.pages.preference.score import PreferenceSheet

        return PreferenceSheet(score, origin, last, steps)
    from tallyhand.cli.pages.scopone.score import ScoponeSheet

    return ScoponeSheet(cast("ScoponeScore", score), origin, last)


def _deal_rows(picked: _Picked, last: bool, inputs: Inputs) -> Page:
    from tallyhand.cli.pages.deal_rows import DealRows

    page = DealRows(picked.score, picked.origin, last, picked.whole)
    inputs.note(picked.origin, page.notes)
    return page


def _show_totals(scores: Iterable[_Picked], same: Same, inputs: Inputs, printer: Printer) -> None:
    from tallyhand.cli.pages.totals import TotalsPage
    from tallyhand.cli.season.tallying import show_totals, tallying

    with tallying(inputs, same) as tally:
        for each in scores:
            tally.add(each.score, each.whole)
    show_totals([TotalsPage(tally)] if tally.sittings else [], tally, printer)


def _picked(inputs: Inputs, records: Iterable[Record]) -> Iterator[_Picked]:
    for origin, whole in inputs.scores(records):
        picked = whole.only(inputs.deal) if inputs.deal else whole
        yield _Picked(origin, picked, whole)
        inputs.note_score(origin, picked)


def _only_one(records: Iterable[Record]) -> list[Record]:
    first_two = list(islice(records, 2))
    if len(first_two) > 1:
        raise click.UsageError("--svg draws one record; give one file, and pick from it with --record")
    return first_two


def _check_target(svg: str, force: bool, paths: Sequence[str], records: list[Record], encoding: str | None) -> None:
    from tallyhand.cli.output.whole_file import check_writable

    if is_input(svg, paths, records, encoding):
        raise click.UsageError(f"{svg} is the record itself; name another file to write")
    check_writable(svg, force)


def _drawn(scores: Iterable[_Picked], svg: str, force: bool) -> Iterator[_Picked]:
    """With `-` the drawing takes the place of the table."""
    from tallyhand.cli.drawing.record import drawing
    from tallyhand.cli.output.whole_file import whole_file

    for each in scores:
        if svg == "-":
            click.echo(drawing(each.score).encode(), nl=False)
            continue
        with whole_file(svg, force) as file:
            file.write(drawing(each.score))
        yield each
