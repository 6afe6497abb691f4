import sys
from collections import Counter
from itertools import permutations
from random import Random

import pytest

from tallyhand.play.bots import BotError
from tallyhand.play.scopone import kernel
from tallyhand.play.scopone.expert import Search, expert
from tallyhand.play.scopone.position import new_work, past_of, position_of
from tallyhand.play.scopone.roster import ROSTER, bot_named, greedy
from tallyhand.play.scopone.simulation import Simulation, simulate
from tallyhand.play.scopone.styles import STYLES, styles_under
from tallyhand.rules.cards import cards_in
from tallyhand.rules.scopone.deck import OF_VALUE
from tests.play.scopone.tables import (
    HANDS,
    TABLE,
    card,
    cards,
    dealt,
    minimax,
    random_deal,
    under_every_house_rule,
    view_of,
    with_unseen_cards,
)


@pytest.mark.parametrize("name", ["random", "greedy", "expert:40"])
def test_a_bot_makes_the_same_move_when_the_unseen_cards_are_shuffled(name):
    with bot_named(name) as bot:
        for left in range(6, 37, 3):
            deal = random_deal(left, left=left)
            unseen = cards_in(view_of(deal).unseen)
            other = with_unseen_cards(deal, Random(left).sample(unseen, len(unseen)))
            assert other.hands != deal.hands
            assert view_of(other) == view_of(deal)
            assert bot(view_of(other), Random(1)) == bot(view_of(deal), Random(1))


@pytest.mark.parametrize(
    ("hand", "table", "best"),
    [
        ("7H KS 2C", "7D KH QS JS", "7H"),
        ("7H 2C 6D", "KH QS", "2C"),
        ("5H QC", "5D 4S", "QC"),
        ("4D KC", "4H 3S", "KC"),
    ],
    ids=["the best capture", "the cheapest card", "a sweep", "no table that can be swept"],
)
def test_greedy_chooses(hand, table, best):
    assert greedy(view_of(dealt([hand, "", "", ""], table)), Random(1))[0] == card(best)


@under_every_house_rule
def test_the_expert_makes_the_same_moves_compiled_and_plain(compiled, plain, rules):
    for left in (35, 26, 17, 10, 7):
        view = view_of(random_deal(left, rules, left))
        results = []
        for search in (compiled, plain):
            totals = search.expert.Search(view, Random(left)).try_plays(view.legal, 2)
            results.append((totals, search.expert.expert(view, Random(left), 20)))
        assert results[0] == results[1]


@pytest.mark.parametrize("seed", range(3))
def test_the_expert_finds_a_mulinello(seed):
    # The table is empty and North holds the last seven. It is the settebello, the last card that greedy would lay.
    deal, rng, lone = dealt(HANDS, TABLE, "6H 7H KC AH 7S JD"), Random(seed), cards("7D")
    assert greedy(view_of(deal), rng) != (card("7D"), 0)
    for _ in range(3):
        deal.push(expert(view_of(deal), rng, 1000))
        assert deal.table == lone
        deal.push(greedy(view_of(deal), rng))


def test_the_length_of_the_kernels_turns_changes_no_result(monkeypatch):
    view = view_of(dealt(HANDS, TABLE, "6H KS 2S"))
    in_turns = Search(view, Random(1)).try_plays(view.legal[:2], 70)
    monkeypatch.setattr(sys.modules[Search.__module__], "AT_A_TIME", 70)
    assert Search(view, Random(1)).try_plays(view.legal[:2], 70) == in_turns


def test_the_expert_doubts_that_a_player_who_passed_up_a_sweep_holds_the_card():
    # North lays a 2 on the lone 7C. By the count alone, he would hold one of the three unseen sevens 2 times in 3.
    search, guesses = Search(view_of(dealt(HANDS, TABLE, "6H KS 2S")), Random(1)), []
    for _ in range(300):
        search.wander(32)
        guesses.append([bool(search.position[seat] & OF_VALUE[7]) for seat in range(3)])
    _, east, north = (sum(held) / 300 for held in zip(*guesses, strict=True))
    assert north < 0.4
    assert east > 0.8


def test_each_guess_is_met_as_often_as_it_explains_the_plays():
    deal = random_deal(4, left=5)
    view, work, styles = view_of(deal), new_work(), styles_under(deal.rules)
    past, partner, weights = past_of(view.start_table, view.history), deal.turn ^ 2, Counter()
    for unseen in permutations(cards_in(view.unseen)):
        position = position_of(with_unseen_cards(deal, unseen))
        for style in range(1, len(STYLES)):
            fits = [
                float(kernel._fit(work, position, past, seat, styles, style)) for seat in (partner ^ 1, partner ^ 3)
            ]
            partners = kernel._fit(work, position, past, partner, styles, kernel.EXPERT_STYLE)
            weights[tuple(position[:4])] += fits[0] * fits[1] * partners

    search, met = Search(view, Random(1)), Counter()
    for _ in range(3000):
        search.wander(16)
        met[tuple(search.position[:4])] += 1
    expected = {hands: weight / weights.total() for hands, weight in weights.items()}
    assert max(expected.values()) > 2 / len(expected)
    assert {hands: met[hands] / 3000 for hands in weights} == pytest.approx(expected, abs=0.04)


def test_the_expert_ends_with_a_play_that_is_best_wherever_the_unseen_cards_lie():
    telling = 0
    for seed in range(40):
        deal = random_deal(seed, left=5)
        view, best = view_of(deal), set(deal.legal_moves())
        for unseen in permutations(cards_in(view.unseen)):
            margins = minimax(with_unseen_cards(deal, unseen))
            best &= {play for play in margins if margins[play] == (min if deal.turn % 2 else max)(margins.values())}
        if 0 < len(best) < len(view.legal):
            telling += 1
            assert expert(view, Random(seed), 500) in best
    assert telling >= 10


def test_the_expert_beats_greedy(compiled):
    playings = simulate(Simulation(("expert:200", "greedy"), 60, seed=1))
    points = [(playing.outcomes[0].points, playing.seating.index(0)) for playing in playings]
    assert sum(both[side] > both[1 - side] for both, side in points) >= 36


def test_a_name_can_give_the_effort():
    assert [ROSTER.effort_of(name) for name in ("expert", "expert:200", "greedy", "exec:x")] == [4000, 200, 0, 0]


@pytest.mark.parametrize(
    ("name", "complaint"),
    [("gredy", "did you mean 'greedy'"), ("", "unknown bot"), ("expert:0", "effort"), ("expert:many", "effort")],
)
def test_an_unknown_bot_is_refused_before_any_play(name, complaint):
    with pytest.raises(BotError, match=complaint):
        Simulation(("random", name), 1, seed=1)
