"""Who is who over many records."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, permutations
from typing import TYPE_CHECKING, NamedTuple, TypeAlias, cast

from tallyhand.records.values.spelling import folded
from tallyhand.records.verdict import Score, is_preference

if TYPE_CHECKING:
    from tallyhand.records.scopone.scored import ScoponeScore


# MERGED What two spellings of one name may share. Each likeness is a key to look up, so no two names are ever compared.

# Each stands under a Latin letter that it, or its capital, cannot be told from.
_LOOK_ALIKES = str.maketrans("авеікмнорстухјѕьαβεζηικμνορτυχłøđı", "abeikmhopctyxjsbabezhikmnoptyxlodi")
_SOUNDS = str.maketrans(
    dict(zip("абвгдезиіклмнопрстуфыэ", "abvgdeziiklmnoprstufie", strict=True))
    | {"ж": "zh", "х": "h", "ц": "ts", "ч": "ch", "ш": "sh", "щ": "shch", "ю": "iu", "я": "ia", "ъ": "", "ь": ""}
)
_ROMANIZATIONS = (("kh", "h"), ("x", "ks"), ("y", "i"), ("j", "i"), ("ii", "i"))
_BETWEEN_WORDS = re.compile(r"[\s.,_\-\u2010-\u2015]+")
_APOSTROPHES = "'’ʼ`"


def likenesses(name: str) -> list[str]:
    """Keys for how it looks, for its words in any order, and for how it sounds in Latin letters."""
    words = _BETWEEN_WORDS.split(_bare(name))
    if not any(words):
        return []
    looks = [word.translate(_LOOK_ALIKES) for word in words]
    keys = [f"looks {''.join(looks)}", f"words {' '.join(sorted(filter(None, looks)))}"]
    return [*keys, f"sounds {_romanized(''.join(words))}"]


def stray_letters(name: str) -> list[tuple[str, str]]:
    """Each letter that is not of the alphabet of most of the name, with its own alphabet."""
    letters = [(letter, _alphabet(letter)) for letter in name if letter.isalpha()]
    alphabets = [alphabet for _, alphabet in letters]
    usual = max(dict.fromkeys(reversed(alphabets)), key=alphabets.count, default="")
    return [each for each in dict.fromkeys(letters) if each[1] != usual and each[1] in ("Latin", "Cyrillic", "Greek")]


def _alphabet(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0].capitalize()


def _bare(name: str) -> str:
    """Without case, accents, apostrophes and what cannot be seen."""
    signs = unicodedata.normalize("NFKD", folded(name))
    return "".join(sign for sign in signs if sign not in _APOSTROPHES and not _is_slight(sign))


def _is_slight(sign: str) -> bool:
    """The marks of other scripts than Europe's are vowels, and tell names apart."""
    return "\u0300" <= sign <= "\u036f" or unicodedata.category(sign) == "Cf"


def _romanized(text: str) -> str:
    text = text.translate(_SOUNDS)
    for one_way, other_way in _ROMANIZATIONS:
        text = text.replace(one_way, other_way)
    return text


Person: TypeAlias = str
"""What all the names of one player share. It is never shown."""

_JOINTS = re.compile("&"), re.compile(r"[/\\+,;]|\s[-–—]\s"), re.compile(r"\s(?:and|ed?|con|и)\s", re.IGNORECASE)


class Spelling(NamedTuple):
    name: str
    where: str
    """The first record that has it."""


class TwoPeopleError(ValueError):
    """Names that were joined sat at one table."""

    def __init__(self, one: str, other: str, where: str) -> None:
        super().__init__(f"{one} and {other} are said to be the same, but sat at one table in {where}")
        self.names, self.where = (one, other), where


@lru_cache(maxsize=1024)
def _partners_in(name: str) -> tuple[str, ...]:
    """`Anna & Carla`, `Anna/Carla` and `Anna e Carla` are those two. Any other name is itself."""
    for joint in _JOINTS:
        if len(halves := [half.strip() for half in joint.split(name)]) == 2 and all(halves):
            return tuple(halves)
    return (name,)


def _key(name: str) -> str:
    return " & ".join(sorted(map(folded, _partners_in(name))))


class Names:
    """Names match as they do within a record, a pair's in either order, and where they are said to be the `same`."""

    def __init__(self, same: Iterable[Sequence[str]] = ()) -> None:
        self._joined: dict[str, dict[str, str]] = {}
        """For each joined name, all the names of that person as they were given."""
        self._neighbours: defaultdict[str, set[str]] = defaultdict(set)
        for chain in same:
            for one, other in pairwise(map(_key, chain)):
                self._neighbours[one].add(other)
                self._neighbours[other].add(one)
            names: dict[str, str] = {}
            for name in chain:
                names |= self._joined.get(_key(name), {_key(name): name})
            self._joined |= dict.fromkeys(names, names)
        self._elsewhere: set[str] = set()
        self._people: dict[str, Person] = {}
        self._met: dict[str, Spelling] = {}
        self._likenesses: dict[str, list[tuple[str, Person]]] = {}
        self._apart: set[tuple[Person, Person]] = set()
        """People with like names who sat at one table."""

    def person(self, name: str) -> Person:
        if name not in self._people:
            key = _key(name)
            self._people[name] = next(iter(self._joined[key])) if key in self._joined else key
        return self._people[name]

    def shown(self, name: str) -> str:
        """Once all are met: of joined names, the first that some record has. Any other name stays as it is."""
        return next((self._met[key].name for key in self._joined.get(_key(name), ()) if key in self._met), name)

    def name_of(self, person: Person) -> str:
        return self.shown(self._met[person].name if person in self._met else person)

    def sides_of(self, score: "ScoponeScore") -> Sequence[Sequence[str]]:
        """A side that is named after two players is those two, and so is one that is said to be the same."""
        if len(score.players) == 4:
            return score.sides
        sides = []
        for name in score.players:
            pairs = map(_partners_in, self._joined.get(_key(name), {}).values())
            sides.append(next((pair for pair in pairs if len(pair) == 2), _partners_in(name)))
        everyone = [folded(name) for side in sides for name in side]
        return sides if len(set(everyone)) == len(everyone) else score.sides

    def tables_of(self, score: Score) -> list[tuple[str, ...]]:
        """Those who sat at the same time. Whoever leaves may come back under another spelling."""
        if not is_preference(score):
            ours, theirs = self.sides_of(cast("ScoponeScore", score))
            return [(*ours, *theirs)] if len(score.players) == 4 else [score.players, (*ours, *theirs)]
        if not any(line.change.moves_players for line in score.changes):
            return [score.players]
        tables = {score.game.start.table, score.sheet.table, *(deal.seating.table for deal in score.deals)}
        together = [tuple(score.players[seat] for seat in table) for table in sorted(tables)]
        return [*((name,) for name in score.players), *together]

    def meet(self, tables: Iterable[Sequence[str]], where: str) -> None:
        for table in tables:
            seated: dict[Person, str] = {}
            keys: list[tuple[str, Person]] = []
            for name in table:
                if (person := self.person(name)) in seated:
                    raise TwoPeopleError(seated[person], name, where)
                seated[person] = name
                if name not in self._likenesses:
                    self._met.setdefault(_key(name), Spelling(name, where))
                    self._likenesses[name] = [
                        (likeness, person) for likeness in likenesses(" ".join(_partners_in(name)))
                    ]
                keys += self._likenesses[name]
            if len(dict(keys)) < len(keys):
                self._apart.update((one, other) for (key, one), (twin, other) in permutations(keys, 2) if key == twin)

    def hear_of(self, names: Iterable[str]) -> None:
        """From a record that does not count."""
        self._elsewhere.update(map(_key, names))

    def exists(self, name: str) -> bool:
        return _key(name) in self._met or _key(name) in self._elsewhere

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
