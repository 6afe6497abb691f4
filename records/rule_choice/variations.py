"""The columns of `compare`: each is the rules at hand with a preset or some switches varied."""

from collections.abc import Iterable, Sequence
from itertools import product
from math import prod
from typing import NamedTuple, cast

from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.records.rule_choice.presets import read_overrides
from tallyhand.records.spelling import keyword
from tallyhand.rules.house_rules import GameRules
from tallyhand.rules.preference.conventions import CONVENTIONS, Convention
from tallyhand.rules.wording import msg, plural

_MOST_COLUMNS = 64


class Variation(NamedTuple):
    """One switch, or the preset, and its values by their keys."""

    switch: str
    values: dict[str, Overrides]

    def applies_to(self, rules: GameRules) -> bool:
        return not any(any(value.foreign_to(rules)) for value in self.values.values())


class Column(NamedTuple):
    key: str
    changes: tuple[Overrides, ...]

    @property
    def convention_alone(self) -> Convention | None:
        """Its convention, if it varies nothing else."""
        first, *others = self.changes
        return None if others else cast("Convention | None", first.convention)

    def on_top_of(self, flags: Overrides) -> Overrides:
        """A preset takes the place of `--preset`, so the switches that are set stay."""
        for change in self.changes:
            flags = flags._replace(
                preset=change.preset or flags.preset,
                switches=(*flags.switches, *change.switches),
                convention=change.convention or flags.convention,
                target=None if "target" in dict(change.switches) else flags.target,
            )
        return flags


def read_variations(conventions: Sequence[str] | None, varied: Iterable[tuple[str, Sequence[str]]]) -> list[Variation]:
    """From text, as `--set` spells it. With nothing asked for they are all the conventions. Raises ValueError."""
    variations = [_variation(name, values) for name, values in varied]
    if not variations:
        by_key = _variation("convention", list(CONVENTIONS) if conventions is None else conventions).values
        return [Variation("convention", {str(value.convention): value for value in by_key.values()})]
    if conventions is not None:
        variations.insert(0, _variation("convention", conventions))
    switches = [each.switch for each in variations]
    if twice := next((name for name in switches if switches.count(name) > 1), None):
        raise ValueError(msg("'{switch}' is varied twice; give it once, with all its values", switch=twice))
    if (columns := prod(len(each.values) for each in variations)) > _MOST_COLUMNS:
        many = plural("{n} column", "{n} columns", columns)
        raise ValueError(
            msg("every combination makes {columns}, and the most is {most}", columns=many, most=_MOST_COLUMNS)
        )
    return variations


def columns_for(rules: GameRules, variations: Iterable[Variation]) -> list[Column]:
    """Every combination of the variations that belong to the game of these rules, if any does."""
    choices = [each.values.items() for each in variations if each.applies_to(rules)]
    return [
        Column(",".join(key for key, _ in combination), tuple(value for _, value in combination))
        for combination in product(*choices)
        if combination
    ]


def _variation(name: str, texts: Sequence[str]) -> Variation:
    """A key keeps the spelling that it was asked for in, so that a script finds its column."""
    name, values = name.strip(), dict[str, Overrides]()
    for text in map(str.strip, texts):
        if not text:
            raise ValueError(msg("'{switch}' is varied with an empty value", switch=name))
        if (value := _value(name, text)) in values.values():
            raise ValueError(msg("'{switch}' is given the value {value} twice", switch=name, value=repr(text)))
        values[f"{name}={text}"] = value
    if not values:
        raise ValueError(msg("'{switch}' is varied with no value", switch=name))
    if len({each.preset.game for each in values.values() if each.preset}) > 1:
        raise ValueError(msg("the presets that are compared must be of one game"))
    return Variation("preset" if value.preset else "convention" if value.convention else value.switches[0][0], values)


def _value(name: str, text: str) -> Overrides:
    if keyword(name) == "preset":
        return read_overrides(text, (), None, None, None)
    value = read_overrides(None, [(name, text)], None, None, None)
    [(switch, setting)] = value.switches
    return Overrides(convention=str(setting)) if switch == "convention" else value
