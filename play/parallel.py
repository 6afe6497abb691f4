"""An ordered, lazy map over worker processes, in bounded memory.

Functions, items and results must pickle. The maps are generators: close one that is not read to its end
(`contextlib.closing`), and its workers end at once.
"""

from collections.abc import Callable, Generator, Iterable
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


class WorkerError(Exception):
    """A worker process could not start, or died."""


def ordered_map(
    function: Callable[[Item], Result], items: Iterable[Item], jobs: int = 1, batch: int = 1
) -> Generator[Result, None, None]:
    """`map`, on up to `jobs` processes that take `batch` items at a time; in this process for one job.

    An exception of the function is raised in its turn, after the results of all earlier items.
    """
    return _map(partial(_as_it_is, function), items, jobs, batch, tidy=False)


def ordered_map_with(
    setup: Callable[[], AbstractContextManager[Callable[[Item], Result]]],
    items: Iterable[Item],
    jobs: int = 1,
    batch: int = 1,
) -> Generator[Result, None, None]:
    """`ordered_map` for a function that holds something, such as running bots.

    Each worker enters `setup()` once to get its function, and leaves it however the map ends.
    """
    return _map(setup, items, jobs, batch, tidy=True)


def _as_it_is(function: Callable[[Item], Result]) -> AbstractContextManager[Callable[[Item], Result]]:
    return nullcontext(function)


def _map(
    setup: Callable[[], AbstractContextManager[Callable[[Item], Result]]],
    items: Iterable[Item],
    jobs: int,
    batch: int,
    tidy: bool,
) -> Generator[Result, None, None]:
    if jobs <= 1:
        with setup() as function:
            for item in items:
                yield function(item)
    else:
        # One job does not pay for importing multiprocessing.
        from tallyhand.play.workers import Workers

        with Workers(setup, jobs, tidy) as workers:
            yield from workers.map(items, batch)
