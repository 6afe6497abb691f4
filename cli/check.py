"""`tallyhand check`."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeAlias

import click

from tallyhand.cli import options
from tallyhand.cli.inputs import STDIN, cannot_read, files_of, records_of_file
from tallyhand.cli.output import problems, terminal
from tallyhand.cli.output.printer import json_text
from tallyhand.cli.status import Status
from tallyhand.play.parallel import ordered_map
from tallyhand.records.codes import CODES
from tallyhand.records.judging import judge
from tallyhand.records.overrides import Overrides
from tallyhand.records.problems import Problem
from tallyhand.records.source import Record
from tallyhand.rules.wording import count

_BATCH_BYTES = 1 << 16

Item: TypeAlias = str | Record | OSError
"""A small file for a worker to read, one record of a large file, or a path that could not be read."""


class _Findings(NamedTuple):
    records: int
    problems: list[Problem]
    unreadable: list[str]


@click.command(
    short_help="Validate files and folders, for scripts.",
    epilog=options.examples("check games/", "check --strict --jobs 4 --format github games/"),
)
@options.paths_argument("PATH...")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--quiet", "-q", is_flag=True, help="Print nothing; only the exit status tells.")
@click.option(
    "--ignore",
    metavar="CODE",
    multiple=True,
    callback=lambda _context, _parameter, texts: {
        options.known_code(code) for text in texts for code in text.split(",")
    },
    shell_complete=options.completing(CODES),
    help="Do not report this problem; see 'tallyhand rules --explain'.",
)
@click.option(
    "--format",
    "output_format",
    type=click.Choice(["text", "json", "github"], case_sensitive=False),
    default="text",
    help="How to print.",
)
@options.jobs_option
@options.rule_options
@options.encoding_option
def check(
    paths: tuple[str, ...],
    strict: bool,
    quiet: bool,
    ignore: set[str],
    output_format: str,
    jobs: int,
    overrides: Overrides,
    encoding: str | None,
) -> None:
    """Check records against the rules and against their own figures.

    A PATH is a file, a folder of .yaml and .yml files, or - for standard input. The exit status is 0 if all is well,
    1 if a record has an error, and 2 if a path cannot be read or no record is found.
    """
    report = _Report(None if quiet else output_format, ignore)
    batches = _batches(_items(paths, encoding, report.counts))
    with closing(ordered_map(partial(_check_batch, overrides, encoding), batches, jobs)) as results:
        for findings in results:
            report.add(findings)
    click.get_current_context().exit(report.close(strict))


def _items(paths: Iterable[str], encoding: str | None, counts: Counter[str]) -> Iterator[tuple[Item, int]]:
    """The work, each piece with its size. A large file is shared out by the record, so that memory stays flat."""
    unreadable: list[OSError] = []
    for file in files_of(paths, unreadable.append):
        size = _BATCH_BYTES + 1
        with suppress(OSError):
            if file != STDIN and Path(file).is_file():
                size = Path(file).stat().st_size
        try:
            if size <= _BATCH_BYTES:
                yield file, size + 256
            else:
                yield from ((record, len(record.text) + 256) for record in records_of_file(file, encoding))
            counts["file"] += 1
        except OSError as error:
            unreadable.append(OSError(error.errno, error.strerror, error.filename or file))
    yield from ((error, 0) for error in unreadable)


def _batches(items: Iterable[tuple[Item, int]]) -> Iterator[list[Item]]:
    batch, size = [], 0
    for item, item_size in items:
        batch.append(item)
        size += item_size
        if size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    yield batch


def _check_batch(overrides: Overrides, encoding: str | None, batch: list[Item]) -> _Findings:
    records, found, unreadable = 0, [], []
    for item in batch:
        try:
            if isinstance(item, OSError):
                raise item
            for record in [item] if isinstance(item, Record) else records_of_file(item, encoding):
                records += 1
                found += judge(record, overrides).problems
        except OSError as error:
            unreadable.append(cannot_read(error, str(item)))
    return _Findings(records, found, unreadable)


class _Report:
    """Prints problems as they come, JSON too, so that none is kept."""

    def __init__(self, output_format: str | None, ignore: set[str]) -> None:
        self.format, self.ignore = output_format, ignore
        self.counts: Counter[str] = Counter()
        if self.format == "json":
            sys.stdout.write('{"problems": [')

    def add(self, findings: _Findings) -> None:
        for problem in findings.problems:
            if problem.code not in self.ignore:
                self._print(problem)
            self.counts["ignored" if problem.code in self.ignore else problem.severity] += 1
        for message in findings.unreadable:
            self._fail(message)
        self.counts["record"] += findings.records
        if self.format in ("text", "github") or (self.format and not sys.stdout.isatty()):
            terminal.progress("records checked", self.counts["record"])

    def close(self, strict: bool) -> Status:
        counts = self.counts
        if self.format == "json":
            names = {
                "files": "file",
                "records": "record",
                "errors": "error",
                "warnings": "warning",
                "ignored": "ignored",
            }
            terminal.out("], " + json_text({key: counts[name] for key, name in names.items()})[1:])
        if not counts["record"] and not counts["unreadable"]:
            self._fail("no record was found; folders are searched for .yaml and .yml files")
        if self.format in ("text", "github"):
            found = [count(counts[severity], severity) for severity in ("error", "warning") if counts[severity]]
            found += [f"{count(counts['unreadable'], 'path')} not read"] * bool(
                counts["unreadable"] and counts["record"]
            )
            verdict = ", ".join(found) or ("no problems" if counts["record"] else "nothing was checked")
            ignored = f" ({counts['ignored']} ignored)" if counts["ignored"] else ""
            terminal.out(f"{count(counts['record'], 'record')} in {count(counts['file'], 'file')}: {verdict}{ignored}")
        if counts["unreadable"]:
            return Status.USAGE
        return Status.RECORD_ERROR if counts["error"] or (strict and counts["warning"]) else Status.FINE

    def _print(self, problem: Problem) -> None:
        if self.format == "text":
            terminal.out(problems.as_text(problem, sys.stdout))
        elif self.format == "github":
            terminal.out(problems.as_annotation(problem))
        elif self.format == "json":
            is_first = not self.counts["error"] + self.counts["warning"]
            sys.stdout.write(", " * (not is_first) + json_text(problems.as_json(problem)))

    def _fail(self, message: str) -> None:
        self.counts["unreadable"] += 1
        if self.format:
            terminal.clear_progress()
            terminal.complain(message)
