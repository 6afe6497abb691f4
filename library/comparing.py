"""Records under the rules of each column, as `score` gives them with those flags, and who would have gained."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar, overload

from tallyhand.library.language import speaking
from tallyhand.library.scoring import OneGame, Stake, as_record, overrides_of, score_in
from tallyhand.library.season.names import Names
from tallyhand.library.season.preference import Balances, PreferenceSeason
from tallyhand.library.season.scopone import MatchScore, ScoponeSeason
from tallyhand.library.season.sittings import Sitting
from tallyhand.records.comparing import Causes, Compared, Figures, Upset, less, reference_among
from tallyhand.records.preference import comparison as preference
from tallyhand.records.preference.comparison import Comparison
from tallyhand.records.problems import RecordError
from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.records.rule_choice.variations import Column, Variation, columns_for, read_variations
from tallyhand.records.scopone import comparison as scopone
from tallyhand.records.scopone.comparison import ScoponeComparison
from tallyhand.records.scopone.scored import ScoponeScore
from tallyhand.records.verdict import Score, Verdict, is_preference, judge
from tallyhand.rules.house_rules import Setting, departures
from tallyhand.rules.preference.amounts import Points
from tallyhand.rules.preference.settlement import rounded
from tallyhand.rules.wording import msg

Columns: TypeAlias = Mapping[str, Figures]
Switches: TypeAlias = tuple[tuple[str, Setting], ...]
Varied: TypeAlias = Mapping[str, Sequence[object]]
Z = TypeVar("Z", PreferenceSeason, ScoponeSeason)

NO_DEAL = "the starting sheet and the entries between deals"
"""The key of what no deal causes."""


@overload
def compare(record: OneGame, *, vary: None = None, **others: Any) -> Comparison: ...
@overload
def compare(record: OneGame, *, vary: Varied, **others: Any) -> Comparison | ScoponeComparison: ...
def compare(  # type: ignore[misc]
    record: OneGame,
    *,
    conventions: Sequence[str] | None = None,
    vary: Varied | None = None,
    preset: str | None = None,
    switches: Mapping[str, object] | None = None,
    convention: str | None = None,
    target: int | None = None,
    stake: Stake | None = None,
    explicit_captures: bool = False,
    lang: str = "en",
) -> Comparison | ScoponeComparison:
    """Score a record under each of some `conventions`, or under every combination of the values in `vary`.

    `vary` gives lists by switch or for `preset`, such as {'aid': ['anyone', 'off']}. With neither, the columns are all
    the whist conventions, which Scopone lacks. Raises as `score` does with the rules of any column.
    """
    with speaking(lang) as language:
        flags = overrides_of(preset, switches, convention, target, stake, explicit_captures)
        if not isinstance(vary, Mapping | None):
            raise TypeError(f"'vary' is a mapping such as {{'aid': ['anyone', 'off']}}, not a {type(vary).__name__}")
        varied = [(name, _texts(name, values)) for name, values in (vary or {}).items()]
        variations = read_variations(None if conventions is None else _texts("conventions", conventions), varied)
        trial = Trial(partial(judge, as_record(record)), flags, variations)
        verdict = trial.judged(trial.own_flags())
        own = score_in(verdict, flags)
        for each in variations:
            if not each.applies_to(own.rules):
                if each.switch == "convention":
                    raise ValueError(msg("whist conventions belong to Preference, and this is a record of Scopone"))
                raise ValueError(msg("{rule} is not a rule of this record's game", rule=next(iter(each.values))))
        comparison = trial.compared(own)
        for each_score in (comparison.own, *comparison.scores.values()):
            each_score.say = language
        for upsets in comparison.upsets.values():
            upsets[:] = (upset._replace(detail=language(upset.detail)) for upset in upsets)
        for problems in comparison.refusals.values():
            raise RecordError(problems)
        if verdict.failed or comparison.mismatches:
            raise RecordError(list(dict.fromkeys([*verdict.problems, *comparison.mismatches])), comparison)
        return comparison


def _texts(name: str, values: Sequence[object]) -> list[str]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise TypeError(f"'{name}' takes a list of values, not a {type(values).__name__}")
    return list(map(_text, values))


def _text(value: object) -> str:
    if isinstance(value, list | tuple):
        return f"[{','.join(map(str, value))}]"
    return str(value).lower() if isinstance(value, bool) else str(value)


def are_conventions(variations: Sequence[Variation]) -> bool:
    return [each.switch for each in variations] == ["convention"]


class Trial(NamedTuple):
    """One record, to be `judged` with each column on top of the `flags`."""

    judged: Callable[[Overrides], Verdict]
    flags: Overrides
    variations: Sequence[Variation]

    def own_flags(self) -> Overrides:
        """A record that names no rules may be legal only under some column's. The first of those is then its own."""
        if are_conventions(self.variations):
            return self.flags
        verdict = self.judged(self.flags)
        if not verdict.failed or verdict.partial is None or verdict.partial.form.rules is not None:
            return self.flags
        others = (column.on_top_of(self.flags) for column in columns_for(verdict.partial.rules, self.variations))
        return min((self.flags, *others), key=lambda each: ((tried := self.judged(each)).score is None, tried.failed))

    def compared(self, own: Score, deal: int | None = None) -> Comparison | ScoponeComparison:
        """With a `deal`, that one alone is compared."""
        kind: Any = Comparison if is_preference(own) else ScoponeComparison
        comparison: Comparison | ScoponeComparison = kind(own.only(deal) if deal else own, {})
        for column in columns_for(own.rules, self.variations):
            score: Any
            if column.convention_alone and is_preference(own):  # it has no say in what is legal
                score = own.under(replace(own.rules, convention=column.convention_alone))
            elif not (score := (verdict := self.judged(column.on_top_of(self.flags))).score):
                comparison.refusals[column.key] = [each for each in verdict.problems if each.withholds_score]
                continue
            elif score.rules != own.rules:
                if upsets := [each for each in self._upsets(own, score) if deal in (None, each.deal)]:
                    comparison.upsets[column.key] = upsets
                if own.form.rules is None:
                    comparison.mismatches += [each for each in verdict.problems if each.severity == "error"]
            comparison.scores[column.key] = score.only(deal) if deal else score
        return comparison

    def _upsets(self, own: Score, other: Any) -> Iterable[Upset]:
        if isinstance(own, ScoponeScore):
            return scopone.upsets(own, other, self.flags.explicit_captures)
        return preference.upsets(own, other)

    def can_score(self, column: Column, switches: Switches) -> bool:
        """With these switches set as well."""
        flags = self.flags._replace(switches=(*self.flags.switches, *switches))
        return self.judged(column.on_top_of(flags)).score is not None

    def dropped_switches(self, own: Score, column: Column) -> Switches:
        """Those of the record's own switches without which the column's preset cannot score it."""
        if not any(change.preset for change in column.changes):
            return ()
        needed = tuple(departures(own.rules, column.on_top_of(self.flags).in_force(own.rules)).items())
        if not self.can_score(column, needed):
            return ()
        for switch in needed:
            if self.can_score(column, fewer := tuple(each for each in needed if each != switch)):
                needed = fewer
        return needed


def differences(columns: Columns, base: Figures) -> Columns:
    return {column: less(figures, base) for column, figures in columns.items()}


class Extreme(NamedTuple):
    column: str
    seats: list[int]
    size: Points
    """As the tables round it."""


class Case(NamedTuple):
    """All that a verdict rests on, for one record or for many."""

    names: Sequence[str]
    columns: Columns
    own: Figures
    reference: str | None
    causes: Causes
    partings: int

    @classmethod
    def of(cls, comparison: Compared[Any], names: Sequence[str]) -> "Case":
        own, partings = comparison.figures_of(comparison.own), len(comparison.partings)
        return cls(names, comparison.figures, own, comparison.reference, comparison.causes, partings)

    @property
    def changes(self) -> Columns:
        return differences(self.columns, self.columns[self.reference] if self.reference else self.own)

    def extreme(self, sign: int) -> Extreme | None:
        """The greatest gain, or for -1 the greatest loss."""
        changes = self.changes
        most = max((sign * amount for figures in changes.values() for amount in figures), default=0)
        for column, figures in changes.items() if most > 0 else ():
            if seats := [seat for seat, amount in enumerate(figures) if sign * amount == most]:
                return Extreme(column, seats, most if most.denominator == 1 else sign * rounded(figures)[seats[0]])
        return None

    def sources(self, column: str, seat: int) -> dict[str, Points]:
        """What each cause adds to this player's change, where it adds anything."""
        sources: dict[str, Points] = defaultdict(int)
        for each, sign in ((column, 1), (self.reference, -1)):
            for cause, figures in self.causes[each].items() if each else ():
                sources[cause] += sign * figures[seat]
        sources[NO_DEAL] = self.changes[column][seat] - sum(sources.values())
        return {cause: amount for cause, amount in sources.items() if amount}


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
            column: MatchScore.of(score, names) if isinstance(score, ScoponeScore) else Balances.of(score)
            for column, score in comparison.scores.items()
        }
        upsets = dict.fromkeys((column, each.kind) for column, found in comparison.upsets.items() for each in found)
        causes = [(column, *each) for column, by_cause in comparison.causes.items() for each in by_cause.items()]
        partings = len(comparison.partings)
        return cls(outcomes, len(comparison.own.deals), partings, comparison.as_played, list(upsets), causes)


class ComparedSeason(Generic[Z]):
    """A season under each column. All have the same games, so it takes only comparisons that no column refused."""

    def __init__(self, own: Z, gists: Mapping[Sitting, Gist]) -> None:
        counted = [gists[sitting] for sitting in own.sittings]
        self.own: Z = own
        self.columns: dict[str, Z] = {
            column: own.rescored({sitting: gists[sitting].outcomes[column] for sitting in own.sittings})
            for column in counted[0].outcomes
        }
        self.deals, self.without_deals = sum(each.deals for each in counted), sum(not each.deals for each in counted)
        self.upset: dict[str, Counter[str]] = defaultdict(Counter)
        """By column, how many records had each kind of upset."""
        seats = {name: seat for seat, name in enumerate(own.games)}
        causes: dict[str, dict[str, list[Points]]] = {c: defaultdict(lambda: [0] * len(seats)) for c in self.columns}
        for sitting, gist in zip(own.sittings, counted, strict=True):
            for column, upset in gist.upsets:
                self.upset[column][upset] += 1
            for column, cause, figures in gist.causes:
                for seat, name in enumerate(own.names_in(sitting)):  # partners share their side's figure
                    causes[column][cause][seats[name]] += figures[seat % len(figures)]
        always = [column for column in self.columns if all(column in each.as_played for each in counted)]
        columns = {column: _figures(season) for column, season in self.columns.items()}
        reference, partings = reference_among(list(columns), always), sum(each.partings for each in counted)
        self.case = Case(list(seats), columns, _figures(own), reference, causes, partings)


def _figures(season: PreferenceSeason | ScoponeSeason) -> Figures:
    return list((season.points if isinstance(season, ScoponeSeason) else season.balance).values())
