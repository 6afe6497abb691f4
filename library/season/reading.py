"""From records to the standings of a period. A record is judged and summed up in one step, which a worker can take."""

import re
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from datetime import date
from functools import partial
from itertools import product
from typing import Any, NamedTuple

from tallyhand.library.remarks import Remark
from tallyhand.library.season.dates import Readings, Span, lacks_year, readings
from tallyhand.library.season.names import Names
from tallyhand.library.season.sittings import Label, Sitting
from tallyhand.library.season.total import Total, sitting_of
from tallyhand.library.sources import Origin
from tallyhand.play.parallel import ordered_map
from tallyhand.records.problems import Problem
from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.records.spelling import quoted
from tallyhand.records.text.files import Record
from tallyhand.records.text.nodes import Scalar
from tallyhand.records.values.reader import Reader
from tallyhand.records.verdict import Score, is_preference, judge
from tallyhand.rules.house_rules import GameRules
from tallyhand.rules.wording import either, msg

_BATCH = 32
_ALWAYS: Readings = (Span(date.min, date.max),)
_ADVICE = msg("write it like 2026-12-25 or 25 Dec 2026")
_NAMELESS = msg("no 'players' are named, so North, South, East and West are ranked")
_DATE = re.compile(r"""^date *: *["']?([^"#\r\n]*)|"date"\s*:\s*"([^"]*)""", re.MULTILINE)
_GAME = re.compile(r"""^game *:|"game"\s*:""", re.MULTILINE)


class PeriodError(ValueError):
    """Its ends do not tell which records count."""


class Period:
    """Both ends belong to it. A date is refused only where its readings give different answers."""

    def __init__(self, since: str | None, until: str | None) -> None:
        self.since, self.until, self.is_bounded = since, until, bool(since or until)
        self._firsts, self._lasts = (readings(end) if end else _ALWAYS for end in (since, until))
        if all(first.first > last.last for first, last in product(self._firsts, self._lasts)):
            raise PeriodError(msg("--since is after --until"))

    def holds(self, written: str, record: Record) -> bool | Problem:
        """Or why that cannot be told of this record, unless an end of the period is to blame."""
        days, firsts, lasts = readings(written), self._firsts, self._lasts
        if len(answers := _answers(days, firsts, lasts)) == 1:
            return answers.pop()
        if not days:
            return _problem(record, written, no_date(written))
        for flag, end, each_answers in (
            ("--since", self.since, [_answers(days, (first,), lasts) for first in firsts]),
            ("--until", self.until, [_answers(days, firsts, (last,)) for last in lasts]),
        ):
            if end and any(each != answers for each in each_answers):
                raise PeriodError(
                    msg(
                        "{flag} {date} may be {days}, which decides whether {record} counts; {advice}",
                        flag=flag,
                        date=end,
                        days=_meanings(end),
                        record=Origin(record.file, record.number),
                        advice=_ADVICE,
                    )
                )
        message = msg(
            "{date} may be {days}, which decides whether this record counts; {advice}",
            date=quoted(written),
            days=_meanings(written),
            advice=_ADVICE,
        )
        return _problem(record, written, message)

    def rules_out(self, record: Record, known: "Score | None") -> bool:
        """Whether a record with an error is clearly of another time. If none of it is `known`, its text is searched."""
        if not self.is_bounded or len(_GAME.findall(record.text)) > 1:  # records may have run together
            return False
        dates = [Label.of(known).date] if known else ["".join(each).rstrip("' ") for each in _DATE.findall(record.text)]
        return len(dates) == 1 and _answers(readings(dates[0]), self._firsts, self._lasts) == {False}


def _answers(days: Readings, firsts: Readings, lasts: Readings) -> set[bool]:
    """Whether a date falls between two others, by every reading of all three."""
    found = set()
    for day, since, until in product(days, firsts, lasts):
        found.add(since.first <= day.first and day.last <= until.last)
        found.add(since.first <= day.last and day.first <= until.last)
    return found


def no_date(written: str) -> str:
    if lacks_year(written):
        return msg(
            "{date} cannot be read as a date, since the year is missing; {advice}", date=quoted(written), advice=_ADVICE
        )
    return msg("{date} cannot be read as a date; {advice}", date=quoted(written), advice=_ADVICE)


def _meanings(written: str) -> str:
    return either(
        str(first) if first == last else msg("any day from {first} to {last}", first=first, last=last)
        for first, last in readings(written)
    )


def _problem(record: Record, written: str, message: str) -> Problem:
    """A clean record is read without positions, so the date is looked for in its text."""
    keys = [key.end() for key in re.finditer(r"""\bdate["']?\s*:\s*["']?""", record.text, re.IGNORECASE)]
    start = next((start for start in keys if record.text.startswith(written, start)), keys[0] if keys else 0)
    reader = Reader(record)
    reader.error(Scalar(written, start), "bad-value", message)
    return reader.problems[0]._replace(record=record.number)


class Reading(NamedTuple):
    origin: Origin
    problems: list[Problem]
    rules: GameRules | None
    tables: list[tuple[str, ...]]
    sitting: Sitting | None = None
    """None for a record with an error."""
    matters: bool = True
    """False for one that is clearly of another time."""
    notes: tuple[str, ...] = ()
    drawn: Any = None


def read_into(
    total: Total,
    records: Iterable[Record],
    overrides: Overrides,
    period: Period,
    jobs: int,
    draw: Callable[[Score], object] | None,
) -> Generator[Reading, None, None]:
    """Each record as it is added. No score is kept, so whatever else is wanted of one is for `draw` to make."""
    work = partial(_read, overrides, Names(total.names.same), period, draw)
    with closing(ordered_map(work, records, jobs, _BATCH)) as each_reading:
        for reading in each_reading:
            yield reading
            if sitting := reading.sitting:
                total.sittings.append(sitting)
            if sitting and sitting.counts:
                total.names.meet(reading.tables, reading.origin)
                continue
            total.names.hear_of(reading.tables)
            if sitting and not sitting.label.date:
                total.remarks.append(Remark("undated", reading.origin))


def _read(
    overrides: Overrides, names: Names, period: Period, draw: Callable[[Score], object] | None, record: Record
) -> Reading:
    verdict, origin = judge(record, overrides), Origin(record.file, record.number)
    problems, known, score = verdict.problems, verdict.partial, verdict.score
    if score is None:
        rules, tables = (known.rules, [known.players]) if known else (None, [])
        return Reading(origin, problems, rules, tables, matters=not period.rules_out(record, known))
    rules, tables = score.rules, names.tables_of(score)
    if period.is_bounded:
        written = Label.of(score).date
        if isinstance(held := bool(written) and period.holds(written, record), Problem):
            return Reading(origin, [held], rules, tables)
        if not held:
            sitting = sitting_of(score, score, names)
            sitting.counts = False
            return Reading(
                origin, [each for each in problems if each.severity == "error"], rules, tables, sitting, False
            )
    if is_preference(score):
        notes = *score.hints, *score.notes
    else:
        notes = *score.notes, *[_NAMELESS] * (score.form.players is None)
    sitting = sitting_of(score, score, names, with_play=True)
    return Reading(origin, problems, rules, tables, sitting, notes=notes, drawn=draw and draw(score))
