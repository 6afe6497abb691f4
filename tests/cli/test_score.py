import csv
import io
import json
from xml.etree import ElementTree

import pytest

from tests.records_by_hand import SAMPLES, preference, sample

EVENING, MATCH, CLASSIC = (
    SAMPLES / f"{name}.yaml" for name in ("preference-evening", "scopone-match", "preference-classic")
)
DOWN = "declarer: Anna, contract: 6H, whisters: Boris, tricks: 5"


def objects(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_the_json_of_scopone(run):
    [score] = objects(run("score", "--pile", "7S 7H 6D 5C AD 2D 3D 4D KD", "--sweeps", "1,0", "--format", "json"))
    assert (score["sides"], score["points"], score["winner"]) == ([["South", "North"], ["East", "West"]], [2, 3], None)
    wanted = {"sweeps": 1, "cards": 9, "diamonds": 6, "settebello": False, "primiera": 75, "points": 2}
    assert wanted.items() <= score["deals"][0]["sides"][0].items()


def test_the_json_of_preference(run):
    [score] = objects(run("score", "-", "--format", "json", stdin=preference(DOWN, players=4, stake=0.1)))
    assert score["deals"][0]["tricks"] == {"Anna": 5}
    assert {"player": "Boris", "column": "whists", "against": "Anna", "amount": 10, "reason": "5 tricks at 2"} in score[
        "deals"
    ][0]["entries"]
    assert score["sheet"]["whists"]["Boris"] == {"Anna": 12, "Vera": 0, "Gleb": 0}
    assert (score["balance"]["Anna"], score["exact_balance"]["Anna"], score["finished"]) == (-31.0, "-31", False)
    assert score["payments"][0] == {"from": "Anna", "to": "Boris", "amount": 1.7}


@pytest.mark.parametrize(
    ("flags", "balance"),
    [
        ("--contract 7 --tricks 7,2,1 --preset sochi", ["44/3", "-16/3", "-28/3"]),
        ("--contract 6H --tricks 5 --whisters 1 --players 4", ["-31", "17", "7", "7"]),
        ("--contract 8H --whisters 0", ["40", "-20", "-20"]),
        ("--contract 6H --half-whist --preset sochi", ["28/3", "-20/3", "-8/3"]),
        ("--contract misere --tricks 0,6,4", ["200/3", "-100/3", "-100/3"]),
        ("--contract 10H --tricks 10,0,0 --players 4", ["75", "-25", "-25", "-25"]),
        ("--contract all-pass --tricks 2,3,4,1", ["5", "-5", "-15", "15"]),
    ],
)
def test_one_hand_from_flags(run, flags, balance):
    [score] = objects(run("score", *flags.split(), "--format", "json"))
    assert score["exact_balance"] == dict(zip(("Declarer", "First", "Second", "Dealer"), balance, strict=False))


@pytest.mark.parametrize(
    ("flags", "status", "advice"),
    [
        ("", 2, "give a file"),
        ("--contract 7H --tricks 6", 1, "--whisters 0, 1 or 2"),
        ("--contract 7H --whisters 1", 1, "give --tricks"),
        ("--contract 5H", 1, "--contract: '5H' is not a contract"),
        ("--contract 7H --whisters 1 --tricks x", 1, "--tricks: expected a whole number from 0 to 10"),
        ("--contract 7H --tricks 7 2 1", 2, "7,2,1"),
        ("--contract 6H --half-whist", 1, "--whisters 0"),
        ("--pile 7B", 1, "--notation italian"),
        ("--pile 7D --contract 6H", 2, "--contract cannot go with --pile"),
        ("--pile 7D --preset sochi", 2, "not a rule of Scopone"),
        ("--pile 7D --set napla=true", 2, "did you mean 'napola'"),
        ("--pile 7D --set layout", 2, "SWITCH=VALUE"),
    ],
)
def test_a_mistake_in_the_flags_is_put_in_their_words(run, flags, status, advice):
    result = run("score", *flags.split(), status=status)
    assert (result.stdout, advice in result.stderr) == ("", True), result.stderr


def test_a_record_with_an_error_gets_no_score_but_the_others_do(run):
    result = run(
        "score", "-", "--format", "json", stdin="---\n".join(map(preference, (DOWN, "contract: 5H", DOWN))), status=1
    )
    assert [score["record"] for score in objects(result)] == [1, 3]
    assert result.stderr.startswith("<stdin>:11:16: error: ")


def test_a_path_that_cannot_be_read_hides_no_other(run):
    result = run("score", "missing.yaml", MATCH, status=2)
    assert "cannot read missing.yaml" in result.stderr
    assert "Anna & Carla win the match" in result.stdout


def test_record_and_deal_pick_from_a_file(run):
    two = f"{sample('scopone-match')}---\n{sample('preference-evening')}"
    [score] = objects(run("score", "-", "--record", 2, "--deal", 1, "--format", "json", stdin=two))
    assert (len(score["deals"]), score["balance"]["Anna"]) == (1, -31)
    assert objects(run("score", MATCH, "--deal", 2, "--format", "json"))[0]["points"] == [3, 3]
    assert "no record 3" in run("score", "-", "--record", 3, stdin=two, status=2).stderr
    assert "no deal 9" in run("score", MATCH, "--deal", 9, status=2).stderr


def test_a_rule_applies_to_its_game_and_is_not_lost_in_silence(run):
    assert len(objects(run("score", MATCH, EVENING, "--convention", "predator", "--format", "json"))) == 2
    assert "--convention" in run("score", MATCH, "--convention", "predator", status=2).stderr


def test_the_output_names_the_rules_in_force(run):
    shown = run("score", EVENING, "--set", "scale=2", "--convention", "normal").stdout
    assert "sochi rules; normal whist (the 1971 name of greedy); a pool of 6; 0.1 a whist; scale=2" in " ".join(
        shown.split()
    )


def test_csv_has_one_header_and_totals_that_add_up(run):
    rows = list(csv.DictReader(io.StringIO(run("score", EVENING, MATCH, "--format", "csv").stdout)))
    annas = [row for row in rows if (row["player"], row["column"]) == ("Anna", "hill")]
    assert [(row["deal"], row["amount"]) for row in annas] == [("1", "2"), ("3", "3"), ("7", "-3"), ("total", "2")]
    assert [row["amount"] for row in rows if row["column"] == "points"] == ["11", "10"]


@pytest.mark.parametrize("command", ["score", "replay --hands", "compare", "solve --table"])
def test_the_samples_fit_eighty_columns(run, command):
    files = [
        file
        for file in sorted(SAMPLES.glob("*.yaml"))
        if "preference" in file.name or command[:5] in ("score", "repla")
    ]
    lines = run(
        *command.split(), "-", stdin="---\n".join(file.read_text(encoding="utf-8") for file in files)
    ).stdout.splitlines()
    assert max(map(len, lines)) <= 80


def test_columns_line_up_with_wide_names(run):
    shown = run("score", "-", stdin=preference(DOWN).replace("Anna", "王小明").replace("Boris", "Борис")).stdout
    table = shown[shown.index("The sheet") :].splitlines()[1:9]
    assert len({len(line) + 3 * line.count("王小明") for line in table}) == 1


def test_an_unfinished_game_ends_with_what_the_table_needs(run):
    def standing(text):
        return " ".join(run("score", "-", stdin=text).stdout.partition("Where the game stands")[2].split())

    assert standing(preference("contract: all-pass, tricks: [4, 3, 3], blind-pass: Anna")) == (
        "Vera deals next in the second half. An all-pass costs 2 a trick, or 4 after a blind pass. "
        "The lowest bid is 6S; after a blind pass 8S, or 7S blind. Anna holds 1 bomb: single."
    )
    assert "Boris declares. Anna still owes 6, 8, 9, 10 and misere." in standing(
        preference(first_half=["contract: 7H, tricks: 7"])
    )
    halfway = sample("preference-classic").partition("half-time:")[0].replace("target: 16\n", "")
    assert "Vera ended the first half with the highest hill, and sets the target: at most 48." in standing(halfway)
    assert standing(sample("preference-classic")) == ""


def test_totals_add_up_each_name(run):
    games = [
        preference(DOWN, players=4, stake=1),
        preference(DOWN, players=4, stake=2).replace("Anna", "ANNA").replace("Gleb", "Olga"),
    ]
    [total] = objects(run("score", "-", MATCH, "--total", "--format", "json", stdin="---\n".join(games)))
    assert total["balance"] == {"Anna": -62, "Boris": 34, "Vera": 14, "Gleb": 7, "Olga": 7}
    assert (total["money"]["Anna"], total["wins"]["Carla"], total["points"]["Bruno"]) == (-93, 1, 10)
    [compared] = objects(run("compare", "-", "--total", "--format", "json", stdin="---\n".join(games)))
    assert (compared["balance"]["predator"]["Anna"], compared["difference"]["predator"]["Olga"]) == (-102, 10)


def test_totals_say_when_they_are_incomplete(run):
    assert "incomplete" in run("score", "-", EVENING, "--total", stdin=preference("contract: 5H"), status=1).stdout


def test_compare_gives_each_convention_and_the_deals_on_which_they_part(run):
    record = preference(DOWN, "declarer: Boris, contract: misere, tricks: 0", players=4, rules="convention: gentleman")
    [compared] = objects(run("compare", "-", "--format", "json", stdin=record))
    assert {name: each["Anna"] for name, each in compared["difference"].items()} == {
        "greedy": -4,
        "normal": -4,
        "gentleman": 0,
        "predator": -24,
        "modern-gentleman": -4,
    }
    assert [deal["number"] for deal in compared["deals"]] == [1]


def test_compare_needs_deals_of_preference(run):
    assert "A sheet alone cannot be rewritten" in run("compare", SAMPLES / "preference-sheet.yaml").stdout
    assert "no record of Preference" in run("compare", MATCH, status=2).stderr


def drawn(tmp_path):
    return ["".join(each.itertext()) for each in ElementTree.parse(tmp_path / "sheet.svg").findall(".//{*}text")]


def test_the_pulka_has_running_figures_bombs_and_the_target(run, tmp_path):
    run("score", CLASSIC, "--svg", "sheet.svg")
    texts = drawn(tmp_path)
    assert {"Anna", "16", "2 6 7", "8 20 44 64 88 96", "+627.50"} <= set(texts)
    assert texts.count("∧") == 2


def test_scopone_is_drawn_as_running_totals(run, tmp_path):
    run("score", MATCH, "--svg", "sheet.svg")
    assert {"Anna & Carla", "11", "target 11"} <= set(drawn(tmp_path))


def test_a_file_is_replaced_only_with_force_and_a_record_never(run, tmp_path):
    (own := tmp_path / "own.yaml").write_text(preference(DOWN))
    (old := tmp_path / "sheet.svg").write_text("old")
    run("score", own, "--svg", old, status=2)
    run("score", own, "--svg", own, "--force", status=2)
    run("score", "-", "--svg", old, "--force", stdin=preference("contract: 5H"), status=1)
    assert (old.read_text(), own.read_text()) == ("old", preference(DOWN))
    run("score", own, "--svg", old, "--force")
    assert "Anna" in drawn(tmp_path)
