"""Counting a hand by rules of thumb. A holding is the eight bits of one suit, with the seven lowest.

The coefficients are a least-squares fit to the solver's results: `python -m tuning counting` prints them.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations
from math import exp, factorial
from statistics import NormalDist
from typing import NamedTuple, TypeAlias

from tallyhand.rules.cards import Cards, cards_in, set_of
from tallyhand.rules.preference.auction import Call
from tallyhand.rules.preference.contracts import MISERE, NO_TRUMPS, Contract
from tallyhand.rules.preference.deck import ACE, KING, OF_SUIT, QUEEN, TRICKS
from tallyhand.rules.preference.result import Result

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


# MERGED From the count of a hand to the chances of its tricks. `python -m tuning odds` fits these figures.

Chances: TypeAlias = tuple[tuple[int, float], ...]
"""Numbers of tricks, each with its chance."""


class Line(NamedTuple):
    """A straight line through what happened, and the standard deviation about it."""

    start: float
    slope: float
    spread: float

    def at(self, count: float) -> float:
        return self.start + self.slope * count


TAKEN = Line(start=0.97, slope=0.88, spread=0.86)
"""A declarer's tricks, by the count of the ten cards kept."""
KEPT = Line(start=2.32, slope=0.81, spread=0.96)
"""That count, by the count of the cards dealt."""
CAUGHT = Line(start=0.31, slope=0.71, spread=1.7)
"""The tricks of a misere, by the danger of the ten cards kept."""
KEPT_DANGER = Line(start=-0.64, slope=0.75, spread=0.91)
"""That danger, by the danger of the cards dealt."""
UNDERTRICKS = Line(start=-0.38, slope=0.3, spread=1.09)
"""The level of a contract that was bid less its tricks, by one defender's count."""
PARTNERS_WORD = 0.26
"""The tricks that the defence gains when the partner has whisted, and loses when the partner has not."""
PARTNERS_COUNT = 1.62
ALL_PASS_TRICKS = {3: (3.55, 3.47, 2.99), 4: (3.22, 3.02, 2.78, 0.98)}
"""By the number of players, from eldest on."""
TRICKS_PER_DANGER = 0.71
"""In an all-pass, for danger above the mean of the three hands."""
PASSERS_DANGER = 5.83
ALL_PASS_SHARE = 0.3
"""Of the deals of a second half."""
MADE_SHARE = 0.61
GAIN_PER_MADE = 14.7
"""The whists that declarers gain by all their contracts, without bombs, for each one that they make."""

_STEPS = 8
"""Means are rounded to this part of a trick, so that their chances can be remembered."""
_NEGLIGIBLE = 0.015
_LUCK = ((-1.22, 1 / 3), (0.0, 1 / 3), (1.22, 1 / 3))
"""A poor, a middling and a good talon, in standard deviations."""


def count_for(hand: Cards, contract: Contract, optimism: float = 0) -> float:
    """The tricks that ten cards count to, in the best strain if none is named; for misere, their danger."""
    if contract == MISERE:
        return max(0.0, danger(hand) - optimism / 2)
    return fitness(hand, contract) + contract.level + optimism


def chances(count: float, contract: Contract) -> Chances:
    """For the ten cards that a declarer keeps."""
    if contract == MISERE:
        return _rare(round(_STEPS * max(0, CAUGHT.at(count))))
    return around(TAKEN.at(count), TAKEN.spread)


def chances_of(hand: Cards, contract: Contract, optimism: float = 0) -> Chances:
    """As `chances`, but nobody doubts the top cards of a hand that can draw the trumps."""
    counted, sure = chances(count_for(hand, contract, optimism), contract), _sure_tricks(hand, contract.trump)
    fewer = sum(chance for taken, chance in counted if taken <= sure)
    return ((sure, fewer), *(each for each in counted if each[0] > sure)) if fewer else counted


def _sure_tricks(hand: Cards, trump: int | None) -> int:
    holdings = [holding(hand, suit) for suit in SUITS]
    tops = [8 - (0xFF & ~held).bit_length() for held in holdings]
    runs = [top + held.bit_count() >= 8 for top, held in zip(tops, holdings, strict=True)]
    if trump is None or not runs[trump]:
        return 0
    return sum(held.bit_count() if run else top for held, top, run in zip(holdings, tops, runs, strict=True))


def after_talon(count: float, contract: Contract) -> list[tuple[float, float]]:
    """What the count of the cards dealt may become by the exchange, with the chance of each."""
    line = KEPT_DANGER if contract == MISERE else KEPT
    return [(max(0.0, line.at(count) + luck * line.spread), chance) for luck, chance in _LUCK]


def all_pass_tricks(players: int, place: int, danger: float, others: float = PASSERS_DANGER) -> float:
    """`others` is the mean danger of the other two hands."""
    return ALL_PASS_TRICKS[players][place] + TRICKS_PER_DANGER * 2 / 3 * (danger - others)


def between(mean: float) -> Chances:
    """The whole numbers on either side of a mean."""
    below, over = divmod(max(0.0, mean), 1)
    return ((int(below), 1 - over), (int(below) + 1, over)) if over else ((int(below), 1.0),)


def around(mean: float, spread: float) -> Chances:
    return _bell(round(_STEPS * mean), spread)


def poisson(mean: float, times: int) -> float:
    return exp(-mean) * mean**times / factorial(times)


@lru_cache(maxsize=1024)
def _bell(steps: int, spread: float) -> Chances:
    below = [0.0, *(NormalDist(steps / _STEPS, spread).cdf(taken + 0.5) for taken in range(TRICKS)), 1.0]
    return _likely([below[taken + 1] - below[taken] for taken in range(TRICKS + 1)])


@lru_cache(maxsize=1024)
def _rare(steps: int) -> Chances:
    return _likely([poisson(steps / _STEPS, taken) for taken in range(TRICKS + 1)])


def _likely(by_tricks: list[float]) -> Chances:
    kept = {taken: chance for taken, chance in enumerate(by_tricks) if chance > _NEGLIGIBLE}
    return tuple((taken, chance / sum(kept.values())) for taken, chance in kept.items())


# MERGED What the expert expects of other players, by the count of their hands. `python -m tuning habits` prints it.


def likelihood(margin: float, width: float) -> float:
    """That a player acts, with this many tricks to spare. Never quite 0, as other players have other styles."""
    return 0.002 + 1 / (1 + exp(-margin / width))


class Habit(NamedTuple):
    """Half of all players act with `spare` tricks over what is asked, and 73% with a `width` more."""

    spare: float
    width: float

    def chance(self, spare: float) -> float:
        return min(1.0, likelihood(spare - self.spare, self.width))


OPENS = Habit(spare=0.04, width=0.48)
OVERCALLS = Habit(spare=0.16, width=0.31)
BIDS_MISERE = Habit(spare=-0.32, width=0.22)
RAISES = Habit(spare=0.14, width=0.3)
WHISTS = Habit(spare=-0.15, width=0.54)
THRIFT = 8
"""A discard or a strain that wastes a trick by the count is e to the power of this less likely."""
TRUST = ((0.5, 0.92, 1.66), (0.31, 1.19, 0.95))
"""A declarer knows more than the count. For a contract as bid and for a raised one, this is how much likelier a layout
is in which it fails, is just made, or has a trick to spare."""
DOUBT = 32
"""How much less surely than the policy of `ducking` the others choose in an all-pass: 8 would be as surely."""


def of_bidding(bid: Contract, is_first: bool) -> Habit:
    return BIDS_MISERE if bid == MISERE else OPENS if is_first else OVERCALLS


def bids(hand: Cards, call: Call, is_first: bool) -> float:
    """The chance that a player makes this call."""
    if call.bid is None:
        return 0.0
    return of_bidding(call.bid, is_first).chance(bidding_margin(hand, call.bid, call.no_talon))


def is_raised(result: Result) -> bool:
    """Whether the declarer could have named the same strain a level lower."""
    contract = result.contract
    return result.bid is not None and contract != MISERE and contract._replace(level=contract.level - 1) >= result.bid


def surplus(contract: Contract, taken: int) -> int:
    return (taken >= contract.level) + (taken > contract.level)


def trust(result: Result, taken: int) -> float:
    """The further weight of a layout, from the tricks that the solver gives the declarer in it before any card."""
    if result.bid is None or result.contract == MISERE:
        return 1.0
    return TRUST[is_raised(result)][surplus(result.contract, taken)]


def whisting_margin(defence: float, contract: Contract) -> float:
    return defence - max(1, contract.duty / 2)


def whists(defence: float, contract: Contract) -> float:
    """The chance that a defender of this count whists."""
    return WHISTS.chance(whisting_margin(defence, contract))
