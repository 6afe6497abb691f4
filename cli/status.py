"""Exit statuses."""

from enum import IntEnum


class Status(IntEnum):
    FINE = 0
    RECORD_ERROR = 1
    USAGE = 2
    """Wrong usage, or a path that cannot be read or written."""
    INTERRUPTED = 130
    PIPE_CLOSED = 141
