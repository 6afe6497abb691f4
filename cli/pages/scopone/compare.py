"""Scopone under several rules, side by side."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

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
from tallyhand.cli.pages.figures import cents
from tallyhand.cli.pages.titles import origin_json, rules_line, title_of
from tallyhand.library.compared_totals import ComparedTotals
from tallyhand.library.season.tally import ScoponeTotals
from tallyhand.library.sources import Origin
from tallyhand.records.comparing import Figures
from tallyhand.records.scopone.comparison import ScoponeComparison
from tallyhand.records.scopone.scored import ScoponeScore
from tallyhand.rules.house_rules import described
from tallyhand.rules.wording import count, listed


def _signed(changes: Iterable[Figures]) -> list[list[str]]:
    return [[cents(amount, signed=True, decimals=False) for amount in each] for each in changes]


def _table(what: str, names: Sequence[str], columns: Columns) -> Table:
    return side_by_side(what, names, {column: list(map(str, figures)) for column, figures in columns.items()})


def _verdict(results: list[str], case: Case) -> str:
    """Rules that move only the end of a match change its result and no points."""
    points_differ = case.partings or any(map(any, case.changes.values()))
    return " ".join([*results, "No deal's points change." if results and not points_differ else verdict(case)])


class ScoponeComparisonPage:
    columns = ("file", "record", "deal", "rules", "side", "points", "difference")

    def __init__(self, comparison: ScoponeComparison, origin: Origin) -> None:
        self.comparison, self.origin, self.own = comparison, origin, comparison.own
        self.sides = [" and ".join(side) for side in self.own.sides]
        self.case = case_of(comparison, self.sides, "point")
        self.verdict = _verdict(self._results(), self.case)
        self.notes = list(dict.fromkeys(note for score in comparison.scores.values() for note in score.notes))

    def _result(self, score: ScoponeScore) -> str:
        if score.winner is not None:
            return f"goes to {self.sides[score.winner]}"
        return "is drawn" if score.finished else "goes on"

    def _results(self) -> list[str]:
        """Only where the columns differ in it."""
        columns = defaultdict(list)
        for column, score in self.comparison.scores.items():
            columns[self._result(score)].append(column)
        if self.comparison.reference is None:
            columns[self._result(self.own)].append(AS_PLAYED)
        results = [f"{result} under {listed(each)}" for result, each in columns.items()]
        return [f"The match {', but '.join(results)}."] if len(results) > 1 else []

    def blocks(self) -> Iterator[Block]:
        comparison, own = self.comparison, self.own
        yield Heading(title_of(own, self.origin))
        yield Lines([self.verdict, *upset_lines(comparison)])
        yield Lines([rules_line(own.rules)])
        yield Heading("Points")
        yield _table("Side", self.sides, comparison.points)
        if comparison.partings and len(own.deals) > 1:
            deals = {str(own.deals[each.place].number): each for each in comparison.partings}
            yield Heading(f"The columns part on {len(deals)} of {count(len(own.deals), 'deal')}")
            table = partings_table(self.sides, deals, comparison.reference, _signed)
            yield table._replace(caption=f"Points more than under {comparison.reference or AS_PLAYED}:")
        if comparison.caveats:
            yield Lines(comparison.caveats)

    def json(self) -> Json:
        comparison, own = self.comparison, self.own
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
            **verdict_json(self.case, self.verdict),
            "points": comparison.points,
            "balance": by_name(own.players, leads),
            "difference": differences(comparison.points, own.points),
            "winner": comparison.winner,
            "finished": {column: score.finished for column, score in comparison.scores.items()},
            "deals": [{"number": own.deals[each.place].number, "points": each.changes} for each in comparison.partings],
            **upsets_json(comparison),
            "notes": [*self.notes, *comparison.caveats, *upset_lines(comparison)],
        }

    def rows(self) -> Iterator[Row]:
        own = self.own
        tables: list[tuple[int | str, Columns, Figures]] = [
            (own.deals[place].number, changes, as_played) for place, changes, as_played in self.comparison.partings
        ]
        for deal, columns, as_played in [*tables, ("total", self.comparison.points, own.points)]:
            for column, points in columns.items():
                for side, now, before in zip(self.sides, points, as_played, strict=True):
                    yield *self.origin, deal, column, side, int(now), int(now - before)


class ScoponeTotalsPage:
    columns = ("rules", "player", "wins", "points", "difference")

    def __init__(self, totals: ComparedTotals[ScoponeTotals]) -> None:
        self.totals, self.own, self.names = totals, totals.own, totals.names
        self.points = {column: totals.in_order(each.points) for column, each in totals.columns.items()}
        self.wins = {column: totals.in_order(each.wins) for column, each in totals.columns.items()}
        as_played = totals.in_order(self.own.points)
        self.case = Case(self.names, self.points, as_played, totals.reference, totals.causes, totals.partings, "point")
        self.differences = differences(self.points, as_played)
        self.verdict = _verdict(self._results(), self.case)

    def _results(self) -> list[str]:
        """Whose wins hang most on the column, if anyone's do."""
        wins = self.wins if self.case.reference else {**self.wins, AS_PLAYED: self.totals.in_order(self.own.wins)}
        by_player = list(zip(*wins.values(), strict=True))
        most = max(by_player, key=lambda each: max(each) - min(each))
        if max(most) == min(most):
            return []
        who = listed(name for name, each in zip(self.names, by_player, strict=True) if each == most)
        best, worst = (list(wins)[most.index(extreme(most))] for extreme in (max, min))
        won = count(int(max(most)), "match", "matches")
        return [f"{who} would have won {won} under {best}, but {min(most) or 'none'} under {worst}."]

    def blocks(self) -> Iterator[Block]:
        totals = self.totals
        yield Lines([self.verdict, *upset_records(totals.upset)])
        yield Heading(f"Wins, over {count(self.own.played, 'match', 'matches')}")
        yield _table("Player", self.names, self.wins)
        yield Heading("Points")
        yield _table("Player", self.names, self.points)
        if changes := {column: each for column, each in self.case.changes.items() if any(each)}:
            yield Heading(f"Difference from {totals.reference or AS_PLAYED}, in points")
            yield side_by_side("Player", self.names, dict(zip(changes, _signed(changes.values()), strict=True)))
        yield Lines([f"The columns part on {totals.partings} of {count(totals.deals, 'deal')}."])

    def json(self) -> Json:
        tables = {"wins": self.wins, "points": self.points, "difference": self.differences}
        return {
            "game": "scopone",
            "records": self.own.records,
            "players": self.names,
            **verdict_json(self.case, self.verdict),
            **{
                key: {column: dict(zip(self.names, figures, strict=True)) for column, figures in table.items()}
                for key, table in tables.items()
            },
            "parted": self.totals.partings,
            "upset_records": self.totals.upset,
        }

    def rows(self) -> Iterator[Row]:
        for column, points in self.points.items():
            for name, *figures in zip(self.names, self.wins[column], points, self.differences[column], strict=True):
                yield column, name, *map(int, figures)
