"""The exact search of a Preference deal with all hands open. docs/solver.md explains the method.

Players are numbered in the order of play: the declarer 0, the defenders 1 and 2.

Only the order of the cards still in play matters, so a suit is just the list of their owners, and a card's *rank* is
the number of cards of its suit below it. There are 9,841 such suits. What the search wants to know about one is worked
out once, and kept in its *row* of the array `facts`. A *position* is the four rows and the game, in one integer.

A *move* is MOVE + 8 × slot + rank, where the slot is the suit's place in the position. A list of moves is an integer
too, six bits to a move with the first one lowest.
"""

from tallyhand.play.compiling import Integers, integers, kernel

DECLARER = 0
NO_TRUMPS, MISERE = 4, 5
"""Strains; 0 to 3 are the trump suits."""

# A position, from its lowest bit: two bits left free for the leader, the game, and 14 bits for each suit's number.
WITH_TRUMPS, AT_MISERE = 4, 8
ROW_SIZE = 64
SUIT_BITS = 14
ROW = ((1 << SUIT_BITS) - 1) * ROW_SIZE
TRUMP_SLOT = 3
FACTS_SIZE = 9841 * ROW_SIZE

# The columns of a row. Most are followed by one for each further player.
LEARNT = 0  # the games for which the row is filled in
HELD = 1  # + player: the ranks held
CHOICES = 4  # + player: one rank of each unbroken run, since its cards are as good as each other
WITHOUT = 7  # + rank: the bits of the row's number that change when that card goes
SURE_TRUMPS = 15  # + player: the tricks that their side takes with this suit as trumps, however the play goes
RUFFERS = 18  # + leader: as trumps, who still has one when the leader has drawn what they can (1 next, 2 last)
CASH = 21  # + 4 × leader + ruffers: the tricks that the leader can take from the top
LEAD = 33  # + player: the most promising lead, as 64 × merit + rank
DISCARD = 36  # + player: the merit of throwing the lowest card
MISERE_LEAD = 39  # + player
MISERE_DISCARD = 42  # + player: the merit of throwing the highest card
SAFE = 45  # 1 if the defenders can never make a misère take a trick in this suit
FOR_TRICKS, FOR_MISERE = 1, 2

MOVE = 32
MOVE_BITS = 6
FIRST_TRUMP = MOVE + 8 * TRUMP_SLOT

TABLE_SLOTS = 262_139  # a prime, so that every bit of a position counts towards its slot
TABLE_SIZE = 2 * TABLE_SLOTS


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
COUNT = integers(len(ranks) for ranks in _RANKS)
LOWEST = integers(min(ranks, default=-1) for ranks in _RANKS)
HIGHEST = integers(max(ranks, default=-1) for ranks in _RANKS)
TERNARY = integers(sum(3**rank for rank in ranks) for ranks in _RANKS)
# Indexed by 256 × a rank + a set of ranks: their moves, that one first which is just high or low enough.
OVER = integers(_cheapest_from(ranks, floor) for floor in range(9) for ranks in _RANKS)
UNDER = integers(_dearest_under(ranks, ceiling) for ceiling in range(9) for ranks in _RANKS)
# Indexed by a slot: what turns a list of ranks into moves in that slot.
IN_SLOT = integers(sum(8 * slot << MOVE_BITS * place for place in range(4)) for slot in range(4))
NEXT = integers((1, 2, 0))


# What is known about one suit


@kernel()
def _row_of(declarer: int, first: int, second: int) -> int:
    return (TERNARY[declarer] + 2 * TERNARY[first] + 3 * TERNARY[second]) * ROW_SIZE


@kernel()
def _closed_up(held: int, rank: int) -> int:
    """A holding after the card of this rank has left the suit, and those above it have moved down."""
    below = (1 << rank) - 1
    return held & below | held >> 1 & ~below


@kernel()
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


@kernel()
def _top_tricks(held: int, second: int, third: int) -> int:
    """The rounds that a leader wins in a row, playing from the top while the others play from the bottom."""
    tricks = 0
    while HIGHEST[held] > HIGHEST[second | third]:
        held ^= 1 << HIGHEST[held]
        second &= second - 1
        third &= third - 1
        tricks += 1
    return tricks


@kernel()
def _best_lead(player: int, held: int, second: int, third: int) -> int:
    top, low = HIGHEST[held], LOWEST[held]
    if player == DECLARER:
        foes = second | third
        if top > HIGHEST[foes]:
            return 64 * 60 + top
        return 64 * (40 + 2 * COUNT[held]) + top
    declarer, partner = (third, second) if player == 1 else (second, third)
    if not declarer:
        return 64 * 50 + low
    if top > HIGHEST[declarer]:
        return 64 * 60 + top
    if HIGHEST[partner] > HIGHEST[declarer]:
        return 64 * 55 + low
    return 64 * 40 + low


@kernel()
def _discard_merit(player: int, held: int, second: int, third: int) -> int:
    if player == DECLARER:
        return 40 - 4 * _top_tricks(held, second, third) - LOWEST[held]
    declarer = third if player == 1 else second
    if not declarer:
        return 50
    if HIGHEST[held] < LOWEST[declarer]:
        return 48
    if COUNT[held] > COUNT[declarer]:
        return 45
    return 30 - LOWEST[held]


@kernel()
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
            facts[row + LEAD + player] = _best_lead(player, held, second, third)
            facts[row + DISCARD + player] = _discard_merit(player, held, second, third)


@kernel()
def _row_without(facts: Integers, row: int, rank: int) -> int:
    return row ^ facts[row + WITHOUT + rank] if rank >= 0 else row


@kernel()
def _can_duck(facts: Integers, row: int, lead: int, other: int, ceiling: int) -> bool:
    """Whether the declarer has a card under the ceiling that leaves the suit safe. `other` is -1 for no card."""
    duck = HIGHEST[facts[row + HELD] & (1 << ceiling) - 1]
    if duck < 0:
        return False
    high, low = max(lead, other, duck), min(lead, other, duck)
    middle = lead + other + duck - high - low
    return facts[_row_without(facts, _row_without(facts, _row_without(facts, row, high), middle), low) + SAFE] == 1


@kernel()
def _is_safe(facts: Integers, row: int) -> bool:
    """Whether a misère can duck every round of this suit, whichever defender leads it and whatever is thrown."""
    declarer, first, last = facts[row + HELD], facts[row + HELD + 1], facts[row + HELD + 2]
    if not declarer or not first | last:
        return True
    for rank in range(COUNT[declarer | first | last]):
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


@kernel()
def _best_misere_lead(player: int, held: int, second: int, third: int, safe: bool) -> int:
    top, low = HIGHEST[held], LOWEST[held]
    if player == DECLARER:
        ceiling = max(LOWEST[second], LOWEST[third])
        if low < ceiling:
            return 64 * (50 if safe else 60) + HIGHEST[held & (1 << ceiling) - 1]
        return 64 * (40 if second | third else 20) + low
    declarer, partner = (third, second) if player == 1 else (second, third)
    if not declarer:
        return 64 * 20 + low
    if max(low, LOWEST[partner]) < LOWEST[declarer]:
        return 64 * 60 + low
    return 64 * (45 if safe else 40) + (top if safe else low)


@kernel()
def _misere_discard_merit(player: int, held: int, second: int, third: int, safe: bool) -> int:
    if player == DECLARER:
        return 20 if safe else 40 + HIGHEST[held] - 2 * COUNT[held]
    declarer = third if player == 1 else second
    if not declarer:
        return 30
    return 20 if safe else 40 + LOWEST[held]


@kernel()
def _learn_for_misere(facts: Integers, row: int) -> None:
    safe = _is_safe(facts, row)
    facts[row + SAFE] = int(safe)
    for player in range(3):
        held = facts[row + HELD + player]
        if held:
            second, third = facts[row + HELD + NEXT[player]], facts[row + HELD + NEXT[NEXT[player]]]
            facts[row + MISERE_LEAD + player] = _best_misere_lead(player, held, second, third, safe)
            facts[row + MISERE_DISCARD + player] = _misere_discard_merit(player, held, second, third, safe)


@kernel("int64(int64[::1], int64, int64, int64, int64)")
def _learn(facts: Integers, declarer: int, first: int, second: int, purpose: int) -> int:
    """The row of a suit, filled in along with those of all that it can become, so that the search need never ask."""
    row = _row_of(declarer, first, second)
    if facts[row + LEARNT] & purpose:
        return row
    for player, held in enumerate((declarer, first, second)):
        facts[row + HELD + player] = held
        facts[row + CHOICES + player] = held & ~(held << 1)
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


@kernel()
def _by_merit(a: int, b: int, c: int, d: int) -> tuple[int, int, int, int]:
    if a < b:
        a, b = b, a
    if c < d:
        c, d = d, c
    if a < c:
        a, c = c, a
    if b < d:
        b, d = d, b
    return (a, c, b, d) if b < c else (a, b, c, d)


@kernel()
def _rated_lead(facts: Integers, position: int, slot: int, player: int) -> int:
    row = position >> SUIT_BITS * slot & ROW
    if position & AT_MISERE:
        lead = facts[row + MISERE_LEAD + player]
    else:
        lead = facts[row + LEAD + player]
    if not lead:
        return 0
    if position & WITH_TRUMPS:
        trumps = position >> SUIT_BITS * TRUMP_SLOT & ROW
        if player == DECLARER:
            if slot == TRUMP_SLOT:
                if facts[row + HELD + 1] | facts[row + HELD + 2]:
                    lead += 64 * 15
                else:
                    lead -= 64 * 25
            elif (facts[trumps + HELD + 1] and not facts[row + HELD + 1]) or (
                facts[trumps + HELD + 2] and not facts[row + HELD + 2]
            ):
                lead -= 64 * 20
        elif slot != TRUMP_SLOT and facts[trumps + HELD + 3 - player] and not facts[row + HELD + 3 - player]:
            lead += 64 * 25
    return lead + MOVE + 8 * slot


@kernel()
def _in_order(facts: Integers, position: int, player: int, rated: tuple[int, int, int, int]) -> int:
    """The best move of each suit by merit, and then the other moves."""
    moves = others = shift = others_shift = 0
    for best in rated:
        if not best:
            break
        slot = best >> 3 & 3
        choices = facts[(position >> SUIT_BITS * slot & ROW) + CHOICES + player]
        rank = HIGHEST[choices & (2 << (best & 7)) - 1]
        moves |= (best & 56 | rank) << shift
        shift += MOVE_BITS
        choices ^= 1 << rank
        if choices:
            width = MOVE_BITS * COUNT[choices]
            others |= (OVER[choices] | IN_SLOT[slot] & (1 << width) - 1) << others_shift
            others_shift += width
    return moves | others << shift


@kernel()
def _leads(facts: Integers, position: int, player: int) -> int:
    rated = _by_merit(
        _rated_lead(facts, position, 0, player),
        _rated_lead(facts, position, 1, player),
        _rated_lead(facts, position, 2, player),
        _rated_lead(facts, position, 3, player),
    )
    return _in_order(facts, position, player, rated)


@kernel()
def _rated_discard(facts: Integers, position: int, slot: int, player: int) -> int:
    row = position >> SUIT_BITS * slot & ROW
    held = facts[row + HELD + player]
    if not held:
        return 0
    if position & AT_MISERE:
        return 64 * facts[row + MISERE_DISCARD + player] + MOVE + 8 * slot + HIGHEST[held]
    return 64 * facts[row + DISCARD + player] + MOVE + 8 * slot + LOWEST[held]


@kernel()
def _discards(facts: Integers, position: int, player: int) -> int:
    rated = _by_merit(
        _rated_discard(facts, position, 0, player),
        _rated_discard(facts, position, 1, player),
        _rated_discard(facts, position, 2, player),
        _rated_discard(facts, position, 3, player),
    )
    return _in_order(facts, position, player, rated)


@kernel()
def _replies(facts: Integers, position: int, player: int, lead: int, best: int, winner: int, last: bool) -> int:
    """The legal moves of a player who follows, while `winner` holds the trick with `best`."""
    slot = lead >> 3 & 3
    row = position >> SUIT_BITS * slot & ROW
    choices = facts[row + CHOICES + player]
    if not choices:
        if not position & WITH_TRUMPS:
            return _discards(facts, position, player)
        choices = facts[(position >> SUIT_BITS * TRUMP_SLOT & ROW) + CHOICES + player]
        if not choices:
            return _discards(facts, position, player)
        floor = best & 7 if best >= FIRST_TRUMP and not (player and winner) else 0
        return OVER[256 * floor + choices] | IN_SLOT[TRUMP_SLOT]
    if not choices & choices - 1:
        return lead & 56 | LOWEST[choices]
    rank = best & 7
    if position & AT_MISERE:
        if player == DECLARER:
            if not last:
                rank = max(rank, LOWEST[facts[row + HELD + 1]])
        elif winner != DECLARER:
            rank = 8 if last else LOWEST[facts[row + HELD]]
        return UNDER[256 * rank + choices] | IN_SLOT[slot]
    if best >> 3 != lead >> 3:
        rank = 0
    elif last:
        if player and winner:
            rank = 0
    else:
        top = HIGHEST[facts[row + HELD + NEXT[player]]]
        if winner == DECLARER:
            if top > rank:
                rank = 0
        elif player == DECLARER:
            if top > rank and choices >> top:
                rank = top
        else:
            rank = top if top > rank else 0
    return OVER[256 * rank + choices] | IN_SLOT[slot]


# The search


@kernel()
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
        cash += facts[d + RUFFERS + leader]
        fewest, most = facts[d + SURE_TRUMPS], left - facts[d + SURE_TRUMPS + 1]
        quick = facts[a + cash] + facts[b + cash] + facts[c + cash]
    else:
        fewest, most = 0, left
        quick = facts[a + cash] + facts[b + cash] + facts[c + cash] + facts[d + cash]
    return (fewest + quick, most) if leader == DECLARER else (fewest, most - quick)


@kernel()
def _without(facts: Integers, position: int, move: int) -> int:
    shift = SUIT_BITS * (move >> 3 & 3)
    return position ^ facts[(position >> shift & ROW) + WITHOUT + (move & 7)] << shift


@kernel("boolean(int64[::1], int64[::1], int64, int64, int64, int64, int64)")
def _reaches(facts: Integers, table: Integers, position: int, leader: int, need: int, left: int, laid: int) -> bool:
    """Whether the declarer ends with at least `need` of the `left` tricks. `laid` lists moves already in this trick."""
    if need <= 0 or need > left:
        return need <= 0
    key = position | leader
    slot = key % TABLE_SLOTS * 2
    fewest, most = 0, left
    if not laid:
        if table[slot] == key:
            fewest, most = table[slot + 1] >> 4, table[slot + 1] & 15
        else:
            fewest, most = _bounds(facts, position, leader, left)
        if need <= fewest or need > most:
            return need <= fewest

    second = NEXT[leader]
    third = NEXT[second]
    misere = position & AT_MISERE != 0
    leader_wish, second_wish, third_wish = (leader == 0) != misere, (second == 0) != misere, (third == 0) != misere
    trumps = FIRST_TRUMP if position & WITH_TRUMPS else 2 * MOVE
    nothing_laid = laid & 0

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
        table[slot] = key
        table[slot + 1] = need << 4 | most if reached else fewest << 4 | need - 1
    return reached


# From real cards to a position


@kernel()
def _slot_of(suit: int, strain: int) -> int:
    """The suits are turned round until the trumps come last."""
    return suit if strain >= NO_TRUMPS else (suit + TRUMP_SLOT - strain) & 3


@kernel()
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


@kernel()
def _moves_of(trick: int, cards: int, strain: int) -> int:
    """A list of MOVE + card, as moves."""
    moves = shift = 0
    while trick >> shift:
        suit, rank = trick >> shift + 3 & 3, trick >> shift & 7
        moves |= MOVE + 8 * _slot_of(suit, strain) + COUNT[cards >> 8 * suit & (1 << rank) - 1] << shift
        shift += MOVE_BITS
    return moves


@kernel("int64(int64[::1], int64[::1], int64, int64, int64, int64, int64, int64, int64, int64)")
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
    need = 1 if strain == MISERE else (6 * left + 9) // 10
    while floor < ceiling:
        need = min(max(need, floor + 1), ceiling)
        if _reaches(facts, table, position, leader, need, left, laid):
            floor = need
        else:
            ceiling = need - 1
    return floor
