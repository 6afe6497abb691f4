import json

import pytest
import yaml

import tallyhand
from tests.records_by_hand import SAMPLES, sample

PLAYED, SCOPONE, PUZZLE = (
    SAMPLES / f"{name}.yaml" for name in ("preference-played", "scopone-played", "preference-puzzle")
)


def deals(result):
    return [deal for line in result.stdout.splitlines() for deal in json.loads(line)["deals"]]


def test_scopone_shows_the_table_after_each_play(run):
    [deal] = deals(run("replay", SCOPONE, "--hands", "--format", "json"))
    first = {"player": "Anna", "card": "6S", "takes": ["6H"], "table": ["KD", "JS", "6C"], "sweep": False}
    assert first.items() <= deal["plays"][0].items()
    assert (len(deal["plays"][0]["holds"]), sum(play["sweep"] for play in deal["plays"])) == (8, 3)


def test_preference_shows_each_trick_and_when_hands_are_opened(run):
    six, all_pass, misere = deals(run("replay", PLAYED, "--format", "json"))
    assert six["plays"][2] == {
        "trick": 1,
        "player": "Vera",
        "card": "8C",
        "table": ["AC", "7C", "8C"],
        "winner": "Anna",
    }
    assert all_pass["plays"][0]["table"][0] == all_pass["talon"][0]
    assert [deal["opened_after"] for deal in (six, all_pass, misere)] == [0, None, 0]


def test_an_eldest_declarer_leads_before_a_misere_is_opened(run):
    record = (
        sample("preference-played")
        .replace("6S pass pass", "misere pass pass", 1)
        .replace("6C\n    whisters: [Vera]", "misere")
    )
    record = record[: record.index("      - KC")]
    assert "AC AC the defenders' hands are laid open" in " ".join(run("replay", "-", stdin=record).stdout.split())


@pytest.mark.parametrize(
    ("name", "legal", "illegal", "shown"),
    [("scopone-played", "4H, 3D x 3H", "4H, 3D x 4H", 7), ("preference-played", "7D JD 8D", "7D 7S 8D", 10)],
)
def test_an_illegal_play_ends_the_replay_with_its_problem_and_no_score(run, name, legal, illegal, shown):
    result = run("replay", "-", "--format", "json", stdin=sample(name).replace(legal, illegal), status=1)
    assert [len(deal["plays"]) for deal in deals(result)] == [shown]
    assert not {"points", "balance"} & json.loads(result.stdout).keys()
    assert "error" in result.stderr


def test_a_review_marks_the_plays_that_cost_tricks(run):
    six, all_pass, _ = deals(run("replay", PLAYED, "--review", "--format", "json"))
    swings = [play["lost"] * (-1 if play["player"] == "Anna" else 1) for play in six["plays"] if "lost" in play]
    assert six["review"]["certain"] + sum(swings) == six["tricks"]["Anna"] == 5
    assert "hindsight" in six["review"]["notes"][-1]
    assert "three sides" in all_pass["review"]["notes"][0]


def test_a_review_says_when_less_was_named_than_was_certain(run):
    record = sample("preference-puzzle") + "    discard: 10H KH\n"
    assert "Anna named less than was certain: 8C" in run("replay", "-", "--review", stdin=record).stdout


def test_a_scopone_review_covers_the_last_sixteen_plays(run):
    [deal] = deals(run("replay", SCOPONE, "--review", "--format", "json"))
    marked = [number for number, play in enumerate(deal["plays"], 1) if play.get("lost")]
    assert deal["review"]["from_play"] <= 21
    assert marked
    assert min(marked) >= deal["review"]["from_play"]


def test_solve_finds_the_discard_and_the_highest_contract(run):
    [deal] = deals(run("solve", PUZZLE, "--table", "--format", "json"))
    assert deal["highest"] == {"Anna": {"contract": "8C", "discard": ["10H", "KH"]}}
    assert deal["table"]["Anna"] == {"S": 4, "C": 5, "D": 2, "H": 2, "NT": 4, "misere": 8}


def test_solve_starts_where_it_is_told_or_where_an_unfinished_deal_stops(run):
    six, all_pass, misere = deals(run("solve", PLAYED, "--format", "json"))
    assert [deal["declarer_tricks"] for deal in (six, all_pass, misere)] == [6, None, 0]
    assert deals(run("solve", PLAYED, "--deal", 1, "--after", 27, "--format", "json"))[0]["declarer_tricks"] == 5
    stopped = sample("preference-played").partition("      - 8H KH AD")[0]
    assert [
        (deal["played"], deal["declarer_tricks"])
        for deal in deals(run("solve", "-", "--format", "json", stdin=stopped))
    ] == [(27, 5)]


def test_solve_needs_all_the_hands_and_something_left_to_play(run):
    assert "nothing to solve" in run("solve", SAMPLES / "preference-evening.yaml", status=2).stderr
    assert "replay --review" in run("solve", SCOPONE, status=2).stderr


def test_every_reference_deal_is_solved_and_its_line_replays_to_that_result(run, cases):
    file = cases / "solve" / "preference-open-deals.yaml"
    solved = deals(run("solve", file, "--jobs", 2, "--format", "json"))
    for record, deal in zip(yaml.safe_load_all(file.read_bytes()), solved, strict=True):
        assert deal["declarer_tricks"] == record["x-declarer-tricks"]
        [written] = record["deals"]
        written |= {"plays": deal["line"], "tricks": deal["declarer_tricks"]}
        if written["contract"] != "misere":
            written["whisters"] = [name for name in record["players"] if name != written["declarer"]]
        assert tallyhand.check(*tallyhand.loads(json.dumps(record | {"rules": "sochi"}))) == []


def test_without_numba_solve_gives_the_same_answer_and_a_hint(run, process):
    plain = process("solve", PUZZLE, "--format", "json", env={"TALLYHAND_PLAIN": "1"})
    compiled = run("solve", PUZZLE, "--format", "json").stdout
    assert (plain.stdout.decode().splitlines(), b"'fast'" in plain.stderr) == (compiled.splitlines(), True)


def test_with_no_declarer_solve_gives_each_players_highest_contract(run):
    dealt = sample("preference-puzzle").partition("    auction")[0]
    [deal] = deals(run("solve", "-", "--format", "json", stdin=dealt))
    assert (deal["declarer_tricks"], deal["highest"]["Anna"]["contract"], deal["highest"]["Vera"]) == (None, "8C", None)
