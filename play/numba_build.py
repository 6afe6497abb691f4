"""Compiled copies of one module's kernels. This is the only module that imports Numba."""

import hashlib
import sys
from array import array
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from types import FunctionType
from typing import Any

import numba
import numpy
from numba.core import event

from tallyhand.play.compiling import Integers, Kernel

# MERGED A checksum over Numba's cache, which it would otherwise run as machine code however damaged it is.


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


_TYPES = {int: numba.int64, bool: numba.boolean, None: numba.void, Integers: numba.typeof(array("q", [0]))}
# Counting references to the arrays on every call would take longer than the search itself.
OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def build(kernels: Sequence[Kernel], announce: Callable[[], None]) -> dict[str, Any]:
    """From the cache if they are in it. `announce` is called once if they are not."""
    if numba.config.DISABLE_JIT:
        return {}
    with event.install_listener("numba:compile", _Announcer(announce)):
        # Whatever is wrong with the cache, such as a full disk or no folder to write in, they can be built without it.
        with suppress(Exception):
            copies, first = _copies(kernels, cache=True), kernels[0].function
            with sealed(Path(copies[first.__name__].stats.cache_path), Path(first.__code__.co_filename).stem):
                return _compile(kernels, copies)
        return _compile(kernels, _copies(kernels, cache=False))


def _copies(kernels: Sequence[Kernel], cache: bool) -> dict[str, Any]:
    """They get globals of their own, in which they find each other, and arrays in place of the module's tuples."""
    names = {
        name: numpy.array(value, dtype="int64") if isinstance(value, tuple) else value
        for name, value in kernels[0].function.__globals__.items()
    }
    jit = numba.njit(cache=cache, **OPTIONS)
    copies = {function.__name__: jit(FunctionType(function.__code__, names)) for function, _ in kernels}
    names.update(copies)
    return copies


def _compile(kernels: Sequence[Kernel], copies: dict[str, Any]) -> dict[str, Any]:
    for function, typed in kernels:
        if typed:
            *parameters, result = (_TYPES[annotation] for annotation in function.__annotations__.values())
            copies[function.__name__].compile(result(*parameters))
            copies[function.__name__].disable_compile()
    return copies


class _Announcer(event.Listener):  # type: ignore[misc]
    def __init__(self, announce: Callable[[], None]) -> None:
        self._waiting = [announce]

    def on_start(self, _event: object) -> None:
        if self._waiting:
            self._waiting.pop()()

    def on_end(self, _event: object) -> None:
        pass
