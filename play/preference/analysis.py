"""Questions about a deal before its first card, answered with all hands open.

`hands` has an item for each seat, 0 for a resting dealer. Eldest leads, whoever declares.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from tallyhand.play.preference.solver import takes_at_least, tricks_to_come
from tallyhand.rules.cards import Card, Cards, Seat, cards_in, set_of
from tallyhand.rules.preference.contracts import BIDS, MISERE, SIX_SPADES, STRAINS, Contract
from tallyhand.rules.preference.deck import HAND_SIZE, RANKS, rank_of, suit_of
from tallyhand.rules.preference.seating import Seating


class TableRow(NamedTuple):
    """What one player would take as the declarer."""

    by_strain: tuple[int, ...]
    """In the order of STRAINS."""
    misere: int


class Exchange(NamedTuple):
    """A discard for a contract, and the declarer's tricks after it."""

    contract: Contract
    discard: Cards
    tricks: int


def tricks_by_strain(seating: Seating, hands: Sequence[Cards], declarer: Seat) -> tuple[int, ...]:
    """The declarer's tricks with these ten cards, in the order of STRAINS."""
    held, place = _from_eldest(seating, hands, declarer)
    return tuple(tricks_to_come(held, place, 0, bid.trump) for bid in BIDS[: len(STRAINS)])


def trick_table(seating: Seating, hands: Sequence[Cards]) -> dict[Seat, TableRow]:
    """A row for each of the three hands of ten, from eldest on."""
    held = [hands[seat] for seat in seating.active]
    return {
        seat: TableRow(tricks_by_strain(seating, hands, seat), tricks_to_come(held, place, 0, None, misere=True))
        for place, seat in enumerate(seating.active)
    }


def best_discard(seating: Seating, hands: Sequence[Cards], declarer: Seat, contract: Contract) -> Exchange:
    """The discard that leaves the most tricks, or at misère the fewest.

    The declarer's hand includes the talon. A hand of ten has nothing to put away, and its discard is empty.
    """
    held, place = _from_eldest(seating, hands, declarer)
    trump, misere = contract.trump, contract == MISERE
    first, *others = _discards(held[place], trump, misere)
    best, tricks = first, tricks_to_come(_without(held, first), place, 0, trump, misere)
    for discard in others:
        kept = _without(held, discard)
        # Most discards are no better, which is quicker to show than what they are worth.
        if takes_at_least(tricks if misere else tricks + 1, kept, place, 0, trump, misere) != misere:
            best, tricks = discard, tricks_to_come(kept, place, 0, trump, misere)
    return Exchange(contract, best, tricks)


def highest_contract(
    seating: Seating, hands: Sequence[Cards], declarer: Seat, at_least: Contract = SIX_SPADES
) -> Exchange | None:
    """The highest of 6S to 10NT that no defence beats, or None if all from `at_least` up can be beaten.

    The declarer's hand includes the talon, as for `best_discard`.
    """
    held, place = _from_eldest(seating, hands, declarer)
    lowest = Contract(at_least.level, at_least.strain or 0)
    beaten: set[int | None] = set()
    highest = None
    for contract in BIDS:
        if contract < lowest or contract.strain in beaten:
            continue
        for discard in _discards(held[place], contract.trump, misere=False):
            if takes_at_least(contract.level, _without(held, discard), place, 0, contract.trump):
                # If another trick were there, a higher contract would take this one's place.
                highest = Exchange(contract, discard, contract.level)
                break
        else:
            beaten.add(contract.strain)
    return highest


def _from_eldest(seating: Seating, hands: Sequence[Cards], declarer: Seat) -> tuple[list[Cards], int]:
    return [hands[seat] for seat in seating.active], seating.active.index(declarer)


def _without(hands: Sequence[Cards], discard: Cards) -> list[Cards]:
    return [hand & ~discard for hand in hands]


def _discards(hand: Cards, trump: int | None, misere: bool) -> list[Cards]:
    """Every discard, the natural ones first, so that of equally good ones a natural one is named."""

    def reluctance(card: Card) -> int:
        return -rank_of(card) if misere else rank_of(card) + len(RANKS) * (suit_of(card) == trump)

    choices = combinations(cards_in(hand), max(hand.bit_count() - HAND_SIZE, 0))
    return [set_of(cards) for cards in sorted(choices, key=lambda cards: sum(map(reluctance, cards)))]
