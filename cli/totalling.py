"""What `score --total`, `compare --total` and `standings` do around their sum."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from typing import Any

import click

from tallyhand.cli import flags
from tallyhand.cli.ending import Status
from tallyhand.cli.inputs import Inputs
from tallyhand.cli.output import terminal
from tallyhand.cli.output.page import Page
from tallyhand.cli.output.printer import Printer
from tallyhand.cli.pages.totals import Remarked, TotalsPage, sentence
from tallyhand.library.season.league import TIE_BREAKS, League
from tallyhand.library.season.names import Same, SameError
from tallyhand.library.season.total import Total
from tallyhand.rules.wording import msg

_TOLD_ALREADY = "error", "unreadable", "unscored", "expect-differs"


def league_options(command: Callable[..., None]) -> Callable[..., None]:
    """`--league` and `--tie-break`. The command gets them as one argument, `league`."""

    @wraps(command)
    def with_league(league: str | None, tie_break: str | None, **others: Any) -> None:
        try:
            read = League.read(league, tie_break)
        except ValueError as error:
            raise click.UsageError(terminal.inert(str(error))) from None
        command(league=read, **others)

    points = flags.option("--league", metavar="W,D,L", help=msg("Scopone: the points for a win, a draw and a loss."))
    tie_breaks = flags.option(
        "--tie-break",
        metavar="A,B",
        shell_complete=flags.completing(TIE_BREAKS),
        help=msg("Scopone: what parts a tie, in order: head-to-head, difference (the default), for or wins."),
    )
    return points(tie_breaks(with_league))


@contextmanager
def totalling(inputs: Inputs, same: Sequence[str]) -> Iterator[Total]:
    """The block reads the records into it."""
    try:
        total = Total(inputs.start_a_total(), Same.read(same))
        yield total
        total.close()
        for warning in total.names.warnings():
            terminal.warn(warning)
    except SameError as error:
        raise click.UsageError(terminal.inert(str(error))) from None
    for remark in total.remarks:
        if remark.fails:
            inputs.status = max(inputs.status, Status.RECORD_ERROR)
        if remark.fails and remark.kind not in _TOLD_ALREADY:
            terminal.complain(sentence(remark))


def show_totals(pages: Sequence[Page], total: Total, printer: Printer) -> None:
    """If every record was left out, the remarks stand alone."""
    pages = pages or [TotalsPage(total)] * bool(total.remarks)
    for page in pages:
        printer.show(Remarked(page, total, is_last=page is pages[-1]))
