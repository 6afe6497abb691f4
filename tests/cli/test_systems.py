"""What differs between Unix and Windows, on the real process. `make test-windows` runs these in two code pages."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from threading import Timer

import pytest

from tallyhand.cli.commands import new
from tallyhand.library.saving import KeptFileError, change, replacing
from tallyhand.library.shell import at_home, matching, quoted
from tests.conftest import COMMAND, python_bot, windows_only
from tests.records_by_hand import SAMPLES, preference, sample

RECORD = preference(rules="sochi")


@pytest.fixture
def record(tmp_path):
    (tmp_path / "k.yaml").write_text(RECORD)
    return tmp_path / "k.yaml"


def in_the_shell(line, folder):
    """That is cmd.exe on Windows, and sh elsewhere."""
    env = os.environ | {"PATH": str(Path(COMMAND[0]).parent) + os.pathsep + os.environ["PATH"]}
    done = subprocess.run(line, shell=True, cwd=folder, env=env, input="", capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize(
    ("encoding", "flags"),
    [
        ("utf-8", ()),
        ("utf-8-sig", ()),
        ("utf-16", ()),
        ("cp866", ("--encoding", "cp866")),
        ("utf-8", ("--encoding", "cp1251")),
    ],
)
def test_piped_lines_are_read_as_files_are(process, record, encoding, flags):
    process("keep", record, *flags, stdin="# вечер\r\njoins Глеб\r\n".encode(encoding))
    assert "{joins: Глеб}" in record.read_text(encoding="utf-8")


def test_a_piped_line_in_an_encoding_that_is_not_named_is_refused(process, record):
    done = process("keep", record, stdin="joins Глеб\r\n".encode("cp1251"), status=1)
    assert (b"[bad-encoding]" in done.stderr, record.read_text()) == (True, RECORD)


def test_piped_moves_are_read_as_files_are(run):
    words = "play", "preference", "--preset", "sochi", "--seed", 1, "--bots", "simple"
    assert "> пас\n" in run(*words, stdin="пас\r\n".encode("utf-16")).stdout


def test_a_piped_line_is_answered_before_the_next_is_there(record):
    with subprocess.Popen([*COMMAND, "keep", record], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as keep:
        keep.stdin.write(b"Anna 7H pass\r\n")
        keep.stdin.flush()
        assert any(b"Anna plays 7H" in line for line in keep.stdout)
        keep.communicate()
    assert keep.returncode == 0


def test_the_null_device_is_no_terminal(tmp_path):
    null = dict.fromkeys(("stdin", "stdout"), subprocess.DEVNULL)
    done = subprocess.run([*COMMAND, "keep", tmp_path / "k.yaml"], stderr=subprocess.PIPE, timeout=60, **null)
    assert (done.returncode, b"there is no terminal" in done.stderr) == (2, True)


@pytest.mark.parametrize("output_format", ["table", "markdown", "json", "csv"])
def test_output_to_a_pipe_is_utf8(process, output_format):
    text = sample("preference-evening").replace("Anna", "Niccolò").replace("Boris", "Глеб")
    words = "score", "-", "Niccolò и Глеб.yaml", "--format", output_format
    code_page = {"PYTHONIOENCODING": "cp1251"} if os.name == "posix" else {}
    done = process(*words, stdin=text.encode(), env=code_page, status=2)
    for printed in (done.stdout, done.stderr):
        assert ("Niccolò" in printed.decode(), "Глеб" in printed.decode()) == (True, True)


def test_a_path_with_brackets_is_itself(process, tmp_path):
    (tmp_path / "g1.yaml").write_text(RECORD)
    assert b"cannot read g[1].yaml" in process("score", "g[1].yaml", status=2).stderr
    (tmp_path / "g[1].yaml").write_text(RECORD)
    assert process("score", "g[1].yaml").stdout.startswith(b"g[1].yaml")


def test_a_pattern_that_fits_no_name_is_a_missing_file(run):
    assert "cannot read *.yaml: No such file" in run("score", "*.yaml", status=2).stderr


def test_a_word_that_is_no_path_is_not_expanded(process, record):
    process("add", record, "Anna", "7H", "pass", "note", "*", "~", "%PATH%", "$PATH")
    assert "* ~ %PATH% $PATH" in record.read_text()


def test_patterns_and_the_home_folder_are_expanded_in_paths(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    for name in ("b.yaml", "a.yaml", "c.yml"):
        (tmp_path / name).write_text(RECORD)
    printed = in_the_shell("tallyhand score *.yaml ~/?.yml && tallyhand add ~/c.yml Anna 7H pass", tmp_path)
    assert (re.findall(r"\w\.ya?ml$", printed, re.M), "plays 7H" in printed) == (["a.yaml", "b.yaml", "c.yml"], True)


def test_only_a_star_a_question_mark_and_a_lone_tilde_stand_for_something(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("g[1].yaml", "g1.yaml", "~"):
        Path(name).touch()
    assert (matching("g[1].*"), matching("h*"), at_home("~"), at_home("~g")) == (["g[1].yaml"], ["h*"], "~", "~g")


@pytest.mark.parametrize("flags", ["--notation italian", "--set primiera=off", "--sample match", "--list"])
def test_a_sample_does_not_depend_on_its_line_ends(run, tmp_path, monkeypatch, flags):
    printed = []
    monkeypatch.setattr(new, "files", lambda _package: tmp_path / "samples")
    shutil.copytree(SAMPLES, tmp_path / "samples")
    for ending in ("\n", "\r\n"):
        for file in (tmp_path / "samples").rglob("*.yaml"):
            file.write_text(file.read_text(encoding="utf-8"), encoding="utf-8", newline=ending)
        printed.append(run("new", "scopone", *flags.split()).stdout_bytes)
    assert printed[0] == printed[1]


@pytest.mark.parametrize(
    ("words", "file", "written"),
    [("add k.yaml Anna 7H pass", "k.yaml", "7H"), ("score k.yaml --svg k.svg --force", "k.svg", "<svg")],
)
def test_a_file_is_replaced_though_another_program_reads_it_for_a_moment(run, record, words, file, written):
    Path(file).touch()
    Timer(1, Path(file).open().close).start()  # noqa: SIM115
    run(*words.split())
    assert written in Path(file).read_text(encoding="utf-8")


@windows_only
def test_a_record_is_read_though_another_program_has_it_to_itself_for_a_moment(record):
    import _winapi

    held = _winapi.CreateFile(str(record), _winapi.GENERIC_READ, 0, 0, _winapi.OPEN_EXISTING, 0, 0)
    Timer(0.5, _winapi.CloseHandle, [held]).start()
    assert "SOCHI" in change(str(record), None, str.upper)


@windows_only
def test_nothing_is_checked_while_its_holder_may_still_save(record):
    held, was_free = record.open("a"), []
    Timer(0.5, held.close).start()
    with replacing(record, lambda: was_free.append(held.closed)) as draft:
        draft.write("new")
    assert (was_free, record.read_text()) == ([True], "new")


@windows_only
def test_the_wait_for_a_file_has_an_end(record, monkeypatch):
    monkeypatch.setattr("tallyhand.library.saving._SECONDS_IN_USE", 0.1)
    with record.open(), pytest.raises(KeptFileError, match="Permission denied"):
        change(str(record), None, str.lower)
    assert (list(record.parent.iterdir()), record.read_text()) == ([record], RECORD)


@pytest.mark.parametrize("name", ["партия.yaml", "Anna's game & (1), again.yaml"])
def test_the_command_that_play_prints_goes_on_in_the_shell(run, tmp_path, name):
    printed = run("play", "scopone", "--bots", "greedy", "--save", tmp_path / name, stdin="m1").stdout
    assert "Your play" in in_the_shell(printed.splitlines()[-1], tmp_path)


@pytest.mark.parametrize("word", ["Anna B=Аня", 'Ivan "Ace" K=Ivan', r"a\=b=c", "a|b;c"])
def test_a_quoted_word_reaches_a_program_as_it_was(tmp_path, word):
    line = f'{quoted(sys.executable)} -c "import sys; print(ascii(sys.argv[1:]))" {quoted(word)}'
    assert in_the_shell(line, tmp_path).strip() == ascii([word])


@pytest.mark.parametrize("svg", ["new.yaml", "club/../new.yaml", "NEW.YAML", "new.yaml."])
def test_a_drawing_never_replaces_a_new_record(run, svg):
    Path("club").mkdir()
    Path("new.yaml").touch()
    is_the_record = Path(svg).exists()
    Path("new.yaml").unlink()
    run("keep", "new.yaml", "--game", "scopone", "--svg", svg, "--force", status=2 if is_the_record else 0)
    assert is_the_record or Path("new.yaml").read_text().startswith("game:")


def test_a_drawing_never_replaces_its_record_under_another_name(run, record):
    Path("other").hardlink_to(record)
    assert "is the record itself" in run("keep", record, "--svg", "other", "--force", status=2).stderr


def test_workers_and_a_program_play_in_a_folder_with_a_russian_name(process, tmp_path):
    (folder := tmp_path / "наш клуб").mkdir()
    bot = python_bot(shutil.copy(SAMPLES.parent / "docs/examples/first_legal_bot.py", folder / "мой бот.py"))
    process("simulate", "scopone", "--bots", f"{bot},greedy", "--deals", 4, "--jobs", 2, "--save", folder / "игры.yaml")
    assert b"in 1 file: no problems" in process("check", folder, "--jobs", 2).stdout


@pytest.mark.parametrize("command", ["score {}", "check {} --format json", "simulate scopone --deals 999 -j2 --save -"])
def test_a_closed_pipe_ends_quietly(record, command):
    record.write_text(f"{sample('preference-classic')}---\n" * 100 if "score" in command else "a: b\n---\n" * 5000)
    words = [word.format(record) for word in command.split()]
    with subprocess.Popen([*COMMAND, *words], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.read(1)
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@windows_only
def test_a_name_that_windows_forbids_is_no_closed_pipe(process, record):
    assert process("score", record, "--svg", "a?.svg", status=2).stderr.startswith(b"error: a?.svg: ")
