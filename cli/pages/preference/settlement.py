"""The sheet, the balances and who pays whom, also in the steps that players check on paper."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations

from tallyhand.cli.output.page import Block, Heading, Json, Lines, Table
from tallyhand.cli.pages.figures import as_number, cents, decimal, needs_decimals, signed, signed_decimal
from tallyhand.records.preference.scored import PreferenceScore, Purse
from tallyhand.rules.preference.amounts import Points
from tallyhand.rules.preference.settlement import WHISTS_PER_POINT, payments, rounded, steps
from tallyhand.rules.preference.sheet import Sheet
from tallyhand.rules.wording import joined, msg, plural

_HALF_A_CENT = Fraction(1, 200)


def settlement_page(score: PreferenceScore, in_steps: bool = False) -> Iterator[Block]:
    names, sheet = score.players, score.sheet
    rows: list[list[str]] = []
    if sheet.settled:
        yield Heading(msg("The result"))
    else:
        yield Heading(msg("The sheet, for this deal alone") if score.picked else msg("The sheet"))
        rows += pools_and_hills(sheet)
        rows += ([msg("Whists on {name}", name=name), *whists_on(seat, sheet)] for seat, name in enumerate(names))
    rows.append([msg("Balance in whists"), *signed(score.balances)])
    if score.stake is not None:
        rows.append([msg("Money"), *signed(score.money, decimals=True)])
    if unit := score.rounding:
        rows.append([msg("Rounded to {unit}", unit=decimal(unit)), *signed(rounded(score.money, unit))])
    yield Table(("", *names), rows, "w" + "r" * len(names))
    if prizes := [] if score.picked else [prize for prize in score.game.prizes if prize.whists]:
        told = (
            msg("{name} {whists} ({prize})", name=names[seat], whists=decimal(whists), prize=reason)
            for seat, whists, reason in prizes
        )
        yield Lines([msg("The whists include the prizes, on each other player: {prizes}.", prizes=joined("; ", told))])
    if any(abs(Fraction(a - b)) > _HALF_A_CENT for a, b in zip(rounded(score.money), score.money, strict=True)):
        yield Lines([msg("A hundredth is rounded the other way, so that the figures sum to zero.")])
    if in_steps and not sheet.settled:
        yield from steps_page(score)
    yield Heading(msg("Who pays whom"))
    yield payment_lines(names, score.money, score.purse)


def pools_and_hills(sheet: Sheet) -> Iterator[list[str]]:
    for label, column in ((msg("Pool"), sheet.pool), (msg("Hill"), sheet.hill)):
        yield [label, *(decimal(points) if seat in sheet.table else msg("left") for seat, points in enumerate(column))]


def whists_on(other: int, sheet: Sheet) -> list[str]:
    return ["-" if seat == other else decimal(row[other]) for seat, row in enumerate(sheet.whists)]


def payment_lines(names: Sequence[str], amounts: Sequence[Points], purse: Purse) -> Lines:
    """From the rounded figures, so that the payments add up to the balances as shown."""
    shown = rounded(amounts, purse.rounding)
    decimals = needs_decimals(shown) or (purse.is_money and not purse.rounding)
    lines = []
    for payer, payee, amount in payments(shown):
        figure = cents(amount, decimals=decimals)
        if purse.is_money:
            owed = joined(" ", (figure, purse.currency or ""))
        else:
            owed = plural("{figure} whist", "{figure} whists", amount, figure=figure)
        lines.append(msg("{payer} pays {payee} {amount}", payer=names[payer], payee=names[payee], amount=owed))
    if not lines and purse.rounding and any(amounts):
        return Lines([msg("Nobody, once the amounts are rounded to {unit}.", unit=decimal(purse.rounding))])
    return Lines(lines or [msg("Nobody: all are square.")])


def steps_page(score: PreferenceScore) -> Iterator[Block]:
    names, sheet, scale = score.players, score.sheet, score.rules.scale
    done, seats = steps(sheet, scale), range(len(names))
    set_off = done.set_off

    def at_the_table(*rows: tuple[str, Sequence[Points]]) -> Table:
        cells = [[label, *(decimal(figures[seat]) for seat in sheet.table)] for label, figures in rows]
        return Table(("", *(names[seat] for seat in sheet.table)), cells, "w" + "r" * len(sheet.table))

    pool_label = msg("Pool") if scale == 1 else plural("Pool, {n} time", "Pool, {n} times", scale)
    pools = pool_label, [scale * pool for pool in sheet.pool]
    yield Heading(msg("1. Hills less pools"))
    yield at_the_table((msg("Hill"), sheet.hill), pools, (msg("Hill less pool"), done.debts))
    yield Heading(msg("2. Amnesty: the lowest, {hill}, comes off everyone's", hill=decimal(done.amnesty)))
    yield at_the_table((msg("Hill that is left"), [debt - done.amnesty for debt in done.debts]))
    yield Heading(
        msg(
            "3. Hills into whists: {whists} for a point, divided by {players} players",
            whists=WHISTS_PER_POINT,
            players=len(sheet.table),
        )
    )
    yield at_the_table((msg("Whists for each of the others"), done.shares))

    def whists(writer: int, other: int) -> str:
        written, total = sheet.whists[writer][other], done.whists[writer][other]
        return decimal(total) if written == total else joined(" + ", map(decimal, (written, total - written)))

    rows = [
        [names[one], names[other], whists(one, other), whists(other, one), signed_decimal(set_off[one][other])]
        for one, other in combinations(seats, 2)
    ]
    yield Heading(msg("4. Whists set off in pairs"))
    yield Table((msg("Player"), msg("Against"), msg("Writes"), msg("Is written"), msg("Difference")), rows, "wwrrr")
    sums = [
        joined(" ", (signed_decimal(row[other]) for other in seats if other != seat))
        for seat, row in enumerate(set_off)
    ]
    yield Heading(msg("5. The balances"))
    header = msg("Player"), msg("Differences"), msg("Balance")
    yield Table(header, list(zip(names, sums, signed(score.balances), strict=True)), "wwr")
    if any(1000 % each.denominator for row in set_off for each in row):
        yield Lines([msg("The figures are exact, and only shown to two decimals, so a sum may look a hundredth off.")])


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


def steps_json(score: PreferenceScore) -> Json:
    names, done = score.players, steps(score.sheet, score.rules.scale)

    def by_name(figures: Sequence[Points], without: int | None = None) -> Json:
        return {names[seat]: as_number(each) for seat, each in enumerate(figures) if seat != without}

    return {
        "debts": by_name(done.debts),
        "amnesty": as_number(done.amnesty),
        "shares": by_name(done.shares),
        "whists": {names[seat]: by_name(row, seat) for seat, row in enumerate(done.whists)},
        "set_off": {names[seat]: by_name(row, seat) for seat, row in enumerate(done.set_off)},
    }
