"""Finding the files of records."""

import os
import stat
from collections.abc import Callable, Iterator
from pathlib import Path

from tallyhand.records.text.source import Record, records_in

SUFFIXES = (".yaml", ".yml")


def _raise(error: OSError) -> None:
    raise error


def files_under(
    path: str, on_error: Callable[[OSError], None] = _raise, on_special: Callable[[str], None] = lambda _file: None
) -> Iterator[str]:
    """A file itself, or the YAML files below a folder in order of name. Names that start with a dot are passed over.

    So are a folder's pipes and devices, which could be waited on for ever; `on_special` is told of each.
    """
    if not Path(path).is_dir():
        yield path
        return
    try:
        with os.scandir(path) as listing:
            entries = sorted((entry for entry in listing if entry.name[0] != "."), key=lambda entry: entry.name)
    except OSError as error:
        on_error(error)
        return
    for entry in entries:
        if entry.is_dir(follow_symlinks=False):
            yield from files_under(entry.path, on_error, on_special)
        elif entry.name.lower().endswith(SUFFIXES):
            if _is_special(entry):
                on_special(entry.path)
            else:
                yield entry.path


def _is_special(entry: os.DirEntry[str]) -> bool:
    try:
        return not entry.is_file() and not stat.S_ISDIR(entry.stat().st_mode)
    except OSError:  # a broken link is reported when it is read
        return False


def records_at(file: str, encoding: str | None = None) -> Iterator[Record]:
    with Path(file).open("rb") as stream:
        yield from records_in(stream, file, encoding)
