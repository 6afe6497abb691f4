import json
from random import Random

import pytest

from tallyhand.rules.cards import cards_in
from tallyhand.rules.scopone.deck import named, notated
from tests.play.scopone.tables import random_deal, record_of, view_of, with_unseen_cards
from tests.records_by_hand import sample

WHOLE = sample("scopone-played")
HAND, TABLE, PLAYS = "KC QH QD 7S 6S 5H 3H 2D AS", "KD JS 6C 6H", "6S x 6H, 2H, 6D, JC"
QUICK = "--effort", 16, "--format", "json"


def advised(run, *flags, stdin=None):
    return json.loads(run("advise", *flags, *QUICK, stdin=stdin).stdout)


def figures(advice):
    return [(each["card"], each["takes"], each["value"], each["ci95"]) for each in advice["options"]]


@pytest.mark.parametrize("left", [31, 18, 7])
def test_advice_is_the_same_when_the_hidden_cards_are_shuffled_or_left_out(run, left):
    deal = random_deal(left, left=left)
    unseen = cards_in(view_of(deal).unseen)
    other = with_unseen_cards(deal, Random(1).sample(unseen, len(unseen)))
    assert other.hands != deal.hands
    records = record_of(deal), record_of(other), record_of(deal, known=[deal.turn])
    first, *others = (advised(run, "-", stdin=record) for record in records)
    assert others == [first, first]
    assert len(first["options"]) == len(deal.legal_moves())


def test_flags_give_the_advice_of_the_record_with_the_hand_as_dealt_or_as_held(run):
    expected = figures(advised(run, "-", stdin=WHOLE.partition("      - 3H, 2S")[0]))
    for hand in (HAND, HAND.replace("6S ", "")):
        assert figures(advised(run, "--hand", hand, "--table", TABLE, "--plays", PLAYS, "--seat", 1)) == expected


def test_italian_cards_are_read_and_shown_and_json_stays_standard(run):
    flags = "--hand", "RB CC CD 7S 6S 5C 3C 2D AS", "--table", "RD FS 6B 6C", "--notation", "italian"
    assert figures(advised(run, *flags)) == figures(advised(run, "--hand", HAND, "--table", TABLE))
    shown = run("advise", *flags, "--effort", 16).stdout
    assert ("RB x RD" in shown, "1 of denari" in shown, max(map(len, shown.splitlines())) <= 80) == (True, True, True)


def test_a_sweep_with_the_settebello_is_best_and_the_reason_says_so(run):
    advice = json.loads(
        run(
            "advise",
            "--hand",
            "KC 6H 6D 6S 5H 4C 3H 2D 2S",
            "--table",
            "7D AS AC AH",
            "--effort",
            200,
            "--format",
            "json",
        ).stdout
    )
    assert (advice["best"], advice["too_close"], advice["options"][0]["sweep"]) == ("KC x 7D AC AS AH", [], True)
    assert advice["options"][0]["reason"].startswith("a sweep of 5 cards, with the settebello")


def test_with_ten_cards_each_there_is_no_table(run):
    assert len(advised(run, "--hand", f"{HAND} 4D", "--set", "layout=10+0")["options"]) == 10


@pytest.mark.parametrize(
    ("flags", "status", "complaint"),
    [
        ([HAND], 2, "give --table"),
        ([f"{HAND} 4D"], 2, "add --set layout=10+0"),
        (["7D 3S"], 2, "the cards that lie there now"),
        (["7D", "--table", "2H"], 2, "give your --seat"),
        (["7D 3S", "--table", "2H", "--gone", "ZZ"], 2, "--gone: 'ZZ' is not a card"),
        (["7D 3S", "--table", "2H", "--gone", "2H"], 2, "both --table and --gone have 2H"),
        (["7D 3S", "--table", "2H", "--ours", "5C", "--theirs", "5C"], 2, "both --ours and --theirs have 5C"),
        (["7D 3S", "--table", "-", "--took-last", "us"], 2, "no play can have led to this"),
        (["7D 3S", "--table", "2H", "--sweeps", "9,9"], 2, "no play can have led to this"),
        (["7D 3S", "--table", "2H", "--sweeps", "1"], 2, "is not two numbers"),
        ([HAND, "--table", "KD JS 6C", "--seat", 2, "--ours", "2H 3C"], 2, "no play can have led to this"),
        ([HAND, "--table", TABLE, "--seat", 2, "--gone", "2H 2C"], 2, "leave 1 at most for the piles, not 2"),
        ([HAND, "--table", TABLE, "--plays", PLAYS, "--gone", "2C"], 2, "--gone cannot go with --plays"),
        ([HAND, "--table", TABLE, "--score", "11,3"], 2, "the match is over"),
        ([HAND, "--table", TABLE, "--score", "5,3", "--set", "length=4"], 2, "how many deals are left"),
        (["7D 3S", "--table", TABLE, "--plays", PLAYS], 2, "give the 8 that are still held, or all 9"),
        ([HAND, "--table", TABLE, "--plays", PLAYS, "--seat", 3], 2, "the turn of seat 1, not of seat 3"),
        ([HAND, "--table", "KD JS 6C 7S"], 2, "both --hand and --table have 7S"),
        ([HAND, "--table", "KD 2H", "--plays", PLAYS], 2, "give the table as it was dealt"),
        (["RB CC CD 7S 6S 5C 3C 2D AS", "--table", "RD FS 6B 6C"], 2, "add --notation italian"),
        ([HAND, "--table", TABLE, "--exact"], 2, "'solve' gives a Scopone ending exactly"),
        ([HAND, "--table", "KD JS 6C"], 1, "--table: the table has 3 cards"),
        ([HAND.replace("AS", "ZZ"), "--table", TABLE], 1, "--hand: 'ZZ' is not a card"),
        ([HAND, "--table", TABLE, "--plays", "6S, 2H, 6D, JC"], 1, "6S can take 6H or 6C"),
        ([HAND, "--table", TABLE, "--plays", "4D, 2H, 6D x 6H, JC"], 1, "South cannot play 4D"),
    ],
)
def test_flags_that_give_no_position_are_refused_with_the_reason(run, flags, status, complaint):
    assert complaint in run("advise", "--hand", *flags, status=status).stderr


def as_it_lies(deal):
    """All that the player in turn can know, but for the order of the plays."""
    side = deal.turn & 1
    cards = deal.hands[deal.turn], deal.table, deal.piles[side], deal.piles[1 - side]
    flags = {flag: named(each) for flag, each in zip(("hand", "table", "ours", "theirs"), cards, strict=True)}
    flags |= {"seat": len(deal.moves) % 4 + 1, "sweeps": f"{deal.sweeps[side]},{deal.sweeps[1 - side]}"}
    return flags | {"took-last": "us" if deal.last_taker == side else "them"}


def typed(flags, *left_out):
    return [f"--{flag}={value}" for flag, value in flags.items() if flag not in left_out]


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("score", ["0,0", "9,7"])
def test_with_no_card_in_doubt_the_table_as_it_lies_is_worth_what_its_plays_are(run, seed, score):
    deal = random_deal(seed, left=1 + seed % 2)
    flags, plays = as_it_lies(deal), ", ".join(map(notated, deal.moves))
    lying = advised(run, *typed(flags), "--score", score)
    kept = advised(run, "--hand", flags["hand"], "--table", named(deal.start_table), "--plays", plays, "--score", score)
    worths = [[(each["move"], each["value"], each["match"]) for each in one["options"]] for one in (lying, kept)]
    assert (worths[0], lying["score"], lying["relative"], lying["remarks"]) == (worths[1], kept["score"], False, [])


@pytest.mark.parametrize("flag", ["seat", "theirs", "sweeps"])
def test_what_is_not_given_is_named_and_no_figure_of_the_whole_deal_is_stated(run, flag):
    advice = advised(run, *typed(as_it_lies(random_deal(1, left=19)), flag), "--score", "9,7")
    assert (advice["relative"], f"--{flag}" in " ".join(advice["remarks"])) == (True, True)
    assert all((each["value"], each["match"]) == (-each["behind"], None) for each in advice["options"])


def test_a_value_that_is_all_gone_cannot_sweep(run):
    flags = "--hand", "3S KH QC JD", "--table", "2H", "--seat", 2
    risks = [
        next(each["sweep_risk"] for each in advised(run, *flags, *gone)["options"] if each["move"] == "3S")
        for gone in ([], ["--gone", "5D 5H 5S 5C"])
    ]
    assert risks[0] > risks[1] == 0


def test_the_score_is_the_askers_first_and_may_pass_the_usual_target(run):
    flags = "--hand", "7D 5C 4D 3C 3S 2C 2S AC", "--table", TABLE, "--plays", f"{PLAYS}, 3H", "--target", 16
    ahead, behind = (advised(run, *flags, "--score", score) for score in ("15,2", "2,15"))
    assert (ahead["score"], behind["score"]) == ([15, 2], [2, 15])
    assert ahead["options"][0]["match"] > 0.9 > 0.1 > behind["options"][0]["match"]


def test_a_record_needs_an_unfinished_deal_and_the_hand_in_turn(run):
    assert "no unfinished last deal" in run("advise", "-", stdin=WHOLE, status=2).stderr
    deal = random_deal(0, left=34)
    assert "North's turn, and that hand is not" in run("advise", "-", stdin=record_of(deal, known=[0]), status=2).stderr


def test_a_fair_review_judges_every_choice_and_sums_up_the_player(run):
    reviewed = json.loads(run("replay", "-", "--review", "--fair", "--player", "carla", *QUICK, stdin=WHOLE).stdout)
    [deal] = reviewed["deals"]
    assert [each["play"] for each in deal["decisions"]] == [3, 7, 11, 15, 19, 23, 27, 31]
    poor = [play for play in deal["plays"] if "lost" in play]
    assert poor[-1]["better"] == [{"card": "7C", "takes": []}]
    tally = reviewed["fair"]["Carla"]
    assert (list(reviewed["fair"]), tally["decisions"], tally["poor"]) == (["Carla"], 8, len(poor))
    assert tally["lost"] == pytest.approx(sum(play["lost"] for play in poor))


def test_a_fair_review_judges_only_the_hands_that_are_known_and_blames_no_luck(run):
    record = record_of(random_deal(0, left=28), known=[1])
    [deal] = json.loads(run("replay", "-", "--fair", *QUICK, stdin=record).stdout)["deals"]
    assert [(each["player"], each["cost"]) for each in deal["decisions"]] == [("East", None)] * 2
    assert "lacks the hand of South, North and West" in deal["review"]["notes"][0]
