"""Taking turns at the files of a folder.

A lock on a file would be lost whenever the file is replaced, by tallyhand or by an editor. Its folder stays, and the
system lets go of the lock when a process dies.
"""

import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_MOST_SECONDS = 20

if sys.platform == "win32":
    import msvcrt

    def _opened(folder: Path) -> int:
        """A folder cannot be opened here. The system deletes this file when its last user closes it."""
        return os.open(folder / ".tallyhand.lock", os.O_CREAT | os.O_RDWR | os.O_TEMPORARY)

    def _lock(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

    _BUSY = PermissionError
else:
    import fcntl

    def _opened(folder: Path) -> int:
        return os.open(folder, os.O_RDONLY | os.O_DIRECTORY)

    def _lock(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)

    _BUSY = BlockingIOError


@contextmanager
def locked_folder(folder: Path) -> Iterator[None]:
    """The wait has an end, since the holder may be a process that was stopped."""
    deadline = time.monotonic() + _MOST_SECONDS
    while (descriptor := _locked_if_free(folder)) is None:
        if time.monotonic() > deadline:
            raise OSError(errno.EBUSY, "another program has its folder locked; try again when that is done")
        time.sleep(0.002)
    try:
        yield
    finally:
        os.close(descriptor)


def flush_folder(folder: Path) -> None:
    """Puts a new name on disk. The change is made by now, so a system that cannot do this must not report a failure."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _locked_if_free(folder: Path) -> int | None:
    with suppress(_BUSY):
        descriptor = _opened(folder)
        try:
            _lock(descriptor)
        except OSError:
            os.close(descriptor)
            raise
        return descriptor
    return None
