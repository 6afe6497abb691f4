"""Totals over many games, for a club."""

from collections.abc import Iterable, Iterator

from tallyhand.cli.output.page import Block, Heading, Json, Lines, Row, Table
from tallyhand.cli.pages.figures import as_cell, signed
from tallyhand.cli.pages.preference.payments import payment_lines, payments_json
from tallyhand.library.season import PreferenceTotals, ScoponeTotals
from tallyhand.records.scopone.scored import ScoponeScore
from tallyhand.records.verdict import Score
from tallyhand.rules.preference.settlement import rounded
from tallyhand.rules.wording import count


def incomplete(left_out: int) -> list[Block]:
    text = f"These totals are incomplete: {count(left_out, 'record or file', 'records or files')} could not be scored."
    return [Lines([text])] if left_out else []


class TotalsPage:
    columns = ("game", "player", "games", "balance", "money", "wins", "points")

    def __init__(self, scores: Iterable[Score]) -> None:
        self.preference, self.scopone = PreferenceTotals(), ScoponeTotals()
        self.left_out = 0
        for score in scores:
            if isinstance(score, ScoponeScore):
                self.scopone.add(score)
            else:
                self.preference.add(score)
        self.records = self.preference.records + self.scopone.records

    def blocks(self) -> Iterator[Block]:
        if self.preference.records:
            yield from self._preference_page()
        if self.scopone.records:
            totals = self.scopone
            yield Heading(f"Scopone: totals of {count(totals.records, 'match', 'matches')}")
            names = sorted(totals.games, key=lambda name: (-totals.wins[name], -totals.points[name]))
            rows = [[name, str(totals.games[name]), str(totals.wins[name]), str(totals.points[name])] for name in names]
            yield Table(("Player", "Matches", "Wins", "Points"), rows, "wrrr")
        yield from incomplete(self.left_out)

    def _preference_page(self) -> Iterator[Block]:
        totals, names = self.preference, list(self.preference.games)
        balances, money = list(totals.balance.values()), list(totals.money.values())
        columns = [names, [str(totals.games[name]) for name in names], signed(balances), signed(money, decimals=True)]
        rows = sorted(zip(*columns, strict=True), key=lambda row: -totals.balance[row[0]])
        shown = 4 if totals.staked else 3
        yield Heading(f"Preference: totals of {count(totals.played or totals.records, 'game')}")
        yield Table(
            ("Player", "Games", "Balance in whists", "Money")[:shown], [row[:shown] for row in rows], "wrrr"[:shown]
        )
        if 0 < totals.staked < totals.records:
            staked = count(totals.staked, "game" if totals.played == totals.records else "record")
            yield Lines([f"Money counts only the {staked} with a stake."])
        yield Heading("Who pays whom")
        yield payment_lines(names, money if totals.staked else balances, in_money=bool(totals.staked))

    def json(self) -> Json:
        preference, scopone = self.preference, self.scopone
        total: Json = {"records": self.records, "left_out": self.left_out}
        if preference.records:
            owed = preference.money if preference.staked else preference.balance
            total |= {
                "games": preference.games,
                "balance": {name: float(amount) for name, amount in preference.balance.items()},
                "exact_balance": {name: str(amount) for name, amount in preference.balance.items()},
                "money": {name: float(amount) for name, amount in owed.items()} if preference.staked else None,
                "payments": payments_json(list(owed), list(owed.values())),
            }
        return total | (
            {"matches": scopone.games, "wins": scopone.wins, "points": scopone.points} if scopone.records else {}
        )

    def rows(self) -> Iterator[Row]:
        totals = self.preference
        shown = (rounded(list(each.values())) if each else [] for each in (totals.balance, totals.money))
        for (name, games), balance, money in zip(totals.games.items(), *shown, strict=True):
            yield "preference", name, games, as_cell(balance), as_cell(money) if totals.staked else None, None, None
        for name, games in self.scopone.games.items():
            yield "scopone", name, games, None, None, self.scopone.wins[name], self.scopone.points[name]
