import pytest

from tallyhand.rules.preference.contracts import MISERE, SIX_SPADES, Contract
from tallyhand.rules.preference.result import Part, Result, Seating
from tallyhand.rules.preference.switches import CLASSIC, SOCHI
from tallyhand.rules.preference.whisting import Whist, WhistCalls, may_open, players_of_hands

PASS, WHIST, HALF = Whist.PASS, Whist.WHIST, Whist.HALF
SIX = Result(Seating.of(("Anna", "Boris", "Vera"), 2), Contract(6, 3), declarer=0)


def answered(*calls, result=SIX, rules=SOCHI):
    answers = WhistCalls.of(result, 0, rules)
    for call in calls:
        assert call in answers.legal
        answers = answers.after(call)
    return answers


@pytest.mark.parametrize(
    ("calls", "whisters", "half_whister"),
    [
        ((WHIST, WHIST), (1, 2), None),
        ((WHIST, PASS), (1,), None),
        ((PASS, WHIST), (2,), None),
        ((PASS, PASS), (), None),
        ((PASS, HALF, PASS), None, 2),
        ((PASS, HALF, WHIST), (1,), None),
    ],
)
def test_the_first_defender_answers_first_and_may_take_a_half_whist_back(calls, whisters, half_whister):
    answers = answered(*calls)
    assert not answers.legal
    assert (answers.result.whisters, answers.result.half_whister) == (whisters, half_whister)


def test_a_half_whist_needs_a_pass_a_low_contract_and_modern_rules():
    assert HALF not in answered().legal
    assert HALF not in answered(WHIST).legal
    assert HALF not in answered(PASS, result=SIX._replace(contract=Contract(8, 0))).legal
    assert HALF not in answered(PASS, rules=CLASSIC).legal


@pytest.mark.parametrize("contract", [MISERE, Contract(10, 0)])
def test_nobody_answers_a_contract_that_is_not_whisted(contract):
    answers = answered(result=SIX._replace(contract=contract), rules=CLASSIC)
    assert (answers.legal, answers.result.whisters) == ((), None)


def test_a_forced_whist_is_the_only_answer_and_counts_as_no_choice():
    six_spades = SIX._replace(contract=SIX_SPADES)
    assert answered(result=six_spades, rules=CLASSIC).legal == (WHIST,)
    answers = answered(WHIST, WHIST, result=six_spades, rules=CLASSIC)
    assert (answers.legal, answers.result.whisters, answers.chosen) == ((), (1, 2), ())


def test_only_a_lone_whister_chooses_open_play_and_then_plays_both_hands():
    lone = SIX._replace(whisters=(2,))
    assert may_open(lone, SOCHI) == 2
    assert may_open(SIX._replace(whisters=(1, 2)), SOCHI) is None
    assert may_open(lone._replace(part=Part.FIRST_HALF), CLASSIC) is None
    assert players_of_hands(lone, SOCHI) == [0, 1, 2]
    assert players_of_hands(lone._replace(open=True), SOCHI) == [0, 2, 2]
