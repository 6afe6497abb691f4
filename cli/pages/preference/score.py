"""The score of a Preference record."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, groupby

from tallyhand.cli.output.page import Block, Heading, Json, Lines, Row, Table
from tallyhand.cli.pages.figures import as_cell, as_number, cents, decimal, needs_decimals, signed, signed_decimal
from tallyhand.cli.pages.titles import SCORE_COLUMNS, origin_json, rules_line, since_last, title_of
from tallyhand.library.sources import Origin
from tallyhand.records.preference.scored import PreferenceScore, Purse, ScoredChange, ScoredDeal
from tallyhand.rules.house_rules import described
from tallyhand.rules.preference.amounts import Points
from tallyhand.rules.preference.contracts import Contract
from tallyhand.rules.preference.entries import doubled_if_blind
from tallyhand.rules.preference.game import Game, WrittenDeal
from tallyhand.rules.preference.result import Part, Result
from tallyhand.rules.preference.settlement import WHISTS_PER_POINT, payments, rounded, steps
from tallyhand.rules.preference.sheet import Entry, Sheet
from tallyhand.rules.preference.whisting import dealer_whisted
from tallyhand.rules.wording import count, listed

# MERGED The settlement in the steps that players check on paper.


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


# MERGED The sheet, the balances and who pays whom.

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


# MERGED One Preference deal: what happened, and what it wrote.

_HEADER = "Player", "Column", "Amount", "Why"


def caption(deal: ScoredDeal) -> str:
    return f"Deal {deal.number}, dealt by {deal.seating.names[deal.seating.dealer]}"


def story(written: WrittenDeal) -> str:
    """The deal in a sentence or two."""
    result, names = written.result, written.result.seating.names
    if result.declarer is None:
        return _all_pass_story(written)
    manner = {
        "blind": result.blind,
        f"on a {BOMBS.get(written.bomb_used)} bomb": written.bomb_used,
        "without the talon": result.no_talon,
        "leaving the talon": result.talon_refused,
        f"with {names[result.seating.dealer]} invited": result.invited,
    }
    played = " ".join([f"{names[result.declarer]} plays {result.contract}", *(how for how in manner if manner[how])])
    if written.value != result.contract.value:
        played += f", worth {written.value}"
    return "; ".join([played, *_defence(result), _outcome(result)]) + "."


def _all_pass_story(written: WrittenDeal) -> str:
    result, names = written.result, written.result.seating.names
    parts = [f"all-pass at {written.value} a trick"]
    if result.blind_pass:
        parts.append(f"{listed(names[seat] for seat in result.blind_pass)} passed blind")
    if result.revoke is not None:
        parts.append(f"{names[result.revoke]} revokes, and is charged all ten")
    bombs = [f"{names[seat]} ({BOMBS[size]})" for seat, size in written.bombs_earned.items()]
    return f"{'; '.join(parts)}. Bombs for {listed(bombs)}." if bombs else f"{'; '.join(parts)}."


def _defence(result: Result) -> list[str]:
    names, whisters = result.seating.names, result.whisters
    if result.half_whister is not None:
        return [f"{names[result.half_whister]} half-whists"]
    if whisters is None:
        return []
    if dealer_whisted(result):
        return [f"{names[whisters[0]]} whists as the dealer"]
    return [f"{listed(names[seat] for seat in whisters)} {'whist' if len(whisters) == 2 else 'whists'}"]


def _outcome(result: Result) -> str:
    if result.revoke is not None:
        return f"{result.seating.names[result.revoke]} revokes"
    if result.broken_off:
        return "conceded" if result.conceded else "no discard was made"
    if result.unplayed or not result.tricks or result.declarer is None:
        return "made without play"
    taken = count(result.tricks[result.declarer], "trick")
    return f"made with {taken}" if result.made else f"down {result.undertricks} with {taken}"


def column_of(entry: Entry, names: tuple[str, ...]) -> str:
    return entry.column if entry.against is None else f"whists on {names[entry.against]}"


def line_table(line: ScoredDeal | ScoredChange, names: tuple[str, ...]) -> Table:
    return change_table(line, names) if isinstance(line, ScoredChange) else entries_table(line, caption(line))


def entries_table(deal: ScoredDeal, label: str) -> Table:
    names = deal.seating.names
    if deal.written is None:
        return Table(_HEADER, [], "llrw", f"{label}: unfinished, so nothing is written.")
    return Table(_HEADER, _rows(deal.written.entries, names), "lwrw", f"{label}: {story(deal.written)}", obvious=True)


def change_table(line: ScoredChange, names: tuple[str, ...]) -> Table:
    change = line.change
    events = ["an agreed adjustment"] if change.adjustments else []
    if change.joins is not None and change.leaves is not None:
        events.append(f"{change.joins} takes the seat of {names[change.leaves]}")
    elif change.joins is not None:
        events.append(f"{change.joins} joins, and deals next")
    elif change.leaves is not None:
        events.append(f"{names[change.leaves]} leaves")
    when = f"After deal {line.after}" if line.after else "Before the first deal"
    why = f" ({line.form.note})" if line.form.note else ""
    return Table(_HEADER, _rows(line.entries, names), "lwrw", f"{when}: {'; '.join(events)}{why}.", obvious=True)


def _rows(entries: list[Entry], names: tuple[str, ...]) -> list[list[str]]:
    return [
        [names[entry.player], column_of(entry, names), signed_decimal(entry.amount), entry.reason] for entry in entries
    ]


def change_json(line: ScoredChange, names: tuple[str, ...]) -> Json:
    leaves = line.change.leaves
    return {
        "after_deal": line.after,
        "joins": line.change.joins,
        "leaves": None if leaves is None else names[leaves],
        "entries": _entries_json(line.entries, names),
    }


def _entries_json(entries: list[Entry], names: tuple[str, ...]) -> list[Json]:
    return [
        {
            "player": names[entry.player],
            "column": entry.column,
            "against": None if entry.against is None else names[entry.against],
            "amount": as_number(entry.amount),
            "reason": entry.reason,
        }
        for entry in entries
    ]


def deal_json(deal: ScoredDeal) -> Json:
    names, result, written = deal.seating.names, deal.result, deal.written
    tricks = (result.tricks if result else None) or {}
    return {
        "number": deal.number,
        "part": deal.engine.part.key,
        "dealer": names[deal.seating.dealer],
        "contract": deal.contract and str(deal.contract),
        "declarer": None if deal.declarer is None else names[deal.declarer],
        "whisters": None if result is None or result.whisters is None else [names[seat] for seat in result.whisters],
        "finished": written is not None,
        "value": written and written.value,
        "tricks": {names[seat]: taken for seat, taken in sorted(tricks.items())},
        "entries": _entries_json(written.entries if written else [], names),
    }


# MERGED Where an unfinished game stands: what the table needs for the next deal.


def standing_lines(game: Game) -> Iterator[str]:
    course, names = game.course, game.names
    part = f" in the {course.part.value}" if game.rules.halves else ""
    left = "" if course.part is Part.SECOND_HALF else f", with {count(course.deals_left(course.part), 'deal')} left"
    yield f"{names[course.dealer]} deals next{part}{left}."
    if course.table != tuple(range(len(names))):
        yield f"At the table, clockwise: {listed(names[seat] for seat in course.table)}."
    if course.part is Part.FIRST_HALF:
        yield f"{names[course.first_half_declarer]} declares."
        yield from (
            f"{name} still owes {listed(map(str, owed))}."
            for name, owed in zip(names, course.owed, strict=True)
            if owed
        )
    else:
        yield from _auction_lines(game)
    for name, bombs in zip(names, game.sheet.bombs, strict=True):
        if bombs:
            yield f"{name} holds {count(len(bombs), 'bomb')}: {', then '.join(BOMBS[size] for size in bombs)}."
    if game.target_setter is not None and game.target_bound is not None and game.rules.target is None:
        setter, bound = names[game.target_setter], decimal(game.target_bound)
        yield f"{setter} ended the first half with the highest hill, and sets the target: at most {bound}."
    if course.last_lap:
        yield f"This is the last lap: the game ends as the deal comes back to {names[course.first_dealer]}."


def _auction_lines(game: Game) -> Iterator[str]:
    course, blind = game.course, game.rules.blind
    doubled = doubled_if_blind(course.price, blind_pass=True)
    if_blind = f", or {doubled} after a blind pass" if blind else ""
    yield f"An all-pass costs {course.price} a trick{if_blind}."
    if course.part is Part.SECOND_HALF:
        sighted, unsighted = (_lowest(game, True, is_blind) for is_blind in (False, True))
        if_blind = f"; after a blind pass {sighted}, or {unsighted} blind" if blind else ""
        yield f"The lowest bid is {_lowest(game)}{if_blind}."
    if course.uncovered:
        yield "The next made contract is not covered, and puts half its value on the hill."


def _lowest(game: Game, after_blind_pass: bool = False, blind: bool = False) -> str:
    return str(Contract(game.course.floor.lowest(after_blind_pass, blind), 0))


def standing_json(game: Game) -> Json:
    course, names = game.course, game.names
    first_half, second_half = course.part is Part.FIRST_HALF, course.part is Part.SECOND_HALF
    return {
        "dealer": names[course.dealer],
        "part": course.part.key,
        "declarer": names[course.first_half_declarer] if first_half else None,
        "owed": {name: list(map(str, owed)) for name, owed in zip(names, course.owed, strict=True)}
        if first_half
        else {},
        "all_pass_price": None if first_half else course.price,
        "lowest_bid": _lowest(game) if second_half else None,
        "lowest_bid_after_blind_pass": _lowest(game, True) if second_half and game.rules.blind else None,
        "target_setter": None if game.target_setter is None else names[game.target_setter],
        "target_bound": None if game.target_bound is None else as_number(game.target_bound),
        "last_lap": course.last_lap,
    }


class PreferenceSheet:
    columns = SCORE_COLUMNS

    def __init__(self, score: PreferenceScore, origin: Origin, last: bool = False, in_steps: bool = False) -> None:
        """With `last`, the deals and entries before the last deal are left out."""
        self.score, self.origin, self.in_steps = score, origin, in_steps
        self.lines = since_last(score.lines, score.deals) if last else score.lines

    def blocks(self) -> Iterator[Block]:
        score, part = self.score, None
        yield Heading(title_of(score, self.origin))
        yield Lines([rules_line(score.rules, score.stake, score.currency)])
        for deal in self.lines:
            if isinstance(deal, ScoredChange):
                yield change_table(deal, score.players)
                continue
            if score.game.course.whole and deal.engine.part is not part:
                part = deal.engine.part
                yield Heading(part.value.capitalize())
            yield entries_table(deal, caption(deal) if not self.origin.is_hand else "The deal")
        yield from self.ending()

    def ending(self) -> Iterator[Block]:
        score = self.score
        yield from settlement_page(score, self.in_steps)
        if score.picked or self.origin.is_hand or score.sheet.settled:
            return
        if score.finished:
            yield Lines(["The game is over."])
        else:
            yield Heading("Where the game stands")
            yield Lines(list(standing_lines(score.game)))

    def json(self) -> Json:
        score = self.score
        return {
            "game": "preference",
            **origin_json(score, self.origin),
            "players": score.players,
            "rules": described(score.rules),
            "deals": [deal_json(deal) for deal in self.lines if not isinstance(deal, ScoredChange)],
            "changes": [change_json(line, score.players) for line in self.lines if isinstance(line, ScoredChange)],
            "carried": score.carried,
            **settlement_json(score),
            **({"steps": None if score.sheet.settled else steps_json(score)} if self.in_steps else {}),
            "finished": score.finished,
            "next": None if score.finished or score.picked else standing_json(score.game),
            "notes": score.notes,
        }

    def rows(self) -> Iterator[Row]:
        score, names, sheet = self.score, self.score.players, self.score.sheet
        for line in self.lines:
            place: int | str
            if isinstance(line, ScoredChange):
                place, entries = f"after {line.after}", line.entries
            else:
                place, entries = line.number, line.written.entries if line.written else []
            for player, column, amount, reason, against in entries:
                other = None if against is None else names[against]
                yield *self.origin, place, names[player], column, other, as_cell(amount), reason
        total = (*self.origin, "total")
        columns = {"pool": sheet.pool, "hill": sheet.hill, "balance": rounded(score.balances)}
        for seat, name in enumerate(names):
            for other_name, whists in zip(names, sheet.whists[seat], strict=True):
                if other_name != name:
                    yield *total, name, "whists", other_name, as_cell(whists), None
        for label, amounts in (columns | ({} if score.stake is None else {"money": rounded(score.money)})).items():
            yield from ((*total, name, label, None, as_cell(amounts[seat]), None) for seat, name in enumerate(names))
        for payer, payee, amount in payments(rounded(score.money, score.rounding)):
            yield *total, names[payer], "pays", names[payee], as_cell(amount), None


# MERGED A game in progress on one screen: what was just written, the sheet, and what the table needs next.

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
