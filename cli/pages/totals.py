"""Totals over many games, and what every such page says of the records behind it."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from tallyhand.cli.output.page import Block, Heading, Json, Lines, Page, Row, by_columns
from tallyhand.cli.pages.figures import as_cell, cents, decimal, needs_decimals
from tallyhand.cli.pages.preference.settlement import payment_lines, payments_json, purse_json
from tallyhand.cli.pages.preference.standings import money_cells, only_staked
from tallyhand.library.remarks import LEFT_OUT, Kind, Remark
from tallyhand.library.season.names import stray_letters
from tallyhand.library.season.preference import rounded_by_name
from tallyhand.library.season.scopone import Entrant
from tallyhand.library.season.sittings import ranked
from tallyhand.library.season.total import Total
from tallyhand.rules.preference.amounts import Points
from tallyhand.rules.wording import joined, msg, plural


class TotalsPage:
    columns = ("game", "player", "games", "balance", "money", "wins", "points", "draws", "rank")

    def __init__(self, total: Total) -> None:
        self.preference, self.scopone = total.preference, total.scopone
        self.owed = self.preference.money if self.preference.staked else self.preference.balance
        self.entrants = ranked(self.scopone.by_name.items(), lambda each: (each[1].wins, each[1].scored))

    def blocks(self) -> Iterator[Block]:
        if self.preference.records:
            yield from self._preference_blocks()
        if self.scopone.records:
            yield from self._scopone_blocks()

    def _preference_blocks(self) -> Iterator[Block]:
        season, purse = self.preference, self.preference.purse
        names, games = [name for _, name in season.standings], season.begun or season.records

        def cells(amounts: dict[str, Points], unit: Points | None = None) -> list[str]:
            shown = rounded_by_name(amounts, unit)
            decimals = needs_decimals(list(shown.values()))
            return [cents(shown[name], True, decimals) for name in names]

        columns = {
            msg("Player"): names,
            msg("Games"): [str(season.games[name]) for name in names],
            msg("Balance in whists"): cells(season.balance),
            msg("Money"): money_cells(season),
        }
        if purse.rounding:
            columns[msg("Rounded to {unit}", unit=decimal(purse.rounding))] = cells(self.owed, purse.rounding)
        yield Heading(plural("Preference: totals of {n} game", "Preference: totals of {n} games", games))
        yield by_columns(columns)
        if 0 < season.staked < len(season.played):
            yield Lines([only_staked(season.staked, purse.currency)])
        yield Heading(msg("Who pays whom"))
        yield payment_lines(list(self.owed), list(self.owed.values()), purse)

    def _scopone_blocks(self) -> Iterator[Block]:
        def cells(figure: Callable[[Entrant], int]) -> list[str]:
            return [str(figure(each)) for _, (_, each) in self.entrants]

        matches = len(self.scopone.played)
        yield Heading(plural("Scopone: totals of {n} match", "Scopone: totals of {n} matches", matches))
        yield by_columns(
            {
                msg("Player"): [name for _, (name, _) in self.entrants],
                msg("Matches"): cells(lambda each: each.matches),
                msg("Wins"): cells(lambda each: each.wins),
                msg("Draws"): cells(lambda each: each.draws) if any(self.scopone.draws.values()) else None,
                msg("Points"): cells(lambda each: each.scored),
            }
        )

    def json(self) -> Json:
        preference, scopone, owed = self.preference, self.scopone, self.owed
        total: Json = {"records": preference.records + scopone.records}
        if preference.records:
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
        season = self.preference
        balance, money = rounded_by_name(season.balance), rounded_by_name(season.money)
        for rank, name in season.standings:
            paid = as_cell(money[name]) if season.staked else None
            yield "preference", name, season.games[name], as_cell(balance[name]), paid, None, None, None, rank
        for rank, (name, each) in self.entrants:
            yield "scopone", name, each.matches, None, None, each.wins, each.scored, each.draws, rank


_SENTENCES: dict[Kind, Callable[[object, object], str]] = {
    "error": lambda at, _: msg("These totals are incomplete. Left out for an error: {at}.", at=at),
    "unreadable": lambda at, _: msg(
        "These totals are incomplete. Left out, since it could not be read as asked: {at}.", at=at
    ),
    "empty": lambda at, _: msg("These totals are incomplete. Empty, with no record: {at}.", at=at),
    "undated": lambda at, _: msg("These totals are incomplete. Left out for want of a date: {at}.", at=at),
    "unscored": lambda at, _: msg(
        "These totals are incomplete. Left out of every column, since one cannot score it: {at}.", at=at
    ),
    "conflict": lambda at, of: msg(
        "{at} is a copy of {of} that disagrees with it, and is passed over. Remove the one that is wrong.", at=at, of=of
    ),
    "overlap": lambda at, of: msg(
        "{at} goes on from the middle of {of}, so some deals count twice. Mend its sheet, or remove one.", at=at, of=of
    ),
    "other-currency": lambda at, _: msg(
        "Counted in whists but not in money, since its currency is not that of the first game: {at}.", at=at
    ),
    "no-currency": lambda at, _: msg(
        "Names no currency, and its money is taken to be in that of the others: {at}.", at=at
    ),
    "expect-differs": lambda at, _: msg("Counted by its deals, though its 'expect' differs: {at}.", at=at),
    "copy": lambda at, of: msg("{at} is a copy of {of}, and is passed over.", at=at, of=of),
    "given-again": lambda at, _: msg("Given again, and passed over as a copy: {at}.", at=at),
    "alike": lambda at, of: msg(
        "{at} is like {of}, and both count, since so short a game may recur. A 'date' on each would tell.", at=at, of=of
    ),
    "same-round": lambda at, of: msg(
        "{at} has the sides and the round of {of}, but another result, and both count.", at=at, of=of
    ),
    "carried-from-nowhere": lambda at, _: msg(
        "Goes on from none of these records, so its carried sheet is in no total: {at}.", at=at
    ),
    "other-game": lambda at, _: msg("Passed over, since no rule of its game is varied: {at}.", at=at),
    "not-opened": lambda at, _: msg("Passed over, as no file of records: {at}.", at=at),
    "unlike-boards": lambda at, _: msg(
        "Has a board with other cards, rules or size of table, compared only with its like: {at}.", at=at
    ),
}


def sentence(remark: Remark) -> str:
    return _SENTENCES[remark.kind](remark.origin, remark.counted)


def sentences(total: Total) -> list[str]:
    """Remarks of one kind share a sentence, unless each names a second record."""
    lines, grouped = [], defaultdict(list)
    for remark in total.remarks:
        grouped[remark.kind].append(remark)
    for kind, say in _SENTENCES.items():
        lines += [sentence(each) for each in grouped[kind] if each.counted]
        if origins := dict.fromkeys(str(each.origin) for each in grouped[kind] if not each.counted):
            lines.append(say(joined("; ", origins), None))
    return [*lines, *doubts(total)]


def doubts(total: Total) -> Iterator[str]:
    for pair in total.names.doubts():
        one, other = (_spelt(each.name) for each in pair)
        yield msg("{one} and {other} may be one person, and are counted as two.", one=one, other=other)


def _spelt(name: str) -> str:
    return msg("{name} (with {letters})", name=name, letters=letters) if (letters := stray_letters(name)) else name


class Remarked:
    """A page of totals with its remarks. JSON always has them, and the other formats only on the last page."""

    def __init__(self, page: Page, total: Total, is_last: bool) -> None:
        self.page, self.total, said = page, total, sentences(total)
        self.columns, self.told = (*page.columns, *["remarks"] * bool(said)), said if is_last else []

    def blocks(self) -> Iterator[Block]:
        yield from self.page.blocks()
        if self.told:
            yield Lines(self.told)

    def json(self) -> Json:
        remarks = self.total.remarks
        return self.page.json() | {
            "left_out": sum(each.kind in LEFT_OUT for each in remarks),
            "similar_names": [[one.name, other.name] for one, other in self.total.names.doubts()],
            "remarks": [
                {"kind": e.kind, "file": e.origin.file, "record": e.origin.record or None, "text": sentence(e)}
                for e in remarks
            ],
        }

    def rows(self) -> Iterator[Row]:
        """The remarks stand beside the first row, since a row of their own would be added up as a player's."""
        rows = iter(self.page.rows())
        if self.told:
            yield *next(rows, [None] * len(self.page.columns)), joined(" ", self.told)
        yield from ((*row, *[None] * (len(self.columns) - len(row))) for row in rows)
