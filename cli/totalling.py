"""What `score --total`, `compare --total` and `standings` do around their sum."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import click

from tallyhand.cli.ending import Status
from tallyhand.cli.inputs import Inputs
from tallyhand.cli.output import terminal
from tallyhand.cli.output.page import Page
from tallyhand.cli.output.printer import Printer
from tallyhand.cli.pages.totals import Remarked, TotalsPage, sentence
from tallyhand.library.season.names import Same, SameError
from tallyhand.library.season.total import Total

_TOLD_ALREADY = "error", "unreadable", "unscored", "expect-differs"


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
