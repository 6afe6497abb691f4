"""The file of a game in progress loses nothing, whoever else writes to it and whatever stops the writer."""

import errno
import gzip
import os
import subprocess
import sys
import time

import pytest

from tallyhand.library.saving import KeptFileError, change, create, read_text
from tests.conftest import unix_only

WRITER = """
import sys
from tallyhand.library.saving import change
print(flush=True)
sys.stdin.readline()
for n in range(int(sys.argv[3])):
    change(sys.argv[1], None, lambda text: f"{text}{sys.argv[2]}-{n}\\n")
    print(n, flush=True)
"""


@pytest.fixture
def file(tmp_path):
    """Nothing may be left beside it."""
    path = tmp_path / "game.yaml"
    path.write_bytes(b"old\n")
    yield path
    assert not list(tmp_path.glob(".*"))


def writer(file, name, lines):
    command = [sys.executable, "-c", WRITER, file, name, str(lines)]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    process.stdout.readline()
    return process


def start(process):
    process.stdin.write(b"\n")
    process.stdin.flush()


@pytest.mark.parametrize(
    ("mark", "encoding", "named"),
    [
        ("", "utf-8", None),
        ("", "utf-8", "cp1251"),
        ("", "cp1251", "cp1251"),
        ("", "utf-16-be", "utf-16"),
        *(("\ufeff", each, "cp1251") for each in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")),
    ],
)
def test_the_encoding_and_the_line_ends_stay(file, mark, encoding, named):
    text = "a: Вера\r\nb: 1\r"
    file.write_bytes((mark + text).encode(encoding))
    assert read_text(str(file), named) == text
    assert change(str(file), named, lambda old: old + "Глеб") == text + "Глеб"
    assert file.read_bytes() == (mark + text + "Глеб").encode(encoding)


@pytest.mark.parametrize(
    ("data", "named", "cause"),
    [
        (gzip.compress(b"a: 1"), None, "compressed"),
        (b"#" * (8 * 1024 * 1024 + 1), None, "8 MB"),
        ("Вера".encode("cp1251"), None, "--encoding"),
        ("Вера".encode("cp1251"), "cp1251", "has no '♠'"),
        (b"a", "nonesuch", "nonesuch"),
    ],
    ids=["gzip", "big", "unnamed", "lacking", "unknown"],
)
def test_a_refusal_changes_nothing(file, data, named, cause):
    file.write_bytes(data)
    with pytest.raises(KeptFileError, match=cause):
        change(str(file), named, lambda text: text + "♠")
    assert file.read_bytes() == data


def test_only_a_writable_regular_file_is_kept(file):
    file.chmod(0o444)
    for path, cause in ((file, "read-only"), (file.parent, "regular file"), (file.with_name("x"), "No such file")):
        with pytest.raises(KeptFileError, match=cause):
            change(str(path), None, str.upper)


@unix_only
def test_a_link_is_followed_and_the_mode_stays(file):
    link = file.with_name("link")
    link.symlink_to(file)
    file.chmod(0o640)
    change(str(link), None, str.upper)
    assert (link.is_symlink(), file.read_text(), file.stat().st_mode & 0o777) == (True, "OLD\n", 0o640)


def test_the_error_of_an_edit_is_its_own(file):
    with pytest.raises(ValueError, match="invalid literal"):
        change(str(file), None, int)
    assert file.read_text() == "old\n"


def test_a_full_disk_changes_nothing(file, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(KeptFileError, match="No space"):
        change(str(file), None, str.upper)
    with pytest.raises(KeptFileError, match="No space"):
        create(str(file.with_name("new")), "a")
    assert (file.read_text(), list(file.parent.iterdir())) == ("old\n", [file])


@pytest.mark.parametrize("refuses_the_old", [False, True])
def test_what_an_editor_saves_meanwhile_is_kept(file, refuses_the_old):
    def edit(text):
        if text == "old\n":
            file.write_bytes(b"odd\n")
            if refuses_the_old:
                raise ValueError
        return text + "new\n"

    assert change(str(file), None, edit) == file.read_text() == "odd\nnew\n"


def test_a_new_file_replaces_none(file):
    create(str(file.with_name("new")), "Вера\n")
    assert file.with_name("new").read_bytes() == "Вера\n".encode()
    with pytest.raises(KeptFileError, match="exists"):
        create(str(file), "new")
    assert file.read_text() == "old\n"


def test_writers_at_once_all_get_in(file):
    writers = [writer(file, name, 20) for name in "abc"]
    for each in writers:
        start(each)
    for each in writers:
        each.communicate()
    assert sorted(file.read_text().split()) == sorted(["old", *(f"{name}-{n}" for name in "abc" for n in range(20))])


@pytest.mark.parametrize("seconds", [0.003, 0.011, 0.029])
def test_a_killed_writer_loses_no_confirmed_line(file, seconds):
    process = writer(file, "a", 10**6)
    start(process)
    time.sleep(seconds)
    process.kill()
    confirmed = len(process.communicate()[0].split())
    lines = change(str(file), None, str).split()[1:]
    assert lines == [f"a-{n}" for n in range(len(lines))]
    assert len(lines) - confirmed in (0, 1)


def test_the_wait_for_a_turn_has_an_end(file, monkeypatch):
    monkeypatch.setattr("tallyhand.library.saving._SECONDS_TO_WAIT", 0)
    with pytest.raises(KeptFileError, match="folder locked"):
        change(str(file), None, lambda _: change(str(file), None, str.upper))
    assert file.read_text() == "old\n"
