"""Rules given from outside a record: `--preset`, `--set`, `--convention`, `--target` and `--stake`."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar

from tallyhand.records.kinds import Kind, choice
from tallyhand.records.nodes import Scalar
from tallyhand.records.numbers import amount
from tallyhand.records.reader import Reader, ReportedError
from tallyhand.records.source import Record
from tallyhand.records.switches import setting_kind, with_settings
from tallyhand.rules.preference import switches as preference
from tallyhand.rules.scopone import switches as scopone
from tallyhand.rules.switches import Setting, Switch, switches_of

T = TypeVar("T")
R = TypeVar("R", preference.Rules, scopone.Rules)

PRESETS: dict[str, Any] = preference.PRESETS | scopone.PRESETS
SWITCHES: dict[str, Switch] = switches_of(preference.CLASSIC) | switches_of(scopone.STANDARD_RULES)


class Overrides(NamedTuple):
    """Each part applies to the records of the game that has it."""

    preset: str | None = None
    switches: tuple[tuple[str, Setting], ...] = ()
    convention: str | None = None
    target: int | None = None
    stake: int | Fraction | None = None

    @classmethod
    def read(
        cls,
        preset: str | None = None,
        switches: Iterable[tuple[str, str]] = (),
        convention: str | None = None,
        target: str | None = None,
        stake: str | None = None,
    ) -> "Overrides":
        """From text, as a record would spell it. A mistake raises ValueError."""
        named = [(_read(choice(SWITCHES, "a switch"), name), text) for name, text in switches]
        return cls(
            None if preset is None else _read(choice(PRESETS, "a preset"), preset),
            tuple((name, _setting(name, text)) for name, text in named),
            None if convention is None else _setting("convention", convention),
            None if target is None else _setting("target", target),
            None if stake is None else _read(amount, stake, "stake: "),
        )

    def as_own(self, rules: R) -> R:
        """The rules of a record that names none: it takes the preset and the switches as its own."""
        if self.preset is None and not self.switches:
            return rules
        if isinstance(preset := PRESETS.get(self.preset or ""), type(rules)):
            rules = _set(preset, (("target", rules.target),))  # the size of the game is no house rule
        return _set(rules, self.switches)

    def in_force(self, rules: R) -> R:
        on_top = (("convention", self.convention), ("target", self.target))
        return _set(self.as_own(rules), [(name, value) for name, value in on_top if value is not None])

    def foreign_to(self, rules: R) -> Iterator[str]:
        """The flags that mean nothing in the game of these rules."""
        known = switches_of(rules)
        if self.preset and not isinstance(PRESETS[self.preset], type(rules)):
            yield f"--preset {self.preset}"
        yield from (f"--set {name}" for name, _ in self.switches if name not in known)
        if isinstance(rules, scopone.Rules):
            yield from (f"--{name}" for name in ("convention", "stake") if getattr(self, name) is not None)


NO_OVERRIDES = Overrides()


def _set(rules: R, settings: Iterable[tuple[str, Setting]]) -> R:
    known = switches_of(rules)
    own = tuple((name, value) for name, value in settings if name in known)
    changed: R = with_settings(rules, own) if own else rules
    return changed


def _setting(name: str, text: str) -> Any:
    return _read(setting_kind(SWITCHES[name]), text.strip().strip("[]()"), f"{name}: ")


def _read(kind: Kind[T], text: str, label: str = "") -> T:
    reader = Reader(Record("", 1, 1, text))
    try:
        value = kind.read(reader, Scalar(text, 0))
        if not reader.errors:
            return value
    except ReportedError:
        pass
    raise ValueError(label + reader.problems[0].message)
