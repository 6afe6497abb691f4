import pickle

import pytest

from tallyhand.records.rule_choice.presets import SWITCHES
from tallyhand.rules.preference.switches import Rules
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


@pytest.mark.parametrize(
    "setting", [{"shortfall_at_eight": "secnod"}, {"scale": 3}, {"hold": "no"}, {"all_pass_prices": ()}, {"target": 0}]
)
def test_rules_cannot_be_made_with_a_setting_that_their_switch_does_not_have(setting):
    with pytest.raises(ValueError, match="is not a setting of"):
        Rules(**setting)


def test_rules_are_values_and_take_no_unknown_switch():
    assert {Rules(scale=2), pickle.loads(pickle.dumps(Rules(scale=2)))} == {Rules(scale=2)} != {Rules()}
    with pytest.raises(TypeError, match="no switch 'scael'"):
        Rules(scael=2)
