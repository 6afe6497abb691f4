"""A line is a row of phrases, and a comma ends one. This finds every row that fits, and takes none on trust.

A general parser would list all the readings before any could be dropped, and they multiply with each phrase. Here a
phrase refuses at once what cannot stand beside those before it.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import suppress
from difflib import get_close_matches
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from tallyhand.records.lines.words import (
    AmbiguousError,
    Finder,
    IncompleteError,
    LineError,
    Question,
    Vocabulary,
    Word,
    Words,
    plain,
)
from tallyhand.records.text.nodes import Mapping as MappingNode
from tallyhand.records.text.nodes import Node, Quoted, Scalar
from tallyhand.records.values.reader import Reader
from tallyhand.records.values.spelling import quoted
from tallyhand.rules.wording import listed

T = TypeVar("T")
Fact: TypeAlias = tuple[str, ...]
"""A key of a record, with the names that it is for; or a mark of the grammar's own."""

_MOST_STEPS, _MOST_SHOWN = 5000, 4
_SEE_HELP = "'help' shows the forms of a line"
_WANTED = {
    "name": "Whose name goes with {}?",
    "side": "Whose name goes with {}?",
    "newcomer": "Who joins?",
    "number": "Which number goes with {}?",
    "fewer": "Which number goes with {}?",
    "amount": "How many points go with {}?",
    "cards": "Which cards go with {}?",
    "two_cards": "Which two cards go with {}?",
    "calls": "What were the calls?",
    "word": "What goes with {}?",
    "rest": "What goes with {}?",
}


class MisfitError(Exception):
    """This is no way to read the line."""


def need(condition: object) -> None:
    if not condition:
        raise MisfitError


class Said(Generic[T]):
    """What some phrases have said, at a `table`."""

    def __init__(self, table: T, before: "Said[T] | None" = None) -> None:
        self.table, self.before = table, before or self
        self.facts: dict[Fact, Word] = dict(before.facts) if before else {}
        self.last = self.subject = self.listing = ""
        """The kind of the last phrase, of whom it spoke, and the key for which more names may follow."""
        self.comma = False
        """Whether one stands after it."""

    def say(self, word: Word, *fact: str, value: str | None = None) -> None:
        """A fact may be said again, but not otherwise."""
        word = word if value is None else word._replace(value=value)
        need(self.facts.setdefault(fact, word).value == word.value)

    def add(self, word: Word, key: str) -> None:
        """One more of a list."""
        self.say(word, key, str(len(self.each(key))))

    def go_on(self) -> None:
        """This phrase leaves the one before it open."""
        self.last, self.subject, self.listing = self.before.last, self.before.subject, self.before.listing

    def of(self, *fact: str) -> str | None:
        return self.facts[fact].value if fact in self.facts else None

    def each(self, key: str) -> dict[str, Word]:
        return {fact[1]: word for fact, word in self.facts.items() if fact[0] == key and len(fact) > 1}


class Reading(NamedTuple):
    """The keys of a deal, and a plain line for them in two halves, between which an answer may go."""

    keys: MappingNode
    plain: tuple[str, str]
    question: Callable[[str], Question | None] = lambda _key: None
    """For a key that the judge misses."""
    lacks: Question | None = None
    """Something that the judge would take as nothing, though the scorer may only have left it out."""
    fault: LineError | None = None
    is_last_resort: bool = False

    @property
    def line(self) -> str:
        return ", ".join(filter(None, self.plain))


class Judged(NamedTuple):
    writes: Hashable
    """What two readings share if they come to the same."""
    item: MappingNode


class _Part(NamedTuple):
    kind: str
    name: str
    is_optional: bool


class Grammar(Generic[T]):
    def __init__(
        self, known: Vocabulary, finders: Mapping[str, Finder], hint: Callable[[Said[T]], str] = lambda _said: ""
    ) -> None:
        """`hint` says what could follow some phrases, if that is one thing."""
        self.known, self.finders, self._hint = known, finders, hint
        self._phrases: list[tuple[list[_Part], Callable[..., None]]] = []
        self.phrase("NOTE REST", "TAG WORD")(_note)

    def phrase(self, *patterns: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
        """A pattern is a row of kinds of word. `?` makes one optional, and one in capitals goes to the function."""

        def register(act: Callable[..., None]) -> Callable[..., None]:
            for pattern in patterns:
                names = [(part.rstrip("?"), part.endswith("?")) for part in pattern.split()]
                parts = [_Part(name.lower().rstrip("2"), name.lower() * name.isupper(), may) for name, may in names]
                self._phrases.append((parts, act))
            return act

        return register

    def parses(self, words: Words, table: T) -> list[Said[T]]:
        """Raises LineError if there is none."""
        found, waiting, seen = [], [(0, Said(table))], set()
        hints: dict[int, set[str]] = defaultdict(set)
        matches: dict[int, list[tuple[int, Callable[..., None], dict[str, Word]]]] = {}
        while waiting:
            place, before = waiting.pop()
            facts = frozenset((fact, word.value) for fact, word in before.facts.items())
            if (state := (place, facts, before.last, before.subject, before.listing, before.comma)) in seen:
                continue
            seen.add(state)
            if len(seen) > _MOST_STEPS:
                raise LineError("this line can be read in too many ways; divide it with commas", code="too-big")
            hints[place].add(self._hint(before))
            if all(words.is_soft(each) or words.is_comma(each) for each in range(place, len(words.tokens))):
                found.append(before)
            elif words.is_soft(place) and words.is_comma(place + 1):
                waiting.append((place + 1, before))
            elif words.is_comma(place):
                (said := Said(table, before)).go_on()
                said.comma = True
                waiting.append((place + 1, said))
            else:
                if place not in matches:
                    matches[place] = [
                        (after, act, captured)
                        for parts, act in self._phrases
                        for after, captured in _matches(words, place, parts)
                    ]
                for after, act, captured in matches[place]:
                    with suppress(MisfitError):
                        act(said := Said(table, before), **captured)
                        waiting.append((after, said))
        if not found:
            hint, *others = hints[furthest := max(hints)]
            raise self._stuck(words, furthest, hint if hint and not others else _SEE_HELP)
        return found

    def _stuck(self, words: Words, place: int, hint: str) -> LineError:
        """The furthest word that some phrase reaches, or what a phrase that the line's end cuts short would want."""
        place = next(
            each for each in range(place, len(words.tokens)) if not words.is_soft(each) or words.at(each, "signed")
        )
        stops = [stop for parts, _ in self._phrases for stop in _stops(words, place, parts)]
        if words.is_keyword(place) and not words.at(place, "name"):
            for stop, kind in stops:
                if stop == len(words.tokens) and kind in _WANTED:
                    said = quoted(words.line[words.tokens[place].start :])
                    return IncompleteError(Question(_WANTED[kind].format(said)), len(words.line))
        for each in (place, *sorted(stop for stop, _ in stops if stop < len(words.tokens))):
            if _is_unknown(words, each):
                return _UnknownError(words, each)
        word = words.around(place)
        return LineError(f"{quoted(word.text)} does not fit here; {hint}", word.start)


def _note(said: Said[Any], note: Word | None = None, rest: Word | None = None, **tag: Word) -> None:
    key, text = (note, rest) if note and rest else (tag["tag"], tag["word"])
    said.say(text, "note", key.value)


def _matches(words: Words, place: int, parts: list[_Part]) -> Iterator[tuple[int, dict[str, Word]]]:
    if not parts:
        yield place, {}
        return
    if parts[0].is_optional:
        yield from _matches(words, place, parts[1:])
    for word in words.at(place, parts[0].kind):
        for after, captured in _matches(words, word.after, parts[1:]):
            yield after, {parts[0].name: word, **captured} if parts[0].name else captured


def _stops(words: Words, place: int, parts: list[_Part]) -> Iterator[tuple[int, str]]:
    """Each place at which a phrase lacks a word that it needs, with that word's kind."""
    if parts:
        found = words.at(place, parts[0].kind)
        if not found and not parts[0].is_optional:
            yield place, parts[0].kind
        for after in [place] * parts[0].is_optional + [word.after for word in found]:
            yield from _stops(words, after, parts[1:])


def _is_unknown(words: Words, place: int) -> bool:
    text = words.text(place)
    is_known = plain(text) in words.known.pieces or words.is_keyword(place) or words.at(place, "name")
    return not (
        is_known or text.isdecimal() or words.is_comma(place) or words.at(place, "signed") or words.is_soft(place)
    )


class _UnknownError(LineError):
    def __init__(self, words: Words, place: int) -> None:
        self.token = words.tokens[place]
        word = words.around(place)
        super().__init__(f"{quoted(word.text)} is no player and no word of a line", word.start)


class Entering(Generic[T]):
    """One game's lines at one place of its record."""

    grammar: Grammar[T]
    table: T
    names: Iterable[str]
    key: str
    """Of the list that a line goes in."""

    def readings(self, said: Said[T], words: Words) -> Iterator[Reading]:
        """All that these phrases may come to. It may raise MisfitError."""
        raise NotImplementedError

    def judged(self, keys: MappingNode, line: str) -> Judged | Reader:
        """Or the reader that has its errors."""
        raise NotImplementedError

    def item(self, line: str) -> MappingNode:
        """What the line writes in the record. Raises LineError."""
        try:
            return self._item(line)
        except _UnknownError as error:
            meant = self._meant(line, error)
            advice = f"did you mean '{meant}'?" if meant else f"the players are {listed(self.names)}"
            raise LineError(f"{error.message}; {advice}", error.start) from None

    def _meant(self, line: str, error: _UnknownError) -> str | None:
        """Only a word with which the line could be read."""
        text, start, end = error.token
        known = {plain(word): word for word in (*self.grammar.known.spellings, *self.names)}
        for near in get_close_matches(plain(text)[:60], known, 3, 0.7):
            with suppress(LineError):
                with suppress(IncompleteError, AmbiguousError):
                    self._item(f"{line[:start]}{known[near]}{line[end:]}")
                return known[near]
        return None

    def _readings(self, line: str, letters_are_names: bool) -> dict[str, Reading]:
        words = Words(line, list(self.names), self.grammar.known, self.grammar.finders, letters_are_names)
        readings: dict[str, Reading] = {}
        for said in self.grammar.parses(words, self.table):
            with suppress(MisfitError):
                for reading in self.readings(said, words):
                    if reading.line not in readings or readings[reading.line].is_last_resort:
                        readings[reading.line] = reading
        return readings

    def _item(self, line: str) -> MappingNode:
        readings: dict[str, Reading] = {}
        with suppress(LineError):
            readings = self._readings(line, letters_are_names=False)
        readings = readings or self._readings(line, letters_are_names=True)
        offset = len(line) - len(line.lstrip())
        if not readings:
            raise LineError(f"these words are known, but not as the line of one deal; {_SEE_HELP}", offset)
        outcomes = [(reading, self._outcome(reading, line, offset)) for reading in readings.values()]
        return _chosen([each for each in outcomes if not each[0].is_last_resort] or outcomes, offset)

    def _outcome(self, reading: Reading, line: str, offset: int) -> Judged | LineError:
        """Tricks are asked for last, since other answers may make them needless."""
        if reading.fault:
            return reading.fault
        if not isinstance(judged := self.judged(reading.keys, line), Reader):
            return IncompleteError(reading.lacks, len(line), reading.plain, offset) if reading.lacks else judged
        errors = [problem for problem in judged.problems if problem.severity == "error"]
        first = min(errors, key=lambda problem: (problem.code == "missing-key", problem.key == "tricks"))
        if first.code == "missing-key" and (question := reading.question(first.key)):
            return IncompleteError(question, len(line), reading.plain, offset)
        return LineError(first.message, first.column - 1, first.code)


def _chosen(outcomes: list[tuple[Reading, Judged | LineError]], offset: int) -> MappingNode:
    """The rules drop what they forbid. What is left must come to one thing."""
    left: dict[Hashable, tuple[Reading, Judged | LineError]] = {}
    for reading, outcome in sorted(outcomes, key=lambda each: (isinstance(each[1], LineError), -len(each[0].line))):
        if isinstance(outcome, Judged | IncompleteError):
            left.setdefault(outcome.writes if isinstance(outcome, Judged) else reading.line, (reading, outcome))
    if len(left) > 1:
        raise AmbiguousError([reading.line for reading, _ in left.values()][: 2 * _MOST_SHOWN], offset)
    for _, outcome in left.values():
        if isinstance(outcome, LineError):
            raise outcome
        return outcome.item
    refused = {error.message: (reading, error) for reading, error in outcomes if isinstance(error, LineError)}
    (_, first), *others = refused.values()
    if not others:
        raise first
    causes = [f"as '{reading.line}', {error.message}" for reading, error in refused.values()]
    raise LineError(f"no reading of this line can be true: {'; '.join(causes[:_MOST_SHOWN])}", first.start, first.code)


def node_of(word: Word, is_text: bool = False) -> Scalar:
    return (Quoted if is_text else Scalar)(word.value, word.start)


def mapping_of(keys: Mapping[str, Node], by_name: bool = False) -> MappingNode:
    pairs: list[tuple[Node, Node]] = [((Quoted if by_name else Scalar)(key, v.start), v) for key, v in keys.items()]
    return MappingNode(pairs, max((value.start for value in keys.values()), default=0))


def notes_of(said: Said[Any]) -> tuple[dict[str, Node], list[str]]:
    """As keys, and as phrases. One that takes the rest of the line stands last in both."""
    notes = said.each("note")
    return {key: node_of(word, True) for key, word in notes.items()}, [f"{k} {word.value}" for k, word in notes.items()]
