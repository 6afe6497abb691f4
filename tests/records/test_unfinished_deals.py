"""An unfinished deal opens at the very decision at which it was saved."""

import pytest

from tallyhand import preference
from tests.library.random_play import as_mapping, errors
from tests.records_by_hand import PLAYERS

WON = "6C, pass, pass, 7S 8S"
HANDS = {
    "Anna": "AC KC QC JC 10C AD KD AH 9S 10S",
    "Boris": "AS KS QS JS 9C 8C 7C QD JD 10D",
    "Vera": "9D 8D 7D KH QH JH 10H 9H 8H 7H",
}


def saved(moves, rules="classic", whole=False):
    game = preference.Game(PLAYERS[:3], rules=rules, whole=whole)
    deal = game.deal(hands={name: hand.split() for name, hand in HANDS.items()})
    for move in moves.split(", "):
        deal.push(move)
    return deal, as_mapping(game, deal)


@pytest.mark.parametrize(
    ("moves", "rules", "key", "value"),
    [
        ("look", "classic", "phase", "auction"),
        ("blind pass, look", "classic", "phase", "auction"),
        ("6C, pass, pass, take", "classic", "phase", "discard"),
        ("misere, take, 9S 10S", "1971", "phase", "contract"),
        (f"{WON}, 6C, whist, pass, closed", "sochi", "phase", "play"),
        (f"{WON}, 6C, whist", "sochi", "answers", "whist"),
        (f"{WON}, 6C, pass", "sochi", "answers", "pass"),
        (f"{WON}, 6C, pass, half-whist", "sochi", "answers", "pass half-whist"),
        (f"{WON}, 6C, pass, half-whist, whist", "sochi", "answers", "pass half-whist whist"),
        (f"{WON}, 6C, whist, whist", "sochi", "answers", None),
    ],
)
def test_a_move_that_leaves_no_other_trace_is_saved(moves, rules, key, value):
    deal, record = saved(moves, rules.replace("1971", "classic"), whole=rules == "1971")
    assert (record.get("first-half") or record["deals"])[0].get(key) == value
    again = preference.Game.from_record(record).current
    assert (again.phase, again.view(deal.turn)) == (deal.phase, deal.view(deal.turn))


@pytest.mark.parametrize(
    ("keys", "code"),
    [
        ({"answers": "пас полвиста"}, None),
        ({"answers": "whist pass", "whisters": "Boris"}, None),
        ({"answers": "whist pass"}, "missing-key"),
        ({"answers": "whist pass", "whisters": "Vera"}, "contradiction"),
        ({"answers": "pass", "whisters": "Boris"}, "contradiction"),
        ({"answers": "half-whist"}, "illegal-whist"),
        ({"answers": "whist whist whist", "whisters": "both"}, "contradiction"),
        ({"answers": "double"}, "bad-value"),
        ({"answers": "whist", "contract": None}, "contradiction"),
        ({"phase": "whist"}, None),
        ({"phase": "discard"}, "contradiction"),
        ({"phase": "whist", "whisters": "none"}, "contradiction"),
    ],
)
def test_answers_and_phase_must_agree_with_the_deal(keys, code):
    _, record = saved(f"{WON}, 6C", "sochi")
    record["deals"][0].update(keys)
    assert [problem.code for problem in errors(record)] == ([code] if code else [])
