"""Who is who over many records."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, permutations
from typing import NamedTuple, TypeAlias

from tallyhand.library.season.likeness import likenesses
from tallyhand.records.values.spelling import folded
from tallyhand.records.verdict import Score, is_preference

Person: TypeAlias = str
"""What all the names of one player share. It is never shown."""


class Spelling(NamedTuple):
    name: str
    where: str
    """The first record that has it."""


class TwoPeopleError(ValueError):
    """Names that were joined sat at one table."""

    def __init__(self, one: str, other: str) -> None:
        super().__init__(one, other)
        self.names = one, other


def tables_of(score: Score) -> list[tuple[str, ...]]:
    """Those who sat at the same time. Whoever leaves may come back under another spelling."""
    if not is_preference(score) or not any(line.change.moves_players for line in score.changes):
        return [score.players]
    tables = {score.game.start.table, score.sheet.table, *(deal.seating.table for deal in score.deals)}
    together = [tuple(score.players[seat] for seat in table) for table in sorted(tables)]
    return [*((name,) for name in score.players), *together]


class Names:
    """Names match as they do within a record, and where they are said to be the `same`."""

    def __init__(self, same: Iterable[Sequence[str]] = ()) -> None:
        self._joined: dict[str, dict[str, str]] = {}
        """For each joined name, all the names of that person as they were given."""
        self._neighbours: defaultdict[str, set[str]] = defaultdict(set)
        for chain in same:
            for one, other in pairwise(map(folded, chain)):
                self._neighbours[one].add(other)
                self._neighbours[other].add(one)
            names: dict[str, str] = {}
            for name in chain:
                names |= self._joined.get(folded(name), {folded(name): name})
            self._joined |= dict.fromkeys(names, names)
        self._elsewhere: set[str] = set()
        self._people: dict[str, Person] = {}
        self._met: dict[str, Spelling] = {}
        self._likenesses: dict[str, list[tuple[str, Person]]] = {}
        self._apart: set[tuple[Person, Person]] = set()
        """People with like names who sat at one table."""

    def person(self, name: str) -> Person:
        if name not in self._people:
            key = folded(name)
            self._people[name] = next(iter(self._joined[key])) if key in self._joined else key
        return self._people[name]

    def shown(self, name: str) -> str:
        """Once all are met: of joined names, the first that some record has. Any other name stays as it is."""
        return next((self._met[key].name for key in self._joined.get(folded(name), ()) if key in self._met), name)

    def name_of(self, person: Person) -> str:
        return self.shown(self._met[person].name if person in self._met else person)

    def meet(self, tables: Iterable[Sequence[str]], where: str) -> None:
        for table in tables:
            seated: dict[Person, str] = {}
            keys: list[tuple[str, Person]] = []
            for name in table:
                if (person := self.person(name)) in seated:
                    raise TwoPeopleError(seated[person], name)
                seated[person] = name
                if name not in self._likenesses:
                    self._met.setdefault(folded(name), Spelling(name, where))
                    self._likenesses[name] = [(likeness, person) for likeness in likenesses(name)]
                keys += self._likenesses[name]
            if len(dict(keys)) < len(keys):
                self._apart.update((one, other) for (key, one), (twin, other) in permutations(keys, 2) if key == twin)

    def hear_of(self, names: Iterable[str]) -> None:
        """From a record that does not count."""
        self._elsewhere.update(map(folded, names))

    def exists(self, name: str) -> bool:
        return folded(name) in self._met or folded(name) in self._elsewhere

    @property
    def missing_links(self) -> list[str]:
        """The names that no record has, and through which two others are joined."""
        links = (key for key, neighbours in self._neighbours.items() if len(neighbours - {key}) > 1)
        return [self._joined[key][key] for key in links if not self.exists(key)]

    @property
    def known(self) -> list[str]:
        return [each.name for each in self._met.values()]

    @property
    def unknown(self) -> list[str]:
        """The joined names that no record has."""
        return [names[key] for key, names in self._joined.items() if key not in self._met]

    def doubts(self) -> Iterator[tuple[Spelling, Spelling]]:
        """Each name that may be an earlier one, after the first such."""
        bearers: defaultdict[str, list[str]] = defaultdict(list)
        for key, spelling in self._met.items():
            earlier = (other for likeness, _ in self._likenesses[spelling.name] for other in bearers[likeness])
            if twin := next((other for other in earlier if self._may_be_one(key, other)), None):
                yield self._met[twin], spelling
            for likeness, _ in self._likenesses[spelling.name]:
                bearers[likeness].append(key)

    def _may_be_one(self, name: str, other: str) -> bool:
        people = self.person(name), self.person(other)
        return people[0] != people[1] and people not in self._apart
