import pytest
from hypothesis import given
from hypothesis import strategies as st

from tallyhand.rules.scopone.counts import count_faults
from tallyhand.rules.scopone.deck import DECK, OF_SUIT, STANDARD
from tallyhand.rules.scopone.match import Match
from tallyhand.rules.scopone.points import haul_of, possible_primieras, primieras_of, score
from tallyhand.rules.scopone.switches import Rules
from tests.records_by_hand import codes, marked, scopone, scopone_cards, scored

NO_CLUBS = "7D 7H 7S 6D 6H 6S AD AH AS 5D 5H 5S 4D 4H 4S 3D 3H 3S 2D 2H 2S"
COUNTS = "cards: [22, 18], diamonds: [6, 4], settebello: South"


def awards(pile, sweeps=(0, 0), **rules):
    ours = scopone_cards(pile)
    return score((haul_of(ours, sweeps[0]), haul_of(DECK ^ ours, sweeps[1])), Rules(**rules)).awards


def test_each_sweep_is_a_point():
    assert awards("7D 7H 7S 7C", sweeps=(2, 3))["sweeps"] == (2, 3)


@pytest.mark.parametrize(("size", "points"), [(19, (0, 1)), (20, (0, 0)), (21, (1, 0))])
def test_the_cards_go_to_twenty_one(size, points):
    assert awards(" ".join(NO_CLUBS.split()[:size]))["cards"] == points


@pytest.mark.parametrize(("size", "points"), [(4, (0, 1)), (5, (0, 0)), (6, (1, 0))])
def test_the_diamonds_go_to_six(size, points):
    assert awards(" ".join(["AD", "2D", "3D", "4D", "5D", "6D"][:size]))["diamonds"] == points


def test_the_settebello_is_the_seven_of_diamonds():
    assert (awards("7D 2C")["settebello"], awards("7H 7S 7C")["settebello"]) == ((1, 0), (0, 1))


@pytest.mark.parametrize(
    ("rank", "worth"), list(zip("76A5432JQK", [21, 18, 16, 15, 14, 13, 12, 10, 10, 10], strict=True))
)
def test_what_a_card_counts_in_the_primiera(rank, worth):
    assert haul_of(scopone_cards(f"{rank}H"), 0).primiera == worth


def test_the_primiera_adds_the_best_card_of_each_suit():
    assert haul_of(scopone_cards("7S 6S 7H KH 6D AD 5C 4C 3C"), 0).primiera == 75
    assert awards("7S 7H 6D 5C")["primiera"] == (0, 1)
    assert awards("7S 7H 6D 6C")["primiera"] == (0, 0)


def test_a_missing_suit_loses_the_primiera_only_with_four_suits():
    assert awards(NO_CLUBS)["primiera"] == (1, 0)
    assert awards(NO_CLUBS, primiera="four-suits")["primiera"] == (0, 1)


def test_with_four_suits_nobody_wins_if_both_lack_one():
    assert awards("AD 2D 3D 4D 5D 6D 7D JD QD KD 7H 7S", primiera="four-suits")["primiera"] == (0, 0)


def test_a_primiera_that_hangs_on_the_four_suits_gets_a_note():
    assert "primiera=four-suits" in scored(scopone(f"piles: {{South: {NO_CLUBS}}}")).notes[0]
    assert scored(scopone("piles: {South: 7D 7H 6S}")).notes == []


@pytest.mark.parametrize(
    ("pile", "points"),
    [("AD 2D 4D", (0, 0)), ("AD 2D 3D 5D", (3, 0)), ("5D 7H", (0, 4)), ("AH 2H", (0, 10))],
)
def test_the_napola_runs_from_the_ace_to_at_least_the_three(pile, points):
    assert awards(pile, napola=True)["napola"] == points


def test_house_points_count_only_under_their_rule():
    assert awards("KD 2H", rebello=True)["rebello"] == (1, 0)
    assert list(awards("KD AD 2D 3D")) == ["sweeps", "cards", "diamonds", "settebello", "primiera"]


@pytest.mark.parametrize(
    ("deals", "winner"),
    [
        ([(10, 3)], None),
        ([(11, 3)], 0),
        ([(11, 12)], 1),
        ([(11, 11)], None),
        ([(11, 11), (0, 1)], 1),
        ([(11, 9), (0, 5)], 0),
    ],
)
def test_the_match_goes_to_the_first_side_ahead_at_the_target(deals, winner):
    match = Match(Rules())
    for points in deals:
        match.add(points)
    assert match.winner == winner


def test_the_player_who_starts_deals_next():
    match = Match(Rules())
    assert (match.dealer, match.first) == (3, 0)
    match.add((1, 2))
    assert (match.dealer, match.first) == (0, 1)


@pytest.mark.parametrize(
    ("primiera", "points"),
    [
        ("North", (4, 0)),
        ("East", (3, 1)),
        ("tie", (3, 0)),
        ("[78, 75]", (4, 0)),
        ("[7D 7H 6S 5C, 6D 6H 7S 7C]", (3, 1)),
    ],
)
def test_a_counted_primiera_is_a_name_a_tie_totals_or_cards(primiera, points):
    assert scored(scopone(f"counts: {{{COUNTS}, primiera: {primiera}}}")).points == points


def test_counted_house_points():
    deal = f"counts: {{{COUNTS}, primiera: tie, napola: {{North: 4}}, rebello: West}}"
    assert scored(scopone(deal, rules="napola: true, rebello: true")).points == (7, 1)
    assert codes(scopone(deal)) == ["switched-off", "switched-off"]


def test_totals_decide_four_suits_only_where_they_can():
    rules = "primiera: four-suits"
    assert scored(scopone(f"counts: {{{COUNTS}, primiera: [78, 63]}}", rules=rules)).points == (4, 0)
    assert codes(scopone(f"counts: {{{COUNTS}, primiera: [63, 55]}}", rules=rules)) == ["cannot-score"]


@pytest.mark.parametrize(
    ("counts", "code"),
    [
        ("cards: [22, 19], diamonds: [6, 4], settebello: South, primiera: tie", "impossible-count"),
        ("cards: [22, 18], diamonds: [6, 5], settebello: South, primiera: tie", "impossible-count"),
        ("cards: [4, 36], diamonds: [5, 5], settebello: South, primiera: East", "impossible-count"),
        ("cards: [22, 18], diamonds: [0, 10], settebello: South, primiera: tie", "impossible-count"),
        ("cards: [40, 0], diamonds: [10, 0], settebello: South, primiera: East", "impossible-count"),
        ("cards: [0, 40], diamonds: [0, 10], settebello: East, primiera: tie", "impossible-count"),
        (f"{COUNTS}, primiera: [84, 84]", "impossible-count"),
        (f"{COUNTS}, primiera: [60, 84]", "impossible-count"),
        (f"{COUNTS}, primiera: [7D 7H 6S 5C, 6D 6H 7S 6C]", "impossible-count"),
        (f"{COUNTS}, primiera: [7D 7H 6H 5C, 6D 7S 7C]", "impossible-count"),
        (f"{COUNTS}, primiera: [6D 7H 6S 5C, 7D 6H 7S 7C]", "contradiction"),
        (f"{COUNTS}, primiera: [7D 7H 6S 5C, 6H 7S 7C]", "contradiction"),
        ("cards: [2, 38], diamonds: [1, 9], settebello: South, primiera: [7D 7H 7S, 6D 6H 6S 7C]", "contradiction"),
        (f"{COUNTS}, primiera: [7D 7H 6S 5C, 6D 7H 7S 7C]", "repeated-card"),
        (f"{COUNTS}, primiera: {{South: 78}}", "missing-key"),
        (COUNTS, "missing-key"),
        ("cards: [38, 2], diamonds: [9, 1], settebello: East, primiera: [75, 78]", "impossible-count"),
        ("cards: [38, 2], diamonds: [9, 1], settebello: East, primiera: East", "impossible-count"),
        ("cards: [20, 20], diamonds: [10, 0], settebello: South, primiera: [75, 78]", "impossible-count"),
        ("cards: [20, 20], diamonds: [9, 1], settebello: East, primiera: [7S 7H 7C KD, 7D 6S 6H 6C]", "contradiction"),
    ],
)
def test_counts_that_cannot_be_true_are_refused(counts, code):
    assert codes(scopone(f"counts: {{{counts}}}")) == [code]


@pytest.mark.parametrize(
    "counts",
    [
        "cards: [5, 35], diamonds: [5, 5], settebello: South, primiera: East",
        "cards: [40, 0], diamonds: [10, 0], settebello: South, primiera: South",
        "cards: [2, 38], diamonds: [1, 9], settebello: South, primiera: [7D 7H, 6D 6H 7S 7C]",
    ],
)
def test_counts_at_the_edge_of_the_possible_are_scored(counts):
    assert codes(scopone(f"counts: {{{counts}}}")) == []


@pytest.mark.parametrize(
    "house", ["napola: [7, 0], rebello: East", "napola: [2, 0], rebello: East", "napola: [5, 0], rebello: South"]
)
def test_napola_and_rebello_must_fit_the_diamonds(house):
    deal = f"counts: {{{COUNTS}, primiera: tie, {house}}}"
    assert codes(scopone(deal, rules="napola: true, rebello: true")) == ["impossible-count"]


def test_a_sweep_takes_two_cards_and_a_play():
    assert codes(scopone("piles: {South: 7D 7H 2S 2C 3C}, sweeps: [2, 0]")) == []
    assert marked(scopone("piles: {South: 7D 7H 2S 2C 3C}, sweeps: [3, 0]")) == [("impossible-count", "3")]
    assert codes(scopone("piles: {South: []}, sweeps: [0, 18]")) == []
    assert marked(scopone("piles: {South: []}, sweeps: [0, 19]")) == [("impossible-count", "19")]


def test_a_side_without_diamonds_cannot_be_named_the_winner_of_four_suits():
    deal = "counts: {cards: [25, 15], diamonds: [0, 10], settebello: East, primiera: South}"
    assert (codes(scopone(deal)), codes(scopone(deal, rules="primiera: four-suits"))) == ([], ["impossible-count"])
    assert (
        "whatever 'primiera' is set to"
        in scored(scopone(deal, rules="target: 11"), switches={"primiera": "four-suits"}).notes[0]
    )


@given(st.integers(0, DECK), st.sampled_from(["any-suits", "four-suits"]))
def test_the_counts_of_any_real_pile_are_believed(pile, primiera):
    rules, hauls = Rules(primiera=primiera), (haul_of(pile, 0), haul_of(DECK ^ pile, 0))
    won = score(hauls, rules).awards["primiera"]
    totals = tuple(haul._replace(primiera_cards=None) for haul in hauls)
    named = tuple(haul._replace(primiera=None, primiera_won=bool(each)) for haul, each in zip(totals, won, strict=True))
    assert [count_faults(each, rules, STANDARD) for each in (hauls, totals, named)] == [[], [], []]


def test_totals_that_may_hide_a_missing_suit_get_the_note_too():
    assert "four-suits" in scored(scopone(f"counts: {{{COUNTS}, primiera: [63, 55]}}")).notes[0]
    assert scored(scopone(f"counts: {{{COUNTS}, primiera: [78, 75]}}")).notes == []


def test_with_four_suits_on_both_sides_the_higher_total_wins():
    assert awards("7D 7H 7S 6C", primiera="four-suits")["primiera"] == (1, 0)
    assert awards("7D 6H 6S 6C", primiera="four-suits")["primiera"] == (0, 1)


@given(st.integers(0, DECK), st.sampled_from([DECK, *(DECK ^ suit for suit in OF_SUIT)]), st.booleans())
def test_the_real_primieras_are_among_those_that_fit_the_counts(pile, within, swap):
    pile = DECK ^ pile & within if swap else pile & within
    ours, theirs = haul_of(pile, 0), haul_of(DECK ^ pile, 0)
    [real] = primieras_of((ours, theirs), Rules())
    possible = set(possible_primieras(ours.possible_cards, ours.possible_diamonds, ours.settebello, "flat"))
    assert real in possible


@pytest.mark.parametrize(("diamonds", "lacking"), [(0, 0), (10, 1)])
def test_a_side_without_diamonds_never_has_four_suits(diamonds, lacking):
    possible = possible_primieras(range(20, 21), range(diamonds, diamonds + 1), bool(diamonds), "flat")
    assert {each.complete[lacking] for each in possible} == {False}
