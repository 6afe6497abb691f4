import multiprocessing
import os
import signal
import subprocess
import sys
import time
from contextlib import closing
from itertools import count, islice

import pytest

from tallyhand.play.parallel import WorkerError, ordered_map
from tests.conftest import unix_only

SCRIPT = """
import multiprocessing, os, sys, time
from contextlib import closing, contextmanager
from functools import partial
from tallyhand.play.parallel import ordered_map_with

@contextmanager
def setup(both):
    both.wait()  # so that neither takes all the items
    try:
        yield time.sleep
    finally:
        os.write(1, b"tidied\\n")

if __name__ == "__main__":
    multiprocessing.set_start_method(sys.argv[1])
    try:
        together = partial(setup, multiprocessing.Barrier(2))
        with closing(ordered_map_with(together, [0, 0, *map(float, sys.argv[2:])], jobs=2)) as results:
            for _ in results:
                os.write(1, b"result\\n")
    except KeyboardInterrupt:
        pass
"""
METHODS = multiprocessing.get_all_start_methods()


def start(tmp_path, *arguments):
    (tmp_path / "script.py").write_text(SCRIPT)
    command, pipe = [sys.executable, tmp_path / "script.py", *arguments], subprocess.PIPE
    return subprocess.Popen(command, stdout=pipe, stderr=pipe, bufsize=0, start_new_session=True)


@pytest.mark.parametrize(("jobs", "batch"), [(1, 1), (2, 1), (3, 7), (2, 500)])
def test_results_come_in_the_order_of_the_items(jobs, batch):
    assert list(ordered_map(str, range(200), jobs, batch)) == [str(n) for n in range(200)]
    assert list(ordered_map(str, [], jobs, batch)) == []


def test_one_job_runs_in_this_process():
    assert list(ordered_map(lambda _: os.getpid(), [0])) == [os.getpid()]


def test_items_and_results_may_be_larger_than_a_pipe():
    assert list(ordered_map(str.upper, ["a" * 10**6] * 5, jobs=2)) == ["A" * 10**6] * 5


def test_a_slow_item_does_not_let_the_others_pile_up():
    numbers = count()
    with closing(ordered_map(time.sleep, (0 if n else 0.3 for n in numbers), jobs=2)) as results:
        next(results)
    assert next(numbers) <= 20


def test_workers_end_when_the_consumer_stops():
    with closing(ordered_map(time.sleep, [0, 0, 600, 600], jobs=2)) as results:
        list(islice(results, 2))
        assert len(multiprocessing.active_children()) == 2
    assert not multiprocessing.active_children()


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_error_comes_after_the_results_before_it(jobs):
    results = ordered_map(int, "01234x678y", jobs, batch=3)
    assert list(islice(results, 5)) == [0, 1, 2, 3, 4]
    with pytest.raises(ValueError, match="'x'"):
        next(results)
    assert not multiprocessing.active_children()


def test_a_worker_that_dies_is_an_error_and_no_hang():
    with pytest.raises(WorkerError, match="exit status 3"):
        list(ordered_map(os._exit, [3] * 50, jobs=2))


@unix_only
def test_each_worker_leaves_its_setup_at_the_end(tmp_path):
    out, err = start(tmp_path, METHODS[0], "0").communicate(timeout=60)
    assert (out.split(), err) == ([b"result"] * 3 + [b"tidied"] * 2, b"")


@unix_only
@pytest.mark.parametrize("method", METHODS)
def test_ctrl_c_ends_busy_workers_quietly_and_lets_them_clean_up(tmp_path, method):
    process = start(tmp_path, method, "600", "600")
    assert [process.stdout.readline(), process.stdout.readline()] == [b"result\n"] * 2
    os.killpg(process.pid, signal.SIGINT)
    assert process.communicate(timeout=60) == (b"tidied\ntidied\n", b"")


@unix_only
def test_workers_clean_up_and_end_even_if_their_parent_is_killed(tmp_path):
    process = start(tmp_path, METHODS[0], "0.2", "0.2")
    assert [process.stdout.readline(), process.stdout.readline()] == [b"result\n"] * 2
    process.kill()
    assert process.communicate(timeout=60) == (b"tidied\ntidied\n", b"")


def test_a_command_without_workers_imports_nothing_for_them(process):
    done = process("score", "--contract", 7, "--tricks", "7,2,1", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert b"tallyhand.cli.ending" in done.stderr
    assert [name for name in (b"multiprocessing", b"concurrent", b"pebble") if name in done.stderr] == []
