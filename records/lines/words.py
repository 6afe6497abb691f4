"""The words of a line. A word may be of several kinds, and span several tokens: it is for the grammar to choose."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple, TypeAlias

from tallyhand.records.values.spelling import folded

_LETTER = r"[^\W\d_]"
_TOKEN = re.compile(rf'["“«][^"“”«»]+["”»]|\d+|{_LETTER}(?:{_LETTER}|[\u0300-\u036f\'’]|[-_‐‑](?={_LETTER}))*|\S')
_JOINT = re.compile("[-_‐‑]")
_SLIGHT = dict.fromkeys(map(ord, "\u0300\u0301\u0308'’")) | dict.fromkeys(map(ord, "-_‐‑"), " ")
_DASHES = "-−–—"
_AMOUNT = re.compile(r"[-+−–]?\d+(?:[./]\d+|,\d+(?![\d,]))?")
_LONGEST_PHRASE = 4
_SMALL = ("and", "in", "by", "for", "to", "of", "the", "each", "took", "on", "so_many")
_PREPOSITIONS = ("у", "на", "с", "против", "вместо", "за")
_ENDINGS = ("а", "я", "у", "ю", "е", "и", "ы", "ом", "ем", "ой", "ей")

_NUMBERS = (
    "zero nil nought ноль нуль ни-одной ни-одной-не-взял ни-одной-не-взяла ничего-не-взял ничего-не-взяла ничего",
    "one один одна одну одно uno una un",
    "two два две двумя due",
    "three три тремя tre",
    "four четыре четырьмя quattro",
    "five пять пятью cinque",
    "six шесть sei",
    "seven семь sette",
    "eight восемь otto",
    "nine девять nove",
    "ten десять dieci",
)
COMMON = {f"number/{number}": words for number, words in enumerate(_NUMBERS)} | {
    "and": "and & и а e ed",
    "filler": "an the just then also again most still anche poi ancora allora invece finita ещё всего итого тоже опять "
    "снова потом ну вот был была было",
    "note/note": "note заметка примечание nota",
    **{f"note/{key}": key for key in ("title", "date", "place", "source")},
    **{f"tag/{key}": key for key in ("id", "round", "board")},
}
"""As in each game's own vocabulary, a key is a kind, perhaps with a value that is a kind too; a hyphen is a space."""


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """Without case, accents or hyphens, and with `е` for `ё`."""
    if text.isascii() and text.isalnum():
        return text.lower()
    return unicodedata.normalize("NFC", unicodedata.normalize("NFKD", folded(text)).translate(_SLIGHT)).strip() or text


def vocabulary(spellings: dict[str, str]) -> dict[str, str]:
    """From each keyword and its other spellings, which spaces divide, to the keyword."""
    return {word: meant for meant, others in spellings.items() for word in (meant, *others.split())}


class Vocabulary:
    def __init__(self, kinds: Mapping[str, str]) -> None:
        self.meanings: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        """For each word, its values in each of its kinds."""
        self.spellings = {word: key for key, words in kinds.items() for word in words.split()}
        for key, words in (*COMMON.items(), *kinds.items()):
            kind, _, value = key.partition("/")
            for word in words.replace("ё", "е").replace("à", "a").replace("è", "e").split():
                meanings = self.meanings[word.replace("-", " ")]
                meanings[kind].append(value or kind)
                if value:
                    meanings[value].append(value)
        self.meanings = dict(self.meanings)
        self.pieces = {piece for words in self.meanings for piece in words.split()}

    def value(self, text: str, kind: str) -> str | None:
        return next(iter(self.meanings.get(plain(text), {}).get(kind, ())), None)


class Token(NamedTuple):
    text: str
    start: int
    end: int


class Word(NamedTuple):
    value: str
    text: str
    """As it was typed."""
    start: int
    after: int
    """The place of the next token."""


Finder: TypeAlias = Callable[["Words", int], Iterable[Word]]
"""Finds the words of one kind that start at a place."""


class Words:
    def __init__(
        self,
        line: str,
        names: Collection[str],
        known: Vocabulary,
        finders: Mapping[str, Finder],
        letters_are_names: bool,
    ) -> None:
        self.line, self.names, self.known, self.letters_are_names = line, names, known, letters_are_names
        self._finders, self._found = {**_FINDERS, **finders}, dict[tuple[int, str], list[Word]]()
        self._spelt = {name: [each.text for each in _tokens(name, lambda _text: False)] for name in names}
        self.tokens = list(_tokens(line, lambda text: plain(text) in known.meanings))

    def at(self, place: int, kind: str) -> list[Word]:
        """Those that start here, or after a sign that may be mere punctuation."""
        if place >= len(self.tokens):
            return []
        if (place, kind) not in self._found:
            found = [*self._keywords(place, kind), *self._finders.get(kind, lambda *_: ())(self, place)]
            self._found[place, kind] = found + (self.at(place + 1, kind) if self.is_soft(place) else [])
        return self._found[place, kind]

    def word(self, value: str, place: int, after: int) -> Word:
        start = self.tokens[place].start
        return Word(value, self.line[start : self.tokens[after - 1].end], start, after)

    def verbatim(self, place: int, after: int) -> Word:
        """Its value is its text."""
        word = self.word("", place, after)
        return word._replace(value=word.text)

    def around(self, place: int) -> Word:
        """What the scorer sees as one word, of which this token may be the end."""
        while self.is_joined(place) and self.text(place - 1).isalnum():
            place -= 1
        return self.verbatim(place, self.spaced(place))

    def text(self, place: int) -> str:
        return self.tokens[place].text if 0 <= place < len(self.tokens) else ""

    def is_joined(self, place: int) -> bool:
        """Whether no space stands before this token."""
        return 0 < place < len(self.tokens) and self.tokens[place - 1].end == self.tokens[place].start

    def is_comma(self, place: int) -> bool:
        text = self.text(place)
        return text in (",", ";", "|") or (text == "." and not self.is_joined(place + 1))

    def is_soft(self, place: int) -> bool:
        """A dash is a minus in ` -1`, and in `6S-1`; but `6S-6` and `Boris-2` may be either."""
        text, following = self.text(place), self.text(place + 1)
        if text and text in _DASHES and following.isdecimal() and self.is_joined(place + 1):
            ends_a_contract = self.known.value(self.text(place - 1), "strain") and int(following) < 4
            return self.is_joined(place) and not ends_a_contract
        if text.isalpha():
            return bool(self.known.value(text, "filler")) and not any(self.names_at(place))
        is_lone = place < 2 or not (self.text(place - 1) == text == self.text(place - 2))
        return bool(text) and text in f"{_DASHES}:./()!" and is_lone and not self.is_comma(place)

    def spaced(self, place: int) -> int:
        """The place after the next space or comma."""
        place += 1
        while self.is_joined(place) and not self.is_comma(place):
            place += 1
        return place

    def is_keyword(self, place: int) -> bool:
        """Short words are left out, since they may well be the start of a name or a part of a card."""
        ends = range(place + 1, min(place + _LONGEST_PHRASE, len(self.tokens)) + 1)
        return any(len(text := self._plain(place, end)) > 2 and text in self.known.meanings for end in ends)

    def as_typed(self, name: str) -> str:
        """A name as it stands in a line that is to be read again."""
        return name if name.isalpha() and plain(name) not in self.known.meanings else f'"{name}"'

    def _plain(self, place: int, after: int) -> str:
        return " ".join(plain(token.text) for token in self.tokens[place:after])

    def _keywords(self, place: int, kind: str) -> Iterator[Word]:
        if (kind == "and" and place + 1 == len(self.tokens)) or (kind in _SMALL and self._is_a_whole_name(place)):
            return
        if kind == "and" and any(self.names_at(place)):
            is_before_a_verb = len(self.text(place + 1)) > 2 and self.at(place + 1, "took")
            if not (self.at(place + 1, "name") or is_before_a_verb or self._is_between_likes(place)):
                return
        if kind == "took" and self.is_joined(place) and len(self.text(place)) == 1:  # a suit's letter
            return
        for after in range(place + 1, min(place + _LONGEST_PHRASE, len(self.tokens)) + 1):
            for value in self.known.meanings.get(self._plain(place, after), {}).get(kind, ()):
                yield self.word(value, place, after)

    def names_at(self, place: int) -> Iterator[Word]:
        """A whole name as it is spelt comes before one without its accents, and that before a start or a case."""
        text = self.text(place)
        if len(text) > 2 and text[0] in '"“«':
            whole = [name for name in self.names if folded(name) == folded(text[1:-1])]
            starting = [name for name in self.names if plain(name).startswith(plain(text[1:-1]))]
            yield from (self.word(name, place, place + 1) for name in whole or starting)
            return
        if self.is_joined(place) and self.text(place - 1).isdecimal():  # the suit of a contract
            return
        if self._is_a_small_word(place):
            return
        fits = [(*fit, name) for name, spelt in self._spelt.items() for fit in self._fits(place, spelt)]
        are_namesakes = sum(length == 1 for length, _, _ in fits) > 1
        longest_whole = max((length for length, rank, _ in fits if rank < 2 or are_namesakes), default=0)
        for length, rank, name in fits:
            is_best = rank == min(other for size, other, _ in fits if size == length)
            if length >= longest_whole and is_best:
                yield self.word(name, place, place + length)

    def _is_a_small_word(self, place: int) -> bool:
        """Among names that are spelt out, `и` and `по` are no starts of names. A letter is, if nothing else can be."""
        text = self.text(place)
        if len(text) > 2 or not any(self.known.value(text, kind) for kind in _SMALL) or self._is_a_whole_name(place):
            return False
        if self.is_keyword(place) and len(self.text(place + 1)) > 2:  # as in `в гору`
            return True
        starts = {plain(token.text)[:3] for token in self.tokens if len(token.text) > 2}
        if not any(plain(name)[:3] in starts for name in self.names) or (place and text[0].isupper()):
            return False
        may_be_a_name = self.letters_are_names or self.text(place + 1).isdecimal()
        return len(text) > 1 or not may_be_a_name or self._is_between_likes(place)

    def _is_a_whole_name(self, place: int) -> bool:
        """Letter for letter, as `Ed` and `Di Maio` are."""
        return any(self._texts(place, len(spelt)) == spelt for spelt in self._spelt.values())

    def _texts(self, place: int, length: int) -> list[str]:
        return [token.text for token in self.tokens[place : place + length]]

    def _is_between_likes(self, place: int) -> bool:
        """Whether two figures stand around it, or a conjunction has two of Scopone's points."""
        kinds = ("number", "point") if plain(self.text(place)) != "a" else ("number",)
        around = self.text(place - 1), self.text(place + 1)
        if not self.known.value(self.text(place), "and") and plain(self.text(place)) != "a":
            return False
        return any(
            all(self.known.value(each, kind) or (kind == "number" and each.isdecimal()) for each in around)
            for kind in kinds
        )

    def _fits(self, place: int, spelt: list[str]) -> Iterator[tuple[int, int]]:
        """How many tokens may stand for a name, and how well: 0 is best."""
        typed = self._texts(place, len(spelt))
        typed[-1] = typed[-1].removesuffix("'s").removesuffix("’s")
        if list(map(folded, typed)) == list(map(folded, spelt)):
            yield len(spelt), 0
        typed, spelt = list(map(plain, typed)), list(map(plain, spelt))
        if typed == spelt:
            yield len(spelt), 1
        if len(spelt) > 1 and typed[0] == "".join(spelt):
            yield 1, 1
        declined = len(list(takewhile(bool, map(_is_a_case_of, typed, spelt))))
        if declined and not self.is_keyword(place):
            is_governed = declined == len(spelt) and plain(self.text(place - 1)) in _PREPOSITIONS
            yield declined, 0 if is_governed else 1 if declined > 1 else 2
        for length, (word, own) in enumerate(zip(typed, spelt, strict=False), 1):
            is_cut = word[0].isalpha() and own.startswith(word)
            if is_cut and not (len(word) > 2 and word in self.known.meanings):
                yield length, 2
            if word != own:
                break
        if len(typed[0]) > 2 and typed[0] in spelt[1:] and not self.is_keyword(place):
            yield 1, 3


def _tokens(line: str, stays_whole: Callable[[str], bool]) -> Iterator[Token]:
    """Hyphens make one word only of what the game knows as one."""
    for match in _TOKEN.finditer(line):
        start, is_whole = match.start(), not match[0][0].isalpha() or stays_whole(match[0])
        for text in [match[0]] if is_whole else _JOINT.split(match[0]):
            if folded(text):
                yield Token(text, start, start + len(text))
            start += len(text) + 1


def _is_a_case_of(word: str, name: str) -> bool:
    """As Russian declines it, where `Павел` and `Лев` lose a vowel."""
    stems = [name[:-1] if name[-1] in "аяйь" else name]
    if name[-2:-1] in ("е", "о"):
        stems += [name[:-2] + name[-1], f"{name[:-2]}ь{name[-1]}"]
    return any(len(stem) > 1 and word.startswith(stem) and word[len(stem) :] in _ENDINGS for stem in stems)


def digits_at(words: Words, place: int) -> Iterator[Word]:
    if (text := words.text(place)).isdecimal():
        yield words.word(str(int(text)), place, place + 1)


def _signed(words: Words, place: int) -> Iterator[Word]:
    sign, digits = words.text(place), words.text(place + 1)
    if sign in f"+{_DASHES}" and digits.isdecimal() and not _is_one_of_a_row(words, place):
        yield words.word(f"{'+' if sign == '+' else '-'}{int(digits)}", place, place + 2)


def _is_one_of_a_row(words: Words, place: int) -> bool:
    """Dashes that are spaced alike divide the line, as in `6-3-1`. Just after the contract one may still be a minus."""
    dashes = [each for each in range(len(words.tokens)) if words.text(each) in _DASHES and words.is_soft(each)]
    spacings = [(words.is_joined(each), words.is_joined(each + 1)) for each in dashes]
    strains = [each for each in range(place - 1) if words.known.value(words.text(each), "strain")]
    may_be_down = not strains and int(words.text(place + 1)) < 4
    return place in dashes and spacings.count(spacings[dashes.index(place)]) > 1 and not may_be_down


def _amount(words: Words, place: int) -> Iterator[Word]:
    if found := _AMOUNT.match(words.line, words.tokens[place].start):
        after = next(end for end, token in enumerate(words.tokens, 1) if token.end >= found.end())
        yield words.word(found[0].replace("−", "-").replace("–", "-"), place, after)
    elif words.text(place) in _DASHES:  # one that stands apart may be a minus
        yield from (each._replace(value=f"-{each.value}") for each in words.at(place + 1, "number"))
    else:
        yield from words.at(place, "number")
        yield from (
            each._replace(value=f"-{each.value}")
            for m in words.at(place, "minus")
            for each in words.at(m.after, "amount")
        )


def _run(words: Words, place: int, after: int) -> Iterator[Word]:
    if not words.is_soft(place):
        yield words.verbatim(place, after)


_FINDERS: dict[str, Finder] = {
    "name": Words.names_at,
    "number": digits_at,
    "fewer": digits_at,
    "signed": _signed,
    "amount": _amount,
    "word": lambda words, place: _run(words, place, words.spaced(place)),
    "rest": lambda words, place: _run(words, place, len(words.tokens)),
}


def cards_at(words: Words, place: int, is_card: Callable[[str], object], most: int = 40) -> Iterator[Word]:
    """Up to the next name or keyword that is no part of a card. The deck says later what is wrong with them."""
    after = end = place
    cards = 0
    while after < len(words.tokens) and cards < most:
        ends = [words.spaced(after)]
        while len(ends) < 3 and ends[-1] < len(words.tokens):
            ends.append(words.spaced(ends[-1]))
        if card := next((each for each in ends if is_card(words.word("", after, each).text)), None):
            after = end = card
            cards += 1
        elif words.is_comma(after):
            after += 1
        elif words.is_keyword(after) or words.at(after, "name") or (end == place and words.text(after).isalnum()):
            break
        else:
            after = end = ends[0]
    if end > place:
        yield from _run(words, place, end)


# MERGED Why a line is not written as it stands.

LONGEST_LINE = 2000


class LineError(Exception):
    def __init__(self, message: str, start: int = 0, code: str = "bad-value") -> None:
        super().__init__(message)
        self.message, self.start, self.code = message, start, code


class Question(NamedTuple):
    text: str
    lead: str = ""
    """What stands before the answer in a line."""
    lead_of_a_figure: str = ""
    """In its place, before an answer that is one bare number."""


class IncompleteError(LineError):
    """Nothing in the line is wrong. The answer goes at its end, or between the two halves of its `plain` form."""

    def __init__(self, question: Question, start: int, plain: tuple[str, str] | None = None, offset: int = 0) -> None:
        super().__init__(question.text, start, "missing-key")
        self.question, self.plain, self.offset = question, plain, offset

    def answered(self, line: str, answer: str) -> str:
        _, lead, lead_of_a_figure = self.question
        said = f"{lead_of_a_figure if answer.isdecimal() and lead_of_a_figure else lead} {answer}".strip()
        if self.plain is None:
            return f"{line.rstrip()} {said}"
        return line[: self.offset] + ", ".join(filter(None, (self.plain[0], said, self.plain[1])))


class AmbiguousError(LineError):
    """Each of the `readings` is a line that can be read in one way only. It would stand from `start` on."""

    def __init__(self, readings: Sequence[str], start: int) -> None:
        shown = " or as ".join(f"'{each}'" for each in readings)
        super().__init__(f"this line can be read as {shown}", start, "ambiguous-value")
        self.readings = readings
