"""One file that is being kept: each line is read against what the file holds at that moment."""

import re
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from tallyhand.cli.keeping import kept_file
from tallyhand.records.keeping import Kept, Step
from tallyhand.records.problems import Problem, RecordError
from tallyhand.records.splicing.draft import SpliceError
from tallyhand.records.values.line_words import IncompleteError, LineError, vocabulary
from tallyhand.records.values.spelling import keyword

T = TypeVar("T")

COMMANDS = vocabulary(
    {
        "undo": "отмена annulla",
        "fix": "исправить correggi",
        "remove": "убрать togli",
        "sheet": "лист foglio",
        "compare": "сравнить",
        "help": "? помощь aiuto",
        "quit": "exit выход esci",
        "target": "до",
        "stake": "ставка",
    }
)
_REMEMBERED = 100
_COMMAND = re.compile(r"\s*(\S*)\s*")
_NUMBER = re.compile(r"([0-9]{1,6})(?:\s+|$)")


class RecordRefusedError(Exception):
    """The line itself may be right, but the record cannot take it."""

    def __init__(self, message: str, problems: list[Problem]) -> None:
        super().__init__(message)
        self.message, self.problems = message, problems


class Done(NamedTuple):
    step: Step
    warnings: list[Problem]
    """Those that the record did not have before, and each `expect` that differs."""
    old_notes: list[str]
    taken_back: str
    """The earlier line that `undo` reversed, if that was a correction and no new deal."""


class _Change(NamedTuple):
    line: str
    command: str | None
    before: str
    after: str


def bare_line(text: str) -> str:
    """A line from a pipe, as it would have been typed."""
    return text.rstrip("\r\n").removeprefix("\N{BYTE ORDER MARK}")


def command_of(line: str) -> tuple[str | None, int]:
    """The command that a line starts with, if any, and where the rest of it starts."""
    match = _COMMAND.match(line)
    return (COMMANDS.get(keyword(match[1])), match.end()) if match else (None, 0)


class Keeper:
    def __init__(self, file: str, encoding: str | None) -> None:
        self.file, self.encoding = file, encoding
        self.known: Kept | None = None
        self._history: list[_Change] = []

    def read(self) -> Kept:
        """Raises KeptFileError, as `do` may."""
        return self._kept(kept_file.read_text(self.file, self.encoding))

    def do(self, line: str) -> Done:
        """When it returns, the change is on disk. It raises LineError or RecordRefusedError, and changes nothing."""
        line = re.sub(r"\s", " ", line)
        command, rest = command_of(line)
        is_undo = command == "undo" and not line[rest:]
        done: Done
        old: str

        def edit(text: str) -> str:
            nonlocal done, old
            done, old = self._done(self._kept(text), line, is_undo), text
            return done.step.kept.text

        new = kept_file.change(self.file, self.encoding, edit)
        change = _Change(line.strip(), command, old, new)
        self.known = done.step.kept
        self._history = self._history[:-1] if is_undo else [*self._history[-_REMEMBERED:], change]
        return done

    def _done(self, before: Kept, line: str, is_undo: bool) -> Done:
        command, rest = command_of(line)
        if is_undo and self._history and self._history[-1].after == before.text and self._history[-1].command:
            step = self._judged(before, lambda: before.restore(self._history[-1].before))
            taken_back = self._history[-1].line
        else:
            step, taken_back = self._judged(before, lambda: _step(before, command, line, rest)), ""
        known = {(each.code, each.message) for each in before.verdict.problems}
        warnings = [each for each in step.kept.verdict.problems if _is_news(each, known)]
        return Done(step, warnings, [] if before.errors else before.score.notes, taken_back)

    def _kept(self, text: str) -> Kept:
        if self.known is None or self.known.text != text:
            try:
                self.known = Kept(text, self.file)
            except SpliceError as error:
                raise kept_file.KeptFileError(f"cannot keep {self.file}: {error.message}") from None
        return self.known

    def _judged(self, before: Kept, change: Callable[[], Step]) -> Step:
        try:
            return change()
        except SpliceError as error:
            raise kept_file.KeptFileError(f"cannot change {self.file}: {error.message}") from None
        except RecordError as error:
            if before.errors:
                raise RecordRefusedError(f"{self.file} has errors; mend them first", before.errors) from None
            first = error.problems[0]
            where = f"what would then be deal {first.deal}" if first.deal else "the record"
            raise RecordRefusedError(f"nothing is changed, since {where} would be wrong: {first.message}", []) from None


def _is_news(problem: Problem, known: set[tuple[str, str]]) -> bool:
    """An `expect` that differs is told for as long as it does."""
    return problem.severity == "error" or (problem.code, problem.message) not in known


def _step(kept: Kept, command: str | None, line: str, rest: int) -> Step:
    """What stands before a part of the line is blanked, so that every word keeps its place."""
    words = line[rest:].strip()
    if command is None:
        return kept.add(line)
    if command in ("target", "stake"):
        if not words:
            raise IncompleteError(f"What is the {command}?", len(line))
        return _marking(rest, lambda: kept.set(command, words))
    if command == "undo" and not words:
        return kept.remove()
    if command not in ("undo", "fix", "remove"):
        raise LineError(f"'{command}' is for the prompt of 'tallyhand keep', and stands alone")
    if not words:
        raise IncompleteError("Which deal, by its number?", len(line))
    number = _NUMBER.match(line, rest)
    if number is None or (command != "fix" and line[number.end() :]):
        raise LineError(f"expected a deal's number, as in '{command} 3'", rest if number is None else number.end())
    deal = int(number[1])
    _marking(rest, lambda: kept.place_of(deal))
    if command != "fix":
        return kept.remove(deal)
    if not line[number.end() :]:
        raise IncompleteError(f"What should deal {deal} be?", len(line))
    return kept.fix(deal, " " * number.end() + line[number.end() :])


def _marking(place: int, act: Callable[[], T]) -> T:
    try:
        return act()
    except LineError as error:
        raise LineError(error.message, place, error.code) from None
