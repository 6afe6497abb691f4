"""How a command ends: its exit statuses, and by a signal only after workers, bots and drafts are cleared away."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum
from threading import Timer
from typing import TextIO

from tallyhand.play.parallel import ENDING


class Status(IntEnum):
    FINE = 0
    RECORD_ERROR = 1
    USAGE = 2
    """Wrong usage, or a path that cannot be read or written."""
    INTERRUPTED = 130
    PIPE_CLOSED = 141


class _Ended(SystemExit):
    """Unwinds the stack. The event loop of a prompt would swallow any other exception but `KeyboardInterrupt`."""


@contextmanager
def tidy_on_signals() -> Iterator[None]:
    """SIGTERM and SIGHUP end the block as an exception would, and then the process as they would have."""
    received, unwinding = 0, False

    def unwind(number: int, _frame: object) -> None:
        nonlocal received, unwinding
        if not unwinding:  # a second signal must not cut the clearing short
            received, unwinding = number, True
            # The terminal may be gone, or the reader of a pipe may never read again.
            silence(sys.stdout)
            silence(sys.stderr)
            raise _Ended

    def send_again(dropped: "sys.UnraisableHookArgs") -> None:
        """Python drops an exception that is raised in a finalizer or a callback from C, of which Numba has many."""
        nonlocal unwinding
        if dropped.exc_type not in (_Ended, KeyboardInterrupt):
            sys.__unraisablehook__(dropped)
            return
        unwinding = False
        Timer(0.05, signal.raise_signal, [received or signal.SIGINT]).start()

    sys.unraisablehook = send_again
    for number in ENDING:
        if signal.getsignal(number) is signal.SIG_DFL:  # under nohup, a hang-up stays ignored
            signal.signal(number, unwind)
    try:
        yield
    finally:
        unwinding = True
        if received:
            signal.signal(received, signal.SIG_DFL)
            signal.raise_signal(received)


def silence(stream: TextIO) -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
