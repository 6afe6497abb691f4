from dataclasses import replace

import pytest

from tallyhand.play.preference.simulation import Simulation, playings
from tallyhand.play.preference.study import Study, trials
from tallyhand.rules.preference.conventions import CONVENTIONS
from tallyhand.rules.preference.switches import CLASSIC, SOCHI

EXPERTS = Simulation(SOCHI, ("expert:3",) * 4, 60, seed=1, fixed_seats=True)


@pytest.fixture(scope="module")
def tried():
    return list(trials(EXPERTS))


@pytest.fixture(scope="module")
def study(tried):
    study = Study(4)
    for trial in tried:
        study.add(trial)
    return study


def test_every_convention_is_studied_and_normal_always_equals_greedy(study):
    for half in (study.fixed, study.adapted):
        assert list(half) == list(CONVENTIONS)
        assert (half["normal"].roles, half["normal"].whisting) == (half["greedy"].roles, half["greedy"].whisting)


def test_with_the_play_held_fixed_only_the_score_changes(tried):
    for trial in tried:
        for playing in trial.fixed.values():
            assert playing.outcomes[0]._replace(gains=()) == trial.played.outcomes[0]._replace(gains=())


def test_a_predators_passer_and_dealer_are_paid_by_the_declarer(study):
    change = study.change("predator")
    assert change["whister"].mean == 0
    assert change["passer"].mean > change["passer"].ci95
    assert change["dealer"].mean > change["dealer"].ci95
    assert change["declarer"].mean < -change["declarer"].ci95
    before, after = (study.fixed[name].roles["declarer"].mean for name in ("greedy", "predator"))
    assert change["declarer"].mean == pytest.approx(after - before)


def test_experts_whist_less_under_the_predators_convention(study):
    assert study.fixed["predator"].whisting == study.fixed["greedy"].whisting
    assert study.adapted["predator"].whisting.mean < study.adapted["greedy"].whisting.mean - 0.15


def test_sharing_work_between_conventions_changes_no_playing(tried):
    alone = replace(EXPERTS, rules=replace(SOCHI, convention="predator"), count=20)
    assert [trial.adapted["predator"] for trial in tried[:20]] == list(playings(alone))


def test_bots_that_ignore_the_convention_give_the_same_whole_game_either_way():
    [trial] = trials(Simulation(CLASSIC, ("simple",) * 4, 1, games=True))
    assert trial.adapted == trial.fixed
    assert trial.fixed["predator"].outcomes != trial.fixed["greedy"].outcomes
