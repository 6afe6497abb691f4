"""Totals over many games, by name."""

from collections import Counter
from collections.abc import Hashable
from typing import NamedTuple

from tallyhand.library.season.names import Names
from tallyhand.library.season.preference_record import PreferenceSitting
from tallyhand.library.season.preference_season import PreferenceSeason
from tallyhand.library.season.remarks import Remark
from tallyhand.library.season.scopone_record import ScoponeSitting
from tallyhand.library.season.scopone_season import ScoponeSeason
from tallyhand.library.season.sittings import Played
from tallyhand.library.season.tally import Tally
from tallyhand.records.preference.scored import Purse


class PreferenceTotals:
    def __init__(self, played: Played[PreferenceSitting], names: Names) -> None:
        season = PreferenceSeason(played)
        players = {names.name_of(person): player for person, player in season.players.items()}
        self.records, self.staked, self._names = len(played.sittings), season.staked, names
        self.played, self.is_all_staked = len(season.games) - season.carried_over, season.staked == len(season.games)
        self.games = {name: player.games for name, player in players.items()}
        self.balance = {name: player.balance for name, player in players.items()}
        self.money = {name: player.money for name, player in players.items()}
        self.with_money = {name for name, player in players.items() if player.has_money}
        purses = [each.purse for each in played.sittings if each.stake is not None or not season.staked]
        units = {each.rounding for each in purses}
        currency = next((each.currency for each in purses if each.currency), None)
        self.purse = Purse(bool(season.staked), currency, units.pop() if len(units) == 1 else None)
        """The sums are exact, and are rounded once if all the games round alike."""

    def names_in(self, sitting: PreferenceSitting) -> list[str]:
        return list(map(self._names.name_of, sitting.people))


class ScoponeTotals:
    """A side that has one name keeps it here, in its first spelling."""

    def __init__(self, played: Played[ScoponeSitting], names: Names) -> None:
        self.records, self.played = len(played.sittings), len(played.games)
        self._names, self._spellings = names, dict[Hashable, str]()
        everyone = {name: 0 for sitting in played.sittings for name in self.names_in(sitting)}
        self.games, self.wins, self.draws, self.points = (Counter(everyone) for _ in range(4))
        for sittings, outcome in ScoponeSeason(played).matches:
            for seat, name in enumerate(self.names_in(sittings[-1])):
                self.games[name] += 1
                self.wins[name] += outcome.winner == seat % 2
                self.draws[name] += outcome.finished and outcome.winner is None
                self.points[name] += outcome.totals[seat % 2]

    def names_in(self, sitting: ScoponeSitting) -> list[str]:
        names, players = self._names, sitting.players
        who = sitting.outcome.sides if len(players) == 2 else [(names.person(name),) for name in players]
        return [self._spellings.setdefault(key, names.shown(name)) for key, name in zip(who, players, strict=True)]


class Total(NamedTuple):
    preference: PreferenceTotals
    scopone: ScoponeTotals
    remarks: list[Remark]

    @classmethod
    def of(cls, tally: Tally) -> "Total":
        names = tally.names
        return cls(PreferenceTotals(tally.preference, names), ScoponeTotals(tally.scopone, names), tally.remarks)
