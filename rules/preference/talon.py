"""What the talon is worth to the resting dealer."""

from collections.abc import Sequence
from functools import cache

from tallyhand.rules.cards import Card, Seat, set_of
from tallyhand.rules.preference.contracts import LEVELS, MISERE
from tallyhand.rules.preference.deck import ACE, KING, OF_SUIT, QUEEN, rank_of, suit_of
from tallyhand.rules.preference.result import Result
from tallyhand.rules.preference.switches import Rules


def talon_tricks(talon: Sequence[Card]) -> int:
    """Two aces 3, ace and king of one suit 2, one ace 1, king and queen of one suit 1."""
    return _tricks_of(*talon)


@cache
def _tricks_of(first: Card, second: Card) -> int:
    low, high = sorted((rank_of(first), rank_of(second)))
    suited = suit_of(first) == suit_of(second)
    if high == ACE:
        return 3 if low == ACE else 2 if low == KING and suited else 1
    return int(suited and (low, high) == (QUEEN, KING))


def leading_cards(talon: Sequence[Card], declarer: Seat | None, rules: Rules) -> Sequence[Card]:
    """The talon leads the first two tricks of an all-pass."""
    return talon if declarer is None and rules.all_pass_talon else ()


def dealers_tricks(talon: Sequence[Card]) -> range:
    """What the talon's cards can win for the resting dealer when they lead an all-pass."""
    sure = hopeless = 0
    for card in talon:
        rivals = OF_SUIT[suit_of(card)] & ~set_of(talon)
        sure += not rivals >> card
        hopeless += not rivals & (1 << card) - 1
    return range(sure, len(talon) - hopeless + 1)


def talon_counts(result: Result, rules: Rules) -> bool:
    """Whether the talon can write anything. At misere it can only cost a resting dealer, by being left."""
    if not rules.talon_bonus or result.no_talon or result.broken_off:
        return False
    if result.seating.resting is None:
        return rules.talon_bonus_for_three and result.contract.level in LEVELS and not result.talon_refused
    return result.contract.level in LEVELS or (result.contract == MISERE and result.talon_refused)


def bonus_unknown(result: Result, rules: Rules) -> bool:
    """Whether a bonus could be due that the deal does not record."""
    return talon_counts(result, rules) and result.talon_tricks is None and not (result.talon_refused or result.invited)
