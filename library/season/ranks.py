"""Places in a table."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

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
