"""The kernel of an all-pass as it is really played: each of the three sees one hand and the cards that have fallen.

A card's merit is the sum of a few fitted weights, one for each of its features. The same policy plays layouts to the
end, and says how well a layout explains the cards that the others chose.

Players are numbered from eldest on. A list of cards is one integer, six bits to a card: LISTED + card, first lowest.
"""

from math import exp

from tallyhand.play.compiling import Integers, entry, kernel
from tallyhand.play.preference.kernel import COUNT, HIGHEST, LOWEST

LISTED, CARD_BITS = 32, 6
TRICK_BITS = 4
DEALER = 3

# The work array. First the state of play, by player where it says so.
HANDS, VOIDS = 0, 3  # + player: the cards held, and a bit for each suit shown out of
LIVE, LEADS, RESTS, TURN, LAID, SHIFT, TO_BEAT, WINNER, TRICKS = range(6, 15)
STATE = 15
SAVED = STATE  # a copy of the state
CARDS = SAVED + STATE  # + choice: the distinct cards of the player in turn
MERITS = CARDS + 10  # + choice
FEATURES, EACH = MERITS + 10, 4  # + EACH × choice: the places of its weights
WORK_SIZE = FEATURES + 10 * EACH

# What a card does, and where each family of weights begins.
LEAD, COVER, TAKE, DUCK, THROW = range(5)
BY_SUIT = 0
BY_VOIDS = BY_SUIT + 5 * 2048
BY_STAGE = BY_VOIDS + 5 * 3 * 4 * 16
BY_HAND = BY_STAGE + 5 * 10 * 4 * 4
WEIGHTS_SIZE = BY_HAND + 5 * 4 * 2 * 4 * 3 * 3

NAT = 64
"""The merit that makes a card e times as likely to be the policy's choice."""
CERTAIN = 1 << 10
SLIPS = CERTAIN // 100
"""Added to the odds of every card, so that no choice rules a layout out."""
ODDS = tuple(round(CERTAIN * exp(-behind / 8)) for behind in range(64))
"""Of a card against the best one, by eighths of a factor of e."""


def _forced(shape: int) -> int:
    """The cards of a suit that cannot be ducked when the others' come out from the bottom, one to a round."""
    own = [rank for rank in range(shape.bit_length() - 1) if shape >> rank & 1]
    return sum(rank > 2 * place for place, rank in enumerate(own))


# A shape is a suit's live cards, 1 for the player's own, under a leading 1.
# SQUEEZED is that of half a suit without the 1, by 16 × live + own.
SQUEEZED = tuple(
    sum((own >> rank & 1) << COUNT[live & (1 << rank) - 1] for rank in range(4) if live >> rank & 1)
    for live in range(16)
    for own in range(16)
)
FORCED = tuple(map(_forced, range(512)))


@kernel
def _shape(held: int, live: int) -> int:
    low, high = SQUEEZED[(live & 15) << 4 | held & 15], SQUEEZED[live & 240 | held >> 4]
    return 1 << COUNT[live] | high << COUNT[live & 15] | low


@kernel
def _is_exit(held: int, others: int) -> bool:
    """Whether the lowest card will most likely be beaten."""
    return held != 0 and COUNT[others & (1 << LOWEST[held]) - 1] < min(2, COUNT[others] - COUNT[others] // 2)


@kernel
def rate(work: Integers, weights: Integers) -> int:
    """List the distinct cards of the player in turn, each the top of its run, with their merits. It gives how many."""
    player, led, laid = work[TURN], work[SHIFT], work[LAID]
    hand, live = work[HANDS + player], work[LIVE]
    follows = led >= 0 and hand >> led & 255 != 0
    dangers = exits = left = 0
    for shift in range(0, 32, 8):
        held, suit = hand >> shift & 255, live >> shift & 255
        dangers += FORCED[_shape(held, suit)]
        exits += _is_exit(held, suit ^ held)
        left += COUNT[held]
    clean = work[TRICKS] >> TRICK_BITS * player & 15 == 0
    count = 0
    for shift in range(led if follows else 0, led + 8 if follows else 32, 8):
        held, suit = hand >> shift & 255, live >> shift & 255
        if not held:
            continue
        others, shape, to_beat = suit ^ held, _shape(held, suit), work[TO_BEAT] if follows else -1
        voids = (work[VOIDS + (player + 1) % 3] >> shift & 1) + 2 * (work[VOIDS + (player + 2) % 3] >> shift & 1)
        rest = min((dangers - FORCED[shape] + 1) // 2, 3) * 3 + min(exits - _is_exit(held, others), 2)
        dividers, cards = others | (1 << to_beat if to_beat >= 0 else 0), held
        while cards:
            rank = HIGHEST[cards]
            cards &= (1 << max(HIGHEST[dividers & (1 << rank) - 1], 0)) - 1
            act = (
                LEAD if led < 0 else THROW if not follows else DUCK if rank < to_beat else TAKE if laid == 2 else COVER
            )
            place, under, over = COUNT[suit & (1 << rank) - 1], COUNT[others & (1 << rank) - 1], COUNT[others >> rank]
            height = 3 if not over else min(under, 2)
            around = shape >> place + 1 << place | shape & (1 << place) - 1
            at = FEATURES + EACH * count
            work[at] = BY_SUIT + (act * 256 + around) * 8 + place
            work[at + 1] = BY_VOIDS + ((act * 3 + laid) * 4 + voids) * 16 + min(under, 3) * 4 + min(over, 3)
            work[at + 2] = BY_STAGE + ((act * 10 + left - 1) * 4 + height) * 4 + min(COUNT[held] - 1, 3)
            work[at + 3] = BY_HAND + (((act * 4 + height) * 2 + clean) * 12 + rest) * 3 + min(FORCED[shape], 2)
            work[CARDS + count] = shift + rank
            work[MERITS + count] = (
                weights[work[at]] + weights[work[at + 1]] + weights[work[at + 2]] + weights[work[at + 3]]
            )
            count += 1
    return count


@kernel
def _begin_trick(work: Integers, leader: int) -> None:
    work[TURN], work[LAID], work[SHIFT], work[TO_BEAT], work[WINNER] = leader, 0, -1, -1, leader
    lead = work[LEADS]
    if lead:
        work[SHIFT] = lead & 24
        work[LIVE] &= ~(1 << (lead & 31))
        if work[RESTS]:
            work[TO_BEAT], work[WINNER] = lead & 7, DEALER


@kernel
def begin(work: Integers, eldest: int, second: int, third: int, live: int, leader: int, leads: int, rests: int) -> None:
    """`live` holds the three hands, and whatever else nobody has seen."""
    work[HANDS], work[HANDS + 1], work[HANDS + 2] = eldest, second, third
    work[VOIDS] = work[VOIDS + 1] = work[VOIDS + 2] = work[TRICKS] = 0
    work[LIVE], work[LEADS], work[RESTS] = live, leads, rests
    _begin_trick(work, leader)


@kernel
def put(work: Integers, card: int) -> None:
    player = work[TURN]
    if work[SHIFT] < 0:
        work[SHIFT] = card & 24
    if card & 24 != work[SHIFT]:
        work[VOIDS + player] |= 1 << work[SHIFT]
    elif card & 7 > work[TO_BEAT]:
        work[TO_BEAT], work[WINNER] = card & 7, player
    work[HANDS + player] ^= 1 << card
    work[LIVE] ^= 1 << card
    work[TURN], work[LAID] = (player + 1) % 3, work[LAID] + 1
    if work[LAID] == 3:
        work[TRICKS] += 1 << TRICK_BITS * work[WINNER]
        leader = 0 if work[LEADS] else work[WINNER]
        work[LEADS] >>= CARD_BITS
        _begin_trick(work, leader)


@kernel
def _best(work: Integers, count: int) -> int:
    best = 0
    for choice in range(1, count):
        if work[MERITS + choice] > work[MERITS + best]:
            best = choice
    return best


@kernel
def after(work: Integers, weights: Integers, card: int) -> int:
    """The TRICKS at the end, after this card, or none if it is -1, and the best-rated ones. The state is kept."""
    for place in range(STATE):
        work[SAVED + place] = work[place]
    if card >= 0:
        put(work, card)
    while work[HANDS + work[TURN]]:
        following = work[HANDS + work[TURN]] & 255 << work[SHIFT] if work[SHIFT] >= 0 else 0
        if following and not following & following - 1:
            put(work, work[SHIFT] + HIGHEST[following >> work[SHIFT]])
        else:
            put(work, work[CARDS + _best(work, rate(work, weights))])
    tricks = work[TRICKS]
    for place in range(STATE):
        work[place] = work[SAVED + place]
    return tricks


@kernel
def _chance(work: Integers, weights: Integers, card: int, doubt: int) -> int:
    """That the player in turn chooses this card or its equal, out of CERTAIN."""
    count = rate(work, weights)
    best, total, chosen, top = work[MERITS + _best(work, count)], 0, 0, 32
    for choice in range(count):
        odds = ODDS[min((best - work[MERITS + choice]) // doubt, 63)] + SLIPS
        total += odds
        if card <= work[CARDS + choice] < top:
            chosen, top = odds, work[CARDS + choice]
    return CERTAIN * chosen // total


@kernel
def _replay(work: Integers, weights: Integers, story: Integers, layouts: Integers, number: int, judge: bool) -> int:
    """Set up a layout and play the story's cards. If asked to `judge`, it gives how likely the others' choices were."""
    at, leads, aside = 4 * number, story[TURNED], layouts[4 * number + 3]
    shift = CARD_BITS * story[TURNED_COUNT]
    for step in range(32 if story[TALON_LEADS] and aside else 0):
        card = 31 - step if number & 1 else step
        if aside >> card & 1:
            leads |= LISTED + card << shift
            shift += CARD_BITS
    eldest, second, third = (
        layouts[at] | story[PLAYED],
        layouts[at + 1] | story[PLAYED + 1],
        layouts[at + 2] | story[PLAYED + 2],
    )
    live = eldest | second | third | aside | story[TALON]
    begin(work, eldest, second, third, live, story[LEADER], leads, story[DEALER_RESTS])
    likelihood = 1 << 50
    for place in range(PLAYS, len(story)):
        if judge and work[TURN] != story[VIEWER]:
            likelihood = likelihood * _chance(work, weights, story[place], story[DOUBT]) // CERTAIN + 1
        put(work, story[place])
    return likelihood


# A story is what the viewer knows of the play.
PLAYED = 0  # + player
VIEWER, LEADER, DEALER_RESTS, TALON_LEADS, TALON, TURNED, TURNED_COUNT, DOUBT, PLAYS = range(3, 12)


@entry
def explain(work: Integers, weights: Integers, story: Integers, layouts: Integers, likelihoods: Integers) -> None:
    """How likely each layout makes the cards that the others chose. A layout is four items."""
    for number in range(len(likelihoods)):
        likelihoods[number] = _replay(work, weights, story, layouts, number, True)


@entry
def play_out(work: Integers, weights: Integers, story: Integers, layouts: Integers, card: int, ends: Integers) -> None:
    """The TRICKS still to come in each layout, after this card or, if it is -1, the policy's own."""
    for number in range(len(ends)):
        _replay(work, weights, story, layouts, number, False)
        ends[number] = after(work, weights, card) - work[TRICKS]
