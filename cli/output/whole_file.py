"""Writing a file whole or not at all."""

import errno
import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

import click


def check_writable(name: str, force: bool) -> None:
    """Refuse before the work is done, rather than after."""
    path = Path(name)
    with suppress(FileNotFoundError):
        if stat.S_ISDIR(path.stat().st_mode):  # unlike `is_dir`, this reports a loop of links
            raise OSError(errno.EISDIR, os.strerror(errno.EISDIR), name)
    if os.path.lexists(path) and not force and not path.is_char_device():
        raise click.UsageError(f"{name} exists; add --force to replace it")
    if path.is_file() and is_read_only(path):
        raise click.UsageError(f"{name} is read-only, and is left as it is")


def is_read_only(file: Path) -> bool:
    """Replacing a file asks only for the right to its folder."""
    return not (file.stat().st_mode & 0o222 and os.access(file, os.W_OK))


@contextmanager
def whole_file(name: str, force: bool) -> Iterator[TextIO]:
    """The text goes to a neighbour, which takes the file's place only if the block ends well."""
    check_writable(name, force)
    try:
        if Path(name).exists() and not Path(name).is_file():  # a device or a pipe has no place to take
            with Path(name).open("w", encoding="utf-8") as stream:
                yield stream
        else:
            with _replacing(Path(os.path.realpath(name))) as stream:
                yield stream
                check_writable(name, force)  # it may have appeared during a long run
    except OSError as error:
        raise OSError(error.errno, error.strerror, name) from None


@contextmanager
def _replacing(path: Path) -> Iterator[TextIO]:
    draft = path.with_name(f".tallyhand-{os.urandom(6).hex()}.part")
    try:
        with draft.open("x", encoding="utf-8", newline="\n") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        with suppress(FileNotFoundError):
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
