"""The whist conventions side by side."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from tallyhand.cli.origin import Origin
from tallyhand.cli.output.page import Block, Heading, Json, Lines, Row, Table
from tallyhand.cli.pages.figures import as_cell, cents, needs_decimals
from tallyhand.cli.pages.preference.entries import story
from tallyhand.cli.pages.titles import origin_json, rules_line, title_of
from tallyhand.cli.pages.totals import incomplete
from tallyhand.library.season import PreferenceTotals
from tallyhand.records.preference.comparison import Comparison
from tallyhand.rules.house_rules import described
from tallyhand.rules.preference.amounts import Points
from tallyhand.rules.preference.conventions import CONVENTIONS
from tallyhand.rules.preference.settlement import rounded
from tallyhand.rules.wording import count

Balances = Mapping[str, Sequence[Points]]
"""Each player's figure, by convention."""

SAME = "'normal' is the 1971 name of 'greedy', so the two are always the same."


def _table(names: Sequence[str], balances: Balances, caption: str = "", in_money: bool = False) -> Table:
    shown = [rounded(column) for column in balances.values()]
    decimals = in_money or any(map(needs_decimals, shown))
    rows = [[name, *(cents(column[seat], True, decimals) for column in shown)] for seat, name in enumerate(names)]
    return Table(("Player", *balances), rows, "w" + "r" * len(balances), caption)


def _less(balances: Balances, own: Sequence[Points]) -> Balances:
    return {name: [a - b for a, b in zip(column, own, strict=True)] for name, column in balances.items()}


def _json(names: Sequence[str], balances: Balances) -> Json:
    return {name: dict(zip(names, map(float, column), strict=True)) for name, column in balances.items()}


def _rows(names: Sequence[str], balances: Balances, own: Sequence[Points]) -> Iterator[Row]:
    for (convention, column), difference in zip(balances.items(), _less(balances, own).values(), strict=True):
        for name, *amounts in zip(names, rounded(column), rounded(difference), strict=True):
            yield convention, name, *map(as_cell, amounts)


class ComparisonPage:
    columns = ("file", "record", "deal", "convention", "player", "balance", "difference")

    def __init__(self, comparison: Comparison, origin: Origin) -> None:
        self.comparison, self.origin, self.own = comparison, origin, comparison.own
        self.balances = {name: score.balances for name, score in comparison.scores.items()}
        self.money = {name: score.money for name, score in comparison.scores.items()}

    def balance_table(self) -> Table:
        return _table(self.own.players, self.balances)

    def blocks(self) -> Iterator[Block]:
        own, names, partings = self.own, self.own.players, self.comparison.partings
        yield Heading(title_of(own, self.origin))
        single = [story(written) for written in own.written] if len(own.deals) == 1 else []
        yield Lines([rules_line(own.rules, own.stake), *(f"The deal: {each}" for each in single)])
        if not own.deals:
            yield Lines(self.comparison.caveats)
            yield _table(names, {"Balance as written": own.balances})
            return
        yield Heading("Balance in whists")
        yield self.balance_table()
        if own.stake is not None:
            yield Heading("Money")
            yield _table(names, self.money, in_money=True)
        yield Heading(f"Difference from {own.rules.convention}, in whists")
        yield _table(names, _less(self.balances, own.balances))
        if partings and not single:
            yield Heading(f"The conventions part on {len(partings)} of {count(len(own.deals), 'deal')}")
            yield Lines(["Each table gives what the deal did to the balances."])
            for deal, changes in partings:
                yield _table(names, changes, f"Deal {deal.number}: {story(deal.written) if deal.written else ''}")
        agree = [] if partings else ["The conventions agree on every deal."]
        yield Lines([*agree, *self.comparison.caveats, SAME])

    def json(self) -> Json:
        own, names = self.own, self.own.players
        return {
            **origin_json(own, self.origin),
            "players": names,
            "rules": described(own.rules),
            "convention": own.rules.convention,
            "balance": _json(names, self.balances),
            "exact_balance": {
                convention: {name: str(amount) for name, amount in balance.items()}
                for convention, balance in self.comparison.balance.items()
            },
            "difference": _json(names, _less(self.balances, own.balances)),
            "money": None if own.stake is None else _json(names, self.money),
            "deals": [
                {"number": deal.number, "contract": str(deal.contract), "balance": _json(names, changes)}
                for deal, changes in self.comparison.partings
            ],
            "notes": [*own.notes, *self.comparison.caveats, SAME],
        }

    def rows(self) -> Iterator[Row]:
        tables: dict[int | str, Balances] = {deal.number: changes for deal, changes in self.comparison.partings}
        for deal, balances in (tables | {"total": self.balances}).items():
            yield from (
                (*self.origin, deal, *row)
                for row in _rows(self.own.players, balances, balances[self.own.rules.convention])
            )


class ComparisonTotalsPage:
    columns = ("convention", "player", "balance", "difference")

    def __init__(self, comparisons: Iterable[Comparison]) -> None:
        self.own = PreferenceTotals()
        totals: dict[str, PreferenceTotals] = {name: PreferenceTotals() for name in CONVENTIONS}
        for comparison in comparisons:
            self.own.add(comparison.own)
            for name, score in comparison.scores.items():
                totals[name].add(score)
        self.names, self.as_played = list(self.own.games), list(self.own.balance.values())
        self.balances = {name: list(each.balance.values()) for name, each in totals.items()}
        self.money = {name: list(each.money.values()) for name, each in totals.items()}
        self.left_out = 0

    def blocks(self) -> Iterator[Block]:
        yield Heading(f"Balance in whists, over {count(self.own.played or self.own.records, 'game')}")
        yield _table(self.names, self.balances)
        if self.own.staked:
            staked = count(self.own.staked, "game" if self.own.played == self.own.records else "record")
            yield Heading(f"Money, over the {staked} with a stake")
            yield _table(self.names, self.money, in_money=True)
        yield Heading("Difference from each game's own convention, in whists")
        yield _table(self.names, _less(self.balances, self.as_played))
        yield Lines([SAME])
        yield from incomplete(self.left_out)

    def json(self) -> Json:
        return {
            "records": self.own.records,
            "left_out": self.left_out,
            "players": self.names,
            "balance": _json(self.names, self.balances),
            "difference": _json(self.names, _less(self.balances, self.as_played)),
            "money": _json(self.names, self.money) if self.own.staked else None,
        }

    def rows(self) -> Iterator[Row]:
        return _rows(self.names, self.balances, self.as_played)
