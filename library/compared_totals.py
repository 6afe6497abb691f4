"""Comparisons added up over many games, by name."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any, Generic, TypeVar

from tallyhand.library.season.names import Names
from tallyhand.library.season.totals import PreferenceTotals, Roll, ScoponeTotals
from tallyhand.records.comparing import Causes, Compared, reference_among
from tallyhand.rules.preference.amounts import Points

T = TypeVar("T", PreferenceTotals, ScoponeTotals)


class ComparedTotals(Generic[T]):
    """Every column must have the same games, so it takes only comparisons that no column refused."""

    def __init__(self, kind: type[T], names: Names) -> None:
        self.own: T = kind(names)
        self.columns: dict[str, T] = defaultdict(lambda: kind(names))
        self.deals = self.partings = self.without_deals = 0
        self.upset: dict[str, Counter[str]] = defaultdict(Counter)
        """By column, how many records had each kind of upset."""
        self._roll = Roll(names)
        self._as_played: Counter[str] = Counter()
        self._causes: dict[str, dict[str, dict[str, Points]]] = defaultdict(lambda: defaultdict(dict))

    def add(self, comparison: Compared[Any]) -> None:
        self.own.add(comparison.own)
        for column, score in comparison.scores.items():
            totals: Any = self.columns[column]
            if isinstance(totals, ScoponeTotals):
                totals.add(score, as_played=comparison.own)
            else:
                totals.add(score)
        self.deals += len(comparison.own.deals)
        self.without_deals += not comparison.own.deals
        self.partings += len(comparison.partings)
        self._as_played.update(comparison.as_played)
        for column, upsets in comparison.upsets.items():
            self.upset[column].update(dict.fromkeys((each.kind for each in upsets), 1))
        names = self._roll.enter(comparison.own.players)
        for column, by_cause in comparison.causes.items():
            for cause, figures in by_cause.items():
                by_name = self._causes[column][cause]
                for seat, name in enumerate(names):  # partners share their side's figure
                    by_name[name] = by_name.get(name, 0) + figures[seat % len(figures)]

    def close(self) -> None:
        self.own.close()
        for totals in self.columns.values():
            totals.close()

    @property
    def names(self) -> list[str]:
        return list(map(self.own.names.shown, self.own.games))

    @property
    def reference(self) -> str | None:
        always = [column for column in self.columns if self._as_played[column] == self.own.records]
        return reference_among(list(self.columns), always)

    @property
    def causes(self) -> Causes:
        return {
            column: {cause: self.in_order(by_name) for cause, by_name in self._causes[column].items()}
            for column in self.columns
        }

    def in_order(self, by_name: Mapping[str, Points]) -> list[Points]:
        return [by_name.get(name, 0) for name in self.own.games]
