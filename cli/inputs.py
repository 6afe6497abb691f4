"""The records that a command was given, judged one at a time."""

import errno
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NoReturn

import click

from tallyhand.cli.ending import Status
from tallyhand.cli.output import problem_lines, terminal
from tallyhand.library.remarks import Kind, Remark
from tallyhand.library.sources import FLAGS, Origin
from tallyhand.records.problems import Problem, RecordError
from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.records.rule_choice.presets import club_rules
from tallyhand.records.text.files import Record, records_in
from tallyhand.records.text.folders import Search, identity_of, records_at
from tallyhand.records.verdict import Score, Verdict, is_preference, judge
from tallyhand.rules.house_rules import GameRules
from tallyhand.rules.wording import cause_of, joined, msg, plural

STDIN = "-"
LAST = -1
"""For `--deal last`."""


def files_of(paths: Iterable[str], search: Search, doubt_named: bool = False) -> Iterator[str]:
    for path in paths:
        yield from [path] if path == STDIN else search.files_under(path, doubt_named)


def is_input(file: str, paths: Iterable[str], records: Iterable[Record], encoding: str | None) -> bool:
    """Whether these records came from this file, under whatever name. Through a pipe, only its text can tell."""
    if not Path(file).is_file():
        return False
    for source in files_of(paths, Search(encoding, on_error=lambda _error: None)):
        with suppress(OSError):
            if os.path.samestat(os.fstat(0) if source == STDIN else Path(source).stat(), Path(file).stat()):
                return True
    with suppress(OSError):
        return not {record.text for record in records}.isdisjoint(record.text for record in records_at(file, encoding))
    return False


def check_not_read(file: str, paths: Iterable[str], encoding: str | None) -> None:
    """For a file that is to be written."""
    if is_input(file, paths, (), encoding):
        raise click.UsageError(msg("{file} is one of the records; name another file to write", file=file))


def records_of_file(file: str, encoding: str | None) -> Iterator[Record]:
    if file != STDIN:
        return records_at(file, encoding)
    if sys.stdin is None or sys.stdin.closed:
        raise OSError(errno.EBADF, os.strerror(errno.EBADF), "<stdin>")
    return records_in(sys.stdin.buffer, "<stdin>", encoding)


def cannot_read(error: OSError, file: str = "") -> str:
    return msg("cannot read {file}: {reason}", file=error.filename or file, reason=cause_of(error))


def name_of(file: str) -> str:
    return "<stdin>" if file == STDIN else file


def club_rules_in(file: str) -> Overrides:
    try:
        found = list(islice(records_of_file(file, None), 2))
        if not found:
            raise click.UsageError(msg("{file} holds no rules", file=file))
        if len(found) > 1:
            raise click.UsageError(msg("{file} holds more than one set of rules", file=file))
        return club_rules(found[0])
    except OSError as error:
        raise click.UsageError(cannot_read(error, file)) from None
    except RecordError as error:
        for problem in error.problems:
            terminal.err(problem_lines.as_text(problem, sys.stderr))
        click.get_current_context().exit(Status.USAGE)


class Inputs:
    """Reports what is wrong on the way, and keeps the exit status that it calls for."""

    def __init__(
        self, overrides: Overrides, encoding: str | None, record: int | None, deal: int | None, hushed: str = ""
    ) -> None:
        self.hushed = hushed
        """The code of a warning that is no news to this command."""
        self.overrides, self.encoding, self.record, self.deal = overrides, encoding, record, deal
        """`deal` is that of the record in hand, also where the last one is asked for."""
        self._wants_last = deal == LAST
        self.reword: Callable[[Problem], str] = lambda problem: problem.message
        """How a problem of a hand from flags is put."""
        self.status = Status.FINE
        self.left_out = 0
        """Records and files that gave no score."""
        self._remarks: list[Remark] | None = None
        self._unused_flags: set[str] | None = None
        self._noted: set[str] = set()

    def start_a_total(self) -> list[Remark]:
        """From now on all that is passed over or left out goes in this list, and a file is read once."""
        self._remarks = []
        return self._remarks

    def remark(self, kind: Kind, origin: Origin) -> bool:
        """False if there is no total to take it."""
        if self._remarks is not None:
            self._remarks.append(Remark(kind, origin))
        return self._remarks is not None

    def records(self, paths: Iterable[str]) -> Iterator[Record]:
        found, seen = False, set()
        search = Search(self.encoding, lambda error: self.fail(cannot_read(error), Origin(error.filename, 0)))
        for file in files_of(paths, search):
            if (identity := identity_of(file)) in seen:
                if self.remark("given-again", Origin(name_of(file), 0)):
                    continue
                terminal.note(msg("{file} is given again", file=file))
            seen.add(identity)
            try:
                for record in self._picked(file):
                    found = True
                    yield record
            except OSError as error:
                self.fail(cannot_read(error, file), Origin(file, 0))
        for path in search.passed_over:
            self.remark("not-opened", Origin(path, 0))
        for text in search.notes():
            terminal.note(text)
        if not found and self.status is Status.FINE:
            self.fail(msg("no record was found; 'tallyhand new GAME' prints one to start from"))

    def verdicts(self, records: Iterable[Record]) -> Iterator[tuple[Origin, Verdict]]:
        for record in records:
            origin, verdict = Origin(record.file, record.number), judge(record, self.overrides, hushed=self.hushed)
            self.count(origin, verdict.problems, verdict.partial.rules if verdict.partial else None)
            if verdict.partial:
                if self._wants_last:
                    self.deal = max(1, len(verdict.partial.deals))
                if self.deal and self.deal > (deals := len(verdict.partial.deals)):
                    self.report(verdict.problems)
                    self.fail(self._no_such_deal(origin, deals), origin)
                    continue
            yield origin, verdict

    def count(self, origin: Origin, problems: list[Problem], rules: GameRules | None, matters: bool = True) -> None:
        """Take account of a record that has been judged. It `matters` unless it is clearly of another period."""
        if errors := [problem for problem in problems if problem.severity == "error"]:
            self.status = max(self.status, Status.RECORD_ERROR)
            is_lost = any(problem.withholds_score for problem in errors)
            self.left_out += is_lost
            if matters:
                self.remark("error" if is_lost else "expect-differs", origin)
        if rules:
            self._note_foreign_flags(rules)

    def scores(self, records: Iterable[Record]) -> Iterator[tuple[Origin, Score]]:
        """Those of the records without an error."""
        for origin, verdict in self.verdicts(records):
            self.report(verdict.problems)
            if verdict.score:
                yield origin, verdict.score

    def report(self, found: Iterable[Problem]) -> None:
        for problem in found:
            if problem.code == self.hushed:
                continue
            if problem.file == FLAGS:
                terminal.complain(joined(" ", (self.reword(problem), f"[{problem.code}]")))
            else:
                terminal.err(problem_lines.as_text(problem, sys.stderr))

    def note(self, origin: Origin, notes: Iterable[str]) -> None:
        """Each note once, however many records call for it."""
        for text in notes:
            if text not in self._noted:
                self._noted.add(text)
                terminal.note(text if origin.is_hand else joined(": ", (str(origin), text)))

    def note_score(self, origin: Origin, score: Score) -> None:
        self.note(origin, [*score.notes, *score.hints] if is_preference(score) else score.notes)

    def fail(self, message: str, unread: Origin | None = None) -> None:
        if unread:
            self.remark("unreadable", unread)
        sys.stdout.flush()
        terminal.complain(message)
        self.status = Status.USAGE
        self.left_out += 1

    def exit(self) -> NoReturn:
        for flag in sorted(self._unused_flags or ()):
            self.fail(msg("{flag} is a rule of the other game, and was not applied", flag=flag))
        click.get_current_context().exit(self.status)

    def _no_such_deal(self, origin: Origin, deals: int) -> str:
        if self._wants_last:
            return msg("{record} has 0 deals, so there is no last deal", record=str(origin))
        has = plural("{n} deal", "{n} deals", deals)
        return msg(
            "{record} has {deals}, so there is no deal {number}", record=str(origin), deals=has, number=self.deal
        )

    def _picked(self, file: str) -> Iterator[Record]:
        last, is_damaged = 0, False
        for record in records_of_file(file, self.encoding):
            if record.fault:
                is_damaged = True
                yield record
                continue
            last = record.number
            if self.record in (None, last):
                yield record
                if self.record:
                    return
        if is_damaged:
            return
        if self.record:
            has = plural("{n} record", "{n} records", last)
            lack = msg(
                "{file} has {records}, so there is no record {number}", file=file, records=has, number=self.record
            )
            self.fail(lack, Origin(file, 0))
        elif not last and not self.remark("empty", Origin(name_of(file), 0)):
            terminal.note(msg("{file} holds no record", file=name_of(file)))

    def _note_foreign_flags(self, rules: GameRules) -> None:
        foreign = set(self.overrides.foreign_to(rules))
        self._unused_flags = foreign if self._unused_flags is None else self._unused_flags & foreign
