"""Sheets as people wrote them down: the one that a record starts from, adjustments, and those that it expects."""

from fractions import Fraction
from typing import Literal, TypeAlias

from tallyhand.records.preference.keys import (
    Adjust,
    Expect,
    RecordForm,
    SheetForm,
)
from tallyhand.records.text.nodes import Mapping, Sequence
from tallyhand.records.values.kinds import wrong_shape
from tallyhand.records.values.numbers import Figure
from tallyhand.records.values.players import node_of, table_of
from tallyhand.records.values.reader import Reader
from tallyhand.rules.cards import Seat
from tallyhand.rules.preference.allowed import switched_off
from tallyhand.rules.preference.amounts import Points, figure
from tallyhand.rules.preference.game import ADJUSTMENT, Game
from tallyhand.rules.preference.settlement import evened
from tallyhand.rules.preference.sheet import Entry, Sheet
from tallyhand.rules.preference.switches import Rules
from tallyhand.rules.wording import Numeral, msg

MOST_CHANGES = 40
"""Of players, in one record. Each can divide the figures once more."""
_MOST_PLAYERS = MOST_CHANGES + 4

_Row: TypeAlias = Literal["pool", "hill", "balance"] | Seat
"""A column of the sheet, or the writer of a row of whists."""


def starting_sheet(form: SheetForm, *rule_sets: Rules) -> Sheet:
    reader = form.reader
    seats = range(len(reader.names))
    pool, hill, whists, bombs = form.pool or {}, form.hill or {}, form.whists or {}, form.bombs or {}
    _refuse_own_whists(form, [writer for writer, row in whists.items() if row.get(writer)])
    without_bombs = [rules for rules in rule_sets if not rules.blind]
    if any(bombs.values()) and without_bombs:
        fault = switched_off("bombs", "blind", without_bombs[0])
        form.error("bombs", fault.code, fault.message)
    return Sheet(
        [pool.get(seat, 0) for seat in seats],
        [hill.get(seat, 0) for seat in seats],
        [[whists.get(writer, {}).get(seat, 0) for seat in seats] for writer in seats],
        [bombs.get(seat, []) for seat in seats],
        tuple(seats),
    )


def adjustments(form: Adjust) -> tuple[Entry, ...]:
    whists = form.whists or {}
    _refuse_own_whists(form, [writer for writer, row in whists.items() if writer in row and row[writer].value])
    entries = [Entry(seat, "pool", each.value, ADJUSTMENT) for seat, each in (form.pool or {}).items()]
    entries += [Entry(seat, "hill", each.value, ADJUSTMENT) for seat, each in (form.hill or {}).items()]
    for writer, row in whists.items():
        entries += [Entry(writer, "whists", each.value, ADJUSTMENT, seat) for seat, each in row.items()]
    return tuple(entries)


def _refuse_own_whists(form: SheetForm | Adjust, writers: list[Seat]) -> None:
    reader = form.reader
    for writer in writers:
        node = node_of(reader, node_of(reader, form.at("whists"), writer), writer)
        message = msg("{name} can write whists only against the others", name=reader.names[writer])
        reader.error(node, "contradiction", message)


def names_of_balances(form: RecordForm) -> tuple[str, ...]:
    """The players of a record that gives only its `balance`. With changes of players there may be more than four."""
    node = form.at("balance")
    if not isinstance(node, Mapping):
        raise wrong_shape(form.reader, node, msg("a balance for each name, or else the 'players'"))
    names = Sequence([name for name, _ in node.pairs], node.start)
    if not 2 < len(names.items) <= _MOST_PLAYERS:
        message = msg("a game has 3 to {most} balances, not {given}", most=_MOST_PLAYERS, given=len(names.items))
        raise form.error("balance", "player-count", message)
    return table_of([len(names.items)], "Preference").read(form.reader, names)


def settled_sheet(form: RecordForm) -> Sheet:
    """For a game known only by its balances."""
    names, given = form.reader.names, form.balance or {}
    for other in ("sheet", "first-half", "half-time", "deals"):
        if getattr(form, other.replace("-", "_")):
            message = msg(
                "'balance' stands in place of '{key}'; to have a balance checked, put it under 'expect'", key=other
            )
            raise form.error("balance", "contradiction", message)
    figures = [given.get(seat) for seat in range(len(names))]
    written = [each.value if each else 0 for each in figures]
    balances = evened(
        written, [Fraction(1, each.denominator) if each and not each.is_fraction else 0 for each in figures]
    )
    if balances is None:
        message = msg(
            "the balances add up to {total}, but what one player wins the others lose", total=figure(sum(written))
        )
        raise form.error("balance", "contradiction", message)
    sheet = Sheet.blank(len(names))
    sheet.settled = tuple(balances)
    return sheet


class Expectations:
    """A slip on the sheet is carried into every later figure, so the same difference is reported only once."""

    def __init__(self, reader: Reader, game: Game) -> None:
        self.reader, self.game = reader, game
        self._carried: dict[tuple[_Row, Seat], Points] = {}

    def check(self, expect: Expect) -> None:
        sheet = self.game.sheet
        if expect.pool:
            self._check_row("pool", expect.pool, sheet.pool)
        if expect.hill:
            self._check_row("hill", expect.hill, sheet.hill)
        for writer, row in (expect.whists or {}).items():
            self._check_row(writer, row, sheet.whists[writer])
        if expect.balance:
            self._check_row("balance", expect.balance, self.game.balances)
        for seat, (bombs, node) in (expect.bombs or {}).items():
            if bombs != (held := sheet.bombs[seat]):
                name = self.game.names[seat]
                message = msg(
                    "{name} holds the bombs {held}, but the record expects {given}",
                    name=name,
                    held=str(held),
                    given=str(bombs),
                )
                self.reader.differ(node, message)

    def _check_row(self, row: _Row, figures: dict[Seat, Figure], actual: list[Points]) -> None:
        is_rounded = row == "balance"
        for seat, written in figures.items():
            carried = self._carried.pop((row, seat), None)
            if written.agrees_with(actual[seat], is_rounded):
                continue
            self._carried[row, seat] = written.value - actual[seat]
            if carried is None or not written.agrees_with(actual[seat] + carried, is_rounded):
                self.reader.differ(written.node, self._difference(row, seat, actual[seat], written.value))

    def _difference(self, row: _Row, seat: Seat, actual: Points, written: Points) -> str:
        facts = {"name": self.game.names[seat], "actual": _shown(actual), "given": figure(written)}
        if isinstance(row, int):
            facts["writer"] = self.game.names[row]
            return msg("{writer}'s whists against {name} are {actual}, but the record expects {given}", **facts)
        if row == "pool":
            return msg("{name}'s pool is {actual}, but the record expects {given}", **facts)
        if row == "hill":
            return msg("{name}'s hill is {actual}, but the record expects {given}", **facts)
        return msg("{name}'s balance is {actual}, but the record expects {given}", **facts)


def _shown(amount: Points) -> str:
    exact = figure(amount)
    return Numeral(f"{float(amount):.2f} ({exact})") if "/" in exact else exact
