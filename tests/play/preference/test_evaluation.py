"""The one evaluation, which the expert plays by and the adviser shows."""

from functools import cache
from random import Random
from statistics import fmean

import pytest

from tallyhand.play.preference.advice import opponents
from tallyhand.play.preference.advice.adviser import Budget, advise, weigh_contract
from tallyhand.play.preference.advice.guesses import Guesses
from tallyhand.play.preference.advice.one_line import lined
from tallyhand.play.preference.bots.club import club_with
from tallyhand.play.preference.bots.layouts import Layouts
from tallyhand.play.preference.bots.simple import SimpleBot
from tallyhand.play.preference.expert import ExpertBot
from tallyhand.play.preference.table import play_out
from tallyhand.rules.cards import cards_in
from tallyhand.rules.preference.auction import Call
from tallyhand.rules.preference.contracts import ALL_PASS, BIDS, MISERE, SIX_SPADES, Contract
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.preference.deck import DECK, NAMES
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.result import Result
from tallyhand.rules.preference.switches import SOCHI
from tallyhand.rules.preference.whisting import Whist
from tests.play.preference.test_policy import KINDS, after_cards, hand_of, reached

GAME = Game.new(("A", "B", "C"), SOCHI)


def test_the_expert_bids_flat_strength():
    view = Deal(GAME, [hand_of("AS KS KC 8C 7C 10D 7D AH KH 10H"), 0, 0]).view(0)
    assert ExpertBot(20).move(view, view.legal) == Call(SIX_SPADES)


@pytest.mark.parametrize("phase", ["auction", "discard", "contract", "whist", "open", "play"])
def test_what_the_expert_plays_is_best_or_nearly_so_in_the_advice(phase):
    behind = []
    for deal in reached(lambda deal: deal.phase == phase and len(deal.asked_moves()) > 1, 5):
        view = deal.view(deal.turn)
        move = ExpertBot(20).move(view, view.legal)
        options = advise(view, 1, Budget(200), [move], [opponents.EXPERTS]).options
        behind.append(next(each.behind for each in options if each.move == move))
    assert fmean(behind) < 1


def certain_by_brute_force(deal):
    """The cards after which one line beats the contract whatever was put away, by the engine's rules alone."""
    view, declarer, contract = deal.view(deal.turn), deal.declarer, deal.contract

    def after(play, card):
        twin = play.copy()
        twin.play(card)
        return twin

    def holds(worlds):
        if worlds[0].finished:
            return bool(contract.undertricks(worlds[0].taken[declarer]))
        if worlds[0].turn != declarer:
            return any(holds([after(each, card) for each in worlds]) for card in cards_in(worlds[0].legal()))
        cards = {card for each in worlds for card in cards_in(each.legal())}
        return all(holds([after(each, card) for each in worlds if each.legal() >> card & 1]) for card in cards)

    worlds = [deal.play.copy() for _ in Layouts(view, Random(0)).every()]
    for world, layout in zip(worlds, Layouts(view, Random(0)).every(), strict=True):
        world.hands[declarer] = layout[declarer]
    each_apart = [card for card in view.legal if all(holds([after(each, card)]) for each in worlds)]
    return [card for card in view.legal if holds([after(each, card) for each in worlds])], each_apart


@pytest.mark.parametrize("kind", ["misere", "open"])
def test_the_cards_called_certain_are_those_that_brute_force_finds(kind):
    def is_in_doubt(deal):
        if not (
            deal.phase == "play" and KINDS[kind](deal) and len(deal.play.plays) >= 18 and deal.turn != deal.declarer
        ):
            return False
        taken = deal.play.taken[deal.declarer]
        return taken == 0 if kind == "misere" else deal.contract.level - 4 <= taken < deal.contract.level

    met = set()
    for deal in reached(
        is_in_doubt, 60, bot=SimpleBot(club_with(["bold", "weak"]).style._replace(opens=True, boldness=1))
    ):
        guesses = Guesses(deal.view(deal.turn), [opponents.EXPERTS], Random(0))
        certain, each_apart = certain_by_brute_force(deal)
        assert lined(guesses.view, guesses.view.legal, guesses.weighed(list(guesses.every())))[1] == certain
        met.add((bool(certain), certain == each_apart))
    assert {(True, True), (False, True)} <= met


def test_a_catch_that_is_called_certain_is_made_against_any_discard():
    proved = 0
    for deal in reached(after_cards(3, lambda deal: deal.contract == MISERE and deal.turn != deal.declarer), 12):
        advice = advise(view := deal.view(deal.turn), 0, Budget(20))
        if advice.prospect(advice.options[0].move).makes == 0 and not deal.play.taken[deal.declarer]:
            proved += 1
            for layout in Random(1).sample(list(Layouts(view, Random(0)).every()), 3):
                twin = deal.copy()
                twin.discard, twin.play.hands[deal.declarer] = layout[3], layout[deal.declarer]
                play_out(twin, [ExpertBot(2)] * 3)
                assert not twin.result.made
    assert proved


@cache
def whist_against(name):
    deal = Deal(GAME, [0, hand_of("AS 8S QC 9C 7C KD 9D 8D JH 7H"), 0])
    view = deal.view(1)._replace(phase="whist", turn=1, legal=(Whist.PASS, Whist.WHIST), contracts=BIDS)
    view = view._replace(result=view.result._replace(declarer=0, contract=Contract(6, 3), bid=SIX_SPADES))
    return advise(view, 0, Budget(400), tables=[opponents.named([name])] if name else ()).prospect(Whist.WHIST)


def test_a_bold_declarer_is_beaten_more_often_and_the_range_holds_both_tables():
    bold, cautious, unnamed = map(whist_against, ("bold", "cautious", ""))
    assert bold.makes < unnamed.makes < cautious.makes
    assert cautious.makes - bold.makes > 0.07
    assert unnamed.makes_range[0] < bold.makes + 0.03
    assert unnamed.makes_range[1] > cautious.makes - 0.03


def test_a_declarers_chances_come_true_at_a_named_table():
    table, gaps = opponents.named(["club:weak"]), []
    for deal in reached(after_cards(0, KINDS["closed"]), 150, bot=club_with(["bold"])):
        told = weigh_contract(deal.view(deal.declarer), 0, Budget(10), [table]).prospect(deal.contract)
        play_out(deal, [ExpertBot(1) if seat == deal.declarer else club_with(["weak"]) for seat in range(3)])
        gaps.append((deal.play.taken[deal.declarer] - told.tricks, told.makes - told.open_makes))
    assert abs(fmean(gap for gap, _ in gaps)) < 0.2
    assert fmean(more for _, more in gaps) > 0.03


@pytest.mark.parametrize(("down", "declared", "likeliest"), [(5, 11, "bold"), (0, 8, "cautious")])
def test_a_record_tells_what_kind_of_table_it_is(down, declared, likeliest):
    start = Result(GAME.course.seating, ALL_PASS)
    theirs = [start._replace(declarer=1, contract=SIX_SPADES, tricks={1: 6 - (n < down)}) for n in range(declared)]
    own = [start._replace(declarer=0, contract=SIX_SPADES, tricks={0: 3})] * (18 - declared)
    tables = opponents.inferred([*theirs, *own] * 2, seat=0)
    assert max(tables, key=lambda each: each.share).name == likeliest
    assert {each.name: each.share for each in opponents.inferred()} == pytest.approx(opponents.PRIOR)


@pytest.mark.parametrize("name", ["random", "exec:x", "club:brave", "bold:cautious", "expert:0", ""])
def test_a_player_without_known_habits_names_no_table(name):
    assert opponents.named([name]) is None


@pytest.mark.parametrize(("whisters", "best"), [((1, 2), 1), ((1,), 0)])
def test_a_whister_gains_by_the_partners_trick_and_a_passer_does_not(whisters, best):
    start = Deal(GAME).view(2)
    result = start.result._replace(declarer=0, contract=Contract(6, 3), whisters=whisters)
    hands, plays = (hand_of("7H"), hand_of("7D"), hand_of("7S AS")), ((0, NAMES.index("8S")), (1, NAMES.index("KS")))
    gone, legal = DECK ^ sum(hands) ^ hand_of("8S KS"), tuple(cards_in(hands[2]))
    view = start._replace(phase="play", turn=2, legal=legal, result=result, hands=hands, plays=plays, gone=gone)
    values = {NAMES[each.move]: each.value for each in advise(view._replace(taken=(4, 2, 2)), 0, Budget(2)).options}
    assert (values["AS"] > values["7S"]) == best
