from itertools import permutations
from math import comb
from random import Random

import pytest

from tallyhand.play.scopone.advice import advice, reasons
from tallyhand.play.scopone.expert import expert
from tallyhand.play.scopone.review import fair_review, review
from tallyhand.rules.cards import cards_in
from tallyhand.rules.scopone.deck import OF_VALUE
from tallyhand.rules.scopone.lying import Lying
from tallyhand.rules.scopone.match import Match
from tallyhand.rules.scopone.points import score
from tallyhand.rules.scopone.switches import Rules
from tests.play.scopone.tables import (
    ALL_SWITCHES,
    HANDS,
    TABLE,
    card,
    cards,
    dealt,
    margin,
    minimax,
    random_deal,
    under_every_house_rule,
    view_of,
    with_unseen_cards,
)


def values(advised):
    return {option.move: option.value for option in advised.options}


def test_advice_is_the_same_compiled_and_plain(compiled, plain):
    for left in (30, 9):
        view = view_of(random_deal(left, ALL_SWITCHES, left))
        assert compiled.advice.advice(view, 8, seed=3) == plain.advice.advice(view, 8, seed=3)


def test_an_ending_is_worth_something_between_its_results_with_open_cards():
    for seed in range(8):
        deal = random_deal(seed, left=5)
        advised, sign = advice(view_of(deal), 40), -1 if deal.turn % 2 else 1
        possible = [minimax(with_unseen_cards(deal, each)) for each in permutations(cards_in(view_of(deal).unseen))]
        for play, value in values(advised).items():
            margins = [sign * each[play] for each in possible]
            assert min(margins) <= value <= max(margins)
        assert advised.solved


def test_the_last_two_plays_are_known_exactly():
    for left in (1, 2):
        deal = random_deal(0, left=left)
        best = advice(view_of(deal), 100).options[0]
        assert (best.value, best.ci95) == ((-1) ** deal.turn * minimax(deal)[best.move], 0)


def test_the_shares_of_the_points_add_up_to_the_worth():
    advised = advice(view_of(random_deal(1, left=20)), 40)
    assert {play: sum(shares.values()) for play, shares in advised.shares.items()} == pytest.approx(values(advised))


def test_a_house_rule_changes_the_worth():
    # The KD is there for the taking, so the rebello is a point more in every guess.
    plain, with_rebello = (
        advice(view_of(dealt(HANDS, TABLE, "6H").under(Rules(rebello=on))), 400) for on in (False, True)
    )
    taking = card("KS"), cards("KD")
    assert values(with_rebello)[taking] - sum(with_rebello.shares[taking].values()) == pytest.approx(1)
    assert values(plain)[taking] == pytest.approx(sum(plain.shares[taking].values()))


def test_nineteen_intervals_in_twenty_hold_the_worth(compiled):
    held = []
    for left in (33, 24, 17, 10):
        view = view_of(random_deal(left, left=left))
        worth = values(advice(view, 4000, seed=100))
        for seed in range(15):
            held += [abs(each.value - worth[each.move]) <= each.ci95 for each in advice(view, 200, seed).options]
    assert 0.9 <= sum(held) / len(held) < 1


def test_before_any_play_the_risk_of_a_sweep_is_that_of_the_deal(compiled):
    view = view_of(dealt(["QS QD JC JS 7S 6H 5C 4C 2D", "", "", ""], "QC 2H AS 3C"))
    why = reasons(view, advice(view, 4000), (card("QS"), cards("QC")))
    assert why.sweep_risk == pytest.approx(1 - comb(24, 9) / comb(27, 9), abs=0.03)  # three sixes are unseen
    assert (why.won, why.sweep, why.settebello_risk) == (cards("QS QC"), False, 0)


def test_a_settebello_on_the_table_is_at_risk_from_every_card_that_can_take_it():
    view = view_of(dealt(["7D QS QD JC JS 6H 5C 4C 2D", "", "", ""], "KH KS QC AS"))
    advised = advice(view, 40)
    assert reasons(view, advised, (card("7D"), 0)).settebello_risk == advised.chance(1, OF_VALUE[7] | OF_VALUE[8]) > 0


def test_a_play_that_passes_up_the_settebello_and_a_sweep_is_poor(compiled):
    deal = dealt(HANDS, TABLE, "6H 7H KC AH 7S JD 7D AS 2D")  # the 2D in place of a jack, which takes 7D and AS
    *_, last = fair_review(deal, seats=[0], effort=400)
    assert (last.number, last.verdict) == (8, "poor")
    assert last.lost > 1
    assert {takes for _, takes in last.better} == {cards("7D AS")}


def test_the_hidden_cards_change_what_a_play_cost_but_never_whether_it_was_poor(compiled):
    deal = random_deal(2, left=20)
    unseen = cards_in(view_of(deal).unseen)
    other = with_unseen_cards(deal, Random(1).sample(unseen, len(unseen)))
    one, two = (list(fair_review(each, [deal.turn], effort=200)) for each in (deal, other))
    assert [(each.lost, each.better) for each in one] == [(each.lost, each.better) for each in two]
    assert [each.cost for each in one] != [each.cost for each in two]


def test_the_costs_of_the_last_twelve_plays_lead_from_best_play_to_the_result():
    deal = random_deal(4)
    costs = [each.cost * (-1) ** each.seat for each in fair_review(deal, effort=8) if each.number >= 24]
    assert any(costs)
    assert review(deal, last_plays=12).margin - sum(costs) == margin(deal)


@under_every_house_rule
def test_every_real_position_can_be_told_as_it_lies_and_a_draw_keeps_what_is_told(rules):
    for left in range(1, 4 * rules.hand_size + 1):
        deal = random_deal(left, rules, left=left)
        view, order = view_of(deal), -1 if deal.turn & 1 else 1
        piles, sweeps = tuple(deal.piles[::order]), tuple(deal.sweeps[::order])
        whole = Lying(
            rules,
            [view.seat],
            view.hand,
            view.table,
            sum(piles),
            piles,
            sweeps,
            deal.last_taker == deal.turn & 1,
            (0, 0),
        )
        assert (whole.can_be(), whole.is_whole, whole.legal, whole.unseen) == (True, True, view.legal, view.unseen)
        drawn = whole._replace(gone=piles[0] & 0xFFFFF, piles=(piles[0] & 0xFF, 0)).drawn(Random(1))
        places = [*drawn.hands, drawn.table, *drawn.piles]
        assert (sum(places), sum(map(int.bit_count, places))) == ((1 << 40) - 1, 40)
        assert [hand.bit_count() for hand in drawn.hands] == [
            deal.hands[deal.first + seat & 3].bit_count() for seat in range(4)
        ]
        assert not piles[0] & 0xFF & ~drawn.piles[view.seat & 1]


def test_where_the_score_changes_the_experts_play_it_changes_the_advice_and_the_review():
    deal = random_deal(121, left=6)
    match = Match(deal.rules, points=(10, 10), deals=3)
    level, late = deal.view(deal.turn), deal.view(deal.turn, match)
    plain, needed = (advice(view, 400).options[0].move for view in (level, late))
    assert expert(level, Random(1), 1000) == plain != needed == expert(late, Random(1), 1000)
    deal.push(plain)
    *_, last = fair_review(deal, [deal.turn - 1 & 3], 400, match=match)
    assert (last.verdict, last.better) == ("poor", [needed])


@pytest.mark.parametrize("seed", range(8))
def test_the_chance_of_the_match_at_the_last_card_is_its_result(seed):
    deal = random_deal(seed, left=1)
    match, side = Match(deal.rules, points=(10, 10), deals=3), deal.turn & 1
    [(play, chance), *_] = advice(deal.view(deal.turn, match), 8).match.items()
    deal.push(play)
    match.add(score(deal.result, deal.rules).points)
    assert chance == {side: 1, 1 - side: 0, None: 0.5}[match.winner]
