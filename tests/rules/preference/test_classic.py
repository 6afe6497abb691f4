import pytest

from tallyhand.rules.preference.result import Part
from tests.records_by_hand import against, codes, marked, preference, scored, sheet

# Each of three players makes each contract exactly, with no trick to spare for the whister's duty.
FIRST_HALF = [
    f"contract: {contract}, tricks: {tricks}"
    for contract, tricks in (("6H", 6), ("7H", 7), ("8H", 8), ("9H", 9), ("10H", 10), ("misere", 0))
    for _ in range(3)
]
HALF_TIME = ["tricks: [4, 3, 3]"] * 6
EIGHT = "declarer: Anna, contract: 8H, whisters: none"
ALL_PASS = "contract: all-pass, tricks: [4, 3, 3]"


def whole(*deals, **keys):
    return preference(*deals, first_half=FIRST_HALF, half_time=HALF_TIME, **keys)


def charged(record):
    deals = scored(record).written[len(FIRST_HALF) + len(HALF_TIME) :]
    return [sum(entry.amount for entry in deal.entries if "covered" in entry.reason) for deal in deals]


def test_in_the_first_half_eldest_declares_and_the_first_defender_whists():
    written = sheet(first_half=["contract: 6S, tricks: 6"])
    assert (written.pool, against(0, written)) == ([2, 0, 0], [0, 8, 0])


def test_the_first_half_may_be_declared_by_the_second_hand_and_whisted_by_both():
    written = sheet(
        first_half=["contract: 6S, tricks: [1, 6, 3]"], rules="first-half-declarer: second, first-half-whist: both"
    )
    assert (written.pool, against(1, written)) == ([0, 2, 0], [2, 0, 6])


@pytest.mark.parametrize(
    ("deal", "code", "word"),
    [
        ("declarer: Vera, contract: 7H, tricks: 7", "wrong-declarer", "Vera"),
        ("contract: 6D, tricks: 6", "contract-repeated", "6D"),
        ("contract: all-pass, tricks: [4, 3, 3]", "wrong-part", "all-pass"),
        ("contract: 7H, tricks: 7, auction: 7H pass pass", "wrong-part", "7H pass pass"),
        ("contract: 7H, tricks: 7, blind: true", "wrong-part", "true"),
        ("contract: 7H, tricks: 7, last-lap: true", "wrong-part", "true"),
        ("contract: 7H, tricks: 7, whisters: Vera", "forced-whist", "Vera"),
        ("contract: 7H, tricks: 7, open: false", "illegal-open", "false"),
    ],
)
def test_what_the_first_half_refuses(deal, code, word):
    assert marked(preference(first_half=[*FIRST_HALF[:3], deal])) == [(code, word)]


def test_a_contract_that_ends_in_a_foul_is_no_longer_owed():
    course = scored(
        preference(first_half=["contract: 8H, no-discard: true", "contract: misere, tricks: 2"])
    ).game.course
    assert [list(map(str, owed)) for owed in course.owed[:2]] == [
        ["6", "7", "9", "10", "misere"],
        ["6", "7", "8", "9", "10"],
    ]


def test_there_is_no_aid_in_the_first_half():
    assert sheet(first_half=FIRST_HALF[:6], target=1).pool == [6, 6, 6]


def test_the_parts_follow_each_other():
    def part(first_half, half_time):
        return scored(preference(first_half=FIRST_HALF[:first_half], half_time=HALF_TIME[:half_time])).game.course.part

    assert [part(0, 0), part(17, 0), part(18, 0), part(18, 5), part(18, 6)] == [Part.FIRST_HALF] * 2 + [
        Part.HALF_TIME
    ] * 2 + [Part.SECOND_HALF]


def test_a_part_of_the_wrong_length_is_scored_with_a_warning():
    assert codes(preference(first_half=FIRST_HALF[:3], half_time=HALF_TIME)) == ["part-length"]
    assert codes(preference(EIGHT, first_half=FIRST_HALF, half_time=HALF_TIME[:2])) == ["part-length"]
    assert codes(preference(first_half=FIRST_HALF, half_time=[*HALF_TIME, HALF_TIME[0]])) == ["part-length"]


def test_half_time_is_at_price_one_with_the_deal_moving_on():
    blind = "tricks: [4, 3, 3], blind-pass: Anna"
    score = scored(
        preference(first_half=FIRST_HALF, half_time=[blind, blind, *HALF_TIME[2:]], rules="all-pass-prices: [5, 6]")
    )
    assert [(deal.value, deal.result.seating.dealer) for deal in score.written[18:]] == [
        (2, 2),
        (2, 0),
        (1, 1),
        (1, 2),
        (1, 0),
        (1, 1),
    ]
    assert (score.sheet.bombs, score.game.course.price) == ([[1, 1], [], []], 5)


def test_half_time_has_no_contracts():
    assert codes(preference(first_half=FIRST_HALF, half_time=[EIGHT])) == ["wrong-part"]


def test_the_highest_hill_sets_a_target_no_higher_than_the_lowest():
    start = "{hill: [30, 50, 25]}"  # the first half takes 20 off each
    game = scored(whole(sheet=start)).game
    assert (game.target_setter, game.target_bound) == (1, 5)
    assert (codes(whole(sheet=start, target=5)), marked(whole(sheet=start, target=6))) == (
        [],
        [("target-too-high", "6")],
    )


@pytest.mark.parametrize(("excess", "cover"), [("sum", 24), ("min", 6), ("max", 18), ("off", 26)])
def test_made_contracts_beyond_the_cover_put_half_their_value_on_the_hill(excess, cover):
    assert charged(whole(*[EIGHT] * 26, rules=f"excess: {excess}")) == [0] * cover + [3] * (26 - cover)


def test_a_charge_covers_its_contract_and_an_all_pass_covers_one_more():
    failed = "declarer: Anna, contract: 8H, whisters: Boris, tricks: 7"
    assert charged(whole(*[EIGHT] * 7, failed, ALL_PASS, EIGHT, EIGHT, rules="excess: min"))[6:] == [3, 0, 0, 0, 3]


def test_second_half_deals_alone_are_never_charged():
    assert sheet(EIGHT).hill == [0, 0, 0]


@pytest.mark.parametrize(
    ("deals", "finished"),
    [
        ([EIGHT] * 3, False),
        ([f"{EIGHT}, last-lap: true", EIGHT], False),
        ([f"{EIGHT}, last-lap: true", EIGHT, EIGHT], True),
        ([EIGHT, EIGHT, f"{EIGHT}, last-lap: true"], True),
        ([f"{ALL_PASS}, last-lap: true"], False),
        ([EIGHT, EIGHT, f"{ALL_PASS}, last-lap: true", ALL_PASS, ALL_PASS], True),
        ([f"{EIGHT}, dealer: Anna, last-lap: true", EIGHT], False),
        ([f"{EIGHT}, dealer: Anna, last-lap: true", EIGHT, EIGHT], True),
    ],
)
def test_the_last_lap_ends_as_the_deal_comes_back_to_the_first_dealer(deals, finished):
    assert scored(preference(*deals)).finished is finished


def test_the_bound_of_the_target_is_set_only_when_the_first_half_is_over():
    assert scored(preference(first_half=FIRST_HALF[:17])).game.target_bound is None


def test_the_last_lap_ends_no_game_under_rules_without_halves():
    assert not scored(preference(EIGHT, EIGHT, f"{EIGHT}, last-lap: true"), preset="sochi").finished
