"""The coefficients of Preference's count of a hand: least squares on the solver's results."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from statistics import fmean

import numpy

from tallyhand.play.preference.bots import counting
from tallyhand.rules.cards import Cards
from tallyhand.rules.preference.contracts import BIDS, MISERE
from tallyhand.rules.preference.deck import TRICKS
from tuning import solved_hands
from tuning.solved_hands import Solved

CONTRACTS, MISERES = 20_000, 4_000


def tuned(contracts: int = CONTRACTS, miseres: int = MISERES) -> Iterator[tuple[str, object]]:
    """The last two are what the exchange does to the committed count, so they settle on the run after it changes."""
    played, ducked = solved_hands.contracts(contracts, "counting"), solved_hands.miseres(miseres, "counting", 10)
    low = solved_hands.miseres(miseres // 10, "counting", 2)
    trumps = [(each, each.contract.trump) for each in played if each.contract.trump is not None]
    both = _fit((_declarer(each.kept, trump), each.taken) for each, trump in trumps)
    sides = len(counting.side_terms(0))
    yield "AS_SIDE_SUIT", both[:sides]
    yield "AS_TRUMPS", both[sides:]
    plain = (each for each in played if each.contract.trump is None)
    yield "AT_NO_TRUMPS", _fit((_summed(counting.no_trump_terms, each.kept), each.taken) for each in plain)
    yield "AT_MISERE", _fit((_summed(counting.misere_terms, each.kept), each.taken) for each in ducked)
    yield "IN_DEFENCE", _fit((_defenders(each, trump), TRICKS - each.taken) for each, trump in trumps if each.taken > 4)
    yield "FROM_TALON", round(fmean(map(_gain, played)), 2)
    yield "DISCARDED_DANGER", round(fmean(map(_relief, low)), 2)


def _fit(rows: Iterable[tuple[Sequence[float], int]]) -> tuple[float, ...]:
    terms, results = (numpy.array(column, dtype=float) for column in zip(*rows, strict=True))
    return tuple(round(float(each), 2) for each in numpy.linalg.lstsq(terms, results, rcond=None)[0])


def _summed(terms: Callable[[int], Sequence[float]], hand: Cards, trump: int | None = None) -> list[float]:
    suits = (terms(counting.holding(hand, suit)) for suit in counting.SUITS if suit != trump)
    return list(map(sum, zip(*suits, strict=True)))


def _declarer(hand: Cards, trump: int) -> list[float]:
    return [*_summed(counting.side_terms, hand, trump), *counting.trump_terms(counting.holding(hand, trump))]


def _defenders(solved: Solved, trump: int) -> list[float]:
    """The solver gives only the pair's tricks."""
    first, second = (counting.defence_terms(solved.hands[solved.place - step], trump) for step in (1, 2))
    return list(map(sum, zip(first, second, strict=True)))


def _gain(solved: Solved) -> float:
    kept = solved.twelve ^ counting.best_exchange(solved.twelve, BIDS)[1]
    return counting.best_tricks(kept) - counting.best_tricks(solved.dealt)


def _relief(solved: Solved) -> float:
    return counting.danger(solved.dealt) + counting.discards(solved.twelve, MISERE)[0][0]
