"""The manual's examples are run, and its lists are held to the definitions.

In a `console` block, `...` stands for any lines, and a command must succeed unless `$ echo $?` shows another status.
"""

import doctest
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

import tallyhand
from tallyhand.records.preference import keys as preference
from tallyhand.records.problems import CODES
from tallyhand.records.rule_choice.presets import PRESETS
from tallyhand.records.scopone import keys as scopone
from tallyhand.rules.house_rules import settings, spelt
from tallyhand.rules.preference import conventions
from tests.conftest import COMMAND
from tests.records_by_hand import SAMPLES

ROOT = SAMPLES.parent
PAGES = {
    file.relative_to(ROOT).as_posix(): file.read_text(encoding="utf-8")
    for pattern in ("*.md", "docs/*.md", "benchmarks/*.md", "tuning/*.md", "play/**/*.md")
    for file in sorted(ROOT.glob(pattern))
}


def blocks(language):
    found = [
        (name, block) for name, text in PAGES.items() for block in re.findall(f"```{language}\n(.*?)```", text, re.S)
    ]
    return [pytest.param(name, block, id=f"{name}-{number}") for number, (name, block) in enumerate(found)]


@pytest.fixture
def typed(run, tmp_path, monkeypatch):
    """What a line prints in a folder that has the manual's files. Only a pipe needs a shell, and a new process."""
    for folder in ("sample_games", "docs"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for text in PAGES.values():
        for whole, name in re.findall(r"```yaml\n(# (\S+\.yaml)\n.*?)```", text, re.S):
            (tmp_path / name).write_text(whole, encoding="utf-8")
    monkeypatch.setenv("PATH", str(Path(COMMAND[0]).parent), prepend=os.pathsep)
    monkeypatch.setenv("PYTHONUTF8", "1")

    def output(line, status=0):
        if os.name == "nt" and re.search("^echo '|python3", line):
            pytest.skip("the example is for Unix")
        if " | " in line:
            done = subprocess.run(line, shell=True, capture_output=True, encoding="utf-8")
            assert done.returncode == status, done.stderr
            return done.stdout
        command, _, file = line.partition(" > ")
        program, *arguments = shlex.split(command)
        assert program == "tallyhand"
        printed = run(*arguments, status=status).stdout
        if file:
            (tmp_path / file).write_text(printed, encoding="utf-8")
        return "" if file else printed

    return output


@pytest.mark.parametrize(("page", "block"), blocks("console"))
def test_a_command_prints_what_the_manual_shows(typed, page, block):
    assert block.startswith("$ ")
    for command, shown, status in re.findall(r"\$ (.*)\n((?:(?!\$ ).*\n)*)(?:\$ echo \$\?\n(\d+)\n)?", block):
        pattern = "".join("(?:.*\n)*" if line == "..." else re.escape(line) + "\n" for line in shown.splitlines())
        printed = typed(command, int(status or 0))
        assert re.fullmatch(pattern, printed), printed


@pytest.mark.parametrize(("page", "block"), [each for each in blocks("sh") if each.values[1].startswith("tallyhand")])
def test_a_command_that_the_manual_gives_succeeds(typed, page, block):
    for line in block.splitlines():
        typed(line)


@pytest.mark.parametrize(("page", "block"), [each for each in blocks("yaml") if each.values[1].startswith("game:")])
def test_a_record_in_the_manual_has_no_problem(page, block):
    expected = ["unfinished-deal"] if "leader:" in block else []
    assert [problem.code for problem in tallyhand.check(*tallyhand.loads(block))] == expected


@pytest.mark.parametrize(("page", "block"), blocks("pycon"))
def test_the_library_example(page, block, monkeypatch):
    monkeypatch.chdir(ROOT)
    example = doctest.DocTestParser().get_doctest(block, {}, page, page, 0)
    assert doctest.DocTestRunner().run(example).failed == 0


def test_the_example_of_a_new_convention():
    [example] = blocks("python")
    exec(example.values[1], names := dict(vars(conventions)))
    tricks, consolation = conventions.Whists(10, ""), conventions.Whists(2, "")
    defence = conventions.Defence({1: tricks}, 2, 3, True, consolation, True)
    assert names["hospitable"](defence) == [(1, tricks), (1, consolation), (3, consolation)]


def test_the_manual_shows_the_drawing_of_today(typed):
    drawing = typed("tallyhand score sample_games/preference-classic.yaml --svg -")
    assert drawing == (ROOT / "docs" / "pulka.svg").read_text(encoding="utf-8")


def test_every_problem_code_is_in_the_manual():
    rows = [
        f"| `{name}`{' (warning)' * (code.severity == 'warning')} | {code.meaning} | {code.advice} |"
        for name, code in CODES.items()
    ]
    assert re.findall(r"^\| `.*", PAGES["docs/problems.md"], re.M) == rows


def test_every_switch_is_on_its_games_page():
    presets = [settings(rules) for rules in PRESETS.values() if rules.game == "Preference"]
    for name in presets[0]:
        assert f"| `{name}` | {' | '.join(spelt(each[name]) for each in presets)} |" in PAGES["docs/preference.md"]
    for name, default in settings(PRESETS["scopone"]).items():
        assert f"| `{name}` | `{spelt(default)}` |" in PAGES["docs/scopone.md"]


def test_every_key_is_in_the_manual():
    forms = [scopone.RecordForm, scopone.DealForm, scopone.Counts, scopone.Expect]
    forms += [preference.RecordForm, preference.DealForm, preference.SheetForm, preference.Expect]
    assert [key for form in forms for key in form.keys if f"`{key}`" not in PAGES["docs/records.md"]] == []


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", PAGES[page]):
        file = (ROOT / page).parent / target if target else ROOT / page
        headings = re.findall("^#+ (.*)", file.read_text(encoding="utf-8", errors="replace"), re.M)
        assert not anchor or anchor in [each.lower().replace(" ", "-") for each in headings], (target, anchor)
