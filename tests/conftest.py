import gc
import os
import shlex
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

from tallyhand.cli.main import tallyhand
from tallyhand.cli.output import terminal
from tallyhand.library.language import ENGLISH

settings.register_profile("quick", derandomize=True, database=None, deadline=None, max_examples=60)
settings.register_profile("fuzz", database=None, deadline=2000, max_examples=20_000)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))

# The tests write their files in the default encoding. The workers of pytest inherit this, and the commands do not.
os.environ["PYTHONUTF8"] = "1"

COMMAND = [str(Path(sysconfig.get_path("scripts"), "tallyhand"))]
SHARED = Path(os.environ.get("TALLYHAND_SHARED", Path(__file__).resolve().parents[2] / "shared"))
unix_only = pytest.mark.skipif(os.name != "posix", reason="needs the signals, links, devices or shell of Unix")
windows_only = pytest.mark.skipif(os.name != "nt", reason="see 'make test-windows'")


def pytest_collection_finish():
    """As the command does: searching for cycles among thousands of tests would take a good part of the run."""
    gc.set_threshold(50_000)
    gc.freeze()


def python_bot(*arguments):
    """The name of a bot that is Python with these arguments."""
    join = shlex.join if os.name == "posix" else subprocess.list2cmdline
    return "exec:" + join([sys.executable, *map(str, arguments)])


@pytest.fixture(autouse=True)
def _in_english(monkeypatch):
    """Whatever the language of whoever runs the tests, or of the test before."""
    monkeypatch.delenv("TALLYHAND_LANG", raising=False)
    monkeypatch.setenv("LANGUAGE", "en")
    terminal.speak(ENGLISH)


@pytest.fixture(autouse=True)
def _in_the_systems_encoding(monkeypatch):
    monkeypatch.delenv("PYTHONUTF8")


@pytest.fixture(scope="session")
def cases():
    """The folder of reference cases, which is kept outside the repository."""
    if not (SHARED / "cases").is_dir():
        pytest.skip("the reference cases are not here; see TALLYHAND_SHARED in docs/architecture.md")
    return SHARED / "cases"


@pytest.fixture
def run(tmp_path, monkeypatch):
    """The command, within this process and in an empty folder. It must end with `status`."""
    monkeypatch.chdir(tmp_path)

    def invoke(*arguments, stdin=None, status=0):
        result = CliRunner().invoke(tallyhand, [str(each) for each in arguments], stdin, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return invoke


@pytest.fixture
def process(tmp_path):
    """The installed command, in an empty folder. It must end with `status`, and with no traceback."""

    def invoke(*arguments, stdin=b"", env=None, status=0):
        command = [*COMMAND, *map(str, arguments)]
        done = subprocess.run(command, input=stdin, capture_output=True, cwd=tmp_path, env=os.environ | (env or {}))
        assert (done.returncode, b"Traceback" in done.stderr) == (status, False), done.stderr
        return done

    return invoke
