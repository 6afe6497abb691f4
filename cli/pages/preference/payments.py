"""The sheet, the balances and who pays whom."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from tallyhand.cli.output.page import Block, Heading, Json, Lines, Table
from tallyhand.cli.pages.figures import as_number, cents, needs_decimals, signed
from tallyhand.records.preference.scored import PreferenceScore
from tallyhand.rules.preference.amounts import Points, figure
from tallyhand.rules.preference.settlement import payments, rounded
from tallyhand.rules.preference.sheet import Sheet

_HALF_A_CENT = Fraction(1, 200)
BOMBS = {1: "single", 2: "double", 3: "triple"}


def settlement_page(score: PreferenceScore) -> Iterator[Block]:
    names, sheet = score.players, score.sheet
    yield Heading("The result" if sheet.settled else "The sheet, for this deal alone" if score.picked else "The sheet")
    rows = [] if sheet.settled else list(_sheet_rows(names, sheet))
    rows.append(["Balance in whists", *signed(score.balances)])
    if score.stake is not None:
        rows.append(["Money", *signed(score.money, decimals=True)])
    yield Table(("", *names), rows, "w" + "r" * len(names))
    if any(
        not -_HALF_A_CENT <= shown - exact <= _HALF_A_CENT
        for shown, exact in zip(rounded(score.money), score.money, strict=True)
    ):
        yield Lines(["A hundredth is rounded the other way, so that the figures sum to zero."])
    yield Heading("Who pays whom")
    yield payment_lines(names, score.money, in_money=score.stake is not None)


def _sheet_rows(names: Sequence[str], sheet: Sheet) -> Iterator[list[str]]:
    for label, column in (("Pool", sheet.pool), ("Hill", sheet.hill)):
        yield [label, *(figure(points) if seat in sheet.table else "left" for seat, points in enumerate(column))]
    for other, name in enumerate(names):
        yield [
            f"Whists on {name}",
            *("-" if seat == other else figure(row[other]) for seat, row in enumerate(sheet.whists)),
        ]


def payment_lines(names: Sequence[str], amounts: Sequence[Points], in_money: bool) -> Lines:
    """From the rounded figures, so that the payments add up to the balances as shown."""
    shown = rounded(amounts)
    decimals, unit = in_money or needs_decimals(shown), "" if in_money else " whists"
    lines = [f"{names[a]} pays {names[b]} {cents(amount, decimals=decimals)}{unit}" for a, b, amount in payments(shown)]
    return Lines(lines or ["Nobody: all are square."])


def payments_json(names: Sequence[str], amounts: Sequence[Points]) -> list[Json]:
    return [{"from": names[a], "to": names[b], "amount": as_number(amount)} for a, b, amount in payments(amounts)]


def settlement_json(score: PreferenceScore) -> Json:
    names, sheet, balance = score.players, score.sheet, score.balance
    return {
        "sheet": {
            "pool": dict(zip(names, map(as_number, sheet.pool), strict=True)),
            "hill": dict(zip(names, map(as_number, sheet.hill), strict=True)),
            "whists": {
                writer: {other: as_number(amount) for other, amount in zip(names, row, strict=True) if other != writer}
                for writer, row in zip(names, sheet.whists, strict=True)
            },
            "bombs": dict(zip(names, sheet.bombs, strict=True)),
        },
        "table": [names[seat] for seat in sheet.table],
        "balance": {name: float(amount) for name, amount in balance.items()},
        "exact_balance": {name: str(amount) for name, amount in balance.items()},
        "stake": None if score.stake is None else as_number(score.stake),
        "money": None if score.stake is None else dict(zip(names, map(float, score.money), strict=True)),
        "payments": payments_json(names, score.money),
    }
