"""Totals over many games, by name."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from tallyhand.library.season.names import Names, Person
from tallyhand.library.season.scopone_season import standing
from tallyhand.rules.preference.amounts import Points

if TYPE_CHECKING:
    from tallyhand.records.preference.scored import PreferenceScore
    from tallyhand.records.scopone.scored import ScoponeScore


@dataclass
class Roll:
    """Each player is entered under their first spelling, which `names.shown` turns into the one to show."""

    names: Names = field(default_factory=Names)
    records: int = 0
    played: int = 0
    """Games: a record that carries on from another is not a second one."""
    games: Counter[str] = field(default_factory=Counter)
    _spellings: dict[Person, str] = field(default_factory=dict)

    def enter(self, players: tuple[str, ...], carried: int = 0) -> list[str]:
        """So many of the first players are `carried` over from another record of the same game."""
        names = [self._spellings.setdefault(self.names.person(name), name) for name in players]
        self.records += 1
        self.played += not carried
        self.games.update({name: int(name not in names[:carried]) for name in names})
        return names


@dataclass
class PreferenceTotals(Roll):
    balance: dict[str, Points] = field(default_factory=lambda: defaultdict(int))
    money: dict[str, Points] = field(default_factory=lambda: defaultdict(int))
    staked: int = 0
    """The records that have a stake; only they add to `money`."""

    def add(self, score: "PreferenceScore") -> None:
        self.staked += score.stake is not None
        names = self.enter(score.players, len(score.form.players or ()) if score.carried else 0)
        for name, balance in zip(names, score.added, strict=True):
            self.balance[name] += balance
            self.money[name] += balance * (score.stake or 0)


@dataclass
class ScoponeTotals(Roll):
    wins: Counter[str] = field(default_factory=Counter)
    draws: Counter[str] = field(default_factory=Counter)
    points: Counter[str] = field(default_factory=Counter)
    """A `start` counts, unless an earlier record has already brought those points."""
    _unfinished: Counter[Hashable] = field(default_factory=Counter)

    def add(self, score: "ScoponeScore") -> None:
        sides = [list(map(self.names.person, side)) for side in score.sides]
        before, after = standing(sides, score.start), standing(sides, score.points)
        goes_on = any(score.start) and self._unfinished[before] > 0
        self._unfinished[before] -= goes_on
        self._unfinished[after] += not score.finished
        for seat, name in enumerate(self.enter(score.players, len(score.players) if goes_on else 0)):
            side = seat % 2
            self.wins[name] += score.winner == side
            self.draws[name] += score.finished and score.winner is None
            self.points[name] += score.points[side] - goes_on * score.start[side]
