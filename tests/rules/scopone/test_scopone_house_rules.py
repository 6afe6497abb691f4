from random import Random

import pytest

from tallyhand.rules.engine import RuleError
from tallyhand.rules.scopone.counts import can_be_scored, can_be_won, count_faults, most_sweeps, sweep_faults
from tallyhand.rules.scopone.deal import Deal
from tallyhand.rules.scopone.deck import DECK, STANDARD, notated
from tallyhand.rules.scopone.match import Match
from tallyhand.rules.scopone.points import haul_of, score
from tallyhand.rules.scopone.switches import Rules
from tests.play.scopone.tables import card, cards, random_deal, replayed, under_every_house_rule


def with_an_ace(table, ace):
    return Deal([cards("AS"), 0, 0, 0], cards(table), Rules(ace=ace))


@pytest.mark.parametrize(
    ("table", "ace", "play", "sweeps"),
    [
        ("KD 5H 5C 2S", "plain", "AS", 0),
        ("KD 5H 5C 2S", "takes-all", "AS x KD 5C 5H 2S", 0),
        ("KD 5H 5C 2S", "takes-all-sweep", "AS x KD 5C 5H 2S", 1),
        ("KD AH", "takes-all-sweep", "AS x AH", 0),
        ("AH", "takes-all", "AS x AH", 1),
        ("", "takes-all-sweep", "AS", 0),
    ],
)
def test_what_an_ace_takes_and_whether_it_sweeps(table, ace, play, sweeps):
    deal = with_an_ace(table, ace)
    deal.push((card("AS"), None))
    assert (notated(deal.moves[0]), deal.sweeps) == (play, [sweeps, 0])


@pytest.mark.parametrize(("ace", "takes"), [("plain", "KD 2S"), ("takes-all", "KD")])
def test_a_wrong_capture_by_an_ace_is_refused_with_its_switch(ace, takes):
    with pytest.raises(RuleError, match="the switch 'ace' is 'takes-all'"):
        with_an_ace("KD 2S", ace).push((card("AS"), cards(takes)))


@under_every_house_rule
def test_taking_back_a_play_takes_back_its_sweep(rules):
    for seed in range(10):
        deal = random_deal(seed, rules)
        while deal.moves:
            deal.pop()
            again = replayed(deal, deal.moves)
            assert (deal.sweeps, deal.piles, deal.legal_moves()) == (again.sweeps, again.piles, again.legal_moves())


@under_every_house_rule
def test_whatever_is_played_passes_the_checks_on_counts(rules):
    for seed in range(40):
        deal = random_deal(seed, rules)
        hauls = deal.result
        assert [*count_faults(hauls, rules, STANDARD), *sweep_faults(hauls, rules)] == []
        assert can_be_won(deal.piles[0], rules)
        assert can_be_scored(score(hauls, rules).points, rules)


@under_every_house_rule
def test_any_two_piles_pass_as_winners_names_and_as_points(rules):
    rng = Random(2)
    for _ in range(30):
        pile = rng.getrandbits(40) & rng.choice([DECK, rng.getrandbits(40), rng.getrandbits(40) & rng.getrandbits(40)])
        hauls = tuple(haul_of(each, 0, rules) for each in (pile, DECK ^ pile))
        named = tuple(
            each if each.cards == 20 else each._replace(cards=None, cards_won=each.cards > 20, primiera_cards=None)
            for each in hauls
        )
        if rules.primiera_by == "sevens":  # which totals do not show
            won = zip(named, score(hauls, rules).awards["primiera"], strict=True)
            named = tuple(each._replace(primiera=None, primiera_cards=None, primiera_won=bool(n)) for each, n in won)
        assert count_faults(named, rules, STANDARD) == []
        assert can_be_scored(score(hauls, rules).points, rules)


def test_an_ace_that_takes_all_can_make_a_pile_odd():
    assert not can_be_won(cards("AS 2H"), Rules())
    assert can_be_won(cards("AS 2H"), Rules(ace="takes-all"))
    assert most_sweeps(Rules(ace="takes-all-sweep")) == 18


@pytest.mark.parametrize(
    ("points", "switches", "possible"),
    [
        ((0, 0), {}, False),
        ((1, 0), {}, True),
        ((1, 0), {"rebello": True}, False),
        ((22, 0), {}, True),
        ((23, 0), {}, False),
        ((22, 0), {"primiera": "off"}, False),
        ((32, 0), {"napola": True}, True),
        ((26, 0), {"napola": True, "napola_limit": 3}, False),
        ((24, 0), {"layout": "10+0", "last_card_sweep": True}, True),
        ((23, 1), {"layout": "10+0", "last_card_sweep": True, "primiera": "off"}, False),
    ],
)
def test_which_points_a_deal_can_give(points, switches, possible):
    assert can_be_scored(points, Rules(**switches)) == possible


def match_of(*deals, **switches):
    match = Match(Rules(**switches))
    for points in deals:
        match.add(points)
    return match


@pytest.mark.parametrize(
    ("deals", "finished", "winner"),
    [
        ([(12, 0)], False, None),
        ([(1, 3), (2, 2)], True, 1),
        ([(1, 3), (3, 1)], True, None),
        ([(1, 3), (3, 1), (4, 0)], True, None),
    ],
)
def test_a_match_of_two_deals_ends_after_them_whatever_the_target(deals, finished, winner):
    match = match_of(*deals, length=2)
    assert (match.finished, match.winner) == (finished, winner)


def test_a_cappotto_wins_from_behind_and_stands():
    match = match_of((0, 10))
    match.add((2, 2), cappotto=0)
    match.adjust((-1, 0))
    assert (match.winner, match.points) == (0, (1, 12))


def test_an_adjustment_counts_with_the_deal_before_it():
    match = match_of((10, 9))
    match.adjust((1, 0))
    assert match.winner == 0
    match.adjust((-1, 0))
    assert not match.finished


def test_an_adjustment_after_a_later_deal_leaves_the_winner():
    match = match_of((11, 9), (0, 1))
    match.adjust((-5, 0))
    assert match.winner == 0
