"""A switch that changes nothing is a bug."""

import pytest

import tallyhand
from tallyhand.rules.house_rules import departures, switches_of
from tallyhand.rules.preference.switches import CLASSIC, PRESETS
from tests.records_by_hand import codes, preference, scored

DOWN = "declarer: Anna, contract: 6H, whisters: Boris, tricks: 5"
SHORT = "declarer: Anna, contract: {}H, whisters: [Boris, Vera], tricks: {}"
UNWHISTED = "declarer: Anna, contract: {}, whisters: none"
ALL_PASS = "contract: all-pass, tricks: [0, 4, 6, 0]"
FIRST_HALF = {"first_half": ["contract: 7H, tricks: [7, 2, 1, 0], open: false"], "rules": "first-half-open: false"}

# For each switch: another setting, the deals, and what else the record needs.
EXAMPLES = {
    "target": ("2", [UNWHISTED.format("8H")], {}),
    "convention": ("predator", [DOWN], {}),
    "scale": ("2", [DOWN], {}),
    "whist-liability": ("half", [SHORT.format(6, [8, 1, 1, 0])], {}),
    "consolation": ("10", [DOWN], {}),
    "dealer-consolation": ("false", [DOWN], {}),
    "shortfall-cap": ("true", [SHORT.format(6, [7, 3, 0, 0])], {}),
    "shortfall-at-eight": ("split", [SHORT.format(8, [10, 0, 0, 0])], {}),
    "ten": ("whisted", [SHORT.format(10, [10, 0, 0, 0])], {}),
    "ten-consolation": ("false", ["declarer: Anna, contract: 10H, tricks: 9"], {}),
    "both-pass": ("nothing", [UNWHISTED.format("6H")], {}),
    "six-spades-whist": ("false", [UNWHISTED.format("6S")], {}),
    "talon-bonus": ("false", [f"{DOWN}, talon: AS AD"], {}),
    "talon-bonus-for-three": ("true", [f"{DOWN}, talon: AS AD"], {"players": 3, "sheet": "{hill: [9, 9, 9]}"}),
    "dealer-whists": ("liable", [DOWN.replace("Boris", "Gleb")], {}),
    "whist-pass-half": ("true", ["declarer: Anna, contract: 6H, half-whist: Boris"], {"rules": "preset: sochi"}),
    "concede": ("2", ["declarer: Anna, contract: 6H, conceded: true"], {}),
    "made-contract": ("pool", [UNWHISTED.format("8H")], {}),
    "aid": ("off", [UNWHISTED.format("8H")], {"target": 1}),
    "all-pass-prices": ("[3]", [ALL_PASS], {}),
    "all-pass-reset": (
        "made-contract",
        [ALL_PASS, "declarer: Boris, contract: 6H, conceded: true", "contract: all-pass, revoke: Anna"],
        {"rules": "dealer-stays: false"},
    ),
    "all-pass-exit": ("[7]", [ALL_PASS, DOWN], {}),
    "all-pass-scoring": ("whists", [ALL_PASS], {}),
    "all-pass-talon": ("false", ["contract: all-pass, tricks: [3, 3, 3, 1]"], {}),
    "clean-all-pass": ("pool", [ALL_PASS], {}),
    "clean-dealer": ("false", [ALL_PASS], {}),
    "amnesty": ("true", ["contract: all-pass, tricks: [3, 3, 3, 1]"], {}),
    "dealer-stays": ("false", [ALL_PASS, DOWN], {}),
    "third-deal-penalty": ("5", [ALL_PASS] * 3, {}),
    "blind": ("false", [f"{ALL_PASS}, blind-pass: Anna"], {}),
    "over-misere": ("nine", ["auction: misere 9S pass pass, contract: 9S, whisters: none"], {}),
    "free-misere": ("true", ["auction: 6S pass pass, contract: misere, tricks: 0"], {}),
    "hold": ("false", ["auction: 6S pass 6C here pass, contract: 8C, whisters: none"], {}),
    "invite": ("false", [f"{DOWN}, invited: true"], {}),
    "leave-talon": ("false", [f"{DOWN}, talon-refused: true"], {}),
    "total-target": ("3", [UNWHISTED.format("8H")], {"rules": "aid: off"}),
    "race-prizes": ("[300, 200]", [UNWHISTED.format("8H")], {"target": 1}),
    "halves": ("false", [], FIRST_HALF),
    "excess": ("min", [UNWHISTED.format("8H").replace("Anna", "Vera")], FIRST_HALF),
    "first-half-declarer": ("second", [], FIRST_HALF),
    "first-half-whist": ("both", [], FIRST_HALF),
    "first-half-open": ("false", [], {"first_half": FIRST_HALF["first_half"]}),
}


def outcome(record):
    try:
        return (score := scored(record)).sheet, score.finished
    except tallyhand.RecordError:
        return codes(record)


@pytest.mark.parametrize("switch", switches_of(CLASSIC))
def test_every_switch_changes_a_figure_or_a_verdict(switch):
    setting, deals, keys = EXAMPLES[switch]
    keys = {"players": 4, "sheet": "{hill: [9, 9, 9, 9]}", "rules": "preset: classic", **keys}
    usual = outcome(preference(*deals, **keys))
    changed = outcome(preference(*deals, **keys | {"rules": f"{keys['rules']}, {switch}: {setting}"}))
    assert usual != changed
    assert not (isinstance(usual, list) and isinstance(changed, list))


def test_leningrad_and_rostov_differ_from_sochi_in_these_switches():
    assert departures(PRESETS["leningrad"], PRESETS["sochi"]) == {
        "convention": "modern-gentleman",
        "scale": 2,
        "whist-liability": "half",
        "ten": "checked",
        "aid": "off",
        "all-pass-prices": (2, 4, 6),
        "all-pass-reset": "made-contract",
    }
    assert departures(PRESETS["rostov"], PRESETS["sochi"]) == {
        "convention": "modern-gentleman",
        "whist-liability": "half",
        "consolation": 10,
        "all-pass-prices": (1,),
        "all-pass-scoring": "whists",
        "all-pass-talon": False,
    }


def test_sochi_has_none_of_the_rules_of_1971():
    flags = {name: value for name, value in departures(PRESETS["sochi"], CLASSIC).items() if isinstance(value, bool)}
    off = "ten-consolation six-spades-whist talon-bonus clean-dealer dealer-stays blind invite leave-talon halves"
    assert flags == dict.fromkeys(off.split(), False) | {"amnesty": True}
