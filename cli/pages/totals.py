"""Totals over many games, for a club."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from tallyhand.cli.output.page import Block, Heading, Json, Lines, Page, Row, Table
from tallyhand.cli.pages.figures import as_cell, decimal, signed
from tallyhand.cli.pages.preference.score import payment_lines, payments_json, purse_json
from tallyhand.library.season.names import Names, stray_letters
from tallyhand.library.season.remarks import LEFT_OUT, Kind, Remark
from tallyhand.library.season.sums import ranked
from tallyhand.library.season.tally import Tally, Total
from tallyhand.library.sources import Origin
from tallyhand.rules.preference.settlement import rounded
from tallyhand.rules.wording import count, listed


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


# MERGED What every page of totals says of the records behind it, in every format.

_SENTENCES: dict[Kind, str] = {
    "error": "These totals are incomplete. Left out for an error: {}.",
    "unreadable": "These totals are incomplete. Left out, since it could not be read as asked: {}.",
    "empty": "These totals are incomplete. Empty, with no record: {}.",
    "undated": "These totals are incomplete. Left out for want of a date: {}.",
    "unscored": "These totals are incomplete. Left out of every column, since one cannot score it: {}.",
    "conflict": "{} is a copy of {} that disagrees with it, and is passed over. Remove the one that is wrong.",
    "overlap": "{} goes on from the middle of {}, so some deals count twice. Mend its sheet, or remove one.",
    "other-currency": "Counted in whists but not in money, since its currency is not that of the first game: {}.",
    "no-currency": "Names no currency, and its money is taken to be in that of the others: {}.",
    "expect-differs": "Counted by its deals, though its 'expect' differs: {}.",
    "copy": "{} is a copy of {}, and is passed over.",
    "given-again": "Given again, and passed over as a copy: {}.",
    "alike": "{} is like {}, and both count, since so short a game may recur. A 'date' on each would tell.",
    "carried-from-nowhere": "Goes on from none of these records, so its carried sheet is in no total: {}.",
    "other-game": "Passed over, since no rule of its game is varied: {}.",
    "not-opened": "Passed over, as no file of records: {}.",
    "unlike-boards": "Has a board with other cards, rules or size of table, compared only with its like: {}.",
}


def sentence(remark: Remark) -> str:
    return _SENTENCES[remark.kind].format(remark.origin, remark.counted)


def sentences(remarks: Sequence[Remark], names: Names, shown: Callable[[Origin], str] = str) -> list[str]:
    """Remarks of one kind share a sentence, unless each names a second record."""
    lines, grouped = [], defaultdict(list)
    for remark in remarks:
        grouped[remark.kind].append(remark)
    for kind, text in _SENTENCES.items():
        lines += [text.format(shown(each.origin), shown(each.counted)) for each in grouped[kind] if each.counted]
        if origins := dict.fromkeys(shown(each.origin) for each in grouped[kind] if not each.counted):
            lines.append(text.format("; ".join(origins)))
    doubts = ((_spelt(one.name), _spelt(other.name)) for one, other in names.doubts())
    return lines + [f"{one} and {other} may be one person, and are counted as two." for one, other in doubts]


def with_strays(name: str) -> str:
    """The letters of another alphabet, which the eye cannot tell."""
    strays = [f"a {alphabet} {letter}" for letter, alphabet in stray_letters(name)]
    return f"with {listed(strays)}" if strays else ""


def _spelt(name: str) -> str:
    return f"{name} ({strays})" if (strays := with_strays(name)) else name


class Remarked:
    """A page of totals with its remarks. Where they are `told`, a table ends with them and CSV has them in a row."""

    def __init__(self, page: Page, remarks: Sequence[Remark], names: Names, told: bool) -> None:
        self.page, self.remarks, self.names = page, remarks, names
        said = sentences(remarks, names)
        self.columns, self.told = (*page.columns, *["remarks"] * bool(said)), said if told else []

    def blocks(self) -> Iterator[Block]:
        yield from self.page.blocks()
        if self.told:
            yield Lines(self.told)

    def json(self) -> Json:
        return self.page.json() | {
            "left_out": sum(each.kind in LEFT_OUT for each in self.remarks),
            "similar_names": [[one.name, other.name] for one, other in self.names.doubts()],
            "remarks": [
                {
                    "kind": each.kind,
                    "file": each.origin.file,
                    "record": each.origin.record or None,
                    "text": sentence(each),
                }
                for each in self.remarks
            ],
        }

    def rows(self) -> Iterator[Row]:
        """The remarks stand beside the first row, since a row of their own would be added up as a player's."""
        rows, said = iter(self.page.rows()), " ".join(self.told)
        if said:
            yield *next(rows, [None] * len(self.page.columns)), said
        yield from ((*row, *[None] * (len(self.columns) - len(row))) for row in rows)
