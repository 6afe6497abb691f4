"""The kernel that swaps unseen cards until they fit what the players have said.

It counts hands by the tables of `counting`. Tricks are in hundredths, and the logarithms of weights in
sixty-fourths. A layout is four items: the three hands from eldest on, then the cards that are in no hand.
"""

from math import exp, log

from tallyhand.play.compiling import Integers, entry, kernel

TRICK, NAT = 100, 64
NO_TRUMPS, MISERE = 4, 5
"""Strains; 0 to 3 are the trump suits."""

# The array `tables`. Each goes by holding, and TRUMPS is what a suit gains as trumps.
SIDE, TRUMPS, PLAIN, DANGER = range(0, 1024, 256)

# The array `told`. A claim is that a hand is worth a number of tricks, or with a negative width that it is not.
ALLOWED, PLAYED = 0, 4  # + place
HIDDEN, DECLARER, TALON, STRAIN, THRIFT = range(7, 12)
CLAIMS = 12
CLAIM_SIZE = 5
WHOSE, OF_KEPT, LOWEST_STRAIN, NEED, WIDTH = range(CLAIM_SIZE)

UNSURE = tuple(round(NAT * log(1 + exp(-(step + 0.5) / 8))) for step in range(64))
"""What the logarithm of the logistic curve lies below its two asymptotes, by eighths of a width."""
MODULUS, MULTIPLIER = 2**31 - 1, 48271
LOG_CHANCE = tuple(round(NAT * log((step + 0.5) / 1024)) for step in range(1024))


@kernel
def _total(tables: Integers, at: int, hand: int) -> int:
    return (
        tables[at + (hand & 255)]
        + tables[at + (hand >> 8 & 255)]
        + tables[at + (hand >> 16 & 255)]
        + tables[at + (hand >> 24)]
    )


@kernel
def _worth(tables: Integers, hand: int, strain: int) -> int:
    """The tricks that ten cards should take; at misere, negated."""
    if strain == MISERE:
        return -_total(tables, DANGER, hand)
    if strain == NO_TRUMPS:
        return _total(tables, PLAIN, hand)
    return _total(tables, SIDE, hand) + tables[TRUMPS + (hand >> 8 * strain & 255)]


@kernel
def _best_worth(tables: Integers, hand: int, lowest: int) -> int:
    """Strains under the `lowest` count a trick less, as they must be bid a level higher."""
    if lowest == MISERE:
        return _worth(tables, hand, lowest)
    side, best = _total(tables, SIDE, hand), _total(tables, PLAIN, hand)
    for suit in range(4):
        best = max(best, side + tables[TRUMPS + (hand >> 8 * suit & 255)] - TRICK * (suit < lowest))
    return best


@kernel
def _spare(hand: int, suit: int, strain: int) -> int:
    """The card of a suit that goes first, if any."""
    held = hand >> 8 * suit & 255
    return 0 if suit == strain else (held & -held) << 8 * suit


@kernel
def _most_kept(tables: Integers, twelve: int, strain: int) -> int:
    """The worth of the best ten cards."""
    most = 0
    for suit in range(4):
        eleven = twelve ^ _spare(twelve, suit, strain)
        for other in range(suit, 4 if eleven != twelve else 0):
            kept = eleven ^ _spare(eleven, other, strain)
            if kept != eleven:
                most = max(most, _worth(tables, kept, strain))
    return most


@kernel
def _waste(tables: Integers, kept: int, twelve: int, strain: int) -> int:
    """What a declarer would have lost by this discard and this strain."""
    value = _worth(tables, kept, strain)
    if strain == MISERE:
        return -value
    thrown_away = 0 if kept == twelve else max(0, _most_kept(tables, twelve, strain) - value)
    return thrown_away + _best_worth(tables, kept, strain) - value


@entry
def log_weight(tables: Integers, told: Integers, layout: Integers) -> int:
    """How well a layout explains the calls, the contract and the discard."""
    declarer, talon, total = told[DECLARER], told[TALON], 0
    aside = layout[3] if talon else 0
    if told[HIDDEN]:
        kept = layout[declarer] | told[PLAYED + declarer]
        total -= told[THRIFT] * _waste(tables, kept, kept | aside, told[STRAIN]) // TRICK
    for at in range(CLAIMS, len(told), CLAIM_SIZE):
        place, strain = told[at + WHOSE], told[at + LOWEST_STRAIN]
        hand = layout[place] | told[PLAYED + place]
        if told[at + OF_KEPT]:
            value = _worth(tables, hand, strain)
        else:
            value = _best_worth(tables, (hand | aside) & ~talon if place == declarer else hand, strain)
        margin = NAT * (value - told[at + NEED]) // told[at + WIDTH]
        total += min(margin, 0) - UNSURE[min(abs(margin) // 8, 63)]
    return total


@kernel
def _place_of(layout: Integers, card: int) -> int:
    return 0 if layout[0] & card else 1 if layout[1] & card else 2 if layout[2] & card else 3


@entry
def walk(
    tables: Integers, told: Integers, unseen: Integers, layout: Integers, swaps: int, luck: int, found: Integers
) -> None:
    """Fill `found` with layouts in proportion to their weight (Metropolis), so many tries at a swap apart."""
    weight = log_weight(tables, told, layout)
    for at in range(0, len(found), 4):
        for _ in range(swaps):
            luck = luck * MULTIPLIER % MODULUS
            one, other = unseen[(luck & 1023) * len(unseen) >> 10], unseen[(luck >> 10 & 1023) * len(unseen) >> 10]
            here, there = _place_of(layout, one), _place_of(layout, other)
            if here != there and one & told[ALLOWED + there] and other & told[ALLOWED + here]:
                layout[here] ^= one | other
                layout[there] ^= one | other
                new_weight = log_weight(tables, told, layout)
                if new_weight - weight >= LOG_CHANCE[luck >> 20 & 1023]:
                    weight = new_weight
                else:
                    layout[here] ^= one | other
                    layout[there] ^= one | other
        for place in range(4):
            found[at + place] = layout[place]
