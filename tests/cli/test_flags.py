"""No flag is dropped without a word."""

import shlex

import click
import pytest

from tallyhand.cli.main import COMMANDS, tallyhand
from tests.records_by_hand import SAMPLES

FILES = {name: shlex.quote(str(SAMPLES / f"preference-{name}.yaml")) for name in ("evening", "played")}
HAND = "--contract 7 --tricks 7,2,1"


def words(line):
    return shlex.split(line.format(**FILES))


@pytest.mark.parametrize("name", COMMANDS)
def test_any_flag_with_an_empty_value_is_wrong_usage(run, name):
    options = [each for each in tallyhand.get_command(None, name).params if isinstance(each, click.Option)]
    for flag in [option.opts[0] for option in options if not option.is_flag]:
        for arguments in ([flag, ""], [f"{flag}= "], [flag, ","]):
            assert f"{flag} is given an empty value" in run(name, *arguments, status=2).stderr


@pytest.mark.parametrize(
    ("line", "idle", "flag"),
    [
        ("score {evening} --svg -", "--format json", "--format"),
        ("score {evening} --svg -", "--total", "--total"),
        ("score {evening} --svg -", "--force", "--force"),
        ("score {evening}", "--force", "--force"),
        ("score {evening}", "--bom", "--bom"),
        ("score {evening} --preset sochi", "--preset rostov", "--preset"),
        ("score {evening} --set convention=greedy", "--set Convention=gentleman", "--set convention"),
        ("score {evening} --convention greedy", "--set convention=gentleman", "--convention"),
        (f"score {HAND}", "--encoding cp1251", "--encoding"),
        (f"compare {HAND}", "--jobs 2", "--jobs"),
        ("compare --simulate 2 --bots simple", "--encoding cp1251", "--encoding"),
        ("replay {played}", "--step", "--step"),
        ("solve {played} --deal 1", "--stake 2", "--stake"),
        ("simulate scopone --deals 2 --save -", "--format csv", "--format"),
        ("simulate scopone --deals 2", "--force", "--force"),
        ("simulate scopone --deals 2", "--deals 4", "--deals"),
        ("check {evening} -j1", "--jobs=2", "--jobs"),
        ("check {evening} --quiet", "--format json", "--format"),
        ("check {evening} -j2", "--set napola=true", "--set napola"),
        ("new scopone --list", "--sample match", "--sample"),
        ("rules --explain", "sochi", "sochi"),
    ],
)
def test_a_flag_that_changes_nothing_is_named_in_a_note(run, line, idle, flag):
    command, *arguments = words(line)
    without, given = run(command, *arguments), run(command, *idle.split(), *arguments)
    [note] = set(given.stderr.splitlines()) - set(without.stderr.splitlines())
    assert (given.stdout, note.startswith("note: "), flag in note) == (without.stdout, True, True)


@pytest.mark.parametrize(
    "line",
    [
        "score {evening} --preset sochi --preset sochi --set convention=greedy --set convention=Greedy",
        "score {evening} --svg sheet.svg --force --format csv --bom",
        "check {evening} --ignore bad-encoding --ignore unknown-key --preset sochi",
    ],
)
def test_flags_that_all_count_get_no_note(run, line):
    assert "--" not in run(*words(line)).stderr


@pytest.mark.parametrize(
    "line",
    [
        "score --pile 7D --pile KH",
        "score --contract 7 --tricks 7 --tricks 2 --whisters 1",
        f"score {HAND} --players 4 --talon AS --talon AH",
        "simulate scopone --bots greedy --bots random",
    ],
)
def test_a_list_given_in_parts_is_wrong_usage(run, line):
    assert "give it once, with the whole list" in run(*words(line), status=2).stderr
