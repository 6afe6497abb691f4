"""A club's own rules in a file: a mapping as a record's `rules` holds one."""

from collections.abc import Iterator
from contextlib import suppress
from textwrap import wrap

from tallyhand.records.problems import RecordError
from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.records.rule_choice.presets import PRESETS, SWITCHES
from tallyhand.records.rule_choice.settings import preset_kind, rules_kind, setting_kind, switches_form
from tallyhand.records.text.causes import ParseError
from tallyhand.records.text.nodes import Mapping, Node, Scalar
from tallyhand.records.text.parsing import parsable, parse
from tallyhand.records.text.printing import as_yaml
from tallyhand.records.text.source import Record
from tallyhand.records.values.kinds import Writer
from tallyhand.records.values.reader import Reader, ReportedError
from tallyhand.rules.house_rules import GameRules, departures, settings, switches_of


def club_rules(record: Record) -> Overrides:
    """What `--preset` and `--set` would give. Raises RecordError."""
    reader, overrides = Reader(parsable(record)), None
    try:
        with suppress(ReportedError):
            overrides = _read(reader, parse(reader.record))
    except ParseError as error:
        reader.error(Scalar("", error.start), error.code, error.message)
    if overrides is None or reader.errors:
        raise RecordError(sorted(reader.problems))
    return overrides


def _read(reader: Reader, node: Node) -> Overrides:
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
            form.error(name, "contradiction", f"'{name}' is no switch of {rules.game}, which the preset is for")
    return Overrides(rules, tuple(switches.items()))


def rules_line(rules: GameRules) -> str:
    """The same rules, as a line of a record."""
    presets = {name: each for name, each in PRESETS.items() if each.game == rules.game}
    return as_yaml(Mapping([(Scalar("rules"), rules_kind(presets).write(Writer(()), rules))]))


def club_file(rules: GameRules) -> Iterator[str]:
    """Its lines, with every switch and its meaning. The size of a game is no house rule, unless it was chosen."""
    yield f"# Rules of {rules.game}, for 'tallyhand score --rules FILE'."
    yield f"preset: {rules.preset}"
    chosen, values = departures(rules, PRESETS[rules.preset]), settings(rules)
    for name, switch in switches_of(rules).items():
        if name != "target" or name in chosen:
            yield ""
            yield from wrap(f"{switch.meaning} ({switch.allowed})", 100, initial_indent="# ", subsequent_indent="# ")
            yield as_yaml(Mapping([(Scalar(name), setting_kind(switch).write(Writer(()), values[name]))])).rstrip()
