from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tallyhand.rules.preference.auction import Auction, Call, Floor
from tallyhand.rules.preference.result import Seating
from tallyhand.rules.preference.switches import PRESETS
from tests.records_by_hand import PLAYERS, codes, marked, preference, problems, scored

BLIND_ALL_PASS = "auction: blind pass pass pass, tricks: [4, 3, 3]"


def record(auction, contract="10NT", *before, **keys):
    return preference(*before, f"auction: {auction}, contract: {contract}, conceded: true", **keys)


@pytest.mark.parametrize(
    ("auction", "winner", "bid"),
    [
        ("6S pass pass", 0, "6S"),
        ("pass pass 8H", 2, "8H"),
        ("6S 6C 6D 6H 6NT 7S pass pass", 2, "7S"),
        ("6S pass 6C here pass", 0, "6C"),
        ("6S pass 6C 6C pass", 0, "6C"),
        ("6S 6C 6D pass here pass", 1, "6D"),
        ("misere no-talon 9S pass pass", 1, "9S"),
        ("misere no-talon 9S no-talon 9C pass here pass", 1, "9C"),
        ("misere no-talon 9NT pass no-talon misere no-talon 10S pass", 1, "10S"),
        ("blind 6S blind 6C pass blind here pass", 0, "6C"),
        ("pass blind 6H 7H 7NT pass", 1, "7NT"),
        ("blind pass blind 6S pass", 1, "6S"),
        ("blind pass 7S pass", 1, "7S"),
    ],
)
def test_the_last_bid_wins(auction, winner, bid):
    [deal] = scored(record(auction)).deals
    assert (deal.declarer, str(deal.result.bid)) == (winner, bid)


@pytest.mark.parametrize(
    ("auction", "rules", "code", "word"),
    [
        ("6H 6D pass pass", "classic", "bid-too-low", "6D"),
        ("6S here pass pass", "classic", "cannot-hold", "here"),
        ("here pass pass", "classic", "cannot-hold", "here"),
        ("6S 6C 6D here here pass pass", "classic", "cannot-hold", "here"),
        ("6S pass 6C here pass", "hold: false", "cannot-hold", "here"),
        ("6S pass 6C misere pass", "classic", "illegal-misere", "misere"),
        ("9S misere pass pass", "sochi", "bid-too-low", "misere"),
        ("misere 8NT pass pass", "sochi", "bid-too-low", "8NT"),
        ("misere 9S pass 9C pass", "sochi", "illegal-misere", "9C"),
        ("misere misere pass pass", "sochi", "cannot-hold", "misere"),
        ("misere 10S pass pass", "classic", "over-misere", "10S"),
        ("misere no-talon 9S 10S pass pass", "classic", "over-misere", "10S"),
        ("no-talon 9S pass pass", "classic", "over-misere", "no-talon 9S"),
        ("misere no-talon 8NT pass pass", "classic", "bid-too-low", "no-talon 8NT"),
        ("misere no-talon 9S no-talon misere", "classic", "illegal-misere", "no-talon misere"),
        ("misere no-talon 10S pass no-talon misere", "classic", "bid-too-low", "no-talon misere"),
        ("misere no-talon 9S pass no-talon misere no-talon 9NT", "classic", "bid-too-low", "no-talon 9NT"),
        ("misere no-talon 9S pass pass", "sochi", "switched-off", "no-talon 9S"),
        ("blind 6S pass pass", "sochi", "switched-off", "blind 6S"),
        ("6S blind 7S pass pass", "classic", "blind-too-late", "blind 7S"),
        ("blind 6S blind pass pass", "classic", "blind-too-late", "blind pass"),
        ("blind 6H 7D pass pass", "classic", "bid-too-low", "7D"),
        ("blind 6S blind 6C pass here pass", "classic", "bid-too-low", "here"),
        ("blind pass 6NT pass", "classic", "bid-too-low", "6NT"),
        ("6S pass pass 7S", "classic", "auction-over", "7S"),
        ("6S pass", "classic", "auction-unfinished", "6S pass"),
        ("6S pas pass", "classic", "bad-value", "pas"),
        ("6 pass pass", "classic", "bad-value", "6"),
    ],
)
def test_an_illegal_call_is_refused_at_its_word(auction, rules, code, word):
    assert marked(record(auction, rules=rules)) == [(code, word)]


def test_a_refusal_says_what_was_allowed():
    [problem] = problems(record("6H 6D pass pass"))
    assert problem.message == "Boris cannot call '6D': the bid stands at 6H; allowed: pass, misere, 6NT or higher"


@pytest.mark.parametrize("auction", ["8NT misere pass pass", "blind pass misere pass", "blind 8H misere pass pass"])
def test_misere_may_be_bid_over_anything_up_to_eight_no_trumps(auction):
    assert scored(record(auction, "misere")).deals[0].declarer == 1


@pytest.mark.parametrize(("all_passes", "blind", "sighted"), [(1, 7, 8), (2, 8, 9), (3, 6, 7)])
def test_each_blind_all_pass_of_this_dealer_raises_the_floor_after_a_blind_pass(all_passes, blind, sighted):
    def verdict(bid):
        return codes(record(f"blind pass {bid} pass", "10NT", *[BLIND_ALL_PASS] * all_passes))

    assert verdict(f"blind {blind}S") == verdict(f"{sighted}S") == []
    assert verdict(f"{sighted - 1}NT") == ["bid-too-low"]
    assert blind == 6 or verdict(f"blind {blind - 1}NT") == ["bid-too-low"]


def test_without_a_blind_pass_in_this_deal_the_floor_is_six():
    assert codes(record("6S pass pass", "6H", BLIND_ALL_PASS)) == []


@pytest.mark.parametrize(
    ("auction", "contract", "rules", "allowed"),
    [
        ("7H pass pass", "7H", "classic", True),
        ("7H pass pass", "7", "classic", True),
        ("7H pass pass", "7D", "classic", False),
        ("7H pass pass", "6", "classic", False),
        ("7H pass pass", "all-pass", "classic", False),
        ("pass pass pass", "7H", "classic", False),
        ("misere pass pass", "10NT", "classic", False),
        ("6S pass pass", "misere", "classic", False),
        ("6S pass pass", "misere", "free-misere: true", True),
        ("blind 6S pass pass", "misere", "classic", True),
    ],
)
def test_what_the_winner_may_declare(auction, contract, rules, allowed):
    assert codes(record(auction, contract, rules=rules))[:1] == ([] if allowed else ["contract-not-bid"])


@pytest.mark.parametrize("fact", ["declarer: Vera", "blind: true", "no-talon: true", "blind-pass: Vera"])
def test_what_the_auction_supplies_is_checked_against_it(fact):
    assert codes(record("6S pass pass", f"7H, {fact}")) == ["contradiction"]


@given(st.integers(), st.sampled_from(list(PRESETS.values())), st.booleans())
def test_any_run_of_legal_calls_ends_with_one_bidder_or_none(seed, rules, hold):
    rng, auction = Random(seed), Auction(Seating.of(PLAYERS, 1), replace(rules, hold=hold), Floor())
    while not auction.finished:
        legal = auction.legal() + auction.legal(blind=True)
        auction.call(rng.choice([legal[0], *rng.sample(legal, 1), *legal[1:3]]))
    heights = [call.height for _, call in auction.calls if call.bid]
    assert heights == sorted(heights)
    assert auction.bidding == ([auction.leader] if heights else [])
    assert auction.legal() == ()


@pytest.mark.parametrize(
    ("auction", "rules", "why"),
    [
        ("blind pass 6H pass", "classic", "it is too low after a blind pass"),
        ("6H pass pass", "all-pass-exit: [7]", "it is too low after the all-passes"),
    ],
)
def test_a_refusal_names_what_raised_the_floor(auction, rules, why):
    before = "contract: all-pass, tricks: [4, 3, 3]"
    assert why in problems(record(auction, "10NT", before, rules=rules))[0].message
    result = "declarer: Boris, contract: 6H, conceded: true" + ", blind-pass: Anna" * ("blind" in auction)
    assert why.removeprefix("it is ") in problems(preference(before, result, rules=rules))[0].message


def test_a_blind_misere_is_beaten_like_any_other():
    assert scored(record("blind misere no-talon 9S pass pass")).deals[0].declarer == 1


def test_calls_are_shown_as_they_were_made():
    auction = "misere, no-talon 9S, no-talon 9C, pass, here, pass"
    [deal] = scored(record(auction.replace(",", ""))).deals
    assert ", ".join(str(call) for _, call in deal.engine.auction.calls) == auction


def test_a_hold_is_not_without_the_talon_unless_the_bid_was():
    assert codes(record("6S pass 6C no-talon here pass")) == ["over-misere"]


def test_a_first_deal_may_open_at_six_spades():
    auction = Auction(Seating.of(PLAYERS, 3), PRESETS["classic"], Floor())
    auction.call(Call(blind=True))
    assert str(auction.legal(blind=True)[1]) == "blind 6S"
