"""The switch between plain and compiled search kernels.

A kernel is written once, on integers below 2**63, global tuples of them and the arrays made here, and allocates
nothing. It starts as plain Python, because loading Numba takes longer than most searches. With the extra `fast`, a
process that has searched for `PATIENCE` seconds goes on in compiled code, on the same arrays. Numba notices a change
only in a kernel's own file, so after editing a file that it imports, touch that one too.
"""

import os
import sys
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, MutableSequence
from functools import cache, wraps
from importlib.util import find_spec
from time import perf_counter
from types import FunctionType
from typing import Any, NamedTuple, TypeAlias, TypeVar, cast

Integers: TypeAlias = MutableSequence[int]
"""A work array."""

CAN_COMPILE = os.environ.get("TALLYHAND_PLAIN", "0") in ("", "0") and find_spec("numba") is not None
PATIENCE = 1.0
"""Seconds of plain search: a little more than it takes to load Numba and a cached kernel."""

_Function = TypeVar("_Function", bound=Callable[..., Any])


class Listener(NamedTuple):
    compiling: Callable[[], None] = lambda: None
    """Called before kernels are compiled, rather than read from the cache."""
    failed: Callable[[Exception], None] = lambda _error: None
    """Called if Numba does not work, so that the search stays plain."""


listener = Listener()
_kernels: dict[str, dict[Callable[..., Any], bool]] = defaultdict(dict)
"""By module, each with whether it is compiled for its annotations, rather than for what its callers pass."""
_entries: dict[object, str] = {}
"""Each with its module."""
_plain_seconds = 0.0


def kernel(function: _Function) -> _Function:
    """Mark a function that other kernels call."""
    _kernels[function.__module__][function] = False
    return function


def typed_kernel(function: _Function) -> _Function:
    """Mark a kernel that is compiled just once, as one that calls itself must be.

    It must pass itself no bare integer literal, or Numba crashes on reading it back from the cache.
    """
    _kernels[function.__module__][function] = True
    return function


def entry(function: _Function) -> _Function:
    """Mark a kernel that ordinary code calls. Keep a call short: neither the switch nor Ctrl-C can cut into it."""
    module, name = function.__module__, function.__name__

    @wraps(typed_kernel(function))
    def switching(*arguments: Any) -> Any:
        global _plain_seconds
        if _plain_seconds >= PATIENCE and (kernels := compiled(module)):
            return kernels[name](*arguments)
        before, start = _plain_seconds, perf_counter()
        result = function(*arguments)
        _plain_seconds = before + perf_counter() - start  # an entry within an entry counts once
        return result

    _entries[switching] = module
    return cast(_Function, switching if CAN_COMPILE else function)


@cache
def compiled(module: str) -> dict[str, Any]:
    """The compiled kernels of an imported module, by name; none if Numba is missing or does not work."""
    if not CAN_COMPILE:
        return {}
    try:
        from tallyhand.play.numba_build import build  # Numba is slow to load, and may be missing

        functions = ((name, each) for name, each in vars(sys.modules[module]).items() if isinstance(each, FunctionType))
        borrowed = {
            name: compiled(home)[name] for name, each in functions if (home := _entries.get(each, module)) != module
        }
        return build(_kernels[module], borrowed, listener.compiling)
    except Exception as error:  # a broken installation can raise anything, and plain Python gives the same answers
        listener.failed(error)
        return {}


def skip_plain_start() -> None:
    """For work that is known to be long: the first search is compiled, here and in workers that are forked later."""
    global _plain_seconds
    _plain_seconds = PATIENCE


def compile_now(module: str) -> bool:
    """Skip the plain start, and load this module's kernels. The result says whether they are compiled."""
    skip_plain_start()
    return bool(compiled(module))


def integers(values: Iterable[int]) -> Integers:
    """A work array, to be passed to a kernel. Plain Python is quicker on a list, which compiled code cannot share."""
    return array("q", values) if CAN_COMPILE else list(values)


def zeros(size: int) -> Integers:
    return array("q", [0]) * size if CAN_COMPILE else [0] * size
