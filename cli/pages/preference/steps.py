"""The settlement in the steps that players check on paper."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from tallyhand.cli.output.page import Block, Heading, Json, Lines, Table
from tallyhand.cli.pages.figures import as_number, decimal, signed, signed_decimal
from tallyhand.records.preference.scored import PreferenceScore
from tallyhand.rules.preference.amounts import Points
from tallyhand.rules.preference.settlement import WHISTS_PER_POINT, steps


def steps_page(score: PreferenceScore) -> Iterator[Block]:
    names, sheet, scale = score.players, score.sheet, score.rules.scale
    done, seats = steps(sheet, scale), range(len(names))
    set_off = done.set_off

    def at_the_table(*rows: tuple[str, Sequence[Points]]) -> Table:
        cells = [[label, *(decimal(figures[seat]) for seat in sheet.table)] for label, figures in rows]
        return Table(("", *(names[seat] for seat in sheet.table)), cells, "w" + "r" * len(sheet.table))

    pools = "Pool" if scale == 1 else f"Pool, {scale} times", [scale * pool for pool in sheet.pool]
    yield Heading("1. Hills less pools")
    yield at_the_table(("Hill", sheet.hill), pools, ("Hill less pool", done.debts))
    yield Heading(f"2. Amnesty: the lowest, {decimal(done.amnesty)}, comes off everyone's")
    yield at_the_table(("Hill that is left", [debt - done.amnesty for debt in done.debts]))
    yield Heading(f"3. Hills into whists: {WHISTS_PER_POINT} for a point, divided by {len(sheet.table)} players")
    yield at_the_table(("Whists for each of the others", done.shares))

    def whists(writer: int, other: int) -> str:
        written, total = sheet.whists[writer][other], done.whists[writer][other]
        return decimal(total) if written == total else f"{decimal(written)} + {decimal(total - written)}"

    rows = [
        [names[one], names[other], whists(one, other), whists(other, one), signed_decimal(set_off[one][other])]
        for one, other in combinations(seats, 2)
    ]
    yield Heading("4. Whists set off in pairs")
    yield Table(("Player", "Against", "Writes", "Is written", "Difference"), rows, "wwrrr")
    sums = [
        " ".join(signed_decimal(each) for other, each in enumerate(set_off[seat]) if other != seat) for seat in seats
    ]
    yield Heading("5. The balances")
    yield Table(
        ("Player", "Differences", "Balance"), list(zip(names, sums, signed(score.balances), strict=True)), "wwr"
    )
    if any(1000 % each.denominator for row in set_off for each in row):
        yield Lines(["The figures are exact, and only shown to two decimals, so a sum may look a hundredth off."])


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
