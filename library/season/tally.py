"""Many records gathered into games, each of which counts once. Totals, comparisons and standings all start here."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple, cast

from tallyhand.library.season import preference, scopone
from tallyhand.library.season.copies import alike_by_chance, copies_among, games_of
from tallyhand.library.season.names import Names
from tallyhand.library.season.preference import PreferenceSeason, PreferenceSitting
from tallyhand.library.season.remarks import Kind, Remark
from tallyhand.library.season.scopone import ScoponeSeason, ScoponeSitting
from tallyhand.library.season.sittings import Played, S, Sitting, in_order
from tallyhand.records.preference.scored import PreferenceScore, Purse
from tallyhand.records.scopone.scored import ScoponeScore
from tallyhand.records.values.spelling import folded
from tallyhand.records.verdict import Score

_CURRENCIES = (
    ("₽", "rub", "rur", "р", "руб", "рубль", "рубля", "рублей"),
    ("€", "eur", "euro", "euros", "евро"),
    ("$", "usd"),
)


def sitting_of(score: Score, whole: Score, names: Names, with_play: bool = False) -> Sitting:
    """`score` may be one deal picked out of the `whole` record."""
    if isinstance(score, ScoponeScore):
        match = scopone.sitting_of(score, cast(ScoponeScore, whole), names)
        if with_play:
            scopone.add_the_play(match, score)
        return match
    game = preference.sitting_of(score, cast(PreferenceScore, whole), names)
    if with_play:
        preference.add_the_play(game, score)
    return game


class Tally:
    """`add` every record, and then `close` it."""

    preference: Played[PreferenceSitting]
    scopone: Played[ScoponeSitting]

    def __init__(self, remarks: list[Remark], same: Iterable[Sequence[str]] = ()) -> None:
        """It adds its own `remarks` to those of whoever reads the records."""
        self.remarks, self.names = remarks, Names(same)
        self.sittings: list[Sitting] = []

    def add(self, score: Score, whole: Score) -> Sitting:
        """Raises TwoPeopleError if names that are said to be the same sat at one table."""
        sitting = sitting_of(score, whole, self.names)
        self.names.meet(self.names.tables_of(score), str(sitting.label.origin))
        self.sittings.append(sitting)
        return sitting

    def close(self) -> None:
        games = [each for each in self.sittings if isinstance(each, PreferenceSitting)]
        self.preference = self._played(games)
        self._in_one_currency([each for each in self.preference.sittings if each.stake is not None])
        self.scopone = self._played([each for each in self.sittings if isinstance(each, ScoponeSitting)])

    def _without_copies(self, sittings: list[S]) -> tuple[list[S], dict[Hashable, S]]:
        """Also, for the figures on which each copy ends, the record that counts in its place."""
        marks, files = [each.mark for each in sittings], [each.label.file for each in sittings]

        def remark(kind: Kind, place: int, other: int) -> None:
            if sittings[place].counts:
                self.remarks.append(Remark(kind, sittings[place].label.origin, sittings[other].label.origin))

        for place, copy in sorted((copies := copies_among(marks, files)).items()):
            remark("conflict" if copy.disagrees else "copy", place, copy.of)
            kept, dropped = sittings[copy.of], sittings[place]
            if isinstance(kept, PreferenceSitting) and isinstance(dropped, PreferenceSitting) and kept.stake is None:
                kept.stake, kept.purse = dropped.stake, dropped.purse
        for place, other in alike_by_chance(marks, files):
            remark("alike", place, other)
        ends = {sittings[place].seam.ends_at: sittings[copy.of] for place, copy in copies.items() if marks[place].lines}
        ends.pop(None, None)
        return [each for place, each in enumerate(sittings) if place not in copies], ends

    def _played(self, sittings: list[S]) -> Played[S]:
        sittings, midway = self._without_copies(sittings)
        counted = [each for each in sittings if each.counts]
        ordered = in_order(counted)
        games = games_of([*(each for each in sittings if not each.counts), *(ordered or counted)])
        for game in games:
            if (longer := midway.get(game[0].seam.starts_from)) and game[0].seam.may_follow(longer.seam):
                self.remarks.append(Remark("overlap", game[0].label.origin, longer.label.origin))
            if isinstance(game[0], PreferenceSitting):
                self._carry_over(cast(list[PreferenceSitting], game))
        in_period = ([each for each in game if each.counts] for game in games)
        places = {each: place for place, each in enumerate(ordered or counted)}
        return Played(counted, sorted(filter(None, in_period), key=lambda game: places[game[0]]), ordered is not None)

    def _carry_over(self, game: list[PreferenceSitting]) -> None:
        """A stake that one record of a game names holds for those that name none."""
        if game[0].goes_on and game[0].counts:
            self.remarks.append(Remark("carried-from-nowhere", game[0].label.origin))
        staked = next((each for each in game if each.stake is not None), game[0])
        for place, sitting in enumerate(game):
            sitting.goes_on |= place > 0
            if sitting.stake is None:
                sitting.stake, sitting.purse = staked.stake, staked.purse
            staked = sitting

    def _in_one_currency(self, staked: list[PreferenceSitting]) -> None:
        """Money in another currency than the first that is named cannot be added to it."""
        first = next(filter(None, map(_currency, staked)), None)
        for sitting in staked if first else ():
            if not sitting.purse.currency:
                self.remarks.append(Remark("no-currency", sitting.label.origin))
            elif _currency(sitting) != first:
                sitting.stake = None
                self.remarks.append(Remark("other-currency", sitting.label.origin))


def _currency(sitting: PreferenceSitting) -> str:
    name = folded(sitting.purse.currency or "").rstrip(".")
    return next((names[0] for names in _CURRENCIES if name in names), name)


# MERGED Totals over many games, by name.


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
