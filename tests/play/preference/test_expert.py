"""The parts of the expert. Its choices in plain cases are in test_bots.py."""

from collections import Counter
from itertools import combinations
from random import Random
from statistics import fmean

import pytest

from tallyhand.play import compiling
from tallyhand.play.compiling import integers, zeros
from tallyhand.play.preference.bots import closed_all_pass, counting, ducking, habits, layouts, shuffling
from tallyhand.play.preference.bots.closed_all_pass import listed
from tallyhand.play.preference.bots.expert import Reception, best_cards
from tallyhand.play.preference.bots.forecasts import Sampler, Solution, race
from tallyhand.play.preference.bots.layouts import Layouts
from tallyhand.play.preference.bots.outlook import Stakes
from tallyhand.play.preference.bots.simple import SimpleBot
from tallyhand.play.preference.solver import tricks_to_come
from tallyhand.rules.cards import cards_in, set_of
from tallyhand.rules.preference.contracts import MISERE, Contract
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.preference.deck import DECK, NAMES, shuffled
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.result import Seating
from tallyhand.rules.preference.switches import SOCHI
from tallyhand.rules.preference.tricks import CardPlay


def hand_of(text):
    return set_of(map(NAMES.index, text.split()))


def reached(wanted, count, players=3):
    """Deals among `simple` bots, each stopped at the first moment that is wanted."""
    rng, bot = Random(7), SimpleBot()
    while count:
        deal = Deal.shuffled(Game.new(tuple("ABCD"[:players]), SOCHI), rng)
        while not deal.finished and not wanted(deal):
            deal.push(bot.move(deal.view(deal.turn), deal.asked_moves()))
        if not deal.finished:
            count -= 1
            yield deal


def all_passes(cards, count, players=3):
    return reached(lambda deal: deal.play and deal.declarer is None and len(deal.play.plays) == cards, count, players)


def test_a_race_ends_after_one_round_when_one_option_is_clearly_best():
    rounds = []

    def batch(number, options):
        rounds.append(number)
        return {option: [option + noise for noise in range(20)] for option in options}

    assert (race([0, 5, 2], batch), rounds) == ([5], [0])


def test_a_race_goes_on_for_the_close_options_alone_and_keeps_exact_ties():
    asked, rng = [], Random(1)

    def batch(_number, options):
        asked.append(list(options))
        luck = [rng.gauss(0, 20) for _ in range(10)]
        values = {"steady": [0.0] * 20, "twin": [0.0] * 20, "wild": [-0.1 + s * x for x in luck for s in (1, -1)]}
        return {option: values.get(option, [-50.0] * 20) for option in options}

    assert race(["bad", "steady", "wild", "twin"], batch, rounds=3) == ["steady", "twin"]
    assert [sorted(each) for each in asked[1:]] == [["steady", "twin", "wild"]] * 2


def test_samples_that_all_agree_settle_nothing_while_a_surprise_could_outweigh_them():
    rounds = []

    def batch(number, options):
        rounds.append(number)
        return {option: [option] * 10 for option in options}

    assert race([0.0, 0.5], batch, rounds=2, surprise=100) == [0.5]
    assert rounds == [0, 1]


def test_a_contract_is_worth_its_pool_against_hands_that_cannot_whist_and_less_against_those_that_can():
    view = Deal(Game.new(("A", "B", "C"), SOCHI)).view(0)
    reception, eight = Reception(Stakes(view)), Contract(8, 0)
    assert reception.worth(view.result, 0, eight, Solution(8, (-9, -9))) == pytest.approx(40, abs=0.1)
    assert reception.worth(view.result, 0, eight, Solution(8, (9, 9))) == pytest.approx(40 - 2 * 6)
    assert reception.worth(view.result, 0, MISERE, Solution(1, (2, 2))) == pytest.approx(-200 / 3)


def test_the_kernel_counts_a_hand_as_counting_does():
    rng = Random(2)
    for _ in range(100):
        hand, lowest = shuffled(rng)[0][0], rng.randrange(5)
        counted = shuffling._best_worth(layouts.TABLES, hand, lowest) / shuffling.TRICK
        assert counted == pytest.approx(counting.best_tricks(hand, lowest), abs=0.03)
        counted = shuffling._worth(layouts.TABLES, hand, shuffling.MISERE) / shuffling.TRICK
        assert counted == pytest.approx(-counting.danger(hand), abs=0.03)


def test_the_count_prefers_four_low_trumps_to_three_high_ones():
    hand = hand_of("AS KS QS 10C 9C 8C 7C AD 7D AH")
    assert counting.tricks(hand, 1) > counting.tricks(hand, 0)


def test_layouts_are_drawn_in_proportion_to_their_weight():
    for deal in reached(lambda deal: deal.phase == "play" and deal.result.open, 3):
        layouts, place = Layouts(deal.view(deal.result.whisters[0]), Random(3)), deal.declarer
        hands, twelve = deal.play.hands, deal.play.hands[place] | deal.discard
        pairs = map(set_of, combinations(cards_in(twelve), 2))
        every = [(*hands[:place], twelve ^ pair, *hands[place + 1 :], pair) for pair in pairs]
        drawn, total = Counter(layouts.likely(1000)), sum(map(layouts.weight, every))
        assert max(abs(drawn[each] / 1000 - layouts.weight(each) / total) for each in every) < 0.06


def test_a_defender_guesses_that_the_declarer_takes_about_what_the_real_hand_does():
    gaps = []
    for deal in reached(lambda deal: deal.phase == "whist", 120):
        guess = Layouts(deal.view(deal.turn), Random(len(gaps))).likely(1)[0]
        play = deal.declarer, 0, deal.contract.trump
        real, guessed = tricks_to_come(deal.play.hands, *play), tricks_to_come(guess[:3], *play)
        gaps.append(real - guessed)
    assert abs(fmean(gaps)) < 0.3


def test_a_layout_in_which_a_raised_contract_fails_is_trusted_least():
    result = Deal(Game.new(("A", "B", "C"), SOCHI)).result._replace(declarer=0, bid=Contract(6, 0))
    six, seven = (result._replace(contract=Contract(level, 2)) for level in (6, 7))
    assert habits.trust(seven, 6) < habits.trust(six, 5) < habits.trust(six, 6)


@pytest.mark.parametrize("players", [3, 4])
@pytest.mark.parametrize("talon_leads", [True, False])
def test_the_ducking_kernel_offers_and_counts_as_the_engine_does(players, talon_leads):
    rng, work, seating = Random(4), zeros(ducking.WORK_SIZE), Seating.of(tuple("ABCD"[:players]), players - 1)
    for _ in range(40):
        hands, talon = shuffled(rng)
        leads = talon if talon_leads else ()
        engine = CardPlay(seating, [*hands, 0][:players], None, leads)
        ducking.begin(work, *hands, DECK, 0, listed(leads), players == 4)
        while not engine.finished:
            count = ducking.rate(work, closed_all_pass.WEIGHTS)
            offered, legal = set_of(work[ducking.CARDS : ducking.CARDS + count]), cards_in(engine.legal())
            assert work[ducking.TURN] == engine.turn
            assert not offered & ~engine.legal()
            assert all(offered >> card & 0xFF >> card % 8 for card in legal)
            assert max(work[ducking.FEATURES : ducking.FEATURES + ducking.EACH * count]) < ducking.WEIGHTS_SIZE
            engine.play(card := rng.choice(legal))
            ducking.put(work, card)
        assert engine.taken == [work[ducking.TRICKS] >> ducking.TRICK_BITS * seat & 15 for seat in range(players)]
    assert len(closed_all_pass.WEIGHTS) == ducking.WEIGHTS_SIZE


@pytest.mark.parametrize("players", [3, 4])
@pytest.mark.parametrize("cards", [0, 2, 4, 13])
def test_an_all_pass_is_played_out_to_ten_tricks_from_any_point(players, cards):
    for deal in all_passes(cards, 3, players):
        view = deal.view(deal.turn)
        for ends in closed_all_pass.ends_after(view, Random(1), 1, view.legal).values():
            assert {sum(closed_all_pass.tricks_by_seat(view, end)) for end in ends} == {10}


def test_the_cards_that_others_chose_point_to_their_real_hands():
    ranks = []
    for deal in all_passes(15, 120):
        view = deal.view(deal.turn)
        drawn = Layouts(view, Random(1)).walk(30, 20)
        real, *others = closed_all_pass.explained(view, integers([*deal.play.hands, 0, *drawn]))
        ranks.append(fmean(real > each for each in others))
    assert fmean(ranks) > 0.56


@pytest.mark.skipif(not compiling.CAN_COMPILE, reason="needs Numba")
def test_compiled_and_plain_kernels_make_the_same_choices(monkeypatch):
    def work():
        views = [deal.view(deal.turn) for deal in (*all_passes(7, 2), *reached(lambda d: d.phase == "whist", 2))]
        ends = [closed_all_pass.ends_after(view, Random(1), 1, view.legal) for view in views[:2]]
        return ends, [Layouts(view, Random(1)).likely(5) for view in views]

    monkeypatch.setattr(compiling, "PATIENCE", float("inf"))
    plain = work()
    monkeypatch.setattr(compiling, "PATIENCE", 0)
    assert compiling.compiled(ducking.__name__)
    assert compiling.compiled(shuffling.__name__)
    assert work() == plain


@pytest.mark.parametrize(("whisters", "cards"), [((1, 2), "AS"), ((1,), "7S AS")])
def test_one_of_two_whisters_takes_a_trick_from_the_partner_when_it_costs_the_pair_nothing(whisters, cards):
    start = Deal(Game.new(("A", "B", "C"), SOCHI)).view(2)
    result = start.result._replace(declarer=0, contract=Contract(6, 3), whisters=whisters)
    hands, plays = (hand_of("7H"), hand_of("7D"), hand_of("7S AS")), ((0, NAMES.index("8S")), (1, NAMES.index("KS")))
    gone = DECK ^ sum(hands) ^ set_of(card for _, card in plays)
    view = start._replace(phase="play", turn=2, result=result, hands=hands, plays=plays, taken=(5, 2, 1), gone=gone)
    assert set_of(best_cards(view, cards_in(hands[2]), Sampler(2, ""))) == hand_of(cards)
