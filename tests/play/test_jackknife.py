from random import Random

import pytest

from tallyhand.play.statistics import Jackknife, Mean


def mean(sums):
    return sums("total") / sums("count")


def test_the_interval_of_a_plain_mean_is_students():
    sums, plain, rng = Jackknife(), Mean(), Random(1)
    for group in range(30):
        sums.add(group, {"total": (value := rng.gauss(3, 2)), "count": 1})
        plain.add(value)
    assert sums.estimate(mean) == pytest.approx((plain.mean, plain.ci95))


@pytest.mark.parametrize("groups", [60, 500])
def test_the_interval_of_a_spread_holds_the_truth_19_times_in_20(groups):
    rng, held = Random(2), 0
    for _ in range(200):
        sums = Jackknife()
        for group in range(groups):
            sums.add(group, {"total": rng.gauss(0, 5) ** 2, "count": 1})
        spread = sums.estimate(lambda each: mean(each) ** 0.5)
        held += abs(spread.mean - 5) <= spread.ci95
    assert 180 <= held <= 198


def test_one_group_has_no_interval_and_none_no_figure():
    sums = Jackknife()
    assert sums.estimate(mean) is None
    sums.add(0, {"total": 4, "count": 1})
    sums.add(0, {"total": 6, "count": 1})
    assert sums.estimate(mean) == (5, None)
