"""The kernel that plays an all-pass to its end, each of three open hands ducking as well as it can see.

Players are numbered from eldest on. A list of cards is one integer, six bits to a card: LISTED + card, first lowest.
"""

from tallyhand.play.compiling import Integers, entry, kernel

LISTED, CARD_BITS = 32, 6
TRICK_BITS = 4
DEALER = 3
LINE = 3
WORK_SIZE = LINE + 30
"""The work array holds the three hands, then the cards as they are played."""

_RANKS = [[rank for rank in range(8) if held >> rank & 1] for held in range(256)]
COUNT = tuple(len(ranks) for ranks in _RANKS)
LOWEST = tuple(min(ranks, default=-1) for ranks in _RANKS)
HIGHEST = tuple(max(ranks, default=-1) for ranks in _RANKS)


@kernel
def _danger(held: int, second: int, third: int) -> int:
    """The rounds that a holding wins when the others lead the suit from the bottom."""
    forced = 0
    while held and second | third:
        ceiling = max(LOWEST[second], LOWEST[third])
        under = held & (1 << ceiling) - 1
        forced += under == 0
        held ^= 1 << HIGHEST[under or held]
        second &= second - 1
        third &= third - 1
    return forced


@kernel
def _lead(hand: int, second: int, third: int) -> int:
    """Get off lead, in a dangerous suit if possible; failing that, take a trick that would be lost anyway."""
    best, best_merit = 0, -99
    for shift in range(0, 32, 8):
        held, left, right = hand >> shift & 255, second >> shift & 255, third >> shift & 255
        if held:
            under = held & (1 << max(LOWEST[left], LOWEST[right], 0)) - 1
            rank = HIGHEST[under or held]
            danger = _danger(held, left, right)
            gain = danger - _danger(held ^ 1 << rank, left ^ _top(left), right ^ _top(right))
            merit = (24 if under else 8 * (left | right != 0)) + 10 * gain - COUNT[held]
            if merit > best_merit:
                best, best_merit = shift + rank, merit
    return best


@kernel
def _top(held: int) -> int:
    return 1 << HIGHEST[held] if held else 0


@kernel
def _throw(hand: int, second: int, third: int) -> int:
    """The top card of the suit that is helped most by losing it."""
    best, best_merit = 0, -99
    for shift in range(0, 32, 8):
        held, left, right = hand >> shift & 255, second >> shift & 255, third >> shift & 255
        if held:
            danger = _danger(held, left, right)
            gain = danger - _danger(held ^ _top(held), left, right)
            merit = 16 * gain + 8 * danger + HIGHEST[held] - COUNT[held]
            if merit > best_merit:
                best, best_merit = shift + HIGHEST[held], merit
    return best


@kernel
def _follow(work: Integers, player: int, later: int, shift: int, to_beat: int) -> int:
    """The highest card that somebody has beaten or must beat, else the highest. `later` players are still to play."""
    second, third = work[(player + 1) % 3], work[(player + 2) % 3]
    held = work[player] >> shift & 255
    if not held:
        return _throw(work[player], second, third)
    ceiling = max(to_beat, 0)
    if later > 0:
        ceiling = max(ceiling, LOWEST[second >> shift & 255])
    if later > 1:
        ceiling = max(ceiling, LOWEST[third >> shift & 255])
    return shift + HIGHEST[held & (1 << ceiling) - 1 or held]


@entry
def play_out(
    work: Integers, eldest: int, second: int, third: int, leader: int, laid: int, leads: int, dealer_rests: bool
) -> int:
    """The tricks still to come, TRICK_BITS for each player and then for a resting dealer.

    The hands are as they were when this trick began, `laid` lists the cards put to it, and `leads` the talon cards that
    lead it and the next.
    """
    work[0], work[1], work[2] = eldest, second, third
    tricks, played = 0, LINE
    while work[0]:
        shift, to_beat, winner = -1, -1, leader
        if leads:
            shift = leads & 24
            if dealer_rests:
                to_beat, winner = leads & 7, DEALER
        for turn in range(3):
            player = (leader + turn) % 3
            if laid:
                card = laid & 31
                laid >>= CARD_BITS
            elif shift < 0:
                card = _lead(work[player], work[(player + 1) % 3], work[(player + 2) % 3])
            else:
                card = _follow(work, player, 2 - turn, shift, to_beat)
            if shift < 0:
                shift = card & 24
            if card & 24 == shift and card & 7 > to_beat:
                to_beat, winner = card & 7, player
            work[player] ^= 1 << card
            work[played] = card
            played += 1
        tricks += 1 << TRICK_BITS * winner
        leader = 0 if leads else winner
        leads >>= CARD_BITS
    return tricks
