"""Preference under several rules, side by side."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from tallyhand.cli.output.page import Block, Heading, Json, Lines, Row, Table
from tallyhand.cli.pages.compare import (
    AS_PLAYED,
    Case,
    Columns,
    by_name,
    case_of,
    differences,
    partings_table,
    side_by_side,
    upset_lines,
    upset_records,
    upsets_json,
    verdict,
    verdict_json,
)
from tallyhand.cli.pages.figures import as_cell, cents, needs_decimals
from tallyhand.cli.pages.preference.score import story
from tallyhand.cli.pages.titles import origin_json, rules_line, title_of
from tallyhand.library.compared_totals import ComparedTotals
from tallyhand.library.season.tally import PreferenceTotals
from tallyhand.library.sources import Origin
from tallyhand.records.comparing import Figures, less
from tallyhand.records.preference.comparison import Comparison
from tallyhand.records.preference.scored import ScoredDeal
from tallyhand.rules.house_rules import described
from tallyhand.rules.preference.conventions import CONVENTIONS
from tallyhand.rules.preference.settlement import rounded
from tallyhand.rules.wording import count


def synonyms(columns: Collection[str]) -> list[str]:
    same = "'normal' is the 1971 name of 'greedy', so the two are always the same."
    return [same] if "normal" in columns and "greedy" in columns else []


def subject_of(columns: Iterable[str]) -> str:
    return "conventions" if all(column in CONVENTIONS for column in columns) else "columns"


def _cells(balances: Iterable[Figures], in_money: bool = False) -> list[list[str]]:
    shown = list(map(rounded, balances))
    decimals = in_money or any(map(needs_decimals, shown))
    return [[cents(amount, True, decimals) for amount in each] for each in shown]


def _table(names: Sequence[str], balances: Columns, in_money: bool = False) -> Table:
    return side_by_side("Player", names, dict(zip(balances, _cells(balances.values(), in_money), strict=True)))


def _differences(case: Case, as_played: str) -> Iterator[Block]:
    """The verdict's figures come first, where they are not those against the rules as played."""
    if case.reference and list(case.columns[case.reference]) != list(case.own):
        yield Heading(f"Difference from {case.reference}, in whists")
        yield _table(case.names, {column: each for column, each in case.changes.items() if column != case.reference})
    yield Heading(f"Difference from {as_played}, in whists")
    yield _table(case.names, differences(case.columns, case.own))


def _rows(names: Sequence[str], balances: Columns, own: Figures) -> Iterator[Row]:
    for column, figures in balances.items():
        for name, *amounts in zip(names, rounded(figures), rounded(less(figures, own)), strict=True):
            yield column, name, *map(as_cell, amounts)


def _in_brief(deal: ScoredDeal) -> str:
    result = deal.result
    if result is None or result.declarer is None:
        return f"{deal.number}. all-pass"
    outcome = "made" if result.made else "broken off" if result.broken_off else f"down {result.undertricks}"
    return f"{deal.number}. {deal.seating.names[result.declarer]} {result.contract} {outcome}"


class ComparisonPage:
    columns = ("file", "record", "deal", "convention", "player", "balance", "difference")

    def __init__(self, comparison: Comparison, origin: Origin) -> None:
        self.comparison, self.origin, self.own = comparison, origin, comparison.own
        self.case = case_of(comparison, self.own.players, "whist")
        self.balances = self.case.columns
        self.money = {name: score.money for name, score in comparison.scores.items()}
        self.subject = subject_of(self.balances)
        self.stands_as_written = not self.own.deals and all(each == self.case.own for each in self.balances.values())
        self.verdict = comparison.caveats[0] if self.stands_as_written else verdict(self.case, self.subject)

    def balance_table(self) -> Table:
        return _table(self.own.players, self.balances)

    def blocks(self) -> Iterator[Block]:
        comparison, own, names = self.comparison, self.own, self.own.players
        yield Heading(title_of(own, self.origin))
        yield Lines([self.verdict, *upset_lines(comparison)])
        single = [story(written) for written in own.written] if len(own.deals) == 1 else []
        yield Lines([rules_line(own.rules, own.stake, own.currency), *(f"The deal: {each}" for each in single)])
        if self.stands_as_written:
            yield _table(names, {"Balance as written": own.balances})
            return
        yield Heading("Balance in whists")
        yield self.balance_table()
        if own.stake is not None:
            yield Heading("Money")
            yield _table(names, self.money, in_money=True)
        as_played = own.rules.convention if comparison.only_conventions else next(iter(comparison.as_played), AS_PLAYED)
        yield from _differences(self.case, as_played)
        if comparison.partings and not single:
            deals = {_in_brief(own.deals[each.place]): each for each in comparison.partings}
            yield Heading(f"The {self.subject} part on {len(deals)} of {count(len(own.deals), 'deal')}")
            table = partings_table(names, deals, comparison.reference, _cells)
            yield table._replace(caption=f"Whists more than under {comparison.reference or AS_PLAYED}:")
        if notes := [*comparison.caveats, *synonyms(self.balances)]:
            yield Lines(notes)

    def json(self) -> Json:
        comparison, own, names = self.comparison, self.own, self.own.players
        deals = [(own.deals[each.place], each.changes) for each in comparison.partings]
        return {
            **origin_json(own, self.origin),
            "game": "preference",
            "players": names,
            "rules": described(own.rules),
            "convention": own.rules.convention,
            **verdict_json(self.case, self.verdict),
            "balance": by_name(names, self.balances),
            "exact_balance": {
                column: {name: str(amount) for name, amount in balance.items()}
                for column, balance in comparison.balance.items()
            },
            "difference": by_name(names, differences(self.balances, own.balances)),
            "money": None if own.stake is None else by_name(names, self.money),
            "deals": [
                {"number": deal.number, "contract": str(deal.contract), "balance": by_name(names, changes)}
                for deal, changes in deals
            ],
            **upsets_json(comparison),
            "notes": [*own.notes, *comparison.caveats, *upset_lines(comparison), *synonyms(self.balances)],
        }

    def rows(self) -> Iterator[Row]:
        own = self.own
        for place, changes, as_played in self.comparison.partings:
            yield from ((*self.origin, own.deals[place].number, *row) for row in _rows(own.players, changes, as_played))
        yield from ((*self.origin, "total", *row) for row in _rows(own.players, self.balances, own.balances))


class ComparisonTotalsPage:
    columns = ("convention", "player", "balance", "difference")

    def __init__(self, totals: ComparedTotals[PreferenceTotals]) -> None:
        self.totals, self.own, self.names = totals, totals.own, totals.names
        self.as_played = totals.in_order(self.own.balance)
        self.balances = {name: totals.in_order(each.balance) for name, each in totals.columns.items()}
        self.money = {name: totals.in_order(each.money) for name, each in totals.columns.items()}
        self.case = Case(
            self.names, self.balances, self.as_played, totals.reference, totals.causes, totals.partings, "whist"
        )
        self.subject = subject_of(self.balances)
        self.verdict = verdict(self.case, self.subject)

    def blocks(self) -> Iterator[Block]:
        totals = self.totals
        yield Lines([self.verdict, *upset_records(totals.upset)])
        yield Heading(f"Balance in whists, over {count(self.own.played or self.own.records, 'game')}")
        yield _table(self.names, self.balances)
        if self.own.staked:
            yield Heading(f"Money, over the {count(self.own.staked, 'game')} with a stake")
            yield _table(self.names, self.money, in_money=True)
        own = "convention" if self.subject == "conventions" else "rules"
        yield from _differences(self.case, f"each game's own {own}")
        parted = f"The {self.subject} part on {totals.partings} of {count(totals.deals, 'deal')}."
        unwritten = f"With no deals there is nothing to rewrite in {count(totals.without_deals, 'record')}."
        yield Lines([parted, *([unwritten] if totals.without_deals else []), *synonyms(self.balances)])

    def json(self) -> Json:
        return {
            "game": "preference",
            "records": self.own.records,
            "players": self.names,
            **verdict_json(self.case, self.verdict),
            "balance": by_name(self.names, self.balances),
            "difference": by_name(self.names, differences(self.balances, self.as_played)),
            "money": by_name(self.names, self.money) if self.own.staked else None,
            "parted": self.totals.partings,
            "upset_records": self.totals.upset,
        }

    def rows(self) -> Iterator[Row]:
        return _rows(self.names, self.balances, self.as_played)
