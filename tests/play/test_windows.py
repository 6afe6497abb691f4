"""What Windows needs, as far as mocks can show it."""

import errno
import subprocess
import sys
from contextlib import nullcontext
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from tallyhand.cli import main
from tallyhand.play import bots, parallel


@pytest.fixture(autouse=True)
def windows(monkeypatch):
    for module in (main, bots, parallel):
        monkeypatch.setattr(module, "sys", SimpleNamespace(**vars(sys) | {"platform": "win32"}))


@pytest.mark.parametrize(("file", "status"), [(None, 141), ("a?.svg", 2)])
def test_an_invalid_argument_on_standard_output_is_a_closed_pipe(monkeypatch, file, status):
    monkeypatch.setattr(main, "tallyhand", Mock(**{"main.side_effect": OSError(errno.EINVAL, "Invalid", file)}))
    for name, stand_in in {"tidy_on_signals": nullcontext, "gc": Mock(), "terminal": Mock()}.items():
        monkeypatch.setattr(main, name, stand_in)
    main.sys.stdout = main.sys.stderr = Mock()
    with pytest.raises(SystemExit) as ended:
        main.main()
    assert (ended.value.code, main.terminal.complain.called) == (status, status == 2)


def test_no_more_workers_are_started_than_can_be_waited_for(monkeypatch):
    waited_for = []

    def wait(pipes, timeout):
        waited_for.append(len(pipes))
        return pipes

    monkeypatch.setattr(parallel, "wait", wait)
    monkeypatch.setattr(parallel.Workers, "_start", lambda _: Mock(recv=lambda: (["done"], None)))
    assert list(parallel.Workers(Mock(), jobs=256, tidy=False).map(range(300), batch=1)) == ["done"] * 300
    assert max(waited_for) == 60


def test_a_bot_gets_a_group_of_its_own_and_is_ended_with_its_children(monkeypatch):
    system = Mock(CREATE_NEW_PROCESS_GROUP=512, TimeoutExpired=subprocess.TimeoutExpired)
    system.Popen.return_value = Mock(pid=7, poll=lambda: None)
    monkeypatch.setattr(bots, "subprocess", system)
    monkeypatch.setattr(bots, "Thread", Mock())
    monkeypatch.setattr(bots, "os", Mock())
    bots.Program(r"exec:py bots\mine.py").close()
    started = system.Popen.call_args
    assert (started.args, started.kwargs["creationflags"]) == ((r"py bots\mine.py",), 512)
    assert system.run.call_args.args == (["taskkill", "/F", "/T", "/PID", "7"],)
