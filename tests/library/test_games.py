"""Games, deals and views, as a program uses them."""

import copy
import io
import json
import pickle
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest
import yaml

import tallyhand
from tallyhand import IllegalMoveError, RecordError, preference, scopone
from tests.library.random_play import as_mapping, played_out
from tests.records_by_hand import PLAYERS, SAMPLES, codes, sample

SIX = yaml.safe_load(sample("preference-played"))["deals"][0]
RESULT = {"declarer": "Anna", "contract": "6H", "whisters": "Boris", "tricks": 5}


def sochi(**keys):
    return preference.Game(PLAYERS[:3], rules="sochi", **keys)


def six(*moves, rules="sochi"):
    deal = preference.Game(PLAYERS[:3], rules=rules).deal(hands=SIX["hands"], talon=SIX["talon"])
    for move in moves:
        deal.push(move)
    return deal


def loaded(text):
    [record] = tallyhand.loads(text)
    return (scopone if "game: scopone" in text else preference).Game.from_record(record)


def test_a_move_is_read_in_any_spelling_and_prints_as_players_write_it():
    deal = six("6♠", "пас", "PASS", "♠10, 9h", "6 clubs", "пас", "Whist", "open", "Тт")
    assert deal.moves == ["6S", "pass", "pass", "10S 9H", "6C", "pass", "whist", "open", "AC"]
    assert (deal.moves[-1].rank, deal.moves[-1].suit, f"{deal.moves[-1]:>3}") == ("A", "C", " AC")
    assert (deal.phase, deal.declarer, deal.contract, deal.legal_moves()) == ("play", "Anna", "6C", ["7C"])


def test_a_lone_whister_with_open_cards_decides_for_both_hands():
    moves = "6S", "pass", "pass", "10S 9H", "6C", "pass", "whist"
    assert (six(*moves, "open", "AC").turn, six(*moves, "closed", "AC").turn) == ("Vera", "Boris")
    view = six(*moves, "open", "AC").view("anna")
    assert (view.turn, list(view.open_hands), view.trick) == ("Vera", ["Boris", "Vera"], (("Anna", "AC"),))


def test_what_a_record_leaves_unsaid_may_be_left_unsaid_and_is_taken_back_with_its_move():
    deal = six(rules="classic")
    before = deal.view("Anna")
    assert (deal.phase, before.hand, deal.legal_moves()[:2]) == ("blind", None, ["look", "blind pass"])
    with pytest.raises(IllegalMoveError):
        deal.push("here")
    assert deal.view("Anna") == before
    deal.push("6C")
    assert (deal.moves, len(deal.view("Anna").hand), deal.pop(), deal.view("Anna")) == (["6C"], 10, "6C", before)
    deal = six("6C", "pass", "pass", "10S 9H", "6C", "pass", "whist", "AC", rules="classic")
    assert (deal.turn, deal.view("Anna").open_hands) == ("Boris", {})


@pytest.mark.parametrize(
    ("moves", "code", "words"),
    [
        (["6H", "6C"], "bid-too-low", "the bid stands at 6H"),
        (["8H", "pass", "pass", "10S 9H", "6S"], "contract-not-bid", "Anna won it with 8H"),
        (["6S", "pass", "pass", ""], "card-count", "found 0"),
        (["6S", "pass", "pass", "10S AS"], "card-not-held", "cannot discard AS"),
        (["6S", "pass", "pass", "10S 9H", "7"], "missing-key", "needs its trump"),
        (["6S", "pass", "pass", "10S 9H", "6C", "AC"], "missing-key", "Boris is to whist or pass"),
        (["6S", "pass", "pass", "10S 9H", "6C", "perhaps"], "bad-value", "is not a defender's answer"),
        (["6S", "pass", "pass", "10S 9H", "6C", "pass", "pass", "AC"], "contradiction", "made without play"),
        (["6S", "pass", "pass", "10S 9H", "6C", "whist", "whist", "open"], "illegal-open", "only a lone whister"),
        (["6S", "pass", "pass", "10S 9H", "6C", "whist", "whist", "AC", "7S"], "must-follow-suit", "with 7C"),
        (["6S", "pass", "pass", "concede", "whist"], "contradiction", "after the end of the deal"),
        (["6S", "concede"], "auction-unfinished", "Boris has yet to call"),
        (["6S pass"], "bad-value", "is not one move"),
    ],
)
def test_an_illegal_move_has_a_code_and_a_cause(moves, code, words):
    deal = six(*moves[:-1])
    with pytest.raises(IllegalMoveError, match=words) as refusal:
        deal.push(moves[-1])
    assert (refusal.value.code, isinstance(refusal.value, ValueError)) == (code, True)


def test_a_concession_is_of_the_lowest_contract_that_the_bid_allows():
    deal = six("7C", "pass", "pass", "concede")
    assert (deal.finished, deal.turn, deal.contract, deal.legal_moves()) == (True, None, "7C", [])
    assert deal.gains == {"Anna": -80, "Boris": 40, "Vera": 40}


def test_a_view_cannot_be_changed_and_gives_what_a_program_is_sent():
    deal = six("6S")
    view = deal.view("Boris")
    with pytest.raises(AttributeError):
        view.hand = ()
    view.as_dict()["sheet"]["bombs"][0].append(3)
    assert view == deal.view("Boris") != deal.view("Vera")
    assert (view.as_dict()["decision"], view.as_dict()["legal"]) == ("call", deal.legal_moves())
    assert (deal.view("Vera").as_dict()["legal"], view.as_dict()["sheet"]["bombs"]) == ([], [[], [], []])
    with pytest.raises(ValueError, match="the players are Anna, Boris and Vera"):
        deal.view("Olga")


def test_a_mapping_is_added_as_a_record_holds_it_and_taken_back():
    game = sochi(stake=0.5)
    game.add(RESULT | {"note": "the first"})
    assert (game.dealer, game.balance["Anna"], game.deals[0].tricks) == ("Anna", Fraction(-82, 3), {"Anna": 5})
    assert tallyhand.score(game).payments[0] == ("Anna", "Boris", Fraction(28, 3))
    twin, deal = game.copy(), game.pop()
    assert (game.deals, set(game.balance.values()), len(twin.deals)) == ([], {0}, 1)
    game.add(deal)
    assert tallyhand.dumps(game) == tallyhand.dumps(twin)


@pytest.mark.parametrize(
    "deal",
    [
        RESULT | {"tricks": 11},
        RESULT | {"expect": {"hill": {"Anna": 9}}},
        {"hands": SIX["hands"]},
        {},
        six("6S"),
        played_out(preference.Game(PLAYERS).deal(1), Random(1)),
        played_out(scopone.Game().deal(1), Random(1)),
    ],
)
def test_add_changes_nothing_if_it_raises(deal):
    game = sochi()
    before = tallyhand.dumps(game), game.balance, game.dealer
    with pytest.raises(ValueError, match=r"error|not finished|no deal of this"):
        game.add(deal)
    assert (tallyhand.dumps(game), game.balance, game.dealer) == before


def test_a_deal_is_added_once_and_is_then_the_games_own():
    game = sochi()
    game.add(deal := played_out(game.deal(1), Random(1)))
    with pytest.raises(ValueError, match="added already"):
        game.add(deal)
    before = tallyhand.dumps(game)
    deal.pop()
    game.deals[0].pop()
    assert tallyhand.dumps(game) == before


def test_a_deal_from_other_rules_is_judged_by_those_of_the_game():
    blind = six("blind 6S", "blind 6C", "pass", "pass", "take", "concede", rules="classic")
    with pytest.raises(RecordError, match="switched-off"):
        sochi().add(blind)


@pytest.mark.parametrize(
    "make",
    [
        lambda: preference.Game(["Anna", "Boris"]),
        lambda: preference.Game(PLAYERS, rules="sotchi"),
        lambda: preference.Game(PLAYERS, rules="sochi", whole=True),
        lambda: scopone.Game(target=0),
        lambda: sochi().deal(hands={"Anna": "AS"}),
        lambda: sochi().deal(talon="AS KS"),
        lambda: sochi().deal(1, hands=SIX["hands"]),
        lambda: sochi().deal(last_lap=True),
        lambda: scopone.Game().deal(hands={"South": "AD 2D 3D 4D 5D 6D 7D JD QD"}, table="AS 2S 3S 4S"),
        lambda: scopone.Game.from_record({"game": "preference", "players": PLAYERS}),
        lambda: sochi().deal(1).gains,
    ],
)
def test_what_cannot_be_is_a_value_error(make):
    with pytest.raises(ValueError, match=r"\w+ \w+"):
        make()


def test_the_last_lap_ends_a_game_of_1971():
    game = preference.Game(PLAYERS[:3])
    while not game.finished:
        game.add(played_out(game.deal(len(game.deals), last_lap=not game.deals), Random(1)))
    assert (game.dealer, tallyhand.score(game).finished) == ("Vera", True)


def test_an_unfinished_deal_keeps_its_notes_when_it_is_played_on():
    opening = {"note": "a friendly", "x-table": 3, "misdeals": 1, "hands": SIX["hands"], "auction": "6S pass"}
    game = preference.Game.from_record(as_mapping(sochi()) | {"deals": [opening], "expect": {"hill": [0, 0, 0]}})
    assert (game.deals, game.current.turn, game.current.talon) == ([], "Vera", ("10S", "9H"))
    game.add(played_out(game.current, Random(1)))
    record = as_mapping(game)
    assert [record["deals"][0][key] for key in ("note", "x-table", "misdeals")] == ["a friendly", 3, 1]
    assert ("expect" in record, tallyhand.check(game)) == (False, [])


def test_a_recorded_deal_shows_its_fouls_and_what_it_leaves_out():
    revoke = {"hands": SIX["hands"], "talon": SIX["talon"], "declarer": "Anna", "contract": "6C", "revoke": "Boris"}
    game = sochi()
    game.add(revoke | {"plays": "AC 7S"})
    [deal] = game.deals
    assert (deal.moves, deal.finished, deal.gains["Boris"]) == (["?", "?", "6C", "?", "AC", "7S!"], True, -40)
    assert (deal.pop(), deal.finished, deal.legal_moves()) == ("7S!", False, ["7C"])


def test_a_position_played_out_without_whisters_has_no_score():
    position = {"hands": SIX["hands"], "declarer": "Anna", "contract": "6C"}
    game = preference.Game.from_record(as_mapping(sochi()) | {"deals": [position]})
    game.current.push("AC")
    played_out(game.current, Random(1))
    for ask in (lambda: game.current.gains, lambda: game.add(game.current)):
        with pytest.raises(ValueError, match="who whisted"):
            ask()


def test_a_scopone_deal_that_was_counted_is_finished_and_one_with_unknown_hands_goes_on():
    game = loaded(sample("scopone-match"))
    assert (game.finished, game.points, game.deals[0].gains["Carla"], game.deals[0].legal_moves()) == (
        True,
        (11, 10),
        3,
        [],
    )
    deal = loaded("game: scopone\ndeals: [{table: 7D 3C 4H KS, plays: 7C x 7D}]").current
    before = deal.view("East")
    deal.push("7H")
    assert (deal.moves[-1].takes, deal.pop(), deal.view("East")) == (("4H", "3C"), "7H x 4H 3C", before)


@pytest.mark.parametrize(
    "file", [*sorted(SAMPLES.glob("*.yaml")), Path(__file__).parents[1] / "records/format_1/every-key.yaml"]
)
@pytest.mark.parametrize("output_format", ["yaml", "json"])
def test_every_key_is_written_back(file, output_format):
    def keys(value):
        inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
        own = {key for key in value if key.islower() and key != "preset"} if isinstance(value, dict) else set()
        return own.union(*map(keys, inner))

    for record in tallyhand.load(file):
        text = tallyhand.dumps(record, format=output_format)
        defaults = {"layout", "sums", "last-card-sweep", "target"}
        assert keys(yaml.safe_load(text)) - defaults == keys(yaml.safe_load(record.text)) - defaults
        assert codes(text) == codes(record.text)


@pytest.mark.parametrize("output_format", ["yaml", "json"])
def test_odd_names_and_free_values_are_written_back_as_they_were(output_format):
    names = ["No", "null", "007", "Аня, «Мл.»: #1\u00a0😀"]
    free = {"title": "a: b\n  c", "date": "2026-01-02", "x-Id": [1, 2.5, "3", None, True, {"k": "v, w"}], "note": "-"}
    record = {"game": "preference", "players": names, "rules": "sochi", **free}
    record["deals"] = [{"declarer": "null", "contract": "6H", "whisters": ["007"], "tricks": 5, "x-é": ""}]
    text = tallyhand.dumps(record, format=output_format)
    written = json.loads(text) if output_format == "json" else yaml.safe_load(text)
    assert {key: written[key] for key in record} == record
    assert tallyhand.score(*tallyhand.loads(text)).balance == tallyhand.score(record).balance


@pytest.mark.parametrize("read", [tallyhand.load, tallyhand.loads])
def test_a_record_is_read_from_bytes_and_from_open_files_which_stay_open(read):
    text = sample("preference-evening").replace("Anna", "Аня").replace("\n", "\r\n")
    files = [io.StringIO(text), io.BytesIO(text.encode("utf-16"))]
    scores = [tallyhand.score(*read(each)).balance for each in (*files, text.encode())]
    assert scores == [tallyhand.score(*read(text.encode("cp1251"), encoding="cp1251")).balance] * 3
    assert ("Аня" in scores[0], [file.closed for file in files]) == (True, [False, False])


def test_check_takes_the_rule_keywords():
    record = {
        "game": "preference",
        "players": PLAYERS[:3],
        "deals": [{"declarer": "Anna", "contract": "6H", "half-whist": "Vera"}],
    }
    assert ([each.code for each in tallyhand.check(record)], tallyhand.check(record, preset="sochi")) == (
        ["switched-off"],
        [],
    )


@pytest.mark.parametrize("game", [sochi(), scopone.Game()])
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
def test_a_game_can_be_sent_to_another_process(game, clone):
    game = game.copy()
    game.add(deal := played_out(game.deal(1), Random(1)))
    assert tallyhand.dumps(clone(game)) == tallyhand.dumps(game)
    assert clone(deal).view(game.dealer) == clone(deal.view(game.dealer)) == deal.view(game.dealer)


def test_both_games_offer_the_same_names():
    assert preference.__all__ == scopone.__all__


HANDS = {"Anna": "♠AKQJ109 ♥AK ♦87", "Boris": "♠87 ♥QJ10 ♦AKQ ♣87", "Vera": "♥987 ♦J109 ♣AKQJ"}


def game_with(deal, **rules):
    record = {"game": "preference", "players": [*HANDS, "Gleb"], "rules": {"preset": "sochi", **rules}}
    return preference.Game.from_record(record | {"deals": [{"hands": HANDS, **deal}]})


def test_the_talons_tricks_stay_when_a_recorded_deal_is_played_on():
    deal = {"declarer": "Anna", "contract": "6S", "whisters": "Boris", "talon-tricks": 3}
    game = game_with(deal, **{"talon-bonus": True})
    for move in tallyhand.solve(game.current).line:
        game.current.push(move)
    gains = game.current.gains
    game.add(game.current)
    assert gains == game.balance == game_with(deal | {"tricks": 8}, **{"talon-bonus": True}).balance


def test_an_invitation_stays_when_a_record_stops_before_the_discard():
    game = game_with({"talon": "9C 10C", "auction": "6S pass pass", "invited": True}, invite=True)
    while not game.current.finished:
        game.current.push(game.current.legal_moves()[0])
    game.add(game.current)
    assert "invited: true" in tallyhand.dumps(game)


def test_a_position_played_out_without_its_whisters_is_not_written():
    game = game_with({"talon": "9C 10C", "declarer": "Anna", "contract": "7S", "discard": "9C 10C"})
    for move in tallyhand.solve(game.current).line:
        game.current.push(move)
    with pytest.raises(ValueError, match="whisters"):
        tallyhand.dumps(game)


def all_pass_of(game):
    deal = game.deal(1)
    while not deal.finished:
        deal.push("pass" if deal.phase in ("blind", "auction") else deal.legal_moves()[0])
    return deal


def test_add_writes_the_gains_of_a_deal_or_refuses_it():
    game = preference.Game(list(HANDS))
    game.add(deal := all_pass_of(game))
    with pytest.raises(ValueError, match="added already"):
        game.add(deal)
    sochi, leningrad = (preference.Game(list(HANDS), rules=rules) for rules in ("sochi", "leningrad"))
    with pytest.raises(ValueError, match="other rules"):
        sochi.add(all_pass_of(leningrad))
    assert (len(game.deals), sochi.deals) == (1, [])


def test_the_standard_librarys_copy_is_independent_and_any_iterable_names_players():
    game = preference.Game(HANDS.keys(), rules="sochi")
    deal = game.deal(1)
    copy.copy(deal).push("pass")
    copy.copy(game).add(all_pass_of(game))
    assert (game.players, game.deals, deal.moves) == (tuple(HANDS), [], [])


@pytest.mark.parametrize("game", [scopone.Game(notation="italian"), preference.Game(["A", "B", "C"], rules="sochi")])
def test_whatever_a_view_offers_is_pushed_as_that_move(game):
    deal = game.deal(seed=3)
    while not deal.finished:
        for offered, move in zip(deal.view(deal.turn).as_dict()["legal"], deal.legal_moves(), strict=False):
            (twin := deal.copy()).push(offered)
            assert twin.moves[-1] == move
            assert not isinstance(offered, dict) or offered["card"] == move.card
        deal.push(deal.legal_moves()[-1 if deal.phase == "play" else min(1, len(deal.moves) < 1)])


def test_keys_of_ones_own_are_written_back_wherever_they_stand():
    text = "game: scopone\nrules: {napola: true, x-club: 1}\ndeals:\n"
    text += "- {table: KS KH QS QH, hands: {South: AD 2D 3D 4D 5D 6D 7D JD QD}, plays: [{card: AD, x-ms: 5}]}"
    [record] = tallyhand.loads(tallyhand.dumps(*tallyhand.loads(text)))
    assert ("x-club: 1" in record.text, "x-ms: 5" in record.text) == (True, True)
