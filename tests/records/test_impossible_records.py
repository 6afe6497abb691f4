"""Records that are well formed, but cannot have happened at a table."""

import pytest

from tests.records_by_hand import codes, marked, preference, scopone, scored, sheet

ALL_THE_SPADES = "7S 8S 9S 10S JS QS KS AS AC KC, 7C 8C 9C 10C JC QC 7D 8D 9D 10D, JD QD KD AD 9H 10H JH QH KH AH"
WINNERS, LOSERS = "AS KS QS AC KC QC AD KD AH KH", "7S 8S 9S 7C 8C 9C 7D 8D 7H 8H"
MIDDLING = "10S JS 10C JC 9D 10D JD 9H 10H JH"


@pytest.mark.parametrize(
    ("rules", "most"),
    [("", 18), ("last-card-sweep: true", 18), ("layout: 10+0", 19), ("layout: 10+0, last-card-sweep: true", 20)],
)
def test_at_most_every_other_play_is_a_sweep(rules, most):
    counts = "counts: {cards: [22, 18], diamonds: [5, 5], settebello: South, primiera: tie}"
    assert codes(scopone(f"{counts}, sweeps: [{most - 9}, 9]", rules=rules)) == []
    assert codes(scopone(f"{counts}, sweeps: [{most - 8}, 9]", rules=rules)) == ["impossible-count"]


def test_a_pile_with_an_odd_sum_is_scored_with_a_note():
    odd, even = (scopone(f"piles: {{East: 7S 7H 6D 5C AD 2D 3D 4D KD{more}}}") for more in ("", " AS"))
    assert (codes(odd), scored(even).notes) == ([], [])
    assert ["odd number" in note for note in scored(odd).notes] == [True]


@pytest.mark.parametrize(
    ("contract", "tricks", "is_possible"),
    [
        ("6H", "10", False),
        ("6H", "6", False),
        ("6H", "5", False),
        ("6H", "[1, 5, 4]", False),
        ("6H", "3", True),
        ("6H", "[3, 4, 3]", True),
        ("6H", "[0, 0, 0]", True),
        ("misere", "0", False),
        ("misere", "10", False),
        ("misere", "3", True),
        ("misere", "[0, 0, 0]", True),
    ],
)
def test_a_concession_is_three_down(contract, tricks, is_possible):
    record = preference(f"declarer: Anna, contract: {contract}, conceded: true, tricks: {tricks}", rules="sochi")
    assert codes(record) == ([] if is_possible else ["contradiction"])


@pytest.mark.parametrize(("tricks", "found"), [(10, ["contradiction"]), (3, ["contradiction"]), (2, [])])
def test_a_defenders_trumps_take_their_tricks_whatever_the_discard(tricks, found):
    hands = "7S 8S 9S 10S JS QS KS AS 7C 8C, AC KC 9C 10C JC QC 7D 8D 9D 10D, JD QD KD AD 9H 10H JH QH KH AH"
    deal = f"hands: [{hands}], talon: 7H 8H, declarer: Boris, contract: 10S, whisters: Anna, tricks: {tricks}"
    assert codes(preference(deal, rules="sochi")) == found


@pytest.mark.parametrize("tricks", range(11))
@pytest.mark.parametrize(("declarer", "sure"), [("Anna", 0), ("Boris", 10)])
def test_a_hand_that_can_never_get_the_lead_takes_no_trick(declarer, sure, tricks):
    hands = f"8S 7S 9C 8C 7C 10D 9D 9H 8H 7H, {WINNERS}, JS 10S 9S JC 10C QD JD QH JH 10H"
    deal = f"hands: [{hands}], declarer: {declarer}, contract: 8NT, whisters: Vera, tricks: {tricks}"
    assert codes(preference(deal, rules="sochi")) == ([] if tricks == sure else ["contradiction"])


@pytest.mark.parametrize("talon", ["", "talon: QD QH, discard: QD QH,"])
@pytest.mark.parametrize(
    ("hands", "result"),
    [
        ((WINNERS, LOSERS, MIDDLING), "declarer: Anna, contract: misere, tricks: 0"),
        ((LOSERS, WINNERS, MIDDLING), "declarer: Boris, contract: misere, tricks: 0"),
        ((LOSERS, WINNERS, MIDDLING), "declarer: Anna, contract: 10NT, whisters: Vera, tricks: 10"),
    ],
)
def test_a_result_is_held_against_the_hands_though_no_card_is_played(hands, result, talon):
    assert codes(preference(f"hands: [{', '.join(hands)}], {talon} {result}", rules="sochi")) == ["contradiction"]


def test_table_talk_by_the_declarer_is_written_with_a_warning():
    deal = "declarer: Anna, contract: 6H, whisters: none, table-talk: [Boris, Anna]"
    assert marked(preference(deal, rules="sochi")) == [("declarer-talks", "Anna")]
    assert sheet(deal, rules="sochi").hill == [1, 1, 0]


def test_a_talon_left_at_misere_costs_the_dealer():
    left = "declarer: Anna, contract: misere, tricks: 0, talon: AS AD, talon-refused: true"
    assert sheet(left, players=4).hill == [0, 0, 0, 10]
    assert sheet(left, players=4, rules="talon-bonus: false").hill == [0, 0, 0, 0]


def test_a_talon_bonus_that_was_asked_for_at_a_table_of_three_gets_a_note():
    deal = "declarer: Anna, contract: 6H, whisters: none, talon: AS AD"
    assert scored(preference(deal)).notes == []
    assert scored(preference(deal, players=4, rules="preset: sochi, talon-bonus: true")).notes == []
    for asked in (
        scored(preference(deal, rules="talon-bonus: true")),
        scored(preference(deal), switches={"talon-bonus": True}),
    ):
        assert ["table of three" in note for note in asked.notes] == [True]
