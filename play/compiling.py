"""The switch between compiled and plain search kernels.

A kernel is written once, on integers below 2**63 and the arrays made here, and allocates nothing. With the extra
`fast`, Numba compiles it and keeps the result between runs. Without it, or with TALLYHAND_PLAIN=1, the same source runs
as it stands. Numba notices a change only in a kernel's own file, so kernels that call each other share a file.
"""

import os
from collections.abc import Callable, Iterable, MutableSequence
from contextlib import suppress
from importlib import import_module
from typing import Any, TypeAlias, TypeVar, cast

Integers: TypeAlias = MutableSequence[int]
"""A work array: `int64[::1]` in a signature when compiled, and a list when plain."""

_Function = TypeVar("_Function", bound=Callable[..., Any])


def _load_numba() -> Any:
    if os.environ.get("TALLYHAND_PLAIN", "0") not in ("", "0"):
        return None
    try:
        numba = import_module("numba")
    except ImportError:  # also what Numba raises beside a NumPy that is too new for it
        return None
    return None if numba.config.DISABLE_JIT else numba


_numba = _load_numba()
COMPILED: bool = _numba is not None

_announcements: list[Callable[[], None]] = []


def before_compiling(announce: Callable[[], None]) -> None:
    """Have `announce` called once, just before a kernel is compiled rather than read from the cache.

    Set it before importing a kernel's module: a kernel with a signature is compiled on import.
    """
    _announcements[:] = [announce]


def kernel(signature: str | None = None) -> Callable[[_Function], _Function]:
    """Mark a function to be compiled: on import if it has a signature, else on its first call.

    One that calls itself needs a signature, such as "int64(int64[::1], int64)", and must pass itself no bare integer
    literal, or Numba crashes on reading it back from the cache.
    """

    def compiled(function: _Function) -> _Function:
        if not COMPILED:
            return function
        # Counting references to the arrays on every call would take longer than the search itself.
        options = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
        try:
            dispatcher = _numba.njit(signature, cache=True, **options)(function)
        except (RuntimeError, OSError):  # no cache folder can be written, or the disk is full
            return cast(_Function, _numba.njit(signature, **options)(function))
        # Without a signature the cache is used later, in the middle of a call, and Numba has no setting for this.
        dispatcher._cache._guard_against_spurious_io_errors = lambda: suppress(OSError)
        return cast(_Function, dispatcher)

    return compiled


def zeros(size: int) -> Integers:
    """A work array, to be passed to a kernel as an argument."""
    if COMPILED:
        # Unlike `numpy.zeros` this touches every page now, which is cheaper than one at a time during a search.
        return cast(Integers, import_module("numpy").full(size, 0, dtype="int64"))
    return [0] * size


def integers(values: Iterable[int]) -> Integers:
    """A filled array. As a global of a kernel's module it is compiled in, read-only, and must stay under 1 MB."""
    if COMPILED:
        return cast(Integers, import_module("numpy").array(list(values), dtype="int64"))
    return list(values)


def _listen_for_compilation() -> None:
    event = import_module("numba.core.event")

    def on_start(_listener: object, _event: object) -> None:
        if _announcements:
            _announcements.pop()()

    methods = {"on_start": on_start, "on_end": lambda _listener, _event: None}
    event.register("numba:compile", type("Announcer", (event.Listener,), methods)())


if COMPILED:
    _listen_for_compilation()
