"""A game in progress on one screen: what was just written, the sheet, and what the table needs next."""

from collections.abc import Iterator
from itertools import groupby

from tallyhand.cli.output.page import Block, Lines, Table
from tallyhand.cli.pages.figures import decimal, signed
from tallyhand.cli.pages.preference.entries import line_table
from tallyhand.cli.pages.preference.payments import payment_lines
from tallyhand.cli.pages.preference.standing import standing_lines
from tallyhand.records.preference.scored import PreferenceScore

_MOST_WHIST_COLUMNS = 4


def running_page(score: PreferenceScore, place: int | None, brief: bool) -> Iterator[Block]:
    """A `brief` one leaves out why each entry was written."""
    if place is not None:
        written = line_table(score.lines[place], score.players)
        yield _by_player(written) if brief else written
    yield _sheet(score)
    if score.finished:
        yield Lines(["The game is over.", *payment_lines(score.players, score.money, score.purse).lines])
    else:
        yield Lines([" ".join(standing_lines(score.game))] if brief else list(standing_lines(score.game)))


def _by_player(written: Table) -> Table:
    rows = [
        [player, ", ".join(f"{column.removeprefix('whists ')} {amount}" for _, column, amount, _ in own)]
        for player, own in groupby(sorted(written.rows, key=lambda row: row[0]), key=lambda row: row[0])
    ]
    return written._replace(header=("Player", "Entries"), rows=rows, align="lw")


def _sheet(score: PreferenceScore) -> Table:
    """A row for each player. Once more have sat than a screen has room for, it gives only the sum of their whists."""
    names, sheet = score.players, score.sheet
    columns = {
        label: [decimal(points) if seat in sheet.table else "left" for seat, points in enumerate(column)]
        for label, column in (("Pool", sheet.pool), ("Hill", sheet.hill))
    }
    if len(names) > _MOST_WHIST_COLUMNS:
        columns["Whists"] = [decimal(sum(row)) for row in sheet.whists]
    else:
        for other, name in enumerate(names):
            columns[f"On {name}"] = [
                "-" if seat == other else decimal(row[other]) for seat, row in enumerate(sheet.whists)
            ]
    columns["Balance"] = signed(score.balances)
    return Table(("", *columns), list(zip(names, *columns.values(), strict=True)), "w" + "r" * len(columns))
