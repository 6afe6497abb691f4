"""Totals over many games, for a club."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

from tallyhand.cli.output.page import Block, Heading, Json, Lines, Row, Table
from tallyhand.cli.pages.caveats import doubts_json, incomplete
from tallyhand.cli.pages.figures import as_cell, signed
from tallyhand.cli.pages.preference.payments import payment_lines, payments_json
from tallyhand.library.season.names import Names
from tallyhand.library.season.ranks import ranked
from tallyhand.library.season.totals import PreferenceTotals, ScoponeTotals
from tallyhand.records.scopone.scored import ScoponeScore
from tallyhand.records.verdict import Score
from tallyhand.rules.preference.settlement import rounded
from tallyhand.rules.wording import count

T = TypeVar("T")


class TotalsPage:
    columns = ("game", "player", "games", "balance", "money", "wins", "points", "draws", "rank")

    def __init__(self, scores: Iterable[Score], names: Names) -> None:
        self.names, self.preference, self.scopone = names, PreferenceTotals(names), ScoponeTotals(names)
        self.left_out = 0
        for score in scores:
            if isinstance(score, ScoponeScore):
                self.scopone.add(score)
            else:
                self.preference.add(score)
        self.preference.close()
        self.scopone.close()
        self.records = self.preference.records + self.scopone.records

    def blocks(self) -> Iterator[Block]:
        if self.preference.records:
            yield from self._preference_page()
        if self.scopone.records:
            yield from self._scopone_page()
        yield from incomplete(self.left_out)

    def _preference_page(self) -> Iterator[Block]:
        totals, names = self.preference, list(self._shown(self.preference.games))
        balances, money = list(totals.balance.values()), list(totals.money.values())
        paid = zip(totals.games, signed(money, decimals=True), strict=True)
        in_money = [cell if totals.ledger.has_money(name) else "-" for name, cell in paid]
        columns = [names, list(map(str, totals.games.values())), signed(balances), in_money]
        shown = 4 if totals.staked else 3
        rows = [[column[place] for column in columns[:shown]] for _, place in self._preference_ranks()]
        yield Heading(f"Preference: totals of {count(totals.played or totals.records, 'game')}")
        yield Table(("Player", "Games", "Balance in whists", "Money")[:shown], rows, "wrrr"[:shown])
        if 0 < totals.staked < totals.records:
            staked = count(totals.staked, "game" if totals.played == totals.records else "record")
            yield Lines([f"Money counts only the {staked} with a stake."])
        yield Heading("Who pays whom")
        yield payment_lines(names, money if totals.staked else balances, in_money=bool(totals.staked))

    def _scopone_page(self) -> Iterator[Block]:
        totals = self.scopone
        columns = {"Matches": totals.games, "Wins": totals.wins, "Draws": totals.draws, "Points": totals.points}
        if not totals.draws.total():
            del columns["Draws"]
        rows = [
            [self.names.shown(name), *(str(column[name]) for column in columns.values())]
            for _, name in self._scopone_ranks()
        ]
        yield Heading(f"Scopone: totals of {count(totals.played, 'match', 'matches')}")
        yield Table(("Player", *columns), rows, "w" + "r" * len(columns))

    def json(self) -> Json:
        preference, scopone = self.preference, self.scopone
        total: Json = {"records": self.records, "left_out": self.left_out, "similar_names": doubts_json(self.names)}
        if preference.records:
            balance = self._shown(preference.balance)
            owed = self._shown(preference.money) if preference.staked else balance
            total |= {
                "games": self._shown(preference.games),
                "balance": {name: float(amount) for name, amount in balance.items()},
                "exact_balance": {name: str(amount) for name, amount in balance.items()},
                "money": {name: float(amount) for name, amount in owed.items()} if preference.staked else None,
                "payments": payments_json(list(owed), list(owed.values())),
            }
        if scopone.records:
            total["matches"] = self._shown(scopone.games)
            total |= {key: self._by_roll(getattr(scopone, key)) for key in ("wins", "draws", "points")}
        return total

    def rows(self) -> Iterator[Row]:
        totals, players = self.preference, list(self._shown(self.preference.games).items())
        balances, money = (rounded(list(each.values())) if each else [] for each in (totals.balance, totals.money))
        for rank, place in self._preference_ranks():
            paid = as_cell(money[place]) if totals.staked else None
            yield "preference", *players[place], as_cell(balances[place]), paid, None, None, None, rank
        scopone = self.scopone
        for rank, name in self._scopone_ranks():
            results = scopone.wins[name], scopone.points[name], scopone.draws[name]
            yield "scopone", self.names.shown(name), scopone.games[name], None, None, *results, rank

    def _preference_ranks(self) -> list[tuple[int, int]]:
        """Each rank, with the player's place on the roll."""
        balances = list(self.preference.balance.values())
        return ranked(range(len(balances)), balances.__getitem__)

    def _scopone_ranks(self) -> list[tuple[int, str]]:
        return ranked(self.scopone.games, lambda name: (self.scopone.wins[name], self.scopone.points[name]))

    def _by_roll(self, figures: Counter[str]) -> dict[str, int]:
        return self._shown({name: figures[name] for name in self.scopone.games})

    def _shown(self, figures: Mapping[str, T]) -> dict[str, T]:
        return {self.names.shown(name): figure for name, figure in figures.items()}
