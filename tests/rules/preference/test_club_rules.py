"""The club rules, with figures worked out by hand."""

import pytest

from tests.records_by_hand import against, codes, marked, preference, problems, scored, sheet

ALL_PASS = "contract: all-pass, tricks: [3, 3, 4]"


def club(**switches):
    return ", ".join(["preset: sochi", *(f"{name.replace('_', '-')}: {value}" for name, value in switches.items())])


@pytest.mark.parametrize(("setting", "hill"), [("liable", 4), ("free", 0)])
def test_a_dealer_who_whists_writes_both_hands_and_answers_for_the_duty_if_liable(setting, hill):
    written = sheet(
        "declarer: Anna, contract: 6H, whisters: Gleb, tricks: 8", players=4, rules=club(dealer_whists=setting)
    )
    assert (against(0, written), written.hill) == ([0, 0, 0, 4], [0, 0, 0, hill])


def test_a_dealer_who_whists_writes_consolation_once_and_a_half_whist_lapses():
    deal = "declarer: Anna, contract: 6H, whisters: Gleb, half-whist: Vera, down: 1"
    written = sheet(deal, players=4, rules=club(dealer_whists="liable", convention="modern-gentleman"))
    assert against(0, written) == [0, 2, 2, 12]


def test_the_dealer_whists_alone():
    deal = "declarer: Anna, contract: 6H, whisters: [Boris, Gleb], tricks: [6, 2, 2, 0]"
    assert codes(preference(deal, players=4, rules=club(dealer_whists="free"))) == ["illegal-whist"]


def test_the_first_defender_settles_for_a_half_whist():
    written = sheet("declarer: Anna, contract: 7H, half-whist: Boris", rules=club(whist_pass_half=True))
    assert (written.pool, against(0, written)) == ([4, 0, 0], [0, 4, 0])


def test_at_a_table_of_three_the_defenders_share_the_talons_bonus():
    deal = "declarer: Anna, contract: 7H, whisters: none, talon: AS AD"
    assert against(0, sheet(deal, rules=club(talon_bonus=True, talon_bonus_for_three=True))) == [0, 6, 6]


@pytest.mark.parametrize(
    ("deal", "price"),
    [
        ("contract: 6H, whisters: Vera, tricks: 6", 1),
        ("contract: 6H, whisters: Vera, tricks: 5", 2),
        ("contract: 6H, whisters: none", 2),
        ("contract: 6H, half-whist: Anna", 2),
        ("contract: misere, tricks: 0", 2),
    ],
)
def test_only_a_made_whisted_contract_ends_a_run_of_all_passes(deal, price):
    record = preference(ALL_PASS, f"declarer: Boris, {deal}", ALL_PASS, rules=club(all_pass_reset="whisted-contract"))
    assert scored(record).written[-1].value == price


def test_a_concession_may_cost_two_but_a_foul_costs_three():
    deals = [f"declarer: Anna, contract: 7H, {what}: true" for what in ("conceded", "no-discard")]
    assert [sheet(deal, rules=club(concede=2)).hill[0] for deal in deals] == [8, 12]


@pytest.mark.parametrize(
    ("deal", "rules", "switch", "word"),
    [
        ("declarer: Anna, contract: 6H, whisters: Gleb, tricks: 6", "sochi", "dealer-whists", "Gleb"),
        ("declarer: Anna, contract: 6H, half-whist: Boris", "sochi", "whist-pass-half", "Boris"),
        ("declarer: Anna, contract: 6H, conceded: true", club(concede="off"), "concede", "true"),
        ("leaves: Anna", "classic", "halves", "Anna"),
        ("leaves: Anna", club(dealer_stays=True), "dealer-stays", "Anna"),
    ],
)
def test_a_rule_that_is_off_is_refused_with_its_switch(deal, rules, switch, word):
    record = preference(deal, players=4, rules=rules)
    assert [each for _, each in marked(record)] == [word]
    assert f"'{switch}'" in problems(record)[0].message
