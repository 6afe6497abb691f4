"""`tallyhand check`: sharing the records out among workers, and reporting what they find."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeAlias

import click

from tallyhand.cli import flags, options
from tallyhand.cli.ending import Status
from tallyhand.cli.inputs import STDIN, cannot_read, files_of, name_of, records_of_file
from tallyhand.cli.output import problem_lines, terminal
from tallyhand.cli.output.printer import json_text
from tallyhand.play.parallel import ordered_map
from tallyhand.records.problems import CODES, Problem, Severity, empty_file, not_judged
from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.records.rule_choice.presets import PRESETS
from tallyhand.records.text.files import Record
from tallyhand.records.text.folders import SEARCHED, Search
from tallyhand.records.verdict import judge
from tallyhand.rules.wording import joined, msg, plural

_SMALL, _LARGEST_BATCH = 1 << 16, 1 << 19
"""In bytes."""

_Item: TypeAlias = str | Record | Problem | OSError
"""A small file for a worker to read, one record of a large file or that it has none, or a path that cannot be read."""


@flags.command(
    msg(
        "Check records against the rules and against their own figures.\n\n"
        "A PATH is a file, a folder, or - for standard input. Records are YAML, JSON, JSON Lines or a JSON array, "
        "gzipped or not. The exit status is 0 if all is well, 1 if a record has an error, and 2 if a path cannot be "
        "read or no record is found."
    ),
    "check games/",
    "check --strict --jobs 4 --format github games/",
)
@options.paths_argument("PATH...")
@flags.section(msg("What fails"))
@flags.option("--strict", is_flag=True, help=msg("Fail on warnings too."))
@flags.option("--allow-empty", is_flag=True, help=msg("Pass files that hold no record, such as package.json."))
@flags.option(
    "--ignore",
    metavar="CODE",
    multiple=True,
    callback=lambda _context, _parameter, texts: {
        options.known_code(code) for text in texts for code in text.split(",")
    },
    shell_complete=flags.completing(CODES),
    help=msg("Do not report this problem. An error that keeps a record from being checked still fails."),
)
@flags.section(options.INPUT)
@options.encoding_option
@options.jobs_option
@flags.section(options.OUTPUT)
@flags.option("--quiet", "-q", is_flag=True, help=msg("Print nothing; only the exit status tells."))
@flags.option(
    "--format",
    "output_format",
    type=click.Choice(["text", "json", "github"], case_sensitive=False),
    default="text",
    help=msg("How to print."),
)
@options.rule_options
def check(
    paths: tuple[str, ...],
    strict: bool,
    allow_empty: bool,
    quiet: bool,
    ignore: set[str],
    output_format: str,
    jobs: int,
    overrides: Overrides,
    encoding: str | None,
) -> None:
    if quiet:
        flags.note_unused("--format", beside="--quiet")
    report = _Report(None if quiet else output_format, ignore, allow_empty)
    batches = _batches(_items(paths, encoding, allow_empty, report))
    check_batch = partial(_check_batch, overrides, encoding, "unknown-key" in ignore)
    with closing(ordered_map(check_batch, batches, jobs)) as results:
        for findings in results:
            report.add(findings)
    report.note_foreign(overrides)
    click.get_current_context().exit(report.close(strict))


def _items(
    paths: Iterable[str], encoding: str | None, allow_empty: bool, report: "_Report"
) -> Iterator[tuple[_Item, int]]:
    """The work, each piece with its size. A large file is shared out by the record, so that memory stays flat."""
    unreadable: list[OSError] = []
    report.search = Search(encoding, unreadable.append)
    for file in files_of(paths, report.search, doubt_named=allow_empty):
        size = _SMALL + 1
        with suppress(OSError):
            if file != STDIN and Path(file).is_file():
                size = Path(file).stat().st_size
        try:
            if size <= _SMALL and not file.lower().endswith(".gz"):
                yield file, size + 256
            else:
                is_empty = True
                for record in records_of_file(file, encoding):
                    is_empty = False
                    yield record, len(record.text) + 256
                if is_empty:
                    yield empty_file(name_of(file)), 0
            report.files += 1
        except OSError as error:
            unreadable.append(OSError(error.errno, error.strerror, error.filename or file))
    yield from ((error, 0) for error in unreadable)


def _batches(items: Iterable[tuple[_Item, int]]) -> Iterator[list[_Item]]:
    """Every hand-over costs a worker time, so batches grow; but slowly, so that nobody waits long for the last."""
    batch, size, sent = [], 0, 0
    for item, item_size in items:
        batch.append(item)
        size += item_size
        if size >= min(max(_SMALL, sent // 16), _LARGEST_BATCH):
            yield batch
            batch, size, sent = [], 0, sent + size
    yield batch


def _check_batch(
    overrides: Overrides, encoding: str | None, spares_unknown_keys: bool, batch: list[_Item]
) -> "_Findings":
    found: list[Problem] = []
    records, unreadable, games = 0, [], set()
    for item in batch:
        if isinstance(item, Problem):
            found.append(item)
            continue
        before = records, len(found)
        try:
            if isinstance(item, OSError):
                raise item
            for record in [item] if isinstance(item, Record) else records_of_file(item, encoding):
                if not record.fault:
                    records += 1
                verdict = judge(record, overrides, spares_unknown_keys)
                found += verdict.problems
                if verdict.partial:
                    games.add(verdict.partial.rules.game)
            if (records, len(found)) == before:
                found.append(empty_file(str(item)))
        except OSError as error:
            unreadable.append(cannot_read(error, str(item)))
    return _Findings(records, found, unreadable, games)


class _Findings(NamedTuple):
    records: int
    problems: list[Problem]
    unreadable: list[str]
    games: set[str]


class _Report:
    """Problems are printed as they come, in JSON too, so that none is kept."""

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

    def add(self, findings: _Findings) -> None:
        for problem in findings.problems:
            if problem.code == "empty-file" and self.allow_empty:
                self.note(msg("{file} holds no record", file=problem.file))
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
            terminal.progress(msg("records checked"), self.records)

    def note_foreign(self, overrides: Overrides) -> None:
        """It is no error, because a hook passes the same flags whichever files have changed."""
        foreign = [set(overrides.foreign_to(rules)) for rules in PRESETS.values() if rules.game in self.games]
        for flag in sorted(set.intersection(*foreign)) if foreign else ():
            self.note(msg("{flag} is a rule of the other game, and was not applied", flag=flag))

    def close(self, strict: bool) -> Status:
        passed_over = len(self.search.without_records)
        for text in self.search.notes():
            self.note(text)
        may_be_empty = self.allow_empty and self.files + passed_over
        if not (self.records or self.found["error"] or self.unreadable or may_be_empty):
            self._fail(msg("no record was found; {advice}", advice=SEARCHED))
        if self.format == "json":
            counts = {"files": self.files, "records": self.records, "errors": self.found["error"]}
            rest = {"warnings": self.found["warning"], "ignored": self.ignored, "unreadable": self.unreadable}
            unread = {
                "passed_over": passed_over,
                "not_opened": len(self.search.other_names) + len(self.search.special),
            }
            terminal.out("], " + json_text(counts | rest | unread).removeprefix("{"))
        elif self.format:
            terminal.out(terminal.printable(self._count_line()))
        if self.unreadable:
            return Status.USAGE
        return Status.RECORD_ERROR if self.found["error"] or (strict and self.found["warning"]) else Status.FINE

    def _count_line(self) -> str:
        errors, warnings, unread = self.found["error"], self.found["warning"], len(self.unreadable)
        found = [
            plural("{n} error", "{n} errors", errors) if errors else "",
            plural("{n} warning", "{n} warnings", warnings) if warnings else "",
            plural("{n} path not read", "{n} paths not read", unread) if unread and self.records else "",
        ]
        verdict = joined(", ", found) or (msg("no problems") if self.records else msg("nothing was checked"))
        if self.ignored:
            verdict = plural("{verdict} ({n} ignored)", "{verdict} ({n} ignored)", self.ignored, verdict=verdict)
        records = plural("{n} record", "{n} records", self.records)
        line = plural(
            "{records} in {n} file: {verdict}",
            "{records} in {n} files: {verdict}",
            self.files,
            records=records,
            verdict=verdict,
        )
        others = len(self.search.without_records)
        passed_over = plural("{n} file with no record passed over", "{n} files with no record passed over", others)
        return joined("; ", (line, passed_over)) if others else line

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
