"""The report of `check`. Problems are printed as they come, in JSON too, so that none is kept."""

import sys
from collections import Counter
from typing import NamedTuple

from tallyhand.cli.output import problem_lines, terminal
from tallyhand.cli.output.printer import json_text
from tallyhand.cli.status import Status
from tallyhand.records.problems import Problem, Severity, not_judged
from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.records.rule_choice.presets import PRESETS
from tallyhand.records.text.folders import SEARCHED, Search
from tallyhand.rules.wording import count


class Findings(NamedTuple):
    records: int
    problems: list[Problem]
    unreadable: list[str]
    games: set[str]


class Report:
    def __init__(self, output_format: str | None, ignore: set[str], allow_empty: bool) -> None:
        """With no format it prints nothing."""
        self.format, self.ignore, self.allow_empty = output_format, ignore, allow_empty
        self.files = self.records = self.ignored = 0
        self.found: Counter[Severity] = Counter()
        self.unreadable: list[str] = []
        self.games: set[str] = set()
        self.search = Search()
        if self.format == "json":
            sys.stdout.write('{"problems": [')

    def note(self, text: str) -> None:
        if self.format:
            terminal.note(text)

    def add(self, findings: Findings) -> None:
        for problem in findings.problems:
            if problem.code == "empty-file" and self.allow_empty:
                self.note(f"{problem.file} holds no record")
                continue
            if problem.code in self.ignore:
                self.ignored += 1
                if not problem.withholds_score:
                    continue
                problem = not_judged(problem)
            self._print(problem)
            self.found[problem.severity] += 1
        for message in findings.unreadable:
            self._fail(message)
        self.records += findings.records
        self.games |= findings.games
        if self.format and (self.format != "json" or not sys.stdout.isatty()):  # it would overwrite the line in hand
            terminal.progress("records checked", self.records)

    def note_foreign(self, overrides: Overrides) -> None:
        """It is no error, because a hook passes the same flags whichever files have changed."""
        foreign = [set(overrides.foreign_to(rules)) for rules in PRESETS.values() if rules.game in self.games]
        for flag in sorted(set.intersection(*foreign)) if foreign else ():
            self.note(f"{flag} is a rule of the other game, and was not applied")

    def close(self, strict: bool) -> Status:
        passed_over = len(self.search.without_records)
        for text in self.search.notes():
            self.note(text)
        may_be_empty = self.allow_empty and self.files + passed_over
        if not (self.records or self.found["error"] or self.unreadable or may_be_empty):
            self._fail(f"no record was found; {SEARCHED}")
        if self.format == "json":
            counts = {"files": self.files, "records": self.records, "errors": self.found["error"]}
            rest = {"warnings": self.found["warning"], "ignored": self.ignored, "unreadable": self.unreadable}
            unread = {
                "passed_over": passed_over,
                "not_opened": len(self.search.other_names) + len(self.search.special),
            }
            terminal.out("], " + json_text(counts | rest | unread).removeprefix("{"))
        elif self.format:
            terminal.out(self._count_line())
        if self.unreadable:
            return Status.USAGE
        return Status.RECORD_ERROR if self.found["error"] or (strict and self.found["warning"]) else Status.FINE

    def _count_line(self) -> str:
        found = [count(number, severity) for severity, number in sorted(self.found.items())]
        if self.unreadable and self.records:
            found.append(f"{count(len(self.unreadable), 'path')} not read")
        verdict = ", ".join(found) or ("no problems" if self.records else "nothing was checked")
        ignored = f" ({self.ignored} ignored)" if self.ignored else ""
        line = f"{count(self.records, 'record')} in {count(self.files, 'file')}: {verdict}{ignored}"
        if passed_over := len(self.search.without_records):
            line += f"; {count(passed_over, 'file')} with no record passed over"
        return line

    def _print(self, problem: Problem) -> None:
        if self.format == "text":
            terminal.out(problem_lines.as_text(problem, sys.stdout))
        elif self.format == "github":
            terminal.out(problem_lines.as_annotation(problem))
        elif self.format == "json":
            sys.stdout.write((", " if self.found else "") + json_text(problem_lines.as_json(problem)))

    def _fail(self, message: str) -> None:
        self.unreadable.append(message)
        if self.format == "github":
            terminal.out(problem_lines.as_bare_annotation(message))
        if self.format:
            terminal.complain(message)
