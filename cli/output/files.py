"""A file that a command was told to write: it replaces another only with `--force`, and only once it is whole."""

import errno
import os
import stat
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from functools import partial
from pathlib import Path
from typing import TextIO

import click

from tallyhand.library import writing
from tallyhand.library.saving import is_read_only
from tallyhand.library.writing import Saved, as_document
from tallyhand.rules.wording import msg

__all__ = ["Saved", "as_document", "check_writable", "log_file", "whole_file"]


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


def whole_file(name: str, force: bool) -> AbstractContextManager[TextIO]:
    return writing.whole_file(name, partial(check_writable, name, force))


def log_file(name: str, force: bool) -> AbstractContextManager[Callable[[Saved], object]]:
    return writing.log_file(name, partial(check_writable, name, force))
