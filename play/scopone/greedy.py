"""The greedy bot, which looks no further than the table that it leaves."""

from random import Random

from tallyhand.rules.cards import Card, Cards, cards_in
from tallyhand.rules.scopone.captures import is_sweep
from tallyhand.rules.scopone.deck import ACES, OF_VALUE, REBELLO, SETTEBELLO, suit_of, value_of
from tallyhand.rules.scopone.moves import Play
from tallyhand.rules.scopone.switches import Rules
from tallyhand.rules.scopone.view import View

POINT = 24
"""A whole point, in the units of a card's worth."""
_FOR_PRIMIERA = {7: 7, 6: 3, 1: 2, 5: 1}


def greedy(view: View, rng: Random) -> Play:
    """The best capture, else the cheapest card, avoiding a table that can be swept."""
    unseen, table, rules = view.unseen, view.table, view.rules
    return max(
        view.legal, key=lambda play: _gain(view, *play) - _risk(table ^ (play[1] or 1 << play[0]), unseen, rules)
    )


def _gain(view: View, card: Card, takes: Cards) -> int:
    if not takes:
        return -_worth(card, view.rules)
    sweep = POINT if takes == view.table and is_sweep(card, takes, False, view.rules) else 0
    return sweep + sum(_worth(taken, view.rules) for taken in cards_in(takes | 1 << card))


def _risk(table: Cards, unseen: Cards, rules: Rules) -> int:
    total = sum(map(value_of, cards_in(table)))
    sweepers = (unseen & OF_VALUE[total]).bit_count() if total <= 10 else 0
    if rules.ace == "takes-all-sweep" and table and not table & ACES:
        sweepers += (unseen & ACES).bit_count()
    return POINT * sweepers // (sweepers + 1)


def _worth(card: Card, rules: Rules) -> int:
    value, diamond = value_of(card), suit_of(card) == 0
    scores = card == SETTEBELLO or (rules.rebello and card == REBELLO) or (rules.napola and diamond and value <= 3)
    for_primiera = 0 if rules.primiera == "off" else _FOR_PRIMIERA.get(value, 0)
    return 3 + 4 * diamond + for_primiera + POINT * scores
