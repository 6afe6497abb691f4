import pytest

from tallyhand.rules.preference.switches import CLASSIC
from tallyhand.rules.preference.whisting import opened_after
from tests.records_by_hand import codes, preference, scored


@pytest.mark.parametrize(
    ("deal", "cards"),
    [
        ("declarer: Anna, contract: misere, tricks: 0", 1),
        ("declarer: Anna, contract: 10H, tricks: 10", 1),
        ("declarer: Boris, contract: misere, tricks: 0", 0),
        ("declarer: Boris, contract: 10H, tricks: 10", 0),
        ("declarer: Anna, contract: 9H, whisters: Vera, tricks: 9, open: true", 0),
        ("declarer: Anna, contract: 9H, whisters: Vera, tricks: 9", None),
        ("contract: all-pass, tricks: [4, 3, 3]", None),
    ],
)
def test_hands_are_opened_before_the_lead_unless_eldest_declares_misere_or_ten(deal, cards):
    assert opened_after(scored(preference(deal)).deals[0].result, CLASSIC) == cards


def test_the_first_half_is_open_even_against_two_whisters():
    record = preference(first_half=["contract: 7H, tricks: [7, 2, 1], open: true"], rules="first-half-whist: both")
    assert opened_after(scored(record).deals[0].result, CLASSIC) == 0


def test_a_forced_whist_leaves_no_room_for_a_half_whist():
    deal = "declarer: Anna, contract: 6S, half-whist: Vera"
    assert codes(preference(deal, rules="preset: sochi, six-spades-whist: true")) == ["forced-whist"]


def test_open_hands_need_no_whisters_on_record_if_the_deal_broke_off():
    assert codes(preference("declarer: Anna, contract: 7H, open: true, revoke: Vera")) == []
