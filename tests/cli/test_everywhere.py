"""What holds of every command, tested on the real process."""

import csv
import io
import json
import os
import re
import select
import signal
import subprocess
import sys
import time
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.conftest import COMMAND, unix_only
from tests.records_by_hand import SAMPLES, preference, sample

PLAYED = SAMPLES / "preference-played.yaml"
ASCII = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
NAMES = {
    "Anna": "=1+1",
    "Boris": "<b>a|b*",
    "Vera": "\x1b[31m\x9bV\u202e\nx",
    "Bruno": "@cmd",
    "Carla": "<b>a|b*",
    "Dario": "-\x1b]0;x\x07",
}


def with_odd_names(text):
    return re.sub("|".join(NAMES), lambda name: json.dumps(NAMES[name[0]]), text)


def on_a_terminal(*arguments, keys=b"", env=None):
    """All that reaches an 80-column terminal. The keys are typed one for each prompt."""
    child, terminal = pytest.importorskip("pty").fork()
    if not child:
        environment = {key: value for key, value in os.environ.items() if key != "NO_COLOR"}
        os.execve(
            COMMAND[0], [*COMMAND, *map(str, arguments)], environment | {"TERM": "xterm", "COLUMNS": "80"} | (env or {})
        )
    screen, typed = b"", 0
    while select.select([terminal], [], [], 60)[0]:
        try:
            screen += (more := os.read(terminal, 1 << 16))
        except OSError:
            break
        if not more:
            break
        if typed < min(len(keys), screen.count(b"q: quit")):
            time.sleep(0.2)  # what is typed before the terminal is in raw mode is thrown away
            typed += os.write(terminal, keys[typed : typed + 1])
    os.close(terminal)
    os.waitpid(child, 0)
    return screen.decode()


@pytest.mark.parametrize("output_format", ["table", "json", "csv", "markdown"])
@pytest.mark.parametrize(
    "command", ["score", "score --total", "compare", "compare --total", "replay --hands --review", "solve --table"]
)
def test_text_from_a_record_stays_text(run, command, output_format):
    records = with_odd_names(f"{sample('preference-played')}---\n{sample('scopone-played')}")
    shown = run(*command.split(), "-", "--format", output_format, stdin=records).stdout
    assert not re.search("[\0-\t\x0b-\x1f\x7f-\x9f\u202e]", shown)
    if output_format == "json":
        assert json.dumps(NAMES["Vera"]) in json.dumps([json.loads(line) for line in shown.splitlines()])
    if output_format == "csv":
        cells = [cell for row in csv.reader(io.StringIO(shown)) for cell in row]
        assert "'=1+1" in cells
        assert [cell for cell in cells if re.match("[=+@-]", cell) and not re.fullmatch(r"-[\d.]+", cell)] == []
    if output_format == "markdown":
        assert ("&lt;b&gt;a\\|b\\*" in shown, "<b>" in shown, "a|b" in shown) == (True, False, False)


def test_text_stays_text_in_a_drawing_and_in_problems(run):
    drawing = ElementTree.fromstring(
        run("score", "-", "--svg", "-", stdin=with_odd_names(sample("preference-played"))).stdout
    )
    assert NAMES["Boris"] in list(drawing.itertext())
    for output_format in ("text", "github", "json"):
        report = run(
            "check", "-", "--format", output_format, stdin=with_odd_names(preference("declarer: Olga")), status=1
        ).stdout
        assert ("\x1b" in report, "\x9b" in report, report.count("\n") <= 2) == (False, False, True)


@unix_only
@pytest.mark.parametrize("command", ["check --jobs 2 -", "simulate scopone --deals 9999999 --jobs 2 --save -"])
def test_ctrl_c_ends_quietly_with_all_its_workers(command):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, *command.split()], start_new_session=True, **pipes) as process:
        if "check" in command:
            process.stdin.write(f"{preference('contract: 5H')}#{'-' * 2000}\n---\n".encode() * 500)
            process.stdin.flush()
        process.stdout.read(1)
        os.killpg(process.pid, signal.SIGINT)
        assert (process.communicate(timeout=30)[1], process.returncode) == (b"", 130)


@unix_only
@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no device that is always full")
@pytest.mark.parametrize("command", [f"score {PLAYED}", f"check {PLAYED}", "new scopone", "--help"])
def test_a_full_disk_is_said_in_one_line(command):
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([*COMMAND, *command.split()], stdout=full, stderr=subprocess.PIPE)
    assert (done.stderr, done.returncode) == (b"error: cannot write the output: No space left on device\n", 2)


@unix_only
def test_a_file_that_cannot_be_finished_leaves_the_old_one_whole(tmp_path):
    (file := tmp_path / "games.yaml").write_text("old")
    command = ["sh", "-c", 'ulimit -f 8; exec "$@"', "sh", *COMMAND, "simulate", "scopone", "--save", file, "--force"]
    done = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"})
    assert (done.returncode, done.stderr) == (2, f"error: {file}: File too large\n".encode())
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("games.yaml", "old")]


@unix_only
def test_a_read_only_folder_can_be_read_and_is_refused_for_writing(tmp_path):
    (tmp_path / "game.yaml").write_text(sample("scopone-match"))
    # Root may write anywhere, so it gives that up once the program, which may lie in its home, is loaded.
    code = (
        "import os, sys, tallyhand.cli.main as m\n"
        "import tallyhand.cli.pages.drawing, tallyhand.cli.output.files as f\n"
        "m.tallyhand.main(['score', 'game.yaml'], standalone_mode=False)\n"
        "os.getuid() or os.setuid(65534)\n"
        "sys.argv[1:] = ['score', 'game.yaml', '--svg', 'sheet.svg']\n"
        "m.main()"
    )
    tmp_path.chmod(0o555)
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True)
    tmp_path.chmod(0o755)
    assert (done.returncode, done.stderr) == (2, b"error: sheet.svg: Permission denied\n")
    assert (b"win the match" in done.stdout, len(list(tmp_path.iterdir()))) == (True, 1)


@unix_only
def test_closed_streams_are_no_trouble():
    assert (
        subprocess.run(["sh", "-c", 'exec "$@" >&- <&-', "sh", *COMMAND, "new", "scopone"], capture_output=True).stderr
        == b""
    )


def test_an_ascii_locale_loses_no_name(process, tmp_path):
    record = sample("preference-played").replace("Anna", "Аня").encode()
    assert "Аня pays" in process("score", "-", stdin=record, env=ASCII).stdout.decode()
    (file := tmp_path / "game.yaml").write_bytes(record)
    assert "\\u0410\\u043d\\u044f pays" in on_a_terminal("score", file, env=ASCII)
    assert json.loads(on_a_terminal("score", file, "--format", "json", env=ASCII))["players"][0] == "Аня"


def test_suits_have_signs_and_colour_only_where_they_can(process):
    assert "\x1b[31m7♦\x1b[0m" in on_a_terminal("replay", PLAYED)
    without_colour = on_a_terminal("replay", PLAYED, env={"NO_COLOR": "1"})
    assert ("7♦" in without_colour, "\x1b" in without_colour) == (True, False)
    assert on_a_terminal("replay", PLAYED, env=ASCII).isascii()
    assert re.fullmatch(b"[ -~\n]*", process("replay", PLAYED).stdout)


def test_on_a_terminal_a_problem_shows_its_line_and_check_its_progress(tmp_path):
    (file := tmp_path / "game.yaml").write_text(preference("declarer: Anna, contract: 11H"))
    screen = on_a_terminal("check", file, env={"NO_COLOR": "1"})
    assert f"     5 |   - {{declarer: Anna, contract: 11H}}\r\n       | {' ' * 31}^^^\r\n" in screen
    assert "records checked: 1" in screen


def test_step_waits_for_a_key_after_each_play():
    screen = on_a_terminal("replay", PLAYED, "--step", keys=b"  q")
    assert (screen.count("q: quit"), "takes it (1)" in screen, "takes it (2)" in screen) == (3, True, False)


def test_scoring_and_checking_do_not_pay_for_the_solver():
    for command in (f"score {PLAYED}", f"check {PLAYED}", f"replay {PLAYED}", "simulate scopone --deals 2", "--help"):
        imports = subprocess.run(
            [sys.executable, "-v", "-m", "tallyhand", *command.split()], capture_output=True, text=True
        ).stderr
        assert ("import 'click'" in imports, re.findall(r"import '(?:numba|numpy|[\w.]*kernel)'", imports)) == (
            True,
            [],
        )
