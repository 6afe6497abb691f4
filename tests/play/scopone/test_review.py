import pytest

from tallyhand.play.scopone.review import review
from tallyhand.rules.scopone.switches import STANDARD_RULES
from tests.play.scopone.tables import ALL_SWITCHES, margin, minimax, random_deal, replayed


@pytest.mark.parametrize("rules", [STANDARD_RULES, ALL_SWITCHES], ids=["standard", "all"])
def test_the_slips_are_the_plays_that_minimax_finds_worse_than_the_best(search, rules):
    found = 0
    for seed in range(12):
        deal, slips = random_deal(seed, rules), []
        for number in range(len(deal.moves) - 9, len(deal.moves)):
            before = replayed(deal, deal.moves[:number])
            margins = {play: -result if before.turn % 2 else result for play, result in minimax(before).items()}
            best = max(margins.values())
            if lost := best - margins[deal.moves[number]]:
                better, cappotti = [play for play in margins if margins[play] == best], round(lost / 100)
                slips.append((number, before.turn, lost - 100 * cappotti, better, cappotti > 0))
        assert search.review.review(deal, last_plays=9).slips == slips
        found += len(slips)
    assert found >= 4


@pytest.mark.parametrize("seed", range(4))
def test_the_slips_of_the_last_sixteen_plays_lead_from_best_play_to_the_result(seed):
    deal = random_deal(seed)
    start, best, slips = review(deal)
    assert start == 20
    assert best + sum(slip.lost if slip.seat % 2 else -slip.lost for slip in slips) == margin(deal)


def test_a_cappotto_that_is_thrown_away_is_told_apart_from_points():
    reviews = (review(random_deal(seed, ALL_SWITCHES), last_plays=8) for seed in range(2000))
    slip = next(slip for each in reviews for slip in each.slips if slip.cappotto)
    assert abs(slip.lost) < 30


def test_an_unfinished_deal_is_reviewed_as_far_as_it_went():
    deal = random_deal(1)
    whole = review(deal)
    part = review(replayed(deal, deal.moves[: whole.slips[-1].number]))
    assert part.slips
    assert part == whole._replace(slips=whole.slips[:-1])


def test_a_deal_that_broke_off_before_the_ending_has_no_review():
    assert review(random_deal(1, left=16)) == (20, None, [])
