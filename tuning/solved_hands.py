"""Hands that might be played, with what the solver takes with them. No tuned number has a say in which they are."""

from collections.abc import Callable, Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

from tallyhand.play.preference.bots.counting import (
    SUITS,
    holding,
    misere_terms,
    natural_discards,
    side_terms,
    table,
    total,
)
from tallyhand.play.preference.solver import tricks_to_come
from tallyhand.rules.cards import Cards, set_of
from tallyhand.rules.preference.contracts import MISERE, NO_TRUMPS, Contract
from tallyhand.rules.preference.deck import shuffled

_WINNERS = table(side_terms, (1, 0.5, 0.5, 0.5, 0))
_HIGH_CARDS = table(misere_terms, (1, 1, 1, 1, 0))


class Solved(NamedTuple):
    dealt: Cards
    twelve: Cards
    hands: list[Cards]
    """From eldest on, after the exchange."""
    place: int
    contract: Contract
    taken: int

    @property
    def kept(self) -> Cards:
        return self.hands[self.place]


def winners(hand: Cards) -> float:
    """Top tricks, and half of each that may come by length or by a well-placed honour."""
    return total(_WINNERS, hand)


def _high_cards(hand: Cards) -> float:
    return total(_HIGH_CARDS, hand)


def contracts(count: int, seed: str) -> list[Solved]:
    """Mostly in a long suit, and one time in five at no trumps."""
    return list(islice(_solved(Random(f"tuning {seed}"), lambda hand: winners(hand) >= 4, misere=False), count))


def miseres(count: int, seed: str, high_cards: int) -> list[Solved]:
    """Of hands that were dealt no more than this many cards that may be caught."""
    rng = Random(f"tuning {seed} {high_cards}")
    return list(islice(_solved(rng, lambda hand: _high_cards(hand) <= high_cards, misere=True), count))


def _solved(rng: Random, suits: Callable[[Cards], bool], misere: bool) -> Iterator[Solved]:
    """The discard is one of the three that look best, as the count must tell good ones from fair ones."""
    while True:
        (hands, talon), place = shuffled(rng), rng.randrange(3)
        dealt, twelve = hands[place], hands[place] | set_of(talon)
        if not suits(dealt):
            continue
        contract = MISERE if misere else Contract(6, _strain(twelve, rng))
        kept = sorted(
            (twelve ^ pair for pair in natural_discards(twelve, contract)), key=_high_cards if misere else winners
        )
        hands[place] = rng.choice(kept[:3] if misere else kept[-3:])
        yield Solved(dealt, twelve, hands, place, contract, tricks_to_come(hands, place, 0, contract.trump, misere))


def _strain(twelve: Cards, rng: Random) -> int:
    lengths = [holding(twelve, suit).bit_count() for suit in SUITS]
    if rng.random() < 0.2:
        return NO_TRUMPS
    shortest = 3 if rng.random() < 0.3 else min(4, max(lengths))
    return rng.choice([suit for suit in SUITS if lengths[suit] >= shortest])
