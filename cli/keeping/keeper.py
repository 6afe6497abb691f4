"""One file that is being kept: each line is read against what the file holds at that moment."""

import re
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from tallyhand.cli.keeping import kept_file
from tallyhand.records.keeping import Kept, Step
from tallyhand.records.lines.errors import IncompleteError, LineError, Question
from tallyhand.records.lines.words import vocabulary
from tallyhand.records.problems import Problem, RecordError
from tallyhand.records.splicing.draft import SpliceError
from tallyhand.records.values.spelling import keyword
from tallyhand.records.verdict import Score

T = TypeVar("T")

COMMANDS = vocabulary(
    {
        "undo": "отмена отменить annulla",
        "fix": "исправить исправь correggi",
        "insert": "вставить вставь inserisci",
        "remove": "delete убрать удалить togli elimina",
        "rename": "переименовать имя rinomina",
        "set": "rule rules правило правила regola regole",
        "sheet": "лист пулька foglio",
        "settle": "роспись расписать расчёт расчет итог conti",
        "compare": "сравнить",
        "help": "? помощь справка aiuto",
        "quit": "exit выход esci",
        "target": "до traguardo",
        "stake": "ставка",
        "currency": "валюта",
        "rounding": "округление округлять",
    }
)
SHOWING = ("help", "sheet", "settle", "compare", "quit")
"""The commands that change nothing."""
_DEALER = re.compile(r"\s*(?:dealer|сдавала?|mazziere)\s+(?=[0-9]+\s+\D)", re.IGNORECASE)
_MONEY = re.compile(r"(?P<before>[^\d\s.,+-]*)\s*(?P<stake>[\d.,/]+)\s*(?P<after>\D*)")
_A_WHIST = re.compile(r"\s*(?:\b(?:за|a|per|for a)\s|/)\s*(?:вист|whist)\w*\s*$", re.IGNORECASE)
_COMMA = re.compile(r"(?<=\d),(?=\d{1,2}$)")
_NOTHING = ("none", "no", "нет", "nessuno", "nessuna")
_TWO_NAMES = re.compile(
    r'\s*(?:"([^"]+)"|(.+?))\s*(?:\s(?:to|в|на|in)\s|->|=|,)\s*"?(.+?)"?\s*|(?:"([^"]+)"|(\S+))\s+"?(.+?)"?\s*'
)
_QUESTIONS = {
    **{key: f"What is the {key}?" for key in ("target", "stake", "currency")},
    "rounding": "To which amount are payments rounded?",
    "set": "Which rule, and its value?",
    "rename": "Which name, and what should it be?",
}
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
    before: "Score | None"
    command: str | None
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
    if dealer := _DEALER.match(line):  # with a deal's number; with a name it is a part of a deal
        return "dealer", dealer.end()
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
        return Done(step, warnings, before.verdict.score, command, taken_back)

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
            where = f"deal {first.deal}" if first.deal else "the record"
            raise RecordRefusedError(f"nothing is changed, since {where} would be wrong: {first.message}", []) from None


def _is_news(problem: Problem, known: set[tuple[str, str]]) -> bool:
    """An `expect` that differs is told for as long as it does."""
    return problem.severity == "error" or (problem.code, problem.message) not in known


def _step(kept: Kept, command: str | None, line: str, rest: int) -> Step:
    """What stands before a part of the line is blanked, so that every word keeps its place."""
    words = line[rest:].strip()
    if command is None:
        return kept.add(line)
    if command == "undo" and not words:
        return kept.remove()
    if command in SHOWING:
        raise LineError(f"'{command}' is for the prompt of 'tallyhand keep', and stands alone")
    if not words:
        raise IncompleteError(Question(_QUESTIONS.get(command, "Which deal, by its number?")), len(line))
    if command in _QUESTIONS:
        return _marking(rest, lambda: _restated(kept, command, words))
    number = _NUMBER.match(line, rest)
    if number is None or (command in ("undo", "remove") and line[number.end() :]):
        raise LineError(f"expected a deal's number, as in '{command} 3'", rest if number is None else number.end())
    deal, said = int(number[1]), " " * number.end() + line[number.end() :]
    if command != "insert" or deal != len(kept.score.deals) + 1:
        _marking(rest, lambda: kept.place_of(deal))
    if command in ("undo", "remove"):
        return kept.remove(deal)
    if command == "dealer":
        return _marking(number.end(), lambda: kept.redeal(deal, said.strip(' "')))
    if not said.strip():
        raise IncompleteError(Question(f"What should deal {deal} be?"), len(line))
    return kept.fix(deal, said) if command == "fix" else kept.insert(deal, said)


def _restated(kept: Kept, command: str, words: str) -> Step:
    """A change to what the record says before its deals."""
    if command == "rename":
        if not (names := _TWO_NAMES.fullmatch(words)):
            raise LineError("expected two names, as in 'rename Bors Boris'")
        return kept.rename(*filter(None, names.groups()))
    if command == "set":
        from tallyhand.records.rule_choice.spoken import rule_said

        (key, rest), rules = command_of(words), kept.score.rules
        if key in ("stake", "currency", "rounding") and words[rest:]:
            return _restated(kept, key, words[rest:])
        try:
            rule = rule_said(words, rules)
        except ValueError as error:
            raise LineError(str(error)) from None
        return kept.set("target", str(rule[1])) if rule[0] == "target" else kept.set_rule(*rule)
    if keyword(words) in _NOTHING:
        return kept.set(command, None)
    stake, currency = stake_and_currency(words) if command == "stake" else (words, None)
    step = kept.set(command, stake)
    return step.kept.set("currency", currency) if currency else step


def stake_and_currency(text: str) -> tuple[str, str | None]:
    """From `0.5 ₽` or `€0.5`."""
    money = _MONEY.fullmatch(_A_WHIST.sub("", text))
    return (
        (_COMMA.sub(".", money["stake"]), (money["before"] or money["after"]).strip() or None)
        if money
        else (text, None)
    )


def _marking(place: int, act: Callable[[], T]) -> T:
    try:
        return act()
    except LineError as error:
        raise LineError(error.message, place, error.code) from None
