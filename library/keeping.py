"""The keeper of a score. The file is the only state: each line is read against what it holds at that moment."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from tallyhand.library.saving import KeptFileError, change, read_text
from tallyhand.records.keeping import Kept, Step
from tallyhand.records.lines.words import AmbiguousError, IncompleteError, LineError, Question
from tallyhand.records.problems import Problem, RecordError
from tallyhand.records.rule_choice.presets import SWITCHES
from tallyhand.records.rule_choice.spoken import is_none, rule_said, stake_and_currency, with_a_point
from tallyhand.records.rule_choice.words import is_scientifico
from tallyhand.records.spelling import keyword
from tallyhand.records.terms import in_notation, pattern_of, words_for
from tallyhand.records.text.splicing import SpliceError
from tallyhand.rules.wording import Term, msg

SHOWING = ("help", "sheet", "settle", "compare", "quit")
"""The commands that change nothing, and are for a front to answer."""
_OF_THE_HEADING = {
    "rename": msg("Which name, and what should it be?"),
    "set": msg("Which rule, and its value?"),
    "target": msg("What is the target?"),
    "stake": msg("What is the stake?"),
    "currency": msg("What is the currency?"),
    "rounding": msg("To which amount are payments rounded?"),
}
"""The commands that change what a record says before its deals, each with the question for when it stands alone."""
COMMANDS = words_for("undo", "fix", "insert", "remove", *SHOWING, *_OF_THE_HEADING)

_DEALER = rf"(?i)\s*(?:{pattern_of('dealer')})\s+(?=[0-9]+\s+\D)"
_TWO_NAMES = r'\s*(?:"([^"]+)"|(.+?))\s*(?:\s(?:to|в|на|in)\s|->|=|,)\s*"?(.+?)"?\s*|(?:"([^"]+)"|(\S+))\s+"?(.+?)"?\s*'
_REMEMBERED = 100


class RecordRefusedError(Exception):
    """The line itself may be right, but the record cannot take it."""

    def __init__(self, message: str, problems: list[Problem]) -> None:
        super().__init__(message)
        self.message, self.problems = message, problems


class ChangedError(Exception):
    """The record is no longer the one for which a line was meant."""


class Done(NamedTuple):
    """A change, which is on disk unless it was only `tried`."""

    before: Kept
    step: Step
    command: str | None = None
    taken_back: str = ""
    """The earlier line that `undo` reversed, if that was a correction and no new deal."""

    @property
    def warnings(self) -> list[str]:
        """Those that the record did not have before, and each `expect` for as long as it differs."""
        known = {(each.code, each.excerpt) for each in self.before.verdict.problems if each.severity == "warning"}
        return [each.message for each in self.step.kept.verdict.problems if (each.code, each.excerpt) not in known]


class _Change(NamedTuple):
    correction: str
    """The line, unless it was a new deal."""
    before: str
    after: str


class Keeper:
    """Any method may raise KeptFileError. One that raises has changed nothing."""

    def __init__(self, file: str, encoding: str | None) -> None:
        self.file, self.encoding = file, encoding
        self.known: Kept | None = None
        """The record as it was last seen."""
        self._history: list[_Change] = []

    def read(self) -> Kept:
        return self._kept(read_text(self.file, self.encoding))

    def read_sound(self) -> Kept:
        """Raises RecordRefusedError if the record has errors."""
        kept = self.read()
        self._refuse_errors(kept)
        return kept

    def do(self, line: str, versions: tuple[str, str] | None = None) -> Done:
        """A typed line. Raises LineError or RecordRefusedError.

        With the `versions` of the record before and after it, as it was `tried`, it raises ChangedError for any others.
        """

        def as_it_was_tried(text: str) -> Done:
            if versions and version_of(text) != versions[0]:
                raise ChangedError
            done = self.tried(line, text)
            if versions and version_of(done.step.kept.text) != versions[1]:
                raise ChangedError
            return done

        done = self._changed(as_it_was_tried)
        if _is_undo(line):
            del self._history[-1:]
        else:
            made = _Change(" ".join(line.split()) if done.command else "", done.before.text, done.step.kept.text)
            self._history = [*self._history[-_REMEMBERED:], made]
        return done

    def tried(self, line: str, text: str) -> Done:
        """What a line would do to a record. `undo` takes back the correction just made, or else what stands last."""
        line = re.sub(r"\s", " ", line)
        if not _is_undo(line):
            return self._tried(partial(_step, line), text)._replace(command=command_of(line)[0])
        last = self._history[-1] if self._history else None
        if last and last.correction and last.after == text:
            done = self._tried(lambda kept: kept.restore(last.before), text)
            return done._replace(command="undo", taken_back=last.correction)
        return self._tried(Kept.remove, text)._replace(command="undo")

    def apply(self, act: Callable[[Kept], Step]) -> Done:
        """Any step of a `Kept`, as in `keeper.apply(lambda kept: kept.remove(3))`."""
        return self._changed(partial(self._tried, act))

    def _changed(self, edit: Callable[[str], Done]) -> Done:
        done = change(self.file, self.encoding, edit, lambda done: done.step.kept.text)
        self.known = done.step.kept
        return done

    def _tried(self, act: Callable[[Kept], Step], text: str) -> Done:
        before = self._kept(text)
        try:
            return Done(before, act(before))
        except SpliceError as error:
            raise KeptFileError(msg("cannot change {file}: {cause}", file=self.file, cause=str(error))) from None
        except RecordError as error:
            self._refuse_errors(before)
            cause, deal = error.problems[0].message, error.problems[0].deal
            if deal:
                message = msg("nothing is changed, since deal {deal} would be wrong: {cause}", deal=deal, cause=cause)
            else:
                message = msg("nothing is changed, since the record would be wrong: {cause}", cause=cause)
            raise RecordRefusedError(message, []) from None

    def _kept(self, text: str) -> Kept:
        if self.known is None or self.known.text != text:
            try:
                self.known = Kept(text, self.file)
            except SpliceError as error:
                raise KeptFileError(msg("cannot keep {file}: {cause}", file=self.file, cause=str(error))) from None
        return self.known

    def _refuse_errors(self, kept: Kept) -> None:
        if kept.errors:
            raise RecordRefusedError(msg("{file} has errors; mend them first", file=self.file), kept.errors) from None


def command_of(line: str) -> tuple[str | None, int]:
    """The command that a line starts with, if any, and where the rest of it starts."""
    if dealer := re.match(_DEALER, line):  # with a deal's number; with a name it is a part of a deal
        return "dealer", dealer.end()
    first = re.match(r"\s*(\S+)\s*", line)
    return (COMMANDS.get(keyword(first[1])), first.end()) if first else (None, 0)


def version_of(text: str) -> str:
    from hashlib import sha256  # `add` does without it

    return sha256(text.encode(errors="surrogatepass")).hexdigest()[:20]


def _is_undo(line: str) -> bool:
    command, rest = command_of(line)
    return command == "undo" and not line[rest:]


def _step(line: str, kept: Kept) -> Step:
    command, rest = command_of(line)
    words = line[rest:].strip()
    if command is None:
        return kept.add(line)
    if command in SHOWING:
        raise LineError(
            msg("'{command}' is for the prompt of 'tallyhand keep', and stands alone", command=Term(command))
        )
    if not words:
        raise IncompleteError(Question(_OF_THE_HEADING.get(command, msg("Which deal, by its number?"))), len(line))
    if command == "set" and is_scientifico(words) and kept.score.form.game == "scopone":
        raise AmbiguousError([in_notation("set {} {}", "layout", each) for each in SWITCHES["layout"].words], 0)
    if command in _OF_THE_HEADING:
        with _pointing_at(rest):
            return _in_the_heading(kept, command, words)
    return _in_a_deal(kept, command, line, rest)


def _in_the_heading(kept: Kept, command: str, words: str) -> Step:
    if command == "rename":
        if not (names := re.fullmatch(_TWO_NAMES, words)):
            raise LineError(msg("expected two names, as in 'rename Bors Boris'"))
        return kept.rename(*filter(None, names.groups()))
    if command == "set":
        (key, rest), rules = command_of(words), kept.score.rules
        if key in ("target", "stake", "currency", "rounding") and words[rest:]:
            return _in_the_heading(kept, key, words[rest:])
        try:
            name, setting = rule_said(words, rules)
        except ValueError as error:
            raise LineError(str(error)) from None
        return kept.set(name, str(setting)) if name == "target" else kept.set_rule(name, setting)
    if is_none(words):
        return kept.set(command, None)
    value, currency = stake_and_currency(words) if command == "stake" else (words, None)
    step = kept.set(command, with_a_point(value))
    return step.kept.set("currency", currency) if currency else step


def _in_a_deal(kept: Kept, command: str, line: str, rest: int) -> Step:
    number, removes = re.match(r"([0-9]{1,6})(?:\s+|$)", line[rest:]), command in ("undo", "remove")
    end = rest + (number.end() if number else 0)
    if number is None or (removes and line[end:]):
        raise LineError(msg("expected a deal's number, as in '{command} 3'", command=Term(command)), end)
    deal, said = int(number[1]), " " * end + line[end:]  # so that every word keeps its place
    if command != "insert" or deal != len(kept.score.deals) + 1:
        with _pointing_at(rest):
            kept.place_of(deal)
    if removes:
        return kept.remove(deal)
    if command == "dealer":
        with _pointing_at(end):
            return kept.redeal(deal, said.strip(' "'))
    if not said.strip():
        raise IncompleteError(Question(msg("What should deal {deal} be?", deal=deal)), len(line))
    return kept.fix(deal, said) if command == "fix" else kept.insert(deal, said)


@contextmanager
def _pointing_at(place: int) -> Iterator[None]:
    try:
        yield
    except LineError as error:
        raise LineError(error.message, place, error.code) from None
