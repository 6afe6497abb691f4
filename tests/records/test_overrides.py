import pytest

import tallyhand
from tests.records_by_hand import against, preference, sample, scopone, scored

DOWN = "declarer: Anna, contract: 6H, whisters: Boris, tricks: 5"
ALL_PASS = "contract: all-pass, tricks: [4, 3, 3, 0]"
COUNTED = "counts: {cards: [22, 18], diamonds: [6, 4], settebello: South, primiera: tie}"


def refusal(text, **overrides):
    with pytest.raises(tallyhand.RecordError) as error:
        scored(text, **overrides)
    [problem] = error.value.problems
    return problem


def test_a_preset_replaces_the_switches_but_not_the_size_of_the_game():
    rules = scored(preference(DOWN, rules="preset: rostov, scale: 2, target: 30"), preset="sochi").rules
    assert (rules.preset, rules.scale, rules.target) == ("sochi", 1, 30)


def test_the_other_flags_go_on_top():
    score = scored(
        preference(DOWN, stake=1), preset="sochi", switches={"scale": 2}, convention="predator", target=4, stake="1/2"
    )
    assert (against(0, score.sheet), score.rules.target, score.stake) == ([0, 24, 24], 4, 0.5)


def test_who_dealt_is_judged_by_the_records_own_rules():
    score = scored(preference(ALL_PASS, ALL_PASS, DOWN, players=4), preset="sochi")
    assert [deal.seating.dealer for deal in score.deals] == [3, 3, 3]


def test_so_is_whether_a_deal_was_legal():
    lone_whister = preference(DOWN.replace("6H", "6S"), rules="sochi")
    assert against(0, scored(lone_whister, preset="classic").sheet) == [0, 12, 2]
    assert refusal(lone_whister.replace("sochi", "classic"), preset="sochi").code == "forced-whist"


def test_an_override_never_turns_a_check_off_nor_breaks_one():
    record = preference(DOWN, expect="{whists: {Vera: {Anna: 2}}}")
    assert against(0, scored(record, convention="predator").sheet) == [0, 12, 12]
    assert refusal(record.replace("Anna: 2", "Anna: 12"), convention="predator").code == "expect-mismatch"


def test_a_record_with_no_rules_takes_preset_and_switches_as_its_own():
    record = preference("declarer: Anna, contract: 6H, half-whist: Vera").replace("rules: classic\n", "")
    assert refusal(record).code == "switched-off"
    assert scored(record, preset="sochi").balances == scored(record, switches={"both-pass": "nothing"}).balances


@pytest.mark.parametrize(
    ("text", "overrides", "switch"),
    [
        (preference("auction: blind 6H pass pass, contract: 8H, whisters: none"), {"preset": "sochi"}, "blind"),
        (preference(sheet="{bombs: {Anna: [1]}}"), {"preset": "sochi"}, "blind"),
        (preference(first_half=["contract: 6H, tricks: 6"]), {"preset": "sochi"}, "halves"),
        (preference("declarer: Anna, contract: 10H, tricks: 10"), {"preset": "sochi"}, "ten"),
        (scopone(COUNTED), {"switches": {"napola": True}}, "napola"),
        (scopone(COUNTED), {"switches": {"rebello": True}}, "rebello"),
    ],
)
def test_a_deal_that_the_other_rules_cannot_score_names_the_switch(text, overrides, switch):
    assert f"the switch '{switch}'" in refusal(text, **overrides).message


def test_scopone_is_scored_again_under_other_house_rules():
    score = scored(sample("scopone-napoletano"), preset="scopone", target=5)
    assert (score.points, score.winner) == ((0, 5), 1)


def test_the_1971_gentleman_gets_a_note_with_a_modern_preset():
    assert "modern-gentleman" in scored(preference(DOWN, rules="sochi"), convention="gentleman").notes[0]
    assert scored(preference(DOWN), convention="gentleman").notes == []


@pytest.mark.parametrize(
    "overrides", [{"preset": "soci"}, {"switches": {"scale": 3}}, {"switches": {"napola": True}}, {"target": 0}]
)
def test_a_rule_that_the_game_lacks_is_refused(overrides):
    with pytest.raises(ValueError, match=r"did you mean|expected|not a rule"):
        scored(preference(DOWN), **overrides)
