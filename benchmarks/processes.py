"""Whole processes, timed and weighed."""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

TALLYHAND = str(Path(sys.executable).with_name("tallyhand"))

# A child's peak starts from the size of the process that forked it, so a small one stands in between.
_WEIGH = (
    "import os, sys; pid = os.posix_spawn(sys.argv[2], sys.argv[2:], os.environ); _, status, used = os.wait4(pid, 0); "
    "os.write(int(sys.argv[1]), f'{os.waitstatus_to_exitcode(status)} {used.ru_maxrss} {used.ru_utime + used.ru_stime}'"
    ".encode())"
)


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    output: bytes


def run(*command: object, status: int = 0, stdin: str = "", environment: dict[str, str] | None = None) -> Run:
    """A command that must end with this status."""
    with TemporaryFile() as report:
        start = time.perf_counter()
        done = subprocess.run(
            [sys.executable, "-I", "-S", "-c", _WEIGH, str(report.fileno()), *map(str, command)],
            input=stdin.encode(),
            capture_output=True,
            env=os.environ | (environment or {}),
            pass_fds=[report.fileno()],
            check=True,
        )
        seconds = time.perf_counter() - start
        ended, peak, cpu_seconds = os.pread(report.fileno(), 100, 0).split()
    if int(ended) != status:
        raise RuntimeError(f"{command} ended with {int(ended)}: {(done.stdout + done.stderr)[-500:]!r}")
    return Run(seconds, float(cpu_seconds), int(peak) / (1 << 20 if sys.platform == "darwin" else 1 << 10), done.stdout)
