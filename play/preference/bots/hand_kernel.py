"""The kernel that counts a hand, exchanges by that count, and swaps unseen cards until they fit what was said.

A count is a small fitted net, laid out as `nets` describes, with a row for each holding of a suit and for each place
at the table. A layout is four items: the three hands from eldest on, then the cards that are in no hand.
"""

from math import exp, log

from tallyhand.play.compiling import Integers, entry, kernel
from tallyhand.play.preference.bots.nets import GUMBEL, LANES, MODULUS, MULTIPLIER, NAT, ODDS, SIGNS, WORDS
from tallyhand.play.preference.kernel import COUNT, HIGHEST, MISERE, NO_TRUMPS

TRICK = 256

# The nets. More is better in all but DANGER, so those of a misere give its tricks negated.
KEPT, KEPT_PLAIN, KEPT_MISERE = range(3)  # what ten cards can be trusted to take as declarer
DEALT, DEALT_MISERE = range(3, 5)  # that, on average, after the exchange
DEFENCE, DEFENCE_PLAIN, DANGER = range(5, 8)  # what they take in defence, and in an all-pass
NETS = 8
MARKED, PLACES, ROWS = 256, 512, 518
"""The trumps are marked, or for DEALT the suits that would have to be bid a level higher."""

# The work array holds a declarer's choices, three items to each.
SCORE, PAIR, STRAIN = range(3)
WORK_SIZE = 3 * 60

# The array `told`. A claim is that a count reaches a need, or with a negative width that it does not.
ALLOWED, PLAYED = 0, 4  # + place
DECLARER, TALON, LEVELS, NAMED, THRIFT, CLAIMS = range(7, 13)
"""The DECLARER is -1 unless their cards are hidden, and the TALON -1 if it was taken but is not known."""
WHOSE, NET, SUITS, PLACE, FEAR, NEED, WIDTH = range(7)
CLAIM_SIZE = 7

UNSURE = tuple(round(NAT * log(1 + exp(-(step + 0.5) / 8))) for step in range(64))
"""What the logarithm of the logistic curve lies below its two asymptotes, by eighths of a width."""
LOG = tuple(round(NAT * log((step + 0.5) / 16)) for step in range(1024))
"""Of a sum of ODDS, by sixty-fourths of it."""
NEVER = -7 * NAT
"""No one choice makes a layout less likely than this: other players have other styles."""


@entry
def count(weights: Integers, net: int, hand: int, marked: int, place: int) -> int:
    first = net * ROWS
    spades = (first + (marked & 1) * MARKED + (hand & 255)) * WORDS
    clubs = (first + (marked >> 1 & 1) * MARKED + (hand >> 8 & 255)) * WORDS
    diamonds = (first + (marked >> 2 & 1) * MARKED + (hand >> 16 & 255)) * WORDS
    hearts = (first + (marked >> 3 & 1) * MARKED + (hand >> 24)) * WORDS
    seat, total = (first + PLACES + place) * WORDS, 0
    for word in range(WORDS):
        sums = SIGNS + weights[spades + word] + weights[clubs + word] + weights[diamonds + word]
        sums += weights[hearts + word] + weights[seat + word]
        sums &= (sums >> 14 & LANES) * 0x3FFF
        sums += sums >> 32
        total = (sums + (sums >> 16) & 0xFFFF) - total
    return total


@entry
def kept_count(weights: Integers, hand: int, strain: int, place: int) -> int:
    net = KEPT if strain < NO_TRUMPS else KEPT_MISERE if strain == MISERE else KEPT_PLAIN
    return count(weights, net, hand, 1 << strain, place)


@kernel
def _score(weights: Integers, hand: int, strain: int, place: int, levels: int) -> int:
    """The count, less most of the trick that it lacks for a strain that must be named a level higher."""
    tricks, level = kept_count(weights, hand, strain, place), levels >> 4 * strain & 15
    is_higher = strain < NO_TRUMPS and level > levels >> 4 * NO_TRUMPS & 15 > 0
    return tricks - is_higher * min(max(TRICK * level - tricks, 0), TRICK) * 3 // 4


@kernel
def _spare(hand: int, suit: int, strain: int) -> int:
    """The card of a suit that goes first, if any: the lowest of a side suit, or at misere the highest."""
    held = hand >> 8 * suit & 255
    if not held or suit == strain:
        return 0
    return (1 << HIGHEST[held] if strain == MISERE else held & -held) << 8 * suit


@entry
def choices(work: Integers, weights: Integers, cards: int, levels: int, place: int) -> int:
    """List the likely strains and discards of twelve cards, or the strains of ten. It gives the items filled.

    `levels` has four bits for each strain: its lowest level, or 0 if it may not be named.
    """
    at, size = 0, COUNT[cards & 255] + COUNT[cards >> 8 & 255] + COUNT[cards >> 16 & 255] + COUNT[cards >> 24]
    for strain in range(MISERE + 1):
        is_short = strain < NO_TRUMPS and COUNT[cards >> 8 * strain & 255] < 3 and levels >> 4 * NO_TRUMPS & 15 > 0
        if is_short or not levels >> 4 * strain & 15:
            continue
        for suit in range(4 if size > 10 else 1):
            one = _spare(cards, suit, strain) if size > 10 else 0
            for other in range(suit, 4 if one else size <= 10):
                two = _spare(cards ^ one, other, strain) if one else 0
                if two or not one:
                    work[at + SCORE] = _score(weights, cards ^ one ^ two, strain, place, levels)
                    work[at + PAIR], work[at + STRAIN] = one | two, strain
                    at += 3
    return at


@entry
def exchange(work: Integers, weights: Integers, cards: int, levels: int, place: int, thrift: int, luck: int) -> int:
    """Where in `work` the choice is. One that wastes a trick is e to the power of `thrift` less likely."""
    best, most = 0, -(1 << 40)
    for at in range(0, choices(work, weights, cards, levels, place), 3):
        luck = luck * MULTIPLIER % MODULUS
        merit = thrift * work[at + SCORE] * NAT // TRICK + GUMBEL[luck >> 10 & 1023]
        if merit > most:
            best, most = at, merit
    return best


@kernel
def _log_of_exchange(work: Integers, weights: Integers, told: Integers, kept: int, cards: int) -> int:
    """That `exchange` keeps these cards for the strain that was named."""
    place, thrift = told[DECLARER], told[THRIFT]
    filled = choices(work, weights, cards, told[LEVELS], place)
    best = own = _score(weights, kept, told[NAMED], place, told[LEVELS])
    odd, odds = 3 * NAT, 0
    for at in range(0, filled, 3):
        best = max(best, work[at + SCORE])
        if work[at + PAIR] == kept ^ cards and work[at + STRAIN] == told[NAMED]:
            odd = 0
    for at in range(0, filled, 3):
        odds += ODDS[min(8 * thrift * (best - work[at + SCORE]) // TRICK, 63)]
    return max(2 * NEVER, -thrift * (best - own) * NAT // TRICK - odd - LOG[max(odds >> 6, 16)])


@kernel
def _any_two(cards: int) -> int:
    """For an unknown talon. They depend on the cards alone, but are each pair as often over many hands."""
    pair, luck = 0, cards % MODULUS
    while not pair & pair - 1:
        luck = (luck * MULTIPLIER + 1) % MODULUS
        pair |= cards & 1 << (luck >> 12 & 31)
    return pair


@kernel
def _log_weight(work: Integers, weights: Integers, told: Integers, layouts: Integers, at: int, least: int) -> int:
    """How well a layout explains the calls, the exchange, the contract and the whists; or anything under `least`."""
    declarer, total = told[DECLARER], 0
    kept = layouts[at + declarer] | told[PLAYED + declarer] if declarer >= 0 else 0
    cards = kept | layouts[at + 3] if declarer >= 0 and told[TALON] else kept
    dealt = cards & ~(_any_two(cards) if declarer >= 0 and told[TALON] < 0 else told[TALON])
    for claim in range(CLAIMS, len(told), CLAIM_SIZE):
        whose, net = told[claim + WHOSE], told[claim + NET]
        hand = dealt if whose == declarer and net >= DEALT else layouts[at + whose] | told[PLAYED + whose]
        tricks = count(weights, net, hand, told[claim + SUITS], told[claim + PLACE])
        if told[claim + FEAR]:
            tricks += told[claim + FEAR] * count(weights, DANGER, hand, 0, 0) // TRICK
        margin = NAT * (tricks - told[claim + NEED]) // told[claim + WIDTH]
        total += min(0, max(margin, NEVER + margin // 16)) - UNSURE[min(abs(margin) * 8 // NAT, 63)]
    return total + _log_of_exchange(work, weights, told, kept, cards) if declarer >= 0 and total >= least else total


@entry
def weigh(work: Integers, weights: Integers, told: Integers, layouts: Integers, logs: Integers) -> None:
    for number in range(len(logs)):
        logs[number] = _log_weight(work, weights, told, layouts, 4 * number, -(1 << 40))


@kernel
def _place_of(layout: Integers, card: int) -> int:
    return 0 if layout[0] & card else 1 if layout[1] & card else 2 if layout[2] & card else 3


@entry
def walk(
    work: Integers,
    weights: Integers,
    told: Integers,
    unseen: Integers,
    layout: Integers,
    swaps: int,
    luck: int,
    found: Integers,
) -> None:
    """Fill `found` with layouts in proportion to their weight (Metropolis), so many tries at a swap apart."""
    weight = _log_weight(work, weights, told, layout, 0, -(1 << 40))
    for at in range(0, len(found), 4):
        for _ in range(swaps):
            luck = luck * MULTIPLIER % MODULUS
            one, other = unseen[(luck & 1023) * len(unseen) >> 10], unseen[(luck >> 10 & 1023) * len(unseen) >> 10]
            here, there = _place_of(layout, one), _place_of(layout, other)
            if here != there and one & told[ALLOWED + there] and other & told[ALLOWED + here]:
                layout[here] ^= one | other
                layout[there] ^= one | other
                least = weight + LOG[luck >> 20 & 1023] - LOG[1023]
                new_weight = _log_weight(work, weights, told, layout, 0, least)
                if new_weight >= least:
                    weight = new_weight
                else:
                    layout[here] ^= one | other
                    layout[there] ^= one | other
        for place in range(4):
            found[at + place] = layout[place]
