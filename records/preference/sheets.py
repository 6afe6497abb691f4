"""Sheets as people wrote them down: the one that a record starts from, and those that it expects."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import TypeAlias

from tallyhand.records.preference.keys import Adjust, Expect, RecordForm, SheetForm
from tallyhand.records.text.nodes import Mapping, Sequence
from tallyhand.records.values.kinds import wrong_shape
from tallyhand.records.values.numbers import Figure
from tallyhand.records.values.players import node_of, table_of
from tallyhand.records.values.reader import Reader
from tallyhand.rules.cards import Seat
from tallyhand.rules.preference.allowed import switched_off
from tallyhand.rules.preference.amounts import Points, figure
from tallyhand.rules.preference.changes import ADJUSTMENT
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.settlement import evened
from tallyhand.rules.preference.sheet import Entry, Sheet
from tallyhand.rules.preference.switches import Rules

MOST_CHANGES = 40
"""Of players, in one record. Each can divide the figures once more."""
MOST_PLAYERS = MOST_CHANGES + 4

Cell: TypeAlias = tuple[str, int, int | None]
"""A column, whose it is, and for whists against whom."""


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
    return (
        *(Entry(seat, "pool", each.value, ADJUSTMENT) for seat, each in (form.pool or {}).items()),
        *(Entry(seat, "hill", each.value, ADJUSTMENT) for seat, each in (form.hill or {}).items()),
        *(
            Entry(seat, "whists", each.value, ADJUSTMENT, other)
            for seat in whists
            for other, each in whists[seat].items()
        ),
    )


def _refuse_own_whists(form: SheetForm | Adjust, writers: list[Seat]) -> None:
    reader = form.reader
    for writer in writers:
        node = node_of(reader, node_of(reader, form.at("whists"), writer), writer)
        reader.error(node, "contradiction", f"{reader.names[writer]} can write whists only against the others")


def names_of_balances(form: RecordForm) -> tuple[str, ...]:
    """The players of a record that gives only its `balance`. With changes of players there may be more than four."""
    node = form.at("balance")
    if not isinstance(node, Mapping):
        raise wrong_shape(form.reader, node, "a balance for each name, or else the 'players'")
    names = Sequence([name for name, _ in node.pairs], node.start)
    if not 2 < len(names.items) <= MOST_PLAYERS:
        raise form.error("balance", "player-count", f"a game has 3 to {MOST_PLAYERS} balances, not {len(names.items)}")
    return table_of([len(names.items)], "Preference").read(form.reader, names)


def settled_sheet(form: RecordForm) -> Sheet:
    """For a game known only by its balances."""
    names, given = form.reader.names, form.balance or {}
    for other in ("sheet", "first-half", "half-time", "deals"):
        if getattr(form, other.replace("-", "_")):
            message = f"'balance' stands in place of '{other}'; to have a balance checked, put it under 'expect'"
            raise form.error("balance", "contradiction", message)
    figures = [given.get(seat) for seat in range(len(names))]
    written = [each.value if each else 0 for each in figures]
    balances = evened(
        written, [Fraction(1, each.denominator) if each and not each.is_fraction else 0 for each in figures]
    )
    if balances is None:
        message = f"the balances add up to {figure(sum(written))}, but what one player wins the others lose"
        raise form.error("balance", "contradiction", message)
    return replace(Sheet.blank(len(names)), settled=tuple(balances))


class Expectations:
    """A slip on the sheet is carried into every later figure, so the same difference is reported only once."""

    def __init__(self, reader: Reader, game: Game) -> None:
        self.reader, self.game = reader, game
        self._carried: dict[Cell, Points] = {}

    def check(self, expect: Expect) -> None:
        for (column, seat, against), written, actual in self._figures(expect):
            carried, rounded = self._carried.pop((column, seat, against), None), column == "balance"
            if written.agrees_with(actual, rounded):
                continue
            self._carried[column, seat, against] = written.value - actual
            if carried is None or not written.agrees_with(actual + carried, rounded):
                names = self.game.names
                what = f"{column} is" if against is None else f"whists against {names[against]} are"
                message = f"{names[seat]}'s {what} {_shown(actual)}, but the record expects {figure(written.value)}"
                self.reader.differ(written.node, message)
        for seat, (bombs, node) in (expect.bombs or {}).items():
            if bombs != (held := self.game.sheet.bombs[seat]):
                message = f"{self.game.names[seat]} holds the bombs {held}, but the record expects {bombs}"
                self.reader.differ(node, message)

    def _figures(self, expect: Expect) -> Iterator[tuple[Cell, Figure, Points]]:
        sheet = self.game.sheet
        for column, written, actual in (("pool", expect.pool, sheet.pool), ("hill", expect.hill, sheet.hill)):
            for seat, each in written.items() if written else ():
                yield (column, seat, None), each, actual[seat]
        for writer, row in (expect.whists or {}).items():
            for seat, each in row.items():
                yield ("whists", writer, seat), each, sheet.whists[writer][seat]
        balances = self.game.balances if expect.balance else []
        for seat, each in (expect.balance or {}).items():
            yield ("balance", seat, None), each, balances[seat]


def _shown(amount: Points) -> str:
    exact = figure(amount)
    return f"{float(amount):.2f} ({exact})" if "/" in exact else exact
