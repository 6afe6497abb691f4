"""An ordered, lazy map over worker processes, in bounded memory.

Functions, items and results must pickle. The maps are generators: close one that is not read to its end
(`contextlib.closing`), and its workers end at once. Every command imports this module, so pebble and multiprocessing
are imported only where a worker needs them.
"""

import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from functools import cache, partial
from itertools import islice
from typing import Any, TypeAlias, TypeVar

from tallyhand.rules.wording import msg

Item = TypeVar("Item")
Result = TypeVar("Result")
_Setup: TypeAlias = Callable[[], Any]

ENDING = (signal.SIGINT, signal.SIGTERM) if sys.platform == "win32" else (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
_AHEAD = 8
"""Batches for each worker that may be started before the consumer has had the oldest."""
_GRACE = 10.0
"""Seconds that a worker gets to tidy up before it is killed."""


class WorkerError(Exception):
    """A worker process could not start, or died."""


def ordered_map(
    function: Callable[[Item], Result], items: Iterable[Item], jobs: int = 1, batch: int = 1
) -> Generator[Result, None, None]:
    """`map`, on up to `jobs` processes that take `batch` items at a time; in this process for one job.

    An exception of the function is raised in its turn, after the results of all earlier items.
    """
    return _map(partial(nullcontext, function), items, jobs, batch, tidy=False)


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


@contextmanager
def undisturbed() -> Iterator[None]:
    """An ending signal waits until the block is over. A worker that is started in it waits until it is ready."""
    with ExitStack() as arrived, ExitStack() as restore:
        if threading.current_thread() is threading.main_thread():  # no handler ever runs in another
            for number in ENDING:
                if callable(handler := signal.getsignal(number)):
                    restore.callback(signal.signal, number, handler)
                    signal.signal(number, lambda sent, _frame: arrived.callback(signal.raise_signal, sent))
        if sys.platform != "win32":
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, ENDING)
            restore.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
        yield


def _map(setup: _Setup, items: Iterable[Any], jobs: int, batch: int, tidy: bool) -> Generator[Any, None, None]:
    if jobs <= 1:
        with setup() as function:
            for item in items:
                yield function(item)
        return

    from concurrent.futures import wait
    from multiprocessing import Pipe, connection, get_start_method, resource_tracker

    import pebble

    source = iter(items)
    batches = iter(lambda: list(islice(source, batch)), [])
    if not (first := list(islice(batches, _AHEAD * jobs))):
        return
    if sys.platform != "win32" and get_start_method() != "fork":
        resource_tracker.ensure_running()  # now, because starting it lets the signals through
    pebble.CONSTS.sleep_unit, pebble.CONSTS.term_timeout = 0.03, _GRACE  # the first is how soon it notices a stop
    all_started, starting = Pipe(duplex=False)
    pool = pebble.ProcessPool(min(jobs, len(first)), initializer=_start, initargs=[setup, tidy, starting])
    try:
        with _pool_errors(), undisturbed():
            due = deque(pool.schedule(_work, [each]) for each in first)
        while due:
            while not wait([due[0]], 0.2).done:  # on Windows, Ctrl-C does not break a wait
                pass
            with _pool_errors():
                results, error = due.popleft().result()
            yield from results
            if error:
                raise error
            for each in islice(batches, 1):
                with _pool_errors():
                    due.append(pool.schedule(_work, [each]))
    finally:
        with undisturbed(), all_started:
            pool.stop()  # type: ignore[no-untyped-call]
            starting.close()
            connection.wait([all_started], _GRACE)  # one that is still starting would miss the pool's locks
            pool.join()


@contextmanager
def _pool_errors() -> Iterator[None]:
    try:
        yield
    except (OSError, RuntimeError) as error:
        if status := getattr(error, "exitcode", None):
            raise WorkerError(msg("a worker process died (exit status {status})", status=status)) from None
        raise WorkerError(msg("a worker process failed: {reason}", reason=error.__cause__ or error)) from None


# Within a worker

_held = ExitStack()
_function: _Setup
"""Its first call enters the setup, so that a failure there is that of an item."""


def _start(setup: _Setup, tidy: bool, starting: Any) -> None:
    from multiprocessing.util import Finalize

    global _function
    starting.close()
    _function = cache(lambda: _held.enter_context(setup()))
    Finalize(None, _tidy, exitpriority=0)  # a worker runs no `atexit`
    for number in ENDING:  # what a terminal sends to all of us is for the parent to act on
        signal.signal(number, signal.SIG_IGN)
    # Compiled code runs no handler, so a worker with nothing to tidy is better off without one.
    signal.signal(signal.SIGTERM, _leave if tidy else signal.SIG_DFL)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, ENDING)


def _work(items: list[Any]) -> tuple[list[Any], Exception | None]:
    """The results as far as they got, and what stopped them."""
    results = []
    try:
        for item in items:
            results.append(_function()(item))
    except Exception as error:
        return results, error
    return results, None


def _tidy() -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    _held.close()


def _leave(*_: object) -> None:
    _tidy()
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    signal.raise_signal(signal.SIGTERM)
