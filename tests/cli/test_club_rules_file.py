"""`--rules FILE`, and finding rules by the players' words."""

import json
from pathlib import Path

import pytest

from tallyhand.records.rule_choice.presets import PRESETS, SWITCHES
from tallyhand.records.rule_choice.spoken import GLOSSARY
from tests.records_by_hand import preference

DOCS = Path(__file__).resolve().parents[2] / "docs"
EXAMPLE = DOCS / "examples" / "tournament-leningrad.yaml"
HAND = "score", "--contract", "6H", "--tricks", "5", "--whisters", "1"


def rules_in_force(run, *flags, stdin=None):
    return json.loads(run(*flags, "--format", "json", stdin=stdin).stdout)["rules"]


def test_a_file_acts_as_preset_and_set_together_and_flags_go_on_top(run):
    Path("club.yaml").write_text("preset: leningrad\nconcede: 2\nten: whisted\n")
    flags = "--preset", "leningrad", "--set", "concede=2"
    assert rules_in_force(run, *HAND, "--rules", "club.yaml", "--set", "ten=checked") == rules_in_force(
        run, *HAND, *flags
    )


def test_a_file_with_no_preset_leaves_the_records_own(run):
    Path("club.yaml").write_text("concede: 2\n")
    rules = rules_in_force(run, "score", "-", "--rules", "club.yaml", stdin=preference(rules="rostov"))
    assert (rules["preset"], rules["concede"]) == ("rostov", 2)


@pytest.mark.parametrize("preset", PRESETS)
def test_written_rules_are_read_back(run, preset):
    change = "sums=fewest" if preset == "scopone" else "all-pass-exit=7,8"
    Path("club.yaml").write_text(written := run("rules", preset, "--set", change, "--format", "yaml").stdout)
    assert run("rules", "--rules", "club.yaml", "--format", "yaml").stdout == written
    assert written != run("rules", preset, "--format", "yaml").stdout


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("preset: sochi\nsacle: 2\n", "club.yaml:2:1: error: 'sacle'"),
        ("preset: sochi\nnapola: true\n", "club.yaml:2:9: error: 'napola' is no switch of Preference"),
        ("concede: [\n", "[bad-yaml]"),
        ("", "holds no rules"),
        ("ten: checked\n---\nten: whisted\n", "more than one set"),
    ],
)
def test_a_bad_file_is_wrong_usage(run, text, said):
    Path("club.yaml").write_text(text)
    result = run(*HAND, "--rules", "club.yaml", status=2)
    assert said in result.stderr
    assert not result.stdout


def test_the_example_says_that_it_is_one_and_bots_play_by_it(run):
    assert "Only an example" in EXAMPLE.read_text()
    run("simulate", "preference", "--rules", EXAMPLE, "--players", 4, "--deals", 30, "--seed", 1, "--save", "log.yaml")
    assert "dealer-whists: liable" in Path("log.yaml").read_text()
    run("check", "log.yaml")


@pytest.mark.parametrize(
    ("word", "switch"),
    [("Stalingrad", "six-spades-whist"), ("прикуп", "leave-talon"), ("settanta", "primiera"), ("amnesty", "amnesty")],
)
def test_a_switch_is_found_by_a_players_word(run, word, switch):
    found = run("rules", word).stdout
    assert f"\n{switch} " in found
    assert "\nhold " not in found


@pytest.mark.parametrize("term", GLOSSARY, ids=lambda term: term.spellings.split()[0])
def test_the_glossary_is_in_the_manual_and_names_real_switches(term):
    assert set(term.switches.split()) <= SWITCHES.keys()
    assert (
        f"| {term.spellings.split()[0].replace('-', ' ')}" in (DOCS / "glossary.md").read_text(encoding="utf-8").lower()
    )


def test_without_rules_one_line_says_how_to_choose(run):
    [line] = run(*HAND).stderr.splitlines()
    assert "1971" in line
    assert "--preset" in line
    assert not run(*HAND, "--preset", "classic").stderr
    assert not run("score", "-", stdin=preference()).stderr
    assert "1971" in run("score", "-", stdin="game: preference\nplayers: [A, B, C]\n").stderr


@pytest.mark.parametrize(
    ("game", "flags"),
    [
        ("preference", ["--rules", EXAMPLE, "--target", 30]),
        ("preference", ["--preset", "classic", "--set", "all-pass-exit=10", "--stake", "0.5"]),
        ("scopone", ["--set", "primiera=off", "--set", "length=4"]),
        ("scopone", ["--target", 21]),
    ],
)
def test_new_copies_the_rules_into_the_record(run, game, flags):
    record = run("new", game, *flags).stdout
    run("check", "--strict", "-", stdin=record)
    assert run("score", "-", stdin=record).stdout == run("score", "-", *flags, stdin=record).stdout
    assert record != run("new", game).stdout
