"""Deals and rules for the tests of the Scopone bots."""

import json
from random import Random

import pytest

from tallyhand.rules.cards import cards_in, set_of
from tallyhand.rules.scopone.deal import COMPASS, Deal, shuffled
from tallyhand.rules.scopone.deck import DECK, STANDARD, named, notated
from tallyhand.rules.scopone.points import score
from tallyhand.rules.scopone.switches import STANDARD_RULES, Rules

SWITCHES = {
    "layout": "10+0",
    "sums": "fewest",
    "last_card_sweep": True,
    "primiera": "four-suits",
    "napola": True,
    "rebello": True,
    "primiera_courts": "graded",
    "cappotto": True,
    "ace": "takes-all",
}
ALL_SWITCHES = Rules(**SWITCHES)
HOUSES = {
    "standard": STANDARD_RULES,
    **{name: Rules(**{name: to}) for name, to in SWITCHES.items()},
    "no primiera": Rules(primiera="off"),
    "napola limit": Rules(napola=True, napola_limit=4),
    "ace sweeps": Rules(ace="takes-all-sweep"),
    "sevens": Rules(primiera_by="sevens"),
    "graded sevens of four suits": Rules(primiera_by="sevens", primiera_courts="graded", primiera="four-suits"),
    "redeal": Rules(redeal_up_to=20),
    "all": ALL_SWITCHES,
}
under_every_house_rule = pytest.mark.parametrize("rules", HOUSES.values(), ids=HOUSES)
HANDS = ["QS QD JC JS 7S 6H 5C 4C 2D", "KS KH QC JD 7H 5S 3C 3S AC", "KC QH 7D 6S 5H 5D 4D 3H 2S"]
HANDS += ["JH 6C 6D 4H 3D 2C AS AH AD"]
TABLE = "KD 7C 4S 2H"


def card(name):
    return STANDARD.index(name)


def cards(names):
    return set_of(map(card, names.split()))


def with_the_rest_to_the_dealer(hands, table, rules=STANDARD_RULES):
    """So that the other hands hold just what is given."""
    return Deal([*hands[:3], DECK & ~table & ~sum(hands[:3])], table, rules)


def dealt(hands, table, plays=""):
    deal = with_the_rest_to_the_dealer([cards(hand) for hand in hands], cards(table))
    for name in plays.split():
        deal.push((card(name), None))
    return deal


def random_deal(seed, rules=STANDARD_RULES, left=0):
    """Random play until so many plays are left. The seed also picks who plays first."""
    rng = Random(seed)
    deal = Deal(*shuffled(rng, rules), rules, first=seed % 4)
    while deal.plays_left > left:
        deal.push(rng.choice(deal.legal_moves()))
    return deal


def replayed(deal, plays):
    again = deal.restarted()
    for play in plays:
        again.push(play)
    return again


def margin(deal):
    ours, theirs = score(deal.result, deal.rules).points
    return ours - theirs


def margin_with_cappotto(deal):
    return margin(deal) + {0: 100, 1: -100, None: 0}[score(deal.result, deal.rules).cappotto]


def minimax(deal):
    """Side 0's margin after each legal play, by trying everything on the engine."""
    margins = {}
    for play in deal.legal_moves():
        after = replayed(deal, [*deal.moves, play])
        best = min if after.turn % 2 else max
        margins[play] = margin_with_cappotto(after) if after.finished else best(minimax(after).values())
    return margins


def view_of(deal):
    return deal.view(deal.turn)


def record_of(deal, known=range(4), rules=None, **keys):
    """The deal as far as it has got, with the hands of the `known` seats."""
    written = {
        "dealer": COMPASS[deal.first - 1],
        "hands": {COMPASS[seat]: named(deal.start_hands[seat]) for seat in known},
        "table": named(deal.start_table).split(),
        "plays": list(map(notated, deal.moves)),
    }
    return json.dumps({"game": "scopone", "rules": rules, **keys, "deals": [written]})


def with_unseen_cards(deal, unseen):
    """The same plays, with the other players' remaining cards dealt out in this order."""
    source, hands = iter(unseen), list(deal.start_hands)
    for seat in {0, 1, 2, 3} - {deal.turn}:
        hands[seat] ^= deal.hands[seat] ^ set_of(next(source) for _ in cards_in(deal.hands[seat]))
    return replayed(Deal(hands, deal.start_table, deal.rules, deal.first), deal.moves)
