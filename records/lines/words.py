"""The words of a line, and the errors that point at them.

A word may be of several kinds, and span several tokens: it is for the grammar to choose.
"""

import re
import unicodedata
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple, TypeAlias

from tallyhand.records.spelling import folded, keyword
from tallyhand.records.terms import SPELLINGS, other_names, words_for
from tallyhand.rules.wording import either, joined, msg

LONGEST_LINE = 2000
QUOTES = '"“«'

_LETTER = r"[^\W\d_]"
_TOKEN = re.compile(rf'["“«][^"“”«»]+["”»]|\d+|{_LETTER}(?:{_LETTER}|[\u0300-\u036f\'’]|[-_‐‑](?={_LETTER}))*|\S')
_JOINT = re.compile("[-_‐‑]")
_SLIGHT = dict.fromkeys(map(ord, "\u0300\u0301\u0308'’")) | dict.fromkeys(map(ord, "-_‐‑"), " ")
_DASHES = frozenset("-−–—")
_AMOUNT = re.compile(r"[-+−–]?\d+(?:[./]\d+|,\d+(?![\d,]))?")
_NO_QUOTES = dict.fromkeys(map(ord, '"“”«»'))
_TERMS = words_for(*SPELLINGS)
_LONGEST_KEYWORD = 4  # tokens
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
_COMMON = {f"number/{number}": words for number, words in enumerate(_NUMBERS)} | {
    "and": "and & и а e ed",
    "filler": "an the just then also again most still anche poi ancora allora invece finita ещё всего итого тоже опять "
    "снова потом ну вот был была было",
    "note/note": "note заметка примечание nota",
    **{f"note/{key}": key for key in ("title", "date", "place", "source")},
    **{f"tag/{key}": key for key in ("id", "round", "board")},
}


class LineError(Exception):
    """Why a line is not written as it stands."""

    def __init__(self, message: str, start: int = 0, code: str = "bad-value") -> None:
        super().__init__(message)
        self.message, self.start, self.code = message, start, code


class Choice(NamedTuple):
    """Words that can be picked instead of typed. It is for the judge to say whether the rules allow them."""

    label: str
    words: str
    trial: str = ""
    """What could follow words that the judge cannot weigh alone."""


class Menu(NamedTuple):
    title: str
    choices: Sequence[Choice]


def each_of(numbers: Iterable[object], before: str = "") -> list[Choice]:
    return [Choice(str(number), joined(" ", [before, str(number)])) for number in numbers]


class Question(NamedTuple):
    text: str
    lead: str = ""
    """What stands before the answer in a line."""
    lead_of_a_figure: str = ""
    """In its place, before an answer that is one bare number."""
    choices: Sequence[Choice] = ()
    takes_more: bool = False
    """Whether enough is known of the deal to judge whatever else may be said of it."""


class IncompleteError(LineError):
    """Nothing in the line is wrong. The answer goes at its end, or between the two halves of its `plain` form."""

    def __init__(self, question: Question, start: int, plain: tuple[str, str] | None = None, offset: int = 0) -> None:
        super().__init__(question.text, start, "missing-key")
        self.question, self.plain, self.offset = question, plain, offset

    def answered(self, line: str, answer: str) -> str:
        _, lead, lead_of_a_figure, *_ = self.question
        said = joined(" ", [lead_of_a_figure if answer.isdecimal() and lead_of_a_figure else lead, answer])
        if self.plain is None:
            return joined(" ", [line.rstrip(), said])
        return joined("", [line[: self.offset], joined(", ", [self.plain[0], said, self.plain[1]])])


class AmbiguousError(LineError):
    """Each of the `readings` is a line that can be read in one way only. It would stand from `start` on."""

    def __init__(self, readings: Sequence[str], start: int) -> None:
        quoted = either(joined("", ["'", each, "'"]) for each in readings)
        message = msg("this line can be read as {readings}", readings=quoted)
        super().__init__(message, start, "ambiguous-value")
        self.readings = readings


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """Without case, accents or hyphens, and with `е` for `ё`."""
    if text.isascii() and text.isalnum():
        return text.lower()
    return unicodedata.normalize("NFC", unicodedata.normalize("NFKD", folded(text)).translate(_SLIGHT)).strip() or text


class Vocabulary:
    """The keywords of a game, by `kind` or `kind/value`. A value is a kind too, and a hyphen stands for a space.

    A kind or a value that is itself a word of the notation has that word's other spellings too.
    """

    def __init__(self, kinds: Mapping[str, str]) -> None:
        kinds = {key: _with_its_term(key, words) for key, words in kinds.items()}
        self.spellings = {word: key for key, words in kinds.items() for word in words.split()}
        self.meanings: dict[str, dict[str, list[str]]] = {}
        """For each keyword, its values in each of its kinds."""
        for key, words in (*_COMMON.items(), *kinds.items()):
            kind, _, value = key.partition("/")
            for word in words.replace("ё", "е").replace("à", "a").replace("è", "e").split():
                meanings = self.meanings.setdefault(word.replace("-", " "), {})
                for each in filter(None, (kind, value)):
                    meanings.setdefault(each, []).append(value or kind)

    def value(self, text: str, kind: str) -> str | None:
        return next(iter(self.meanings.get(plain(text), {}).get(kind, ())), None)

    def as_typed(self, name: str) -> str:
        """A name as it stands in a line that is to be read again. Quotes cannot hold quotes."""
        is_a_word = plain(name) in self.meanings or keyword(name) in _TERMS
        return name if name.isalpha() and not is_a_word else f'"{name.translate(_NO_QUOTES)}"'


def _with_its_term(key: str, words: str) -> str:
    term, own = key.rpartition("/")[2], words.split()
    return " ".join(dict.fromkeys([*own, *SPELLINGS.get(term, "").split()])) if term in own else words


class Token(NamedTuple):
    text: str
    start: int
    end: int


class Word(NamedTuple):
    value: str
    text: str = ""
    """As it was typed."""
    start: int = 0
    after: int = 0
    """The place of the next token."""

    def meaning(self, value: object) -> "Word":
        """Another value, at the same place in the line."""
        return Word(str(value), *self[1:])


Finder: TypeAlias = Callable[["Words", int], Iterable[Word]]
"""Finds the words of one kind that start at a place, beside the keywords of that kind."""


class Words:
    """The tokens of a line, and what each place among them may be read as."""

    def __init__(
        self, line: str, names: Sequence[str], known: Vocabulary, finders: Mapping[str, Finder], initials: bool
    ) -> None:
        """With `initials`, a letter that is a small word may also be a name's in a line that spells names out."""
        self.line, self.names, self.known, self._initials = line, names, known, initials
        self.as_typed = known.as_typed
        self.tokens = list(_tokens(line, known.meanings))
        self.end = len(self.tokens)
        self._finders, self._found = {**_FINDERS, **finders}, dict[tuple[int, str], list[Word]]()
        self._spelt = [
            (name, [token.text for token in _tokens(each)]) for name in names for each in (name, *other_names(name))
        ]
        self._keywords = [list(self._keywords_from(place)) for place in range(self.end + 1)]
        self.kinds = set(self._finders).union(*(kinds for each in self._keywords for _, _, kinds in each))
        """Every kind of which the line may have a word."""
        self.commas = {place for place in range(self.end) if self._is_comma(place)}
        self.soft = {place for place in range(self.end) if self._is_soft(place)}
        """Fillers, and signs that may be mere punctuation."""

    def at(self, place: int, kind: str) -> list[Word]:
        """The words of a kind that start here, or after something soft."""
        if place >= self.end or kind not in self.kinds:
            return []
        if (found := self._found.get((place, kind))) is None:
            found = [self.word(v, place, end) for _, end, kinds in self._keywords[place] for v in kinds.get(kind, ())]
            if found and self._is_no_such_keyword(place, kind):
                found = []
            if kind in self._finders:
                found += self._finders[kind](self, place)
            if place in self.soft:
                found += self.at(place + 1, kind)
            self._found[place, kind] = found
        return found

    def text(self, place: int) -> str:
        return self.tokens[place].text if 0 <= place < self.end else ""

    def means(self, place: int, kind: str) -> bool:
        """Whether this one token is a keyword of a kind."""
        return bool(self.known.value(self.text(place), kind))

    def word(self, value: str | None, place: int, after: int) -> Word:
        """With no value, its value is its text."""
        start = self.tokens[place].start
        text = self.line[start : self.tokens[after - 1].end]
        return Word(text if value is None else value, text, start, after)

    def around(self, place: int) -> Word:
        """What the scorer sees as one word, of which this token may be the end."""
        while self.is_joined(place) and self.text(place - 1).isalnum():
            place -= 1
        return self.word(None, place, self.spaced(place))

    def spaced(self, place: int) -> int:
        """The place after the next space or comma."""
        place += 1
        while self.is_joined(place) and place not in self.commas:
            place += 1
        return place

    def is_joined(self, place: int) -> bool:
        """Whether no space stands before this token."""
        return 0 < place < self.end and self.tokens[place - 1].end == self.tokens[place].start

    def is_keyword(self, place: int) -> bool:
        """Short words are left out, since they may well be the start of a name or a part of a card."""
        return any(len(text) > 2 for text, _, _ in self._keywords[place])

    def is_unknown(self, place: int) -> bool:
        text = self.text(place)
        if text.isdecimal() or place in self.commas | self.soft or self.at(place, "signed") or self.at(place, "name"):
            return False
        return not self.is_keyword(place) and not any(plain(text) in each.split() for each in self.known.meanings)

    def _texts(self, place: int, length: int) -> list[str]:
        return [token.text for token in self.tokens[place : place + length]]

    def _keywords_from(self, place: int) -> Iterator[tuple[str, int, dict[str, list[str]]]]:
        texts = list(map(plain, self._texts(place, _LONGEST_KEYWORD)))
        for length in range(1, len(texts) + 1):
            if (text := " ".join(texts[:length])) in self.known.meanings:
                yield text, place + length, self.known.meanings[text]

    def _is_comma(self, place: int) -> bool:
        return self.text(place) in (",", ";", "|") or (self.text(place) == "." and not self.is_joined(place + 1))

    def _is_soft(self, place: int) -> bool:
        """A dash is a minus in ` -1`, and in `6S-1`; but `6S-6` and `Boris-2` may be either."""
        text, following = self.text(place), self.text(place + 1)
        if text in _DASHES and following.isdecimal() and self.is_joined(place + 1):
            return self.is_joined(place) and not (self.means(place - 1, "strain") and int(following) < 4)
        if text.isalpha():
            return self.means(place, "filler") and not any(self.names_at(place))
        is_lone = not (self.text(place - 2) == self.text(place - 1) == text)
        return text in (*_DASHES, *":./()!") and is_lone and place not in self.commas

    # A small word, such as `и`, `по` or `di`, may also be how a name starts. One spelt just as a name is that name.

    def _is_no_such_keyword(self, place: int, kind: str) -> bool:
        if kind in _SMALL and self._is_a_whole_name(place):
            return True
        if kind == "and" and any(self.names_at(place)):  # it needs something to join
            is_before_a_verb = len(self.text(place + 1)) > 2 and self.at(place + 1, "took")
            return not (self.at(place + 1, "name") or is_before_a_verb or self._joins_likes(place))
        is_a_suit = self.is_joined(place) and len(self.text(place)) == 1
        return (kind == "and" and place + 1 == self.end) or (kind == "took" and is_a_suit)

    def _is_only_a_small_word(self, place: int) -> bool:
        """Whoever spells out one name does not cut another to a small word, unless to a capital or before a figure."""
        text = self.text(place)
        if len(text) > 2 or not any(self.means(place, kind) for kind in _SMALL) or self._is_a_whole_name(place):
            return False
        if self.is_keyword(place) and len(self.text(place + 1)) > 2:  # as in `в гору`
            return True
        starts = {plain(token.text)[:3] for token in self.tokens if len(token.text) > 2}
        if starts.isdisjoint(plain(name)[:3] for name in self.names) or (place and text[0].isupper()):
            return False
        may_be_an_initial = len(text) == 1 and (self._initials or self.text(place + 1).isdecimal())
        return not may_be_an_initial or self._joins_likes(place)

    def _is_a_whole_name(self, place: int) -> bool:
        """Letter for letter, as `Ed` and `Di Maio` are."""
        return any(self._texts(place, len(spelt)) == spelt for _, spelt in self._spelt)

    def _joins_likes(self, place: int) -> bool:
        """As in `3 a 2`, `3 и 2` and `carte e denari`."""
        around = place - 1, place + 1
        are_figures = all(self.text(each).isdecimal() or self.means(each, "number") for each in around)
        if self.means(place, "and"):
            return are_figures or all(self.means(each, "point") for each in around)
        return are_figures and plain(self.text(place)) == "a"

    def names_at(self, place: int) -> Iterator[Word]:
        """A whole name as it is spelt comes before one without its accents, and that before a start or a case."""
        text = self.text(place)
        if len(text) > 2 and text[0] in QUOTES:
            whole = [name for name in self.names if folded(name) == folded(text[1:-1])]
            bare = {name: plain(name.translate(_NO_QUOTES)) for name in self.names}
            starting = [name for name in self.names if bare[name].startswith(plain(text[1:-1]))]
            yield from (self.word(name, place, place + 1) for name in whole or starting)
            return
        is_a_suit = self.is_joined(place) and self.text(place - 1).isdecimal()
        if is_a_suit or self._is_only_a_small_word(place):
            return
        fits = [(*fit, name) for name, spelt in self._spelt for fit in self._fits(place, spelt)]
        are_namesakes = sum(length == 1 for length, _, _ in fits) > 1
        longest_whole = max((length for length, rank, _ in fits if rank < 2 or are_namesakes), default=0)
        for length, rank, name in fits:
            if length >= longest_whole and rank == min(other for size, other, _ in fits if size == length):
                yield self.word(name, place, place + length)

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


def _tokens(line: str, keywords: Container[str] = ()) -> Iterator[Token]:
    """Hyphens make one word only of a keyword."""
    for match in _TOKEN.finditer(line):
        start, is_whole = match.start(), not match[0][0].isalpha() or plain(match[0]) in keywords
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
    if sign in (*_DASHES, "+") and digits.isdecimal() and not _is_one_of_a_row(words, place):
        yield words.word(f"{'+' if sign == '+' else '-'}{int(digits)}", place, place + 2)


def _is_one_of_a_row(words: Words, place: int) -> bool:
    """Dashes that are spaced alike divide the line, as in `6-3-1`. Just after the contract one may still be a minus."""
    dashes = {at: (words.is_joined(at), words.is_joined(at + 1)) for at in words.soft if words.text(at) in _DASHES}
    may_be_down = int(words.text(place + 1)) < 4 and not any(words.means(at, "strain") for at in range(place - 1))
    return place in dashes and [*dashes.values()].count(dashes[place]) > 1 and not may_be_down


def _amount(words: Words, place: int) -> Iterator[Word]:
    if found := _AMOUNT.match(words.line, words.tokens[place].start):
        after = next(end for end, token in enumerate(words.tokens, 1) if token.end >= found.end())
        yield words.word(found[0].replace("−", "-").replace("–", "-"), place, after)
    elif words.text(place) in _DASHES:  # one that stands apart may be a minus
        yield from (each.meaning(f"-{each.value}") for each in words.at(place + 1, "number"))
    else:
        yield from words.at(place, "number")
        for minus in words.at(place, "minus"):
            yield from (each.meaning(f"-{each.value}") for each in words.at(minus.after, "amount"))


def _verbatim(words: Words, place: int, after: int) -> list[Word]:
    return [] if place in words.soft or after == place else [words.word(None, place, after)]


def cards_at(words: Words, place: int, is_card: Callable[[str], object], most: int = 40) -> list[Word]:
    """Up to the next name or keyword that is no part of a card. The deck says later what is wrong with them."""
    after = end = place
    while after < words.end and most:
        ends = [words.spaced(after)]
        while len(ends) < 3 and ends[-1] < words.end:
            ends.append(words.spaced(ends[-1]))
        if card := next((each for each in ends if is_card(words.word(None, after, each).text)), None):
            after = end = card
            most -= 1
        elif after in words.commas:
            after += 1
        elif words.is_keyword(after) or words.at(after, "name") or (end == place and words.text(after).isalnum()):
            break
        else:
            after = end = ends[0]
    return _verbatim(words, place, end)


_FINDERS: dict[str, Finder] = {
    "name": Words.names_at,
    "number": digits_at,
    "fewer": digits_at,
    "signed": _signed,
    "amount": _amount,
    "word": lambda words, place: _verbatim(words, place, words.spaced(place)),
    "rest": lambda words, place: _verbatim(words, place, words.end),
}
