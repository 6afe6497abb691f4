"""The processes behind `parallel`.

`concurrent.futures` cannot end a task that is running, nor let a worker clean up, so each worker here is a plain
process at the end of a pipe.
"""

import multiprocessing
import pickle
import signal
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, suppress
from itertools import count, islice
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from typing import Any, TypeAlias

from tallyhand.play import signals
from tallyhand.play.parallel import WorkerError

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
        with signals.postponed():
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
            with theirs, signals.postponed(), signals.blocked():
                process.start()
                self._processes[ours] = process
        except OSError as error:
            raise WorkerError(f"a worker process cannot start: {error.strerror}") from None
        return ours


def _work(setup: Setup, pipe: Connection, parents_end: Connection, tidy: bool) -> None:
    # A forked worker holds both ends, and would never see the parent close its own.
    parents_end.close()
    # What a terminal sends to all of us is for the parent to act on.
    for number in set(signals.ENDING) - {signal.SIGTERM}:
        signal.signal(number, signal.SIG_IGN)
    # Compiled code does not run handlers, so a worker with nothing to clean up is better off without one.
    signal.signal(signal.SIGTERM, _leave if tidy else signal.SIG_DFL)
    signals.unblock()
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
