"""Compiled copies of one module's kernels. This is the only module that imports Numba."""

import hashlib
from array import array
from collections.abc import Callable, Iterator, Mapping, MutableSequence
from contextlib import contextmanager, suppress
from pathlib import Path
from types import FunctionType
from typing import Any, TypeAlias

import numba
import numpy
from filelock import FileLock
from numba.core import event

_Kernels: TypeAlias = Mapping[Callable[..., Any], bool]
"""Each with whether it is compiled for the types of its annotations."""

_TYPES = {int: numba.int64, bool: numba.boolean, None: numba.void, MutableSequence[int]: numba.typeof(array("q", [0]))}
# Counting references to the arrays on every call would take longer than the search itself.
OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def build(kernels: _Kernels, borrowed: Mapping[str, Any], announce: Callable[[], None]) -> dict[str, Any]:
    """From the cache if they are in it, and else `announce` is called once. They may call the `borrowed` ones."""
    if numba.config.DISABLE_JIT:
        return {}
    with event.install_listener("numba:compile", _Announcer(announce)):
        # Whatever is wrong with the cache, such as a full disk or no folder to write in, they can be built without it.
        with suppress(Exception):
            copies, first = _copies(kernels, borrowed, cache=True), next(iter(kernels))
            with _sealed(Path(copies[first.__name__].stats.cache_path), Path(first.__code__.co_filename).stem):
                return _compile(kernels, copies)
        return _compile(kernels, _copies(kernels, borrowed, cache=False))


def _copies(kernels: _Kernels, borrowed: Mapping[str, Any], cache: bool) -> dict[str, Any]:
    """They get globals of their own, in which they find each other, and arrays in place of the module's tuples."""
    names = {
        name: numpy.array(value, dtype="int64") if isinstance(value, tuple) else value
        for name, value in next(iter(kernels)).__globals__.items()
    }
    jit = numba.njit(cache=cache, **OPTIONS)
    copies = {function.__name__: jit(FunctionType(function.__code__, names)) for function in kernels}
    for copy in copies.values() if cache else ():
        # Numba's public way first imports all that a compiler needs, which is nearly half of the time to load.
        copy._cache.load_overload = copy._cache._load_overload
    names.update(copies, **borrowed)
    return copies


def _compile(kernels: _Kernels, copies: dict[str, Any]) -> dict[str, Any]:
    for function, typed in kernels.items():
        if typed:
            *parameters, result = (_TYPES[annotation] for annotation in function.__annotations__.values())
            copies[function.__name__].compile(result(*parameters))
            copies[function.__name__].disable_compile()
    return copies


@contextmanager
def _sealed(folder: Path, module: str) -> Iterator[None]:
    """Drop a module's cached kernels unless they are as the last such block left them: Numba would run damaged code.

    One process at a time is let in, so that of many workers only the first compiles.
    """
    seal, cached = folder / f"{module}.seal", f"{module}.*.nb[ic]"

    def checksum() -> bytes:
        return b"".join(hashlib.sha256(file.read_bytes()).digest() for file in sorted(folder.glob(cached)))

    with FileLock(folder / f"{module}.lock"):
        if not seal.exists() or seal.read_bytes() != checksum():
            for file in folder.glob(cached):
                file.unlink()
        yield
        seal.write_bytes(checksum())


class _Announcer(event.Listener):  # type: ignore[misc]
    def __init__(self, announce: Callable[[], None]) -> None:
        self._waiting = [announce]

    def on_start(self, _event: object) -> None:
        if self._waiting:
            self._waiting.pop()()

    def on_end(self, _event: object) -> None:
        pass
