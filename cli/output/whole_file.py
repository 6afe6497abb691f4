"""A file that a command was told to write: it replaces another only with `--force`, and only once it is whole."""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TextIO

import click

from tallyhand.library.saving import is_read_only, replacing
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
