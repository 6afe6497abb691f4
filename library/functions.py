"""Reading, writing, scoring and checking records."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from os import PathLike, fspath
from typing import Any, Literal, TypeAlias

from tallyhand.library.games import Game
from tallyhand.library.sources import Contents, Path, record_from, records_from
from tallyhand.records.preference.comparison import Comparison
from tallyhand.records.preference.scored import PreferenceScore
from tallyhand.records.problems import Problem, RecordError
from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.records.rule_choice.presets import read_overrides
from tallyhand.records.scopone.scored import ScoponeScore
from tallyhand.records.text.folders import Search, records_at
from tallyhand.records.text.printing import as_json, as_yaml
from tallyhand.records.text.source import Record, records_of
from tallyhand.records.verdict import judge
from tallyhand.rules.house_rules import GameRules

Stake: TypeAlias = str | float | Decimal | Fraction
OneGame: TypeAlias = Record | Game[Any, Any] | Mapping[str, Any]


def load(path: Path | Contents, *, encoding: str | None = None) -> Iterator[Record]:
    """The records of a file, read one at a time and not yet judged. Iterating raises OSError if it cannot be read.

    It also takes an open file, which it leaves open, and a file's bytes. They may be YAML, JSON, JSON Lines or a JSON
    array, gzipped or not. Damage to the file comes as a record with the number 0, which has that as its error.
    """
    if isinstance(path, str | PathLike):
        return records_at(fspath(path), encoding)
    return records_from(path, str(getattr(path, "name", "<text>")), encoding)


def loads(text: str | Contents, *, name: str = "<text>", encoding: str | None = None) -> Iterator[Record]:
    """The records in a string, in bytes or in an open file. Problems give `name` as their file."""
    return records_of(text, name) if isinstance(text, str) else records_from(text, name, encoding)


def dumps(game: OneGame, *, format: Literal["yaml", "json"] = "yaml") -> str:
    """The record of a game, as YAML or as one line of JSON. Loading it gives the same game.

    Titles, notes and `x-` keys are kept, and comments are not. Raises RecordError for a record with errors.
    """
    if format not in ("yaml", "json"):
        raise ValueError(f"the format is 'yaml' or 'json', not {format!r}")
    record = (game if isinstance(game, Game) else _game_of(game))._record()
    return as_yaml(record) if format == "yaml" else as_json(record)


def score(
    record: OneGame,
    *,
    preset: str | None = None,
    switches: Mapping[str, object] | None = None,
    convention: str | None = None,
    target: int | None = None,
    stake: Stake | None = None,
    explicit_captures: bool = False,
) -> ScoponeScore | PreferenceScore:
    """Score a record, a game or a mapping. The keywords act as the flags of those names do, and `switches` as `--set`.

    Raises RecordError if the record has errors, and ValueError for a rule that its game does not have.
    """
    record = _as_record(record)
    overrides = overrides_of(preset, switches, convention, target, stake)
    verdict = judge(record, overrides._replace(explicit_captures=explicit_captures))
    if verdict.score is None:
        raise RecordError(verdict.problems)
    refuse_foreign(overrides, verdict.score.rules)
    return verdict.score


def compare(
    record: OneGame,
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


def check(
    *sources: OneGame | Path,
    encoding: str | None = None,
    preset: str | None = None,
    switches: Mapping[str, object] | None = None,
    convention: str | None = None,
    target: int | None = None,
    stake: Stake | None = None,
    explicit_captures: bool = False,
) -> list[Problem]:
    """The errors and warnings of records, games, mappings, files and folders. Each rule applies to its own game.

    What the search of a folder passes over is logged as a warning, by the logger `tallyhand`.
    Raises OSError for a path that cannot be read, and ValueError if there is no record at all to check.
    """
    overrides = overrides_of(preset, switches, convention, target, stake)._replace(explicit_captures=explicit_captures)
    problems, found = [], False
    for source in sources:
        for record in _records(source, encoding):
            problems += judge(record, overrides).problems
            found = True
    if not found:
        raise ValueError("no record was found")
    return problems


def overrides_of(
    preset: str | None,
    switches: Mapping[str, object] | None,
    convention: str | None,
    target: int | None,
    stake: Stake | None = None,
) -> Overrides:
    if not isinstance(switches, Mapping | None):
        raise TypeError(f"'switches' is a mapping such as {{'aid': 'off'}}, not a {type(switches).__name__}")
    settings = [(name, str(value)) for name, value in (switches or {}).items()]
    return read_overrides(
        preset, settings, convention, None if target is None else str(target), None if stake is None else str(stake)
    )


def refuse_foreign(overrides: Overrides, rules: GameRules) -> None:
    for flag in overrides.foreign_to(rules):
        raise ValueError(f"{flag.lstrip('-')} is not a rule of this record's game")


def _as_record(source: OneGame) -> Record:
    if isinstance(source, Game):
        return Record("<game>", 1, 1, dumps(source))
    if isinstance(source, Mapping):
        return record_from(source)
    if not isinstance(source, Record):
        raise TypeError(f"expected one record from load() or loads(), not a {type(source).__name__}")
    return source


def _game_of(source: OneGame) -> Game[Any, Any]:
    from tallyhand.library.preference import public_game as preference
    from tallyhand.library.scopone import public_game as scopone

    scored = score(source)
    return (scopone.Game if isinstance(scored, ScoponeScore) else preference.Game)._of(scored)


def _records(source: OneGame | Path, encoding: str | None) -> Iterator[Record]:
    if not isinstance(source, str | PathLike):
        yield _as_record(source)
        return
    search = Search(encoding)
    for file in search.files_under(fspath(source)):
        yield from records_at(file, encoding)
    for note in search.notes():
        from logging import getLogger

        getLogger("tallyhand").warning(note)
