"""Totals over many games, for a club."""

from collections.abc import Iterator

from tallyhand.cli.output.page import Block, Heading, Json, Lines, Row, Table
from tallyhand.cli.pages.figures import as_cell, decimal, signed
from tallyhand.cli.pages.preference.payments import payment_lines, payments_json, purse_json
from tallyhand.library.season.ranks import ranked
from tallyhand.library.season.tally import Tally
from tallyhand.library.season.totals import Total
from tallyhand.rules.preference.settlement import rounded
from tallyhand.rules.wording import count


class TotalsPage:
    columns = ("game", "player", "games", "balance", "money", "wins", "points", "draws", "rank")

    def __init__(self, tally: Tally) -> None:
        self.preference, self.scopone, _ = Total.of(tally)

    def blocks(self) -> Iterator[Block]:
        if self.preference.records:
            yield from self._preference_page()
        if self.scopone.records:
            yield from self._scopone_page()

    def _preference_page(self) -> Iterator[Block]:
        totals, names = self.preference, list(self.preference.games)
        balances, money = list(totals.balance.values()), list(totals.money.values())
        paid = zip(names, signed(money, decimals=True), strict=True)
        in_money = [cell if name in totals.with_money else "-" for name, cell in paid]
        columns = [names, list(map(str, totals.games.values())), signed(balances), in_money]
        headers = ["Player", "Games", "Balance in whists", "Money"][: 4 if totals.staked else 3]
        del columns[len(headers) :]
        if unit := totals.purse.rounding:
            headers.append(f"Rounded to {decimal(unit)}")
            columns.append(signed(rounded(money if totals.staked else balances, unit)))
        rows = [[column[place] for column in columns] for _, place in self._preference_ranks()]
        yield Heading(f"Preference: totals of {count(totals.played or totals.records, 'game')}")
        yield Table(headers, rows, "w".ljust(len(headers), "r"))
        if totals.staked and not totals.is_all_staked:
            currency = f" in {totals.purse.currency}" if totals.purse.currency else ""
            yield Lines([f"Money counts only the {count(totals.staked, 'game')} with a stake{currency}."])
        yield Heading("Who pays whom")
        yield payment_lines(names, money if totals.staked else balances, totals.purse)

    def _scopone_page(self) -> Iterator[Block]:
        totals = self.scopone
        columns = {"Matches": totals.games, "Wins": totals.wins, "Draws": totals.draws, "Points": totals.points}
        if not totals.draws.total():
            del columns["Draws"]
        rows = [[name, *(str(column[name]) for column in columns.values())] for _, name in self._scopone_ranks()]
        yield Heading(f"Scopone: totals of {count(totals.played, 'match', 'matches')}")
        yield Table(("Player", *columns), rows, "w" + "r" * len(columns))

    def json(self) -> Json:
        preference, scopone = self.preference, self.scopone
        total: Json = {"records": preference.records + scopone.records}
        if preference.records:
            owed = preference.money if preference.staked else preference.balance
            total |= {
                "games": preference.games,
                "balance": {name: float(amount) for name, amount in preference.balance.items()},
                "exact_balance": {name: str(amount) for name, amount in preference.balance.items()},
                "money": {name: float(amount) for name, amount in owed.items()} if preference.staked else None,
                "payments": payments_json(list(owed), list(owed.values())),
                **purse_json(list(owed), list(owed.values()), preference.purse),
            }
        if scopone.records:
            total |= {"matches": scopone.games, "wins": scopone.wins, "draws": scopone.draws, "points": scopone.points}
        return total

    def rows(self) -> Iterator[Row]:
        totals, players = self.preference, list(self.preference.games.items())
        balances, money = (rounded(list(each.values())) if each else [] for each in (totals.balance, totals.money))
        for rank, place in self._preference_ranks():
            paid = as_cell(money[place]) if totals.staked else None
            yield "preference", *players[place], as_cell(balances[place]), paid, None, None, None, rank
        scopone = self.scopone
        for rank, name in self._scopone_ranks():
            results = scopone.wins[name], scopone.points[name], scopone.draws[name]
            yield "scopone", name, scopone.games[name], None, None, *results, rank

    def _preference_ranks(self) -> list[tuple[int, int]]:
        """Each rank, with the player's place on the roll."""
        balances = list(self.preference.balance.values())
        return ranked(range(len(balances)), balances.__getitem__)

    def _scopone_ranks(self) -> list[tuple[int, str]]:
        return ranked(self.scopone.games, lambda name: (self.scopone.wins[name], self.scopone.points[name]))
