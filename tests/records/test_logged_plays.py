"""Scopone plays as programs log them."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tallyhand
from tallyhand.rules.house_rules import described
from tallyhand.rules.scopone.deal import COMPASS
from tallyhand.rules.scopone.deck import STANDARD, named, notated
from tallyhand.rules.scopone.points import score
from tests.play.scopone.tables import HOUSES, random_deal
from tests.records_by_hand import codes, marked, problems, scopone, scored

TABLE = "table: 7D 3C 4H KS, plays: "
SPELLINGS = {
    "words": lambda number, card, takes: notated((card, takes)),
    "dashes": lambda number, card, takes: notated((card, takes)) if takes else f"{STANDARD[card]} x -",
    "bots": lambda number, card, takes: {"card": STANDARD[card], "takes": named(takes).split(), "seat": number % 4},
    "untidy": lambda number, card, takes: {"Card": STANDARD[card].lower(), "takes": named(takes)},
}


def log_of(deal, plays, spelling, keys=("hands", "table")):
    known = {"hands": list(map(named, deal.start_hands)), "table": named(deal.start_table)}
    known["one hand"] = {"South": named(deal.start_hands[0])}
    logged = {key.replace("one hand", "hands"): known[key] for key in keys} | {"dealer": COMPASS[deal.first - 1]}
    logged["plays"] = [SPELLINGS[spelling](number, *play) for number, play in enumerate(plays)]
    return {"game": "scopone", "rules": described(deal.rules), "captures": "explicit", "deals": [logged]}


deals = st.builds(random_deal, st.integers(0, 10**6), st.sampled_from(list(HOUSES.values())))
spellings = st.sampled_from(list(SPELLINGS))
givens = st.sampled_from([(), ("hands",), ("table",), ("hands", "table"), ("one hand",), ("one hand", "table")])


@given(deals, spellings, givens)
def test_a_missed_capture_is_reported_first_at_that_very_play(deal, spelling, keys):
    for index, (card, takes) in enumerate(deal.moves):
        if takes:
            plays = [*deal.moves[:index], (card, 0), *deal.moves[index + 1 :]]
            first, *_ = tallyhand.check(log_of(deal, plays, spelling, keys))
            assert (first.code, first.deal, first.play) == ("wrong-capture", 1, index + 1)


@given(deals, spellings, givens, st.sampled_from(["yaml", "json"]))
def test_a_log_scores_as_it_was_played_and_so_does_its_dump(deal, spelling, keys, form):
    log = log_of(deal, deal.moves, spelling, keys)
    for record in (log, *tallyhand.loads(tallyhand.dumps(log, format=form))):
        [logged] = tallyhand.score(record).deals
        assert (logged.engine.moves, logged.score) == (deal.moves, score(deal.result, deal.rules))


@pytest.mark.parametrize("play", ["7C x -", "7c x –", "{card: 7C, takes: []}", "{card: 7C, takes: '-'}"])
def test_a_card_that_is_said_to_take_nothing_is_not_repaired(play):
    assert codes(scopone(f"{TABLE}[{play}]")) == ["wrong-capture"]


@pytest.mark.parametrize("play", ["7C", "{card: 7C}"])
def test_a_bare_card_takes_what_it_must_unless_captures_are_explicit(run, play):
    text = scopone(f"{TABLE}[{play}]")
    assert codes(text) == ["unfinished-deal"]
    assert codes(text + "captures: explicit") == ["wrong-capture"]
    for command in ("check", "score", "replay"):
        assert "wrong-capture" in run(command, "-", "--explicit-captures", stdin=text, status=1).output


@pytest.mark.parametrize(
    ("plays", "code", "word", "number"),
    [
        ("2H, {card: 7C, seat: 2}", "contradiction", "2", 2),
        ("[2H, {card: 7C, seat: West}]", "contradiction", "West", 2),
        ("{card: 7C, seat: 4}", "bad-value", "4", 1),
        ("{card: 7C, seat: Nino}", "unknown-player", "Nino", 1),
        ("{card: 7C, takes: [4H, 3S]}", "not-on-table", "3S", 1),
        ("{card: 7C, takes: [4H, 4H]}", "repeated-card", "4H", 1),
        ("2H, {card: 7Z}", "unknown-card", "7Z", 2),
        ("{card: 7C, took: [7D]}", "unknown-key", "took", 1),
        ("{card: 7C, card: 7S}", "repeated-key", "card", 1),
        ("{seat: 0}", "missing-key", "{", 1),
        ("{card: 7C, takes: []}, {card: 2H, seat: 3}", "wrong-capture", "7C", 1),
    ],
)
def test_a_problem_is_at_its_word_and_knows_its_play(plays, code, word, number):
    text = scopone(f"{TABLE}[{plays}]")
    assert marked(text) == [(code, word)]
    assert problems(text)[0].play == number


def test_numbers_count_from_whoever_plays_first_and_names_do_not():
    plays = "[{card: 2H, seat: 0}, {card: 7C, seat: West}]"
    assert codes(scopone(f"dealer: East, {TABLE}{plays}")) == ["unfinished-deal"]


def test_a_play_left_out_is_found_by_the_next_seat_even_with_no_cards_given():
    deal = random_deal(0)
    log = log_of(deal, deal.moves, "bots", keys=())
    del log["deals"][0]["plays"][5]
    assert [(each.code, each.play) for each in tallyhand.check(log)] == [("contradiction", 6)]


def test_a_sides_name_stands_for_either_of_its_seats():
    plays = "[{card: 2H, seat: Noi}, {card: 7C, seat: Loro}, {card: QC, seat: Noi}]"
    assert codes(scopone(TABLE + plays) + "players: [Noi, Loro]") == ["unfinished-deal"]


def test_a_number_that_is_also_a_name_is_a_number_only_in_json():
    record = {"game": "scopone", "players": ["3", "2", "1", "0"]}
    record["deals"] = [{"table": "7D 3C 4H KS", "plays": [{"card": "2H", "seat": 0}, {"card": "7C", "seat": "2"}]}]
    assert len(scored(json.dumps(record)).deals[0].engine.moves) == 2
    assert codes(scopone(TABLE + "[{card: 2H, seat: 0}]") + "players: [3, 2, 1, 0]") == ["ambiguous-value"]
