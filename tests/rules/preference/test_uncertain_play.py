from itertools import combinations
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from tallyhand.rules.cards import cards_in, set_of
from tallyhand.rules.engine import RuleError
from tallyhand.rules.preference.claims import claimed
from tallyhand.rules.preference.deck import DECK, shuffled
from tallyhand.rules.preference.tricks import CardPlay, UncertainPlay
from tests.play.preference.minimax import THREE

trumps = st.sampled_from([None, 0, 1, 2, 3])


def after_each_discard(hands, trump, cards):
    for pair in combinations(cards_in(hands[0]), 2):
        play = CardPlay(THREE, [hands[0] & ~set_of(pair), *hands[1:]], trump)
        try:
            for card in cards:
                play.play(card)
        except RuleError:
            continue
        yield play


@given(st.integers(), trumps, st.integers(0, 29))
def test_with_an_unknown_discard_a_card_is_legal_if_it_is_after_some_discard(seed, trump, length):
    rng = Random(seed)
    hands, talon = shuffled(rng)
    hands[0] |= set_of(talon)
    play = UncertainPlay(THREE, hands, trump)
    for _ in range(length):
        play.play(rng.choice(cards_in(play.legal())))
    certain = list(after_each_discard(hands, trump, [card for _, card in play.plays]))
    assert play.legal() == set_of(card for each in certain for card in cards_in(each.legal()))


@given(st.integers(), trumps, st.sets(st.integers(0, 2), min_size=1), st.integers(0, 30))
def test_whatever_hands_are_unknown_the_true_plays_and_their_result_are_believed(seed, trump, unknown, length):
    rng = Random(seed)
    hands, _ = shuffled(rng)
    pool = DECK & ~sum(hand for seat, hand in enumerate(hands) if seat not in unknown)
    true = CardPlay(THREE, hands, trump)
    play = UncertainPlay(THREE, [pool if seat in unknown else hand for seat, hand in enumerate(hands)], trump)
    while not true.finished:
        true.play(card := rng.choice(cards_in(true.legal())))
        if len(play.plays) < length:
            play.play(card)
    assert claimed(tricks := dict(enumerate(true.taken)), play) == tricks
