"""The `rules` of a record, read by the switches' own definitions."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any, TypeVar

from tallyhand.records.text.nodes import Node, Scalar
from tallyhand.records.values.forms import Form, Key
from tallyhand.records.values.kinds import (
    WORD,
    Kind,
    Schema,
    Writer,
    choice,
    chosen,
    flag,
    items_of,
    read_each,
    write_list,
    wrong_shape,
)
from tallyhand.records.values.numbers import whole
from tallyhand.records.values.reader import Reader, ReportedError
from tallyhand.records.values.spelling import keyword
from tallyhand.rules.house_rules import GameRules, Setting, Switch, departures, switches_of

R = TypeVar("R", bound=GameRules)

_PRESET_NAMES = {
    "classic": ("классика", "klassika", "classica"),
    "sochi": ("сочи", "сочинка", "sochinka"),
    "leningrad": ("ленинград", "ленинградка", "питер", "leningradka", "piter"),
    "rostov": ("ростов",),
}


def setting_kind(switch: Switch) -> Kind[Any]:
    if switch.is_flag:
        return flag
    if not switch.numbers:
        return _words(switch)
    number = whole(switch.numbers)

    def read_list(reader: Reader, node: Node) -> tuple[int, ...]:
        items = items_of(reader, node, switch.allowed, WORD)
        if not items:
            raise wrong_shape(reader, node, switch.allowed)
        return tuple(read_each(reader, items, number.read))

    def read_either(reader: Reader, node: Node) -> Setting:
        is_word = isinstance(node, Scalar) and node.text.strip()[:1].isalpha()
        return (_words(switch) if is_word else number).read(reader, node)

    if switch.is_list:
        as_list: Schema = {"type": "array", "items": number.schema, "minItems": 1}
        return Kind(read_list, {"anyOf": [as_list, number.schema, {"type": "string"}]}, write_list(number))
    return Kind(read_either, {"anyOf": [_words(switch).schema, number.schema]}) if switch.words else number


def _words(switch: Switch) -> Kind[str]:
    def read(reader: Reader, node: Node) -> str:
        word = keyword(node.text).replace("-+-", "+") if isinstance(node, Scalar) else ""
        if word in ("false", "no") and "off" in switch.words:  # what programs make of YAML's `off`
            return "off"
        return word if word in switch.words else chosen(reader, node, switch.words, f"a setting of '{switch.name}'")

    return Kind(read, {"enum": [*switch.words, *[False] * ("off" in switch.words)]})


@lru_cache(maxsize=256)
def with_settings(rules: Any, settings: tuple[tuple[str, Setting], ...]) -> Any:
    """Cached, since the records of a long file mostly share their rules."""
    return replace(rules, **{name.replace("-", "_"): value for name, value in settings})


def preset_kind(presets: Collection[str]) -> Kind[str]:
    return choice(presets, "a preset", {other: name for name in presets for other in _PRESET_NAMES.get(name, ())})


def switches_form(preset: Kind[str], switches: Iterable[Switch]) -> type[Form]:
    keys = {each.attribute: Key(setting_kind(each), each.meaning, also=each.also) for each in switches}
    return type("Switches", (Form,), {"what": "the rules", "preset": Key(preset, "a preset"), **keys})


def rules_kind(presets: dict[str, R]) -> Kind[R]:
    """A preset's name, or a mapping of switches on top of one. The first preset is the default."""
    default = next(iter(presets.values()))
    preset = preset_kind(presets)
    form_class = switches_form(preset, switches_of(default).values())

    def read(reader: Reader, node: Node) -> R:
        if isinstance(node, Scalar):
            return presets[preset.read(reader, node)]
        form = form_class(reader, node).read()
        if form.unreadable:
            raise ReportedError
        values = {name: getattr(form, form.keys[name].attribute) for name in form.nodes}
        rules: R = presets[values.pop("preset")] if "preset" in values else default
        if values:
            rules = with_settings(rules, (*values.items(),))
        return rules

    def write(writer: Writer, rules: R) -> Node:
        changed = departures(rules, presets[rules.preset])
        return form_class.write(writer, {"preset": rules.preset, **changed}) if changed else Scalar(rules.preset)

    return Kind(read, {"anyOf": [preset.schema, form_class.schema()]}, write)
