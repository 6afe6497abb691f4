import csv
import io
import json

import pytest

from tallyhand.rules.scopone.deck import named, notated
from tests.play.scopone.tables import ALL_SWITCHES, SWITCHES, minimax, random_deal, record_of
from tests.records_by_hand import sample

WHOLE = sample("scopone-played")


def solved(run, record, *flags):
    [deal] = json.loads(run("solve", "-", "--format", "json", *flags, stdin=record).stdout)["deals"]
    return deal


@pytest.mark.parametrize("seed", range(6))
def test_each_play_of_an_ending_is_worth_what_minimax_finds(run, seed):
    deal = random_deal(seed, ALL_SWITCHES, left=9)
    answer = solved(run, record_of(deal, rules=SWITCHES))
    sign = -1 if deal.turn % 2 else 1
    worth = {each["move"]: each["value"] + 100 * each["cappotto"] for each in answer["options"]}
    assert worth == {notated(play): sign * margin for play, margin in minimax(deal).items()}
    assert list(worth.values()) == sorted(worth.values(), reverse=True)
    assert (answer["played"], answer["best"], answer["table"]) == (31, next(iter(worth)), named(deal.table).split())
    assert answer["margin"] == sign * answer["options"][0]["value"]


def test_the_best_line_is_a_record_that_scores_as_was_said(run):
    answer = solved(run, WHOLE, "--after", 20)
    record = json.dumps({"game": "scopone", "deals": [{"plays": answer["line"]}]})
    assert json.loads(run("score", "-", "--format", "json", stdin=record).stdout)["points"] == answer["points"]


def test_an_unfinished_deal_is_solved_from_where_it_stops(run):
    stopped = WHOLE.partition("      - AS x AH")[0]
    assert solved(run, stopped) == solved(run, WHOLE, "--after", 20)
    assert "has 20 plays only" in run("solve", "-", "--after", 30, stdin=stopped).stderr


def test_other_rules_count_the_ending(run):
    stopped = WHOLE.partition("      - 5H, AC")[0]
    plain, with_rebello = solved(run, stopped), solved(run, stopped, "--set", "rebello=true")
    assert with_rebello["margin"] == plain["margin"] - 1  # Dario has taken the KD


@pytest.mark.parametrize(
    ("record", "flags", "reason"),
    [
        (WHOLE, [], "played out; '--after 20'"),
        (WHOLE, ["--after", 36], "played out"),
        (WHOLE, ["--after", 11], "25 plays left, and only the last 24 can be solved; give '--after 12'"),
        (WHOLE.partition("      - QH, 4D")[0], [], "28 plays left, and only the last 24 can be solved; 'advise'"),
        (record_of(random_deal(0, left=8), known=[0]), [], "all four hands"),
        (sample("scopone-napoletano"), [], "no deal has its 'hands' or 'plays'"),
    ],
)
def test_what_cannot_be_solved_gets_its_reason(run, record, flags, reason):
    result = run("solve", "-", *flags, stdin=record, status=2)
    assert (result.stdout, reason in result.stderr) == ("", True)


def test_both_games_are_solved_from_one_file_and_on_several_processes(run):
    both = f"{WHOLE}---\n{sample('preference-played')}---\n{WHOLE}"
    alone, shared = (run("solve", "-", "--after", 27, "--format", "json", "-j", jobs, stdin=both) for jobs in (1, 2))
    assert [json.loads(line).get("game") for line in alone.stdout.splitlines()] == ["scopone", None, "scopone"]
    assert alone.stdout == shared.stdout


def test_the_table_is_in_the_notation_asked_for_and_fits_the_screen(run):
    shown = run("solve", "-", "--after", 20, "--notation", "italian", stdin=WHOLE).stdout
    assert "denari" in shown
    assert "5H" not in shown
    assert max(map(len, shown.splitlines())) <= 80


def test_csv_gives_each_row_its_own_players_margin(run):
    rows = list(csv.DictReader(io.StringIO(run("solve", "-", "--after", 32, "--format", "csv", stdin=WHOLE).stdout)))
    assert [(row["answer"], row["player"], row["margin"]) for row in rows] == [
        ("option", "Anna", "-5"),
        ("line", "Anna", "-5"),
        ("line", "Bruno", "5"),
        ("line", "Carla", "-5"),
        ("line", "Dario", "5"),
    ]
