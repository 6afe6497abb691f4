"""A file that a command was told to write: it replaces another only with `--force`, and only once it is whole."""

import errno
import io
import os
import stat
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TextIO, TypeAlias

import click

from tallyhand.library.saving import is_read_only, replacing
from tallyhand.records.text.files import Record
from tallyhand.records.text.folders import JSON_LINES, is_named
from tallyhand.records.text.nodes import Mapping
from tallyhand.records.text.parsing import parse
from tallyhand.records.text.printing import as_json, as_yaml
from tallyhand.rules.wording import msg


def check_writable(name: str, force: bool) -> None:
    """Refuse before the work is done, rather than after."""
    path = Path(name)
    with suppress(FileNotFoundError):
        if stat.S_ISDIR(path.stat().st_mode):  # unlike `is_dir`, this reports a loop of links
            raise OSError(errno.EISDIR, os.strerror(errno.EISDIR), name)
    if os.path.lexists(path) and not force and not path.is_char_device():
        raise click.UsageError(msg("{file} exists; add --force to replace it", file=name))
    if path.is_file() and is_read_only(path):
        raise click.UsageError(msg("{file} is read-only, and is left as it is", file=name))


@contextmanager
def whole_file(name: str, force: bool) -> Iterator[TextIO]:
    """It is checked again at the end, since a file may have appeared during a long run."""
    check_writable(name, force)
    path, check = Path(name), partial(check_writable, name, force)
    is_device = path.exists() and not path.is_file()  # or a pipe: neither has a place to take
    try:
        with path.open("w", encoding="utf-8") if is_device else replacing(path.resolve(), check) as stream:
            yield stream
    except OSError as error:
        raise OSError(error.errno, error.strerror, name) from None


Saved: TypeAlias = Mapping | str
"""A record, as nodes or as YAML."""


def as_document(record: Saved) -> str:
    return f"---\n{record if isinstance(record, str) else as_yaml(record)}"


def _as_line(record: Saved) -> str:
    return as_json(parse(Record("", 1, 1, record)) if isinstance(record, str) else record)


@contextmanager
def log_file(name: str, force: bool) -> Iterator[Callable[[Saved], object]]:
    """Records are written in the form that the name asks for."""
    with ExitStack() as stack:
        file = stack.enter_context(whole_file(name, force))
        if name.lower().endswith(".gz"):
            file = stack.enter_context(_packing(file))
        if is_named(name, JSON_LINES):
            yield lambda record: file.write(_as_line(record) + "\n")
        elif is_named(name, (".json",)):
            file.write("[")
            separators = iter(["\n"])
            yield lambda record: file.write(next(separators, ",\n") + _as_line(record))
            file.write("\n]\n")
        else:
            yield lambda record: file.write(as_document(record))


def _packing(file: TextIO) -> TextIO:
    """With no name or time in the header, the same records give the same bytes."""
    from gzip import GzipFile

    return io.TextIOWrapper(GzipFile("", "wb", 6, file.buffer, mtime=0), "utf-8", newline="\n")
