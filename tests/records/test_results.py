"""A match known by its result, the Scopone switches of tournaments, and an `expect` that names winners."""

import json
from itertools import product
from random import Random

import pytest

import tallyhand
from tallyhand.rules.scopone.counts import can_be_scored
from tallyhand.rules.scopone.deck import DECK, OF_SUIT, value_of
from tallyhand.rules.scopone.match import can_end_at
from tallyhand.rules.scopone.points import haul_of, primiera
from tallyhand.rules.scopone.switches import Rules
from tests.records_by_hand import codes, marked, problems, scopone, scored

COUNTS = "counts: {{cards: tie, diamonds: tie, settebello: South, primiera: {}}}"
SEVENS = COUNTS.format("{South: 7D 7H 7S KC, East: 7C 6D 6H 6S}")


def result(points, rules="", more=""):
    return f"game: scopone\nplayers: [Alba, Brio]\nrules: {{{rules}}}\nresult: {points}\n{more}"


def test_the_reference_cases(run, cases):
    file = cases / "tournaments" / "rules.yaml"
    for each in map(json.loads, run("score", file, "--format", "json").stdout.splitlines()):
        assert all(each[key.removeprefix("x-")] == each[key] for key in each if key.startswith("x-"))
    assert marked((cases / "tournaments" / "refused-low-table.yaml").read_text())[0][0] == "low-table"


@pytest.mark.parametrize(
    ("points", "rules", "totals", "winner"),
    [
        ("21-17", "target: 21", (21, 17), 0),
        ("{Brio: 11, Alba: 0}", "", (0, 11), 1),
        ("[30, 31]", "", (30, 31), 1),
        ("21-21", "length: 8", (21, 21), None),
        ("3-1", "length: 1, target: 21", (3, 1), 0),
    ],
)
def test_a_result_is_a_finished_match_with_no_deals(points, rules, totals, winner):
    score = scored(result(points, rules))
    assert (score.points, score.winner, score.finished, score.deals) == (totals, winner, True, [])


@pytest.mark.parametrize(
    ("record", "code"),
    [
        (result("21-21", "target: 21"), "impossible-result"),
        (result("20-17", "target: 21"), "impossible-result"),
        (result("211-17", "target: 21"), "impossible-result"),
        (result("21-17", "length: 1"), "impossible-result"),
        (result("2-1", "length: 4"), "impossible-result"),
        (result("11-3", more="start: [2, 5]"), "impossible-result"),
        (result("{Alba: 11}"), "bad-value"),
        (result("[11, -1]"), "bad-value"),
        (result("11-3", more="deals: [{points: 3-1}]"), "contradiction"),
        (result("11-3", more="bye: alba"), "contradiction"),
        (result("11-3", more="expect: {winner: Brio}"), "expect-mismatch"),
    ],
)
def test_a_result_that_cannot_be_is_refused(record, code):
    assert codes(record) == [code]


@pytest.mark.parametrize("rules", [Rules(length=2), Rules(length=3, rebello=True)])
def test_the_results_of_so_many_deals_are_the_sums_of_their_points(rules):
    deals, sums = [each for each in product(range(25), repeat=2) if can_be_scored(each, rules)], {(0, 0)}
    for _ in range(rules.length):
        sums = {(a + c, b + d) for a, b in sums for c, d in deals}
    assert {each for each in product(range(75), repeat=2) if can_end_at(each, rules)} == sums


def test_points_that_could_be_a_result_name_that_key():
    for record in (scopone("points: 21-17", rules="target: 21"), "game: scopone\npoints: [21, 17]\n"):
        assert "'result'" in problems(record)[0].message
    assert "'result'" not in problems(scopone("points: 0-0"))[0].message


def test_a_result_stands_under_other_rules_and_takes_no_deal():
    score = scored(result("11-7"), target=21)
    assert (score.winner, "stays as it ended" in score.notes[0]) == (0, True)
    game = tallyhand.scopone.Game.from_record(*tallyhand.loads(result("11-7")))
    assert (game.points, game.winner, scored(tallyhand.dumps(game)).points) == ((11, 7), 0, (11, 7))
    for going_on in (game.deal, lambda: game.add({"points": [3, 1]})):
        with pytest.raises(ValueError, match="only by its result"):
            going_on()


def test_more_sevens_beat_a_higher_sum():
    assert scored(scopone(SEVENS)).points == (1, 1)
    assert scored(scopone(SEVENS, rules="primiera-by: sevens")).points == (2, 0)
    assert scored(scopone(SEVENS), switches={"primiera-by": "sevens"}).points == (2, 0)
    assert scored(scopone(COUNTS.format("East"), rules="primiera-by: sevens")).points == (1, 1)
    assert codes(scopone(COUNTS.format("[73, 75]"), rules="primiera-by: sevens")) == ["cannot-score"]
    with pytest.raises(tallyhand.RecordError, match="totals do not show"):
        scored(scopone(COUNTS.format("[73, 75]")), switches={"primiera-by": "sevens"})


def test_the_primiera_by_sevens_goes_down_the_best_cards():
    rng, rules, order = Random(1), Rules(primiera_by="sevens"), {7: 8, 6: 7, 1: 6, 5: 5, 4: 4, 3: 3, 2: 2}

    def best(pile):
        suits = ([card for card in range(40) if (pile & suit) >> card & 1] for suit in OF_SUIT)
        return sorted(
            (max((order.get(value_of(card), 1) for card in cards), default=0) for cards in suits), reverse=True
        )

    for _ in range(300):
        pile = rng.getrandbits(40) & rng.choice([DECK, rng.getrandbits(40)])
        hauls, ours, theirs = (haul_of(pile, 0), haul_of(DECK ^ pile, 0)), best(pile), best(DECK ^ pile)
        assert primiera(hauls, rules) == (ours > theirs, theirs > ours)


def test_a_low_table_is_dealt_again(run):
    deal = "table: AS 2H 3C 4D"
    assert codes(scopone(deal, rules="redeal-up-to: 10")) == ["low-table"]
    assert codes(scopone(deal, rules="redeal-up-to: 9")) == ["unfinished-deal"]
    assert codes(scopone(rules="redeal-up-to: 40")) == ["bad-value"]
    for layout in ("9+4", "10+0"):
        rules = "--set", "redeal-up-to=25", "--set", f"layout={layout}", "--set", "primiera-by=sevens"
        run("simulate", "scopone", "--deals", 20, "--bots", "greedy,random", *rules, "--save", "s.yaml", "--force")
        run("check", "--strict", "s.yaml")


@pytest.mark.parametrize(
    ("expect", "wrong"),
    [
        ("cards: tie, diamonds: none, settebello: North, primiera: West, sweeps: [0, 0], winner: none", []),
        ("cards: South, settebello: East, primiera: tie", ["South", "East", "tie"]),
        ("winner: 1", ["1"]),
        ("settebello: 0, primiera: 0, points: 1-1", ["0"]),
        ("points: 1:1", []),
        ("sweeps: 1 0", ["1 0"]),
        ("rebello: South", ["South"]),
    ],
)
def test_a_deal_may_expect_who_got_each_point(expect, wrong):
    assert marked(scopone(f"{SEVENS}, expect: {{{expect}}}")) == [("expect-mismatch", each) for each in wrong]


def test_a_record_may_expect_its_winner_but_no_single_point():
    match = scopone("points: 7-1", "points: 5-1")
    assert codes(match + "expect: {winner: North}") == codes(match + "expect: {winner: 0}") == []
    assert codes(match + "expect: {winner: none}") == codes(scopone() + "expect: {winner: 0}") == ["expect-mismatch"]
    assert codes(match + "expect: {cards: North}") == ["unknown-key"]
    assert codes(scopone("points: 3-1, expect: {cards: South}")) == ["expect-mismatch"]
