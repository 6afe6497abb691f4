"""Scopone under several rules, side by side."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from tallyhand.cli.output.page import Block, Heading, Json, Lines, Row, Table
from tallyhand.cli.pages import compare
from tallyhand.cli.pages.compare import AS_PLAYED, Unit, by_name
from tallyhand.cli.pages.figures import cents
from tallyhand.cli.pages.titles import origin_json, rules_line, title_of
from tallyhand.library.comparing import Case, Columns, ComparedSeason, differences
from tallyhand.library.language import ENGLISH
from tallyhand.library.season.scopone import ScoponeSeason
from tallyhand.library.sources import Origin
from tallyhand.records.comparing import Figures
from tallyhand.records.scopone.comparison import ScoponeComparison
from tallyhand.rules.house_rules import described
from tallyhand.rules.wording import joined, listed, msg, plural

_POINTS = Unit(
    lambda amount: plural("{n} point", "{n} points", int(amount)),
    lambda changes: [[cents(amount, signed=True, decimals=False) for amount in each] for each in changes],
    lambda rules: msg("Points more than under {rules}:", rules=rules),
)


def _table(what: str, names: Sequence[str], columns: Columns, is_all: bool = True) -> Table:
    return compare.side_by_side(what, names, columns, [list(map(str, figures)) for figures in columns.values()], is_all)


def _verdict(results: list[str], case: Case) -> str:
    """Rules that move only the end of a match change its result and no points."""
    is_level = results and not case.partings and not any(map(any, case.changes.values()))
    return joined(" ", [*results, msg("No deal's points change.") if is_level else compare.verdict(case, _POINTS)])


class ScoponeComparisonPage:
    columns = ("file", "record", "deal", "rules", "side", "points", "difference")

    def __init__(self, comparison: ScoponeComparison, origin: Origin) -> None:
        self.comparison, self.origin, self.own = comparison, origin, comparison.own
        self.sides = list(map(listed, self.own.sides))
        self.case = Case.of(comparison, self.sides)
        self.verdict = _verdict(list(self._results()), self.case)

    def _results(self) -> Iterator[str]:
        """Only where the columns differ in it."""
        scores, columns = self.comparison.scores, defaultdict(list)
        for column, score in (scores if self.case.reference else {**scores, AS_PLAYED: self.own}).items():
            columns[score.winner, score.finished].append(column)
        for (winner, finished), each in columns.items() if len(columns) > 1 else ():
            if winner is not None:
                yield msg("The match goes to {side} under {rules}.", side=self.sides[winner], rules=listed(each))
            elif finished:
                yield msg("The match is drawn under {rules}.", rules=listed(each))
            else:
                yield msg("The match goes on under {rules}.", rules=listed(each))

    def blocks(self) -> Iterator[Block]:
        comparison, own = self.comparison, self.own
        yield Heading(title_of(own, self.origin))
        yield Lines([self.verdict, *compare.upset_lines(comparison)])
        yield Lines([rules_line(own.rules)])
        yield Heading(msg("Points"))
        yield _table(msg("Side"), self.sides, comparison.points, is_all=not comparison.refusals)
        if comparison.partings and len(own.deals) > 1:
            deals = [(str(own.deals[each.place].number), each) for each in comparison.partings]
            yield from compare.partings_table(self.case, deals, len(own.deals), _POINTS)
        if comparison.caveats:
            yield Lines(comparison.caveats)

    def json(self) -> Json:
        comparison, own = self.comparison, self.own
        notes = dict.fromkeys(note for score in comparison.scores.values() for note in score.notes)
        leads = {
            column: [points[seat % 2] - points[1 - seat % 2] for seat in range(len(own.players))]
            for column, points in comparison.points.items()
        }
        return {
            **origin_json(own, self.origin),
            "game": "scopone",
            "players": own.players,
            "sides": own.sides,
            "rules": described(own.rules),
            **compare.verdict_json(self.case, self.verdict),
            "points": comparison.points,
            "balance": by_name(own.players, leads),
            "difference": differences(comparison.points, own.points),
            "winner": comparison.winner,
            "finished": {column: score.finished for column, score in comparison.scores.items()},
            "deals": [{"number": own.deals[each.place].number, "points": each.changes} for each in comparison.partings],
            **compare.upsets_json(comparison),
            "notes": [*notes, *comparison.caveats, *compare.upset_lines(comparison)],
        }

    def rows(self) -> Iterator[Row]:
        own = self.own
        tables: list[tuple[int | str, Columns, Figures]] = [
            (own.deals[place].number, changes, as_played) for place, changes, as_played in self.comparison.partings
        ]
        for deal, columns, as_played in [*tables, ("total", self.comparison.points, own.points)]:
            for column, points in columns.items():
                for side, now, before in zip(self.sides, points, as_played, strict=True):
                    yield *self.origin, deal, column, ENGLISH(side), int(now), int(now - before)


class ScoponeTotalsPage:
    columns = ("rules", "player", "wins", "points", "difference")

    def __init__(self, totals: ComparedSeason[ScoponeSeason]) -> None:
        self.totals, self.own, self.case, self.names = totals, totals.own, totals.case, totals.case.names
        self.wins = {column: list(season.wins.values()) for column, season in totals.columns.items()}
        self.points, self.differences = self.case.columns, differences(self.case.columns, self.case.own)
        self.verdict = _verdict(self._results(), self.case)

    def _results(self) -> list[str]:
        """Whose wins hang most on the column, if anyone's do."""
        wins = self.wins if self.case.reference else {**self.wins, AS_PLAYED: list(self.own.wins.values())}
        by_player = list(zip(*wins.values(), strict=True))
        most = max(by_player, key=lambda each: max(each) - min(each))
        if max(most) == min(most):
            return []
        best, worst = (list(wins)[most.index(extreme(most))] for extreme in (max, min))
        result = plural(
            "{who} would have won {n} match under {best}, but {fewer} under {worst}.",
            "{who} would have won {n} matches under {best}, but {fewer} under {worst}.",
            max(most),
            who=listed(name for name, each in zip(self.names, by_player, strict=True) if each == most),
            best=best,
            fewer=min(most) or msg("none"),
            worst=worst,
        )
        return [result]

    def blocks(self) -> Iterator[Block]:
        totals, case = self.totals, self.case
        yield Lines([self.verdict, *compare.upset_records(totals.upset)])
        yield Heading(plural("Wins, over {n} match", "Wins, over {n} matches", len(self.own.played)))
        yield _table(msg("Player"), self.names, self.wins)
        yield Heading(msg("Points"))
        yield _table(msg("Player"), self.names, self.points)
        heading = msg("Difference from {rules}, in points", rules=case.reference or AS_PLAYED)
        changes = {column: each for column, each in case.changes.items() if any(each)}
        yield from compare.changes_table(heading, self.names, changes, _POINTS)
        if parted := compare.parted(case, totals.deals):
            yield Lines(parted)

    def json(self) -> Json:
        return {
            "game": "scopone",
            "records": self.own.records,
            "players": self.names,
            **compare.verdict_json(self.case, self.verdict),
            "wins": by_name(self.names, self.wins, int),
            "points": by_name(self.names, self.points, int),
            "difference": by_name(self.names, self.differences, int),
            "parted": self.case.partings,
            "upset_records": self.totals.upset,
        }

    def rows(self) -> Iterator[Row]:
        for column, points in self.points.items():
            for name, *figures in zip(self.names, self.wins[column], points, self.differences[column], strict=True):
                yield column, name, *map(int, figures)
