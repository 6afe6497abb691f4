"""Exact sums of many figures. Adding fractions one by one would take longer than all else that a season counts."""

from fractions import Fraction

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


def roughly(amount: Points) -> float:
    """As `float`, in a third of the time."""
    return amount.numerator / amount.denominator
