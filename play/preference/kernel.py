"""The exact search of a Preference deal with all hands open. README.md explains the method.

Players are numbered in the order of play: the declarer 0, the defenders 1 and 2.

Only the order of the cards still in play matters, so a suit is just the list of their owners, and a card's *rank* is
the number of cards of its suit below it. There are 9,841 such suits. What the search wants to know about one is worked
out once, and kept in its *row* of the array `facts`. A *position* is the four rows and the game, in one integer.

A *move* is MOVE + 8 × slot + rank, where the slot is the suit's place in the position. A list of moves is an integer
too, six bits to a move with the first one lowest.
"""

from itertools import count, islice

from tallyhand.play.compiling import Integers, entry, kernel, typed_kernel

DECLARER = 0
NO_TRUMPS, MISERE = 4, 5
"""Strains; 0 to 3 are the trump suits."""
MOST_TRICKS = 10

# A position, from its lowest bit: two bits left free for the leader, the game, and from bit 6 each suit's number.
# A row starts at ROW_SIZE × that number, so one shift and the mask ROW turn a position into a row.
WITH_TRUMPS, AT_MISERE = 4, 8
ROW_SIZE = 64
SUIT_BITS = 14
ROW = ((1 << SUIT_BITS) - 1) * ROW_SIZE
TRUMP_SLOT = 3

# After the rows come a count of the positions that had to be searched, and the merits that order moves, which
# `solver.py` fills in. A move's merit is the sum of those that describe it; one with PER counts for each such card.
SEARCHED = 9841 * ROW_SIZE
_AT = count(SEARCHED + 1)
# The declarer's leads, and then a defender's
OWN_SUIT, SOLID_SUIT, TOP_CARD, LOSER, LOSER_PER_OWN, LOSER_PER_OTHER, DRAWING, INTO_A_RUFF = islice(_AT, 8)
AT_A_VOID, WINNER, COSTLY_WINNER, TO_PARTNER, LOW_CARD, LEAD_PER_OWN, LEAD_PER_DECLARERS, FOR_A_RUFF = islice(_AT, 8)
# The declarer's throws, and then a defender's
THROW_PER_OWN, THROW_PER_WINNER, THROW_PER_LOWER = islice(_AT, 3)
IDLE_SUIT, LONG_CARD, GUARD, HOPELESS, OTHER_THROW, OTHER_THROW_PER_LOWER = islice(_AT, 6)
# At misère: the declarer's leads, a defender's, and the throws of both
SAFE_EXIT, UNSAFE_EXIT, NO_EXIT, LAST_OF_SUIT, EXIT_PER_OTHER, EXIT_PER_OWN, EXIT_PER_RUN = islice(_AT, 7)
GIVING_A_THROW, CATCH, STRIPPING, PROBING, HUNT_PER_DECLARERS, HUNT_PER_RUN = islice(_AT, 6)
SAFE_THROW, IDLE_THROW, UNSAFE_THROW, RID_PER_LOWER, RID_PER_OWN, UNBLOCK_PER_LOWER = islice(_AT, 6)
FACTS_SIZE = next(_AT)

# The columns of a row. Most are followed by one for each further player.
LEARNT = 0  # FOR_TRICKS and FOR_MISERE, as far as the row is filled in
HELD = 1  # + player: the ranks held
CHOICES = 4  # + player: one rank of each unbroken run, since its cards are as good as each other
WITHOUT = 7  # + rank: the bits of the row's number that change when that card goes
SURE_TRUMPS = 15  # + player: the tricks that their side takes with this suit as trumps, however the play goes
RUFFERS = 18  # + leader: as trumps, who still has one when the leader has drawn what they can (1 next, 2 last)
CASH = 21  # + 4 × leader + ruffers: the tricks that the leader can take from the top
LEAD = 33  # + player: the most promising lead, as MERIT × merit + rank
DISCARD = 36  # + player: the merit of throwing the lowest card
MISERE_LEAD = 39  # + player
MISERE_DISCARD = 42  # + player: the merit of throwing the highest card
SAFE = 45  # 1 if the defenders can never make a misère take a trick in this suit
HOLDERS = 46  # a bit for each player who has a card

FOR_TRICKS, FOR_MISERE = 1, 2
DEFENDERS = 0b110
MERIT = 64  # what a merit is multiplied by, to leave room for a move below it
NO_RANK = 8

MOVE = 32
MOVE_BITS = 6
FIRST_TRUMP = MOVE + 8 * TRUMP_SLOT

# An entry of the table is two items: a position with its leader, and 16 × fewest + most tricks.
TABLE_ENTRIES = 130_363  # a prime, so that every bit of a position counts towards its place
TABLE_SIZE = 2 * TABLE_ENTRIES


def _listed(ranks: list[int]) -> int:
    return sum(MOVE + rank << MOVE_BITS * place for place, rank in enumerate(ranks))


def _cheapest_from(ranks: list[int], floor: int) -> int:
    first = [rank for rank in ranks if rank >= floor][:1]
    return _listed(first + [rank for rank in ranks if rank not in first])


def _dearest_under(ranks: list[int], ceiling: int) -> int:
    first = [rank for rank in ranks if rank < ceiling][-1:]
    return _listed(first + [rank for rank in reversed(ranks) if rank not in first])


# Indexed by a set of ranks.
_RANKS = [[rank for rank in range(8) if held >> rank & 1] for held in range(256)]
COUNT = tuple(len(ranks) for ranks in _RANKS)
LOWEST = tuple(min(ranks, default=-1) for ranks in _RANKS)
HIGHEST = tuple(max(ranks, default=-1) for ranks in _RANKS)
TERNARY = tuple(sum(3**rank for rank in ranks) for ranks in _RANKS)
# Indexed by 256 × a rank + a set of ranks: their moves, that one first which is just high or low enough.
OVER = tuple(_cheapest_from(ranks, floor) for floor in range(9) for ranks in _RANKS)
UNDER = tuple(_dearest_under(ranks, ceiling) for ceiling in range(9) for ranks in _RANKS)
# Indexed by a slot: what turns a list of ranks into moves in that slot.
IN_SLOT = tuple(sum(8 * slot << MOVE_BITS * place for place in range(4)) for slot in range(4))
NEXT = (1, 2, 0)


# What is known about one suit


@kernel
def _row_of(declarer: int, first: int, second: int) -> int:
    """A suit's number is its owners read as the ternary digits 1, 2 and 3, which tells the lengths apart too."""
    return (TERNARY[declarer] + 2 * TERNARY[first] + 3 * TERNARY[second]) * ROW_SIZE


@kernel
def _closed_up(held: int, rank: int) -> int:
    """A holding after the card of this rank has left the suit, and those above it have moved down."""
    below = (1 << rank) - 1
    return held & below | held >> 1 & ~below


@kernel
def _unbeaten(held: int, against: int) -> int:
    """How many of these cards are left when each card against them has beaten one, if it can."""
    unbeaten = 0
    while held:
        top = HIGHEST[held]
        held ^= 1 << top
        if HIGHEST[against] > top:
            against ^= 1 << HIGHEST[against]
        else:
            unbeaten += 1
    return unbeaten


@kernel
def _top_tricks(held: int, second: int, third: int) -> int:
    """The rounds that a leader wins in a row, playing from the top while the others play from the bottom."""
    tricks = 0
    while HIGHEST[held] > HIGHEST[second | third]:
        held ^= 1 << HIGHEST[held]
        second &= second - 1
        third &= third - 1
        tricks += 1
    return tricks


@kernel
def _best_lead(facts: Integers, player: int, held: int, second: int, third: int) -> int:
    """The declarer cashes or sets up a suit; a defender takes or finds a winner."""
    top, low = HIGHEST[held], LOWEST[held]
    if player == DECLARER:
        if not second | third:
            return MERIT * facts[OWN_SUIT] + top
        if top < HIGHEST[second | third]:
            lengths = facts[LOSER_PER_OWN] * COUNT[held] + facts[LOSER_PER_OTHER] * COUNT[second | third]
            return MERIT * (lengths + facts[LOSER]) + top
        return MERIT * facts[SOLID_SUIT if _top_tricks(held, second, third) == COUNT[held] else TOP_CARD] + top
    declarer, partner = (third, second) if player == 1 else (second, third)
    lengths = facts[LEAD_PER_OWN] * COUNT[held] + facts[LEAD_PER_DECLARERS] * COUNT[declarer]
    if not declarer:
        return MERIT * (lengths + facts[AT_A_VOID]) + low
    if top > HIGHEST[declarer]:
        sets_up_the_declarer = COUNT[declarer] > 1 and HIGHEST[declarer] > HIGHEST[partner | held ^ 1 << top]
        return MERIT * (lengths + facts[COSTLY_WINNER if sets_up_the_declarer else WINNER]) + top
    if HIGHEST[partner] > HIGHEST[declarer]:
        return MERIT * (lengths + facts[TO_PARTNER]) + top
    return MERIT * (lengths + facts[LOW_CARD]) + low


@kernel
def _discard_merit(facts: Integers, player: int, held: int, second: int, third: int) -> int:
    """Of throwing the lowest card, which may guard the suit."""
    if player == DECLARER:
        merit = facts[THROW_PER_OWN] * COUNT[held] + facts[THROW_PER_LOWER] * LOWEST[held]
        return merit + facts[THROW_PER_WINNER] * _top_tricks(held, second, third)
    declarer, partner = (third, second) if player == 1 else (second, third)
    if not declarer:
        return facts[IDLE_SUIT]
    if COUNT[held] > COUNT[declarer]:
        return facts[LONG_CARD]
    if _top_tricks(declarer, partner, held & held - 1) > _top_tricks(declarer, partner, held):
        return facts[GUARD]
    if HIGHEST[held] < LOWEST[declarer]:
        return facts[HOPELESS]
    return facts[OTHER_THROW] + facts[OTHER_THROW_PER_LOWER] * LOWEST[held]


@kernel
def _learn_for_tricks(facts: Integers, row: int) -> None:
    declarer, first, last = facts[row + HELD], facts[row + HELD + 1], facts[row + HELD + 2]
    facts[row + SURE_TRUMPS] = _unbeaten(declarer, first | last)
    defence = max(_unbeaten(first, declarer), _unbeaten(last, declarer))
    facts[row + SURE_TRUMPS + 1] = facts[row + SURE_TRUMPS + 2] = defence
    for player in range(3):
        held = facts[row + HELD + player]
        second, third = facts[row + HELD + NEXT[player]], facts[row + HELD + NEXT[NEXT[player]]]
        tops = _top_tricks(held, second, third)
        facts[row + RUFFERS + player] = (COUNT[second] > tops) + 2 * (COUNT[third] > tops)
        if held:
            cash = row + CASH + 4 * player
            facts[cash] = tops
            facts[cash + 1] = min(tops, COUNT[second])
            facts[cash + 2] = min(tops, COUNT[third])
            facts[cash + 3] = min(tops, COUNT[second], COUNT[third])
            facts[row + LEAD + player] = _best_lead(facts, player, held, second, third)
            facts[row + DISCARD + player] = _discard_merit(facts, player, held, second, third)


@kernel
def _row_without(facts: Integers, row: int, rank: int) -> int:
    return row ^ facts[row + WITHOUT + rank] if rank >= 0 else row


@kernel
def _can_duck(facts: Integers, row: int, lead: int, other: int, ceiling: int) -> bool:
    """Whether the declarer has a card under the ceiling that leaves the suit safe. `other` is -1 for no card."""
    duck = HIGHEST[facts[row + HELD] & (1 << ceiling) - 1]
    if duck < 0:
        return False
    high, low = max(lead, other, duck), min(lead, other, duck)
    middle = lead + other + duck - high - low
    return facts[_row_without(facts, _row_without(facts, _row_without(facts, row, high), middle), low) + SAFE] == 1


@kernel
def _is_safe(facts: Integers, row: int) -> bool:
    """Whether a misère can duck every round of this suit, whichever defender leads it and whatever is thrown."""
    declarer, first, last = facts[row + HELD], facts[row + HELD + 1], facts[row + HELD + 2]
    if not declarer or not first | last:
        return True
    for rank in range(COUNT[declarer | first | last]):
        # On another suit a defender may throw any card, and the declarer throws the highest.
        may_go = rank == HIGHEST[declarer] or not declarer >> rank & 1
        if may_go and not facts[_row_without(facts, row, rank) + SAFE]:
            return False
    for leader in range(1, 3):
        leads, partner = facts[row + CHOICES + leader], facts[row + CHOICES + 3 - leader]
        while leads:
            lead, others = LOWEST[leads], partner
            leads &= leads - 1
            while True:
                # The declarer plays last to the first defender's lead, but before the partner to the second's.
                ceiling = max(lead, LOWEST[others if leader == 1 else partner])
                if not _can_duck(facts, row, lead, LOWEST[others], ceiling):
                    return False
                others &= others - 1
                if not others:
                    break
    return True


@kernel
def _best_misere_lead(facts: Integers, player: int, held: int, second: int, third: int, safe: bool) -> int:
    """The declarer gets off lead; a defender strips the safe suits, or goes for the catch."""
    top, low, runs = HIGHEST[held], LOWEST[held], COUNT[held & ~(held << 1)]
    if player == DECLARER:
        lengths = facts[EXIT_PER_OTHER] * COUNT[second | third] + facts[EXIT_PER_OWN] * COUNT[held]
        lengths += facts[EXIT_PER_RUN] * runs
        if low < max(LOWEST[second], LOWEST[third]):
            return MERIT * (lengths + facts[SAFE_EXIT if safe else UNSAFE_EXIT]) + top
        return MERIT * (lengths + facts[NO_EXIT if second | third else LAST_OF_SUIT]) + low
    declarer, partner = (third, second) if player == 1 else (second, third)
    lengths = facts[HUNT_PER_DECLARERS] * COUNT[declarer] + facts[HUNT_PER_RUN] * runs
    if not declarer:
        return MERIT * (lengths + facts[GIVING_A_THROW]) + low
    if max(low, LOWEST[partner]) < LOWEST[declarer]:
        return MERIT * (lengths + facts[CATCH]) + low
    if safe:
        return MERIT * (lengths + facts[STRIPPING]) + top
    return MERIT * (lengths + facts[PROBING]) + (top if low < LOWEST[declarer] else low)


@kernel
def _misere_discard_merit(facts: Integers, player: int, held: int, declarer: int, safe: bool) -> int:
    """Of throwing the highest card. What counts most is whether the declarer can be caught in the suit."""
    if safe:
        return facts[SAFE_THROW if declarer else IDLE_THROW]
    if player == DECLARER:
        return facts[UNSAFE_THROW] + facts[RID_PER_LOWER] * HIGHEST[held] + facts[RID_PER_OWN] * COUNT[held]
    return facts[UNSAFE_THROW] + facts[UNBLOCK_PER_LOWER] * LOWEST[held]


@kernel
def _learn_for_misere(facts: Integers, row: int) -> None:
    safe = _is_safe(facts, row)
    facts[row + SAFE] = int(safe)
    for player in range(3):
        held = facts[row + HELD + player]
        if held:
            second, third = facts[row + HELD + NEXT[player]], facts[row + HELD + NEXT[NEXT[player]]]
            facts[row + MISERE_LEAD + player] = _best_misere_lead(facts, player, held, second, third, safe)
            facts[row + MISERE_DISCARD + player] = _misere_discard_merit(facts, player, held, facts[row + HELD], safe)


@typed_kernel
def _learn(facts: Integers, declarer: int, first: int, second: int, purpose: int) -> int:
    """The row of a suit, filled in along with those of all that it can become, so that the search need never ask."""
    row = _row_of(declarer, first, second)
    if facts[row + LEARNT] & purpose:
        return row
    for player, held in enumerate((declarer, first, second)):
        facts[row + HELD + player] = held
        facts[row + CHOICES + player] = held & ~(held << 1)
        facts[row + HOLDERS] |= (held != 0) << player
    choices = facts[row + CHOICES] | facts[row + CHOICES + 1] | facts[row + CHOICES + 2]
    shorter = row
    for rank in range(COUNT[declarer | first | second]):
        if choices >> rank & 1:
            shorter = _learn(
                facts, _closed_up(declarer, rank), _closed_up(first, rank), _closed_up(second, rank), purpose
            )
        facts[row + WITHOUT + rank] = row ^ shorter
    if purpose == FOR_MISERE:
        _learn_for_misere(facts, row)
    else:
        _learn_for_tricks(facts, row)
    facts[row + LEARNT] |= purpose
    return row


# The order in which moves are tried. It decides the speed of the search, never its result.


@kernel
def _by_merit(a: int, b: int, c: int, d: int) -> tuple[int, int, int, int]:
    """Highest first. `sorted` would allocate."""
    if a < b:
        a, b = b, a
    if c < d:
        c, d = d, c
    if a < c:
        a, c = c, a
    if b < d:
        b, d = d, b
    return (a, c, b, d) if b < c else (a, b, c, d)


@kernel
def _rated_lead(facts: Integers, position: int, slot: int, player: int) -> int:
    """A player's best lead in one suit as MERIT × merit + move, or 0 if they have none."""
    row = position >> SUIT_BITS * slot & ROW
    if not facts[row + HELD + player]:
        return 0
    lead = facts[row + (MISERE_LEAD if position & AT_MISERE else LEAD) + player] + MOVE + 8 * slot
    if not position & WITH_TRUMPS:
        return lead
    if slot == TRUMP_SLOT:
        return lead + MERIT * facts[DRAWING] if player == DECLARER else lead
    if facts[(position >> SUIT_BITS * TRUMP_SLOT & ROW) + HOLDERS] & ~facts[row + HOLDERS] & DEFENDERS:
        return lead + MERIT * facts[INTO_A_RUFF if player == DECLARER else FOR_A_RUFF]  # a defender will ruff it
    return lead


@kernel
def _in_order(facts: Integers, position: int, player: int, rated: tuple[int, int, int, int]) -> int:
    """The best move of each suit by merit, and then the other moves."""
    moves = others = shift = others_shift = 0
    for best in rated:
        if not best:
            continue
        slot = best >> 3 & 3
        choices = facts[(position >> SUIT_BITS * slot & ROW) + CHOICES + player]
        rank = HIGHEST[choices & (2 << (best & 7)) - 1]  # the card that stands for its run
        moves |= (best & 56 | rank) << shift
        shift += MOVE_BITS
        choices ^= 1 << rank
        if choices:
            width = MOVE_BITS * COUNT[choices]
            others |= (OVER[choices] | IN_SLOT[slot] & (1 << width) - 1) << others_shift
            others_shift += width
    return moves | others << shift


@kernel
def _leads(facts: Integers, position: int, player: int) -> int:
    rated = _by_merit(
        _rated_lead(facts, position, 0, player),
        _rated_lead(facts, position, 1, player),
        _rated_lead(facts, position, 2, player),
        _rated_lead(facts, position, 3, player),
    )
    return _in_order(facts, position, player, rated)


@kernel
def _rated_discard(facts: Integers, position: int, slot: int, player: int) -> int:
    row = position >> SUIT_BITS * slot & ROW
    held = facts[row + HELD + player]
    if not held:
        return 0
    if position & AT_MISERE:
        return MERIT * facts[row + MISERE_DISCARD + player] + MOVE + 8 * slot + HIGHEST[held]
    return MERIT * facts[row + DISCARD + player] + MOVE + 8 * slot + LOWEST[held]


@kernel
def _discards(facts: Integers, position: int, player: int) -> int:
    rated = _by_merit(
        _rated_discard(facts, position, 0, player),
        _rated_discard(facts, position, 1, player),
        _rated_discard(facts, position, 2, player),
        _rated_discard(facts, position, 3, player),
    )
    return _in_order(facts, position, player, rated)


@kernel
def _rank_to_duck(facts: Integers, row: int, player: int, rank: int, winner: int, last: bool) -> int:
    """At misère, the rank to stay just under while `rank` holds the trick. NO_RANK gets rid of the highest card."""
    if player == DECLARER:
        return rank if last else max(rank, LOWEST[facts[row + HELD + 1]])
    if winner == DECLARER:
        partner_must_win = not last and LOWEST[facts[row + HELD + 2]] > rank
        return NO_RANK if partner_must_win else rank
    lowest = LOWEST[facts[row + HELD]]
    return NO_RANK if last or rank > lowest else lowest


@kernel
def _rank_to_beat(facts: Integers, row: int, player: int, rank: int, winner: int, last: bool) -> int:
    """The rank to go just over while `rank` holds the trick. 0 plays the lowest card."""
    if last:
        return rank if player == DECLARER or winner == DECLARER else 0
    top = HIGHEST[facts[row + HELD + NEXT[player]]]
    if winner == DECLARER:
        return 0 if top > rank else rank  # leave it to the partner, if they can win
    if player == DECLARER:
        return top if rank < top < HIGHEST[facts[row + HELD]] else rank
    return top if top > rank else 0


@kernel
def _replies(facts: Integers, position: int, player: int, lead: int, best: int, winner: int, last: bool) -> int:
    """Follow suit; if void, trump; if void of both, play anything. `winner` holds the trick with the move `best`."""
    slot = lead >> 3 & 3
    row = position >> SUIT_BITS * slot & ROW
    choices = facts[row + CHOICES + player]
    if not choices:
        if position & WITH_TRUMPS:
            choices = facts[(position >> SUIT_BITS * TRUMP_SLOT & ROW) + CHOICES + player]
        if not choices:
            return _discards(facts, position, player)
        to_overruff = best & 7 if best >= FIRST_TRUMP and (player == DECLARER or winner == DECLARER) else 0
        return OVER[256 * to_overruff + choices] | IN_SLOT[TRUMP_SLOT]
    if not choices & choices - 1 or best >> 3 != lead >> 3:  # no choice, or the trick is ruffed
        return OVER[choices] | IN_SLOT[slot]
    if position & AT_MISERE:
        return UNDER[256 * _rank_to_duck(facts, row, player, best & 7, winner, last) + choices] | IN_SLOT[slot]
    return OVER[256 * _rank_to_beat(facts, row, player, best & 7, winner, last) + choices] | IN_SLOT[slot]


# The search


@kernel
def _bounds(facts: Integers, position: int, leader: int, left: int) -> tuple[int, int]:
    """The fewest and the most tricks that the declarer can end with, as far as can be seen without playing."""
    a, b = position & ROW, position >> SUIT_BITS & ROW
    c, d = position >> 2 * SUIT_BITS & ROW, position >> 3 * SUIT_BITS & ROW
    if position & AT_MISERE:
        if leader != DECLARER and facts[a + SAFE] and facts[b + SAFE] and facts[c + SAFE] and facts[d + SAFE]:
            return 0, 0
        return 0, left
    cash = CASH + 4 * leader
    if position & WITH_TRUMPS:
        # The leader draws trumps, then cashes side suits for as long as all who can still ruff must follow.
        cash += facts[d + RUFFERS + leader]
        fewest, most = facts[d + SURE_TRUMPS], left - facts[d + SURE_TRUMPS + 1]
        quick = facts[a + cash] + facts[b + cash] + facts[c + cash]
        if leader != DECLARER and facts[d + HOLDERS] == 1 << DECLARER:
            # With the only trumps the declarer must get in, and has had to throw no winner by then.
            fewest += facts[a + CASH] + facts[b + CASH] + facts[c + CASH]
    else:
        fewest, most = 0, left
        quick = facts[a + cash] + facts[b + cash] + facts[c + cash] + facts[d + cash]
    return (fewest + quick, most) if leader == DECLARER else (fewest, most - quick)


@kernel
def _without(facts: Integers, position: int, move: int) -> int:
    shift = SUIT_BITS * (move >> 3 & 3)
    return position ^ facts[(position >> shift & ROW) + WITHOUT + (move & 7)] << shift


@typed_kernel
def _reaches(facts: Integers, table: Integers, position: int, leader: int, need: int, left: int, laid: int) -> bool:
    """Whether the declarer ends with at least `need` of the `left` tricks. `laid` lists moves already in this trick."""
    if need <= 0 or need > left:
        return need <= 0
    key = position | leader
    entry = key % TABLE_ENTRIES * 2
    fewest, most = 0, left
    if not laid:
        if table[entry] == key:
            fewest, most = table[entry + 1] >> 4, table[entry + 1] & 15
        else:
            fewest, most = _bounds(facts, position, leader, left)
        if need <= fewest or need > most:
            return need <= fewest

    facts[SEARCHED] += 1
    second = NEXT[leader]
    third = NEXT[second]
    misere = position & AT_MISERE != 0
    leader_wish, second_wish, third_wish = (leader == 0) != misere, (second == 0) != misere, (third == 0) != misere
    trumps = FIRST_TRUMP if position & WITH_TRUMPS else 2 * MOVE
    nothing_laid = laid & 0  # a bare 0 in the recursive call would break Numba's cache

    # Each player tries moves until one gives the answer that they wish for.
    leads = laid & 63 or _leads(facts, position, leader)
    reached = not leader_wish
    while leads & MOVE and reached != leader_wish:
        lead = leads & 63
        leads >>= MOVE_BITS
        after_lead = _without(facts, position, lead)
        replies = laid >> MOVE_BITS & 63 or _replies(facts, position, second, lead, lead, leader, False)
        reached = not second_wish
        while replies & MOVE and reached != second_wish:
            reply = replies & 63
            replies >>= MOVE_BITS
            # A card's rank drops by one for each lower card of its suit that has left the position before it.
            over_lead = lead < reply <= lead | 7
            after_reply = _without(facts, after_lead, reply - over_lead)
            best, holder = (reply, second) if over_lead or lead < trumps <= reply else (lead, leader)
            lasts = laid >> 2 * MOVE_BITS or _replies(facts, position, third, lead, best, holder, True)
            reached = not third_wish
            while lasts & MOVE and reached != third_wish:
                last = lasts & 63
                lasts >>= MOVE_BITS
                after = _without(facts, after_reply, last - (lead < last <= lead | 7) - (reply < last <= reply | 7))
                winner = third if best < last <= best | 7 or best < trumps <= last else holder
                reached = _reaches(facts, table, after, winner, need - (winner == DECLARER), left - 1, nothing_laid)

    if not laid:
        table[entry] = key
        table[entry + 1] = need << 4 | most if reached else fewest << 4 | need - 1
    return reached


# From real cards to a position


@kernel
def _slot_of(suit: int, strain: int) -> int:
    """The suits are turned round until the trumps come last."""
    return suit if strain >= NO_TRUMPS else (suit + TRUMP_SLOT - strain) & 3


@kernel
def _position_of(facts: Integers, declarer: int, first: int, second: int, strain: int) -> int:
    position = WITH_TRUMPS if strain < NO_TRUMPS else AT_MISERE if strain == MISERE else 0
    purpose = FOR_MISERE if strain == MISERE else FOR_TRICKS
    for suit in range(4):
        a, b, c = declarer >> 8 * suit & 255, first >> 8 * suit & 255, second >> 8 * suit & 255
        gone = 255 ^ (a | b | c)
        while gone:
            rank = HIGHEST[gone]
            gone ^= 1 << rank
            a, b, c = _closed_up(a, rank), _closed_up(b, rank), _closed_up(c, rank)
        position |= _learn(facts, a, b, c, purpose) << SUIT_BITS * _slot_of(suit, strain)
    return position


@kernel
def _moves_of(trick: int, cards: int, strain: int) -> int:
    """A list of MOVE + card, as moves."""
    moves = shift = 0
    while trick >> shift:
        suit, rank = trick >> shift + 3 & 3, trick >> shift & 7
        moves |= MOVE + 8 * _slot_of(suit, strain) + COUNT[cards >> 8 * suit & (1 << rank) - 1] << shift
        shift += MOVE_BITS
    return moves


@entry
def search(
    facts: Integers,
    table: Integers,
    declarer: int,
    first: int,
    second: int,
    strain: int,
    leader: int,
    trick: int,
    floor: int,
    ceiling: int,
) -> int:
    """The declarer's tricks from the start of this trick on, or `floor` or `ceiling` if they lie beyond it.

    The hands are as they were when the trick began; `trick` lists the cards laid since, each as MOVE + card.
    """
    position = _position_of(facts, declarer, first, second, strain)
    laid = _moves_of(trick, declarer | first | second, strain)
    left = COUNT[declarer & 255] + COUNT[declarer >> 8 & 255] + COUNT[declarer >> 16 & 255] + COUNT[declarer >> 24]
    # The first test is of the usual result, and each later one a trick further on.
    need = 1 if strain == MISERE else (6 * left + 9) // 10
    while floor < ceiling:
        need = min(max(need, floor + 1), ceiling)
        if _reaches(facts, table, position, leader, need, left, laid):
            floor = need
        else:
            ceiling = need - 1
    return floor


@kernel
def _lowest_card(cards: int) -> int:
    card = 0
    while not cards >> card & 1:
        card += 1
    return card


@entry
def best_line(
    facts: Integers,
    table: Integers,
    line: Integers,
    own: int,
    first: int,
    second: int,
    strain: int,
    leader: int,
    trick: int,
) -> None:
    """Fill `line` with the cards that are left, each the lowest-numbered that is best for its side. See `search`."""
    tricks = search(facts, table, own, first, second, strain, leader, trick, 0, MOST_TRICKS)
    trumps, made = 255 << 8 * strain if strain < NO_TRUMPS else 0, 0
    while own:
        led, played, best, winner = 0, 0, 0, leader
        for place in range(3):
            player, shift = (leader + place) % 3, MOVE_BITS * place
            if not trick >> shift:
                hand = (own, first, second)[player]
                legal = (hand & led or hand & trumps or hand) if led else hand
                # No card does better than `tricks`, so one test on the player's side of it is enough.
                floor = tricks - ((player == DECLARER) != (strain == MISERE))
                while True:
                    line[made] = _lowest_card(legal)
                    tried = trick | MOVE + line[made] << shift
                    legal &= legal - 1
                    if (
                        not legal
                        or search(facts, table, own, first, second, strain, leader, tried, floor, floor + 1) == tricks
                    ):
                        break
                trick, made = tried, made + 1
            card = trick >> shift & MOVE - 1
            if not led or (card > best if card >> 3 == best >> 3 else trumps >> card & 1 == 1):
                best, winner = card, player
            led, played = led or 255 << (card & 24), played | 1 << card
        own, first, second = own & ~played, first & ~played, second & ~played
        leader, trick, tricks = winner, 0, tricks - (winner == DECLARER)
