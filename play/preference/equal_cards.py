"""Cards of one hand that are as good as each other."""

from collections.abc import Sequence
from itertools import pairwise

from tallyhand.rules.cards import Card, set_of
from tallyhand.rules.preference.deck import OF_SUIT, suit_of
from tallyhand.rules.preference.view import View


def lowest_equals(view: View, legal: Sequence[Card]) -> dict[Card, Card]:
    """For each card, the lowest of its run: of those that no card still in play divides."""
    done = len(view.plays) // 3
    gone = view.gone | set_of(card for _, card in view.plays[: 3 * done]) | view.discard | set_of(view.leads[:done])
    lowest = {legal[0]: legal[0]}
    for lower, card in pairwise(legal):
        is_apart = not OF_SUIT[suit_of(card)] >> lower & 1 or (1 << card) - (2 << lower) & ~gone
        lowest[card] = card if is_apart else lowest[lower]
    return lowest
