"""The sheet, the balances and who pays whom."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from tallyhand.cli.output.page import Block, Heading, Json, Lines, Table
from tallyhand.cli.pages.figures import as_number, cents, decimal, needs_decimals, signed
from tallyhand.cli.pages.preference.steps import steps_page
from tallyhand.records.preference.scored import PreferenceScore, Purse
from tallyhand.rules.preference.amounts import Points
from tallyhand.rules.preference.settlement import payments, rounded
from tallyhand.rules.preference.sheet import Sheet

_HALF_A_CENT = Fraction(1, 200)
BOMBS = {1: "single", 2: "double", 3: "triple"}


def settlement_page(score: PreferenceScore, in_steps: bool = False) -> Iterator[Block]:
    names, sheet = score.players, score.sheet
    yield Heading("The result" if sheet.settled else "The sheet, for this deal alone" if score.picked else "The sheet")
    rows = [] if sheet.settled else list(_sheet_rows(names, sheet))
    rows.append(["Balance in whists", *signed(score.balances)])
    if score.stake is not None:
        rows.append(["Money", *signed(score.money, decimals=True)])
    if unit := score.rounding:
        rows.append([f"Rounded to {decimal(unit)}", *signed(rounded(score.money, unit))])
    yield Table(("", *names), rows, "w" + "r" * len(names))
    if any(
        not -_HALF_A_CENT <= shown - exact <= _HALF_A_CENT
        for shown, exact in zip(rounded(score.money), score.money, strict=True)
    ):
        yield Lines(["A hundredth is rounded the other way, so that the figures sum to zero."])
    if in_steps and not sheet.settled:
        yield from steps_page(score)
    yield Heading("Who pays whom")
    yield payment_lines(names, score.money, score.purse)


def _sheet_rows(names: Sequence[str], sheet: Sheet) -> Iterator[list[str]]:
    for label, column in (("Pool", sheet.pool), ("Hill", sheet.hill)):
        yield [label, *(decimal(points) if seat in sheet.table else "left" for seat, points in enumerate(column))]
    for other, name in enumerate(names):
        yield [
            f"Whists on {name}",
            *("-" if seat == other else decimal(row[other]) for seat, row in enumerate(sheet.whists)),
        ]


def payment_lines(names: Sequence[str], amounts: Sequence[Points], purse: Purse) -> Lines:
    """From the rounded figures, so that the payments add up to the balances as shown."""
    shown = rounded(amounts, purse.rounding)
    decimals = needs_decimals(shown) or (purse.is_money and not purse.rounding)
    unit = f" {purse.currency or ''}".rstrip() if purse.is_money else " whists"
    lines = [f"{names[a]} pays {names[b]} {cents(amount, decimals=decimals)}{unit}" for a, b, amount in payments(shown)]
    if not lines and purse.rounding and any(amounts):
        return Lines([f"Nobody, once the amounts are rounded to {decimal(purse.rounding)}."])
    return Lines(lines or ["Nobody: all are square."])


def purse_json(names: Sequence[str], amounts: Sequence[Points], purse: Purse) -> Json:
    """The other figures of JSON stay exact."""
    paid = payments_json(names, rounded(amounts, purse.rounding)) if purse.rounding else None
    return {
        "currency": purse.currency,
        "rounding": purse.rounding and as_number(purse.rounding),
        "rounded_payments": paid,
    }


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
        **purse_json(names, score.money, score.purse),
    }
