"""A record under the rules of each column, as `score` gives it with those flags."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeAlias

from tallyhand.records.comparing import Upset
from tallyhand.records.preference import comparison as preference
from tallyhand.records.preference.comparison import Comparison
from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.records.rule_choice.variations import Column, Variation, columns_for, read_variations
from tallyhand.records.scopone import comparison as scopone
from tallyhand.records.scopone.comparison import ScoponeComparison
from tallyhand.records.verdict import Score, Verdict, is_preference
from tallyhand.rules.house_rules import Setting, departures

Judging: TypeAlias = Callable[[Overrides], Verdict]
"""Judges the record in hand."""
Switches: TypeAlias = tuple[tuple[str, Setting], ...]
Varied: TypeAlias = Mapping[str, Sequence[object]]


def variations_of(conventions: Sequence[str] | None, vary: Varied | None) -> list[Variation]:
    """From a program's values."""
    if not isinstance(vary, Mapping | None):
        raise TypeError(f"'vary' is a mapping such as {{'aid': ['anyone', 'off']}}, not a {type(vary).__name__}")
    varied = [(name, _texts(name, values)) for name, values in (vary or {}).items()]
    return read_variations(None if conventions is None else _texts("conventions", conventions), varied)


def _texts(name: str, values: Sequence[object]) -> list[str]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise TypeError(f"'{name}' takes a list of values, not a {type(values).__name__}")
    return list(map(_text, values))


def _text(value: object) -> str:
    if isinstance(value, list | tuple):
        return f"[{','.join(map(str, value))}]"
    return str(value).lower() if isinstance(value, bool) else str(value)


def own_flags(judging: Judging, flags: Overrides, variations: Sequence[Variation]) -> Overrides:
    """A record that names no rules may be legal only under some column's. The first of those is then its own."""
    if [each.switch for each in variations] == ["convention"]:
        return flags
    verdict = judging(flags)
    if not verdict.failed or verdict.partial is None or verdict.partial.form.rules is not None:
        return flags
    each_columns = (column.on_top_of(flags) for column in columns_for(verdict.partial.rules, variations))
    return min((flags, *each_columns), key=lambda each: ((judged := judging(each)).score is None, judged.failed))


def compared(
    own: Score, judging: Judging, flags: Overrides, columns: Iterable[Column], deal: int | None = None
) -> Comparison | ScoponeComparison:
    """With a `deal`, that one alone is compared."""
    kind: Any = Comparison if is_preference(own) else ScoponeComparison
    upsets_under: Any = (
        preference.upsets if is_preference(own) else partial(scopone.upsets, explicit_captures=flags.explicit_captures)
    )
    comparison: Comparison | ScoponeComparison = kind(own.only(deal) if deal else own, {})
    for column in columns:
        score: Any
        upsets: Iterable[Upset] = ()
        if column.convention_alone and is_preference(own):  # it has no say in what is legal, so none is judged again
            score = own.under(replace(own.rules, convention=column.convention_alone))
        elif score := (verdict := judging(column.on_top_of(flags))).score:
            upsets = upsets_under(own, score) if score.rules != own.rules else ()
            if own.form.rules is None and score.rules != own.rules:
                comparison.mismatches += [each for each in verdict.problems if each.severity == "error"]
        else:
            comparison.refusals[column.key] = [each for each in verdict.problems if each.withholds_score]
            continue
        comparison.scores[column.key] = score.only(deal) if deal else score
        if found := [each for each in upsets if deal in (None, each.deal)]:
            comparison.upsets[column.key] = found
    return comparison


def can_score(judging: Judging, flags: Overrides, column: Column, switches: Switches) -> bool:
    """With these switches set as well."""
    return judging(column.on_top_of(flags._replace(switches=(*flags.switches, *switches)))).score is not None


def dropped_switches(own: Score, judging: Judging, flags: Overrides, column: Column) -> Switches:
    """Those of the record's own switches without which the column's preset cannot score it."""
    if not any(change.preset for change in column.changes):
        return ()
    needed = tuple(departures(own.rules, column.on_top_of(flags).in_force(own.rules)).items())
    if not can_score(judging, flags, column, needed):
        return ()
    for switch in needed:
        fewer = tuple(each for each in needed if each != switch)
        if can_score(judging, flags, column, fewer):
            needed = fewer
    return needed
