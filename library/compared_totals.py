"""Comparisons added up over many games, by name."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Generic, NamedTuple, TypeVar

from tallyhand.library.season import preference, scopone
from tallyhand.library.season.names import Names
from tallyhand.library.season.sittings import Played, Sitting
from tallyhand.library.season.tally import PreferenceTotals, ScoponeTotals
from tallyhand.records.comparing import Causes, Compared, Figures, reference_among
from tallyhand.records.scopone.scored import ScoponeScore
from tallyhand.rules.preference.amounts import Points

T = TypeVar("T", PreferenceTotals, ScoponeTotals)


class Gist(NamedTuple):
    """What is kept of a record's comparison until it is known whether the record counts."""

    outcomes: dict[str, object]
    deals: int
    partings: int
    as_played: list[str]
    upsets: list[tuple[str, str]]
    """Each column with each kind that it has."""
    causes: list[tuple[str, str, Figures]]

    @classmethod
    def of(cls, comparison: Compared[Any], names: Names) -> "Gist":
        outcomes: dict[str, object] = {
            column: scopone.Outcome.of(score, names)
            if isinstance(score, ScoponeScore)
            else preference.Outcome.of(score)
            for column, score in comparison.scores.items()
        }
        upsets = dict.fromkeys((column, each.kind) for column, found in comparison.upsets.items() for each in found)
        causes = [(column, *each) for column, by_cause in comparison.causes.items() for each in by_cause.items()]
        partings = len(comparison.partings)
        return cls(outcomes, len(comparison.own.deals), partings, comparison.as_played, list(upsets), causes)


class ComparedTotals(Generic[T]):
    """Every column has the same games, so it takes only comparisons that no column refused."""

    def __init__(self, kind: type[T], played: Played[Any], gists: Mapping[Sitting, Gist], names: Names) -> None:
        counted = [gists[sitting] for sitting in played.sittings]

        def under(column: str) -> T:
            return kind(played.changed(lambda each: replace(each, outcome=gists[each].outcomes[column])), names)

        self.own: T = kind(played, names)
        self.names = list(self.own.games)
        self.columns: dict[str, T] = {column: under(column) for column in counted[0].outcomes}
        self.deals, self.partings = sum(each.deals for each in counted), sum(each.partings for each in counted)
        self.without_deals = sum(not each.deals for each in counted)
        always = [column for column in self.columns if all(column in each.as_played for each in counted)]
        self.reference = reference_among(list(self.columns), always)
        self.upset: dict[str, Counter[str]] = defaultdict(Counter)
        """By column, how many records had each kind of upset."""
        causes: dict[str, dict[str, dict[str, Points]]] = {column: defaultdict(dict) for column in self.columns}
        for sitting, gist in zip(played.sittings, counted, strict=True):
            for column, upset in gist.upsets:
                self.upset[column][upset] += 1
            for column, cause, figures in gist.causes:
                by_name = causes[column][cause]
                for seat, name in enumerate(self.own.names_in(sitting)):  # partners share their side's figure
                    by_name[name] = by_name.get(name, 0) + figures[seat % len(figures)]
        self.causes: Causes = {
            column: {cause: self.in_order(by_name) for cause, by_name in by_cause.items()}
            for column, by_cause in causes.items()
        }

    def in_order(self, by_name: Mapping[str, Points]) -> list[Points]:
        return [by_name.get(name, 0) for name in self.names]
