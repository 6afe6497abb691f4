"""Exact figures. They stay integers, which are many times faster, until a division leaves a remainder."""

from fractions import Fraction
from functools import lru_cache
from typing import TypeAlias

from tallyhand.rules.wording import Numeral

Points: TypeAlias = int | Fraction

_fraction = lru_cache(maxsize=1024)(Fraction)
"""The same thirds and quarters come again and again, and are slow to make."""


def divided(amount: Points, parts: int) -> Points:
    whole, remainder = divmod(amount, parts)
    return _fraction(amount, parts) if remainder else whole


def figure(amount: Points) -> str:
    """An exact figure as people write it: `12`, `2.5`, and `1/3` where no short decimal is exact."""
    if amount.denominator == 1 or 10**6 % amount.denominator:
        return str(amount)
    whole, millionths = divmod(abs(int(amount * 10**6)), 10**6)
    sign = "-" if amount < 0 else ""
    return Numeral(f"{sign}{whole}.{millionths:06}".rstrip("0"))
