import json
from random import Random

import pytest

from tests.library.random_play import TABLES, as_mapping, played_out
from tests.records_by_hand import SAMPLES

PLAYED = SAMPLES / "preference-played.yaml"
HEAD = "game: preference\nrules: sochi\nplayers: [Anna, Boris, Vera]\ndeals:\n"


@pytest.fixture
def review(run):
    def invoke(*arguments, stdin=None):
        flags = "--review", "--fair", "--effort", 48, "--format", "json"
        return json.loads(run("replay", *arguments, *flags, stdin=stdin).stdout)

    return invoke


def deal_of(**keys):
    hands = "{Anna: ♠AKQ10 ♣AK ♦AK ♥87, Boris: ♠J987 ♣Q ♦QJ ♥AKQ, Vera: ♣J1098 ♦1098 ♥J109}"
    lines = [f"hands: {hands}", "talon: 7C 7D", *(f"{key}: {value}" for key, value in keys.items())]
    return HEAD + "  - " + "\n    ".join(lines) + "\n"


def test_passing_a_fine_hand_is_poor_and_gets_lost_and_better(review):
    [deal] = review("-", "--player", "anna", stdin=deal_of(auction="pass pass pass", tricks="[8, 1, 1]"))["deals"]
    [decision] = deal["decisions"]
    assert (decision["player"], decision["verdict"], decision["better"]) == ("Anna", "poor", ["6S"])
    assert decision["lost"] > 20
    assert deal["auction"][0]["lost"] == decision["lost"]
    assert "lost" not in deal["auction"][1]


def test_a_sound_contract_that_meets_a_bad_break_is_unlucky_and_a_silly_discard_is_poor(review):
    keys = {"auction": "6S pass pass", "contract": "8S", "whisters": "none"}
    sound, silly = (
        {each["phase"]: each for each in review("-", "--player", "Anna", stdin=record)["deals"][0]["decisions"]}
        for record in (deal_of(**keys, discard="7C 7D"), deal_of(**keys, discard="AS KS"))
    )
    assert (sound["contract"]["verdict"], "lost" in sound["contract"]) == ("unlucky", False)
    assert (sound["contract"]["worked"] in ("7S", "8NT"), sound["contract"]["cost"] > 10) == (True, True)
    assert (sound["auction"]["verdict"], silly["discard"]["verdict"]) == ("sound", "poor")


def test_with_open_cards_the_fair_review_blames_the_plays_that_hindsight_does(run, review):
    fair = review(PLAYED, "--deal", 1, "--player", "Anna")
    [hindsight] = json.loads(run("replay", PLAYED, "--deal", 1, "--review", "--format", "json").stdout)["deals"]
    costly, blamed = (
        [
            (play["card"], sorted(play["better"]))
            for play in deal["plays"]
            if "lost" in play and play["player"] == "Anna"
        ]
        for deal in (hindsight, fair["deals"][0])
    )
    assert blamed == costly != []
    poor = [each["lost"] for each in fair["deals"][0]["decisions"] if each["verdict"] == "poor"]
    assert list(fair["fair"]) == ["Anna"]
    assert (fair["fair"]["Anna"]["poor"], fair["fair"]["Anna"]["lost"]) == (len(poor), pytest.approx(sum(poor)))


def test_the_table_marks_the_moves_and_sums_up_each_player(run):
    text = run("replay", PLAYED, "--deal", 1, "--review", "--fair", "--effort", 48).stdout
    assert "? loses" in text
    assert [line.split()[0] for line in text.partition("Decisions")[2].splitlines()[2:5]] == ["Anna", "Boris", "Vera"]
    assert max(map(len, text.splitlines()[1:])) <= 80


@pytest.mark.parametrize("table", ["classic for 4", "club for 4", "house rules"])
def test_every_choice_of_a_deal_is_judged(run, table):
    game, rng = TABLES[table](), Random(3)
    game.add(deal := played_out(game.deal(1), rng))
    choices = []
    while deal.moves:
        move = deal.pop()
        if len(deal.legal_moves()) > 1:
            choices.insert(0, (deal.turn, deal.phase, move))
    result = run("replay", "-", "--fair", "--effort", 2, "--format", "json", stdin=json.dumps(as_mapping(game)))
    [judged] = json.loads(result.stdout)["deals"]
    assert [(each["player"], each["phase"], each["move"]) for each in judged["decisions"]] == choices


def test_a_stranger_is_refused(run):
    assert "'Zed' is not a player" in run("replay", PLAYED, "--fair", "--player", "Zed", status=2).stderr
