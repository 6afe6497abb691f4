"""The kernel that plays cards as people do: each player from one hand, the open ones and the cards that have fallen.

A card's merit is a small fitted net, laid out as `nets` describes, of the player's hand and of what the card does.
The same policy plays for the bots, plays layouts to the end, and says how well a layout explains the cards so far.

Players are numbered from eldest on. A list of cards is one integer, six bits to a card: LISTED + card, first lowest.
"""

from itertools import accumulate

from tallyhand.play.compiling import Integers, entry, kernel
from tallyhand.play.preference.bots.nets import GUMBEL, LANES, MODULUS, MULTIPLIER, NAT, ODDS, SIGNS, WORDS
from tallyhand.play.preference.kernel import COUNT, HIGHEST, MISERE, NEXT, NO_TRUMPS, TERNARY

LISTED, CARD_BITS = 32, 6
TRICK_BITS = 4
DEALER = 3
STEADY = 16
"""The whim of a player who chooses just as the merits say. With none the best card is sure."""

# A story is how the play began, and then the cards so far. The work array starts with the same items.
DECLARER, STRAIN, LEVEL, OPENS, RESTS, TALON_LEADS = range(6)
"""The DECLARER of an all-pass is -1. The defenders' hands are laid open when OPENS cards have been played."""
WHIM, ALLOWED = 6, 9  # + player: how loosely they choose, and the cards that they may hold for all that others know
HANDS = 12  # + player; in a story, the cards that they have played
ASIDE, LEADS, TRICKS, TURN, PLAYS = range(15, 20)
# The rest of the state of play
MADE, LAID, SHIFT, BEST, WINNER, LUCK, STATE = range(PLAYS, PLAYS + 7)
SAVED = STATE  # a copy of the state
CARDS = SAVED + STATE  # + choice: the distinct cards of the player in turn
MERITS = CARDS + 10  # + choice
SUMS = MERITS + 10  # + word: of the rows that all the cards share
SHARED, EACH = 11, 6
FEATURES = SUMS + WORDS  # the SHARED rows, and then EACH for each choice
WORK_SIZE = FEATURES + SHARED + 10 * EACH

DECLARING, DEFENDING, DUCKING, CATCHING, ALL_PASS = range(5)
NETS = 5
LEAD, COVER, TAKE, DUCK, THROW = range(5)
# Where each family of rows begins in a net
LAYS = 364 + 96
OWN, LAY, TURNS, STAGE, TRUMPS, FROM, LEFT, LAY_OF_CARD, ACT, SECOND, THIRD, ROWS = accumulate(
    (0, 1024, 2 * LAYS, 48, 88, 150, 1024, 256, 2 * LAYS, 480, 144, 144)
)

# A shape is a suit's live cards, 1 for one player's, under a leading 1.
# SQUEEZED is that of half a suit without the 1, by 16 × live + own.
SQUEEZED = tuple(
    sum((own >> rank & 1) << COUNT[live & (1 << rank) - 1] for rank in range(4) if live >> rank & 1)
    for live in range(16)
    for own in range(16)
)


@kernel
def _shape(held: int, live: int) -> int:
    low, high = SQUEEZED[(live & 15) << 4 | held & 15], SQUEEZED[live & 240 | held >> 4]
    return 1 << COUNT[live] | high << COUNT[live & 15] | low


@kernel
def _lay(work: Integers, own: int, second: int, third: int) -> int:
    """Who holds the five cards of a suit that matter most; or with closed hands, who is void and what is known."""
    live = own | second | third
    if work[MADE] < work[OPENS]:
        known = min(COUNT[second ^ third], 2) if second and third else 0
        voids = (second == 0) + 2 * (third == 0)
        return 364 + ((voids * 3 + known) * 4 + min(COUNT[own], 3)) * 2 + (own > second | third)
    beyond = max(0, COUNT[live] - 5)
    five, shift = (1 << COUNT[live] - beyond) - 1, 0 if work[STRAIN] == MISERE else beyond
    mine, next_ones = _shape(own, live) >> shift & five, _shape(second, live) >> shift & five
    return TERNARY[mine] + 2 * TERNARY[next_ones] + 3 * TERNARY[five ^ mine ^ next_ones]


@kernel
def _beside(held: int, rank: int, may_ruff: bool, has_played: bool) -> int:
    """What another player may hold over and under a card."""
    return ((min(COUNT[held >> rank], 5) * 6 + min(COUNT[held & (1 << rank) - 1], 5)) * 2 + may_ruff) * 2 + has_played


@kernel
def _beats(work: Integers, card: int) -> bool:
    best = work[BEST]
    if card >> 3 == work[STRAIN] and best >> 3 != work[STRAIN]:
        return True
    return card > best and card >> 3 == (best >> 3 if best >= 0 else work[SHIFT] >> 3)


@kernel
def _legal(work: Integers) -> int:
    hand = work[HANDS + work[TURN]]
    if work[SHIFT] < 0:
        return hand
    return hand & 255 << work[SHIFT] or hand & 255 << 8 * work[STRAIN] or hand


@kernel
def _may_hold(work: Integers, other: int) -> int:
    """As the player in turn sees it."""
    is_open, player, declarer = work[MADE] >= work[OPENS], work[TURN], work[DECLARER]
    if is_open and other != declarer:
        return work[HANDS + other]
    cards = work[HANDS + other] | (0 if is_open else work[HANDS + 3 - player - other])
    return (cards if player == declarer else cards | work[ASIDE]) & work[ALLOWED + other]


@kernel
def rate(work: Integers, weights: Integers) -> int:
    """List the distinct cards of the player in turn, each the top of its run, with their merits. It gives how many."""
    player, declarer, strain, laid = work[TURN], work[DECLARER], work[STRAIN], work[LAID]
    hand, second, third = work[HANDS + player], _may_hold(work, NEXT[player]), _may_hold(work, NEXT[NEXT[player]])
    net = ROWS * (ALL_PASS if declarer < 0 else 2 * (strain == MISERE) + (player != declarer))
    left, tricks = 0, work[TRICKS]
    for suit in range(4):
        own, next_ones, last_ones = hand >> 8 * suit & 255, second >> 8 * suit & 255, third >> 8 * suit & 255
        work[FEATURES + suit] = net + OWN + 512 * (suit == strain) + _shape(own, own | next_ones | last_ones)
        work[FEATURES + 4 + suit] = net + LAY + LAYS * (suit == strain) + _lay(work, own, next_ones, last_ones)
        left += COUNT[own]
    if declarer < 0:
        seat, is_theirs = work[RESTS], work[LEADS] != 0
        need = min(tricks >> TRICK_BITS * player & 15, 1) + 2 * min(tricks >> TRICK_BITS * NEXT[player] & 15, 1)
        need += 4 * min(tricks >> TRICK_BITS * NEXT[NEXT[player]] & 15, 1)
    else:
        seat, is_theirs = NEXT[player] == declarer, work[WINNER] == declarer
        taken = tricks >> TRICK_BITS * declarer & 15
        need = min(taken, 1) if strain == MISERE else min(max(left + taken - work[LEVEL] + 1, 0), 7)
    work[FEATURES + 8] = net + TURNS + ((laid * 2 + seat) * 2 + is_theirs) * 4 + 2 * (strain < NO_TRUMPS)
    work[FEATURES + 8] += work[MADE] >= work[OPENS]
    work[FEATURES + 9] = net + STAGE + 8 * left + need
    trumps = 8 * strain
    ruffs, last_ruffs = COUNT[second >> trumps & 255], COUNT[third >> trumps & 255]
    work[FEATURES + 10] = net + TRUMPS + (min(COUNT[hand >> trumps & 255], 5) * 5 + min(ruffs, 4)) * 5
    work[FEATURES + 10] += min(last_ruffs, 4)
    for word in range(WORDS):
        sums = SIGNS
        for feature in range(FEATURES, FEATURES + SHARED):
            sums += weights[work[feature] * WORDS + word]
        work[SUMS + word] = sums

    count, legal, best = 0, _legal(work), work[BEST]
    for suit in range(4):
        cards = own = legal >> 8 * suit & 255
        next_ones, last_ones = second >> 8 * suit & 255, third >> 8 * suit & 255
        others = next_ones | last_ones
        dividers = others | (1 << (best & 7) if best >> 3 == suit else 0)
        while cards:
            rank = HIGHEST[cards]
            cards &= (1 << max(HIGHEST[dividers & (1 << rank) - 1], 0)) - 1
            card, at = 8 * suit + rank, FEATURES + SHARED + EACH * count
            if work[SHIFT] < 0 or _beats(work, card):
                act = LEAD if work[SHIFT] < 0 else TAKE if laid == 2 else COVER
            else:
                act = DUCK if 8 * suit == work[SHIFT] else THROW
            act = ((act * 2 + (suit == strain)) * 3 + laid) * 16
            led = work[SHIFT] if work[SHIFT] >= 0 else 8 * suit
            work[at] = work[FEATURES + suit] - OWN + FROM
            work[at + 1] = work[FEATURES + 4 + suit] - LAY + LAY_OF_CARD
            work[at + 2] = net + LEFT + _shape(own ^ 1 << rank, own ^ 1 << rank | others)
            work[at + 3] = net + ACT + act + min(COUNT[others >> rank], 3) * 4 + min(COUNT[own >> rank + 1], 3)
            work[at + 4] = net + SECOND + _beside(next_ones, rank, ruffs > 0 and not second >> led & 255, laid == 2)
            work[at + 5] = net + THIRD + _beside(last_ones, rank, last_ruffs > 0 and not third >> led & 255, laid > 0)
            merit = 0
            for word in range(WORDS):
                sums = work[SUMS + word]
                for feature in range(at, at + EACH):
                    sums += weights[work[feature] * WORDS + word]
                sums &= (sums >> 14 & LANES) * 0x3FFF
                sums += sums >> 32
                merit = (sums + (sums >> 16) & 0xFFFF) - merit
            work[CARDS + count], work[MERITS + count] = card, merit
            count += 1
    return count


@kernel
def _begin_trick(work: Integers, leader: int) -> None:
    work[TURN], work[LAID], work[SHIFT], work[BEST], work[WINNER] = leader, 0, -1, -1, leader
    lead = work[LEADS]
    if lead:
        work[SHIFT] = lead & 24
        work[ASIDE] &= ~(1 << (lead & 31))
        if work[RESTS]:
            work[BEST], work[WINNER] = lead & 31, DEALER


@kernel
def put(work: Integers, card: int) -> None:
    player = work[TURN]
    if work[SHIFT] < 0:
        work[SHIFT] = card & 24
    if card & 24 != work[SHIFT]:
        work[ALLOWED + player] &= ~(255 << work[SHIFT] | (0 if card >> 3 == work[STRAIN] else 255 << 8 * work[STRAIN]))
    if _beats(work, card):
        work[BEST], work[WINNER] = card, player
    work[HANDS + player] ^= 1 << card
    work[TURN], work[LAID], work[MADE] = NEXT[player], work[LAID] + 1, work[MADE] + 1
    if work[LAID] == 3:
        work[TRICKS] += 1 << TRICK_BITS * work[WINNER]
        leader = 0 if work[LEADS] else work[WINNER]
        work[LEADS] >>= CARD_BITS
        _begin_trick(work, leader)


@kernel
def choose(work: Integers, weights: Integers) -> int:
    legal = _legal(work)
    if not legal & legal - 1:
        suit = (legal > 0xFF) + (legal > 0xFFFF) + (legal > 0xFFFFFF)
        return 8 * suit + HIGHEST[legal >> 8 * suit]
    best, most = 0, -(1 << 40)
    for choice in range(rate(work, weights)):
        # A card's luck is its own, so that lines which differ in one card go on as much alike as they can.
        luck = (work[LUCK] + 32 * work[MADE] + work[CARDS + choice]) * MULTIPLIER % MODULUS
        merit = work[MERITS + choice] + work[WHIM + work[TURN]] * GUMBEL[luck * luck >> 20 & 1023] // STEADY
        if merit > most:
            best, most = work[CARDS + choice], merit
    return best


@kernel
def after(work: Integers, weights: Integers, card: int) -> int:
    """The TRICKS at the end, after this card unless it is -1. The state is kept."""
    for place in range(STATE):
        work[SAVED + place] = work[place]
    if card >= 0:
        put(work, card)
    while work[HANDS + work[TURN]]:
        put(work, choose(work, weights))
    tricks = work[TRICKS]
    for place in range(STATE):
        work[place] = work[SAVED + place]
    return tricks


@kernel
def _chance(work: Integers, weights: Integers, card: int) -> int:
    """That the player in turn chooses this card or its equal, in 1,024ths. Anyone may slip, so none is ruled out."""
    legal = _legal(work)
    if not legal & legal - 1:
        return 1024
    count, best, total, chosen, top = rate(work, weights), -(1 << 40), 0, 0, 32
    for choice in range(count):
        best = max(best, work[MERITS + choice])
    for choice in range(count):
        odds = ODDS[min(8 * STEADY * (best - work[MERITS + choice]) // (NAT * work[WHIM + work[TURN]]), 63)] + 10
        total += odds
        if card <= work[CARDS + choice] < top:
            chosen, top = odds, work[CARDS + choice]
    return 1024 * chosen // total


@kernel
def replay(work: Integers, weights: Integers, story: Integers, layouts: Integers, number: int, judged: int) -> int:
    """Set up a layout of four items, and play the story. It gives how likely the `judged` players' cards were."""
    for place in range(PLAYS):
        work[place] = story[place]
    for player in range(3):
        work[HANDS + player] |= layouts[4 * number + player]
    aside, shift = layouts[4 * number + 3], 0
    work[ASIDE], work[MADE] = story[ASIDE] | aside, 0
    while work[LEADS] >> shift:
        work[ASIDE] |= 1 << (work[LEADS] >> shift & 31)
        shift += CARD_BITS
    for step in range(32 if story[TALON_LEADS] and aside else 0):  # unseen, they come in either order
        card = 31 - step if layouts[4 * number] % 7 & 1 else step
        if aside >> card & 1:
            work[LEADS] |= LISTED + card << shift
            shift += CARD_BITS
    _begin_trick(work, story[TURN])
    likelihood = 1 << 50
    for place in range(PLAYS, len(story)):
        if judged >> work[TURN] & 1:
            likelihood = (likelihood * _chance(work, weights, story[place]) >> 10) + 1
        put(work, story[place])
    return likelihood


@entry
def explain(
    work: Integers, weights: Integers, story: Integers, layouts: Integers, judged: int, likelihoods: Integers
) -> None:
    for number in range(len(likelihoods)):
        likelihoods[number] = replay(work, weights, story, layouts, number, judged)


@entry
def play_out(work: Integers, weights: Integers, story: Integers, layouts: Integers, card: int, lucks: Integers) -> None:
    """Replace the luck of each layout with its TRICKS to come, after this card unless it is -1."""
    for number in range(len(lucks)):
        replay(work, weights, story, layouts, number, 0)
        work[LUCK] = lucks[number]
        lucks[number] = after(work, weights, card) - work[TRICKS]


@entry
def pick(work: Integers, weights: Integers, story: Integers, layout: Integers, luck: int) -> int:
    replay(work, weights, story, layout, 0, 0)
    work[LUCK] = luck
    return choose(work, weights)
