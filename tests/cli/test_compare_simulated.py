import csv
import io
import json
from xml.etree import ElementTree

import pytest


@pytest.fixture
def studied(run):
    return lambda flags: json.loads(run("compare", *flags.split(), "--format", "json").stdout)


def test_a_column_of_adapting_bots_is_the_simulation_of_its_rules(run, studied):
    study = studied("--simulate 40 --bots simple --vary preset=sochi,leningrad --vary scale=1,2")
    flags = "--deals 40 --players 4 --fixed-seats --preset leningrad --set scale=1 --format json"
    alone = json.loads(run("simulate", "preference", *flags.split()).stdout)["roles"]
    roles = study["adapted"]["preset=leningrad,scale=1"]["roles"]
    assert all(alone[role].items() <= roles[role].items() for role in alone)
    assert study["rules"]["preset"] == "sochi"


def test_choosing_columns_changes_no_figure(studied):
    every, chosen = (
        studied(f"--simulate 40 --bots simple {flags}") for flags in ("", "--conventions predator,gentleman")
    )
    assert chosen["difference"] == {name: every["difference"][name] for name in ("predator", "gentleman")}


def test_a_rule_that_few_deals_touched_gets_their_number_and_no_interval(run, studied):
    flags = "--simulate 40 --bots simple --conventions greedy,predator --players 3"
    touched = studied(flags)["fixed"]["predator"]["touched"]
    printed = " ".join(run("compare", *flags.split()).stdout.split())
    assert 0 < touched < 20
    assert f"Too few deals touched the rule to tell what it does: {touched} of 40" in printed
    assert f"too few ({touched})" in printed
    assert {role["ci95"] for roles in studied(flags)["difference"].values() for role in roles.values()} == {None}
    rows = csv.DictReader(io.StringIO(run("compare", *flags.split(), "--format", "csv").stdout))
    assert {row["mean"] for row in rows if row["figure"].endswith("difference")} == {""}


@pytest.mark.parametrize("deals", [1, 2, 5, 80])
def test_no_figure_is_shown_with_an_interval_of_nothing(run, deals):
    assert "± 0.0 " not in run("compare", "--simulate", deals, "--bots", "simple").stdout.replace("\n", " ")


def test_play_held_fixed_says_what_the_other_rules_would_not_have_allowed(studied):
    study = studied(
        "--games 2 --bots simple --preset sochi --target 8 --vary all-pass-exit=6,8 --vary dealer-stays=true,false"
    )
    column = study["fixed"]["all-pass-exit=8,dealer-stays=false"]
    assert (column["illegal"] > 0, column["redealt"]) == (True, 0)
    assert study["fixed"]["all-pass-exit=6,dealer-stays=true"]["redealt"] > 0
    assert f"{column['illegal']} deals would not have been legal" in " ".join(study["notes"])


def test_a_game_of_1971_cannot_be_held_fixed_under_sochi(run, studied):
    flags = "--games 2 --bots simple --vary preset=classic,sochi"
    study = studied(flags)
    assert (study["fixed"]["preset=sochi"]["left_out"], study["adapted"]["preset=sochi"]["left_out"]) == (2, 0)
    assert "cannot be scored" in run("compare", *flags.split()).stdout


def test_the_number_of_games_may_follow_either_flag(studied):
    spellings = "--simulate --games 2", "--games 2", "--simulate 2 --games", "--games --simulate 2"
    first, *others = (
        studied(f"{each} --bots simple --preset sochi --target 3 --conventions predator") for each in spellings
    )
    assert (first["games"], others) == (2, [first] * 3)
    assert studied("--simulate --deals 3 --bots simple") == studied("--simulate 3 --bots simple")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--simulate 9 --games 2", "write --simulate --games 2"),
        ("--deals 9 --games 2", "not both"),
        ("--simulate 0", "not a whole number"),
        ("--simulate 2 --vary napola=true,false", "plays Preference"),
        ("game.yaml --svg chart.svg", "go with --simulate"),
        ("game.yaml --games 2", "takes no file"),
    ],
)
def test_a_study_that_makes_no_sense_is_wrong_usage(run, flags, message):
    assert message in run("compare", *flags.split(), status=2).stderr


def test_the_chart_has_the_figures_of_the_tables_and_replaces_no_file_unasked(run, tmp_path):
    flags = "compare", "--simulate", 80, "--bots", "simple", "--conventions", "greedy,predator", "--svg"
    table = run(*flags, "chart.svg").stdout
    drawn = ["".join(each.itertext()) for each in ElementTree.parse(tmp_path / "chart.svg").findall(".//{*}text")]
    figures = [words for words in drawn if "±" in words]
    assert figures
    assert all(words in table for words in figures)
    assert "exists" in run(*flags, "chart.svg", status=2).stderr
    assert run(*flags, "-").stdout_bytes == (tmp_path / "chart.svg").read_bytes()


def test_whole_games_are_played_by_club_bots_of_four_kinds_whatever_the_jobs(studied):
    flags = "--games 8 --preset sochi --target 2 --vary scale=1,2"
    study = studied(flags)
    column = study["adapted"]["scale=2"]
    assert set(column["players"]) == {"club", "club:strong", "club:bold", "club:cautious"}
    assert sum(each["mean"] for each in column["players"].values()) == pytest.approx(0)
    assert column["stronger"]["whists_per_game"] == column["players"][study["stronger"]]
    assert study["fixed"]["scale=2"]["swing"]["difference"]["mean"] > 0
    assert studied(f"{flags} --jobs 2") == study


def test_a_few_sets_of_cards_give_no_verdict(studied):
    assert studied("--games 2 --bots simple --conventions predator")["verdict"].startswith("With only 2 sets of cards")


def test_a_verdict_names_only_what_is_clear(studied):
    study = studied("--games 12 --bots simple --preset sochi --target 2 --vary scale=1,2")
    assert "an evening swings more under scale=2" in study["verdict"]
    assert study["verdict"].endswith("no clear difference in the length of a game.")


def test_the_deals_that_only_a_longer_game_has_touch_the_roles(studied):
    found = studied("--games 6 --players 3 --bots simple --preset sochi --vary target=2,12")
    assert found["rules"]["target"] == 2
    assert found["adapted"]["target=12"]["roles"]["declarer"]["difference"] is not None


def test_a_column_that_cannot_be_scored_has_no_figures(studied):
    found = studied("--games 1 --players 3 --bots club --vary blind=true,false")
    fixed = found["fixed"]["blind=false"]
    figures = (
        fixed["roles"]["declarer"]["whists_per_deal"],
        found["difference"]["blind=false"]["dealer"]["whists_per_deal"],
    )
    assert (fixed["left_out"], fixed["whisting"]["share"], *figures) == (1, None, None, None)


def test_a_rule_that_no_single_deal_touches_points_to_whole_games(studied):
    assert "--games" in studied("--simulate 6 --bots simple --vary dealer-stays=true,false")["verdict"]
