from itertools import combinations
from random import Random

import pytest

from tallyhand.play.preference.analysis import answer, best_discard, highest_contract, trick_table
from tallyhand.play.preference.solver import best_tricks
from tallyhand.rules.cards import cards_in, set_of
from tallyhand.rules.preference.contracts import MISERE, NO_TRUMPS, Contract
from tallyhand.rules.preference.tricks import CardPlay
from tests.play.preference.minimax import FOUR, GAMES, THREE, after, cards, dealt, won_by

# Anna has eight spades and two aces once the red sevens are put away.
SOLID = [
    cards("7S 8S 9S 10S JS QS KS AS AC AD 7D 7H"),
    cards("7C 8C 9C 10C 8D 9D 10D 8H 9H 10H"),
    cards("JC QC KC JD QD KD JH QH KH AH"),
]


def tricks_after(seating, hands, declarer, contract, discard):
    play = CardPlay(seating, [hand & ~discard for hand in hands], contract.trump)
    return best_tricks(play, declarer, contract == MISERE)


def after_each_discard(seating, hands, declarer, contract):
    discards = map(set_of, combinations(cards_in(hands[declarer]), 2))
    return {discard: tricks_after(seating, hands, declarer, contract, discard) for discard in discards}


def with_the_talon(seed):
    """A deal for four, the talon given to the hand with the highest cards."""
    hands, talon = dealt(Random(seed), FOUR)
    declarer = max(FOUR.active, key=lambda seat: sum(card & 7 for card in cards_in(hands[seat])))
    hands[declarer] |= talon
    return hands, declarer


def misere_of(seating, hands, declarer):
    """The declarer's hand includes the talon, and any two of its cards will do as that."""
    talon = set_of(cards_in(hands[declarer])[:2])
    return answer(won_by(declarer, seating, [hand & ~talon for hand in hands], cards_in(talon), bid=MISERE))


def test_the_table_has_each_declarer_in_each_strain_with_eldest_on_lead():
    hands, _ = dealt(Random(3), FOUR)
    table = trick_table(FOUR, hands)
    assert tuple(table) == FOUR.active
    for seat, row in table.items():
        expected = [best_tricks(CardPlay(FOUR, hands, trump), seat, misere) for trump, misere in GAMES]
        assert [*row.by_strain, row.misere] == expected


@pytest.mark.parametrize("contract", [Contract(6, 1), Contract(7, NO_TRUMPS), MISERE], ids=str)
def test_no_discard_does_better_than_the_best(contract):
    hands, declarer = with_the_talon(4)
    tricks = after_each_discard(FOUR, hands, declarer, contract)
    assert len(set(tricks.values())) > 1
    best = best_discard(FOUR, hands, declarer, contract)
    assert best.tricks == tricks[best.discard] == (min if contract == MISERE else max)(tricks.values())


@pytest.mark.parametrize("seed", range(4))
def test_the_highest_contract_is_the_highest_that_some_discard_makes(seed):
    hands, declarer = with_the_talon(seed)
    most = [best_discard(FOUR, hands, declarer, Contract(6, strain)).tricks for strain in range(5)]
    certain = [Contract(tricks, strain) for strain, tricks in enumerate(most) if tricks >= 6]
    found = highest_contract(FOUR, hands, declarer)
    assert (found and found.contract) == max(certain, default=None)
    if found:
        assert tricks_after(FOUR, hands, declarer, found.contract, found.discard) == found.tricks


def test_ten_top_tricks_on_lead_make_ten_without_trumps():
    assert highest_contract(THREE, SOLID, 0) == (Contract(10, NO_TRUMPS), cards("7D 7H"), 10)


def test_no_contract_lower_than_the_bid_is_offered():
    # Off lead, no-trumps loses the hearts.
    hands = [SOLID[2], SOLID[0], SOLID[1]]
    assert highest_contract(THREE, hands, 1, at_least=Contract(10, 0)).contract == Contract(10, 0)
    assert highest_contract(THREE, hands, 1, at_least=Contract(10, 1)) is None


def test_a_hand_of_ten_discards_nothing():
    hands = [SOLID[0] & ~cards("AC AD"), *SOLID[1:]]
    assert best_discard(THREE, hands, 0, Contract(6, 0)) == (Contract(6, 0), 0, 8)


def test_a_misere_is_safe_once_its_two_dangerous_cards_are_put_away():
    hands = [
        cards("10S JS QS 10C JC QC 7D 8D 9D 10D"),
        cards("7S 8S 9S 7C 8C 9C 7H 8H 9H 10H KD AD"),
        cards("KS AS KC AC JD QD JH QH KH AH"),
    ]
    solved = misere_of(THREE, hands, 1)
    assert (solved.line.taken[1], solved.discard) == (0, cards("KD AD"))


def test_the_line_of_a_caught_misere_shows_the_catch():
    hands, declarer = with_the_talon(5)
    solved = misere_of(FOUR, hands, declarer)
    end = after(
        CardPlay(FOUR, [hand & ~solved.discard for hand in hands], None), *(card for _, card in solved.line.plays)
    )
    assert end.finished
    assert 0 < end.taken[declarer] == best_discard(FOUR, hands, declarer, MISERE).tricks
