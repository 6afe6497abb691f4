"""However a command is ended, it leaves nothing behind."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path
from tempfile import mkdtemp

import pytest

from tests.conftest import COMMAND, python_bot, unix_only

pytestmark = unix_only
# It holds a pipe open for as long as it lives, and neither answers nor heeds the end of its input.
STUBBORN = (
    "import time; held = open('held', 'w'); input(); print(file=held, flush=True); time.sleep(60); held.write('alive')"
)
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


def python(program):
    return subprocess.run([sys.executable, "-c", program], timeout=60, **PIPES)


def ended(folder, jobs, send, number):
    """What a simulation printed, its status, what its bots wrote after their end was due, and the files left."""
    os.mkfifo(folder / "held")
    bot = python_bot("-S", "-c", STUBBORN)
    command = [*COMMAND, "simulate", "scopone", "--bots", bot, "--jobs", str(jobs), "--save", "games.yaml"]
    with (
        subprocess.Popen(command, cwd=folder, start_new_session=True, **PIPES) as process,
        (folder / "held").open() as held,
    ):
        for _ in range(jobs):
            held.readline()
        send(process.pid, number)
        return (
            process.communicate(timeout=60),
            process.returncode,
            held.read(),
            [file.name for file in folder.iterdir()],
        )


def test_a_signal_ends_workers_and_bots_and_leaves_no_draft(tmp_path):
    """All ways at once, since each spends most of its time waiting for its bot."""
    statuses = {signal.SIGTERM: -15, signal.SIGHUP: -1, signal.SIGINT: 130}
    ways = list(product((1, 2), (os.kill, os.killpg), statuses))
    with ThreadPoolExecutor(4) as pool:
        found = pool.map(lambda way: ended(Path(mkdtemp(dir=tmp_path)), *way), ways)
    assert dict(zip(ways, found, strict=True)) == {way: ((b"", b""), statuses[way[2]], "", ["held"]) for way in ways}


def test_under_nohup_a_hang_up_stays_ignored():
    program = """
import signal
from tallyhand.cli.ending import tidy_on_signals
signal.signal(signal.SIGHUP, signal.SIG_IGN)
with tidy_on_signals():
    signal.raise_signal(signal.SIGHUP)
    print("went on")
"""
    assert python(program).stdout == b"went on\n"


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_that_lands_in_a_finalizer_is_not_lost(number):
    program = f"""
import signal, time, weakref
from tallyhand.cli.ending import tidy_on_signals
with tidy_on_signals():
    weakref.finalize(set(), signal.raise_signal, {int(number)})
    for _ in range(3000):
        time.sleep(0.01)
"""
    assert python(program).returncode == -number


@pytest.mark.parametrize("method", ["fork", "spawn", "forkserver"])
def test_ctrl_c_while_a_worker_starts_is_neither_lost_nor_noisy(method):
    program = f"""
import multiprocessing, os, signal
from tallyhand.play.parallel import ordered_map

def start(process, start=multiprocessing.Process.start):
    start(process)
    os.kill(process.pid, signal.SIGINT)
    os.kill(os.getpid(), signal.SIGINT)

multiprocessing.set_start_method({method!r})
multiprocessing.Process.start = start
try:
    print(list(ordered_map(str, [1], jobs=2)))
except KeyboardInterrupt:
    print("interrupted", multiprocessing.active_children())
"""
    done = python(program)
    assert (done.stdout, done.stderr) == (b"interrupted []\n", b"")
