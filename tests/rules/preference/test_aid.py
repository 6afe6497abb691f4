import pytest

from tests.records_by_hand import codes, preference, scored, sheet

EIGHT = "declarer: Anna, contract: 8H, whisters: none"


def aided(pool, hill=(0, 0, 0), deal=EIGHT, rules="sochi"):
    return sheet(deal, players=len(pool), rules=rules, target=10, sheet=f"{{pool: {list(pool)}, hill: {list(hill)}}}")


def test_what_overflows_goes_to_the_fullest_pool_first_and_is_paid_for():
    written = aided([9, 2, 8])
    assert (written.pool, written.whists[0]) == ([10, 5, 10], [0, 30, 20])


def test_ties_go_to_the_next_player_clockwise():
    assert aided([3, 10, 3], deal=EIGHT.replace("Anna", "Boris")).pool == [3, 10, 9]


def test_then_it_comes_off_the_own_hill_and_the_highest_of_the_others():
    written = aided([10, 10, 10], hill=[1, 2, 4])
    assert (written.hill, written.whists[0], written.pool) == ([0, 1, 0], [0, 10, 40], [10, 10, 10])


def test_at_last_it_goes_past_the_target():
    assert aided([10, 10, 9]).pool == [15, 10, 10]


def test_a_pool_past_the_target_has_no_room():
    assert aided([12, 11, 0]).pool == [12, 11, 6]


def test_with_scale_a_point_is_twenty_whists_and_two_off_a_hill():
    written = aided([10, 9, 10], hill=[3, 0, 20], rules="preset: leningrad, aid: anyone")
    assert (written.pool, written.hill, written.whists[0]) == ([10, 10, 10], [0, 0, 13], [0, 20, 70])


@pytest.mark.parametrize(
    ("deal", "pool"),
    [
        ("contract: 8H, whisters: Boris, tricks: 8", [10, 9, 6, 9]),
        ("contract: 6H, whisters: none", [11, 10, 0, 9]),
        ("contract: misere, tricks: 0", [10, 10, 9, 9]),
    ],
)
def test_in_classic_whisters_and_the_resting_dealer_get_no_aid(deal, pool):
    assert aided([10, 9, 0, 9], [0] * 4, f"declarer: Anna, {deal}", "classic").pool == pool


def test_a_clean_all_pass_overflows_too():
    assert aided([10, 4, 5], deal="contract: all-pass, tricks: [0, 4, 6]").pool == [10, 4, 6]


def test_with_no_aid_or_no_target_pools_just_grow():
    assert aided([9, 0, 0], rules="leningrad").pool == [15, 0, 0]
    assert sheet(EIGHT, rules="sochi", sheet="{pool: [99, 0, 0]}").pool == [105, 0, 0]


@pytest.mark.parametrize(
    ("rules", "start", "finished"),
    [
        ("sochi", "pool: [10, 10, 10], hill: [5, 0, 0]", True),
        ("sochi", "pool: [12, 10, 9]", False),
        ("leningrad", "pool: [12, 9, 9]", True),
        ("leningrad", "pool: [11, 9, 9]", False),
        ("classic", "pool: [10, 10, 10], hill: [1, 0, 0]", False),
        ("classic", "pool: [10, 10, 9]", False),
        ("classic", "pool: [10, 10, 10]", True),
    ],
)
def test_when_the_game_is_over(rules, start, finished):
    assert scored(preference(rules=rules, target=10, sheet=f"{{{start}}}")).finished is finished


def test_deals_after_the_end_are_scored_with_one_warning():
    record = preference(EIGHT, EIGHT, rules="sochi", target=10, sheet="{pool: [10, 10, 10]}")
    assert (codes(record), scored(record).sheet.pool) == (["after-the-end"], [22, 10, 10])


def test_two_passes_above_seven_bar_nobody():
    assert aided([10, 0, 9], rules="classic").pool == [10, 5, 10]


def test_the_defenders_of_a_checked_ten_are_not_barred():
    assert aided([10, 0, 9], deal="declarer: Anna, contract: 10H, tricks: 10", rules="classic").pool == [10, 9, 10]


def test_full_pools_end_no_game_before_its_second_half():
    assert not scored(preference(first_half=[], target=10, sheet="{pool: [10, 10, 10]}")).finished


def test_a_whisted_ten_that_is_scored_as_checked_bars_nobody():
    deal, start = "declarer: Anna, contract: 10H, whisters: Boris, tricks: 10", "{pool: [10, 0, 10]}"
    assert scored(preference(deal, rules="sochi", target=10, sheet=start), preset="classic").sheet.pool == [10, 10, 10]
