import os
import subprocess
import sys
from inspect import getsource

import pytest

from tallyhand.play import compiling
from tests.records_by_hand import SAMPLES

pytestmark = pytest.mark.skipif(not compiling.CAN_COMPILE, reason="this run is in plain Python")
forks = pytest.mark.skipif(os.name != "posix", reason="needs fork")

KERNEL = """
from tallyhand.play import compiling
from tallyhand.play.compiling import Integers
compiling.listener = compiling.Listener(lambda: print("compiling"), lambda error: print(type(error).__name__))
FACTORS = (1, 2)

@compiling.kernel
def double(n):
    return FACTORS[1] * n

@compiling.entry
def power(calls: Integers, n: int) -> int:
    calls[0] += 1
    return double(power(calls, n - 1)) if n else 1

calls = compiling.zeros(1)
"""
COMPILED = "import small; print(small.compiling.compile_now('small'), small.power(small.calls, 5))"
TOGETHER = f"import numba, os; child = os.fork(); {COMPILED}; child and os.wait()"
COLD, WARM = ["compiling", "True", "32"], ["True", "32"]


@pytest.fixture
def python(tmp_path):
    """The words that a program prints, in a folder with the kernel `small`."""
    (tmp_path / "small.py").write_text(KERNEL)
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("NUMBA_", "XDG_"))}

    def words(program, **environment):
        command = [sys.executable, "-c", program]
        done = subprocess.run(command, cwd=tmp_path, env=inherited | environment, capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout.split()

    return words


def test_a_search_starts_plain_and_goes_on_compiled_with_the_same_arrays(python):
    program = """
import itertools, sys, small
small.compiling.perf_counter = itertools.count(0, 0.4 * small.compiling.PATIENCE).__next__
for _ in range(5):
    small.power(small.calls, 0)
    print("numba" in sys.modules)
print(*small.calls)
"""
    assert python(program) == ["False", "False", "False", "compiling", "True", "True", "5"]


@forks
def test_of_processes_that_start_together_only_one_compiles(python):
    assert sorted(python(TOGETHER)) == sorted(COLD + WARM)


def cut_short(content):
    return content[: len(content) // 2]


def blanked_within(content):
    """Such a file still unpickles, and its machine code would be run."""
    start = content.find(b"ELF") + 64
    return content[:start] + bytes(200) + content[start + 200 :]


@forks
def test_a_damaged_cache_is_compiled_anew_and_heals(python):
    """Each run is forked from a process that has loaded Numba, but no kernel."""
    program = f"""
import os, pathlib, tallyhand.play.numba_build, numba
numba.njit(lambda: 0)()

def run(pattern="nothing", damage=None):
    for file in pathlib.Path().rglob(pattern):
        file.write_bytes(damage(file.read_bytes()))
    if not os.fork():
        {COMPILED}
        os._exit(0)
    os.wait()

{getsource(cut_short)}
{getsource(blanked_within)}
run()
run("*.nbi", cut_short)
run("*.nbc", blanked_within)
run("*.[ns][be]*", lambda _: b"garbage")
run()
"""
    assert python(program, PYTHONUNBUFFERED="1") == COLD * 4 + WARM


def test_a_cache_folder_that_cannot_be_written_is_no_error(python, tmp_path):
    # A file where the folder should be stops even the superuser, whom permissions do not.
    (blocked := tmp_path / "__pycache__").touch()
    assert python(COMPILED, HOME=str(blocked)) == COLD
    assert not list(tmp_path.rglob("*.nbi"))


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on the size of files")
def test_a_full_disk_is_no_error(python):
    assert python(f"import numba, resource; resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)); {COMPILED}") == COLD


def test_without_numba_or_with_its_compiler_off_the_search_is_plain(python):
    assert python(f"import sys; sys.modules['numba'] = sys.modules['numpy'] = None; {COMPILED}") == ["False", "32"]
    assert python(COMPILED, NUMBA_DISABLE_JIT="1") == ["False", "32"]


def test_with_a_numba_that_cannot_load_its_library_solve_answers_and_says_why(process, tmp_path):
    (tmp_path / "llvmlite.py").write_text("raise OSError('no libllvmlite.so')")
    (tmp_path / "sitecustomize.py").write_text("from tallyhand.play import compiling; compiling.PATIENCE = 0")
    command = "solve", SAMPLES / "preference-puzzle.yaml"
    broken = process(*command, env={"PYTHONPATH": str(tmp_path)})
    assert broken.stderr.strip() == b"note: searching in plain Python, because Numba does not work: no libllvmlite.so"
    assert broken.stdout == process(*command).stdout


def test_numba_still_heeds_its_undocumented_option_not_to_count_references():
    import numba

    from tallyhand.play.numba_build import OPTIONS

    def counts_references(**options):
        [code] = numba.njit("int64(int64[::1])", **options)(lambda work: work[0]).inspect_llvm().values()
        return "NRT_decref" in code

    assert (counts_references(), counts_references(**OPTIONS)) == (True, False)
