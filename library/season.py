"""Totals over many games, by name."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from tallyhand.records.values.spelling import folded
from tallyhand.rules.preference.amounts import Points

if TYPE_CHECKING:
    from tallyhand.records.preference.scored import PreferenceScore
    from tallyhand.records.scopone.scored import ScoponeScore


@dataclass
class Roll:
    """Names match as they do within a record, and keep their first spelling."""

    records: int = 0
    played: int = 0
    """Games: a record that carries on from another is not a second one."""
    games: Counter[str] = field(default_factory=Counter)
    _spellings: dict[str, str] = field(default_factory=dict)

    def enter(self, players: tuple[str, ...], carried: int = 0) -> list[str]:
        """So many of the first players are `carried` over from another record of the same game."""
        names = [self._spellings.setdefault(folded(name), name) for name in players]
        self.records += 1
        self.played += not carried
        self.games.update({name: int(place >= carried) for place, name in enumerate(names)})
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
    points: Counter[str] = field(default_factory=Counter)

    def add(self, score: "ScoponeScore") -> None:
        for seat, name in enumerate(self.enter(score.players)):
            self.wins[name] += score.winner == seat % 2
            self.points[name] += score.points[seat % 2]
