"""Preference under several rules, side by side."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from tallyhand.cli.output.page import Block, Heading, Json, Lines, Row, Table
from tallyhand.cli.pages import compare
from tallyhand.cli.pages.compare import AS_PLAYED, Unit, by_name, name_of
from tallyhand.cli.pages.figures import as_cell, cents, needs_decimals
from tallyhand.cli.pages.preference.entries import story
from tallyhand.cli.pages.titles import origin_json, rules_line, title_of
from tallyhand.library.comparing import Case, Columns, ComparedSeason, differences
from tallyhand.library.season.preference import PreferenceSeason
from tallyhand.library.sources import Origin
from tallyhand.records.comparing import Figures, less
from tallyhand.records.preference.comparison import Comparison
from tallyhand.records.preference.scored import ScoredDeal
from tallyhand.rules.house_rules import described
from tallyhand.rules.preference.amounts import Points
from tallyhand.rules.preference.settlement import rounded
from tallyhand.rules.wording import msg, plural, short_by


def synonyms(columns: Collection[str]) -> list[str]:
    same = msg("'normal' is the 1971 name of 'greedy', so the two are always the same.")
    return [same] if "normal" in columns and "greedy" in columns else []


def _whists(amount: Points) -> str:
    if amount.denominator == 1:
        return plural("{n} whist", "{n} whists", int(amount))
    return msg("{amount} whists", amount=cents(amount))


def _cells(balances: Iterable[Figures], in_money: bool = False) -> list[list[str]]:
    shown = list(map(rounded, balances))
    decimals = in_money or any(map(needs_decimals, shown))
    return [[cents(amount, True, decimals) for amount in each] for each in shown]


_WHISTS = Unit(_whists, _cells, lambda rules: msg("Whists more than under {rules}:", rules=name_of(rules)))


def _table(names: Sequence[str], balances: Columns, in_money: bool = False, is_all: bool = True) -> Table:
    return compare.side_by_side(msg("Player"), names, balances, _cells(balances.values(), in_money), is_all)


def _differences(case: Case, as_played: str) -> Iterator[Block]:
    """The verdict's figures come first, where they are not those against the rules as played."""
    tables = [(as_played, differences(case.columns, case.own))]
    if case.reference and list(case.columns[case.reference]) != list(case.own):
        tables.insert(0, (case.reference, {key: each for key, each in case.changes.items() if key != case.reference}))
    for rules, changes in tables:
        heading = msg("Difference from {rules}, in whists", rules=name_of(rules))
        yield from compare.changes_table(heading, case.names, changes, _WHISTS)


def _rows(names: Sequence[str], balances: Columns, own: Figures) -> Iterator[Row]:
    for column, figures in balances.items():
        for name, *amounts in zip(names, rounded(figures), rounded(less(figures, own)), strict=True):
            yield column, name, *map(as_cell, amounts)


def _in_brief(deal: ScoredDeal) -> str:
    result = deal.result
    if result is None or result.declarer is None:
        return msg("{deal}. all-pass", deal=deal.number)
    facts = {"deal": deal.number, "name": deal.seating.names[result.declarer], "contract": result.contract}
    if result.made:
        return msg("{deal}. {name} {contract} made", **facts)
    if result.broken_off:
        return msg("{deal}. {name} {contract} broken off", **facts)
    return msg("{deal}. {name} {contract} down {n}", n=short_by(result.undertricks), **facts)


class ComparisonPage:
    columns = ("file", "record", "deal", "convention", "player", "balance", "difference")

    def __init__(self, comparison: Comparison, origin: Origin) -> None:
        self.comparison, self.origin, self.own = comparison, origin, comparison.own
        self.case = Case.of(comparison, self.own.players)
        self.balances = self.case.columns
        self.money = {name: score.money for name, score in comparison.scores.items()}
        self.stands_as_written = not self.own.deals and all(each == self.case.own for each in self.balances.values())
        self.verdict = comparison.caveats[0] if self.stands_as_written else compare.verdict(self.case, _WHISTS)

    def balance_table(self) -> Table:
        return _table(self.own.players, self.balances, is_all=not self.comparison.refusals)

    def blocks(self) -> Iterator[Block]:
        comparison, own, names = self.comparison, self.own, self.own.players
        single = [msg("The deal: {story}", story=story(each)) for each in own.written] if len(own.deals) == 1 else []
        yield Heading(title_of(own, self.origin))
        yield Lines([self.verdict, *compare.upset_lines(comparison)])
        yield Lines([rules_line(own.rules, own.stake, own.currency), *single])
        if self.stands_as_written:
            [cells] = _cells([own.balances])
            yield Table((msg("Player"), msg("Balance as written")), list(zip(names, cells, strict=True)), "wr")
            return
        yield Heading(msg("Balance in whists"))
        yield self.balance_table()
        if own.stake is not None:
            yield Heading(msg("Money"))
            yield _table(names, self.money, in_money=True, is_all=not comparison.refusals)
        as_played = own.rules.convention if comparison.only_conventions else next(iter(comparison.as_played), AS_PLAYED)
        yield from _differences(self.case, as_played)
        if comparison.partings and not single:
            deals = [(_in_brief(own.deals[each.place]), each) for each in comparison.partings]
            yield from compare.partings_table(self.case, deals, len(own.deals), _WHISTS)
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
            **compare.verdict_json(self.case, self.verdict),
            "balance": by_name(names, self.balances),
            "exact_balance": by_name(names, self.balances, str),
            "difference": by_name(names, differences(self.balances, own.balances)),
            "money": None if own.stake is None else by_name(names, self.money),
            "deals": [
                {"number": deal.number, "contract": str(deal.contract), "balance": by_name(names, changes)}
                for deal, changes in deals
            ],
            **compare.upsets_json(comparison),
            "notes": [*own.notes, *comparison.caveats, *compare.upset_lines(comparison), *synonyms(self.balances)],
        }

    def rows(self) -> Iterator[Row]:
        own = self.own
        for place, changes, as_played in self.comparison.partings:
            yield from ((*self.origin, own.deals[place].number, *row) for row in _rows(own.players, changes, as_played))
        yield from ((*self.origin, "total", *row) for row in _rows(own.players, self.balances, own.balances))


class ComparisonTotalsPage:
    columns = ("convention", "player", "balance", "difference")

    def __init__(self, totals: ComparedSeason[PreferenceSeason]) -> None:
        self.totals, self.own, self.case = totals, totals.own, totals.case
        self.money = {column: list(season.money.values()) for column, season in totals.columns.items()}
        self.verdict = compare.verdict(self.case, _WHISTS)

    def blocks(self) -> Iterator[Block]:
        totals, case, games = self.totals, self.case, self.own.begun or self.own.records
        yield Lines([self.verdict, *compare.upset_records(totals.upset)])
        yield Heading(plural("Balance in whists, over {n} game", "Balance in whists, over {n} games", games))
        yield _table(case.names, case.columns)
        if n := self.own.staked:
            yield Heading(plural("Money, over the {n} game with a stake", "Money, over the {n} games with a stake", n))
            yield _table(case.names, self.money, in_money=True)
        of_conventions = compare.only_conventions(case.columns)
        yield from _differences(
            case, msg("each game's own convention") if of_conventions else msg("each game's own rules")
        )
        notes = compare.parted(case, totals.deals)
        if n := totals.without_deals:
            notes.append(
                plural(
                    "With no deals there is nothing to rewrite in {n} record.",
                    "With no deals there is nothing to rewrite in {n} records.",
                    n,
                )
            )
        if notes := notes + synonyms(case.columns):
            yield Lines(notes)

    def json(self) -> Json:
        case = self.case
        return {
            "game": "preference",
            "records": self.own.records,
            "players": case.names,
            **compare.verdict_json(case, self.verdict),
            "balance": by_name(case.names, case.columns),
            "difference": by_name(case.names, differences(case.columns, case.own)),
            "money": by_name(case.names, self.money) if self.own.staked else None,
            "parted": case.partings,
            "upset_records": self.totals.upset,
        }

    def rows(self) -> Iterator[Row]:
        return _rows(self.case.names, self.case.columns, self.case.own)
