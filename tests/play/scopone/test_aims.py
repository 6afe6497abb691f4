from itertools import pairwise
from random import Random

import pytest

from tallyhand.play.scopone import kernel
from tallyhand.play.scopone.expert import expert
from tallyhand.play.scopone.position import move_of, new_work, position_of
from tallyhand.play.scopone.worths import aim, chance
from tallyhand.rules.scopone.match import Match
from tallyhand.rules.scopone.points import score
from tallyhand.rules.scopone.switches import STANDARD_RULES, Rules
from tests.play.scopone.tables import ALL_SWITCHES, random_deal, replayed, view_of


def worth(totals, first, second, rules=STANDARD_RULES, deals=1):
    return aim(rules, totals, deals)[kernel.TALLY * first + second]


def test_a_point_more_never_lowers_the_chance_of_the_match():
    for theirs in range(11):
        chances = [chance(STANDARD_RULES, (ours, theirs), 0) for ours in range(13)]
        assert chances == sorted(chances)
        assert (0 < chances[0] < 0.55, chances[-1]) == (True, 1)


def test_a_side_that_needs_one_point_would_rather_lose_the_deal_widely_with_it_than_narrowly_without():
    assert worth((10, 3), 1, 6) > worth((10, 3), 0, 4)
    assert worth((0, 0), 1, 6) < worth((0, 0), 0, 4)


def test_in_the_last_deal_of_a_fixed_length_the_lead_that_is_needed_counts_most():
    behind = [worth((5, 8), first, 1, Rules(length=3), deals=2) for first in range(1, 8)]
    steps = [more - less for less, more in pairwise(behind)]
    assert min(steps[2:4]) > 10 * max(steps[:2] + steps[4:]) > 0  # to the draw, and to the win


@pytest.mark.parametrize(
    ("rules", "totals", "deals"),
    [
        (Rules(target=1000), (40, 3), 9),
        (Rules(length=50), (40, 3), 9),
        (STANDARD_RULES, (12, 3), 3),
        (Rules(length=2), (4, 3), 5),
    ],
    ids=["a far target", "many deals to come", "after the end", "after the last deal"],
)
def test_where_the_end_of_the_match_is_not_in_sight_the_deal_is_played_for_itself(rules, totals, deals):
    assert aim(rules, totals, deals) == aim(STANDARD_RULES, (0, 0), 0)


@pytest.mark.parametrize("totals", [(-3, 2), (15, 15), (10, 10)])
def test_any_score_can_be_played_to_under_house_rules(compiled, plain, totals):
    view = view_of(random_deal(1, ALL_SWITCHES, left=14))._replace(totals=totals, number=3)
    assert compiled.expert.expert(view, Random(1), 20) == plain.expert.expert(view, Random(1), 20)


def best_result(deal, totals):
    """Side 0's result in the match with best open play: 1, -1, or 0 if it goes on."""
    if deal.finished:
        match = Match.starting(deal.rules, totals)
        match.add(score(deal.result, deal.rules).points)
        return {0: 1, 1: -1, None: 0}[match.winner]
    results = [best_result(replayed(deal, [*deal.moves, play]), totals) for play in deal.legal_moves()]
    return min(results) if deal.turn % 2 else max(results)


def test_an_ending_that_is_solved_for_the_match_wins_it_whenever_it_can_be_won():
    telling = 0
    for seed in range(0, 100, 4):
        deal, totals = random_deal(seed, left=8), (8, 7)
        work, position = new_work(0, aim(STANDARD_RULES, totals, 3)), position_of(deal)
        results = {play: best_result(replayed(deal, [*deal.moves, play]), totals) for play in deal.legal_moves()}
        chosen = max(
            results, key=lambda play: kernel.solve(work, position, move_of(play), -kernel.BEYOND, kernel.BEYOND)
        )
        assert results[chosen] == max(results.values())
        telling += len(set(results.values())) > 1
    assert telling >= 3


def test_the_score_changes_the_experts_play_now_and_then(compiled):
    views = [view_of(random_deal(seed, left=16)) for seed in range(40)]
    changed = sum(
        expert(view, Random(1), 300) != expert(view._replace(totals=(10, 6), number=4), Random(1), 300)
        for view in views
    )
    assert 0 < changed < 20
