"""The score of a Preference record."""

from collections.abc import Iterator
from functools import reduce

from tallyhand.cli.output.page import Block, Heading, Json, Lines, Row, Table
from tallyhand.cli.pages.figures import as_cell, as_number, decimal, signed, signed_decimal
from tallyhand.cli.pages.preference.entries import (
    BOMBS,
    caption,
    change_json,
    change_table,
    column_of,
    deal_json,
    entries_of,
    entries_table,
    line_table,
)
from tallyhand.cli.pages.preference.settlement import (
    payment_lines,
    pools_and_hills,
    settlement_json,
    settlement_page,
    steps_json,
    whists_on,
)
from tallyhand.cli.pages.titles import SCORE_COLUMNS, origin_json, rules_line, since_last, title_of
from tallyhand.library.sources import Origin
from tallyhand.records.preference.scored import PreferenceScore, ScoredChange
from tallyhand.rules.house_rules import described
from tallyhand.rules.preference.auction import Floor
from tallyhand.rules.preference.contracts import Contract
from tallyhand.rules.preference.entries import doubled_if_blind
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.result import Part
from tallyhand.rules.preference.settlement import payments, rounded
from tallyhand.rules.preference.sheet import Entry
from tallyhand.rules.wording import joined, listed, msg, plural

_MOST_WHIST_COLUMNS = 4
_PARTS = {Part.FIRST_HALF: msg("First half"), Part.HALF_TIME: msg("Half-time"), Part.SECOND_HALF: msg("Second half")}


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
                yield Heading(_PARTS[part])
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
            for player, column, amount, reason, against in entries_of(line):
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


def running_page(score: PreferenceScore, place: int | None, brief: bool) -> Iterator[Block]:
    """A game in progress on one screen. A `brief` one leaves out why each entry was written."""
    if place is not None:
        line, names = score.lines[place], score.players
        written = line_table(line, names)
        yield _by_player(written, entries_of(line), names) if brief else written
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
    columns = [["", *names], *pools_and_hills(sheet)]
    if len(names) > _MOST_WHIST_COLUMNS:
        columns.append([msg("Whists"), *(decimal(sum(row)) for row in sheet.whists)])
    else:
        columns += ([msg("On {name}", name=name), *whists_on(seat, sheet)] for seat, name in enumerate(names))
    header, *rows = zip(*columns, [msg("Balance"), *signed(score.balances)], strict=True)
    return Table(header, rows, "w" + "r" * len(columns))


def standing_lines(game: Game) -> Iterator[str]:
    """What the table needs for the next deal."""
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
