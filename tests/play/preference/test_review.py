from random import Random

import pytest

from tallyhand.play.preference.analysis import Mistake, review
from tallyhand.play.preference.solver import best_line
from tallyhand.rules.cards import cards_in, set_of
from tallyhand.rules.preference.contracts import ALL_PASS, MISERE, NO_TRUMPS, Contract
from tallyhand.rules.preference.deck import NAMES
from tallyhand.rules.preference.moves import Foul
from tallyhand.rules.preference.tricks import CardPlay
from tests.play.preference.minimax import THREE, after, cards, minimax, played_at_random, won_by

# Anna, on lead, has nine top tricks and a losing heart.
HANDS = [
    cards("7S 8S 9S 10S JS QS KS AS AC 7H"),
    cards("7C 8C 9C 10C 8D 9D 10D 8H 9H 10H"),
    cards("JC QC JD QD KD AD JH QH KH AH"),
]
SPADES, CLUBS = 0, 1
each_contract = pytest.mark.parametrize("contract", [Contract(6, 2), Contract(6, NO_TRUMPS), MISERE], ids=str)


def reviewed(play, declarer, contract):
    """The review of a deal with these hands and cards."""
    deal = won_by(None if contract == ALL_PASS else declarer, play.seating, play.start_hands, no_talon=True)
    if contract != ALL_PASS:
        deal.push(contract)
    for _, card in play.plays:
        deal.push(Foul(card) if deal.play.is_revoke(card) else card)
    return review(deal)


def played(trump, text=""):
    play = CardPlay(THREE, HANDS, trump)
    for name in text.split():
        play.lay(NAMES.index(name))
    return play


@each_contract
def test_best_play_has_no_mistake(contract):
    play, declarer = played_at_random(Random(1), contract.trump, 0)
    end = after(play, *best_line(play, declarer, contract == MISERE))
    found = reviewed(end, declarer, contract)
    assert found.mistakes == ()
    assert found.certain == found.outcome == end.taken[declarer]


@each_contract
def test_the_mistakes_account_for_every_trick_between_the_certain_and_the_taken(contract):
    rng = Random(2)
    for _ in range(4):
        play, declarer = played_at_random(rng, contract.trump, 30)
        found = reviewed(play, declarer, contract)
        gift = sum(-mistake.lost if mistake.seat == declarer else mistake.lost for mistake in found.mistakes)
        assert play.taken[declarer] == found.outcome == found.certain + (-gift if contract == MISERE else gift)


@each_contract
def test_the_mistakes_of_an_ending_are_those_that_minimax_finds(contract):
    rng, misere, seen = Random(3), contract == MISERE, 0
    for _ in range(12):
        play, declarer = played_at_random(rng, contract.trump, 21)
        expected = []
        while not play.finished:
            values = {card: minimax(after(play, card), declarer, misere) for card in cards_in(play.legal())}
            card, best = rng.choice(list(values)), minimax(play, declarer, misere)
            if values[card] != best:
                better = set_of(other for other in values if values[other] == best)
                expected.append(Mistake(len(play.plays), play.turn, card, abs(values[card] - best), better))
            play.play(card)
        assert [mistake for mistake in reviewed(play, declarer, contract).mistakes if mistake.play >= 21] == expected
        seen += len(expected)
    assert seen


def test_a_play_that_stops_early_is_reviewed_as_far_as_it_goes():
    # Vera runs her eight red cards, and must then give Anna the last two tricks.
    found = reviewed(played(None, "7H"), 0, Contract(9, NO_TRUMPS))
    assert found.mistakes == (Mistake(0, 0, NAMES.index("7H"), 7, HANDS[0] & ~cards("7H")),)
    assert (found.certain, found.outcome, found.revoke) == (9, 2, None)


def test_the_review_stops_at_a_revoke():
    found = reviewed(played(None, "AC 8D JC 7H"), 0, Contract(9, NO_TRUMPS))
    assert (found.revoke, found.mistakes, found.outcome) == (1, (), 9)


def test_naming_fewer_tricks_than_were_certain_is_an_underbid_in_the_same_strain():
    assert reviewed(played(SPADES), 0, Contract(7, SPADES)).underbid == Contract(9, SPADES)


def test_a_better_strain_counts_as_certain_too():
    found = reviewed(played(CLUBS), 0, Contract(6, CLUBS))
    assert found.certain < 6
    assert found.underbid == Contract(9, NO_TRUMPS)


def test_a_higher_strain_at_the_same_level_is_no_underbid():
    assert reviewed(played(SPADES), 0, Contract(9, SPADES)).underbid is None


def test_a_misere_is_never_an_underbid():
    assert reviewed(played(None), 0, MISERE).underbid is None


def test_an_all_pass_is_not_reviewed():
    with pytest.raises(ValueError, match="three sides"):
        reviewed(played(None), 0, ALL_PASS)
