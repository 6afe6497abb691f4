"""Who is who over many records: which names are one person, and which only may be."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, permutations
from typing import NamedTuple, TypeAlias

from tallyhand.library.shell import quoted
from tallyhand.library.sources import Origin
from tallyhand.records.scopone.scored import ScoponeScore
from tallyhand.records.spelling import folded, nearest
from tallyhand.records.verdict import Score
from tallyhand.rules.wording import joined, listed, msg

Person: TypeAlias = str
"""What all the names of one player share. It is never shown."""

_JOINTS = re.compile("&"), re.compile(r"[/\\+,;]|\s[-–—]\s"), re.compile(r"\s(?:and|ed?|con|и)\s", re.IGNORECASE)
_EQUALS, _COMMA, _ESCAPED = re.compile(r"(?<!\\)="), re.compile(r"(?<!\\),"), re.compile(r"\\([=,])")
# Each stands under a Latin letter that it, or its capital, cannot be told from.
_LOOK_ALIKES = str.maketrans("авеікмнорстухјѕьαβεζηικμνορτυχłøđı", "abeikmhopctyxjsbabezhikmnoptyxlodi")
_SOUNDS = str.maketrans(
    dict(zip("абвгдезиіклмнопрстуфыэ", "abvgdeziiklmnoprstufie", strict=True))
    | {"ж": "zh", "х": "h", "ц": "ts", "ч": "ch", "ш": "sh", "щ": "shch", "ю": "iu", "я": "ia", "ъ": "", "ь": ""}
)
_ROMANIZATIONS = (("kh", "h"), ("x", "ks"), ("y", "i"), ("j", "i"), ("ii", "i"))
_BETWEEN_WORDS = re.compile(r"[\s.,_\-\u2010-\u2015]+")
_APOSTROPHES = "'’ʼ`"


class SameError(ValueError):
    """Names cannot be joined as they were asked to be."""


class Same(NamedTuple):
    chains: Sequence[Sequence[str]]
    """Each is the names of one person."""
    cut: Sequence[str] = ()
    """What was read as the end of one join and the start of the next, and might be one name with a comma."""

    @classmethod
    def read(cls, texts: Iterable[str]) -> "Same":
        """From `A=B=C` and `A=B,C=D`."""
        chains, cut = [], []
        for text in texts:
            joins = list(map(_names_in, _COMMA.split(text)))
            if all(len(join) > 1 for join in joins):
                cut += [name for name in _names_in(text) if not any(name in join for join in joins)]
            else:
                joins = [_names_in(text)]
            if any(len(join) < 2 or not all(join) for join in joins):
                raise SameError(msg(r"--same '{text}' is not NAME=NAME; a sign within a name is written \=", text=text))
            chains += joins
        return cls(chains, cut)


def _names_in(text: str) -> list[str]:
    return [_ESCAPED.sub(r"\1", name).strip() for name in _EQUALS.split(text)]


class Spelling(NamedTuple):
    name: str
    where: Origin
    """The first record that has it."""


class Names:
    """Names match as they do within a record, a pair's in either order, and where they are said to be the `same`."""

    def __init__(self, same: Same) -> None:
        self.same = same
        self._joined: dict[str, dict[str, str]] = {}
        """For each joined name, all the names of that person as they were given."""
        for chain in same.chains:
            names: dict[str, str] = {}
            for name in chain:
                names |= self._joined.get(_key(name), {_key(name): name})
            self._joined |= dict.fromkeys(names, names)
        self._people: dict[str, Person] = {}
        self._met: dict[str, Spelling] = {}
        self._elsewhere: set[str] = set()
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

    def together(self, people: Iterable[Person]) -> str:
        return joined(" & ", map(self.name_of, people))

    def sides_of(self, score: ScoponeScore) -> Sequence[Sequence[str]]:
        """A side that is named after two players is those two, and so is one that is said to be the same."""
        if len(score.players) == 4:
            return score.sides
        sides = list(map(self._partners, score.players))
        everyone = [folded(name) for side in sides for name in side]
        return sides if len(set(everyone)) == len(everyone) else score.sides

    def side_named(self, name: str) -> tuple[Person, ...]:
        return tuple(sorted(set(map(self.person, self._partners(name)))))

    def _partners(self, name: str) -> tuple[str, ...]:
        pairs = map(_partners_in, self._joined.get(_key(name), {}).values())
        return next((pair for pair in pairs if len(pair) == 2), _partners_in(name))

    def tables_of(self, score: Score) -> list[tuple[str, ...]]:
        """Those who sat at the same time. Whoever leaves may come back under another spelling."""
        if isinstance(score, ScoponeScore):
            (ours, theirs), bye = self.sides_of(score), score.form.bye
            tables = [(*ours, *theirs)] if len(score.players) == 4 else [score.players, (*ours, *theirs)]
            return tables + [(name,) for name in (self._partners(bye) if bye else ())]
        if not any(line.change.moves_players for line in score.changes):
            return [score.players]
        seatings = {score.game.start.table, score.sheet.table, *(deal.seating.table for deal in score.deals)}
        together = [tuple(score.players[seat] for seat in table) for table in sorted(seatings)]
        return [*((name,) for name in score.players), *together]

    def meet(self, tables: Iterable[Sequence[str]], where: Origin) -> None:
        for table in tables:
            seated: dict[Person, str] = {}
            keys: list[tuple[str, Person]] = []
            for name in table:
                if (person := self.person(name)) in seated:
                    both = listed((seated[person], name))
                    raise SameError(
                        msg("{names} are said to be the same, but sat at one table in {where}", names=both, where=where)
                    )
                seated[person] = name
                if name not in self._likenesses:
                    self._met.setdefault(_key(name), Spelling(name, where))
                    self._likenesses[name] = [(likeness, person) for likeness in _likenesses(name)]
                keys += self._likenesses[name]
            if len(dict(keys)) < len(keys):
                self._apart.update((one, other) for (key, one), (twin, other) in permutations(keys, 2) if key == twin)

    def hear_of(self, tables: Iterable[Sequence[str]]) -> None:
        """From a record that does not count."""
        self._elsewhere.update(_key(name) for table in tables for name in table)

    def doubts(self) -> Iterator[tuple[Spelling, Spelling]]:
        """Each name that may be an earlier one, after the first such."""
        bearers: defaultdict[str, list[tuple[Person, Spelling]]] = defaultdict(list)
        for spelling in self._met.values():
            own = self._likenesses[spelling.name]
            twins = (
                twin
                for likeness, person in own
                for other, twin in bearers[likeness]
                if other != person and (person, other) not in self._apart
            )
            if twin := next(twins, None):
                yield twin, spelling
            for likeness, person in own:
                bearers[likeness].append((person, spelling))

    def warnings(self) -> Iterator[str]:
        """Once all are met. A join that may be a slip of typing is refused, since it would merge two people."""
        if not self._met:
            return
        self._refuse_slips()
        for name in (names[key] for key, names in self._joined.items() if key not in self._met):
            warning = msg("--same names '{name}', who is in none of these games", name=name)
            meant = nearest(name, [each.name for each in self._met.values()])
            yield msg("{warning}; did you mean '{meant}'?", warning=warning, meant=meant) if meant else warning
        for one, other in self.doubts():
            join = "=".join(each.name.replace("=", r"\=") for each in (one, other))
            yield msg(
                "{one} and {other} may be one person, and are counted as two; --same {join} joins them",
                one=_described(one),
                other=_described(other),
                join=quoted(join),
            )

    def _refuse_slips(self) -> None:
        known, neighbours = self._met.keys() | self._elsewhere, defaultdict(set)
        if name := next((name for name in self.same.cut if _key(name) in known), None):
            raise SameError(
                msg(
                    "--same may be a list of joins, or name '{name}'; "
                    r"give a --same for each join, or write the comma \,",
                    name=name,
                )
            )
        for chain in self.same.chains:
            for one, other in pairwise(map(_key, chain)):
                neighbours[one].add(other)
                neighbours[other].add(one)
        if link := next((key for key, near in neighbours.items() if len(near - {key}) > 1 and key not in known), None):
            raise SameError(
                msg(
                    "--same joins names through '{name}', who is in no game; give a --same A=B for each two",
                    name=self._joined[link][link],
                )
            )


@lru_cache(maxsize=1024)
def _partners_in(name: str) -> tuple[str, ...]:
    """`Anna & Carla`, `Anna/Carla` and `Anna e Carla` are those two. Any other name is itself, even `Bo & Bo`."""
    for joint in _JOINTS:
        halves = [half.strip() for half in joint.split(name)]
        if len(halves) == 2 and all(halves) and not any("&" in half for half in halves):
            return tuple(halves) if folded(halves[0]) != folded(halves[1]) else (name,)
    return (name,)


def _key(name: str) -> str:
    return " & ".join(sorted(map(folded, _partners_in(name))))


def _likenesses(name: str) -> list[str]:
    """Keys for how it looks, for its words in any order, and for how it sounds. So no two names are ever compared."""
    signs = unicodedata.normalize("NFKD", folded(" ".join(_partners_in(name))))
    words = _BETWEEN_WORDS.split("".join(sign for sign in signs if not _is_slight(sign)))
    if not any(words):
        return []
    looks, sounds = [word.translate(_LOOK_ALIKES) for word in words], "".join(words).translate(_SOUNDS)
    for one_way, other_way in _ROMANIZATIONS:
        sounds = sounds.replace(one_way, other_way)
    return [f"looks:{''.join(looks)}", f"words:{' '.join(sorted(filter(None, looks)))}", f"sounds:{sounds}"]


def _is_slight(sign: str) -> bool:
    """An apostrophe, an accent, or what cannot be seen. The marks of scripts beyond Europe's are vowels, and count."""
    return sign in _APOSTROPHES or "\u0300" <= sign <= "\u036f" or unicodedata.category(sign) == "Cf"


def stray_letters(name: str) -> str:
    """Those that are not of the alphabet of most of the name, which the eye cannot tell."""
    letters = [(letter, unicodedata.name(letter, "").partition(" ")[0]) for letter in name if letter.isalpha()]
    alphabets = [alphabet for _, alphabet in letters]
    usual = max(dict.fromkeys(reversed(alphabets)), key=alphabets.count, default="")
    strays = []
    for letter, alphabet in dict.fromkeys(letters):
        named = {
            "LATIN": msg("a Latin {letter}", letter=letter),
            "CYRILLIC": msg("a Cyrillic {letter}", letter=letter),
            "GREEK": msg("a Greek {letter}", letter=letter),
        }
        if alphabet != usual and alphabet in named:
            strays.append(named[alphabet])
    return listed(strays) if strays else ""


def _described(spelling: Spelling) -> str:
    name, where = spelling
    if letters := stray_letters(name):
        return msg("'{name}' (with {letters}, in {where})", name=name, letters=letters, where=where)
    return msg("'{name}' (in {where})", name=name, where=where)
