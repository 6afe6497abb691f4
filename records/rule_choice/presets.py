"""The presets and switches of both games, and overrides read against them: from flags, or from a club's file."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from textwrap import wrap
from typing import Any, TypeVar

from tallyhand.records.problems import RecordError
from tallyhand.records.rule_choice.overrides import Overrides, preset_kind, rules_kind, setting_kind, switches_form
from tallyhand.records.rule_choice.words import names_of, setting_told_by
from tallyhand.records.spelling import keyword
from tallyhand.records.text.files import Record
from tallyhand.records.text.nodes import Mapping, Node, Scalar
from tallyhand.records.text.parsing import parse
from tallyhand.records.text.printing import as_yaml
from tallyhand.records.text.slips import ParseError
from tallyhand.records.values.kinds import Kind, Writer, choice
from tallyhand.records.values.numbers import amount
from tallyhand.records.values.reader import Reader, ReportedError
from tallyhand.rules.house_rules import GameRules, departures, settings, switches_of
from tallyhand.rules.preference import switches as preference
from tallyhand.rules.scopone import switches as scopone
from tallyhand.rules.wording import joined, msg, remarked

T = TypeVar("T")

PRESETS: dict[str, GameRules] = {**preference.PRESETS, **scopone.PRESETS}
SWITCHES = switches_of(preference.CLASSIC) | switches_of(scopone.STANDARD_RULES)
_SWITCH = choice(
    SWITCHES, msg("a switch"), {other: name for name, each in SWITCHES.items() for other in names_of(each)}
)


def preset_named(name: str) -> GameRules:
    return PRESETS[_read(preset_kind(PRESETS), name)]


def switch_named(name: str) -> str:
    if keyword(name) == "stake":
        raise ValueError(msg("'stake' is not a switch: it only turns whists into money, and --stake sets it"))
    return _read(_SWITCH, name)


def read_overrides(
    preset: str | None,
    switches: Iterable[tuple[str, str]],
    convention: str | None,
    target: str | None,
    stake: str | None,
) -> Overrides:
    """From text, as a record would spell it. A mistake raises ValueError."""
    named = [(_switch_for(name, text), text) for name, text in switches]
    return Overrides(
        None if preset is None else preset_named(preset),
        tuple((name, _setting(name, text)) for name, text in named),
        None if convention is None else _setting("convention", convention),
        None if target is None else _setting("target", target),
        None if stake is None else _read(amount, stake, "stake"),
    )


def _switch_for(name: str, text: str) -> str:
    """Players say of the whist both its convention and its liability."""
    told = keyword(name) in ("whist", "вист") and setting_told_by(text)
    return told[0] if told else switch_named(name)


def _setting(name: str, text: str) -> Any:
    switch = SWITCHES[name]
    return _read(setting_kind(switch), text.strip().strip("[]()"), "" if switch.words else name)


def _read(kind: Kind[T], text: str, label: str = "") -> T:
    reader = Reader(Record("", 1, 1, text))
    try:
        value = kind.read(reader, Scalar(text, 0))
        if not reader.errors:
            return value
    except ReportedError:
        pass
    raise ValueError(joined(": ", (label, reader.problems[0].message)))


def club_rules(record: Record) -> Overrides:
    """From a file that holds what a record's `rules` would. Raises RecordError."""
    reader, overrides = Reader(record), None
    try:
        with suppress(ReportedError):
            overrides = _read_club(reader, parse(reader.record))
    except ParseError as error:
        reader.error(Scalar("", error.start), error.code, error.message)
    if overrides is None or reader.errors:
        raise RecordError(sorted(reader.problems))
    return overrides


def _read_club(reader: Reader, node: Node) -> Overrides:
    preset = preset_kind(PRESETS)
    if isinstance(node, Scalar):
        return Overrides(PRESETS[preset.read(reader, node)])
    form = switches_form(preset, SWITCHES.values())(reader, node).read()
    if form.unreadable:
        raise ReportedError
    switches = {name: value for name, value in form.values().items() if name in form.keys}
    rules = PRESETS.get(switches.pop("preset", ""))
    for name in switches:
        if rules and name not in switches_of(rules):
            form.error(
                name,
                "contradiction",
                msg("'{name}' is no switch of {game}, which the preset is for", name=name, game=rules.game),
            )
    return Overrides(rules, tuple(switches.items()))


def rules_line(rules: GameRules) -> str:
    """The same rules, as a line of a record."""
    presets = {name: each for name, each in PRESETS.items() if each.game == rules.game}
    return as_yaml(Mapping([(Scalar("rules"), rules_kind(presets).write(Writer(()), rules))]))


def club_file(rules: GameRules, say: Callable[[str], str]) -> Iterator[str]:
    """Its lines, with every switch and its meaning. The size of a game is no house rule, unless it was chosen."""
    yield "# " + say(msg("Rules of {game}, for 'tallyhand score --rules FILE'.", game=rules.game))
    yield f"preset: {rules.preset}"
    chosen, values = departures(rules, PRESETS[rules.preset]), settings(rules)
    for name, switch in switches_of(rules).items():
        if name != "target" or name in chosen:
            yield ""
            comment = say(remarked(switch.meaning, switch.allowed))
            yield from wrap(comment, 100, initial_indent="# ", subsequent_indent="# ")
            yield as_yaml(Mapping([(Scalar(name), setting_kind(switch).write(Writer(()), values[name]))])).rstrip()
