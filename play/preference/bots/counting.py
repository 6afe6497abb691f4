"""Counting a hand by rules of thumb. A holding is the eight bits of one suit, with the seven lowest.

The coefficients are a least-squares fit to the solver's results: `python -m tuning counting` prints them.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations

from tallyhand.rules.cards import Cards, cards_in, set_of
from tallyhand.rules.preference.contracts import MISERE, NO_TRUMPS, Contract
from tallyhand.rules.preference.deck import ACE, KING, OF_SUIT, QUEEN

AS_SIDE_SUIT = (0.72, 0.51, 0.17, 0.42, 0.55)
AS_TRUMPS = (0.78, 0.53, -0.06, 0.63, 0.54, 0.23, -1.34, -0.59)
AT_NO_TRUMPS = (0.36, -0.11, 0.45, 0.8, 1.42, -0.35, -0.2)
AT_MISERE = (0.29, 0.51, 0.58, 1.04, 0.5)
IN_DEFENCE = (0.77, 0.9, 0.7, 0.22)
FROM_TALON = 1.38
DISCARDED_DANGER = 0.82
"""A bidder hopes to gain FROM_TALON tricks by the exchange, or at misere to be rid of DISCARDED_DANGER."""

_HOLDINGS = range(256)
SUITS = range(4)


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


def _honours(held: int) -> float:
    """An ace is a trick; a guarded king or queen is one in good company, and half of one alone."""
    ace, king, queen, length = held >> ACE & 1, held >> KING & 1, held >> QUEEN & 1, held.bit_count()
    kings = king * (length > 1) * (1 if ace or queen else 0.5)
    queens = queen * (length > 2 or ace) * (1 if ace and king else 0.5 if ace or king else 0.3)
    return ace + kings + queens


@cache
def side_terms(held: int) -> tuple[float, ...]:
    """Top tricks, long cards on an even break and on the next worse one, honours that may be well placed, the ace."""
    top, even = _winners_against(held, 8), (9 - held.bit_count()) // 2
    long_cards = (_winners_against(held, length) - top for length in (even, even + 1))
    return top, *long_cards, max(0.0, _honours(held) - top), held >> ACE


def trump_terms(held: int) -> tuple[float, ...]:
    """Length counts too, and most under four: the defence forces out trumps before a side suit is set up."""
    return *side_terms(held), held.bit_count(), max(0, 4 - held.bit_count()), 1


def no_trump_terms(held: int) -> tuple[float, ...]:
    """The defence runs a suit that has no stopper."""
    return *side_terms(held), _honours(held) < 1, 1


def misere_terms(held: int) -> tuple[float, ...]:
    """The cards that are one, two, three and more ranks above the safe 7, 9, J and K.

    Without the seven, length is a danger too: once caught, the suit runs.
    """
    gaps = [min(4, rank - 2 * place) for place, rank in enumerate(cards_in(held))]
    return *map(gaps.count, range(1, 5)), 0 if held & 1 else max(0, len(gaps) - 1)


def defence_terms(hand: Cards, trump: int) -> tuple[float, ...]:
    """Side honours that will not be ruffed, trump honours, long trumps, and ruffs."""
    sides = [holding(hand, suit) for suit in SUITS if suit != trump]
    trumps = holding(hand, trump)
    ruffs = min(trumps.bit_count(), sum(max(0, 2 - held.bit_count()) for held in sides))
    honours = sum(min(_HONOURS[held], 2 if held.bit_count() < 4 else 1) for held in sides)
    return honours, _HONOURS[trumps], max(0, trumps.bit_count() - 2), ruffs


def _weighed(terms: Sequence[float], coefficients: Sequence[float]) -> float:
    return sum(term * coefficient for term, coefficient in zip(terms, coefficients, strict=True))


def table(terms: Callable[[int], Sequence[float]], coefficients: Sequence[float]) -> tuple[float, ...]:
    return tuple(_weighed(terms(held), coefficients) for held in _HOLDINGS)


_HONOURS = tuple(map(_honours, _HOLDINGS))
_TOP_TRICKS = tuple(side_terms(held)[0] for held in _HOLDINGS)
SIDE_WINNERS = table(side_terms, AS_SIDE_SUIT)
GAIN_AS_TRUMPS = tuple(tricks - SIDE_WINNERS[held] for held, tricks in enumerate(table(trump_terms, AS_TRUMPS)))
PLAIN_WINNERS = table(no_trump_terms, AT_NO_TRUMPS)
DANGER = table(misere_terms, AT_MISERE)


def tricks(hand: Cards, strain: int) -> float:
    """What ten cards should take as declarer. Top tricks count in full once the trumps are sure to be drawn."""
    if strain == NO_TRUMPS:
        return total(PLAIN_WINNERS, hand)
    trumps = holding(hand, strain)
    cashed = total(_TOP_TRICKS, hand) if _TOP_TRICKS[trumps] == trumps.bit_count() > 4 else 0
    return max(cashed, total(SIDE_WINNERS, hand) + GAIN_AS_TRUMPS[trumps])


def best_tricks(hand: Cards, lowest_strain: int = 0) -> float:
    """In the best strain. Those under `lowest_strain` count a trick less, as they must be bid a level higher."""
    trumps = max(
        GAIN_AS_TRUMPS[hand & 0xFF] - (lowest_strain > 0),
        GAIN_AS_TRUMPS[hand >> 8 & 0xFF] - (lowest_strain > 1),
        GAIN_AS_TRUMPS[hand >> 16 & 0xFF] - (lowest_strain > 2),
        GAIN_AS_TRUMPS[hand >> 24] - (lowest_strain > 3),
    )
    return max(total(SIDE_WINNERS, hand) + trumps, total(PLAIN_WINNERS, hand))


def bidding_margin(hand: Cards, bid: Contract, no_talon: bool = False) -> float:
    """The tricks that a hand has to spare for some contract that the bid leaves open, with the talon's help."""
    if bid == MISERE:
        return (0 if no_talon else DISCARDED_DANGER) - danger(hand)
    return best_tricks(hand, bid.strain or 0) + (0 if no_talon else FROM_TALON) - bid.level


def danger(hand: Cards) -> float:
    """What ten cards may be forced to take, at misere or in an all-pass."""
    return total(DANGER, hand)


def defence(hand: Cards, trump: int | None) -> float:
    """What a defender should take."""
    if trump is None:
        return total(_HONOURS, hand)
    return _weighed(defence_terms(hand, trump), IN_DEFENCE)


def fitness(hand: Cards, contract: Contract) -> float:
    """The tricks that ten cards have to spare for a contract; negative if they are short."""
    if contract == MISERE:
        return -danger(hand)
    return (best_tricks(hand) if contract.strain is None else tricks(hand, contract.strain)) - contract.level


def same_strain(one: Contract, other: Contract) -> bool:
    """Misere has no trumps, but is a strain of its own."""
    return one.strain == other.strain and (one == MISERE) == (other == MISERE)


def cheapest(contracts: Iterable[Contract]) -> list[Contract]:
    """The lowest contract in each strain, and misere if it is among them."""
    lowest: dict[int | None, Contract] = {}
    for contract in contracts:
        lowest.setdefault(None if contract == MISERE else contract.strain, contract)
    return list(lowest.values())


def discards(twelve: Cards, contract: Contract) -> list[tuple[float, Cards]]:
    """The natural discards for a contract, each with the fitness of what is kept, best first."""
    return sorted(
        ((fitness(twelve & ~pair, contract), pair) for pair in natural_discards(twelve, contract)), reverse=True
    )


def best_exchange(twelve: Cards, contracts: Iterable[Contract]) -> tuple[Contract, Cards]:
    """The contract that twelve cards suit best, at its lowest level, and the discard for it."""
    _, contract, pair = max(
        (fit + (0 if each == MISERE else 0.7 * (each.level - 6)), each, pair)
        for each in cheapest(contracts)
        for fit, pair in discards(twelve, each)[:1]
    )
    return contract, pair


def natural_discards(twelve: Cards, contract: Contract) -> Iterator[Cards]:
    """The lowest cards of side suits; at misere, the highest of any."""
    step = -1 if contract == MISERE else 1
    suits = [cards_in(twelve & OF_SUIT[suit])[::step][:2] for suit in SUITS if suit != contract.trump]
    yield from (set_of(cards) for cards in suits if len(cards) == 2)
    yield from (set_of(pair) for pair in combinations([cards[0] for cards in suits if cards], 2))


def total(table: tuple[float, ...], hand: Cards) -> float:
    return table[hand & 0xFF] + table[hand >> 8 & 0xFF] + table[hand >> 16 & 0xFF] + table[hand >> 24]
