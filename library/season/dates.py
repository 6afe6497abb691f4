"""Dates as people write them in English, Russian and Italian, and whether one falls in a period."""

import re
from calendar import monthrange
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from functools import lru_cache
from itertools import product
from typing import NamedTuple, TypeAlias

from tallyhand.records.values.spelling import folded

_MONTH_NAMES = (
    "january february march april may june july august september october november december",
    "январь февраль март апрель май июнь июль август сентябрь октябрь ноябрь декабрь",
    "января февраля марта апреля мая июня июля августа сентября октября ноября декабря",
    "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
)
_MONTHS = {
    name[:length]: number
    for names in _MONTH_NAMES
    for number, name in enumerate(names.split(), 1)
    for length in range(3, len(name) + 1)
}
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")
_LONGEST = 100
_TIME = re.compile(r"(?<![0-9])[0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:\.[0-9]+)?)?(?: ?[+-][0-9]{2}(?::?[0-9]{2})?)?")
_FIGURES = re.compile(r"[^0-9]*([0-9]+) ?([-./ ]) ?([0-9]+|[ivx]+) ?\2 ?([0-9]+)[^0-9]*")
_YEAR_FIRST = re.compile(r"([0-9]{4})(?:[-./]([0-9]{1,2})|([0-9]{2})([0-9]{2}))?")
_MONTH_FIRST = re.compile(r"([0-9]{1,2})[-./]([0-9]{4})")
_DASHES = dict.fromkeys(range(0x2010, 0x2016), "-")


class Span(NamedTuple):
    """A day, a month or a year."""

    first: date
    last: date


Readings: TypeAlias = tuple[Span, ...]
"""All that a date may mean, with the day before the month first. There are none for what is no date."""
_Parts: TypeAlias = tuple[str, int | None, int | None]
"""A year as it is written, a month and a day."""

ALWAYS: Readings = (Span(date.min, date.max),)


@lru_cache(maxsize=1024)
def readings(text: str) -> Readings:
    spans = []
    for parts in _parts(_TIME.sub(" ", folded(text).translate(_DASHES)).strip()) if len(text) <= _LONGEST else ():
        with suppress(ValueError, OverflowError):
            spans.append(_span(*parts))
    return tuple(dict.fromkeys(spans))


def as_iso(text: str) -> str:
    """As it stands, unless it is one day for certain."""
    spans = readings(text)
    return spans[0].first.isoformat() if len(spans) == 1 and spans[0].first == spans[0].last else text


def _parts(text: str) -> Iterator[_Parts]:
    numbers = re.findall("[0-9]+", text)
    months = [_MONTHS[word] for word in re.findall(r"[^\W\d_]+", text) if word in _MONTHS]
    if figures := _FIGURES.fullmatch(text):
        if not months:
            yield from _in_figures(*figures.groups())
    elif len(months) == 1 and len(numbers) == 2:
        year, day = numbers if len(numbers[0]) == 4 else reversed(numbers)
        yield year, months[0], int(day)
    elif len(months) == 1 and [len(number) for number in numbers] == [4]:
        yield numbers[0], months[0], None
    elif found := _YEAR_FIRST.fullmatch(text):
        month = found[2] or found[3]
        yield found[1], int(month) if month else None, int(found[4]) if found[4] else None
    elif found := _MONTH_FIRST.fullmatch(text):
        yield found[2], int(found[1]), None


def _in_figures(first: str, joint: str, middle: str, last: str) -> Iterator[_Parts]:
    is_roman = middle in _ROMAN
    if not is_roman and not middle.isdigit():
        return
    month = _ROMAN.index(middle) + 1 if is_roman else int(middle)
    if len(first) == 4:
        yield first, month, int(last)
        return
    yield last, month, int(first)
    # Those who write dots put the day first.
    if not is_roman and (joint != "." or month > 12):
        yield last, int(first), month
    if joint == "-" and len(last) <= 2:
        yield first, month, int(last)


def _span(written: str, month: int | None, day: int | None) -> Span:
    if len(written) not in (2, 4):
        raise ValueError(written)
    year = int(written)
    if len(written) == 2:
        year += 2000 if year < 69 else 1900
    if month is None:
        return Span(date(year, 1, 1), date(year, 12, 31))
    first, last = (1, monthrange(year, month)[1]) if day is None else (day, day)
    return Span(date(year, month, first), date(year, month, last))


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
