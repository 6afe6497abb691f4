"""The presets and switches of both games, and overrides read against them."""

from collections.abc import Iterable
from typing import Any, TypeVar

from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.records.rule_choice.settings import preset_kind, setting_kind
from tallyhand.records.text.nodes import Scalar
from tallyhand.records.text.source import Record
from tallyhand.records.values.kinds import Kind, choice
from tallyhand.records.values.numbers import amount
from tallyhand.records.values.reader import Reader, ReportedError
from tallyhand.records.values.spelling import keyword
from tallyhand.rules.house_rules import GameRules, switches_of
from tallyhand.rules.preference import switches as preference
from tallyhand.rules.scopone import switches as scopone

T = TypeVar("T")

PRESETS: dict[str, GameRules] = {**preference.PRESETS, **scopone.PRESETS}
SWITCHES = switches_of(preference.CLASSIC) | switches_of(scopone.STANDARD_RULES)
_SWITCH = choice(SWITCHES, "a switch", {other: name for name, each in SWITCHES.items() for other in each.also})


def preset_named(name: str) -> GameRules:
    return PRESETS[_read(preset_kind(PRESETS), name)]


def switch_named(name: str) -> str:
    if keyword(name) == "stake":
        raise ValueError("'stake' is not a switch: it only turns whists into money, and --stake sets it")
    return _read(_SWITCH, name)


def read_overrides(
    preset: str | None,
    switches: Iterable[tuple[str, str]],
    convention: str | None,
    target: str | None,
    stake: str | None,
) -> Overrides:
    """From text, as a record would spell it. A mistake raises ValueError."""
    named = [(switch_named(name), text) for name, text in switches]
    return Overrides(
        None if preset is None else preset_named(preset),
        tuple((name, _setting(name, text)) for name, text in named),
        None if convention is None else _setting("convention", convention),
        None if target is None else _setting("target", target),
        None if stake is None else _read(amount, stake, "stake: "),
    )


def _setting(name: str, text: str) -> Any:
    switch = SWITCHES[name]
    return _read(setting_kind(switch), text.strip().strip("[]()"), "" if switch.words else f"{name}: ")


def _read(kind: Kind[T], text: str, label: str = "") -> T:
    reader = Reader(Record("", 1, 1, text))
    try:
        value = kind.read(reader, Scalar(text, 0))
        if not reader.errors:
            return value
    except ReportedError:
        pass
    raise ValueError(label + reader.problems[0].message)
