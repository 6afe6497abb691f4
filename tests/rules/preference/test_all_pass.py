from fractions import Fraction

import pytest

from tests.records_by_hand import codes, preference, scored, sheet

EVEN = "contract: all-pass, tricks: [4, 3, 3]"
BLIND = f"{EVEN}, blind-pass: Anna"
MADE = "declarer: Anna, contract: 8H, whisters: none"
FAILED = "declarer: Anna, contract: 8H, whisters: Boris, tricks: 7"


def prices(*deals, **keys):
    return [deal.value for deal in scored(preference(*deals, **keys)).written if deal.result.declarer is None]


def dealers(*deals, **keys):
    return [deal.seating.dealer for deal in scored(preference(*deals, **keys)).deals]


def test_each_trick_costs_the_price_and_amnesty_takes_off_the_fewest():
    assert sheet(EVEN).hill == [4, 3, 3]
    assert sheet(EVEN, rules="leningrad").hill == [2, 0, 0]


def test_the_resting_dealer_pays_for_the_talons_tricks():
    assert sheet("contract: all-pass, tricks: [4, 3, 2, 1]", players=4, rules="sochi").hill == [3, 2, 1, 0]


def test_the_price_climbs_and_stays_at_its_last_step():
    assert prices(*[EVEN] * 5, rules="sochi") == [1, 2, 3, 3, 3]


@pytest.mark.parametrize(
    ("rules", "contract", "after"), [("sochi", FAILED, 1), ("leningrad", FAILED, 4), ("leningrad", MADE, 2)]
)
def test_which_contract_ends_the_run(rules, contract, after):
    assert prices(EVEN, contract, EVEN, rules=rules)[-1] == after


def test_in_classic_the_dealer_stays_for_three_and_then_the_price_starts_again():
    assert dealers(*[EVEN] * 7) == [2, 2, 2, 0, 0, 0, 1]
    assert prices(*[EVEN] * 7) == [1, 2, 4, 1, 2, 4, 1]
    assert dealers(EVEN, MADE, EVEN) == [2, 2, 0]
    assert dealers(*[EVEN] * 3, rules="sochi") == [2, 0, 1]


def test_a_dealer_out_of_turn_starts_a_new_run():
    assert prices(EVEN, f"{EVEN}, dealer: Boris", EVEN) == [1, 1, 2]


def test_the_third_deal_penalty_falls_on_the_third_alone():
    assert sheet(EVEN, EVEN, rules="third-deal-penalty: 10").hill == [12, 9, 9]
    assert sheet(EVEN, EVEN, EVEN, rules="third-deal-penalty: 10").hill == [28, 21, 31]


def test_no_trick_is_worth_the_price():
    clean = "contract: all-pass, tricks: [0, 4, 6]"
    assert sheet(clean, rules="leningrad").pool == [2, 0, 0]
    assert sheet(EVEN, clean, sheet="{hill: {Anna: 5}}").hill[0] == 5 + 4 - 2
    assert (sheet(clean).hill[0], sheet(clean).pool[0]) == (0, 0)


def test_clean_dealer_says_whether_the_resting_dealer_is_rewarded():
    deal = "contract: all-pass, tricks: [4, 3, 3, 0]"
    assert sheet(deal, players=4, rules="sochi").pool == [0, 0, 0, 0]
    assert sheet(deal, players=4, rules="preset: sochi, clean-dealer: true").pool == [0, 0, 0, 1]


def test_in_rostov_the_fewest_tricks_write_whists():
    written = sheet("contract: all-pass, tricks: [0, 4, 6, 0]", players=4, rules="rostov")
    assert (written.whists[0], written.hill, written.pool) == ([0, 20, 30, 0], [0] * 4, [1, 0, 0, 0])


def test_in_rostov_two_who_tie_write_half_each():
    assert sheet("contract: all-pass, tricks: [3, 3, 4]", rules="rostov").whists == [[0, 0, 10], [0, 0, 10], [0, 0, 0]]
    assert sheet("contract: all-pass, tricks: [1, 1, 7, 1]", players=4, rules="all-pass-scoring: whists").whists[0][
        2
    ] == Fraction(35, 2)


def test_a_revoke_in_an_all_pass_takes_all_ten():
    written = sheet("contract: all-pass, revoke: Boris", rules="sochi")
    assert (written.hill, written.pool) == ([0, 10, 0], [1, 0, 1])


def test_all_pass_exit_sets_the_lowest_bid():
    rules = "preset: sochi, all-pass-exit: [6, 7, 8]"
    six, seven = (f"declarer: Anna, contract: {level}H, whisters: none" for level in (6, 7))
    assert codes(preference(EVEN, six, EVEN, EVEN, seven, six, rules=rules)) == []
    assert codes(preference(EVEN, EVEN, six, rules=rules)) == ["bid-too-low"]
    assert codes(preference(*[EVEN] * 4, seven, rules=rules)) == ["bid-too-low"]
    assert codes(preference(*[EVEN] * 4, "declarer: Anna, contract: misere, tricks: 0", rules=rules)) == []


def test_a_blind_pass_doubles_the_price():
    assert prices(BLIND, EVEN, BLIND) == [2, 2, 8]


def test_bombs_grow_with_the_dealers_run_of_blind_all_passes():
    assert sheet(BLIND, BLIND, BLIND, BLIND).bombs == [[1, 2, 3, 1], [1, 2], [1, 2]]
    assert sheet(BLIND, EVEN, BLIND).bombs == [[1, 1], [], []]


def test_the_resting_dealer_gets_a_full_bomb_only_if_all_were_blind():
    deal = "contract: all-pass, tricks: [4, 3, 3, 0], blind-pass: [Anna, Boris{}]"
    assert sheet(deal.format(", Vera"), players=4).bombs == [[1], [1], [1], [1]]
    assert sheet(deal.format(""), players=4).bombs == [[1], [1], [], []]


def test_the_oldest_bomb_is_used_and_spent_only_on_a_made_contract():
    start = "{bombs: {Anna: [3, 1]}}"
    made, failed = sheet(MADE, sheet=start), sheet(FAILED, sheet=start)
    assert (made.pool[0], made.bombs[0]) == (48, [1])
    assert (failed.hill[0], failed.bombs[0]) == (48, [3, 1])


def test_winning_blind_doubles_again():
    assert sheet(f"{MADE}, blind: true", sheet="{bombs: {Anna: [2]}}").pool[0] == 48


def test_without_dealer_stays_there_is_no_third_deal():
    same_dealer = [f"{EVEN}, dealer: Vera"] * 3
    assert sheet(*same_dealer, rules="preset: sochi, third-deal-penalty: 10").hill == [6, 0, 0]


def test_in_whists_a_clean_all_pass_goes_in_the_pool_whatever_the_hill():
    written = sheet(
        "contract: all-pass, tricks: [0, 4, 6]", rules="all-pass-scoring: whists", sheet="{hill: [5, 0, 0]}"
    )
    assert (written.pool[0], written.hill[0]) == (1, 5)


def test_an_all_pass_is_not_a_made_contract_and_uses_no_bomb():
    [deal] = scored(preference(EVEN, sheet="{bombs: {Anna: [1]}}")).written
    assert (deal.result.made, deal.bomb_used) == (False, 0)
