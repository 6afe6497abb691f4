from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tallyhand.rules.cards import cards_in, set_of
from tallyhand.rules.engine import RuleError
from tallyhand.rules.scopone.captures import PLAYS, captures, choices_at, plays_from
from tallyhand.rules.scopone.deal import Deal, shuffled
from tallyhand.rules.scopone.deck import DECK, KINGS, STANDARD, named, value_of
from tallyhand.rules.scopone.switches import Rules
from tests.records_by_hand import scopone_cards as cards

house_rules = st.builds(
    Rules,
    layout=st.sampled_from(["9+4", "10+0"]),
    sums=st.sampled_from(["any", "fewest"]),
    last_card_sweep=st.booleans(),
)


def choices(card, table, fewest=False):
    return {named(each) for each in captures(STANDARD.index(card), cards(table), fewest)}


def played_out(seed, rules):
    rng = Random(seed)
    deal = Deal(*shuffled(rng, rules), rules)
    while not deal.finished:
        deal.push(rng.choice(deal.legal_moves()))
    return deal


def test_an_equal_card_comes_before_a_sum():
    assert choices("QH", "QS 5D 4C") == {"QS"}


def test_the_player_picks_among_equal_cards():
    assert choices("5H", "5S 5D 2C 3C") == {"5S", "5D"}


def test_any_sum_may_be_taken():
    assert choices("7H", "6S AD 4C 2C") == {"6S AD", "4C 2C AD"}


def test_with_fewest_only_the_shortest_sums_may_be_taken():
    assert choices("7H", "6S AD 4C 2C", fewest=True) == {"6S AD"}


def test_a_card_that_takes_nothing_stays():
    assert choices("3H", "KS 2D") == {""}


@given(st.integers(0, 39), st.sets(st.integers(0, 39), max_size=9))
def test_captures_are_the_equal_cards_or_else_all_the_sums(card, table):
    table = sorted(table - {card})
    subsets = [each for size in range(1, 10) for each in combinations(table, size)]
    sums = [each for each in subsets if sum(map(value_of, each)) == value_of(card)]
    expected = [each for each in sums if len(each) == 1] or sums or [()]
    assert sorted(captures(card, set_of(table))) == sorted(map(set_of, expected))


@pytest.mark.parametrize(
    ("card", "takes", "code", "message"),
    [
        ("QH", "5D 4C", "equal-card-first", "South's QH must take the QS, not 5D 4C: an equal card comes before a sum"),
        ("QH", "", "wrong-capture", "South's QH must take QS: a card that can take must"),
        ("QH", "5D", "wrong-capture", "South's QH counts 9 and cannot take 5D, worth 5; it takes QS"),
        ("QH", "QC", "not-on-table", "South's QH cannot take QC: the table holds QS 5D 4C 3C 2S AS"),
        ("6H", None, "ambiguous-capture", "South's 6H can take 5D AS or 4C 2S: say which, after an x"),
        (
            "6H",
            "3C 2S AS",
            "fewest-cards",
            "South's 6H must take 5D AS or 4C 2S, not 3C 2S AS: the switch 'sums' is 'fewest'",
        ),
        ("KH", None, "card-not-held", "South cannot play KH: it is East's; South holds QH 6H"),
        ("QS", None, "card-not-held", "South cannot play QS: it was dealt to the table; South holds QH 6H"),
    ],
)
def test_a_refusal_names_the_rule_and_what_was_allowed(card, takes, code, message):
    deal = Deal([cards("QH 6H"), cards("KH"), 0, 0], cards("QS 5D 4C 3C 2S AS"), Rules(sums="fewest"))
    with pytest.raises(RuleError) as refusal:
        deal.push((STANDARD.index(card), None if takes is None else cards(takes)))
    assert (refusal.value.code, str(refusal.value)) == (code, message)
    assert deal.moves == []


def test_a_card_is_played_once():
    deal = Deal([cards("2H"), cards("KH"), cards("3H"), 0], 0, first=1)
    deal.push((STANDARD.index("KH"), None))
    with pytest.raises(RuleError, match="North cannot play KH: East played it at play 1"):
        deal.push((STANDARD.index("KH"), None))


def test_clearing_the_table_is_a_sweep_and_playing_to_an_empty_one_is_not():
    deal = Deal([cards("7H"), cards("KH"), cards("KS"), 0], cards("5D 2C"))
    for card in ("7H", "KH", "KS"):
        deal.push((STANDARD.index(card), None))
    assert (deal.sweeps, deal.piles) == ([2, 0], [cards("7H 5D 2C KH KS"), 0])


def test_three_kings_call_for_a_new_deal_and_two_do_not():
    assert Deal([0] * 4, cards("KD KH 2S 3S")).table == cards("KD KH 2S 3S")
    with pytest.raises(RuleError, match="three kings"):
        Deal([0] * 4, cards("KD KH KS 3S"))


def test_a_shuffle_never_leaves_three_kings():
    rng = Random(1)
    assert max((shuffled(rng)[1] & KINGS).bit_count() for _ in range(3000)) == 2


def test_the_last_card_makes_a_sweep_only_under_the_house_rule():
    seed = next(seed for seed in range(999) if not played_out(seed, Rules()).left_over)
    usual, house = played_out(seed, Rules()), played_out(seed, Rules(last_card_sweep=True))
    assert house.sweeps == [usual.sweeps[0], usual.sweeps[1] + 1]
    assert usual.under(house.rules).result == house.result
    assert house.under(usual.rules).result == usual.result


def test_nothing_is_played_after_the_last_card():
    with pytest.raises(RuleError, match="AD comes after the last of the 36 plays"):
        played_out(1, Rules()).push((0, None))


@given(st.integers(), house_rules)
def test_hands_table_and_piles_always_hold_the_forty_cards(seed, rules):
    rng = Random(seed)
    deal = Deal(*shuffled(rng, rules), rules)
    while not deal.finished:
        deal.push(rng.choice(deal.legal_moves()))
        places = [*deal.hands, deal.table, *deal.piles]
        assert sorted(card for place in places for card in cards_in(place)) == list(range(40))
    assert deal.piles[0] | deal.piles[1] == DECK


@given(st.integers(), house_rules)
def test_what_is_left_goes_to_the_side_that_took_last(seed, rules):
    deal = played_out(seed, rules)
    captured = set_of(each for card, takes in deal.moves if takes for each in (card, *cards_in(takes)))
    last = max(number for number, (_, takes) in enumerate(deal.moves) if takes)
    assert deal.piles[last % 2] & ~captured == DECK ^ captured


@given(st.integers(), house_rules)
def test_rotating_the_seats_swaps_the_sides(seed, rules):
    deal = played_out(seed, rules)
    turned = Deal([deal.start_hands[-1], *deal.start_hands[:-1]], deal.start_table, rules, first=1)
    for play in deal.moves:
        turned.push(play)
    assert turned.result == deal.result[::-1]


def test_a_refusal_names_who_played_the_card_before():
    deal = Deal([cards("2H"), cards("KH"), cards("5H"), 0], 0)
    for card in ("2H", "KH"):
        deal.push((STANDARD.index(card), None))
    with pytest.raises(RuleError, match="East played it at play 2"):
        deal.push((STANDARD.index("KH"), None))


@pytest.mark.parametrize(("table", "message"), [("", "the table holds nothing"), ("5D", "it takes nothing")])
def test_a_refusal_says_when_there_is_nothing_to_take(table, message):
    with pytest.raises(RuleError, match=message):
        Deal([cards("2H"), 0, 0, 0], cards(table)).push((STANDARD.index("2H"), cards("5D")))


def test_the_house_rule_adds_no_sweep_where_the_last_card_left_something():
    deal = next(deal for seed in range(99) if (deal := played_out(seed, Rules())).left_over)
    assert deal.under(Rules(last_card_sweep=True)).result == deal.result
    assert deal.restarted().under(Rules(last_card_sweep=True)).result[0].sweeps == 0


@given(st.sets(st.integers(0, 39), max_size=16), st.booleans())
def test_the_legal_plays_are_each_card_with_each_of_its_captures(dealt, fewest):
    hand, table = set_of(list(dealt)[::2]), set_of(list(dealt)[1::2])
    expected = [(card, takes) for card in cards_in(hand) for takes in captures(card, table, fewest)]
    assert plays_from(hand, table, choices_at(table, fewest, False), PLAYS) == expected
