"""Counting a hand by rules of thumb. A holding is the eight bits of one suit, with the seven lowest."""

from collections.abc import Iterable, Iterator
from itertools import combinations

from tallyhand.rules.cards import Cards, cards_in, set_of
from tallyhand.rules.preference.contracts import MISERE, NO_TRUMPS, Contract
from tallyhand.rules.preference.deck import ACE, KING, OF_SUIT, QUEEN

_HOLDINGS = range(256)
SUITS = range(4)
FROM_TALON = 1.3
"""The tricks that a bidder hopes to gain by the exchange."""
DISCARDED_DANGER = 0.9
"""The danger that a bidder of misere hopes to be rid of by it."""


def holding(hand: Cards, suit: int) -> int:
    return hand >> 8 * suit & 0xFF


def _winners_against(held: int, length: int) -> int:
    """The tricks of a suit led from the top, when one opponent has the best `length` of the missing cards."""
    theirs, won = cards_in(0xFF & ~held)[::-1][:length], 0
    for rank in reversed(cards_in(held)):
        higher = [other for other in theirs if other > rank]
        won += not higher
        if theirs:
            theirs.remove(min(higher or theirs))
    return won


def _winners(held: int) -> float:
    """Halfway between the even break and the next worse one, plus something for honours that may be well placed."""
    even = (9 - held.bit_count()) // 2
    sure = (_winners_against(held, even) + _winners_against(held, even + 1)) / 2
    return sure + 0.6 * max(0.0, _honours(held) - _winners_against(held, 8))


def _honours(held: int) -> float:
    """An ace is a trick; a guarded king or queen is one in good company, and half of one alone."""
    ace, king, queen, length = held >> ACE & 1, held >> KING & 1, held >> QUEEN & 1, held.bit_count()
    kings = king * (length > 1) * (1 if ace or queen else 0.5)
    queens = queen * (length > 2 or ace) * (1 if ace and king else 0.5 if ace or king else 0.3)
    return ace + kings + queens


def _danger(held: int) -> float:
    """The tricks that a suit may be forced to take. It is safe if its cards are no higher than 7, 9, J and K.

    Without the seven, length is a danger too: once caught, the suit runs.
    """
    gaps = [rank - 2 * place for place, rank in enumerate(cards_in(held))]
    runs = 0 if held & 1 else 0.2 * max(0, len(gaps) - 1)
    return runs + sum(min(1.0, 0.25 + 0.2 * gap) for gap in gaps if gap > 0)


_HONOURS = tuple(map(_honours, _HOLDINGS))
_WINNERS = tuple(map(_winners, _HOLDINGS))
# The defence forces out trumps before a side suit is set up, and it ruffs the top cards of a long one.
SIDE_WINNERS = tuple(0.85 * tricks for tricks in _WINNERS)
_AS_TRUMPS = tuple(0.15 * tricks + 0.45 * min(held.bit_count() - 4, 1) for held, tricks in enumerate(_WINNERS))
# With no trumps the defence runs a suit that has no stopper.
_PLAIN_WINNERS = tuple(0.88 * tricks - 0.9 * (_HONOURS[held] < 1) for held, tricks in enumerate(_WINNERS))
DANGER = tuple(map(_danger, _HOLDINGS))


def tricks(hand: Cards, strain: int) -> float:
    """What ten cards should take as declarer."""
    if strain == NO_TRUMPS:
        return _total(_PLAIN_WINNERS, hand)
    return _total(SIDE_WINNERS, hand) + _AS_TRUMPS[hand >> 8 * strain & 0xFF]


def best_tricks(hand: Cards, lowest_strain: int = 0) -> float:
    """In the best strain. Those under `lowest_strain` count a trick less, as they must be bid a level higher."""
    trumps = max(
        _AS_TRUMPS[hand & 0xFF] - (lowest_strain > 0),
        _AS_TRUMPS[hand >> 8 & 0xFF] - (lowest_strain > 1),
        _AS_TRUMPS[hand >> 16 & 0xFF] - (lowest_strain > 2),
        _AS_TRUMPS[hand >> 24] - (lowest_strain > 3),
    )
    return max(_total(SIDE_WINNERS, hand) + trumps, _total(_PLAIN_WINNERS, hand))


def bidding_margin(hand: Cards, bid: Contract, no_talon: bool = False) -> float:
    """The tricks that a hand has to spare for some contract that the bid leaves open, with the talon's help."""
    if bid == MISERE:
        return (0 if no_talon else DISCARDED_DANGER) - danger(hand)
    return best_tricks(hand, bid.strain or 0) + (0 if no_talon else FROM_TALON) - bid.level


def danger(hand: Cards) -> float:
    """What ten cards may be forced to take, at misere or in an all-pass."""
    return _total(DANGER, hand)


def defence(hand: Cards, trump: int | None) -> float:
    """What a defender should take: honours that will not be ruffed, and trumps that are long or can ruff."""
    if trump is None:
        return _total(_HONOURS, hand)
    sides = [holding(hand, suit) for suit in SUITS if suit != trump]
    trumps = holding(hand, trump)
    ruffs = min(trumps.bit_count(), sum(max(0, 2 - held.bit_count()) for held in sides))
    honours = sum(min(_HONOURS[held], 2 if held.bit_count() < 4 else 1) for held in sides)
    return honours + _HONOURS[trumps] + 0.6 * max(0, trumps.bit_count() - 2) + 0.3 * ruffs


def fitness(hand: Cards, contract: Contract) -> float:
    """The tricks that ten cards have to spare for a contract; negative if they are short."""
    if contract == MISERE:
        return -danger(hand)
    return (best_tricks(hand) if contract.strain is None else tricks(hand, contract.strain)) - contract.level


def cheapest(contracts: Iterable[Contract]) -> list[Contract]:
    """The lowest contract in each strain, and misere if it is among them."""
    lowest: dict[int | None, Contract] = {}
    for contract in contracts:
        lowest.setdefault(None if contract == MISERE else contract.strain, contract)
    return list(lowest.values())


def discards(twelve: Cards, contract: Contract) -> list[tuple[float, Cards]]:
    """The natural discards for a contract, each with the fitness of what is kept, best first."""
    return sorted(((fitness(twelve & ~pair, contract), pair) for pair in _natural(twelve, contract)), reverse=True)


def best_exchange(twelve: Cards, contracts: Iterable[Contract]) -> tuple[Contract, Cards]:
    """The contract that twelve cards suit best, at its lowest level, and the discard for it."""
    _, contract, pair = max(
        (fit + (0 if each == MISERE else 0.7 * (each.level - 6)), each, pair)
        for each in cheapest(contracts)
        for fit, pair in discards(twelve, each)[:1]
    )
    return contract, pair


def _natural(twelve: Cards, contract: Contract) -> Iterator[Cards]:
    """The lowest cards of side suits; at misere, the highest of any."""
    step = -1 if contract == MISERE else 1
    suits = [cards_in(twelve & OF_SUIT[suit])[::step][:2] for suit in SUITS if suit != contract.trump]
    yield from (set_of(cards) for cards in suits if len(cards) == 2)
    yield from (set_of(pair) for pair in combinations([cards[0] for cards in suits if cards], 2))


def _total(table: tuple[float, ...], hand: Cards) -> float:
    return table[hand & 0xFF] + table[hand >> 8 & 0xFF] + table[hand >> 16 & 0xFF] + table[hand >> 24]
