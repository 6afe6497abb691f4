import statistics
from random import Random

import pytest

from tallyhand.play.statistics import Jackknife, Mean


def mean_of(groups):
    mean = Mean()
    for group in groups:
        mean.add(sum(group), len(group))
    return mean


@pytest.mark.parametrize(("size", "student"), [(2, 12.706), (5, 2.776), (12, 2.201), (31, 2.042), (1001, 1.962)])
def test_single_observations_get_students_interval(size, student):
    rng = Random(size)
    values = [rng.gauss(3, 2) for _ in range(size)]
    mean = mean_of([value] for value in values)
    assert mean.mean == pytest.approx(statistics.mean(values))
    assert mean.ci95 == pytest.approx(student * statistics.stdev(values) / size**0.5, rel=2e-3)


def test_luck_that_cancels_within_a_group_leaves_no_interval():
    mean = mean_of([1 + luck, 1 - luck] for luck in range(20))
    assert (mean.mean, mean.ci95) == (1, 0)


def test_repeating_an_observation_in_its_group_does_not_narrow_the_interval():
    assert mean_of([n, n] for n in range(20)).ci95 == pytest.approx(mean_of([n] for n in range(20)).ci95)


def test_every_observation_weighs_the_same_in_groups_of_unequal_size():
    mean = mean_of([[1, 2, 3], [], [10]])
    assert (mean.mean, mean.count, mean.groups) == (4, 4, 2)


def test_one_group_has_no_interval():
    assert (Mean().mean, Mean().ci95, mean_of([[1, 5]]).ci95) == (0, None, None)


def test_the_interval_covers_the_true_mean_95_times_in_100():
    rng, covered = Random(1), 0
    for _ in range(1000):
        lucks = [rng.gauss(0, 1) for _ in range(30)]
        mean = mean_of([luck + rng.gauss(0, 1) for _ in range(rng.randint(1, 3))] for luck in lucks)
        covered += abs(mean.mean) <= mean.ci95
    assert 925 <= covered <= 970


def ratio(sums):
    return sums("total") / sums("count")


def test_the_interval_of_a_plain_mean_is_students():
    sums, plain, rng = Jackknife(), Mean(), Random(1)
    for group in range(30):
        sums.add(group, {"total": (value := rng.gauss(3, 2)), "count": 1})
        plain.add(value)
    assert sums.estimate(ratio) == pytest.approx((plain.mean, plain.ci95))


@pytest.mark.parametrize("groups", [60, 500])
def test_the_interval_of_a_spread_holds_the_truth_19_times_in_20(groups):
    rng, held = Random(2), 0
    for _ in range(200):
        sums = Jackknife()
        for group in range(groups):
            sums.add(group, {"total": rng.gauss(0, 5) ** 2, "count": 1})
        spread = sums.estimate(lambda each: ratio(each) ** 0.5)
        held += abs(spread.mean - 5) <= spread.ci95
    assert 180 <= held <= 198


def test_one_group_has_no_interval_and_none_no_figure():
    sums = Jackknife()
    assert sums.estimate(ratio) is None
    sums.add(0, {"total": 4, "count": 1})
    sums.add(0, {"total": 6, "count": 1})
    assert sums.estimate(ratio) == (5, None)
