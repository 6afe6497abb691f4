"""What a card can take from a table, and when that is a sweep.

`captures` states the rule, and `choices_at` remembers it for each set of values on the table.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from typing import Generic, TypeAlias, TypeVar

from tallyhand.rules.cards import Card, Cards, by_bytes, cards_in
from tallyhand.rules.memo import Memo
from tallyhand.rules.scopone.deck import ACES, DECK, DIAMONDS, OF_VALUE, Play, value_of
from tallyhand.rules.scopone.switches import Rules

T = TypeVar("T")

Choices: TypeAlias = tuple[Cards, Mapping[int, tuple[Cards, ...]]]
"""The cards that can take, and their choices by rank. What a choice takes is the part of it that lies on the table."""

NOTHING: tuple[Cards, ...] = (0,)
_ALL_SUITS = 0b1111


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


class Spelling(Generic[T]):
    """Every play in a caller's own terms, made once."""

    def __init__(self, spell: Callable[[Play], T]) -> None:
        def captures_by(card: Card) -> Mapping[Cards, T]:
            return Memo(lambda takes: spell((card, takes)))

        self.laid = by_bytes([spell((card, 0)) for card in range(40)])
        self.taking: Sequence[Mapping[Cards, T]] = list(map(captures_by, range(40)))


PLAYS = Spelling(lambda play: play)


def _of_rank(table: Cards, fewest: bool, ace_takes_all: bool, suits: int, rank: int) -> tuple[Cards, ...]:
    """Higher cards make no difference except to an ace that takes all, and beside an equal card nor do lower ones."""
    within_reach = table if ace_takes_all and not rank else table & (1 << 4 * rank) - 1
    return _remembered(rank, table & _ALL_SUITS << 4 * rank or within_reach, fewest, ace_takes_all, suits)


@lru_cache(maxsize=4096)
def _remembered(rank: int, table: Cards, fewest: bool, ace_takes_all: bool, suits: int) -> tuple[Cards, ...]:
    return tuple([suits * takes for takes in captures(4 * rank, table, fewest, ace_takes_all)])


def _choices(table: Cards, fewest: bool, ace_takes_all: bool, suits: int = 1) -> Choices:
    takers = 0
    for card in cards_in(table):
        below = card & ~3
        takers |= takers << below + 4 | _ALL_SUITS << below  # each sum so far plus this card, and this card alone
    if ace_takes_all and table:
        takers |= ACES
    return takers & DECK, Memo(partial(_of_rank, table, fewest, ace_takes_all, suits))


BY_VALUES: list[list[Memo[Cards, Choices]]] = [
    [Memo(partial(_choices, fewest=fewest, ace_takes_all=ace, suits=_ALL_SUITS)) for ace in (False, True)]
    for fewest in (False, True)
]


def choices_at(table: Cards, fewest: bool, ace_takes_all: bool) -> Choices:
    """Suits do not matter on a table without equal cards, so a table of diamonds answers for all with its values.

    Only the first table of a deal can have equal cards, and only until one of them is taken.
    """
    pairs = table | table >> 1
    values = (pairs | pairs >> 2) & DIAMONDS
    if values.bit_count() == table.bit_count():
        return BY_VALUES[fewest][ace_takes_all][values]
    return _choices(table, fewest, ace_takes_all)


def plays_from(hand: Cards, table: Cards, choices: Choices, spelling: Spelling[T]) -> list[T]:
    """Each card of the hand with each of its choices. Most take nothing, so the few that do are put in afterwards."""
    plays, takers = spelling.laid(hand), hand & choices[0]
    while takers:
        card = takers.bit_length() - 1
        takers ^= 1 << card
        place, taking, each = (hand & (1 << card) - 1).bit_count(), spelling.taking[card], choices[1][card >> 2]
        if len(each) == 1:
            plays[place] = taking[table & each[0]]
        else:
            plays[place : place + 1] = [taking[table & taken] for taken in each]
    return plays
