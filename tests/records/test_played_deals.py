"""Deals recorded card by card, where everything that is said twice is checked against itself."""

import json

import pytest
import yaml

from tests.records_by_hand import codes, marked, sample, scored

SIX, ALL_PASS, _ = yaml.safe_load(sample("preference-played"))["deals"]
AFTER_EXCHANGE = SIX["hands"]  # the declarer put the talon's own two cards away
[SCOPONE] = yaml.safe_load(sample("scopone-played"))["deals"]
REVOKE = [*SIX["plays"][:3], "7D 7S 8D"]


def record(game, players, deal, changes):
    deal = {key: value for key, value in (deal | changes).items() if value is not None}
    return json.dumps(
        {"game": game, "players": players, "deals": [{key.replace("_", "-"): value for key, value in deal.items()}]}
    )


def six(**changes):
    return record("preference", ["Anna", "Boris", "Vera"], SIX, changes)


def all_pass(**changes):
    return record("preference", ["Anna", "Boris", "Vera"], ALL_PASS | {"dealer": "Anna"}, changes)


def scopone(**changes):
    return record("scopone", ["Anna", "Bruno", "Carla", "Dario"], SCOPONE, changes)


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"tricks": 5},
        {"tricks": [5, 2, 3], "declarer": "Anna"},
        {"discard": None},
        {"discard": None, "plays": SIX["plays"][:2], "tricks": [5, 2, 3]},
        {"discard": [], "auction": [], "declarer": "Anna", "hands": {}},
        {"hands": None},
        {"hands": None, "talon": None, "discard": None},
        {"talon": None, "hands": AFTER_EXCHANGE},
        {"talon_refused": True, "discard": None},
        {"plays": " ".join(SIX["plays"])},
        {"plays": [trick.split() for trick in SIX["plays"]]},
        {"plays": SIX["plays"][:8], "tricks": [5, 2, 3]},
    ],
)
def test_the_tricks_follow_from_the_plays(changes):
    assert scored(six(**changes)).deals[0].result.tricks == {0: 5, 1: 2, 2: 3}


@pytest.mark.parametrize(
    ("changes", "code", "word"),
    [
        ({"tricks": 6}, "contradiction", "6"),
        ({"tricks": [5, 3, 2]}, "contradiction", "3"),
        ({"plays": SIX["plays"][:8], "tricks": 7}, "contradiction", "7"),
        ({"plays": SIX["plays"][:8], "tricks": 3}, "contradiction", "3"),
        ({"plays": SIX["plays"][:8], "tricks": {"Anna": 6, "Boris": 3}}, "contradiction", "6"),
        ({"plays": [*SIX["plays"], "9H"]}, "too-many-plays", "9H"),
        ({"plays": REVOKE}, "must-follow-suit", "7S"),
        ({"plays": REVOKE, "revoke": "Vera"}, "must-follow-suit", "7S"),
        ({"revoke": "Boris"}, "contradiction", "Boris"),
        ({"discard": "10S AS"}, "card-not-held", "AS"),
        ({"discard": "10S AC"}, "card-not-held", "AC"),
        ({"discard": "10S"}, "card-count", "10S"),
        ({"talon": None, "discard": "10S AC"}, "card-not-held", "AC"),
        ({"talon": "9H AS"}, "repeated-card", "AS"),
        ({"talon": "9H AS", "hands": None, "discard": None}, "card-not-held", "AS"),
        ({"talon_refused": True}, "contradiction", "10S 9H"),
        ({"whisters": "none", "open": None}, "contradiction", "["),
        ({"contract": "6"}, "missing-key", "6"),
        ({"discard": None, "plays": [*SIX["plays"][:3], "7D JD 9D"]}, "card-not-held", "9D"),
        ({"plays": SIX["plays"][:9], "tricks": [4, 3, 3]}, "contradiction", "["),
        ({"plays": None, "tricks": 3}, "contradiction", "3"),
        ({"talon": None, "discard": None, "talon_tricks": 3}, "contradiction", "3"),
        ({"hands": None, "plays": SIX["plays"][:2], "tricks": 5}, "missing-key", "{"),
        ({"hands": SIX["hands"] | {"Vera": "9S KS"}}, "card-count", "9S KS"),
    ],
)
def test_a_preference_deal_is_checked_against_itself(changes, code, word):
    assert marked(six(**changes)) == [(code, word)]


def test_a_claim_of_all_the_rest_gives_the_others_tricks():
    claim = six(plays=SIX["plays"][:4], tricks=9, whisters="Boris, Vera", open=None)
    assert scored(claim).deals[0].result.tricks == {0: 9, 1: 1, 2: 0}


def test_a_revoke_that_the_plays_show_ends_the_deal():
    assert scored(six(plays=REVOKE, revoke="Boris")).sheet.hill == [0, 6, 0]


def test_a_declarer_who_did_not_discard_may_play_the_talon():
    assert scored(six(discard=None, no_discard=True, plays=["9H JH AH"])).sheet.hill == [6, 0, 0]


@pytest.mark.parametrize(
    "changes",
    [
        {"plays": SIX["plays"][:3]},
        {"plays": None, "whisters": None, "open": None},
        {"plays": None, "whisters": None, "open": None, "discard": None, "contract": None},
        {"plays": None, "whisters": None, "open": None, "discard": None, "contract": None, "auction": "6S pass"},
    ],
)
def test_a_last_deal_with_hands_and_no_result_is_unfinished(changes):
    assert (codes(six(**changes)), scored(six(**changes)).balances) == (["unfinished-deal"], [0, 0, 0])


def test_only_the_last_deal_may_be_unfinished():
    two = json.loads(six(plays=SIX["plays"][:3]))
    two["deals"].append({"contract": "all-pass", "tricks": [4, 3, 3]})
    assert codes(json.dumps(two)) == ["missing-key"]


def test_an_all_pass_follows_the_suits_of_its_talon():
    assert scored(all_pass()).deals[0].result.tricks == {0: 2, 1: 4, 2: 4}
    assert codes(all_pass(talon=None)) == ["missing-key"]
    assert codes(all_pass(plays=ALL_PASS["hands"]["Boris"].split()[0])) == ["must-follow-suit"]


def test_hands_without_plays_or_talon_leave_the_dealer_the_talons_tricks():
    hands = dict(zip("ABC", ALL_PASS["hands"].values(), strict=True))
    assert (
        codes(record("preference", list("ABCD"), {"contract": "all-pass"}, {"hands": hands, "tricks": [3, 3, 3, 1]}))
        == []
    )


def test_a_claim_cannot_give_the_dealer_a_trick_that_is_past():
    deal = ALL_PASS | {"hands": dict(zip("ABC", ALL_PASS["hands"].values(), strict=True))}
    stopped = {"plays": ALL_PASS["plays"][:2]}
    taken = scored(record("preference", list("ABCD"), deal, stopped)).deals[0].engine.play.taken
    claim = [taken[0] + 7, taken[1], taken[2], taken[3] + 1]
    assert codes(record("preference", list("ABCD"), deal, stopped | {"tricks": claim})) == ["contradiction"]


@pytest.mark.parametrize(
    "changes",
    [
        {"hands": None},
        {"table": None},
        {"hands": None, "table": None},
        {"hands": {name: hand for name, hand in SCOPONE["hands"].items() if name != "Bruno"}},
        {"sweeps": {"Dario": 3}},
        {"plays": [SCOPONE["plays"][0].replace(" x 6C", "").replace(" x JS", ""), *SCOPONE["plays"][1:]]},
        {"counts": {"settebello": "Bruno", "primiera": "Dario"}},
    ],
)
def test_a_scopone_deal_needs_only_its_plays(changes):
    assert scored(scopone(**changes)).points == (1, 6)


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"sweeps": [0, 2]}, "contradiction"),
        (
            {
                "plays": SCOPONE["plays"][:8],
                "counts": {"cards": [30, 10], "diamonds": [3, 7], "settebello": "Bruno", "primiera": "Anna"},
            },
            "contradiction",
        ),
        ({"piles": {"Anna": "7D 7H"}}, "contradiction"),
        ({"counts": {"settebello": "Anna"}}, "contradiction"),
        ({"counts": {"diamonds": [10, 0]}}, "contradiction"),
        ({"counts": {"primiera": "Anna"}}, "contradiction"),
        ({"counts": {"primiera": [78, 78]}}, "contradiction"),
        ({"table": "KD JS 6C"}, "card-count"),
        ({"table": "KD JS 6C 7D"}, "repeated-card"),
        ({"hands": None, "table": None, "plays": SCOPONE["plays"][:2]}, "missing-key"),
        ({"hands": None, "plays": ["6S x 6H, 6S"]}, "card-not-held"),
        ({"plays": [*SCOPONE["plays"], "KD"]}, "too-many-plays"),
        ({"dealer": "Anna"}, "card-not-held"),
    ],
)
def test_a_scopone_deal_is_checked_against_itself(changes, code):
    assert codes(scopone(**changes)) == [code]


@pytest.mark.parametrize(
    "changes", [{"plays": None}, {"plays": SCOPONE["plays"][:7]}, {"plays": SCOPONE["plays"][:7], "hands": None}]
)
def test_scopone_plays_that_stop_early_add_no_points(changes):
    unfinished = scopone(expect=None, **changes)
    assert (codes(unfinished), scored(unfinished).points) == (["unfinished-deal"], (0, 0))


def test_two_piles_hold_the_forty_cards_between_them():
    assert codes(scopone(plays=None, hands=None, table=None, piles=["7D 7H", "2S 2C"])) == ["card-count"]
    assert codes(scopone(plays=None, hands=None, table=None, piles=["7D 7H", "2S 7D"])) == ["repeated-card"]
