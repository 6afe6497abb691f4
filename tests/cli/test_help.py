import json
import os
import shlex
import subprocess

import pytest

import tallyhand
from tallyhand.cli.main import COMMANDS
from tallyhand.records.problems import CODES
from tallyhand.records.rule_choice.presets import SWITCHES
from tests.conftest import COMMAND
from tests.records_by_hand import SAMPLES


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_every_help_ends_with_an_example(run, command):
    assert run(*command.split(), "--help").stdout.splitlines()[-1].strip().startswith(f"tallyhand {command}".strip())


def test_the_version(run):
    assert run("--version").stdout == f"tallyhand {tallyhand.__version__}\n"


def test_a_misspelt_command_gets_a_suggestion(run):
    assert "Did you mean 'score'?" in run("scroe", status=2).stderr


def test_rules_lists_every_switch_and_a_preset_its_own(run):
    listed = run("rules").stdout
    assert all(f"\n{name} " in listed for name in SWITCHES)
    assert json.loads(run("rules", "Leningrad", "--format", "json").stdout)["presets"]["leningrad"]["scale"] == 2
    assert "did you mean 'sochi'" in run("rules", "soci", status=2).stderr


def test_every_code_is_explained(run):
    assert all(run("rules", "--explain", code).stdout.startswith(code) for code in CODES)


@pytest.mark.parametrize("file", sorted(SAMPLES.glob("*.yaml")), ids=lambda file: file.stem)
def test_new_prints_every_sample(run, file):
    game, name = file.stem.split("-", 1)
    assert run("new", game, "--sample", name).stdout_bytes == file.read_bytes()
    assert name in run("new", game, "--list").stdout


def test_new_alone_prints_a_record_that_scores(run):
    assert "Who pays whom" in run("score", "-", stdin=run("new", "preference").stdout).stdout
    assert "the samples are" in run("new", "scopone", "--sample", "evening", status=2).stderr


def test_schema_prints_json(run):
    assert json.loads(run("schema").stdout)["required"] == ["game"]


@pytest.mark.parametrize(
    ("shell", "typed", "offered"),
    [
        ("bash", "s", ["serve", "score", "standings", "solve", "simulate", "schema"]),
        ("bash", "score --preset l", ["leningrad"]),
        ("bash", "compare --convention g", ["greedy", "gentleman"]),
        ("bash", "compare --conventions greedy,g", ["greedy,gentleman"]),
        ("bash", "compare --vary aid = off,", ["off,passers", "off,anyone"]),
        ("zsh", "compare --vary preset=sochi,l", ["preset=sochi,leningrad"]),
        ("bash", "score --set am", ["amnesty=true", "amnesty=false"]),
        ("bash", "score --set clean", ["clean-all-pass=", "clean-dealer="]),
        ("bash", "score --set aid =", ["passers", "anyone", "off"]),
        ("bash", "score --set aid = p", ["passers"]),
        ("bash", "new scopone --sample m", ["match"]),
        ("bash", "simulate scopone --bots random,g", ["random,greedy"]),
        ("zsh", "score --set aid=p", ["aid=passers"]),
    ],
)
def test_completion(shell, typed, offered):
    words = {"COMP_WORDS": f"tallyhand {typed}", "COMP_CWORD": str(len(shlex.split(typed)))}
    lines = subprocess.check_output(
        COMMAND, env=os.environ | words | {"_TALLYHAND_COMPLETE": f"{shell}_complete"}, text=True
    ).split()
    assert ([line.removeprefix("plain,") for line in lines] if shell == "bash" else lines[1::3]) == offered
