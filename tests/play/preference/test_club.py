from dataclasses import replace
from functools import cache
from random import Random

import pytest

from tallyhand.play.bots import BotError
from tallyhand.play.preference.analysis import review
from tallyhand.play.preference.bots.club import SKILLS, TEMPERS, ClubBot
from tallyhand.play.preference.roster import ROSTER
from tallyhand.play.preference.simulation import Simulation, playings
from tallyhand.play.preference.summary import Summary
from tallyhand.play.preference.table import move_of, play_out
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.switches import CLASSIC, SOCHI
from tests.play.preference.test_policy import KINDS, after_cards, reached


@cache
def summary_of(bots, count, rules=SOCHI, games=False):
    summary = Summary(len(bots))
    for playing in playings(Simulation(rules, bots, count, games, seed=3, fixed_seats=len(set(bots)) == 1)):
        summary.add(playing)
    return summary


@pytest.mark.parametrize(
    ("name", "temper", "skill"),
    [
        ("club", "", ""),
        ("club:bold", "bold", ""),
        ("club:weak", "", "weak"),
        ("club:strong:cautious", "cautious", "strong"),
    ],
)
def test_a_club_bots_name_gives_its_temper_and_skill_in_any_order(name, temper, skill):
    bot = ROSTER.make(name)
    assert (bot.temper, bot.skill, ROSTER.kind_of(name)) == (TEMPERS[temper], SKILLS[skill], "club")


@pytest.mark.parametrize("name", ["club:", "club:3", "club:brave", "club:bold:cautious", "club:weak:weak"])
def test_a_word_that_is_no_trait_or_contradicts_another_is_refused(name):
    with pytest.raises(BotError, match="bold or cautious, and strong or weak"):
        ROSTER.make(name)


def test_a_bold_bot_bids_and_whists_more_than_a_cautious_one_and_makes_less():
    bold, cautious = (summary_of((f"club:{temper}",) * 3, 150) for temper in ("bold", "cautious"))
    assert bold.share["all-pass"].mean < cautious.share["all-pass"].mean - 0.1
    assert bold.all_made.mean < cautious.all_made.mean - 0.1


def test_a_strong_bot_beats_two_weak_ones():
    strong = summary_of(("club:strong", "club:weak", "club:weak"), 1200).seats[0]
    assert strong.mean > strong.ci95


def test_it_whists_less_where_a_passer_is_paid_as_much():
    greedy, predator = (summary_of(("club",) * 3, 120, replace(SOCHI, convention=c)) for c in ("greedy", "predator"))
    assert predator.whisting.mean < greedy.whisting.mean - 0.15


def test_whole_games_have_bombs_and_blind_calls_and_contracts_that_fail():
    summary = summary_of(("club",) * 3, 5, CLASSIC, games=True)
    assert summary.bombed.mean == 1
    assert summary.events["bombs_earned"].total >= summary.events["bombs_spent"].total > 0
    assert summary.events["blind_passes"].total > summary.events["blind_bids"].total > 0
    assert 0.6 < summary.made_as_bid.mean < 0.9


def test_a_move_depends_only_on_the_seed_and_the_view():
    deal, bot, rng = Deal.shuffled(Game.new(("A", "B", "C"), CLASSIC), Random(2)), ClubBot(), Random(1)
    bot.begin("seed")
    while not deal.finished:
        fresh = ClubBot()
        fresh.begin(str(rng.random()))
        fresh.begin("seed")
        move = move_of(deal, [bot] * 3)
        assert move == move_of(deal, [fresh] * 3)
        deal.push(move)


@pytest.mark.parametrize(("foresight", "is_perfect"), [(0, False), (1, True)])
def test_with_foresight_it_makes_no_mistake_as_the_declarer_of_an_open_misere(foresight, is_perfect):
    bot, mistakes = ClubBot(skill=SKILLS["weak"]._replace(foresight=foresight)), []
    for deal in reached(after_cards(1, KINDS["misere"]), 12):
        play_out(deal, [bot] * 3)
        mistakes += (each for each in review(deal).mistakes if each.seat == deal.declarer and each.play)
    assert (not mistakes) == is_perfect
