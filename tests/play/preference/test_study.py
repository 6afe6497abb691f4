from dataclasses import replace
from statistics import fmean, pstdev

import pytest

from tallyhand.play import compiling
from tallyhand.play.preference.simulation import Simulation, playings
from tallyhand.play.preference.study import Study, mean_of, swing
from tallyhand.rules.preference.conventions import CONVENTIONS
from tallyhand.rules.preference.switches import CLASSIC, SOCHI

EXPERTS = Simulation(SOCHI, ("expert:2",) * 4, 30, seed=1, fixed_seats=True)
CLUB = replace(EXPERTS, bots=("club",) * 4, count=30)


def conventions(rules):
    return {name: replace(rules, convention=name) for name in CONVENTIONS}


@pytest.fixture(scope="module")
def study():
    compiling.skip_plain_start()
    study = Study(EXPERTS, {name: conventions(SOCHI)[name] for name in ("greedy", "predator")})
    study.tried = list(study.trials())
    return study


def test_every_convention_is_studied_and_normal_always_equals_greedy():
    study = Study(CLUB, conventions(SOCHI))
    assert len(list(study.trials())) == CLUB.count
    for half in (study.fixed, study.adapted):
        assert list(half) == list(CONVENTIONS)
        assert (half["normal"].summary.roles, half["normal"].touched) == (half["greedy"].summary.roles, 0)


def test_with_the_play_held_fixed_only_the_score_changes():
    for trial in Study(CLUB, conventions(SOCHI)).trials():
        for each in trial.fixed.values():
            assert each.playing.outcomes[0]._replace(gains=()) == trial.played.outcomes[0]._replace(gains=())


def test_a_predators_passer_and_dealer_are_paid_by_the_declarer(study):
    change = {
        role: study.fixed["predator"].change(mean_of(("role", role)))
        for role in ("whister", "passer", "dealer", "declarer")
    }
    assert change["whister"].mean == study.fixed["predator"].touched_roles["whister"] == 0
    assert change["passer"].mean > change["passer"].ci95
    assert change["dealer"].mean > change["dealer"].ci95
    assert change["declarer"].mean < -change["declarer"].ci95
    before, after = (study.fixed[name].summary.roles["declarer"].mean for name in ("greedy", "predator"))
    assert change["declarer"].mean == pytest.approx(after - before)


def test_experts_whist_less_under_the_predators_convention(study):
    assert study.fixed["predator"].change(mean_of("whisting")).mean == 0
    assert study.adapted["predator"].change(mean_of("whisting")).mean < -0.15


def test_a_playing_under_one_convention_leaves_no_trace_in_the_next(study):
    alone = replace(EXPERTS, rules=replace(SOCHI, convention="predator"), count=6)
    assert [trial.adapted["predator"] for trial in study.tried[:6]] == list(playings(alone))


def test_bots_that_ignore_the_convention_give_the_same_whole_game_either_way():
    [trial] = Study(Simulation(CLASSIC, ("simple",) * 4, 1, games=True), conventions(CLASSIC)).trials()
    assert trial.adapted == {name: each.playing for name, each in trial.fixed.items()}
    assert trial.adapted["predator"].outcomes != trial.adapted["greedy"].outcomes


def test_the_figures_of_whole_games_agree_with_a_plain_recount():
    setup = Simulation(replace(SOCHI, target=3), ("random", "simple", "random"), 9, games=True)
    columns = {"doubled": replace(setup.rules, scale=2)}
    study = Study(setup, columns)
    assert len(list(study.trials())) == 9
    swings = []
    for rules in (setup.rules, columns["doubled"]):
        games = list(playings(replace(setup, rules=rules)))
        results = [
            (setup.bots[bot], float(sum(deal.gains[seat] for deal in game.outcomes)))
            for game in games
            for seat, bot in enumerate(game.bots)
        ]
        swings.append(pstdev(result for _, result in results))
    effect, gain = study.adapted["doubled"], fmean(result for bot, result in results if bot == "simple")
    assert study.ranking == ["simple", "random"]
    assert effect.value(study.gain("simple")).mean == pytest.approx(gain)
    assert effect.value(study.edge("simple")).mean == pytest.approx(gain / swings[1])
    assert effect.value(mean_of("length")).mean == pytest.approx(fmean(len(game.outcomes) for game in games))
    assert effect.change(swing).mean == pytest.approx(swings[1] - swings[0])
