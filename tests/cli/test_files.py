"""Files that are odd to read or to write, and CSV as a spreadsheet needs it."""

import codecs
import csv
import os
import subprocess
from xml.etree import ElementTree

import pytest

from tests.conftest import COMMAND, unix_only
from tests.records_by_hand import SAMPLES, sample

EVENING = sample("preference-evening")


@unix_only
@pytest.mark.parametrize(
    "line",
    [
        '"$0" score - --svg club/s.yaml --force < club/s.yaml',
        '"$0" score /dev/stdin --svg club/s.yaml --force < club/s.yaml',
        'cat club/s.yaml | "$0" score - --svg club/s.yaml --force',
        '"$0" score - --svg soft --force < hard',
        '"$0" score soft --svg hard --force',
        '"$0" score club --svg soft --force',
    ],
)
def test_a_drawing_never_replaces_its_record(tmp_path, line):
    (tmp_path / "club").mkdir()
    (file := tmp_path / "club" / "s.yaml").write_text(EVENING)
    (tmp_path / "soft").symlink_to(file)
    (tmp_path / "hard").hardlink_to(file)
    done = subprocess.run(["sh", "-c", line, *COMMAND], cwd=tmp_path, capture_output=True)
    assert (done.returncode, b"is the record itself" in done.stderr, file.read_text()) == (2, True, EVENING)


def test_a_drawing_replaces_an_older_drawing(process, tmp_path):
    for record in (EVENING.replace("Anna", "Olga"), EVENING):
        process("score", "-", "--svg", "s.svg", "--force", stdin=record.encode())
    assert "Anna" in (tmp_path / "s.svg").read_text(encoding="utf-8")


@unix_only
@pytest.mark.parametrize("command", ["score - --svg", "simulate scopone --deals 2 --save"])
def test_a_loop_of_links_cannot_be_written(process, tmp_path, command):
    (tmp_path / "loop").symlink_to("loop")
    done = process(*command.split(), "loop", "--force", stdin=EVENING.encode(), status=2)
    assert done.stderr == b"error: loop: Too many levels of symbolic links\n"


@pytest.mark.parametrize("name", ["\u0301", "\u1160"])
@pytest.mark.parametrize("record", ["preference-evening", "scopone-match"])
def test_a_name_of_no_width_can_be_drawn(run, name, record):
    drawing = run("score", "-", "--svg", "-", stdin=sample(record).replace("Anna", name)).stdout
    assert name in "".join(ElementTree.fromstring(drawing).itertext())


@unix_only
@pytest.mark.parametrize("command", ["check", "score"])
def test_a_pipe_in_a_folder_is_passed_over_with_a_note(run, tmp_path, command):
    (tmp_path / "game.yaml").write_text(EVENING)
    os.mkfifo(tmp_path / "pipe.yaml")
    assert "pipe.yaml is passed over" in run(command, ".").stderr
    assert run("check", "--quiet", ".").output == ""


@unix_only
def test_a_pipe_that_is_named_is_read(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe.yaml")
    with subprocess.Popen([*COMMAND, "check", pipe], stdout=subprocess.PIPE) as check:
        pipe.write_text(EVENING)
        assert check.stdout.read() == b"1 record in 1 file: no problems\n"


@pytest.mark.parametrize(
    "command",
    ["score {0} {0}", "compare {0}", "replay {0}", "solve {0} --deal 1", "simulate scopone --deals 2", "rules"],
)
def test_bom_puts_one_mark_before_the_csv(run, command):
    words = [*(word.format(SAMPLES / "preference-played.yaml") for word in command.split()), "--format", "csv"]
    assert run(*words, "--bom").stdout_bytes == codecs.BOM_UTF8 + run(*words).stdout_bytes


@pytest.mark.parametrize(("name", "cell"), [("a;=b", '"a;=b"'), ('a"b', '"a""b"')])
def test_a_cell_with_a_semicolon_or_a_quote_is_quoted(run, name, cell):
    shown = run("score", "-", "--total", "--format", "csv", stdin=EVENING.replace("Anna", f"'{name}'")).stdout
    assert f",{cell}," in shown
    assert name in [row["player"] for row in csv.DictReader(shown.splitlines())]
