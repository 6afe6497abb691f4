"""`--since` and `--until`. A date is refused only where its readings give different answers."""

import re
from typing import NamedTuple

import click

from tallyhand.cli.output import terminal
from tallyhand.library.season.dates import ALWAYS, Period, Readings, lacks_year, readings
from tallyhand.library.sources import Origin
from tallyhand.records.problems import Problem
from tallyhand.records.text.files import Record
from tallyhand.records.text.nodes import Scalar
from tallyhand.records.values.reader import Reader
from tallyhand.records.values.spelling import quoted
from tallyhand.rules.wording import either

_ADVICE = "write it like 2026-12-25 or 25 Dec 2026"
_DATE = re.compile(r"""^date *: *["']?([^"#\r\n]*)|"date"\s*:\s*"([^"]*)""", re.MULTILINE)
_GAME = re.compile(r"""^game *:|"game"\s*:""", re.MULTILINE)


class Dating(NamedTuple):
    since: str | None
    until: str | None
    period: Period

    @classmethod
    def of(cls, since: str | None, until: str | None) -> "Dating":
        period = Period(_end("--since", since), _end("--until", until))
        if period.is_empty:
            raise click.UsageError("--since is after --until")
        return cls(since, until, period)

    def holds(self, date: str, record: Record) -> bool | Problem:
        """Or why that cannot be told of this record. If a flag is to blame, it is wrong usage."""
        days = readings(date)
        if len(answers := self.period.answers(days)) == 1:
            return answers.pop()
        if not days:
            return _problem(record, date, f"{quoted(date)} {_no_date(date)}")
        if end := self.period.end_in_doubt(days):
            flag, origin = f"--{end} {getattr(self, end)}", Origin(record.file, record.number)
            message = f"{flag} may be {_meanings(getattr(self.period, end))}, which decides whether {origin} counts"
            raise click.UsageError(terminal.inert(f"{message}; {_ADVICE}"))
        message = f"{quoted(date)} may be {_meanings(days)}, which decides whether this record counts; {_ADVICE}"
        return _problem(record, date, message)

    def rules_out(self, record: Record, date: str | None) -> bool:
        """Whether a record with an error is clearly of another time. If it gave no `date`, its text is searched."""
        written = ["".join(found).rstrip("' ") for found in _DATE.findall(record.text)]
        if len(_GAME.findall(record.text)) > 1:  # records have run together
            return False
        if date is None and len(written) == 1:
            date = written[0]
        return self.period.answers(readings(date or "")) == {False}


def _end(flag: str, text: str | None) -> Readings:
    if text is None:
        return ALWAYS
    if not readings(text):
        raise click.BadParameter(f"{text!r} {_no_date(text)}", param_hint=flag)
    return readings(text)


def _no_date(text: str) -> str:
    return f"cannot be read as a date{', since the year is missing' * lacks_year(text)}; {_ADVICE}"


def _meanings(days: Readings) -> str:
    return either((str(first) if first == last else f"any day from {first} to {last}" for first, last in days))


def _problem(record: Record, date: str, message: str) -> Problem:
    """A clean record is read without positions, so the date is looked for in its text."""
    keys = [key.end() for key in re.finditer(r"""\bdate["']?\s*:\s*["']?""", record.text, re.IGNORECASE)]
    start = next((start for start in keys if record.text.startswith(date, start)), keys[0] if keys else 0)
    reader = Reader(record)
    reader.error(Scalar(date, start), "bad-value", message)
    return reader.problems[0]._replace(record=record.number)
