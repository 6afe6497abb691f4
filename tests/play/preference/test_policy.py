"""The fitted policy and its two kernels. The bots' choices in plain cases are in test_bots.py."""

from collections import Counter
from math import exp
from random import Random
from statistics import fmean

import pytest

from tallyhand.play import compiling
from tallyhand.play.compiling import integers, zeros
from tallyhand.play.preference.advice import opponents
from tallyhand.play.preference.advice.adviser import Budget, advise
from tallyhand.play.preference.advice.guesses import Guesses
from tallyhand.play.preference.bots import card_kernel, counting, habits, playouts
from tallyhand.play.preference.bots.club import club_with
from tallyhand.play.preference.bots.counting import Strains
from tallyhand.play.preference.bots.playouts import Playouts, usual_card
from tallyhand.play.preference.bots.simple import SimpleBot
from tallyhand.play.preference.expert import KERNELS
from tallyhand.play.preference.solver import tricks_to_come
from tallyhand.rules.cards import cards_in, set_of
from tallyhand.rules.preference.auction import Call
from tallyhand.rules.preference.contracts import BIDS, MISERE, SIX_SPADES, Contract
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.preference.deck import NAMES, shuffled
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.switches import ROSTOV, SOCHI


def hand_of(text):
    return set_of(map(NAMES.index, text.split()))


def reached(wanted, count, players=3, rules=SOCHI, bot=None):
    """Deals among bots that do not search, each stopped at the first moment that is wanted."""
    rng, bot = Random(7), bot or SimpleBot()
    while count:
        deal = Deal.shuffled(Game.new(tuple("ABCD"[:players]), rules), rng)
        bot.begin(str(rng.random()))
        while not deal.finished and not wanted(deal):
            deal.push(bot.move(deal.view(deal.turn), deal.asked_moves()))
        if not deal.finished:
            count -= 1
            yield deal


def after_cards(count, kind=lambda deal: True):
    return lambda deal: deal.phase == "play" and len(deal.play.plays) == count and kind(deal)


def layout_of(deal):
    view, hands = deal.view(deal.turn), [deal.held(seat) for seat in deal.seating.active]
    return *hands, view.unseen & ~sum(hands)


KINDS = {
    "all-pass": lambda deal: deal.declarer is None,
    "closed": lambda deal: deal.result.whisters and not deal.result.open,
    "open": lambda deal: deal.result.open,
    "misere": lambda deal: deal.contract == MISERE,
}


@pytest.mark.parametrize(
    ("hand", "contract", "tricks"),
    [
        ("AS KS QS JS 10S 9S 8S 7S AC KC", SIX_SPADES, 10),
        ("AS KS QS JS 10S AC KC AD 7D 7H", SIX_SPADES, 8),
        ("7S 8S 9S 7C 8C 9C 7D 9D 7H 9H", MISERE, 0),
    ],
)
def test_sure_tricks_count_in_full(hand, contract, tricks):
    assert counting.kept(contract, 0).of(hand_of(hand)) == pytest.approx(tricks, abs=0.2)


def test_the_count_is_cautious_and_close_on_hands_that_it_was_not_fitted_to():
    rng, gaps = Random(2), []
    for _ in range(150):
        hands, talon = shuffled(rng)
        score, contract, discard = Strains.of(BIDS).exchanges(hands[0] | set_of(talon), 0)[0]
        gaps.append(tricks_to_come([(hands[0] | set_of(talon)) ^ discard, *hands[1:]], 0, 0, contract.trump) - score)
    assert 0.2 < fmean(gaps) < 0.7
    assert fmean((gap - fmean(gaps)) ** 2 for gap in gaps) < 0.85**2


def test_a_misere_varies_its_discard_as_often_as_the_defenders_expect():
    twelve, strains = hand_of("7S 9S 10S AS 10C 7D 10D KD 7H JH QH KH"), Strains.of((MISERE,))
    odds = {each.discard: exp(6 * each.score) for each in strains.exchanges(twelve, 0)}
    made = Counter(strains.exchange(twelve, 0, 6, luck).discard for luck in Random(1).sample(range(1, 1 << 30), 600))
    assert len(made) > 2
    assert max(abs(made[pair] / 600 - each / sum(odds.values())) for pair, each in odds.items()) < 0.06


def test_a_bot_acts_as_often_as_its_bar_says():
    game, bot, hand = Game.new(("A", "B", "C"), SOCHI), club_with(["bold"]), hand_of("AS KS 9S 8S KC 8C 7C JD 8H 7H")
    view, bid, bids = Deal(game, [hand, 0, 0]).view(0), Call(SIX_SPADES), 0
    for seed in range(600):
        bot.begin(str(seed))
        bids += bot.move(view, view.legal) == bid
    chance = habits.bidding(view, (), 0, bid, True).chance(hand, bot.style)
    assert 0.1 < chance < 0.9
    assert bids / 600 == pytest.approx(chance, abs=0.06)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("players", "rules"), [(3, SOCHI), (4, SOCHI), (3, ROSTOV)])
def test_a_playout_is_what_the_engine_makes_of_bots_that_see_only_their_views(kind, players, rules):
    for deal in reached(after_cards(4, KINDS[kind]), 3, players, rules):
        played = Playouts(deal.view(deal.turn), deal.result, [20] * 3)
        [end] = played.ends(integers(layout_of(deal)), [5])
        while not deal.finished:
            seat = deal.play.turn
            deal.push(usual_card(deal.view(seat), 20, 5))
        assert played.tricks(end) == deal.play.taken


def test_every_feature_lies_within_its_net():
    work = zeros(card_kernel.WORK_SIZE)
    assert len(playouts.WEIGHTS) == card_kernel.NETS * card_kernel.ROWS * card_kernel.WORDS
    for deal in reached(after_cards(0), 30, bot=club_with(["bold", "weak"])):
        story = Playouts(deal.view(deal.turn), deal.result, [0] * 3)._story
        card_kernel.replay(work, playouts.WEIGHTS, story, integers(layout_of(deal)), 0, 0)
        while not deal.finished:
            count = card_kernel.rate(work, playouts.WEIGHTS)
            rows = work[card_kernel.FEATURES : card_kernel.FEATURES + card_kernel.SHARED + card_kernel.EACH * count]
            assert len({row // card_kernel.ROWS for row in rows}) == 1
            assert not set_of(work[card_kernel.CARDS : card_kernel.CARDS + count]) & ~deal.play.legal()
            deal.push(card := Random(len(deal.moves)).choice(cards_in(deal.play.legal())))
            card_kernel.put(work, card)


@pytest.mark.parametrize("table", [[opponents.EXPERTS], opponents.inferred()], ids=["named", "mixture"])
def test_layouts_are_drawn_in_proportion_to_their_weight(table):
    for deal in reached(after_cards(3, KINDS["open"]), 2):
        guesses = Guesses(deal.view(deal.result.whisters[0]), table, Random(3))
        every, drawn = guesses.weighed(list(guesses.every())), Counter(each.layout for each in guesses.sample(600))
        assert max(abs(drawn[each.layout] / 600 - sum(each.shares) / len(every)) for each in every) < 0.08


@pytest.mark.parametrize("name", ["club:bold", "club:cautious"])
def test_a_defender_guesses_that_the_declarer_takes_about_what_the_real_hand_does(name):
    gaps, bot = [], club_with(name.split(":"))
    for deal in reached(lambda deal: deal.phase == "whist", 200, bot=bot):
        [guess] = Guesses(deal.view(deal.turn), [opponents.named([name])], Random(len(gaps))).sample(1)
        play = deal.declarer, 0, deal.contract.trump
        gaps.append(tricks_to_come(deal.play.hands, *play) - tricks_to_come(guess.layout[:3], *play))
    assert abs(fmean(gaps)) < 0.2


@pytest.mark.parametrize("kind", ["all-pass", "closed"])
def test_the_cards_that_others_chose_point_to_their_real_hands(kind):
    ranks = []
    for deal in reached(after_cards(15, KINDS[kind]), 60):
        view = deal.view(deal.turn)
        guesses = Guesses(view, [opponents.EXPERTS], Random(1))
        layouts = [layout_of(deal), *(guesses.draw() for _ in range(20))]
        real, *others = guesses.weights(integers(item for each in layouts for item in each), by_words=False)
        ranks.append(fmean(real >= each for each in others))
    assert fmean(ranks) > 0.65


@pytest.mark.skipif(not compiling.CAN_COMPILE, reason="needs Numba")
def test_compiled_and_plain_kernels_give_the_same_advice(monkeypatch):
    deals = [next(reached(after_cards(13, kind), 1)) for kind in KINDS.values()]
    deals.append(next(reached(lambda deal: deal.phase == "whist" and deal.contract == Contract(8, 1), 1)))

    def work():
        return [advise(deal.view(deal.turn), 1, Budget(3)).options for deal in deals]

    monkeypatch.setattr(compiling, "PATIENCE", float("inf"))
    monkeypatch.setattr("tallyhand.play.preference.advice.evidence.skip_plain_start", lambda: None)
    plain = work()
    monkeypatch.setattr(compiling, "PATIENCE", 0)
    assert all(map(compiling.compiled, KERNELS))
    assert work() == plain
