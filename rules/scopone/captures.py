"""What a card can take from a table, and when that is a sweep."""

from tallyhand.rules.cards import Card, Cards, cards_in
from tallyhand.rules.scopone.deck import ACES, OF_VALUE, value_of
from tallyhand.rules.scopone.switches import Rules

NOTHING: tuple[Cards, ...] = (0,)


def captures(card: Card, table: Cards, fewest: bool = False, ace_takes_all: bool = False) -> tuple[Cards, ...]:
    """The player's choices: an equal card, else a sum, else the empty set, which leaves the card on the table."""
    value = value_of(card)
    if equals := table & OF_VALUE[value]:
        return tuple(1 << equal for equal in cards_in(equals))
    if value == 1 and ace_takes_all:
        return (table,)
    sums = tuple(_sums(cards_in(table), value))
    if fewest and sums:
        least = min(each.bit_count() for each in sums)
        return tuple(each for each in sums if each.bit_count() == least)
    return sums or NOTHING


def is_sweep(card: Card, table: Cards, is_last: bool, rules: Rules) -> bool:
    """Whether it counts that this card takes this whole table."""
    if is_last and not rules.last_card_sweep:
        return False
    return rules.ace != "takes-all" or not is_ace_on_no_ace(card, table)


def is_ace_on_no_ace(card: Card, table: Cards) -> bool:
    """The play that the switch `ace` is about."""
    return value_of(card) == 1 and not table & ACES


def _sums(cards: list[Card], total: int) -> list[Cards]:
    """Every subset of the cards, which are in rising order, whose values add up to the total."""
    found = []
    for place, card in enumerate(cards):
        value = value_of(card)
        if value == total:
            found.append(1 << card)
        elif 2 * value <= total:
            found += [1 << card | others for others in _sums(cards[place + 1 :], total - value)]
    return found
