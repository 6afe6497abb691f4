"""The search kernel: moves, points, playouts, the guessing of hands and the exact ending.

It restates the engine's moves for speed, and the tests hold it to them. Cards and sets of cards are the engine's, so
the four cards of a value are one hexadecimal digit of a set. A move is `card << 40 | takes`. `position.py`,
`styles.py` and `worths.py` fill the arrays whose layout is given here.
"""

from math import exp

from tallyhand.play.compiling import Integers, entry, kernel, typed_kernel

# A tally is both sides' points: TALLY × side 0's + side 1's, and CAPPOTTO_TALLY × (1 + the side) for a cappotto.
TALLY = 40
CAPPOTTO_TALLY = TALLY * TALLY
TALLIES = 3 * CAPPOTTO_TALLY

# A position: the four hands, and then these. PILE is side 0's, and SWEEPS a tally.
TABLE, PILE, SWEEPS, LAST_TAKER, TURN, PLAYS_LEFT, RULES, POSITION_SIZE = range(4, 12)

# The rules: a bit for each of these, and above them the most that a napola scores, which is 0 without one.
FEWEST, LAST_CARD_SWEEP, FOUR_SUITS, NO_PRIMIERA, GRADED, REBELLO, CAPPOTTO = 1, 2, 4, 8, 16, 32, 64
ACE_TAKES_ALL, ACE_NO_SWEEP, MORE_SEVENS, NAPOLA_SHIFT = 128, 256, 512, 10

# A style: what taking each card is worth, what laying each card is worth, and then these. See `styles.Style`.
TAKING, LAYING = 0, 40
CAPTURE, SWEEP, OPEN, SWEEPER, SEVEN, SETTEBELLO, TWIN, STRANGER, WHIM, STYLE_SIZE = range(80, 90)
PLAYOUT_STYLE, EXPERT_STYLE = 0, 1
"""Our side plays out in the first style, and is read in the second. The opponents may have any but the first."""

# A guess: the opponents' style, and then a memo of how well the hands tried so far explain their holders' plays.
STYLE, MEMO, MEMO_SLOTS = 0, 1, 8191
GUESS_SIZE = MEMO + 2 * MEMO_SLOTS

# The work array: a position to play on, the random generator, subsets of the table, the moves at each depth, and
# what each final tally is worth to side 0, which is what the sides play for.
CHANCE, SUBSETS, MOVES, MOST_MOVES = POSITION_SIZE, 16, 1024, 256
WORTHS = MOVES + 42 * MOST_MOVES
WORK_SIZE = WORTHS + TALLIES

# What a move brings, for advice: its points in all, and the share of each kind of point in them.
IN_ALL, BY_SWEEPS, BY_CARDS, BY_DIAMONDS, BY_SETTEBELLO, BY_PRIMIERA, SHARES_SIZE = range(7)

DECK = (1 << 40) - 1
DIAMONDS = DECK // 15
ACES = 15
SEVENS = 15 << 24
SEVEN_OF_DIAMONDS = 1 << 24
KING_OF_DIAMONDS = 1 << 36
BEYOND = 1 << 30
"""More than any worth."""

STEPS = 8
"""Steps of the walk from one guess to the next. The first changes the style."""
LAPSES = 0.02
"""The share of plays that a player of any style is taken to make at random."""

_PRIME = (16, 12, 13, 14, 15, 18, 21, 10, 10, 10)
_ODDS = tuple(round(2**30 * exp(-shortfall / 10)) for shortfall in range(128))
"""How likely a move is beside the best one: e times less for every 10 of merit that it falls short."""


def _by_values() -> tuple[tuple[int, ...], ...]:
    """Suits do not matter on a table without equal cards, so these are looked up by its `_values`.

    They are the cards that take; those that have a choice of sums; and for each value, the values of one capture.
    """
    takers, choosers, captures = [0] * 1024, [0] * 1024, [0] * 10240
    for values in range(1, 1024):
        ranks = [rank for rank in range(10) if values >> rank & 1]
        if sum(ranks) + len(ranks) > 10:
            continue
        taker, taken = sum(ranks) + len(ranks) - 1, sum(15 << 4 * rank for rank in ranks)
        for table in range(values, 1024):
            if table & values == values and (len(ranks) == 1 or not table >> taker & 1):
                choosers[table] |= takers[table] & 15 << 4 * taker
                takers[table] |= 15 << 4 * taker
                captures[10 * table + taker] = taken
    return tuple(takers), tuple(choosers), tuple(captures)


_TAKERS, _SEVERAL_SUMS, _TAKEN = _by_values()


@kernel
def _count(cards: int) -> int:
    """Compiled, this loop is one instruction."""
    count = 0
    while cards:
        cards &= cards - 1
        count += 1
    return count


_count = int.bit_count  # type: ignore[assignment]
"""Plain Python has its own, which Numba lacks. The compiled kernels still call the one above."""


@kernel
def _lowest(cards: int) -> int:
    return _count(~cards & cards - 1)


@kernel
def _below(work: Integers, limit: int) -> int:
    """A random number, from Marsaglia's multiply-with-carry generator."""
    state = 2083801278 * (work[CHANCE] & 0xFFFFFFFF) + (work[CHANCE] >> 32)
    work[CHANCE] = state
    return (state & 0xFFFFFFFF) * limit >> 32


@kernel
def _any_of(work: Integers, cards: int) -> int:
    count = _count(cards)
    skipped = _below(work, count)
    # A loop whose length is not random is one that the processor can predict.
    for index in range(count - 1):
        cards &= cards - (index < skipped)
    return cards & -cards


@kernel
def _total(cards: int) -> int:
    total = 0
    while cards:
        total += (_lowest(cards) >> 2) + 1
        cards &= cards - 1
    return total


@kernel
def _equals(cards: int) -> int:
    """All cards of the values of these."""
    return ((cards | cards >> 1 | cards >> 2 | cards >> 3) & DIAMONDS) * 15


@kernel
def _has_equals(table: int) -> bool:
    return 4 * _count(table) > _count(_equals(table))


@kernel
def _values(table: int) -> int:
    """Ten bits, one for each value on the table."""
    bits = _equals(table) & DIAMONDS
    bits = (bits | bits >> 3) & 0x0303030303
    bits = (bits | bits >> 6) & 0x03000F000F
    return (bits | bits >> 12) & 0xFF | bits >> 24 & 0x300


@kernel
def _with_card(takers: int, card: int) -> int:
    """The cards that can take from a table once this card lies on it too."""
    shift = card & ~3
    return takers | (takers & DECK >> shift + 4) << shift + 4 | 15 << shift


@kernel
def _takers(table: int) -> int:
    """All cards of the deck that would take something from this table."""
    if not _has_equals(table):
        return _TAKERS[_values(table)]
    takers = 0
    while table:
        takers = _with_card(takers, _lowest(table))
        table &= table - 1
    return takers


@kernel
def _captures(work: Integers, end: int, hand: int, table: int, rules: int) -> int:
    """Write the captures of a hand whose cards can all take, from `end` on, and return the new end."""
    equals = _equals(table)
    cards = hand & equals
    while cards:
        card = _lowest(cards)
        cards &= cards - 1
        choices = table & 15 << (card & ~3)
        while choices:
            work[end] = card << 40 | choices & -choices
            end += 1
            choices &= choices - 1
    return _sums(work, end, hand & ~equals, table, rules) if hand & ~equals else end


@kernel
def _sums(work: Integers, end: int, hand: int, table: int, rules: int) -> int:
    reach = _equals(hand)
    for shift in (4, 8, 16, 32):
        reach |= reach >> shift
    table &= reach >> 4
    too_much = (_count(reach) >> 2) + 1 << 40
    # Every subset of the table that is worth no more than the hand's highest card, as `total << 40 | cards`.
    work[SUBSETS] = 0
    last = SUBSETS + 1
    while table:
        added = (_lowest(table) >> 2) + 1 << 40 | table & -table
        table &= table - 1
        for index in range(SUBSETS, last):
            work[last] = subset = work[index] + added
            last += subset < too_much
    for index in range(SUBSETS + 1, last):
        total, takes = work[index] >> 40, work[index] & DECK
        cards = hand & 15 << 4 * total - 4
        if rules & FEWEST:
            for other in range(SUBSETS + 1, last):
                if work[other] >> 40 == total and _count(work[other] & DECK) < _count(takes):
                    cards = 0
        while cards:
            work[end] = _lowest(cards) << 40 | takes
            end += 1
            cards &= cards - 1
    return end


@typed_kernel
def list_moves(work: Integers, start: int, hand: int, table: int, rules: int) -> int:
    """Write the legal moves from `start` on, captures first, and return where they end."""
    if rules & ACE_TAKES_ALL and not table & ACES:
        while hand & ACES:
            work[start] = _lowest(hand) << 40 | table
            start += 1
            hand &= hand - 1
    takers = _takers(table)
    end = _captures(work, start, hand & takers, table, rules)
    cards = hand & ~takers
    while cards:
        work[end] = _lowest(cards) << 40
        end += 1
        cards &= cards - 1
    return end


@kernel
def _is_barred_from_sweep(move: int, rules: int) -> bool:
    """An ace that takes no ace, where that is no sweep."""
    return rules & ACE_NO_SWEEP != 0 and move >> 40 < 4 and not move & ACES


@typed_kernel
def make_move(position: Integers, move: int) -> None:
    """What is left at the end stays on the table, for `tally` to count."""
    seat, played, takes = position[TURN], 1 << (move >> 40), move & DECK
    side, took = seat & 1, int(takes != 0)
    table = position[TABLE] ^ (takes | played * (1 - took))
    left = position[PLAYS_LEFT] - 1
    swept = (table == 0) & (left | position[RULES] & LAST_CARD_SWEEP != 0)
    if _is_barred_from_sweep(move, position[RULES]):
        swept = False
    position[seat] ^= played
    position[TABLE], position[TURN], position[PLAYS_LEFT] = table, seat + 1 & 3, left
    position[PILE] |= (played | takes) * (took > side)
    position[SWEEPS] += swept * (TALLY - (TALLY - 1) * side)
    position[LAST_TAKER] += (side - position[LAST_TAKER]) * took


@kernel
def _sign(number: int) -> int:
    return int(number > 0) - int(number < 0)


@kernel
def _primiera(pile: int, rules: int) -> int:
    total = 0
    for suit in range(4):
        best = 0
        for rank in range(10):
            best = max(best, _PRIME[rank] * (pile >> 4 * rank + suit & 1))
        if not best and rules & FOUR_SUITS:
            return 0
        if rules & GRADED and best == 10 and not pile >> 36 + suit & 1:
            best = 8 + (pile >> 32 + suit & 1)
        if best and rules & MORE_SEVENS:  # a card then outweighs any four lower ones
            best = 1 << 3 * (best - 8)
        total += best
    return total


@kernel
def _napola(pile: int, limit: int) -> int:
    run = 0
    while pile >> 4 * run & 1:
        run += 1
    return min(run, limit) if run >= 3 else 0


@kernel
def _final_pile(position: Integers) -> int:
    """Side 0's, after the last play."""
    return position[PILE] | position[TABLE] * (1 - position[LAST_TAKER])


@kernel
def _for_cards(ours: int) -> int:
    """Like the next three: 1 if the point goes to this pile, and -1 if it goes to the other."""
    return _sign(_count(ours) - 20)


@kernel
def _for_diamonds(ours: int) -> int:
    return _sign(_count(ours & DIAMONDS) - 5)


@kernel
def _for_settebello(ours: int) -> int:
    return 1 if ours & SEVEN_OF_DIAMONDS else -1


@kernel
def _for_primiera(ours: int, rules: int) -> int:
    return 0 if rules & NO_PRIMIERA else _sign(_primiera(ours, rules) - _primiera(DECK ^ ours, rules))


@kernel
def _award(lead: int) -> int:
    return TALLY * (lead > 0) + (lead < 0)


@typed_kernel
def tally(position: Integers) -> int:
    """After the last play."""
    ours, rules = _final_pile(position), position[RULES]
    points = position[SWEEPS] + _award(_for_cards(ours)) + _award(_for_diamonds(ours))
    points += _award(_for_settebello(ours)) + _award(_for_primiera(ours, rules))
    if rules >> NAPOLA_SHIFT:
        points += TALLY * _napola(ours, rules >> NAPOLA_SHIFT) + _napola(DECK ^ ours, rules >> NAPOLA_SHIFT)
    if rules & CAPPOTTO:
        points += CAPPOTTO_TALLY * ((ours & DIAMONDS == DIAMONDS) + 2 * (ours & DIAMONDS == 0))
    if rules & REBELLO:
        points += TALLY if ours & KING_OF_DIAMONDS else 1
    return points


@kernel
def _worth(work: Integers) -> int:
    return work[WORTHS + tally(work)]


@kernel
def _set_up(work: Integers, position: Integers) -> None:
    for index in range(POSITION_SIZE):
        work[index] = position[index]


@typed_kernel
def _negamax(work: Integers, alpha: int, beta: int) -> int:
    seat, left = work[TURN], work[PLAYS_LEFT]
    if not left:
        return _worth(work) * (1 - 2 * (seat & 1))
    hand, table, pile, sweeps, last_taker = work[seat], work[TABLE], work[PILE], work[SWEEPS], work[LAST_TAKER]
    start = MOVES + left * MOST_MOVES
    for index in range(start, list_moves(work, start, hand, table, work[RULES])):
        make_move(work, work[index])
        alpha = max(alpha, -_negamax(work, -beta, -alpha))
        work[seat], work[TABLE], work[PILE], work[SWEEPS], work[LAST_TAKER] = hand, table, pile, sweeps, last_taker
        work[TURN], work[PLAYS_LEFT] = seat, left
        if alpha >= beta:
            break
    return alpha


@entry
def solve(work: Integers, position: Integers, move: int, low: int, high: int) -> int:
    """What this move is worth to the mover, with best open play by all; or the bound that it does not pass."""
    _set_up(work, position)
    make_move(work, move)
    return min(high, max(low, -_negamax(work, -high, -low)))


@kernel
def _random_move(work: Integers) -> int:
    """Any legal move, evenly."""
    hand, table = work[work[TURN]], work[TABLE]
    if work[RULES] & ACE_TAKES_ALL or _has_equals(table) | (hand & _SEVERAL_SUMS[_values(table)] != 0):
        return work[MOVES + _below(work, list_moves(work, MOVES, hand, table, work[RULES]) - MOVES)]
    # Every card has one move, so the others need not be listed.
    played = _any_of(work, hand)
    card = _lowest(played)
    return card << 40 | table & _TAKEN[10 * _values(table) + (card >> 2)]


@kernel
def _redeal(work: Integers) -> None:
    end = SUBSETS
    for seat in range(4):
        cards = work[seat]
        while cards:
            work[end] = cards & -cards
            end += 1
            cards &= cards - 1
    for seat in range(4):
        hand = 0
        for _ in range(_count(work[seat])):
            index = SUBSETS + _below(work, end - SUBSETS)
            hand |= work[index]
            end -= 1
            work[index] = work[end]
        work[seat] = hand


@entry
def random_playouts(work: Integers, position: Integers, playouts: int) -> int:
    """Deal the four hands anew and play them at random, so many times; the sum of the worths to side 0."""
    total = 0
    for _ in range(playouts):
        _set_up(work, position)
        _redeal(work)
        while work[PLAYS_LEFT]:
            make_move(work, _random_move(work))
        total += _worth(work)
    return total


@kernel
def _merit(
    styles: Integers, style: int, move: int, hand: int, unseen: int, table: int, total: int, takers: int, rules: int
) -> int:
    """How much a player of this style likes a move. `total` and `takers` are the table's."""
    at, card, takes = style * STYLE_SIZE, move >> 40, move & DECK
    equals = 15 << (card & ~3)
    if takes:
        table ^= takes
        total -= (card >> 2) + 1
        takers = _takers(table)
        merit = styles[at + CAPTURE] + styles[at + TAKING + card]
        while takes:
            merit += styles[at + TAKING + _lowest(takes)]
            takes &= takes - 1
        if not table:
            return merit if _is_barred_from_sweep(move, rules) else merit + styles[at + SWEEP]
    else:
        table |= 1 << card
        total += (card >> 2) + 1
        takers = _with_card(takers, card)
        merit = styles[at + LAYING + card]
        merit += styles[at + TWIN] * (_count(hand & equals) - 1) + styles[at + STRANGER] * _count(unseen & equals)
    sweepers = _count(unseen >> 4 * min(total, 11) - 4 & 15)
    if rules & (ACE_TAKES_ALL | ACE_NO_SWEEP) == ACE_TAKES_ALL and not table & ACES:
        sweepers += _count(unseen & ACES)
    merit += styles[at + OPEN] * (sweepers > 0) + styles[at + SWEEPER] * sweepers
    sevens = takers & unseen & SEVENS
    exposed = (sevens != 0) & ((sevens | table) & SEVEN_OF_DIAMONDS != 0)
    return merit + styles[at + SEVEN] * _count(sevens) + styles[at + SETTEBELLO] * exposed


@entry
def merit_of(position: Integers, styles: Integers, style: int, move: int) -> int:
    """How much the player whose turn it is would like a move, in this style."""
    hand, table = position[position[TURN]], position[TABLE]
    unseen = (position[0] | position[1] | position[2] | position[3]) ^ hand
    return _merit(styles, style, move, hand, unseen, table, _total(table), _takers(table), position[RULES])


@kernel
def _styled_move(work: Integers, styles: Integers, style: int) -> int:
    hand, table, whim = work[work[TURN]], work[TABLE], styles[style * STYLE_SIZE + WHIM]
    if not whim:
        return _random_move(work)
    end = list_moves(work, MOVES, hand, table, work[RULES])
    if end == MOVES + 1:
        return work[MOVES]
    unseen, total, takers = (work[0] | work[1] | work[2] | work[3]) ^ hand, _total(table), _takers(table)
    best, best_merit = 0, -1 << 40
    for index in range(MOVES, end):
        move = work[index]
        merit = _merit(styles, style, move, hand, unseen, table, total, takers, work[RULES]) + _below(work, whim)
        if merit > best_merit:
            best, best_merit = move, merit
    return best


@kernel
def _playout(work: Integers, position: Integers, move: int, styles: Integers, style: int) -> int:
    """What this move is worth to the mover, if the opponents play in this style."""
    side = position[TURN] & 1
    _set_up(work, position)
    make_move(work, move)
    while work[PLAYS_LEFT]:
        make_move(work, _styled_move(work, styles, PLAYOUT_STYLE if work[TURN] & 1 == side else style))
    return _worth(work) * (1 - 2 * side)


@entry
def styled_playouts(
    work: Integers, position: Integers, styles: Integers, style: int, playouts: int, tallies: Integers
) -> int:
    """As `random_playouts`, with side 0 in the first style and side 1 in this one. Each tally is counted too."""
    total = 0
    for _ in range(playouts):
        _set_up(work, position)
        _redeal(work)
        while work[PLAYS_LEFT]:
            make_move(work, _styled_move(work, styles, style * (work[TURN] & 1)))
        tallies[tally(work)] += 1
        total += _worth(work)
    return total


@kernel
def _fit(work: Integers, position: Integers, past: Integers, seat: int, styles: Integers, style: int) -> int:
    """How likely this seat's plays were with the hand that it has in the position, in units of 2**-60.

    `past` holds the table and the move of each play. Every float operation here is exactly rounded, so the result is
    the same compiled and plain.
    """
    hand, held = position[seat], position[0] | position[1] | position[2] | position[3]
    chance = 1.0
    for number in range(len(past) // 2 - 1, seat - 1, -1):
        table, made = past[2 * number], past[2 * number + 1]
        held |= 1 << (made >> 40)
        if number & 3 != seat:
            continue
        hand |= 1 << (made >> 40)
        end = list_moves(work, MOVES, hand, table, position[RULES])
        total, takers = _total(table), _takers(table)
        best = chosen = -1 << 40
        for index in range(MOVES, end):
            move = work[index]
            work[index] = merit = _merit(styles, style, move, hand, held ^ hand, table, total, takers, position[RULES])
            best = max(best, merit)
            chosen = merit if move == made else chosen
        odds = 0
        for index in range(MOVES, end):
            odds += _ODDS[min(best - work[index], 127)]
        chance *= (1 - LAPSES) * _ODDS[min(best - chosen, 127)] / odds + LAPSES / (end - MOVES)
    return int(chance * 2.0**60) + 1


@kernel
def _known_fit(
    work: Integers, position: Integers, past: Integers, seat: int, styles: Integers, guess: Integers
) -> float:
    style = EXPERT_STYLE if seat == position[TURN] ^ 2 else guess[STYLE]
    key = (4 * style + seat + 1) << 40 | position[seat]
    slot = MEMO + 2 * (key % MEMO_SLOTS)
    if guess[slot] != key:
        guess[slot], guess[slot + 1] = key, _fit(work, position, past, seat, styles, style)
    return float(guess[slot + 1])


@entry
def wander(work: Integers, position: Integers, past: Integers, styles: Integers, guess: Integers, steps: int) -> None:
    """Walk among the hands that the others could hold and the styles that the opponents could have.

    A step changes the style or swaps two cards. By the Metropolis rule it stands if it explains the plays better,
    and otherwise by chance, so that each guess is met as often as it is likely.
    """
    me = position[TURN]
    for step in range(steps):
        offset = _below(work, 3) if step % STEPS else 2
        one, other = me + 1 + offset & 3, me + 1 + (offset + 1) % 3 & 3
        style, swap = guess[STYLE], 0
        before = _known_fit(work, position, past, one, styles, guess)
        before *= _known_fit(work, position, past, other, styles, guess)
        if not step % STEPS:
            guess[STYLE] = 1 + _below(work, len(styles) // STYLE_SIZE - 1)
        elif position[one] and position[other]:
            swap = _any_of(work, position[one]) | _any_of(work, position[other])
        position[one] ^= swap
        position[other] ^= swap
        after = _known_fit(work, position, past, one, styles, guess)
        after *= _known_fit(work, position, past, other, styles, guess)
        if _below(work, 1 << 30) * before >= after * (1 << 30):
            guess[STYLE] = style
            position[one] ^= swap
            position[other] ^= swap


@entry
def try_moves(
    work: Integers,
    position: Integers,
    past: Integers,
    styles: Integers,
    guess: Integers,
    moves: Integers,
    totals: Integers,
    guesses: int,
    exact: int,
) -> None:
    """Add to each move's total what it brings on so many new guesses. All moves meet the same hands and whims.

    The result of best open play is added too, with the weight `exact`.
    """
    for _ in range(guesses):
        wander(work, position, past, styles, guess, STEPS)
        chance = work[CHANCE]
        for index in range(len(moves)):
            work[CHANCE] = chance
            totals[index] += _playout(work, position, moves[index], styles, guess[STYLE])
            if exact:
                totals[index] += exact * solve(work, position, moves[index], -BEYOND, BEYOND)


@entry
def weigh_moves(
    work: Integers, position: Integers, styles: Integers, moves: Integers, shares: Integers, exact: bool
) -> None:
    """Add to each move's shares what it brings with these hands, if all four then play alike.

    They play out in the first style, with the same whims after every move. An `exact` result is not shared out.
    """
    chance, sign = work[CHANCE], 1 - 2 * (position[TURN] & 1)
    for index in range(len(moves)):
        at = index * SHARES_SIZE
        if exact:
            shares[at + IN_ALL] += solve(work, position, moves[index], -BEYOND, BEYOND)
            continue
        work[CHANCE] = chance
        shares[at + IN_ALL] += _playout(work, position, moves[index], styles, PLAYOUT_STYLE)
        pile = _final_pile(work)
        shares[at + BY_SWEEPS] += sign * (work[SWEEPS] // TALLY - work[SWEEPS] % TALLY)
        shares[at + BY_CARDS] += sign * _for_cards(pile)
        shares[at + BY_DIAMONDS] += sign * _for_diamonds(pile)
        shares[at + BY_SETTEBELLO] += sign * _for_settebello(pile)
        shares[at + BY_PRIMIERA] += sign * _for_primiera(pile, work[RULES])
