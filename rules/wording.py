"""Small pieces of English for reasons and messages."""

from collections.abc import Iterable


def count(number: int, noun: str, plural: str = "") -> str:
    """`1 trick`, `5 tricks`."""
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def listed(words: Iterable[str], joint: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    *others, last = list(words) or ["nobody"]
    return f"{', '.join(others)} {joint} {last}" if others else last
