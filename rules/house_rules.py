"""House rules as data: one definition serves the reader, `--set`, the `rules` command and the schema."""

from dataclasses import Field, field, fields
from functools import cache
from typing import Any, ClassVar, Literal, NamedTuple, TypeAlias, TypeVar, cast, get_args, get_origin

from tallyhand.rules.wording import joined, msg

Setting: TypeAlias = bool | int | str | tuple[int, ...] | None
T = TypeVar("T", bound=Setting)

POSITIVE = range(1, 10**15)


class GameRules:
    """The base of each game's frozen dataclass of switches. `preset` is the one that they started from.

    Its methods are written here once, since generating them for forty fields would slow every start.
    """

    game: ClassVar[str]
    preset: str
    description: str
    target: int | None

    def __init__(self, **given: Setting) -> None:
        kind: type = type(self)
        defaults = _defaults(kind)
        if unknown := given.keys() - defaults.keys():
            raise TypeError(f"{self.game} has no switch {min(unknown)!r}")
        vars(self).update(defaults | given)
        for name, each in _declared(kind).items():  # a misspelt setting would be scored as one of the others
            value = getattr(self, attribute := each.attribute)
            if value is not defaults[attribute] and not each.takes(value):
                raise ValueError(f"{value!r} is not a setting of '{name}', which takes {each.allowed}")

    @property
    def conflict(self) -> str | None:
        """Why two of these settings cannot go together."""
        return None

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        return f"Rules({described(self)})"


class Switch(NamedTuple):
    """A switch with neither words nor numbers is a yes or a no."""

    name: str
    meaning: str
    words: tuple[str, ...]
    numbers: range
    is_list: bool
    is_pair: bool
    """Whether the list has just two numbers."""
    also: tuple[str, ...]
    """What players call it."""

    @property
    def attribute(self) -> str:
        return self.name.replace("-", "_")

    @property
    def is_flag(self) -> bool:
        return not self.words and not self.numbers

    @property
    def allowed(self) -> str:
        """The values that it takes, in words."""
        if self.is_flag:
            return "true, false"
        if not self.numbers:
            return ", ".join(self.words)
        low, high = self.numbers[0], self.numbers[-1]
        if high == POSITIVE[-1]:
            one, many = msg("a whole number from {low}", low=low), msg("a list of whole numbers from {low}", low=low)
        else:
            one = msg("a whole number from {low} to {high}", low=low, high=high)
            many = msg("a list of whole numbers from {low} to {high}", low=low, high=high)
        if self.is_pair:
            many = msg("two whole numbers in brackets, such as [300, 200]")
        return joined(", ", [*self.words, many if self.is_list else one])

    def takes(self, value: object) -> bool:
        if self.is_list and value not in self.words:
            fits = isinstance(value, tuple) and (len(value) == 2 if self.is_pair else bool(value))
            return fits and all(map(self._takes_number, cast(tuple[object, ...], value)))
        return isinstance(value, bool) if self.is_flag else value in self.words or self._takes_number(value)

    def _takes_number(self, value: object) -> bool:
        return type(value) is int and value in self.numbers


def switch(default: T, meaning: str, numbers: range = range(0), also: tuple[str, ...] = ()) -> T:
    """Declare a field of a game's rules. The words that it takes are those of the field's `Literal` type."""
    return field(default=default, metadata={"meaning": meaning, "numbers": numbers, "also": also})


def switches_of(rules: object) -> dict[str, Switch]:
    """The switches of the game that these rules are for, by name."""
    kind: type = type(rules)
    return _declared(kind)


@cache
def _defaults(rules: type) -> dict[str, Any]:
    return {each.name: each.default for each in fields(rules)}


@cache
def _declared(rules: type) -> dict[str, Switch]:
    declared = [_switch_of(each) for each in fields(rules) if each.metadata]
    return {each.name: each for each in declared}


def _switch_of(declared: Field[Any]) -> Switch:
    kinds = declared.type, *get_args(declared.type)
    is_list, is_pair = tuple in map(get_origin, kinds), tuple[int, int] in kinds
    name, words = declared.name.replace("_", "-"), _words_of(declared.type)
    return Switch(name, words=words, is_list=is_list, is_pair=is_pair, **declared.metadata)


def _words_of(kind: Any) -> tuple[str, ...]:
    if get_origin(kind) is Literal:
        return get_args(kind)
    return tuple(word for part in get_args(kind) for word in _words_of(part))


def settings(rules: object) -> dict[str, Setting]:
    return {name: getattr(rules, each.attribute) for name, each in switches_of(rules).items()}


def departures(rules: object, preset: object) -> dict[str, Setting]:
    """The settings in which the rules differ from a preset."""
    usual = settings(preset)
    return {name: value for name, value in settings(rules).items() if value != usual[name]}


def spelt(setting: Setting) -> str:
    """A setting as a record writes it."""
    if isinstance(setting, tuple):
        return ", ".join(map(str, setting))
    return str(setting).lower()


def described(rules: GameRules) -> dict[str, Setting]:
    """The preset and every switch, as JSON gives them."""
    return {"preset": rules.preset, **settings(rules)}
