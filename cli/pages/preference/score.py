"""The score of a Preference record."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import reduce
from itertools import combinations

from tallyhand.cli.output.page import Block, Heading, Json, Lines, Row, Table
from tallyhand.cli.pages.figures import as_cell, as_number, cents, decimal, needs_decimals, signed, signed_decimal
from tallyhand.cli.pages.titles import SCORE_COLUMNS, after_deal, origin_json, rules_line, since_last, title_of
from tallyhand.library.sources import Origin
from tallyhand.records.preference.scored import PreferenceScore, Purse, ScoredChange, ScoredDeal
from tallyhand.rules.house_rules import described
from tallyhand.rules.preference.amounts import Points
from tallyhand.rules.preference.auction import Floor
from tallyhand.rules.preference.contracts import Contract
from tallyhand.rules.preference.entries import doubled_if_blind
from tallyhand.rules.preference.game import Game, WrittenDeal
from tallyhand.rules.preference.result import Part, Result
from tallyhand.rules.preference.settlement import WHISTS_PER_POINT, payments, rounded, steps
from tallyhand.rules.preference.sheet import Entry, Sheet
from tallyhand.rules.preference.whisting import dealer_whisted
from tallyhand.rules.wording import joined, listed, msg, plural, remarked, sentence

# MERGED The settlement in the steps that players check on paper.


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
BOMBS = {1: msg("single"), 2: msg("double"), 3: msg("triple")}
PARTS = {Part.FIRST_HALF: msg("First half"), Part.HALF_TIME: msg("Half-time"), Part.SECOND_HALF: msg("Second half")}


def settlement_page(score: PreferenceScore, in_steps: bool = False) -> Iterator[Block]:
    names, sheet = score.players, score.sheet
    rows: list[list[str]] = []
    if sheet.settled:
        yield Heading(msg("The result"))
    else:
        yield Heading(msg("The sheet, for this deal alone") if score.picked else msg("The sheet"))
        rows += _pools_and_hills(sheet)
        rows += ([msg("Whists on {name}", name=name), *_whists_on(seat, sheet)] for seat, name in enumerate(names))
    rows.append([msg("Balance in whists"), *signed(score.balances)])
    if score.stake is not None:
        rows.append([msg("Money"), *signed(score.money, decimals=True)])
    if unit := score.rounding:
        rows.append([msg("Rounded to {unit}", unit=decimal(unit)), *signed(rounded(score.money, unit))])
    yield Table(("", *names), rows, "w" + "r" * len(names))
    if any(abs(Fraction(a - b)) > _HALF_A_CENT for a, b in zip(rounded(score.money), score.money, strict=True)):
        yield Lines([msg("A hundredth is rounded the other way, so that the figures sum to zero.")])
    if in_steps and not sheet.settled:
        yield from steps_page(score)
    yield Heading(msg("Who pays whom"))
    yield payment_lines(names, score.money, score.purse)


def _pools_and_hills(sheet: Sheet) -> Iterator[list[str]]:
    for label, column in ((msg("Pool"), sheet.pool), (msg("Hill"), sheet.hill)):
        yield [label, *(decimal(points) if seat in sheet.table else msg("left") for seat, points in enumerate(column))]


def _whists_on(other: int, sheet: Sheet) -> list[str]:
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

_ON_A_BOMB = {1: msg("on a single bomb"), 2: msg("on a double bomb"), 3: msg("on a triple bomb")}
_HEADER = msg("Player"), msg("Column"), msg("Amount"), msg("Why")


def caption(deal: ScoredDeal) -> str:
    return msg("Deal {number}, dealt by {name}", number=deal.number, name=deal.seating.names[deal.seating.dealer])


def story(written: WrittenDeal) -> str:
    """The deal in a sentence or two."""
    result, names = written.result, written.result.seating.names
    if result.declarer is None:
        return _all_pass_story(written)
    manners = [
        result.blind and msg("blind"),
        written.bomb_used and _ON_A_BOMB[written.bomb_used],
        result.no_talon and msg("without the talon"),
        result.talon_refused and msg("leaving the talon"),
        result.invited and msg("with {name} invited", name=names[result.seating.dealer]),
    ]
    played = msg("{name} plays {contract}", name=names[result.declarer], contract=result.contract)
    played = joined(" ", [played, *(manner or "" for manner in manners)])
    if written.value != result.contract.value:
        played = msg("{played}, worth {value}", played=played, value=written.value)
    return sentence([played, _defence(result), _outcome(result)])


def _all_pass_story(written: WrittenDeal) -> str:
    result, names = written.result, written.result.seating.names
    parts = [msg("all-pass at {price} a trick", price=written.value)]
    if result.blind_pass:
        parts.append(msg("{names} passed blind", names=listed(names[seat] for seat in result.blind_pass)))
    if result.revoke is not None:
        parts.append(msg("{name} revokes, and is charged all ten", name=names[result.revoke]))
    bombs = [remarked(names[seat], BOMBS[size]) for seat, size in written.bombs_earned.items()]
    return joined(" ", [sentence(parts), msg("Bombs for {names}.", names=listed(bombs)) if bombs else ""])


def _defence(result: Result) -> str:
    names, whisters = result.seating.names, result.whisters
    if result.half_whister is not None:
        return msg("{name} half-whists", name=names[result.half_whister])
    if not whisters:
        return "" if whisters is None else msg("nobody whists")
    if len(whisters) == 2:
        return msg("{one} and {other} whist", one=names[whisters[0]], other=names[whisters[1]])
    name = names[whisters[0]]
    return msg("{name} whists as the dealer", name=name) if dealer_whisted(result) else msg("{name} whists", name=name)


def _outcome(result: Result) -> str:
    if result.revoke is not None:
        return msg("{name} revokes", name=result.seating.names[result.revoke])
    if result.broken_off:
        return msg("conceded") if result.conceded else msg("no discard was made")
    if result.unplayed or not result.tricks or result.declarer is None:
        return msg("made without play")
    taken = result.tricks[result.declarer]
    if result.made:
        return plural("made with {n} trick", "made with {n} tricks", taken)
    return plural("down {down} with {n} trick", "down {down} with {n} tricks", taken, down=result.undertricks)


def column_of(entry: Entry, names: tuple[str, ...]) -> str:
    if entry.against is None:
        return msg("pool") if entry.column == "pool" else msg("hill")
    return msg("whists on {name}", name=names[entry.against])


def line_table(line: ScoredDeal | ScoredChange, names: tuple[str, ...]) -> Table:
    return change_table(line, names) if isinstance(line, ScoredChange) else entries_table(line, caption(line))


def entries_table(deal: ScoredDeal, label: str) -> Table:
    told = story(deal.written) if deal.written else msg("unfinished, so nothing is written.")
    return _table(deal, deal.seating.names, joined(": ", (label, told)))


def change_table(line: ScoredChange, names: tuple[str, ...]) -> Table:
    change = line.change
    events = [msg("an agreed adjustment")] if change.adjustments else []
    if change.joins is not None and change.leaves is not None:
        events.append(msg("{name} takes the seat of {other}", name=change.joins, other=names[change.leaves]))
    elif change.joins is not None:
        events.append(msg("{name} joins, and deals next", name=change.joins))
    elif change.leaves is not None:
        events.append(msg("{name} leaves", name=names[change.leaves]))
    told = sentence([remarked(joined("; ", events), line.form.note)])
    return _table(line, names, joined(": ", (after_deal(line.after), told)))


def _entries_of(line: ScoredDeal | ScoredChange) -> list[Entry]:
    return line.entries if isinstance(line, ScoredChange) else line.written.entries if line.written else []


def _table(line: ScoredDeal | ScoredChange, names: tuple[str, ...], caption: str) -> Table:
    rows = [
        [names[entry.player], column_of(entry, names), signed_decimal(entry.amount), entry.reason]
        for entry in _entries_of(line)
    ]
    return Table(_HEADER, rows, "lwrw", caption, obvious=True)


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
        "entries": _entries_json(_entries_of(deal), names),
    }


# MERGED Where an unfinished game stands: what the table needs for the next deal.


def standing_lines(game: Game) -> Iterator[str]:
    course, names = game.course, game.names
    yield _next_dealer(game)
    if course.table != tuple(range(len(names))):
        yield msg("At the table, clockwise: {names}.", names=listed(names[seat] for seat in course.table))
    if course.part is Part.FIRST_HALF:
        yield msg("{name} declares.", name=names[course.first_half_declarer])
        for name, owed in zip(names, course.owed, strict=True):
            if owed:
                yield msg("{name} still owes {contracts}.", name=name, contracts=listed(map(str, owed)))
    else:
        yield from _auction_lines(game)
    for name, bombs in zip(names, game.sheet.bombs, strict=True):
        if bombs:
            sizes = reduce(
                lambda first, then: msg("{first}, then {then}", first=first, then=then), map(BOMBS.__getitem__, bombs)
            )
            yield plural(
                "{name} holds {n} bomb: {sizes}.",
                "{name} holds {n} bombs: {sizes}.",
                len(bombs),
                name=name,
                sizes=sizes,
            )
    if game.target_setter is not None and game.target_bound is not None and game.rules.target is None:
        name, most = names[game.target_setter], decimal(game.target_bound)
        yield msg(
            "{name} ended the first half with the highest hill, and sets the target: at most {most}.",
            name=name,
            most=most,
        )
    if course.last_lap:
        name = names[course.first_dealer]
        yield msg("This is the last lap: the game ends as the deal comes back to {name}.", name=name)


def _next_dealer(game: Game) -> str:
    part, name = game.course.part, game.names[game.course.dealer]
    if not game.rules.halves:
        return msg("{name} deals next.", name=name)
    if part is Part.SECOND_HALF:
        return msg("{name} deals next in the second half.", name=name)
    left = plural("{n} deal", "{n} deals", game.course.deals_left(part))
    if part is Part.FIRST_HALF:
        return msg("{name} deals next in the first half, with {deals} left.", name=name, deals=left)
    return msg("{name} deals next in the half-time, with {deals} left.", name=name, deals=left)


def _auction_lines(game: Game) -> Iterator[str]:
    course, price = game.course, game.course.price
    is_raised = course.part is Part.SECOND_HALF and course.floor != Floor()
    if game.rules.blind:
        doubled = doubled_if_blind(price, blind_pass=True)
        yield msg("An all-pass costs {price} a trick, or {doubled} after a blind pass.", price=price, doubled=doubled)
        if is_raised:
            bids = {"bid": _lowest(game), "sighted": _lowest(game, True), "blind": _lowest(game, True, True)}
            yield msg("The lowest bid is {bid}; after a blind pass {sighted}, or {blind} blind.", **bids)
    else:
        yield msg("An all-pass costs {price} a trick.", price=price)
        if is_raised:
            yield msg("The lowest bid is {bid}.", bid=_lowest(game))
    if course.uncovered:
        yield msg("The next made contract is not covered, and puts half its value on the hill.")


def _lowest(game: Game, after_blind_pass: bool = False, blind: bool = False) -> Contract:
    return Contract(game.course.floor.lowest(after_blind_pass, blind), 0)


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
        "lowest_bid": str(_lowest(game)) if second_half else None,
        "lowest_bid_after_blind_pass": str(_lowest(game, True)) if second_half and game.rules.blind else None,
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
                yield Heading(PARTS[part])
            yield entries_table(deal, msg("The deal") if self.origin.is_hand else caption(deal))
        yield from self.ending()

    def ending(self) -> Iterator[Block]:
        score = self.score
        yield from settlement_page(score, self.in_steps)
        if score.picked or self.origin.is_hand or score.sheet.settled:
            return
        if score.finished:
            yield Lines([msg("The game is over.")])
        else:
            yield Heading(msg("Where the game stands"))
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
            place = f"after {line.after}" if isinstance(line, ScoredChange) else line.number
            for player, column, amount, reason, against in _entries_of(line):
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
        line, names = score.lines[place], score.players
        written = line_table(line, names)
        yield _by_player(written, _entries_of(line), names) if brief else written
    yield _sheet(score)
    if score.finished:
        yield Lines([msg("The game is over."), *payment_lines(score.players, score.money, score.purse).lines])
    else:
        yield Lines([joined(" ", standing_lines(score.game))] if brief else list(standing_lines(score.game)))


def _by_player(written: Table, entries: list[Entry], names: tuple[str, ...]) -> Table:
    by_name: dict[str, list[str]] = {}
    for entry in entries:
        column = column_of(entry, names) if entry.against is None else msg("on {name}", name=names[entry.against])
        by_name.setdefault(names[entry.player], []).append(joined(" ", (column, signed_decimal(entry.amount))))
    rows = [[name, joined(", ", by_name[name])] for name in sorted(by_name)]
    return written._replace(header=(msg("Player"), msg("Entries")), rows=rows, align="lw")


def _sheet(score: PreferenceScore) -> Table:
    """A row for each player. Once more have sat than a screen has room for, it gives only the sum of their whists."""
    names, sheet = score.players, score.sheet
    columns = [["", *names], *_pools_and_hills(sheet)]
    if len(names) > _MOST_WHIST_COLUMNS:
        columns.append([msg("Whists"), *(decimal(sum(row)) for row in sheet.whists)])
    else:
        columns += ([msg("On {name}", name=name), *_whists_on(seat, sheet)] for seat, name in enumerate(names))
    header, *rows = zip(*columns, [msg("Balance"), *signed(score.balances)], strict=True)
    return Table(header, rows, "w" + "r" * len(columns))
