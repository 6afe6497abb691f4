from random import Random

import pytest

from tallyhand.rules.cards import cards_in
from tallyhand.rules.engine import RuleError
from tallyhand.rules.preference.contracts import ALL_PASS, BIDS, MISERE
from tallyhand.rules.preference.deck import NAMES, named, shuffled
from tallyhand.rules.preference.result import Seating
from tallyhand.rules.preference.tricks import CardPlay
from tests.records_by_hand import PLAYERS, preference_cards

HEARTS = 3


def table(*hands, trump=None, talon="", played=""):
    seating = Seating.of(PLAYERS[: len(hands)], len(hands) - 1)
    play = CardPlay(seating, list(map(preference_cards, hands)), trump, list(map(NAMES.index, talon.split())))
    for card in played.split():
        play.play(NAMES.index(card))
    return play


@pytest.mark.parametrize(("hand", "legal"), [("7S 8S 7H AD", "7S 8S"), ("7H 8H AD", "7H 8H"), ("7C AD", "7C AD")])
def test_follow_suit_else_trump_else_anything(hand, legal):
    assert named(table("AS", hand, "9S", trump=HEARTS, played="AS").legal()) == legal


def test_with_no_trumps_a_void_plays_anything():
    assert named(table("AS", "7H AD", "9S", played="AS").legal()) == "AD 7H"


@pytest.mark.parametrize(
    ("cards", "trump", "winner"),
    [
        ("9S KS 10S", None, 1),
        ("7S AD AC", None, 0),
        ("AS 7H KS", HEARTS, 1),
        ("AS 7H 8H", HEARTS, 2),
        ("AS 9H 8H", HEARTS, 1),
        ("8H 7H AS", HEARTS, 0),
        ("AS 7H 8H", None, 0),
    ],
)
def test_the_highest_trump_or_card_of_the_suit_wins_and_leads_next(cards, trump, winner):
    play = table(*cards.split(), trump=trump, played=cards)
    assert (play.winners, play.turn, play.taken[winner]) == ([winner], winner, 1)


@pytest.mark.parametrize(
    ("hand", "card", "code", "message"),
    [
        ("7S 8S 7H", "7H", "must-follow-suit", "Boris must follow spades with one of 7S 8S, not 7H"),
        ("7H AD", "AD", "must-trump", "Boris has no spades and must trump with 7H, not AD"),
        ("7S", "9S", "card-not-held", "Boris cannot play 9S: it is Vera's; the play is 7S"),
        ("7S", "AS", "card-not-held", "Boris cannot play AS: Anna played it to trick 1; the play is 7S"),
        ("7S", "KS", "card-not-held", "Boris cannot play KS: it lies in the talon or the discard; the play is 7S"),
    ],
)
def test_a_refusal_names_what_was_allowed(hand, card, code, message):
    with pytest.raises(RuleError) as refusal:
        table("AS", hand, "9S", trump=HEARTS, played=f"AS {card}")
    assert (refusal.value.code, refusal.value.message) == (code, message)


def test_with_three_players_the_talon_only_names_the_suit():
    play = table("7S 7D 7C", "8S 9D 8C", "9S 8D 9C", talon="AS AD")
    assert named(play.legal()) == "7S"
    for card in ("7S", "8S", "9S", "7D", "9D", "8D"):
        play.play(NAMES.index(card))
    assert (play.winners, play.turn) == ([2, 1], 0)


def test_with_four_players_the_talon_can_win_for_the_dealer():
    play = table("7S 7D 7C", "8S JD 9C", "9S 8D 8C", "", talon="10S 10D", played="7S 8S 9S 7D JD 8D 7C 9C 8C")
    assert (play.winners, play.turn) == ([3, 1, 1], 1)


def test_eldest_is_on_the_dealers_left_and_the_defenders_follow_the_declarer():
    seating = Seating.of(PLAYERS, 1)
    assert (seating.active, seating.resting, seating.defenders(0), seating.defenders(3)) == (
        (2, 3, 0),
        1,
        (2, 3),
        (0, 2),
    )
    assert Seating.of(PLAYERS[:3], 1).resting is None


def test_the_trick_in_progress_holds_only_its_own_cards():
    play = table("AS KS", "7S 8S", "9S 10S", played="AS 7S 9S KS")
    assert play.trick == [(0, NAMES.index("KS"))]


def test_a_shuffle_deals_every_card_once():
    hands, talon = shuffled(Random(1))
    assert sorted([*talon, *(card for hand in hands for card in cards_in(hand))]) == list(range(32))
    assert [hand.bit_count() for hand in hands] == [10, 10, 10]


def test_no_trumps_and_misere_have_no_trump_and_the_bids_rise_through_the_suits():
    assert [contract.trump for contract in (*BIDS[:5], MISERE, ALL_PASS)] == [0, 1, 2, 3, None, None, None]
