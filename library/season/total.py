"""The one sum of many games, in which each counts once. Totals, comparisons and standings all start here."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import cast

from tallyhand.library.language import speaking
from tallyhand.library.remarks import Kind, Remark
from tallyhand.library.scoring import OneGame, Stake, overrides_of, records_among
from tallyhand.library.season import preference, scopone
from tallyhand.library.season.boards import unlike
from tallyhand.library.season.copies import alike_by_chance, copies_among
from tallyhand.library.season.names import Names, Same
from tallyhand.library.season.preference import PreferenceSeason, PreferenceSitting
from tallyhand.library.season.scopone import ScoponeSeason, ScoponeSitting
from tallyhand.library.season.sittings import S, Sitting, games_of, in_order
from tallyhand.library.sources import Origin, Path
from tallyhand.records.preference.scored import PreferenceScore
from tallyhand.records.problems import Problem, RecordError, empty_file
from tallyhand.records.scopone.scored import ScoponeScore
from tallyhand.records.spelling import folded
from tallyhand.records.verdict import Score, judge
from tallyhand.rules.wording import msg

_CURRENCIES = (
    ("₽", "rub", "rur", "р", "руб", "рубль", "рубля", "рублей"),
    ("€", "eur", "euro", "euros", "евро"),
    ("$", "usd"),
)


def sitting_of(score: Score, whole: Score, names: Names, with_play: bool = False) -> Sitting:
    """`score` may be one deal picked out of the `whole` record."""
    if isinstance(score, ScoponeScore):
        return scopone.sitting_of(score, cast(ScoponeScore, whole), names, with_play)
    return preference.sitting_of(score, cast(PreferenceScore, whole), names, with_play)


class Total:
    """The seasons of `preference` and `scopone`, with `remarks` on each record that does not simply count."""

    preference: PreferenceSeason
    scopone: ScoponeSeason

    def __init__(self, remarks: list[Remark], same: Same) -> None:
        """`add` every record, and then `close` it. It adds its own remarks to those of whoever reads the records."""
        self.remarks, self.names = remarks, Names(same)
        self.sittings: list[Sitting] = []

    def add(self, score: Score, whole: Score) -> Sitting:
        sitting = sitting_of(score, whole, self.names)
        self.names.meet(self.names.tables_of(score), sitting.label.origin)
        self.sittings.append(sitting)
        return sitting

    def close(self) -> None:
        games, parts, is_in_order = self._joined([e for e in self.sittings if isinstance(e, PreferenceSitting)])
        self._in_one_currency([each for each in games if each.stake is not None])
        self.preference = PreferenceSeason(games, parts, is_in_order, self.names)
        matches = [each for each in self.sittings if isinstance(each, ScoponeSitting)]
        self.scopone = ScoponeSeason(*self._joined(matches), self.names)
        self.remarks += [Remark("same-round", at.origin, of.origin) for at, of in self.scopone.reported_twice()]
        for season in (self.preference, self.scopone):
            self.remarks += [Remark("unlike-boards", label.origin) for label in unlike(season.holdings)]

    @property
    def seasons(self) -> list[PreferenceSeason | ScoponeSeason]:
        """Those of which there is a record, whether it counts or not."""
        kinds = set(map(type, self.sittings))
        return [*[self.preference] * (PreferenceSitting in kinds), *[self.scopone] * (ScoponeSitting in kinds)]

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
            if not (isinstance(sitting := sittings[place], ScoponeSitting) and sitting.is_to_come):
                remark("alike", place, other)
        ends = {sittings[place].seam.ends_at: sittings[copy.of] for place, copy in copies.items() if marks[place].lines}
        ends.pop(None, None)
        return [each for place, each in enumerate(sittings) if place not in copies], ends

    def _joined(self, sittings: list[S]) -> tuple[list[S], list[list[S]], bool]:
        """Those that count, the same game by game, and whether the games are in the order of their dates."""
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
        return counted, sorted(filter(None, in_period), key=lambda game: places[game[0]]), ordered is not None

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


def total(
    *sources: OneGame | Path,
    same: Iterable[Sequence[str]] = (),
    encoding: str | None = None,
    preset: str | None = None,
    switches: Mapping[str, object] | None = None,
    convention: str | None = None,
    target: int | None = None,
    stake: Stake | None = None,
    explicit_captures: bool = False,
    lang: str = "en",
) -> Total:
    """Add up each name over records, files and folders, as `score --total` does. `same` has lists of names to join.

    It raises as `check` does, and RecordError where the command's status is 1. That error's `answer` is the total.
    """
    with speaking(lang):
        overrides = overrides_of(preset, switches, convention, target, stake, explicit_captures)
        answer, problems = Total([], Same(list(same))), list[Problem]()
        for each in records_among(sources, encoding, once=True):
            if isinstance(each, Remark):
                answer.remarks.append(each)
                continue
            verdict, origin = judge(each, overrides), Origin(each.file, each.number)
            if verdict.score:
                answer.add(verdict.score, verdict.score)
            if verdict.failed:
                problems += verdict.problems
                answer.remarks.append(Remark("expect-differs" if verdict.score else "error", origin))
        if not (answer.sittings or problems):
            raise ValueError(msg("no record was found"))
        answer.close()
        problems += [empty_file(each.origin.file) for each in answer.remarks if each.kind == "empty"]
        if any(each.fails for each in answer.remarks):
            raise RecordError(problems, answer)
        return answer
