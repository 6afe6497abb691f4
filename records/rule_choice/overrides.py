"""Given from outside a record: `--preset`, `--set`, `--convention`, `--target`, `--stake`, `--explicit-captures`."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple, TypeVar

from tallyhand.records.rule_choice.settings import with_settings
from tallyhand.rules.house_rules import GameRules, Setting, switches_of

R = TypeVar("R", bound=GameRules)


class Overrides(NamedTuple):
    """Each part applies to the records of the game that has it."""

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
