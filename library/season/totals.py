"""Totals over many games, by name."""

from collections import Counter
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from tallyhand.library.season.joining import Seam, games_of
from tallyhand.library.season.names import Names, Person
from tallyhand.library.season.scopone_record import Outcome, seam_of, whole_match
from tallyhand.library.season.sittings import Label
from tallyhand.library.season.sums import Ledger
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

    def enter(self, players: tuple[str, ...]) -> tuple[str, ...]:
        names = tuple(self._spellings.setdefault(self.names.person(name), name) for name in players)
        self.records += 1
        self.games.update(dict.fromkeys(names, 0))
        return names


@dataclass
class PreferenceTotals(Roll):
    """`add` every record, and then `close` it."""

    ledger: Ledger = field(default_factory=Ledger)
    balance: dict[str, Points] = field(default_factory=dict)
    money: dict[str, Points] = field(default_factory=dict)
    staked: int = 0
    """The records that have a stake; only they add to `money`."""

    def add(self, score: "PreferenceScore") -> None:
        names = self.enter(score.players)
        self.ledger.add(names, score.added, score.stake)
        self.staked += score.stake is not None
        self.played += not score.carried
        carried = names[: len(score.form.players or ())] if score.carried else ()
        self.games.update(set(names).difference(carried))

    def close(self) -> None:
        self.balance, self.money = self.ledger.balance, self.ledger.money


class _Part(NamedTuple):
    names: tuple[str, ...]
    outcome: Outcome
    seam: Seam


@dataclass
class ScoponeTotals(Roll):
    """`add` every record, and then `close` it."""

    wins: Counter[str] = field(default_factory=Counter)
    draws: Counter[str] = field(default_factory=Counter)
    points: Counter[str] = field(default_factory=Counter)
    """A `start` counts, unless an earlier record has already brought those points."""
    _parts: Counter[_Part] = field(default_factory=Counter)
    """The records that may be a part of a match. Like ones are kept once, so that a long log takes little room."""

    def add(self, score: "ScoponeScore", as_played: "ScoponeScore | None" = None) -> None:
        """Which records are one match goes by `as_played`, if that is given."""
        outcome = Outcome.of(score, self.names)
        part = _Part(self.enter(score.players), outcome, seam_of(as_played or score, outcome.sides, Label.of(score)))
        if part.seam.starts_from is None and part.seam.ends_at is None:
            self._count([part])
        else:
            self._parts[part] += 1

    def close(self) -> None:
        starts = {part.seam.starts_from for part in self._parts}
        joinable = []
        for part, times in self._parts.items():
            if part.seam.starts_from is None and part.seam.ends_at not in starts:
                self._count([part], times)
            else:
                joinable += [part] * times
        for match in games_of(joinable):
            self._count(match)
        self._parts.clear()

    def _count(self, match: list[_Part], times: int = 1) -> None:
        outcome = whole_match([part.outcome for part in match])
        self.played += times
        for seat, name in enumerate(match[-1].names):
            side = seat % 2
            self.games[name] += times
            self.wins[name] += times * (outcome.winner == side)
            self.draws[name] += times * (outcome.finished and outcome.winner is None)
            self.points[name] += times * outcome.totals[side]
