"""What a comparison holds in either game: one record, scored under the rules of each column."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Generic, Literal, NamedTuple, Protocol, TypeAlias, TypeVar

from tallyhand.records.problems import Problem
from tallyhand.rules.house_rules import GameRules

Figures: TypeAlias = Sequence[int | Fraction]
"""One for each player of Preference, or each side of Scopone."""
Causes: TypeAlias = Mapping[str, Mapping[str, Figures]]
"""By column, what each kind of deal or point adds to its difference from the record's own rules."""


class Scored(Protocol):
    @property
    def rules(self) -> GameRules: ...


S = TypeVar("S", bound=Scored)


class Parting(NamedTuple):
    """A deal on which the columns part, with what it brings under each, and under the record's own rules."""

    place: int
    """Among the deals that are compared."""
    changes: dict[str, Figures]
    own: Figures


class Upset(NamedTuple):
    """How the game itself would have gone otherwise, which no rescoring shows."""

    kind: Literal["illegal", "dealer", "ended"]
    deal: int
    detail: str = ""
    """Why the deal is illegal, or whose turn it is to deal."""


def less(figures: Figures, others: Figures) -> Figures:
    return [a - b for a, b in zip(figures, others, strict=True)]


def reference_among(columns: Sequence[str], as_played: Sequence[str]) -> str | None:
    """The column that the others are held against. A lone column is held against the record's own rules."""
    return None if len(columns) < 2 else (as_played or columns)[0]


@dataclass
class Compared(ABC, Generic[S]):
    """`scores` holds the record under the rules of each column, and `own` under those that it was played by."""

    own: S
    scores: dict[str, S]
    upsets: dict[str, list[Upset]] = field(default_factory=dict)
    """Of the columns that have any."""
    refusals: dict[str, list[Problem]] = field(default_factory=dict)
    """The errors of the columns that cannot score the record, and so are not among the `scores`."""
    mismatches: list[Problem] = field(default_factory=list)
    """Of `expect` in a record that names no rules, and so takes each column's as its own."""

    @abstractmethod
    def figures_of(self, score: S) -> Figures: ...

    @abstractmethod
    def _by_deal(self, score: S) -> Iterator[Figures]: ...

    @abstractmethod
    def _by_cause(self, parting: Parting, column: str) -> Iterator[tuple[str, Figures]]: ...

    @property
    def figures(self) -> dict[str, Figures]:
        return {column: self.figures_of(score) for column, score in self.scores.items()}

    @property
    def as_played(self) -> list[str]:
        """The columns that have the record's own rules."""
        return [column for column, score in self.scores.items() if score.rules == self.own.rules]

    @property
    def reference(self) -> str | None:
        return reference_among(list(self.scores), self.as_played)

    @cached_property
    def partings(self) -> list[Parting]:
        partings, reference = [], self.reference
        for place, (own, *each) in enumerate(zip(*map(self._by_deal, (self.own, *self.scores.values())), strict=True)):
            changes = dict(zip(self.scores, each, strict=True))
            if any(change != (changes[reference] if reference else own) for change in each):
                partings.append(Parting(place, changes, own))
        return partings

    @property
    def causes(self) -> Causes:
        causes: dict[str, dict[str, Figures]] = {column: {} for column in self.scores}
        for column, by_cause in causes.items():
            for parting in self.partings:
                for cause, moved in self._by_cause(parting, column):
                    before = by_cause.get(cause, [0] * len(moved))
                    by_cause[cause] = [a + b for a, b in zip(before, moved, strict=True)]
        return causes
