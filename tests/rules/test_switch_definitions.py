import pytest

from tallyhand.records.rule_choice.presets import SWITCHES
from tests.records_by_hand import codes, preference, scopone, scored


@pytest.mark.parametrize(
    ("switch", "allowed"),
    [
        ("hold", "true, false"),
        ("ten", "checked, whisted"),
        ("scale", "a whole number from 1 to 2"),
        ("third-deal-penalty", "a whole number from 0 to 10"),
        ("consolation", "value, a whole number from 0"),
        ("all-pass-prices", "a list of whole numbers from 1"),
    ],
)
def test_a_switch_says_which_values_it_takes(switch, allowed):
    assert SWITCHES[switch].allowed == allowed


def test_a_match_of_scopone_is_to_eleven():
    assert scored(scopone()).rules.target == 11


def test_there_is_no_bomb_above_a_triple():
    assert codes(preference(sheet="{bombs: {Anna: [4]}}")) == ["bad-value"]
