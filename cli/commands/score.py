"""`tallyhand score`. One hand must be quick, so whatever only some flag or one game needs is imported there."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import wraps
from itertools import islice
from typing import Any, NamedTuple

import click

from tallyhand.cli import flags, options
from tallyhand.cli.hand import Hand, hand_options
from tallyhand.cli.inputs import Inputs, is_input
from tallyhand.cli.output import terminal
from tallyhand.cli.output.page import Page
from tallyhand.cli.output.printer import Printer
from tallyhand.cli.pages.score import score_page
from tallyhand.library.sources import Origin
from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.records.text.files import Record
from tallyhand.records.verdict import Score, is_preference
from tallyhand.rules.wording import msg


class _Picked(NamedTuple):
    origin: Origin
    score: Score
    whole: Score


def _csv_for_deals(command: Callable[..., None]) -> Callable[..., None]:
    """`--rows deals` asks for CSV, unless `--format` says otherwise."""

    @wraps(command)
    def with_format(output_format: str, **others: Any) -> None:
        is_implied = others["rows"] == "deals" and not others["total"] and not flags.given("--format")
        command(output_format="csv" if is_implied else output_format, **others)

    return with_format


@flags.command(
    msg(
        "Score records of either game, or one hand from flags.\n\n"
        "For Scopone it shows each deal's points, the totals and the winner. For Preference it shows what each deal "
        "wrote, the sheet, the balances and who pays whom."
    ),
    "score friday.yaml",
    "score --contract 7 --tricks 7,2,1 --preset sochi",
    'score --pile "7S 7H 6D 5C AD 2D 3D 4D KD AS" --sweeps 1,0',
    "score --cards 22 --diamonds 5 --settebello East --primiera 75,78",
    "score --total club/",
    "score club/ --rows deals",
)
@options.paths_argument("[FILE]...", required=False)
@hand_options
@options.rule_options
@flags.section(options.INPUT)
@options.pick_options
@options.encoding_option
@flags.section(msg("Many games"))
@flags.option("--total", is_flag=True, help=msg("Add up each name over all the records."))
@options.same_option
@flags.section(options.OUTPUT)
@flags.option("--last", is_flag=True, help=msg("Show only the last deal, and the sheet of the whole game."))
@flags.option("--steps", is_flag=True, help=msg("Preference: also show the settlement step by step, as on paper."))
@_csv_for_deals
@options.format_option
@flags.option(
    "--rows",
    type=click.Choice(["entries", "deals"], case_sensitive=False),
    default="entries",
    help=msg("In CSV, a row for each entry and total; or a flat table of deals, which implies CSV."),
)
@flags.option("--svg", metavar="FILE", type=click.Path(), help=msg("Also draw the sheet of one record."))
@options.force_option
def score(
    paths: tuple[str, ...],
    hand: Hand,
    overrides: Overrides,
    record: int | None,
    deal: int | None,
    last: bool,
    steps: bool,
    total: bool,
    same: tuple[str, ...],
    svg: str | None,
    force: bool,
    output_format: str,
    rows: str,
    encoding: str | None,
) -> None:
    inputs, printer = Inputs(overrides, encoding, record, deal), Printer(output_format)
    records = hand.records(paths, inputs)
    flags.note_unused_in_writing("--svg", svg)
    scores = _picked(inputs, records) if svg is None else _drawn(inputs, records, paths, svg, force)
    if total:
        flags.note_unused("--last", "--rows", "--steps", beside="--total")
        _show_totals(scores, same, inputs, printer)
    else:
        flags.note_unused("--same", without="--total")
        if not output_format.startswith("csv"):
            flags.note_unused("--rows", without="'--format csv'")
            rows = "entries"
        else:
            for flag in flags.given("--steps"):
                terminal.note(msg("{flag} has no effect on CSV", flag=flag))
        for each in scores:
            if steps and not is_preference(each.score):
                inputs.note(each.origin, [msg("--steps has no effect on Scopone")])
            printer.show(
                _deal_rows(each, last, inputs) if rows == "deals" else score_page(each.score, each.origin, last, steps)
            )
    inputs.exit()


def _deal_rows(picked: _Picked, last: bool, inputs: Inputs) -> Page:
    from tallyhand.cli.pages.deal_rows import DealRows

    page = DealRows(picked.score, picked.origin, last, picked.whole)
    inputs.note(picked.origin, page.notes)
    return page


def _show_totals(scores: Iterable[_Picked], same: Sequence[str], inputs: Inputs, printer: Printer) -> None:
    from tallyhand.cli.pages.totals import TotalsPage
    from tallyhand.cli.totalling import show_totals, totalling

    with totalling(inputs, same) as total:
        for each in scores:
            total.add(each.score, each.whole)
    show_totals([TotalsPage(total)] if total.sittings else [], total, printer)


def _picked(inputs: Inputs, records: Iterable[Record]) -> Iterator[_Picked]:
    for origin, whole in inputs.scores(records):
        picked = whole.only(inputs.deal) if inputs.deal else whole
        yield _Picked(origin, picked, whole)
        inputs.note_score(origin, picked)


def _drawn(inputs: Inputs, records: Iterable[Record], paths: Sequence[str], svg: str, force: bool) -> Iterator[_Picked]:
    """With `-` the drawing takes the place of the table."""
    from tallyhand.cli.output.files import check_writable, whole_file
    from tallyhand.cli.pages.drawing import drawing

    records = list(islice(records, 2))
    if len(records) > 1:
        raise click.UsageError(msg("--svg draws one record; give one file, and pick from it with --record"))
    if svg != "-":
        if is_input(svg, paths, records, inputs.encoding):
            raise click.UsageError(msg("{file} is the record itself; name another file to write", file=svg))
        check_writable(svg, force)
    for each in _picked(inputs, records):
        if svg == "-":
            click.echo(drawing(each.score).encode(), nl=False)
            continue
        with whole_file(svg, force) as file:
            file.write(drawing(each.score))
        yield each
