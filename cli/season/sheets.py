"""One record as the season's page shows it."""

from typing import NamedTuple

from tallyhand.cli.drawing.record import pulka_alone
from tallyhand.cli.output.page import Table
from tallyhand.cli.pages.figures import decimal, signed
from tallyhand.cli.pages.preference.score import change_table, story
from tallyhand.cli.pages.titles import rules_line
from tallyhand.records.preference.scored import PreferenceScore, ScoredChange
from tallyhand.records.scopone.scored import Adjustment, ScoponeScore
from tallyhand.records.verdict import Score


class Sheet(NamedTuple):
    rules: str
    place: str
    figures: Table
    pulka: str = ""
    """Markup."""
    deals: tuple[str, ...] = ()


def sheet_of(score: Score) -> Sheet:
    place = score.form.place or ""
    if isinstance(score, ScoponeScore):
        return Sheet(rules_line(score.rules), place, _points(score))
    if score.sheet.settled:
        return Sheet("Only the result is on record", place, _figures(score))
    return Sheet(
        rules_line(score.rules, score.stake, score.currency), place, _figures(score), pulka_alone(score), _deals(score)
    )


def _figures(score: PreferenceScore) -> Table:
    """The last figures of the pulka, and what they come to."""
    sheet, columns = score.sheet, dict[str, list[str]]()
    if not sheet.settled:
        for label, column in (("Pool", sheet.pool), ("Hill", sheet.hill)):
            columns[label] = [decimal(points) if seat in sheet.table else "left" for seat, points in enumerate(column)]
        columns["Whists"] = [decimal(sum(row)) for row in sheet.whists]
    columns["Balance"] = signed(score.balances)
    if score.stake is not None:
        columns["Money"] = signed(score.money, decimals=True)
    return Table(
        ("Player", *columns), list(zip(score.players, *columns.values(), strict=True)), "w" + "r" * len(columns)
    )


def _deals(score: PreferenceScore) -> tuple[str, ...]:
    return tuple(
        change_table(line, score.players).caption
        if isinstance(line, ScoredChange)
        else f"{line.number}. {story(line.written) if line.written else 'unfinished.'}"
        for line in score.lines
    )


def _points(score: ScoponeScore) -> Table:
    rows = [["Start", *map(str, score.start)]] if any(score.start) else []
    for entry in score.entries:
        if isinstance(entry, Adjustment):
            rows.append(["Agreed", *map(str, entry.points)])
        elif entry.score:
            rows.append([str(entry.number), *map(str, entry.score.points)])
    return Table(("Deal", *map(" & ".join, score.sides)), [*rows, ["Total", *map(str, score.points)]], "lrr")
