"""The manual's examples are run, and its lists are held to the definitions."""

import doctest
import os
import re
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
PAGES = {file.name: file.read_text(encoding="utf-8") for file in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])}


def blocks(language):
    found = [
        (name, block) for name, text in PAGES.items() for block in re.findall(f"```{language}\n(.*?)```", text, re.S)
    ]
    return [pytest.param(name, block, id=f"{name}-{number}") for number, (name, block) in enumerate(found)]


@pytest.fixture
def shell(tmp_path):
    (tmp_path / "sample_games").symlink_to(SAMPLES)
    for text in PAGES.values():
        for whole, name in re.findall(r"```yaml\n(# (\S+\.yaml)\n.*?)```", text, re.S):
            (tmp_path / name).write_text(whole, encoding="utf-8")
    env = os.environ | {"PATH": f"{Path(COMMAND[0]).parent}{os.pathsep}{os.environ['PATH']}", "PYTHONUTF8": "1"}
    return lambda line: subprocess.run(line, shell=True, cwd=tmp_path, env=env, capture_output=True, encoding="utf-8")


@pytest.mark.parametrize(("page", "block"), blocks("console"))
def test_a_command_prints_what_the_manual_shows(shell, page, block):
    command, shown = block.removeprefix("$ ").split("\n", 1)
    pattern = "".join("(?:.*\n)*" if line == "..." else re.escape(line) + "\n" for line in shown.splitlines())
    printed = shell(command).stdout
    assert re.fullmatch(pattern, printed), printed


@pytest.mark.parametrize(("page", "block"), [each for each in blocks("sh") if each.values[1].startswith("tallyhand")])
def test_a_command_that_the_manual_gives_runs(shell, page, block):
    assert [shell(line).returncode for line in block.splitlines()] == [0] * block.count("\n")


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


def test_the_readme_shows_the_drawing_of_today(shell):
    drawing = shell("tallyhand score sample_games/preference-classic.yaml --svg -").stdout
    assert drawing == (ROOT / "docs" / "pulka.svg").read_text(encoding="utf-8")


def test_every_problem_code_is_in_the_manual():
    rows = [
        f"| `{name}`{' (warning)' * (code.severity == 'warning')} | {code.meaning} | {code.advice} |"
        for name, code in CODES.items()
    ]
    assert re.findall(r"^\| `.*", PAGES["problems.md"], re.M) == rows


def test_every_switch_is_on_its_games_page():
    presets = [settings(rules) for rules in PRESETS.values() if rules.game == "Preference"]
    for name in presets[0]:
        assert f"| `{name}` | {' | '.join(spelt(each[name]) for each in presets)} |" in PAGES["preference.md"]
    for name, default in settings(PRESETS["scopone"]).items():
        assert f"| `{name}` | `{spelt(default)}` |" in PAGES["scopone.md"]


def test_every_key_is_in_the_manual():
    forms = [scopone.RecordForm, scopone.DealForm, scopone.Counts, scopone.Expect]
    forms += [preference.RecordForm, preference.DealForm, preference.SheetForm, preference.Expect]
    assert [key for form in forms for key in form.keys if f"`{key}`" not in PAGES["records.md"]] == []


def test_every_link_leads_somewhere():
    for page, text in PAGES.items():
        for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text):
            file = (ROOT if (ROOT / page).exists() else ROOT / "docs") / (target or page)
            headings = re.findall("^#+ (.*)", file.read_text(encoding="utf-8"), re.M)
            assert not anchor or anchor in [each.lower().replace(" ", "-") for each in headings], (page, anchor)
