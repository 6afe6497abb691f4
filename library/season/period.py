"""Whether a date falls between two others, when each may have several readings."""

from datetime import date
from itertools import product
from typing import NamedTuple

from tallyhand.library.season.dates import Readings, Span

ALWAYS: Readings = (Span(date.min, date.max),)


class Period(NamedTuple):
    """Both ends belong to it."""

    since: Readings = ALWAYS
    until: Readings = ALWAYS

    @property
    def is_bounded(self) -> bool:
        return self != (ALWAYS, ALWAYS)

    @property
    def is_empty(self) -> bool:
        return all(since.first > until.last for since, until in product(self.since, self.until))

    def answers(self, days: Readings) -> set[bool]:
        """Whether the date falls in the period, by every reading of all three."""
        found = set()
        for day, since, until in product(days, self.since, self.until):
            found.add(since.first <= day.first and day.last <= until.last)
            found.add(since.first <= day.last and day.first <= until.last)
        return found

    def end_in_doubt(self, days: Readings) -> str | None:
        """The end whose own readings give different answers."""
        for end, spans in self._asdict().items():
            if len({frozenset(self._replace(**{end: (span,)}).answers(days)) for span in spans}) > 1:
                return end
        return None
