"""Exact sums of many figures. Adding fractions one by one would take longer than all else that a season counts."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any, TypeVar

from tallyhand.rules.preference.amounts import Points


class Sum:
    __slots__ = ("_numerators",)

    def __init__(self) -> None:
        self._numerators: dict[int, int] = {}
        """By denominator, of which a season has few."""

    def add(self, amount: Points, times: Points = 1) -> None:
        parts = amount.denominator * times.denominator
        self._numerators[parts] = self._numerators.get(parts, 0) + amount.numerator * times.numerator

    @property
    def total(self) -> Points:
        return sum(whole if parts == 1 else Fraction(whole, parts) for parts, whole in self._numerators.items())


class Ledger:
    """Each name's balance over many records, and the money of those records that have a stake."""

    def __init__(self) -> None:
        self._balance: defaultdict[str, Sum] = defaultdict(Sum)
        self._money: defaultdict[str, Sum] = defaultdict(Sum)

    def add(self, names: Iterable[str], balances: Iterable[Points], stake: Points | None) -> None:
        for name, balance in zip(names, balances, strict=True):
            self._balance[name].add(balance)
            if stake is not None:
                self._money[name].add(balance, stake)

    def has_money(self, name: str) -> bool:
        """Whether they ever played for a stake."""
        return name in self._money

    @property
    def balance(self) -> dict[str, Points]:
        return {name: each.total for name, each in self._balance.items()}

    @property
    def money(self) -> dict[str, Points]:
        return {name: self._money[name].total if self.has_money(name) else 0 for name in self._balance}


def roughly(amount: Points) -> float:
    """As `float`, in a third of the time."""
    return amount.numerator / amount.denominator


# MERGED Places in a table.

T = TypeVar("T")


def ranked(items: Iterable[T], merit: Callable[[T], Any]) -> list[tuple[int, T]]:
    """The best first. Equal figures share a rank and keep their order, and the ranks after them are skipped."""
    places: list[tuple[int, T]] = []
    rank, last = 0, None
    for figure, item in sorted(((merit(item), item) for item in items), key=lambda pair: pair[0], reverse=True):
        if figure != last:
            rank, last = len(places) + 1, figure
        places.append((rank, item))
    return places
