"""The rules in force: a record's own, read by the switches' definitions, and what is set on top of them."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from tallyhand.records.rule_choice.words import TWO_LAYOUTS, is_scientifico, names_of, setting_told_by, settings_of
from tallyhand.records.spelling import keyword, quoted
from tallyhand.records.terms import other_words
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
from tallyhand.rules.house_rules import GameRules, Setting, Switch, departures, switches_of
from tallyhand.rules.wording import msg

R = TypeVar("R", bound=GameRules)
_YES_OR_NO = other_words(("yes", "no"))


def setting_kind(switch: Switch) -> Kind[Any]:
    if switch.is_flag:
        return Kind(lambda reader, node: flag.read(reader, _in_english(node, _YES_OR_NO)), flag.schema, flag.write)
    if not switch.numbers:
        return _words(switch)
    number = whole(switch.numbers)

    def read_list(reader: Reader, node: Node) -> tuple[int, ...]:
        items = items_of(reader, node, switch.allowed, WORD)
        if not items or (switch.is_pair and len(items) != 2):
            raise wrong_shape(reader, node, switch.allowed)
        return tuple(read_each(reader, items, number.read))

    figures: Kind[Any] = number
    if switch.is_list:
        as_list: Schema = {"type": "array", "items": number.schema, "minItems": 1}
        shapes = [as_list | {"minItems": 2, "maxItems": 2}] if switch.is_pair else [as_list, number.schema]
        figures = Kind(read_list, {"anyOf": [*shapes, {"type": "string"}]}, write_list(number))
    if not switch.words:
        return figures
    words = _words(switch)

    def read_either(reader: Reader, node: Node) -> Any:
        is_word = isinstance(node, Scalar) and node.text.strip()[:1].isalpha()
        return (words if is_word else figures).read(reader, node)

    def write_either(writer: Writer, setting: Setting) -> Node:
        return words.write(writer, setting) if isinstance(setting, str) else figures.write(writer, setting)

    return Kind(read_either, {"anyOf": [words.schema, figures.schema]}, write_either)


def _in_english(node: Node, words: dict[str, str]) -> Node:
    meant = words.get(keyword(node.text)) if isinstance(node, Scalar) else None
    return Scalar(meant, node.start) if meant else node


def _words(switch: Switch) -> Kind[str]:
    others = settings_of(switch)

    def read(reader: Reader, node: Node) -> str:
        word = keyword(node.text).replace("-+-", "+") if isinstance(node, Scalar) else ""
        if _YES_OR_NO.get(word, word) in ("false", "no") and "off" in switch.words:  # as programs make YAML's `off`
            return "off"
        if word in switch.words or word in others:
            return others.get(word, word)
        _refuse_misplaced(reader, node)
        return chosen(reader, node, switch.words, msg("a setting of '{switch}'", switch=switch.name))

    return Kind(read, {"enum": [*switch.words, *others, *[False] * ("off" in switch.words)]})


def _refuse_misplaced(reader: Reader, node: Node) -> None:
    """A players' word for a rule, where it cannot set that rule."""
    text = node.text if isinstance(node, Scalar) else ""
    if is_scientifico(text):
        raise reader.error(node, "ambiguous-value", TWO_LAYOUTS)
    if told := setting_told_by(text):
        message = msg("{word} belongs to the switch '{switch}'", word=quoted(text), switch=told[0])
        raise reader.error(node, "bad-value", message)


@lru_cache(maxsize=256)
def with_settings(rules: Any, settings: tuple[tuple[str, Setting], ...]) -> Any:
    """Cached, since the records of a long file mostly share their rules."""
    return replace(rules, **{name.replace("-", "_"): value for name, value in settings})


def preset_kind(presets: Collection[str]) -> Kind[str]:
    named = choice(presets, msg("a preset"), other_words(presets))

    def read(reader: Reader, node: Node) -> str:
        if not (isinstance(node, Scalar) and node.text in presets):
            _refuse_misplaced(reader, node)
        return named.read(reader, node)

    return Kind(read, named.schema)


def switches_form(preset: Kind[str], switches: Iterable[Switch]) -> type[Form]:
    keys = {each.attribute: Key(setting_kind(each), each.meaning, also=names_of(each)) for each in switches}
    return type("Switches", (Form,), {"what": msg("the rules"), "preset": Key(preset, msg("a preset")), **keys})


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


class Overrides(NamedTuple):
    """Given from outside a record, as by `--set`. Each part applies to the records of the game that has it."""

    preset: GameRules | None = None
    switches: tuple[tuple[str, Setting], ...] = ()
    convention: str | None = None
    target: int | None = None
    stake: int | Fraction | None = None
    explicit_captures: bool = False
    """It says how Scopone plays are written, and so is foreign to no rules."""

    def as_own(self, rules: R) -> R:
        """The rules of a record that names none: it takes the preset and the switches as its own."""
        if isinstance(self.preset, type(rules)):
            rules = _set(self.preset, (("target", rules.target),))  # the size of the game is no house rule
        return _set(rules, self.switches) if self.switches else rules

    def in_force(self, rules: R) -> R:
        if self == NO_OVERRIDES:
            return rules
        on_top = (("convention", self.convention), ("target", self.target))
        return _set(self.as_own(rules), [(name, value) for name, value in on_top if value is not None])

    def foreign_to(self, rules: GameRules) -> Iterator[str]:
        """The flags that mean nothing in the game of these rules."""
        known = switches_of(rules)
        if self.preset and self.preset.game != rules.game:
            yield f"--preset {self.preset.preset}"
        yield from (f"--set {name}" for name, _ in self.switches if name not in known)
        if "convention" not in known:  # a game with no whists has no stake for them either
            yield from (f"--{name}" for name in ("convention", "stake") if getattr(self, name) is not None)


NO_OVERRIDES = Overrides()


def _set(rules: R, settings: Iterable[tuple[str, Setting]]) -> R:
    known = switches_of(rules)
    changed: R = with_settings(rules, tuple((name, value) for name, value in settings if name in known))
    return changed
