"""The functions behind `tallyhand.__all__`."""

from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from os import PathLike, fspath
from typing import TypeAlias

from tallyhand.records.preference.comparison import Comparison
from tallyhand.records.preference.scored import PreferenceScore
from tallyhand.records.problems import Problem, RecordError
from tallyhand.records.rule_choice.presets import read_overrides
from tallyhand.records.scopone.scored import ScoponeScore
from tallyhand.records.text.folders import files_under, records_at
from tallyhand.records.text.source import Record, records_of
from tallyhand.records.verdict import judge

Path: TypeAlias = str | PathLike[str]
Stake: TypeAlias = str | float | Decimal | Fraction


def load(path: Path, *, encoding: str | None = None) -> Iterator[Record]:
    """The records of a file, read one at a time and not yet judged. Iterating raises OSError if it cannot be read."""
    return records_at(fspath(path), encoding)


def loads(text: str, *, name: str = "<text>") -> Iterator[Record]:
    """The records in a string. Problems give `name` as their file."""
    return records_of(text, name)


def score(
    record: Record,
    *,
    preset: str | None = None,
    switches: Mapping[str, object] | None = None,
    convention: str | None = None,
    target: int | None = None,
    stake: Stake | None = None,
) -> ScoponeScore | PreferenceScore:
    """Score a record. The keywords act as the flags of the same names do, and `switches` as `--set`.

    Raises RecordError if the record has errors, and ValueError for a rule that its game does not have.
    """
    if not isinstance(record, Record):
        raise TypeError(f"expected one record from load() or loads(), not a {type(record).__name__}")
    overrides = read_overrides(
        preset,
        [(name, str(value)) for name, value in (switches or {}).items()],
        convention,
        None if target is None else str(target),
        None if stake is None else str(stake),
    )
    verdict = judge(record, overrides)
    if verdict.score is None:
        raise RecordError(verdict.problems)
    for flag in overrides.foreign_to(verdict.score.rules):
        raise ValueError(f"{flag.lstrip('-')} is not a rule of this record's game")
    return verdict.score


def compare(
    record: Record,
    *,
    preset: str | None = None,
    switches: Mapping[str, object] | None = None,
    target: int | None = None,
    stake: Stake | None = None,
) -> Comparison:
    """Settle a Preference record under each whist convention. Raises as `score` does, and ValueError for Scopone."""
    scored = score(record, preset=preset, switches=switches, target=target, stake=stake)
    if isinstance(scored, ScoponeScore):
        raise ValueError("whist conventions belong to Preference, and this is a record of Scopone")
    return Comparison.of(scored)


def check(*sources: Record | Path, encoding: str | None = None) -> list[Problem]:
    """The errors and warnings of records, files and folders.

    Raises OSError for a path that cannot be read, and ValueError if there is no record at all to check.
    """
    problems, found = [], False
    for source in sources:
        for record in _records(source, encoding):
            problems += judge(record).problems
            found = True
    if not found:
        raise ValueError("no record was found")
    return problems


def _records(source: Record | Path, encoding: str | None) -> Iterable[Record]:
    if isinstance(source, Record):
        return [source]
    return (record for file in files_under(fspath(source)) for record in records_at(file, encoding))
