"""A line is a row of phrases, and a comma ends one. Every row that fits is a reading, and none is taken on trust.

A general parser would list all the readings before any could be dropped, and they multiply with each phrase. Here a
phrase refuses at once what cannot stand beside those before it, and the judge of records drops what the rules forbid.
"""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from difflib import get_close_matches
from functools import cache, partial
from typing import Any, Generic, NamedTuple, TypeVar

from tallyhand.records.lines.words import (
    AmbiguousError,
    Choice,
    Finder,
    IncompleteError,
    LineError,
    Menu,
    Question,
    Vocabulary,
    Word,
    Words,
    each_of,
    plain,
)
from tallyhand.records.spelling import quoted
from tallyhand.records.text import nodes
from tallyhand.records.text.files import Record
from tallyhand.records.text.nodes import Node, Quoted, Scalar
from tallyhand.records.values.reader import Reader
from tallyhand.rules.wording import Term, joined, listed, msg

T = TypeVar("T")
Act = TypeVar("Act", bound=Callable[..., None])

_MOST_STEPS, _MOST_READINGS, _MOST_CAUSES = 5000, 8, 4
_CHOICES = {"number": each_of(range(15)), "amount": each_of((*range(1, 11), *range(-1, -6, -1)))}
_SEE_HELP = msg("'help' shows the forms of a line")


class MisfitError(Exception):
    """This is no way to read the line."""


def need(condition: object) -> None:
    if not condition:
        raise MisfitError


class Said(Generic[T]):
    """What some phrases have said, at a `table`."""

    def __init__(self, table: T, before: "Said[T] | None" = None) -> None:
        self.table, self.before = table, before or self
        self.facts: dict[tuple[str, ...], Word] = dict(before.facts) if before else {}
        """By a key of a record, or a mark of the grammar's own, with the names that it is for."""
        self.last = self.subject = self.listing = ""
        """The kind of the last phrase, of whom it spoke, and the key for which more names may follow."""
        self.comma = False
        """Whether one stands after it."""

    def say(self, word: Word, *fact: str) -> None:
        """A fact may be said again, but not otherwise."""
        need(self.facts.setdefault(fact, word).value == word.value)

    def say_once(self, word: Word, *fact: str) -> None:
        need(fact not in self.facts)
        self.facts[fact] = word

    def add(self, word: Word, key: str) -> None:
        """One more of a list."""
        self.say(word, key, str(len(self.each(key))))

    def go_on(self) -> None:
        """This phrase leaves the one before it open."""
        self.last, self.subject, self.listing = self.before.last, self.before.subject, self.before.listing

    def word(self, *fact: str) -> Word | None:
        return self.facts.get(fact)

    def of(self, *fact: str) -> str | None:
        return self.facts[fact].value if fact in self.facts else None

    def each(self, key: str) -> dict[str, Word]:
        return {fact[1]: word for fact, word in self.facts.items() if fact[0] == key and len(fact) > 1}


class _Part(NamedTuple):
    kind: str
    argument: str
    is_optional: bool


class _Phrase(NamedTuple):
    parts: list[_Part]
    needs: set[str]
    """The kinds of the parts that are not optional."""
    act: Callable[..., None]


class _UnknownWordError(LineError):
    """`Entering` gives it its message, with what may have been meant."""

    def __init__(self, words: Words, place: int) -> None:
        self.token, self.word = words.tokens[place], words.around(place)
        super().__init__("")


class Grammar(Generic[T]):
    def __init__(
        self, known: Vocabulary, finders: Mapping[str, Finder], hint: Callable[[Said[T]], str] = lambda _said: ""
    ) -> None:
        """`hint` says what could follow some phrases, if that is one thing."""
        self.known, self.finders, self._hint = known, finders, hint
        self._phrases: list[_Phrase] = []
        self.phrase("KEY:note TEXT:rest", "KEY:tag TEXT:word")(_note)

    def phrase(self, *patterns: str) -> Callable[[Act], Act]:
        """A pattern is a row of kinds of word, of which `?` makes one optional.

        The function gets a word in capitals as that argument: `NAME` and `NAME2` are names, and `VERB:took` is `verb`.
        """

        def register(act: Act) -> Act:
            for pattern in patterns:
                parts = list(map(_part, pattern.split()))
                self._phrases.append(_Phrase(parts, {part.kind for part in parts if not part.is_optional}, act))
            return act

        return register

    def parses(self, words: Words, table: T) -> list[Said[T]]:
        """Raises LineError if there is none."""
        found, waiting, seen = [], [(0, Said(table))], set()
        hints: dict[int, set[str]] = defaultdict(set)
        phrases = [phrase for phrase in self._phrases if phrase.needs <= words.kinds]
        matches = cache(partial(_matches, phrases, words))
        last_word = max(set(range(words.end)) - words.soft - words.commas, default=-1)
        while waiting:
            place, before = waiting.pop()
            facts = frozenset((fact, word.value) for fact, word in before.facts.items())
            if (state := (place, facts, before.last, before.subject, before.listing, before.comma)) in seen:
                continue
            seen.add(state)
            if len(seen) > _MOST_STEPS:
                raise LineError(msg("this line can be read in too many ways; divide it with commas"), code="too-big")
            hints[place].add(self._hint(before))
            if place > last_word:
                found.append(before)
            elif place in words.soft and place + 1 in words.commas:
                waiting.append((place + 1, before))
            elif place in words.commas:
                (said := Said(table, before)).go_on()
                said.comma = True
                waiting.append((place + 1, said))
            else:
                for after, act, arguments in matches(place):
                    with suppress(MisfitError):
                        act(said := Said(table, before), **arguments)
                        waiting.append((after, said))
        if not found:
            hint, *others = hints[furthest := max(hints)]
            raise self._stuck(words, furthest, hint if hint and not others else _SEE_HELP)
        return found

    def _stuck(self, words: Words, place: int, hint: str) -> LineError:
        """The furthest word that some phrase reaches, or what a phrase that the line's end cuts short would want."""
        place = next(each for each in range(place, words.end) if each not in words.soft or words.at(each, "signed"))
        stops = [(at, lack) for phrase in self._phrases for at, _, lack in _walks(words, place, phrase.parts) if lack]
        if words.is_keyword(place) and not words.at(place, "name"):
            questions = _questions(quoted(words.line[words.tokens[place].start :]))
            for stop, kind in stops:
                if stop == words.end and kind in questions:
                    return IncompleteError(Question(questions[kind], choices=_CHOICES.get(kind, ())), len(words.line))
        for each in (place, *sorted({stop for stop, _ in stops if stop < words.end})):
            if words.is_unknown(each):
                return _UnknownWordError(words, each)
        word = words.around(place)
        return LineError(msg("{word} does not fit here; {hint}", word=quoted(word.text), hint=hint), word.start)


def _part(text: str) -> _Part:
    argument, _, kind = text.rstrip("?").partition(":")
    return _Part(kind or argument.lower().rstrip("2"), argument.lower() * argument.isupper(), text.endswith("?"))


def _matches(
    phrases: list[_Phrase], words: Words, place: int
) -> list[tuple[int, Callable[..., None], dict[str, Word]]]:
    return [(at, act, got) for parts, _, act in phrases for at, got, lack in _walks(words, place, parts) if not lack]


def _walks(words: Words, place: int, parts: list[_Part]) -> list[tuple[int, dict[str, Word], str]]:
    """Each way through a pattern: where it ends, its arguments, and the kind of word for lack of which it stopped."""
    if not parts:
        return [(place, {}, "")]
    (kind, argument, is_optional), found = parts[0], words.at(place, parts[0].kind)
    walks = _walks(words, place, parts[1:]) if is_optional else [] if found else [(place, {}, kind)]
    for word in found:
        for after, arguments, lack in _walks(words, word.after, parts[1:]):
            walks.append((after, {argument: word, **arguments} if argument else arguments, lack))
    return walks


def _note(said: Said[Any], key: Word, text: Word) -> None:
    said.say(text, "note", key.value)


def _questions(words: str) -> dict[str, str]:
    """By the kind of word that is lacking after these."""
    return {
        **dict.fromkeys(("name", "side"), msg("Whose name goes with {words}?", words=words)),
        **dict.fromkeys(("number", "fewer"), msg("Which number goes with {words}?", words=words)),
        **dict.fromkeys(("word", "rest"), msg("What goes with {words}?", words=words)),
        "amount": msg("How many points go with {words}?", words=words),
        "cards": msg("Which cards go with {words}?", words=words),
        "two_cards": msg("Which two cards go with {words}?", words=words),
        "calls": msg("What were the calls?"),
        "newcomer": msg("Who joins?"),
    }


class Reading(NamedTuple):
    """The keys of a deal, and a plain line for them. An answer goes between its head and its tail."""

    keys: dict[str, Node]
    head: str
    tail: Sequence[str] = ()
    question: Callable[[str], Question | None] = lambda _key: None
    """For a key that the judge misses."""
    lacks: Question | None = None
    """Something that the judge would take as nothing, though the scorer may only have left it out."""
    fault: LineError | None = None
    is_last_resort: bool = False


class Judged(NamedTuple):
    writes: Hashable
    """What two readings share if they come to the same."""
    item: nodes.Mapping


class Entering(ABC, Generic[T]):
    """One game's lines at one place of its record."""

    grammar: Grammar[T]
    table: T
    names: Sequence[str]
    key: str
    """Of the list that a line goes in."""

    @abstractmethod
    def readings(self, said: Said[T], words: Words) -> Iterator[Reading]:
        """All that these phrases may come to, without their notes. It may raise MisfitError."""

    @abstractmethod
    def judged(self, reader: Reader, keys: nodes.Mapping) -> Judged | None:
        """None if the reader has found errors."""

    @abstractmethod
    def opening(self) -> Question:
        """The first question, for someone who picks a line's words instead of typing them."""

    @abstractmethod
    def menus(self, is_begun: bool) -> Iterator[Menu]:
        """What no question asks for: the rarer facts of a deal that is begun, or else the other ways to begin."""

    def by_name(self, key: str, names: Iterable[str] = (), then: str = "", trial: str = "") -> list[Choice]:
        typed = self.grammar.known.as_typed
        return [Choice(name, joined(", ", [keyed(key, typed(name)), then]), trial) for name in names or self.names]

    def item(self, line: str) -> nodes.Mapping:
        """What the line writes in the record. Raises LineError."""
        try:
            return self._item(line)
        except _UnknownWordError as error:
            meant = self._meant(line, *error.token)
            advice = msg("the players are {names}", names=listed(self.names))
            advice = msg("did you mean '{meant}'?", meant=meant) if meant else advice
            word = quoted(error.word.text)
            message = msg("{word} is no player and no word of a line; {advice}", word=word, advice=advice)
            raise LineError(message, error.word.start) from None

    def _meant(self, line: str, text: str, start: int, end: int) -> str | None:
        """Only a word with which the line could be read."""
        known = {plain(word): word for word in (*self.grammar.known.spellings, *self.names)}
        for near in get_close_matches(plain(text)[:60], known, 3, 0.7):
            with suppress(LineError):
                with suppress(IncompleteError, AmbiguousError):
                    self._item(f"{line[:start]}{known[near]}{line[end:]}")
                return known[near]
        return None

    def _item(self, line: str) -> nodes.Mapping:
        """A small word is taken for an initial only if the line has no reading otherwise."""
        readings: dict[str, Reading] = {}
        with suppress(LineError):
            readings = self._readings(line, initials=False)
        readings = readings or self._readings(line, initials=True)
        offset = len(line) - len(line.lstrip())
        if not readings:
            message = msg("these words are known, but not as the line of one deal; {hint}", hint=_SEE_HELP)
            raise LineError(message, offset)
        likely = {text: reading for text, reading in readings.items() if not reading.is_last_resort} or readings
        return _chosen({text: self._outcome(reading, line, offset) for text, reading in likely.items()}, offset)

    def _readings(self, line: str, initials: bool) -> dict[str, Reading]:
        """By their plain lines. A note may take the rest of a line, and so the notes stand last."""
        words = Words(line, self.names, self.grammar.known, self.grammar.finders, initials)
        readings: dict[str, Reading] = {}
        for said in self.grammar.parses(words, self.table):
            notes = {key: said.facts.pop(("note", key)) for key in said.each("note")}
            with suppress(MisfitError):
                need(said.facts)
                for reading in self.readings(said, words):
                    keys = reading.keys | {key: text_of(word) for key, word in notes.items()}
                    tail = [*reading.tail, *(keyed(key, word.value) for key, word in notes.items())]
                    text = joined(", ", [reading.head, *tail])
                    if text not in readings or readings[text].is_last_resort:
                        readings[text] = reading._replace(keys=keys, tail=tail)
        return readings

    def _outcome(self, reading: Reading, line: str, offset: int) -> Judged | LineError:
        """Tricks are asked for last, since other answers may make them needless."""
        if reading.fault:
            return reading.fault
        reader, halves = Reader(Record("", 1, 1, line)), (reading.head, joined(", ", reading.tail))
        if judged := self.judged(reader, mapping_of(reading.keys)):
            return IncompleteError(reading.lacks, len(line), halves, offset) if reading.lacks else judged
        errors = [problem for problem in reader.problems if problem.severity == "error"]
        first = min(errors, key=lambda problem: (problem.code == "missing-key", problem.key == "tricks"))
        if first.code == "missing-key" and (question := reading.question(first.key)):
            return IncompleteError(question, len(line), halves, offset)
        return LineError(first.message, first.column - 1, first.code)


def _chosen(outcomes: dict[str, Judged | LineError], offset: int) -> nodes.Mapping:
    """The rules drop what they forbid. What is left must come to one thing, for which its fullest line speaks."""
    left: dict[Hashable, str] = {}
    for text in sorted(outcomes, key=lambda text: (isinstance(outcomes[text], LineError), -len(text))):
        if isinstance(outcome := outcomes[text], Judged | IncompleteError):
            left.setdefault(outcome.writes if isinstance(outcome, Judged) else text, text)
    if len(left) > 1:
        raise AmbiguousError([*left.values()][:_MOST_READINGS], offset)
    for text in left.values():
        if isinstance(outcome := outcomes[text], LineError):
            raise outcome
        return outcome.item
    refused = {(each.code, each.start): (text, each) for text, each in outcomes.items() if isinstance(each, LineError)}
    (_, first), *others = refused.values()
    if not others:
        raise first
    causes = [msg("as '{reading}', {cause}", reading=text, cause=error.message) for text, error in refused.values()]
    message = msg("no reading of this line can be true: {causes}", causes=joined("; ", causes[:_MOST_CAUSES]))
    raise LineError(message, first.start, first.code)


def keyed(key: str, *values: str) -> str:
    """A phrase of a plain line."""
    return joined(" ", [Term(key), *values])


def node_of(word: Word) -> Scalar:
    return Scalar(word.value, word.start)


def text_of(word: Word) -> Quoted:
    """A name or a note, which is text even if it reads `null`."""
    return Quoted(word.value, word.start)


def mapping_of(keys: Mapping[str, Node], by_name: bool = False) -> nodes.Mapping:
    pairs: list[tuple[Node, Node]] = [((Quoted if by_name else Scalar)(key, v.start), v) for key, v in keys.items()]
    return nodes.Mapping(pairs, max((value.start for value in keys.values()), default=0))
