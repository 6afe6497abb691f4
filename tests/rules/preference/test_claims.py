from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tallyhand.rules.cards import cards_in
from tallyhand.rules.engine import RuleError
from tallyhand.rules.preference import claims
from tallyhand.rules.preference.claims import claimed
from tallyhand.rules.preference.deck import shuffled
from tallyhand.rules.preference.result import Seating
from tallyhand.rules.preference.tricks import CardPlay
from tests.play.preference.minimax import after
from tests.records_by_hand import PLAYERS, preference_cards

trumps = st.sampled_from([None, 0, 1, 2, 3])


def played(rng, trump, cards):
    hands, talon = shuffled(rng)
    return continued(rng, CardPlay(Seating.of(PLAYERS, 3), [*hands, 0], trump, talon if trump is None else ()), cards)


def continued(rng, play, cards):
    while len(play.plays) < cards:
        play = after(play, rng.choice(cards_in(play.legal())))
    return play


def endings(play):
    return (
        {tuple(play.taken)}
        if play.finished
        else {end for card in cards_in(play.legal()) for end in endings(after(play, card))}
    )


def is_believed(tricks, play):
    try:
        return claimed(tricks, play) is not None
    except RuleError:
        return False


@given(st.integers(), trumps, st.integers(0, 30))
def test_a_result_that_the_cards_can_give_is_believed(seed, trump, cards):
    rng = Random(seed)
    play = played(rng, trump, cards)
    tricks = dict(enumerate(continued(rng, play, 30).taken))
    assert claimed(tricks, play) == tricks
    assert is_believed({0: tricks[0]}, play)


@given(st.integers(), trumps, st.integers(21, 30))
def test_in_the_last_three_tricks_no_other_is(seed, trump, cards):
    play = played(Random(seed), trump, cards)
    counts = [(a, b, 10 - play.taken[3] - a - b, play.taken[3]) for a in range(11) for b in range(11 - a)]
    assert {each for each in counts if is_believed(dict(enumerate(each)), play)} == endings(play)
    assert {each for each in range(11) if is_believed({1: each}, play)} == {end[1] for end in endings(play)}


@pytest.mark.parametrize(
    ("tricks", "believed"), [({0: 10}, False), ({0: 9}, True), ({1: 0}, False), ({0: 5, 2: 5}, False)]
)
def test_the_ace_of_trumps_takes_a_trick(tricks, believed):
    hands = "7S 8S 9S 10S JS QS KS 9C KH AH", "AS 10C JC QC KC AC 7D 8D 9D 10D", "JD QD KD AD 7H 8H 9H 10H JH QH"
    assert is_believed(tricks, CardPlay(Seating.of(PLAYERS[:3], 2), list(map(preference_cards, hands)), 0)) is believed


def test_a_claim_beyond_the_tricks_left_names_the_player():
    play = played(Random(1), 0, 24)
    with pytest.raises(RuleError, match=r"Anna is given \d+ tricks?, but the plays give \d, with 2 tricks left"):
        claimed({0: play.taken[0] + 3}, play)


def test_the_dealer_can_claim_only_tricks_that_the_talon_has_yet_to_lead():
    play = played(Random(1), None, 6)
    with pytest.raises(RuleError, match="Gleb is given"):
        claimed({3: play.taken[3] + 1}, play)


def test_a_search_that_runs_out_believes_the_claim(monkeypatch):
    claims_made = [({1: each}, played(Random(seed), None, 21)) for seed in range(5) for each in range(11)]
    believed = {number for number, claim in enumerate(claims_made) if is_believed(*claim)}
    monkeypatch.setattr(claims, "SEARCH_LIMIT", 1)
    assert {number for number, claim in enumerate(claims_made) if is_believed(*claim)} > believed
