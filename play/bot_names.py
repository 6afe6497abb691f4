"""The names of bots: `simple`, `expert:200`, `club:bold` or `exec:COMMAND`. Each game's roster says which it has."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar, cast

from tallyhand.play.external import PREFIX, BotError

Bot = TypeVar("Bot")


class Effort(NamedTuple):
    """How long a bot thinks."""

    usual: int
    most: int
    unit: str


class Entry(Generic[Bot]):
    """`make` is given the effort, or 0 if the bot has none."""

    def __init__(self, make: Callable[[int], Bot], effort: Effort | None = None) -> None:
        self.make, self.effort = make, effort


class Character(Generic[Bot]):
    """A bot whose name may go on with one word from each of its `traits`, which `make` is given."""

    def __init__(self, make: Callable[[Sequence[str]], Bot], *traits: Sequence[str]) -> None:
        self.make, self.traits = make, traits

    def check(self, name: str) -> None:
        kind, *words = name.split(":")
        said = [sum(word in trait for word in words) for trait in self.traits]
        if sum(said) < len(words) or max(said) > 1:
            choices = ", and ".join(" or ".join(trait) for trait in self.traits)
            example = ":".join([kind, *(trait[0] for trait in self.traits)])
            raise BotError(f"bot {name!r}: {kind} may be {choices}, as in '{example}'")


class Guest(str):
    """The name of a bot that a Python program has brought along, with the bot itself."""

    bot: Any


class Roster(Generic[Bot]):
    """The built-in bots of a game. Simulations, messages and completion all read it."""

    def __init__(self, game: str, entries: Mapping[str, Entry[Bot] | Character[Bot]]) -> None:
        self.game, self.entries = game, entries

    def kind_of(self, name: str) -> str:
        """The name of an entry, `exec` or `python`. Any other is a BotError."""
        self.effort_of(name)
        return "python" if isinstance(name, Guest) else name.partition(":")[0]

    def effort_of(self, name: str) -> int:
        """0 for a bot that does not search."""
        if isinstance(name, Guest) or name.startswith(PREFIX):
            return 0
        kind, colon, given = name.partition(":")
        entry = self.entries.get(kind)
        if isinstance(entry, Character):
            entry.check(name)
            return 0
        if entry is None or (colon and entry.effort is None):
            raise self._unknown(name)
        if entry.effort is None:
            return 0
        usual, most, unit = entry.effort
        if colon and not (re.fullmatch("[1-9][0-9]{0,9}", given) and int(given) <= most):
            raise BotError(f"bot {name!r}: the effort is a count of {unit} from 1 to {most}, as in '{kind}:{usual}'")
        return int(given or usual)

    def make(self, name: str) -> Bot:
        if isinstance(name, Guest):
            return cast(Bot, name.bot)
        entry = self.entries[self.kind_of(name)]
        return entry.make(name.split(":")[1:]) if isinstance(entry, Character) else entry.make(self.effort_of(name))

    @property
    def names(self) -> list[str]:
        """Each bot, and each with one of its traits."""
        characters = {kind: entry for kind, entry in self.entries.items() if isinstance(entry, Character)}
        varied = (f"{kind}:{word}" for kind, entry in characters.items() for trait in entry.traits for word in trait)
        return [*self.entries, *varied]

    def _unknown(self, name: str) -> BotError:
        from difflib import get_close_matches

        hint = "".join(f" (did you mean '{close}'?)" for close in get_close_matches(name, self.entries, n=1))
        searching = (kind for kind, entry in self.entries.items() if isinstance(entry, Entry) and entry.effort)
        known = [*self.names, *(f"{kind}:EFFORT" for kind in searching)]
        return BotError(f"unknown bot {name!r}{hint}; {self.game} has {', '.join(known)} and {PREFIX}COMMAND")
