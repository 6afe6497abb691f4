"""The search for one line of open defence that succeeds against every hand that the declarer may hold (αμ).

A *world* is such a hand. The declarer may play any card of any world, and each card tells some worlds from the others.
Players, hands and tricks are as `search` takes them.
"""

from tallyhand.play.compiling import Integers, entry, kernel, typed_kernel
from tallyhand.play.preference.kernel import COUNT, MISERE, MOVE, MOVE_BITS, search

# The work array: how often the solver may still be asked, what is known of positions, and a stack of lists of worlds.
PATIENCE, KNOWN, ENTRIES = 0, 1, 65_521
WORLDS = KNOWN + ENTRIES
WORK_SIZE = WORLDS + 66 * 42
PRIME, OTHER_PRIME = 2**31 - 1, 2**31 - 19


@kernel
def _run(cards: int, dividers: int) -> int:
    """The lowest of these cards, and those of its suit that no divider parts from it."""
    low = cards & -cards
    above, suit = dividers & -low, 255 << 8 * ((low > 0xFF) + (low > 0xFFFF) + (low > 0xFFFFFF))
    return cards & suit & (above & -above) - 1


@kernel
def _number(bit: int) -> int:
    card = 0
    while bit > 1 << card:
        card += 1
    return card


@kernel
def _legal(hand: int, strain: int, trick: int) -> int:
    return hand & 255 << (trick & 24) or hand & 255 << 8 * strain or hand if trick else hand


@kernel
def _left(work: Integers, at: int, count: int, played: int, dividers: int) -> int:
    """List the distinct worlds after a trick, each with the lowest cards of every run. It gives how many."""
    union = found = 0
    for world in range(at, at + count):
        union |= work[world] & ~played
    for world in range(at, at + count):
        hand, cards = 0, union
        while cards:
            run = _run(cards, dividers)
            cards, held = cards ^ run, work[world] & run
            while held:
                hand, run, held = hand | run & -run, run & run - 1, held & held - 1
        work[at + count + found], other = hand, at + count
        while work[other] != hand:
            other += 1
        found += other == at + count + found
    return found


@kernel
def _key(work: Integers, at: int, count: int, first: int, second: int, rest: int) -> int:
    """Sixty-one bits of hash, and one left free for the answer."""
    one, other = (first * 48271 + second) % PRIME * 16807 + rest, (second * 69621 + first) % OTHER_PRIME * 40014 + rest
    for world in range(at, at + count):
        low, high = work[world] % PRIME, work[world] % OTHER_PRIME
        one, other = one + low * low % PRIME * low % PRIME, other + high * high % OTHER_PRIME * high % OTHER_PRIME
    return one % PRIME << 31 | other % OTHER_PRIME & ~1


@typed_kernel
def _holds(
    facts: Integers,
    table: Integers,
    work: Integers,
    at: int,
    count: int,
    first: int,
    second: int,
    strain: int,
    leader: int,
    trick: int,
    need: int,
) -> bool:
    """Of the worlds listed at `at`, in each of which the defenders could succeed if they knew it."""
    laid, top = (trick > 0) + (trick >> MOVE_BITS > 0) + (trick >> 2 * MOVE_BITS > 0), at + count
    left = COUNT[first & 255] + COUNT[first >> 8 & 255] + COUNT[first >> 16 & 255] + COUNT[first >> 24]
    if count < 2 or not 0 < need <= left or work[PATIENCE] < 0:
        return count < 2 or not 0 < need <= left
    if laid == 3:
        best, winner, played = trick & MOVE - 1, leader, 0
        for place in range(3):
            card = trick >> MOVE_BITS * place & MOVE - 1
            played |= 1 << card
            if card > best if card >> 3 == best >> 3 else card >> 3 == strain:
                best, winner = card, (leader + place) % 3
        first, second, need = first & ~played, second & ~played, need - (winner == 0)
        count = _left(work, at, count, played, first | second)
        key = _key(work, top, count, first, second, 4 * need + winner)
        slot = KNOWN + key % ENTRIES
        if work[slot] | 1 != key | 1:
            holds = _holds(facts, table, work, top, count, first, second, strain, winner, trick & 0, need)
            work[slot] = key | holds if holds or work[PATIENCE] >= 0 else 0
            return holds
        return work[slot] & 1 == 1
    player, shift, union = (leader + laid) % 3, MOVE_BITS * laid, 0
    for world in range(at, top):
        union |= work[world] if player else _legal(work[world], strain, trick)
    if player == 0:
        while union:
            bit, some, shared = union & -union, 0, -1
            union ^= bit
            for world in range(at, top):
                if _legal(work[world], strain, trick) & bit:
                    work[top + some], some, shared = work[world], some + 1, shared & work[world]
            lower = shared & bit - 1  # a card of the same run that all these worlds hold has been tried already
            while lower & lower - 1:
                lower &= lower - 1
            is_lowest = not lower or not _run(lower | bit, first | second) & bit
            after = trick | MOVE + _number(bit) << shift
            if is_lowest and not _holds(facts, table, work, top, some, first, second, strain, leader, after, need):
                return False
        return True
    cards = _legal(first if player == 1 else second, strain, trick)
    while cards:
        run = _run(cards, union | (second if player == 1 else first))
        cards, after, world = cards ^ run, trick | MOVE + _number(run & -run) << shift, at
        while world < top and beaten(facts, table, work[world], first, second, strain, leader, after, need):
            world += 1
        work[PATIENCE] -= world - at + 1
        if world == top and _holds(facts, table, work, at, count, first, second, strain, leader, after, need):
            return True
    return False


@kernel
def beaten(
    facts: Integers, table: Integers, own: int, first: int, second: int, strain: int, leader: int, trick: int, need: int
) -> bool:
    return (search(facts, table, own, first, second, strain, leader, trick, need - 1, need) == need) == (
        strain == MISERE
    )


@entry
def most(
    facts: Integers,
    table: Integers,
    work: Integers,
    worlds: Integers,
    first: int,
    second: int,
    strain: int,
    leader: int,
    trick: int,
    need: int,
    patience: int,
) -> None:
    """Strike out worlds, the last for preference, until one line succeeds in all that are left.

    To succeed is to force `need` more tricks on a misere, or to keep a contract from them.
    """
    count = 0
    for place in range(len(worlds)):
        if not beaten(facts, table, worlds[place], first, second, strain, leader, trick, need):
            worlds[place] = 0
        work[WORLDS + count], count = worlds[place], count + (worlds[place] != 0)
    work[PATIENCE] = patience
    if _holds(facts, table, work, WORLDS, count, first, second, strain, leader, trick, need):
        return
    work[PATIENCE], count = patience // 4, count & 0
    for place in range(len(worlds)):
        work[WORLDS + count] = worlds[place]
        if worlds[place] and _holds(facts, table, work, WORLDS, count + 1, first, second, strain, leader, trick, need):
            count += 1
        else:
            worlds[place] = 0
