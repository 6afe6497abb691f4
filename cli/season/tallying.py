"""What `score --total`, `compare --total` and `standings` do around their sums."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import click

from tallyhand.cli.ending import Status
from tallyhand.cli.inputs import Inputs
from tallyhand.cli.output import terminal
from tallyhand.cli.output.page import Page
from tallyhand.cli.output.printer import Printer
from tallyhand.cli.pages.totals import Remarked, TotalsPage, sentence
from tallyhand.cli.season.same import Same, check_names
from tallyhand.library.season.names import TwoPeopleError
from tallyhand.library.season.tally import Tally
from tallyhand.rules.wording import listed

_TOLD_ALREADY = "error", "unreadable", "unscored", "expect-differs"


@contextmanager
def tallying(inputs: Inputs, same: Same) -> Iterator[Tally]:
    """The block reads the records into it."""
    tally = Tally(inputs.start_a_total(), same.chains)
    try:
        yield tally
    except TwoPeopleError as error:
        message = f"--same joins {listed(error.names)}, but they sat at one table in {error.where}"
        raise click.UsageError(terminal.inert(message)) from None
    tally.close()
    if tally.names.known:
        check_names(tally.names, same)
    for remark in tally.remarks:
        if remark.fails:
            inputs.status = max(inputs.status, Status.RECORD_ERROR)
        if remark.fails and remark.kind not in _TOLD_ALREADY:
            terminal.complain(sentence(remark))


def show_totals(pages: Sequence[Page], tally: Tally, printer: Printer) -> None:
    """If every record was left out, the remarks stand alone."""
    pages = pages or [TotalsPage(tally)] * bool(tally.remarks)
    for page in pages:
        printer.show(Remarked(page, tally.remarks, tally.names, told=page is pages[-1]))
