"""The signals that end a process, and keeping them for later while another process is started or stopped."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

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
