"""Dates as people write them in English, Russian and Italian.

A date gives every day that it may mean, where a parser of dates would choose one.
"""

import re
from calendar import monthrange
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date
from functools import cache, lru_cache
from typing import NamedTuple, TypeAlias

from tallyhand.records.spelling import folded

_LANGUAGES = "en", "ru", "it"
_TUESDAY = 1
_MAR = re.compile(r"(?<![^\W\d_])mar(?![^\W\d_])[.,]?")
_YEARS = range(1900, 2100)
"""Four other digits, such as 2512, are a day and a month."""
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")
_LONGEST = 100
_TIME = re.compile(
    r"(?<![0-9])(?:(?:[0-9]{1,2}-)?[0-9]{1,2}(?:[:.][0-9]{2})? ?[ap]\.?m\b\.?|[0-9]{1,2}h(?:[0-9]{2})?\b"
    r"|[0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:\.[0-9]+)?)?(?: ?[+-][0-9]{2}(?::?[0-9]{2})?)?)"
    r"|\b(?:ore|alle) [0-9]{1,2}(?:[:.][0-9]{2})?$"
)
_DOTTED_TIME = re.compile(r"(?<=[ t])(?:[01]?[0-9]|2[0-3])\.[0-5][0-9]$")
_ROUND = re.compile(
    r"(?:\b(?:round|game|table|week|match|тур|раунд|игра|стол|turno|giornata|partita|tavolo)|#|№)"
    r" ?[0-9]{1,3}(?![-./]?[0-9])"
)
_WORD = re.compile(r"[^\W\d_]{2,}")
"""A lone letter, such as the T before a time, names no month or day."""
_FIGURES = re.compile(r"[^0-9]*([0-9]+) ?([-./ ]) ?([0-9]+|[ivx]+) ?\2 ?([0-9]+)[^0-9]*")
_YEAR_FIRST = re.compile(r"([0-9]{4})(?:[-./]([0-9]{1,2})|([0-9]{2})([0-9]{2}))?")
_MONTH_FIRST = re.compile(r"([0-9]{1,2})[-./]([0-9]{4})")
_DAYS_IN_FIGURES = re.compile(r"[^0-9]*([0-9]{1,2}) ?- ?([0-9]{1,2})([./])([0-9]{1,2})\3([0-9]+)[^0-9]*")
_PIECES = {
    "day": r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th|[°ºo]|-?(?:го|ое|е))?",
    "last": r"(?P<last>[0-9]{1,2})(?:st|nd|rd|th|-?(?:го|ое|е))?",
    "to": r" ?(?:[-/&]|to|and|по|и|al|e) ?",
    "_": r"[ ,./-]*(?:(?:of|the|di|del) )?",
    "year": r"(?P<year>[0-9]{4}|['’][0-9]{2})",
    "any_year": r"(?P<year>[0-9]{4}|['’][0-9]{2}|[0-9]{2}(?=\W*(?:г|года)?\W*$))",
}
_WITH_A_MONTH = [
    "[^0-9M]*" + shape.format(**_PIECES) + "[^0-9M]*"
    for shape in (
        "{day}(?:{to}{last})?{_}M{_}{any_year}",
        "{day}{_}M{to}{last}{_}M{_}{any_year}",
        "M{_}{day}(?:{to}{last})?(?![0-9]){_}{year}",
        "M{_}{day}{to}M{_}{last}(?![0-9]){_}{year}",
        "M{_}{year}",
        "{year}{_}M(?:{_}{day})?",
        "{year}{_}{day}{_}M",
    )
]
"""M stands for a month's name. Every number must have its place, or it might pass for a day or a year."""
_DASHES = dict.fromkeys(range(0x2010, 0x2016), "-")


class Span(NamedTuple):
    """A day, some days in a row, a month or a year."""

    first: date
    last: date


Readings: TypeAlias = tuple[Span, ...]
"""All that a date may mean, with the day before the month first. There are none for what is no date."""


class _Parts(NamedTuple):
    year: str
    """As it is written."""
    month: int | None = None
    day: int | None = None
    since: tuple[int, int] | None = None
    """The first month and day, if these are the last of several."""


class _Calendar(NamedTuple):
    months: dict[str, int]
    weekdays: dict[str, int]


@cache
def _calendar() -> _Calendar:
    from babel.dates import get_day_names, get_month_names  # it takes a tenth of a second, which figures do not need

    months, weekdays = dict[str, int](), {"mart": _TUESDAY}
    for language in _LANGUAGES:
        for names in (get_month_names("wide", "format", language), get_month_names("wide", "stand-alone", language)):
            months |= {name[:end].lower(): month for month, name in names.items() for end in range(3, len(name) + 1)}
        for names in (get_day_names("wide", locale=language), get_day_names("abbreviated", locale=language)):
            weekdays |= {each.lower(): day for day, name in names.items() for each in (name, name.replace("ì", "i"))}
    return _Calendar(months, {name: day for name, day in weekdays.items() if name not in months})


@lru_cache(maxsize=1024)
def readings(text: str) -> Readings:
    if len(text) > _LONGEST:
        return ()
    text = " ".join(_ROUND.sub(" ", _TIME.sub(" ", folded(text).translate(_DASHES))).split())
    weekdays = {_calendar().weekdays[word] for word in _WORD.findall(text) if word in _calendar().weekdays}
    spans = _readings(text)
    if _MAR.search(text):  # March, or the Italians' Tuesday
        rest = _MAR.sub(" ", text, count=1).strip()
        if tuesdays := tuple(each for each in _readings(rest) if each.first == each.last):
            spans, weekdays = tuesdays, {_TUESDAY}
        elif "/" in rest:
            spans += _falling_on({_TUESDAY}, _readings(rest.replace(" ", "/")))
    return _falling_on(weekdays, spans) or spans


def _readings(text: str) -> Readings:
    """With a dot, a time looks like a part of a date. It is a time only after a whole day."""
    return _spans(_parts(text)) or _spans(each for each in _parts(_DOTTED_TIME.sub("", text).strip()) if each.day)


def _falling_on(weekdays: set[int], spans: Readings) -> Readings:
    return tuple(each for each in spans if each.first == each.last and each.first.weekday() in weekdays)


@lru_cache(maxsize=1024)
def moment(text: str) -> object:
    """What two spellings of one date share, whether the day or the month comes first. A time or a round is a part."""
    days, text = readings(text), folded(text)
    ends = [(day.year, *sorted((day.month, day.day))) for day in days[0]] if days else None
    return (ends, _TIME.findall(text), _DOTTED_TIME.findall(text), _ROUND.findall(text)) if days else text


def lacks_year(text: str) -> bool:
    return not readings(text) and any(readings(f"{text.rstrip('. ')}{joint}2000") for joint in " ./-")


def first_day(days: Readings, way: int = 0) -> date:
    """For sorting, by one way of reading. What is no date comes last."""
    return days[min(way, len(days) - 1)].first if days else date.max


def as_iso(text: str) -> str:
    """As it stands, unless it is one day for certain."""
    spans = readings(text)
    return spans[0].first.isoformat() if len(spans) == 1 and spans[0].first == spans[0].last else text


def _parts(text: str) -> Iterator[_Parts]:
    names = [word for word in _WORD.findall(text) if word in _calendar().months]
    months, found = [_calendar().months[name] for name in names], _FIGURES.fullmatch(text)
    if months and found and found[2] != " " and found[3].isdigit():  # a whole date beside a month's name
        yield from (each for each in _in_figures(*found.groups()) if each.month in months)
    elif months:
        yield from _with_names(_WORD.sub(lambda word: "M" if word[0] in names else word[0], text), months)
    elif found:
        yield from _in_figures(*found.groups())
    elif found := _DAYS_IN_FIGURES.fullmatch(text):
        yield _Parts(found[5], int(found[4]), int(found[2]), since=(int(found[4]), int(found[1])))
    elif found := _YEAR_FIRST.fullmatch(text):
        month = found[2] or found[3]
        yield _Parts(found[1], int(month) if month else None, int(found[4]) if found[4] else None)
    elif found := _MONTH_FIRST.fullmatch(text):
        yield _Parts(found[2], int(found[1]))


def _with_names(text: str, months: list[int]) -> Iterator[_Parts]:
    if found := next(filter(None, (re.fullmatch(shape, text) for shape in _WITH_A_MONTH)), None):
        year, day, last = found["year"].lstrip("'’"), found.groupdict().get("day"), found.groupdict().get("last")
        if day and last:
            yield _Parts(year, months[-1], int(last), since=(months[0], int(day)))
        else:
            yield _Parts(year, months[0], int(day) if day else None)


def _in_figures(first: str, joint: str, middle: str, last: str) -> Iterator[_Parts]:
    is_roman = middle in _ROMAN
    if not is_roman and not middle.isdigit():
        return
    month = _ROMAN.index(middle) + 1 if is_roman else int(middle)
    if len(first) == 4:
        yield _Parts(first, month, int(last))
        return
    yield _Parts(last, month, int(first))
    # Those who write dots put the day first.
    if not is_roman and (joint != "." or month > 12):
        yield _Parts(last, int(first), month)
    if not is_roman and joint != "." and len(last) <= 2:
        yield _Parts(first, month, int(last))


def _spans(each_parts: Iterable[_Parts]) -> Readings:
    spans = []
    for parts in each_parts:
        with suppress(ValueError, OverflowError):
            spans.append(_span(*parts))
    return tuple(dict.fromkeys(spans))


def _span(written: str, month: int | None, day: int | None, since: tuple[int, int] | None) -> Span:
    if len(written) not in (2, 4):
        raise ValueError(written)
    year = int(written)
    if len(written) == 2:
        year += 2000 if year < 69 else 1900
    if year not in _YEARS:
        raise ValueError(written)
    if month is None:
        return Span(date(year, 1, 1), date(year, 12, 31))
    if day is None:
        return Span(date(year, month, 1), date(year, month, monthrange(year, month)[1]))
    last = date(year, month, day)
    first = date(year - (since[0] > month), *since) if since else last
    if first > last:
        raise ValueError(since)
    return Span(first, last)
