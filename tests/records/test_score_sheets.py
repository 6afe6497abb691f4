"""What a Preference sheet holds beside its deals: changes of players, adjustments, balances and endings."""

import json
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tallyhand
from tallyhand.preference import Game
from tests.library.random_play import played_out
from tests.records_by_hand import PLAYERS, codes, marked, preference, problems, scored

EIGHT = "declarer: {}, contract: 8H, whisters: none"
SHEET = "{pool: [6, 2, 1], hill: [0, 10, 5]}"
EVERYONE = (*PLAYERS, "Dina", "Egor")


def sochi(*lines, **keys):
    return preference(*lines, rules="sochi", **keys)


@given(st.sampled_from(["sochi", "leningrad", "rostov"]), st.integers(0, 10**6))
def test_changes_of_players_change_no_balance_and_all_who_sat_sum_to_zero(preset, seed):
    game, rng = Game(PLAYERS[:3], rules=preset, target=4), Random(seed)
    for number in range(4):
        game.add(played_out(game.deal(seed + number), rng))
        joins = {"joins": rng.choice([name for name in EVERYONE if name not in game.players])}
        leaves = {"leaves": rng.choice(game.players)}
        before = game.balance
        game.add(rng.choice([joins | leaves, joins if len(game.players) == 3 else leaves]))
        assert game.balance == dict.fromkeys(game.balance, 0) | before
        assert sum(game.balance.values()) == 0
    [record] = tallyhand.loads(text := tallyhand.dumps(game))
    again = Game.from_record(record)
    assert (tallyhand.score(record).balance, again.players, again.dealer) == (game.balance, game.players, game.dealer)
    assert tallyhand.dumps(again) == text


def test_a_newcomer_deals_next_with_the_exact_means():
    score = scored(sochi(EIGHT.format("Anna"), "joins: Gleb", EIGHT.format("Anna"), sheet=SHEET))
    assert (score.sheet.pool[3], score.sheet.hill[3]) == (5, 5)
    assert [score.players[deal.seating.dealer] for deal in score.deals] == ["Vera", "Gleb"]


def test_a_leavers_pool_and_hill_become_whists():
    score = scored(sochi("leaves: Gleb", players=4, sheet="{pool: [6, 2, 1, 0], hill: [0, 10, 5, 8]}"))
    assert [row[3] for row in score.sheet.whists] == [15, 15, 15, 0]


def test_an_adjustment_gives_no_aid_and_leaves_the_run_of_all_passes():
    all_pass = "contract: all-pass, tricks: [3, 3, 4]"
    score = scored(sochi(all_pass, "adjust: {pool: {Anna: 30}, whists: {Anna: {Boris: -6}}}", all_pass, target=10))
    assert (score.sheet.pool, score.sheet.whists[0], score.written[1].value) == ([30, 0, 0], [0, -6, 0], 2)
    assert [deal.seating.dealer for deal in score.deals] == [2, 0]


@pytest.mark.parametrize(
    ("lines", "found"),
    [
        (["leaves: Anna"], ("player-count", "Anna")),
        (["joins: Gleb", "joins: Dina"], ("player-count", "Dina")),
        (["joins: anna"], ("repeated-name", "anna")),
        (["joins: Gleb, leaves: Anna", EIGHT.format("Anna")], ("unknown-player", "Anna")),
        (["joins: Gleb", "contract: all-pass, tricks: [3, 3, 4, 0]"], ("ambiguous-value", "[")),
        (["joins: Gleb, contract: 6H"], ("unknown-key", "contract")),
        (["adjust: {whists: {Anna: {Anna: 2}}}"], ("contradiction", "2")),
    ],
)
def test_an_entry_that_cannot_be_is_refused(lines, found):
    assert marked(sochi(*lines)) == [found]


def test_an_entry_is_taken_back_in_the_library():
    game = Game(PLAYERS[:3], rules="sochi")
    game.add({"joins": "Gleb"})
    assert (len(game.players), game.dealer, game.deals) == (4, "Gleb", [])
    assert game.pop() == {"joins": "Gleb"}
    assert (game.players, game.dealer) == (PLAYERS[:3], "Vera")


@pytest.mark.parametrize("given", ["down: 1", "tricks: {Boris: 4}", "down: 1, tricks: {Boris: 4}"])
def test_undertricks_or_a_lone_whisters_tricks_are_enough(given):
    deal = "declarer: Anna, contract: 7H, whisters: Boris, {}"
    assert scored(sochi(deal.format(given))).sheet == scored(sochi(deal.format("tricks: 6"))).sheet


def test_a_game_known_by_its_result():
    assert scored("game: preference\nbalance: {A: 120, B: -45, C: -75}").payments == [("C", "A", 75), ("B", "A", 45)]
    thirds = scored("game: preference\nbalance: {A: 6.67, B: -3.33, C: -3.33}")
    assert thirds.balance == {"A": Fraction(20, 3), "B": Fraction(-10, 3), "C": Fraction(-10, 3)}
    assert codes("game: preference\nbalance: {A: 6.70, B: -3.33, C: -3.33}") == ["contradiction"]
    assert codes(sochi(EIGHT.format("Anna"), balance="[0, 0, 0]")) == ["contradiction"]


def test_a_game_known_by_its_result_is_saved_with_its_names():
    game = Game.from_record({"game": "preference", "balance": {"A": 120, "B": -45, "C": -75}})
    assert tallyhand.score(game).balance == {"A": 120, "B": -45, "C": -75}


@pytest.mark.parametrize(("down", "found"), [(1, ["contradiction"]), (2, []), (3, ["contradiction"])])
def test_undertricks_beside_a_concession_are_those_that_it_costs(down, found):
    deal = f"declarer: Anna, contract: 6H, conceded: true, down: {down}"
    assert codes(preference(deal, rules="preset: sochi, concede: 2"))[:1] == found


def test_scopone_points_as_a_sheet_has_them_and_a_player_called_pari():
    counts = "{cards: Pari, diamonds: tie, settebello: Pari, primiera: Pari}"
    record = f"game: scopone\nplayers: [Pari, Dispari]\ndeals:\n- points: 3-2\n- counts: {counts}"
    assert scored(record).points == (6, 2)


def test_a_carried_sheet_counts_once_in_the_totals(run):
    first, whole = sochi(EIGHT.format("Anna")), sochi(EIGHT.format("Anna"), EIGHT.format("Boris"))
    second = sochi(EIGHT.format("Boris"), sheet="{pool: [6, 0, 0]}", carried="true")

    def totals(text):
        return run("score", "-", "--total", "--format", "csv", stdin=text).stdout

    assert totals(f"{first}---\n{second}") == totals(whole)


def evening(missing):
    """The resting dealer's right-hand neighbour declares, so each deal is refused if that player is thought to deal."""
    deals = [EIGHT.format(PLAYERS[(number + 2) % 4]) for number in range(16)]
    return sochi(*deals[:missing], *deals[missing + 1 :], players=4)


def test_one_missing_deal_is_said_once():
    [problem] = problems(evening(missing=2))
    assert (problem.code, problem.deal) == ("resting-dealer", 3)
    assert "a deal may be missing before it" in problem.message


def test_unrelated_errors_are_not_blamed_on_a_missing_deal():
    found = problems(sochi(*["declarer: Anna, contract: 8H, whisters: Boris, tricks: 11"] * 3))
    assert [(problem.deal, "missing" in problem.message) for problem in found] == [(1, False), (2, False), (3, False)]


def ending(**keys):
    deal = {"hands": ["♠AJ ♥K", "♠KQ ♥A", "♣987"], "declarer": "Anna", "contract": "6NT", "leader": "Anna"}
    return sochi(json.dumps(deal | {"tricks": [5, 1, 1]} | keys, ensure_ascii=False)[1:-1])


@pytest.mark.parametrize(
    ("keys", "code"),
    [
        ({}, "unfinished-deal"),
        ({"leader": None}, "missing-key"),
        ({"leader": None, "tricks": 5}, "missing-key"),
        ({"leader": "Boris", "tricks": [7, 0, 0]}, "contradiction"),
        ({"whisters": "none"}, "contradiction"),
        ({"tricks": [5, 1, 2]}, "trick-count"),
        ({"talon": "7D 8D"}, "contradiction"),
        ({"hands": ["♠AJ ♥K", "♠KQ ♥K", "♣987"]}, "repeated-card"),
        ({"plays": "AS AH"}, "must-follow-suit"),
    ],
)
def test_an_ending_is_checked(keys, code):
    assert codes(ending(**keys)) == [code]


@pytest.mark.parametrize(
    ("plays", "code"), [("AS 7S 8S", "unfinished-deal"), ("AS KS", "card-not-held"), ("7C", "card-not-held")]
)
def test_one_known_hand_is_checked_as_far_as_it_goes(plays, code):
    deal = f"hands: {{Anna: ♠AKQJ ♦AKQ ♥AKQ}}, declarer: Anna, contract: 9NT, whisters: both, plays: {plays}"
    assert codes(sochi(deal)) == [code]


def test_one_missing_deal_of_scopone_is_said_once():
    game, rng = tallyhand.scopone.Game(target=99), Random(1)
    for seed in range(6):
        game.add(played_out(game.deal(seed), rng))
    record = json.loads(tallyhand.dumps(game, format="json"))
    del record["deals"][1]
    [problem] = tallyhand.check(record)
    assert (problem.deal, "a deal may be missing before it" in problem.message) == (2, True)


def test_an_ending_that_was_played_out_is_saved():
    game = Game.from_record(*tallyhand.loads(ending()))
    played_out(game.current, Random(1))
    again = Game.from_record(*tallyhand.loads(tallyhand.dumps(game)))
    assert again.current.tricks == game.current.tricks
