from collections import Counter
from random import Random

import pytest

from tallyhand.rules.cards import set_of
from tallyhand.rules.scopone.captures import captures
from tallyhand.rules.scopone.deck import DECK, OF_SUIT
from tallyhand.rules.scopone.switches import Rules
from tests.play.scopone.tables import (
    cards,
    margin_with_cappotto,
    minimax,
    random_deal,
    under_every_house_rule,
    with_the_rest_to_the_dealer,
)


def moves_of(search, deal):
    kernel, work = search.kernel, search.position.new_work()
    rules = search.position.position_of(deal)[kernel.RULES]
    end = kernel.list_moves(work, kernel.MOVES, deal.hands[deal.turn], deal.table, rules)
    return sorted((int(move) >> 40, int(move) & DECK) for move in work[kernel.MOVES : end])


def margin_of(search, position):
    return search.position.margins()[search.kernel.tally(position)]


@under_every_house_rule
def test_the_kernel_has_the_moves_and_the_points_of_the_engine(search, rules):
    for seed in range(30):
        played = random_deal(seed, rules)
        deal = played.restarted()
        position = search.position.position_of(deal)
        for play in played.moves:
            assert list(position) == list(search.position.position_of(deal))
            assert moves_of(search, deal) == sorted(deal.legal_moves())
            deal.push(play)
            search.kernel.make_move(position, search.position.move_of(play))
        assert margin_of(search, position) == margin_with_cappotto(deal)


@pytest.mark.parametrize("ace", ["plain", "takes-all"])
@pytest.mark.parametrize("sums", ["any", "fewest"])
def test_kernel_and_engine_agree_on_crowded_tables(search, sums, ace):
    rng = Random(1)
    for _ in range(200):
        table = set_of(rng.sample(range(28), rng.randint(0, 4)))
        table |= set_of(4 * rank + rng.randrange(4) for rank in rng.sample(range(10), rng.randint(0, 6)))
        hand = rng.sample([card for card in range(40) if not table >> card & 1], 9)
        deal = with_the_rest_to_the_dealer([set_of(hand), 0, 0, 0], table, Rules(sums=sums, ace=ace))
        switches = sums == "fewest", ace != "plain"
        one_by_one = sorted((card, takes) for card in hand for takes in captures(card, table, *switches))
        assert moves_of(search, deal) == sorted(deal.legal_moves()) == one_by_one


@under_every_house_rule
def test_the_kernel_counts_lopsided_piles_as_the_engine_does(search, rules):
    rng, deal = Random(1), random_deal(1, rules)
    for _ in range(200):
        pile = rng.getrandbits(40) & ~rng.choice([0, *OF_SUIT]) | rng.choice([0, 0, OF_SUIT[0]])
        pile &= rng.choice([DECK, DECK, rng.getrandbits(12) << 28 | OF_SUIT[0]])  # so that courts are its best cards
        deal.piles = rng.sample([pile, DECK ^ pile], 2)
        assert margin_of(search, search.position.position_of(deal)) == margin_with_cappotto(deal)


@pytest.mark.parametrize("ace", ["plain", "takes-all"])
@pytest.mark.parametrize("sums", ["any", "fewest"])
@pytest.mark.parametrize("table", ["", "AD 2H", "AD 2H 3S 4C", "AD AH 2S 5C", "3D 4H 7S"])
def test_a_random_move_is_any_legal_move_evenly(search, table, sums, ace):
    deal = with_the_rest_to_the_dealer([cards("AC 3H 5D 7D KS"), 0, 0, 0], cards(table), Rules(sums=sums, ace=ace))
    work, legal = search.position.new_work(2**50), deal.legal_moves()
    work[: search.kernel.POSITION_SIZE] = search.position.position_of(deal)
    drawn = Counter(search.kernel._random_move(work) for _ in range(300 * len(legal)))
    assert set(drawn) == set(map(search.position.move_of, legal))
    assert all(240 < count < 360 for count in drawn.values())


def test_random_playouts_favour_the_dealer_and_repeat_without_numba(compiled, plain):
    def total(search, playouts):
        position = search.position.position_of(random_deal(0, left=36))
        return search.kernel.random_playouts(search.position.new_work(7), position, playouts)

    assert [total(compiled, n) for n in range(1, 9)] == [total(plain, n) for n in range(1, 9)]
    assert -0.4 < total(compiled, 20_000) / 20_000 < 0


@under_every_house_rule
def test_the_exact_ending_is_plain_minimax_over_the_engine(search, rules):
    kernel, work = search.kernel, search.position.new_work()
    for seed, left in enumerate([1, 2, 5, 6, 7, 8, 8, 9, 10]):
        deal = random_deal(seed, rules, left)
        position, sign = search.position.position_of(deal), -1 if deal.turn % 2 else 1
        for play, result in minimax(deal).items():
            move = search.position.move_of(play)
            assert kernel.solve(work, position, move, -kernel.BEYOND, kernel.BEYOND) == sign * result
