from dataclasses import replace
from itertools import islice
from statistics import fmean, stdev

import pytest

from tallyhand.play.bots import BotError
from tallyhand.play.preference.bots.bot import TARGET
from tallyhand.play.preference.simulation import Simulation, playings
from tallyhand.play.preference.summary import Summary
from tallyhand.rules.preference.contracts import ALL_PASS
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.legality import faults
from tallyhand.rules.preference.result import Part
from tallyhand.rules.preference.switches import CLASSIC, LENINGRAD, PRESETS, SOCHI
from tests.conftest import python_bot

MIXED = ("simple", "random", "simple")


def summary_of(simulation):
    summary = Summary(len(simulation.bots))
    for playing in playings(simulation):
        summary.add(playing)
    return summary


@pytest.mark.parametrize(("bots", "count"), [(MIXED, 110), (("expert:2", "simple", "expert:1", "simple"), 6)])
def test_a_seed_gives_the_same_playings_whatever_the_jobs(bots, count):
    simulation = Simulation(CLASSIC, bots, count, seed=5)
    assert list(playings(simulation)) == list(playings(simulation, jobs=2))
    assert next(playings(simulation)) != next(playings(replace(simulation, seed=6)))


def test_the_same_cards_are_replayed_with_the_bots_in_the_other_seats_and_every_playing_counts():
    played = list(playings(Simulation(SOCHI, MIXED, 7, keep_deals=True)))
    assert [playing.group for playing in played] == [0, 0, 0, 1, 1, 1, 2]
    assert len({playing.deals[0].hands for playing in played}) == 3
    assert len({(playing.deals[0].hands, playing.deals[0].talon) for playing in played[:3]}) == 1
    assert [playing.bots.index(1) for playing in played[:3]] == [1, 2, 0]
    assert all(playing.names[playing.bots.index(1)] == "random-2" for playing in played)


def test_with_fixed_seats_the_first_bot_is_eldest_and_no_cards_come_twice():
    played = list(playings(Simulation(SOCHI, (*MIXED, "simple"), 5, fixed_seats=True, keep_deals=True)))
    assert {playing.bots[playing.outcomes[0].result.seating.eldest] for playing in played} == {0}
    assert len({playing.deals[0].hands for playing in played}) == 5


def test_playings_come_one_at_a_time():
    assert len(list(islice(playings(Simulation(SOCHI, MIXED, 10**12)), 2))) == 2


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("players", [3, 4])
def test_a_game_ends_with_its_last_deal_and_not_before(preset, players):
    [playing] = playings(Simulation(PRESETS[preset], ("simple",) * players, 1, games=True))
    game = Game.new(playing.names, playing.rules, whole=playing.rules.halves)
    for deal in playing.outcomes:
        assert not game.finished
        assert (deal.result.part, deal.result.seating) == (game.course.part, game.course.seating)
        assert faults(deal.result, game.course.terms) == []
        game.write(deal.result)
    assert game.finished
    assert playing.finished
    assert playing.rules.target == min(TARGET, int(game.target_bound or TARGET))
    assert [sum(deal.gains[seat] for deal in playing.outcomes) for seat in range(players)] == game.balances


def test_a_target_above_the_lowest_hill_of_the_first_half_is_lowered_to_it():
    [playing] = playings(Simulation(replace(CLASSIC, target=5000), ("simple",) * 3, 1, games=True))
    game = Game.new(playing.names, playing.rules, whole=True)
    for deal in playing.outcomes:
        if deal.result.part is Part.FIRST_HALF:
            game.write(deal.result)
    assert playing.rules.target == int(min(game.sheet.hill)) < 5000


def test_a_game_whose_pools_do_not_fill_is_broken_off():
    played = list(playings(Simulation(replace(LENINGRAD, target=2), ("random",) * 3, 20, games=True)))
    assert max(len(playing.outcomes) for playing in played) == 30
    assert {len(playing.outcomes) for playing in played if not playing.finished} == {30}


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bot_that_fails_is_named_after_the_playings_so_far(jobs):
    code = "import sys, json\nfor _ in range(40): print(json.dumps(json.loads(input())['legal'][0]), flush=True)"
    name, kept = python_bot("-c", code), []
    with pytest.raises(BotError, match=r"exec:.*stopped without an answer"):
        kept.extend(playings(Simulation(SOCHI, (name, "simple", "simple"), 100), jobs))
    assert 3 <= len(kept) < 40


@pytest.mark.parametrize("bots", [("simple",) * 2, ("simple",) * 5])
def test_a_table_needs_three_or_four_bots(bots):
    with pytest.raises(ValueError, match="not"):
        Simulation(SOCHI, bots, 1)


def test_the_summary_counts_what_was_played():
    simulation = Simulation(SOCHI, ("simple",) * 4, 200, fixed_seats=True)
    summary, deals = summary_of(simulation), [playing.outcomes[0] for playing in playings(simulation)]
    sixes = [deal.result.made for deal in deals if deal.result.contract.level == 6]
    declarers = [deal.gains[deal.result.declarer] for deal in deals if deal.result.declarer is not None]
    assert summary.deals == 200
    assert sum(mean.mean for mean in summary.share.values()) == pytest.approx(1)
    assert summary.share["all-pass"].mean == fmean(deal.result.contract == ALL_PASS for deal in deals)
    assert summary.made["6"].mean == fmean(sixes)
    assert summary.roles["declarer"].mean == pytest.approx(fmean(declarers))
    assert summary.roles["dealer"] == summary.seats[3]
    whisted = [deal for deal in deals if deal.whists]
    assert summary.roles["whister"].count + summary.roles["passer"].count == 2 * len(whisted)
    assert summary.whisting.mean == fmean(len(deal.result.whisters or ()) / 2 for deal in whisted)


def test_the_interval_treats_the_playings_of_one_deal_as_one_observation():
    simulation = Simulation(SOCHI, MIXED, 600)
    gains = [float(playing.outcomes[0].gains[playing.bots.index(0)]) for playing in playings(simulation)]
    groups = [fmean(gains[start : start + 3]) for start in range(0, 600, 3)]
    first = summary_of(simulation).seats[0]
    assert (first.mean, first.ci95) == pytest.approx((fmean(groups), 1.972 * stdev(groups) / 200**0.5), rel=1e-3)


def test_swapping_seats_cancels_the_luck_of_the_cards():
    for seat in summary_of(Simulation(SOCHI, ("simple",) * 3, 60)).seats:
        assert (seat.mean, seat.ci95) == pytest.approx((0, 0), abs=1e-6)
