import pytest

from tests.records_by_hand import codes, marked, preference, problems, scored

SEVEN = "declarer: Anna, contract: 7H"
ALL_PASS = "contract: all-pass, tricks: [4, 3, 3]"


@pytest.mark.parametrize(
    ("deal", "rules", "code", "word"),
    [
        ("contract: 7H, whisters: none", "sochi", "missing-key", "{"),
        ("declarer: Anna, whisters: none", "sochi", "missing-key", "{"),
        (f"{SEVEN}, tricks: 7", "sochi", "missing-key", "{"),
        (f"{SEVEN}, whisters: Boris", "sochi", "missing-key", "{"),
        (f"{SEVEN}, whisters: both, tricks: {{Boris: 3}}", "sochi", "missing-key", "{"),
        (f"{SEVEN}, whisters: [Boris, Vera], tricks: 7", "sochi", "missing-key", "7"),
        (f"{SEVEN}, whisters: [Boris, Anna], tricks: [7, 2, 1]", "sochi", "illegal-whist", "Anna"),
        (f"{SEVEN}, whisters: [Boris, boris], tricks: 7", "sochi", "repeated-name", "boris"),
        (f"{SEVEN}, whisters: Boris, tricks: [7, 2, 2]", "sochi", "trick-count", "["),
        (f"{SEVEN}, whisters: Boris, tricks: [7, 1, 1]", "sochi", "trick-count", "["),
        (f"{SEVEN}, whisters: Boris, tricks: {{Anna: 7, Vera: 4}}", "sochi", "trick-count", "{"),
        (f"{SEVEN}, whisters: none, tricks: 6", "sochi", "contradiction", "6"),
        (f"{SEVEN}, whisters: none, revoke: Vera", "sochi", "contradiction", "Vera"),
        (f"{SEVEN}, half-whist: Boris", "sochi", "illegal-whist", "Boris"),
        (f"{SEVEN}, half-whist: Vera, whisters: Boris", "sochi", "contradiction", "Vera"),
        ("declarer: Anna, contract: 8H, half-whist: Vera", "sochi", "illegal-whist", "Vera"),
        ("declarer: Anna, contract: misere, half-whist: Vera", "sochi", "illegal-whist", "Vera"),
        ("declarer: Anna, contract: misere, whisters: Vera, tricks: 0", "sochi", "illegal-whist", "Vera"),
        ("declarer: Anna, contract: 10H, whisters: Vera, tricks: 10", "leningrad", "illegal-whist", "Vera"),
        ("declarer: Anna, contract: 10H, whisters: none", "leningrad", "missing-key", "{"),
        (f"{SEVEN}, whisters: [Boris, Vera], tricks: [7, 2, 1], open: true", "sochi", "illegal-open", "true"),
        ("declarer: Anna, contract: misere, tricks: 0, open: false", "sochi", "illegal-open", "false"),
        (f"{SEVEN}, conceded: true, revoke: Vera", "sochi", "contradiction", "Vera"),
        (f"{SEVEN}, no-discard: yes, talon-refused: true", "classic", "contradiction", "yes"),
        (f"{SEVEN}, whisters: none, no-talon: true", "classic", "over-misere", "true"),
        (
            "declarer: Anna, contract: 9H, whisters: none, no-talon: true, talon-refused: yes",
            "classic",
            "contradiction",
            "yes",
        ),
        (f"{SEVEN}, whisters: none, invited: true", "classic", "resting-dealer", "true"),
        (f"{SEVEN}, whisters: none, blind-pass: Anna", "classic", "contradiction", "Anna"),
        ("declarer: Boris, contract: 6H, whisters: none, blind-pass: Anna", "classic", "bid-too-low", "6H"),
        (f"{SEVEN}, whisters: none, talon: AS 7D, talon-tricks: 2", "classic", "contradiction", "2"),
        ("declarer: Anna, contract: 6S, whisters: Vera, tricks: 6", "classic", "forced-whist", "Vera"),
        ("declarer: Anna, contract: 6S, whisters: none", "classic", "forced-whist", "none"),
        ("declarer: Anna, contract: 7S, whisters: Vera, tricks: 7, blind: true", "classic", "forced-whist", "Vera"),
        ("auction: blind 7D pass pass, contract: 8D, whisters: Vera, tricks: 8", "classic", "forced-whist", "Vera"),
        (f"{ALL_PASS}, declarer: Anna", "classic", "contradiction", "Anna"),
        ("contract: all-pass", "classic", "missing-key", "{"),
        ("contract: all-pass, tricks: 4", "classic", "bad-value", "4"),
        ("contract: all-pass, tricks: {Anna: 4}", "classic", "trick-count", "{"),
    ],
)
def test_a_result_that_cannot_be_true_is_refused_at_its_word(deal, rules, code, word):
    assert marked(preference(deal, rules=rules)) == [(code, word)]


@pytest.mark.parametrize(
    "deal",
    [
        "declarer: Anna, contract: 6, whisters: Vera, tricks: 6",
        "declarer: Anna, contract: 6S, tricks: [6, 2, 2]",
        "declarer: Anna, contract: 7C, whisters: Vera, tricks: 7, blind: true",
        "auction: blind 7D pass pass, contract: 8H, whisters: Vera, tricks: 8",
        "declarer: Boris, contract: 6H, tricks: [2, 6, 2], blind: true, blind-pass: Anna",
        "declarer: Anna, contract: misere, whisters: none, tricks: 0, no-talon: true, open: true",
        f"{SEVEN}, whisters: Vera, tricks: 7, open: true",
        f"{SEVEN}, whisters: none, tricks: 7",
        f"{SEVEN}, revoke: Vera, tricks: [2, 1, 1]",
        f"{SEVEN}, whisters: [Boris, Vera], tricks: 10",
    ],
)
def test_results_at_the_edge_of_the_rules_are_scored(deal):
    assert codes(preference(deal)) == []


@pytest.mark.parametrize(
    "fact",
    [
        "whisters: Anna",
        "open: true",
        "blind: true",
        "no-talon: true",
        "talon-refused: true",
        "all-to-pool: true",
        "conceded: true",
        "no-discard: true",
        "discard: 7S 8S",
    ],
)
def test_an_all_pass_has_none_of_a_contracts_facts(fact):
    assert codes(preference(f"{ALL_PASS}, {fact}")) == ["contradiction"]


@pytest.mark.parametrize(
    ("deal", "rules", "word"),
    [
        ("declarer: Gleb, contract: 7H, whisters: none", "classic", "Gleb"),
        (f"{SEVEN}, whisters: Boris, tricks: [7, 1, 1, 1]", "classic", "1"),
        (f"{SEVEN}, revoke: Gleb", "classic", "Gleb"),
        ("contract: all-pass, tricks: [4, 2, 1, 3]", "classic", "3"),
        ("contract: all-pass, tricks: [4, 3, 2, 1]", "rostov", "1"),
        ("contract: all-pass, tricks: [4, 3, 3, 0], blind-pass: [Anna, Gleb]", "classic", "Gleb"),
    ],
)
def test_the_resting_dealer_takes_no_part(deal, rules, word):
    assert marked(preference(deal, players=4, rules=rules)) == [("resting-dealer", word)]


@pytest.mark.parametrize(
    ("fact", "switch"),
    [
        ("blind: true", "blind"),
        ("blind-pass: Vera", "blind"),
        ("invited: true", "invite"),
        ("talon-refused: true", "leave-talon"),
        ("no-talon: true", "over-misere"),
        ("all-to-pool: true", "made-contract"),
        ("last-lap: true", "halves"),
    ],
)
def test_a_key_that_the_rules_lack_names_its_switch(fact, switch):
    [problem] = problems(preference(f"declarer: Anna, contract: 9H, whisters: none, {fact}", players=4, rules="sochi"))
    assert (problem.code, f"the switch '{switch}'" in problem.message) == ("switched-off", True)


@pytest.mark.parametrize(
    ("deal", "players", "tricks"),
    [
        (f"{SEVEN}, whisters: Boris, tricks: 7", 4, {0: 7}),
        (f"{SEVEN}, whisters: Boris, tricks: {{Anna: 7, Vera: 1}}", 4, {0: 7, 1: 2, 2: 1, 3: 0}),
        ("contract: all-pass, tricks: {Anna: 3, Vera: 7}", 4, {0: 3, 1: 0, 2: 7, 3: 0}),
        ("contract: all-pass, tricks: {Anna: 3, Boris: 3, Vera: 3}", 4, {0: 3, 1: 3, 2: 3, 3: 1}),
        ("contract: all-pass, tricks: {Anna: 3, Vera: 5}", 3, {0: 3, 1: 2, 2: 5}),
    ],
)
def test_one_missing_count_of_tricks_is_the_rest(deal, players, tricks):
    assert scored(preference(deal, players=players)).deals[0].result.tricks == tricks


@pytest.mark.parametrize(
    ("talon", "possible"),
    [
        ("AS AH", [2]),
        ("KS AS", [2]),
        ("7S 7H", [0]),
        ("8S 7S", [0]),
        ("AS 7H", [1]),
        ("AS KH", [1, 2]),
        ("8S KH", [0, 1, 2]),
    ],
)
def test_the_dealers_tricks_in_an_all_pass_must_fit_the_talon(talon, possible):
    deals = [f"contract: all-pass, talon: {talon}, tricks: [4, 4, {2 - taken}, {taken}]" for taken in range(3)]
    assert [taken for taken, deal in enumerate(deals) if not codes(preference(deal, players=4))] == possible


def test_with_no_auction_on_record_a_blind_winner_bid_at_least_the_floor():
    deal = "declarer: Boris, contract: {}, blind: true, blind-pass: Anna, whisters: none"
    assert codes(preference(f"{ALL_PASS}, blind-pass: Anna", deal.format("8S"))) == ["forced-whist"]
    assert codes(preference(f"{ALL_PASS}, blind-pass: Anna", deal.format("8C"))) == []


def test_tricks_that_do_not_add_up_are_reported_beside_a_missing_declarer():
    assert codes(preference("contract: 7H, tricks: [7, 7, 7]")) == ["missing-key", "trick-count"]


@pytest.mark.parametrize(
    ("deal", "advice"),
    [
        (f"{ALL_PASS}, blind: true", "in 'blind-pass'"),
        ("declarer: Anna, contract: misere, whisters: Vera, tricks: 0", "nobody whists at misere"),
        (f"{SEVEN}, whisters: [Boris, Vera], tricks: 7", "Boris and Vera: two whisters each count their own"),
    ],
)
def test_a_refusal_gives_its_reason(deal, advice):
    assert advice in problems(preference(deal))[0].message


def test_a_bid_without_the_talon_has_no_discard_to_forget():
    assert codes(preference("declarer: Anna, contract: 9H, no-talon: true, no-discard: true")) == ["contradiction"]


def test_a_concession_may_come_before_anyone_whists():
    assert codes(preference(f"{SEVEN}, whisters: none, conceded: true")) == []


def test_the_tricks_of_a_deal_that_broke_off_are_not_made_up_to_ten():
    [deal] = scored(preference(f"{SEVEN}, revoke: Vera, tricks: {{Anna: 2, Boris: 1}}")).deals
    assert deal.result.tricks == {0: 2, 1: 1}


def test_only_the_declarers_tricks_can_contradict_an_unwhisted_contract():
    assert codes(preference(f"{SEVEN}, whisters: none, tricks: [7, 2, 1]")) == []


def test_a_conceded_ten_can_be_scored_as_whisted():
    assert scored(preference("declarer: Anna, contract: 10H, conceded: true"), preset="sochi").sheet.hill == [30, 0, 0]


def test_a_card_just_above_the_lowest_may_win_for_the_dealer():
    assert codes(preference("contract: all-pass, talon: 8S 8H, tricks: [4, 4, 0, 2]", players=4)) == []
