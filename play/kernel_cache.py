"""A checksum over Numba's cache, which it would otherwise run as machine code however damaged it is."""

import hashlib
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def sealed(folder: Path, module: str) -> Iterator[None]:
    """Drop a module's cached kernels unless they are as the last such block left them.

    One process at a time is let in, so that of many workers only the first compiles.
    """
    with (folder / f"{module}.seal").open("a+b") as seal:
        if sys.platform != "win32":
            import fcntl

            fcntl.flock(seal, fcntl.LOCK_EX)
        seal.seek(0)
        if (expected := seal.read()) != _checksum(folder, module):
            for file in _files(folder, module):
                file.unlink()
        yield
        if (checksum := _checksum(folder, module)) != expected:
            seal.truncate(0)
            seal.write(checksum)


def _files(folder: Path, module: str) -> list[Path]:
    return sorted(folder.glob(f"{module}.*.nb[ic]"))


def _checksum(folder: Path, module: str) -> bytes:
    checksum = hashlib.sha256()
    for file in _files(folder, module):
        checksum.update(hashlib.sha256(file.read_bytes()).digest())
    return checksum.digest()
