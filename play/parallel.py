"""An ordered, lazy map over worker processes, in bounded memory.

Functions, items and results must pickle. The maps are generators: close one that is not read to its end
(`contextlib.closing`), and its workers end at once.
"""

import multiprocessing
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from functools import partial
from itertools import count, islice
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from typing import Any, TypeAlias, TypeVar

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

        with Workers(setup, jobs, tidy) as workers:
            yield from workers.map(items, batch)


# MERGED The signals that end a process, and keeping them for later while another process is started or stopped.

ENDING = (signal.SIGINT, signal.SIGTERM) if sys.platform == "win32" else (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


@contextmanager
def postponed() -> Iterator[None]:
    """A handler of these signals runs when the block ends, rather than in the middle of it."""
    with ExitStack() as arrived, ExitStack() as handlers:
        if threading.current_thread() is threading.main_thread():  # no handler ever runs in another
            for number in ENDING:
                if callable(handler := signal.getsignal(number)):
                    handlers.callback(signal.signal, number, handler)
                    signal.signal(number, lambda sent, _frame: arrived.callback(signal.raise_signal, sent))
        yield


@contextmanager
def blocked() -> Iterator[None]:
    """A process that is started in here gets none of these signals until it calls `unblock`. Windows has no means."""
    with ExitStack() as restore:
        if sys.platform != "win32":
            restore.callback(
                signal.pthread_sigmask, signal.SIG_SETMASK, signal.pthread_sigmask(signal.SIG_BLOCK, ENDING)
            )
        yield


def unblock() -> None:
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, ENDING)


# MERGED The processes behind `parallel`.
# MERGED `concurrent.futures` cannot end a task that is running, nor let a worker clean up, so each worker here is a plain
# MERGED process at the end of a pipe.

Setup: TypeAlias = Callable[[], AbstractContextManager[Callable[[Any], Any]]]
Outcome: TypeAlias = tuple[list[Any], Exception | None]
"""The results of a batch, as far as it got, and what stopped it."""

_AHEAD = 8
"""Batches for each worker that may be started before the consumer has had the oldest."""
_GRACE = 10.0
"""Seconds that workers get to clean up before they are killed."""
_MOST_ON_WINDOWS = 60
"""There `wait` takes at most 63 handles, some of which Python keeps for itself."""


class Workers:
    """Up to `jobs` processes, started as they are needed. With `tidy` they leave their setup when they are ended."""

    def __init__(self, setup: Setup, jobs: int, tidy: bool) -> None:
        self._setup, self._tidy = setup, tidy
        self._jobs = min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs
        self._processes: dict[Connection, multiprocessing.Process] = {}
        self._busy: dict[Connection, int] = {}

    def __enter__(self) -> "Workers":
        return self

    def __exit__(self, *_: object) -> None:
        with postponed():
            for pipe, process in self._processes.items():
                if pipe in self._busy:
                    process.terminate()
                pipe.close()
            deadline = time.monotonic() + _GRACE
            for process in self._processes.values():
                process.join(max(0, deadline - time.monotonic()))
                process.kill()
                process.join()

    def map(self, items: Iterable[Any], batch: int) -> Iterator[Any]:
        source = iter(items)
        batches = enumerate(iter(lambda: list(islice(source, batch)), []))
        done: dict[int, Outcome] = {}
        for due in count():
            self._collect(done, timeout=0)
            self._hand_out(batches, len(done))
            while due not in done:
                if not self._busy:
                    return
                self._collect(done, timeout=None)
                self._hand_out(batches, len(done))
            results, error = done.pop(due)
            yield from results
            if error is not None:
                raise error

    def _hand_out(self, batches: Iterator[tuple[int, list[Any]]], waiting: int) -> None:
        # Only an idle worker is written to, so neither end of a pipe can wait for the other to read.
        room = min(self._jobs, _AHEAD * self._jobs - waiting) - len(self._busy)
        for number, items in islice(batches, max(room, 0)):
            pipe = next((pipe for pipe in self._processes if pipe not in self._busy), None) or self._start()
            self._busy[pipe] = number
            with suppress(OSError):  # A dead worker is reported when its answer is read.
                pipe.send(items)

    def _collect(self, done: dict[int, Outcome], timeout: float | None) -> None:
        ready = wait(list(self._busy), timeout) if self._busy else []
        for pipe in [pipe for pipe in self._busy if pipe in ready]:
            try:
                outcome = pipe.recv()
            except (EOFError, OSError):
                process = self._processes[pipe]
                process.join(_GRACE)
                outcome = [], WorkerError(f"a worker process died (exit status {process.exitcode})")
            done[self._busy.pop(pipe)] = outcome

    def _start(self) -> Connection:
        try:
            if sys.platform != "win32" and multiprocessing.get_start_method() != "fork":
                resource_tracker.ensure_running()  # now, because starting it unblocks the signals
            ours, theirs = multiprocessing.Pipe()
            process = multiprocessing.Process(target=_work, args=(self._setup, theirs, ours, self._tidy), daemon=True)
            with theirs, postponed(), blocked():
                process.start()
                self._processes[ours] = process
        except OSError as error:
            raise WorkerError(f"a worker process cannot start: {error.strerror}") from None
        return ours


def _work(setup: Setup, pipe: Connection, parents_end: Connection, tidy: bool) -> None:
    # A forked worker holds both ends, and would never see the parent close its own.
    parents_end.close()
    # What a terminal sends to all of us is for the parent to act on.
    for number in set(ENDING) - {signal.SIGTERM}:
        signal.signal(number, signal.SIG_IGN)
    # Compiled code does not run handlers, so a worker with nothing to clean up is better off without one.
    signal.signal(signal.SIGTERM, _leave if tidy else signal.SIG_DFL)
    unblock()
    with ExitStack() as stack, suppress(EOFError, OSError):
        function = None
        while True:
            items, results, failure = pipe.recv(), [], None
            try:
                function = function or stack.enter_context(setup())
                for item in items:
                    results.append(function(item))
            except Exception as error:
                failure = _portable(error)
            pipe.send((results, failure))


def _leave(*_: object) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    sys.exit()


def _portable(error: Exception) -> Exception:
    try:
        pickle.loads(pickle.dumps(error))
    except Exception:
        return WorkerError(f"a worker process failed: {error!r}")
    return error
