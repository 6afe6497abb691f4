from fractions import Fraction

import pytest

from tallyhand.rules.preference.contracts import Contract
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.legality import faults
from tallyhand.rules.preference.result import Result, Seating
from tallyhand.rules.preference.switches import CLASSIC
from tests.records_by_hand import PLAYERS, against, preference, scored, sheet

BOTH = "whisters: [Boris, Vera]"


@pytest.mark.parametrize(("contract", "value"), [("6H", 2), ("7S", 4), ("8NT", 6), ("9C", 8), ("10D", 10), ("7", 4)])
def test_a_made_contract_writes_its_value_in_the_pool(contract, value):
    assert sheet(f"declarer: Anna, contract: {contract}, whisters: none", rules="sochi").pool == [value, 0, 0]


def test_overtricks_count_nothing():
    assert sheet("declarer: Anna, contract: 6H, whisters: Boris, tricks: 9", rules="sochi").pool == [2, 0, 0]


def test_a_failed_contract_costs_its_value_for_each_undertrick():
    written = sheet("declarer: Anna, contract: 8H, whisters: Boris, tricks: 6", rules="sochi")
    assert (written.pool, written.hill, against(0, written)) == ([0, 0, 0], [12, 0, 0], [0, 24 + 12, 12])


def test_a_lone_whister_counts_both_hands_and_two_count_their_own():
    assert against(0, sheet("declarer: Anna, contract: 7H, whisters: Vera, tricks: [7, 2, 1]")) == [0, 0, 12]
    assert against(0, sheet(f"declarer: Anna, contract: 7H, {BOTH}, tricks: [7, 2, 1]")) == [0, 8, 4]


def test_misere_writes_no_whists():
    made, caught = (sheet(f"declarer: Anna, contract: misere, tricks: {tricks}") for tricks in (0, 3))
    assert (made.pool, caught.hill, against(0, caught)) == ([10, 0, 0], [30, 0, 0], [0, 0, 0])


def test_leningrad_doubles_hills_and_whists_but_not_the_pool():
    written = sheet(f"declarer: Anna, contract: 6H, {BOTH}, tricks: [7, 2, 1]", rules="leningrad")
    assert (written.pool, written.hill, against(0, written)) == ([2, 0, 0], [0, 0, 2], [0, 8, 4])


def test_rostov_pays_ten_whists_for_each_undertrick():
    assert against(0, sheet(f"declarer: Anna, contract: 6H, {BOTH}, tricks: [4, 4, 2]", rules="rostov")) == [0, 28, 24]


def test_a_bomb_multiplies_a_flat_consolation_too():
    deal = f"declarer: Anna, contract: 6H, {BOTH}, tricks: [5, 5, 0]"
    assert against(0, sheet(deal, rules="consolation: 10", sheet="{bombs: {Anna: [1]}}")) == [0, 40, 20]


@pytest.mark.parametrize(("contract", "whists"), [("6H", 4), ("7H", 4)])
def test_a_half_whist_writes_half_the_duty(contract, whists):
    written = sheet(f"declarer: Anna, contract: {contract}, half-whist: Vera", rules="sochi")
    assert (against(0, written), written.hill) == ([0, 0, whists], [0, 0, 0])


@pytest.mark.parametrize(("contract", "whists"), [("6H", 4), ("7H", 4), ("8H", 0)])
def test_in_classic_two_passes_score_as_a_half_whist_up_to_seven(contract, whists):
    assert against(1, sheet(f"declarer: Boris, contract: {contract}, whisters: none")) == [whists, 0, 0]


@pytest.mark.parametrize(
    ("contract", "whisters", "tricks", "rules", "hills"),
    [
        ("6H", "Vera", [6, 4, 0], "sochi", [0, 0]),
        ("6H", "Vera", [8, 1, 1], "sochi", [0, 4]),
        ("7H", "Boris", [9, 1, 0], "sochi", [4, 0]),
        ("9H", "Boris", [10, 0, 0], "sochi", [8, 0]),
        ("6H", "Boris, Vera", [6, 4, 0], "sochi", [0, 0]),
        ("6H", "Boris, Vera", [8, 1, 1], "sochi", [2, 2]),
        ("6H", "Boris, Vera", [7, 3, 0], "sochi", [0, 4]),
        ("6H", "Boris, Vera", [7, 3, 0], "preset: sochi, shortfall-cap: true", [0, 2]),
        ("7H", "Boris, Vera", [9, 0, 1], "sochi", [4, 0]),
        ("8H", "Boris, Vera", [9, 1, 0], "classic", [0, 0]),
        ("8H", "Boris, Vera", [10, 0, 0], "classic", [6, 6]),
        ("8H", "Vera, Boris", [10, 0, 0], "sochi", [0, 6]),
        ("8H", "Boris, Vera", [10, 0, 0], "shortfall-at-eight: split", [3, 3]),
        ("8H", "Boris, Vera", [10, 0, 0], "preset: rostov, shortfall-at-eight: split", [Fraction(3, 2)] * 2),
    ],
)
def test_the_duty_of_the_defence(contract, whisters, tricks, rules, hills):
    deal = f"declarer: Anna, contract: {contract}, whisters: [{whisters}], tricks: {tricks}"
    assert sheet(deal, rules=rules).hill[1:] == hills


def test_a_checked_ten_pays_consolation_only_with_its_switch():
    deal = "declarer: Anna, contract: 10H, tricks: 8"
    assert against(0, sheet(deal, players=4)) == [0, 20, 20, 20]
    assert against(0, sheet(deal, players=4, rules="leningrad")) == [0, 0, 0, 0]


@pytest.mark.parametrize(
    ("convention", "made", "down", "two_whisters"),
    [
        ("greedy", [8, 0, 0], [12, 2, 2], [10, 4, 2]),
        ("normal", [8, 0, 0], [12, 2, 2], [10, 4, 2]),
        ("gentleman", [8, 0, 0], [12, 0, 0], [10, 4, 0]),
        ("predator", [8, 8, 8], [12, 12, 12], [10, 4, 7]),
        ("modern-gentleman", [8, 0, 0], [7, 7, 2], [10, 4, 2]),
    ],
)
def test_who_writes_under_each_convention(convention, made, down, two_whisters):
    def whists(defence):
        return against(
            0, sheet(f"declarer: Anna, contract: 6H, {defence}", players=4, rules=f"convention: {convention}")
        )[1:]

    assert whists("whisters: Boris, tricks: 6") == made
    assert whists("whisters: Boris, tricks: 5") == down
    assert whists(f"{BOTH}, tricks: [5, 4, 1, 0]") == two_whisters


def test_without_dealer_consolation_a_predator_still_copies():
    deal, rules = "declarer: Anna, contract: 6H, whisters: Boris, tricks: 5", "dealer-consolation: false"
    assert against(0, sheet(deal, players=4, rules=rules)) == [0, 12, 2, 0]
    assert against(0, sheet(deal, players=4, rules=f"{rules}, convention: predator")) == [0, 12, 12, 12]


def test_a_predator_copies_a_half_whist_but_not_a_hill():
    rules = "preset: sochi, convention: predator"
    assert against(0, sheet("declarer: Anna, contract: 6H, half-whist: Vera", players=4, rules=rules)) == [0, 4, 4, 4]
    assert sheet("declarer: Anna, contract: 6H, whisters: Vera, tricks: 8", players=4, rules=rules).hill == [0, 0, 4, 0]


@pytest.mark.parametrize(
    ("talon", "tricks"),
    [
        ("AS AD", 3),
        ("KH AH", 2),
        ("AH KD", 1),
        ("AH QH", 1),
        ("7C AS", 1),
        ("QD KD", 1),
        ("KD QC", 0),
        ("KD JD", 0),
        ("KD KH", 0),
    ],
)
def test_the_dealer_writes_for_the_tricks_of_the_talon(talon, tricks):
    assert sheet(f"declarer: Anna, contract: 8H, whisters: none, talon: {talon}", players=4).whists[3][0] == 6 * tricks


@pytest.mark.parametrize(
    "deal",
    [
        "contract: misere, tricks: 0",
        "contract: 9H, whisters: none, no-talon: true",
        "contract: 8H, conceded: true",
        "contract: 8H, whisters: none, invited: true",
    ],
)
def test_where_there_is_no_talon_bonus_none_is_missed(deal):
    assert sheet(f"declarer: Anna, {deal}, talon: AS AD", players=4).whists[3] == [0, 0, 0, 0]
    assert scored(preference(f"declarer: Anna, {deal}", players=4)).notes == []


def test_a_talon_that_could_be_due_is_noted_once():
    deals = [f"declarer: {name}, contract: 8H, whisters: none" for name in ("Anna", "Boris")]
    assert scored(preference(*deals, players=4)).notes == [
        "no talon is recorded for deal 1 and 1 more, so the dealer has no bonus there"
    ]
    assert scored(preference(*deals)).notes == []


def test_a_refused_talon_goes_on_the_dealers_hill():
    written = sheet("declarer: Anna, contract: 8H, whisters: none, talon: AS AD, talon-refused: true", players=4)
    assert (written.hill, written.whists[3]) == ([0, 0, 0, 6], [0, 0, 0, 0])


@pytest.mark.parametrize(
    ("ending", "hills"),
    [
        ("conceded: true", [24, 0, 0]),
        ("no-discard: true", [24, 0, 0]),
        ("revoke: Anna", [24, 0, 0]),
        ("revoke: Vera", [0, 0, 24]),
    ],
)
def test_a_concession_or_a_foul_costs_three_tricks_and_nothing_else(ending, hills):
    written = sheet(f"declarer: Anna, contract: 7H, whisters: Boris, {ending}", rules="leningrad")
    assert (written.hill, written.pool, against(0, written)) == (hills, [0, 0, 0], [0, 0, 0])


def test_penalties_are_not_scaled_and_come_before_the_deal():
    penalties = "misdeals: 2, table-talk: [Anna, Boris, Anna], penalties: {Boris: 5}"
    deal = f"declarer: Vera, contract: 8H, whisters: none, {penalties}"
    assert sheet(deal, rules="leningrad").hill == [2, 6, 2]
    assert sheet(deal).hill == [2, 6, 0]


@pytest.mark.parametrize(
    ("hill", "more", "after"), [(9, "", (3, 6)), (1, "", (5, 0)), (9, ", all-to-pool: true", (6, 9))]
)
def test_in_classic_half_of_a_made_contract_comes_off_the_hill(hill, more, after):
    written = sheet(f"declarer: Anna, contract: 8H, whisters: none{more}", sheet=f"{{hill: {{Anna: {hill}}}}}")
    assert (written.pool[0], written.hill[0]) == after


def test_with_scale_a_point_takes_two_off_the_hill():
    written = sheet("declarer: Anna, contract: 8H, whisters: none", rules="scale: 2", sheet="{hill: {Anna: 4}}")
    assert (written.pool[0], written.hill[0]) == (4, 0)


def test_an_invited_dealer_shares_the_deal_and_writes_no_whists():
    down = sheet("declarer: Anna, contract: 7H, whisters: Boris, tricks: 6, invited: true", players=4)
    assert (down.hill, against(0, down), against(3, down)) == ([2, 0, 0, 2], [0, 10, 2, 0], [0, 10, 2, 0])
    made = sheet("declarer: Anna, contract: 8H, whisters: none, invited: true", players=4, sheet="{hill: {Gleb: 9}}")
    assert (made.pool, made.hill) == ([3, 0, 0, Fraction(3, 2)], [0, 0, 0, Fraction(15, 2)])


def test_every_entry_carries_its_reason():
    [deal] = scored(
        preference("declarer: Anna, contract: 6H, whisters: Boris, tricks: 5, talon: AS 7D", players=4)
    ).written
    assert [tuple(entry) for entry in deal.entries] == [
        (0, "hill", 2, "6H down 1 at 2", None),
        (1, "whists", 10, "5 tricks at 2", 0),
        (1, "whists", 2, "consolation, 1 down at 2", 0),
        (2, "whists", 2, "consolation, 1 down at 2", 0),
        (3, "whists", 2, "consolation, 1 down at 2", 0),
        (3, "whists", 2, "talon, 1 trick at 2", 0),
    ]


def test_a_predators_reason_says_whom_it_copies():
    def reason(defence):
        record = preference(f"declarer: Anna, contract: 7H, {defence}", players=4, rules="convention: predator")
        return next(entry.reason for entry in scored(record).written[0].entries if entry.player == 3)

    assert reason("whisters: Boris, tricks: 7") == "the same as the whister"
    assert reason(f"{BOTH}, tricks: [7, 2, 1, 0]") == "the mean of the two whisters"


def test_an_invited_dealer_shares_the_declarers_revoke_but_not_a_defenders():
    deal = "declarer: Anna, contract: 7H, invited: true, revoke: {}"
    assert [sheet(deal.format(name), players=4).hill for name in ("Anna", "Vera")] == [[6, 0, 0, 6], [0, 0, 12, 0]]


@pytest.mark.parametrize("talon", ["talon: 7S 8D", "talon-tricks: 0", "talon-refused: true"])
def test_a_talon_that_is_accounted_for_gets_no_note(talon):
    assert scored(preference(f"declarer: Anna, contract: 8H, whisters: none, {talon}", players=4)).notes == []


def test_a_bare_result_has_none_of_the_extras():
    seating = Seating.of(PLAYERS, 3)
    game = Game.new(PLAYERS, CLASSIC, scored(preference(players=4, sheet="{hill: [9, 9, 9, 9]}")).sheet)
    result = Result(seating, Contract(8, 0), declarer=0, whisters=())
    assert faults(result, game.course.terms) == []
    assert [entry[:3] for entry in game.write(result).entries] == [(0, "hill", -3), (0, "pool", 3)]
    assert (result.no_talon, game.course.whole) == (False, False)
