"""`tallyhand check`."""

from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import TypeAlias

import click

from tallyhand.cli import flags, options
from tallyhand.cli.check_report import Findings, Report
from tallyhand.cli.inputs import STDIN, cannot_read, files_of, name_of, records_of_file
from tallyhand.play.parallel import ordered_map
from tallyhand.records.codes import CODES
from tallyhand.records.problems import Problem, empty_file
from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.records.text.folders import Search
from tallyhand.records.text.source import Record
from tallyhand.records.verdict import judge

_SMALL, _LARGEST_BATCH = 1 << 16, 1 << 19
"""In bytes."""

Item: TypeAlias = str | Record | Problem | OSError
"""A small file for a worker to read, one record of a large file or that it has none, or a path that cannot be read."""


@click.command(
    short_help="Validate files and folders, for scripts.",
    epilog=options.examples("check games/", "check --strict --jobs 4 --format github games/"),
)
@options.paths_argument("PATH...")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--allow-empty", is_flag=True, help="Pass files that hold no record, such as package.json.")
@click.option("--quiet", "-q", is_flag=True, help="Print nothing; only the exit status tells.")
@click.option(
    "--ignore",
    metavar="CODE",
    multiple=True,
    callback=lambda _context, _parameter, texts: {
        options.known_code(code) for text in texts for code in text.split(",")
    },
    shell_complete=options.completing(CODES),
    help="Do not report this problem. An error that keeps a record from being checked still fails.",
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
    allow_empty: bool,
    quiet: bool,
    ignore: set[str],
    output_format: str,
    jobs: int,
    overrides: Overrides,
    encoding: str | None,
) -> None:
    """Check records against the rules and against their own figures.

    A PATH is a file, a folder, or - for standard input. Records are YAML, JSON, JSON Lines or a JSON array, gzipped or
    not. The exit status is 0 if all is well, 1 if a record has an error, and 2 if a path cannot be read or no record is
    found.
    """
    if quiet:
        flags.note_unused("--format", when="with --quiet")
    report = Report(None if quiet else output_format, ignore, allow_empty)
    batches = _batches(_items(paths, encoding, allow_empty, report))
    with closing(
        ordered_map(partial(_check_batch, overrides, encoding, "unknown-key" in ignore), batches, jobs)
    ) as results:
        for findings in results:
            report.add(findings)
    report.note_foreign(overrides)
    click.get_current_context().exit(report.close(strict))


def _items(paths: Iterable[str], encoding: str | None, allow_empty: bool, report: Report) -> Iterator[tuple[Item, int]]:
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


def _batches(items: Iterable[tuple[Item, int]]) -> Iterator[list[Item]]:
    """Every hand-over costs a worker time, so batches grow; but slowly, so that nobody waits long for the last."""
    batch, size, sent = [], 0, 0
    for item, item_size in items:
        batch.append(item)
        size += item_size
        if size >= min(max(_SMALL, sent // 16), _LARGEST_BATCH):
            yield batch
            batch, size, sent = [], 0, sent + size
    yield batch


def _check_batch(overrides: Overrides, encoding: str | None, spares_unknown_keys: bool, batch: list[Item]) -> Findings:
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
    return Findings(records, found, unreadable, games)
