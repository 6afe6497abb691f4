"""A line that is typed at the table, word by word. Each word keeps its place, so that a problem can be marked."""

import re
from collections.abc import Callable, Collection, Iterator
from typing import TypeAlias, TypeVar

from tallyhand.records.text.nodes import Mapping, Node, Quoted, Scalar
from tallyhand.records.values.forms import Annotated
from tallyhand.records.values.reader import Reader
from tallyhand.records.values.spelling import folded, keyword, nearest, quoted
from tallyhand.rules.wording import listed

N = TypeVar("N", bound=Node)
Keys: TypeAlias = dict[str, Node]

LONGEST_LINE = 2000
_WORD = re.compile(r'"[^"]+"|(?i:all pass\b)|(?<![\d,])[-+−–]?\d+,\d+(?![^\s])|[^\s,]+')
_NUMBER = re.compile(r"[-+−–]?\d+(?:[.,/]\d+)?")
_EVERYDAY = ("pass", "both", "tie")
_ONE_WORD_NOTES = ("id", "round", "board")


class LineError(Exception):
    def __init__(self, message: str, start: int = 0, code: str = "bad-value") -> None:
        super().__init__(message)
        self.message, self.start, self.code = message, start, code


class IncompleteError(LineError):
    """Nothing in the line is wrong, and the answer to a question would go in at `start`, after the word `lead`."""

    def __init__(self, question: str, start: int, lead: str = "") -> None:
        super().__init__(question, start, "missing-key")
        self.lead = lead

    def answered(self, line: str, answer: str) -> str:
        return " ".join(
            filter(None, (line[: self.start].strip(), self.lead, answer.strip(), line[self.start :].strip()))
        )


def vocabulary(spellings: dict[str, str]) -> dict[str, str]:
    """From each keyword and its other spellings, which spaces divide, to the keyword."""
    return {word: meant for meant, others in spellings.items() for word in (meant, *others.split())}


NOTES = vocabulary(dict.fromkeys(Annotated.keys, "") | {"note": "заметка nota"})


def mapping_of(keys: Keys) -> Mapping:
    pairs: list[tuple[Node, Node]] = [(Scalar(name, value.start), value) for name, value in keys.items()]
    return Mapping(pairs)


class Words:
    """`is_special` tells the game's words that are no keywords, such as its cards. No cut name is one of those."""

    def __init__(self, reader: Reader, keywords: dict[str, str], is_special: Callable[[str], object]) -> None:
        self.reader, self.line = reader, reader.record.text
        self._keywords, self._is_special = keywords | NOTES, is_special
        self.left = [Scalar(match[0], match.start()) for match in _WORD.finditer(self.line)]
        self.names: Collection[str] = reader.seats

    @property
    def place(self) -> int:
        return self.left[0].start if self.left else len(self.line)

    def take(self) -> Scalar:
        return self.left.pop(0)

    def next_keyword(self) -> str | None:
        """A short one that few would know is not taken for granted, if a name starts so."""
        if not self.left or self._whole_name():
            return None
        text = self.left[0].text
        meant = self._keywords.get(keyword(text))
        if meant and len(text) <= 3 and meant not in _EVERYDAY and (names := self.names_starting(text)):
            raise self.refusal(
                f"{quoted(text)} may be '{meant}' or {names[0]}; write more of either", "ambiguous-value"
            )
        return meant

    def take_keyword(self, *wanted: str) -> Scalar | None:
        meant = self.next_keyword()
        return Scalar(meant, self.take().start) if meant in wanted and meant else None

    def take_number(self, signed: bool = False) -> Scalar | None:
        text = self.left[0].text if self.left and not self._whole_name() else ""
        return self.take() if _NUMBER.fullmatch(text) and (signed or text[0].isdecimal()) else None

    def take_name(self) -> Quoted | None:
        """In whole, or by a start that fits one player only."""
        if whole := self._name_cut_in_a_later_word() or self._whole_name():
            name, length = whole
            start = self.place
            del self.left[:length]
            return Quoted(name, start)
        if not self.left or self._is_other_word(self.left[0].text):
            return None
        fitting = self.names_starting(self.left[0].text)
        if len(fitting) > 1:
            raise self.refusal(f"{quoted(self.left[0].text)} may be {listed(fitting, 'or')}", "ambiguous-value")
        return Quoted(fitting[0], self.take().start) if fitting else None

    def names_starting(self, text: str) -> list[str]:
        start = folded(text.strip('"'))
        return [name for name in self.names if start and folded(name).startswith(start)]

    def take_names(self) -> Iterator[Quoted]:
        while name := self.take_name():
            yield name

    def take_while(self, fits: Callable[[str], object], most: int = LONGEST_LINE) -> Scalar | None:
        """Some words as one text."""
        taken: list[Scalar] = []
        while self.left and len(taken) < most and fits(self.left[0].text):
            taken.append(self.take())
        return (
            Scalar(self.line[taken[0].start : taken[-1].start + len(taken[-1].text)], taken[0].start) if taken else None
        )

    def take_cards(self, most: int = LONGEST_LINE) -> Scalar | None:
        """The deck says later which of them are cards."""
        return self.take_while(lambda _word: not self.next_keyword() and not self._whole_name(), most)

    def take_note(self, key: str) -> Quoted:
        text = self.take_while(bool, 1 if key in _ONE_WORD_NOTES else LONGEST_LINE)
        if text is None:
            raise IncompleteError(f"What is the {key}?", self.place)
        return Quoted(text.text, text.start)

    def needed(self, value: N | None, question: str) -> N:
        """What must follow a key. If the line or the key's part of it ends there, it is asked for."""
        if value is not None:
            return value
        raise self.unknown() if self.left and not self.next_keyword() else IncompleteError(question, self.place)

    def put(self, keys: Keys, name: str, value: Node) -> None:
        if name in keys:
            raise LineError(f"the line says '{name}' twice", value.start, "repeated-key")
        keys[name] = value

    def refusal(self, message: str, code: str = "bad-value") -> LineError:
        return LineError(message, self.place, code)

    def unknown(self) -> LineError:
        text = self.left[0].text
        if self._is_other_word(text) or self.names_starting(text):
            return self.refusal(f"{quoted(text)} is not expected here")
        known = {folded(name): name for name in self.names} | {word: word for word in self._keywords}
        if meant := nearest(folded(text), known):
            return self.refusal(f"{quoted(text)} is no player and no word of a line; did you mean '{known[meant]}'?")
        return self.refusal(f"{quoted(text)} is no player and no word of a line; the players are {listed(self.names)}")

    def _is_other_word(self, text: str) -> bool:
        return bool(keyword(text) in self._keywords or _NUMBER.fullmatch(text) or self._is_special(text))

    def _name_cut_in_a_later_word(self) -> tuple[str, int] | None:
        for length in range(min(len(self.left), max(len(name.split()) for name in self.names)), 1, -1):
            last, typed = self.left[length - 1].text, " ".join(word.text for word in self.left[:length])
            fitting = self.names_starting(typed)
            if len(fitting) == 1 and folded(fitting[0]) != folded(typed) and not self._is_other_word(last):
                if others := [name for name in self.names_starting(last) if name != fitting[0]]:
                    message = f"{quoted(typed)} may be {fitting[0]} alone, or also {others[0]}; write more"
                    raise self.refusal(message, "ambiguous-value")
                return fitting[0], length
        return None

    def _whole_name(self) -> tuple[str, int] | None:
        """The longest name that the next words spell, and how many they are."""
        for name in sorted(self.names, key=len, reverse=True):
            words = [word.text for word in self.left[: len(name.split())]]
            if words and folded(words[0]) == folded(f'"{name}"'):
                return name, 1
            if folded(" ".join(words)) == folded(name):
                if len(words) == 1 and self._is_other_word(words[0]):
                    message = f'{quoted(name)} is a name and also a word of a line: write the name as "{name}"'
                    raise self.refusal(message, "ambiguous-value")
                return name, len(words)
        return None


def refuse_errors(reader: Reader, question: Callable[[str], IncompleteError | None]) -> None:
    """Raise the first fault that the judge found in the line, or else ask for a key that it misses.

    Tricks are asked for last, since other answers may make them needless.
    """
    errors = [problem for problem in reader.problems if problem.severity == "error"]
    if errors:
        first = min(errors, key=lambda problem: (problem.code == "missing-key", problem.key == "tricks"))
        asked = question(first.key) if first.code == "missing-key" else None
        raise asked or LineError(first.message, first.column - 1, first.code)
