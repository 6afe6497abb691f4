"""The pages in Russian and Italian are followed as a player would follow them."""

import re
import shlex

import pytest

from tallyhand.library.keeping import COMMANDS
from tests.cli.terminals import terminals
from tests.records_by_hand import SAMPLES


@pytest.fixture(params=["ru", "it"])
def page(request, tmp_path, monkeypatch):
    monkeypatch.setenv("TALLYHAND_LANG", request.param)
    monkeypatch.chdir(tmp_path)
    return (SAMPLES.parent / "docs" / f"{request.param}.md").read_text("utf-8")


@pytest.fixture
def terminal(tmp_path):
    yield from terminals(tmp_path, "keep")


def rows(page, table):
    """What stands in backticks in one of the tables."""
    return re.findall(r"^\| `(.*?)` \||\| `(tallyhand .*)` \|$", re.findall(r"(?m)(?:^\|.*\n)+", page)[table], re.M)


def test_the_evening_goes_as_it_is_shown(page, terminal, run):
    first, dialogue = "".join(re.findall("```text\n(.*?)```", page, re.S)).split("\n", 1)
    table = terminal(file := first.split()[-1])
    table.screen.resize(200, 80)
    for shown, prompt, typed in re.findall(r"((?:[^>\n]*\n)*)(.*>) ?(.*)\n", dialogue):
        lines = [" ".join(line.split()) for line in shown.splitlines() if line != "..."]
        table.until(prompt, lines[-1].split()[-1] if lines and not shown.endswith("...\n") else "")
        assert [line for line in lines if line not in " ".join(table.text.split())] == [], table.text
        table.type(typed, f"{prompt} {typed}".rstrip())
        table.screen.erase_in_display(1)
        table.press("\r")
    assert table.status() == 0

    for line, _ in rows(page, 0):
        run("add", file, line)
        run("undo", file)
    for _, command in rows(page, 2):
        run(*shlex.split(command)[1:], stdin="")


def test_every_command_of_the_prompt_is_listed(page):
    words = re.findall(r"`(\w+)", re.findall(r"(?m)(?:^\|.*\n)+", page)[1])
    assert set(map(COMMANDS.get, words)) >= set(COMMANDS.values())
