"""What a card can take from a table."""

from tallyhand.rules.cards import Card, Cards, cards_in
from tallyhand.rules.scopone.deck import OF_VALUE, value_of

NOTHING: tuple[Cards, ...] = (0,)


def captures(card: Card, table: Cards, fewest: bool = False) -> tuple[Cards, ...]:
    """The player's choices: an equal card, else a sum, else the empty set, which leaves the card on the table."""
    value = value_of(card)
    if equals := table & OF_VALUE[value]:
        return tuple(1 << equal for equal in cards_in(equals))
    sums = tuple(_sums(cards_in(table), value))
    if fewest and sums:
        least = min(each.bit_count() for each in sums)
        return tuple(each for each in sums if each.bit_count() == least)
    return sums or NOTHING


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
