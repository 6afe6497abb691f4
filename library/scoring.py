"""Records for a Python program: reading, writing, scoring and checking them."""

from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from logging import getLogger
from os import PathLike, fspath
from typing import Any, Literal, TypeAlias

from tallyhand.library.games import Game
from tallyhand.library.language import speaking
from tallyhand.library.remarks import Remark
from tallyhand.library.sources import Contents, Origin, Path, record_from, records_from
from tallyhand.records.preference.scored import PreferenceScore
from tallyhand.records.problems import Problem, RecordError, empty_file
from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.records.rule_choice.presets import read_overrides
from tallyhand.records.scopone.scored import ScoponeScore
from tallyhand.records.text.files import Record, records_of
from tallyhand.records.text.folders import Search, identity_of, records_at
from tallyhand.records.text.printing import as_json, as_yaml
from tallyhand.records.verdict import Verdict, judge
from tallyhand.rules.house_rules import GameRules
from tallyhand.rules.wording import msg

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
    lang: str = "en",
) -> ScoponeScore | PreferenceScore:
    """Score a record, a game or a mapping. The keywords act as the flags of those names do, and `switches` as `--set`.

    Raises RecordError if the record has errors, and ValueError for a rule that its game does not have. If it is only
    that an `expect` differs, the error's `answer` is the score.
    """
    with speaking(lang) as language:
        record = as_record(record)
        overrides = overrides_of(preset, switches, convention, target, stake, explicit_captures)
        verdict = judge(record, overrides)
        scored = score_in(verdict, overrides)
        scored.say = language
        if verdict.failed:
            raise RecordError(verdict.problems, scored)
        return scored


def check(
    *sources: OneGame | Path,
    encoding: str | None = None,
    preset: str | None = None,
    switches: Mapping[str, object] | None = None,
    convention: str | None = None,
    target: int | None = None,
    stake: Stake | None = None,
    explicit_captures: bool = False,
    lang: str = "en",
) -> list[Problem]:
    """The errors and warnings of records, games, mappings, files and folders. Each rule applies to its own game.

    What the search of a folder passes over is logged as a warning, by the logger `tallyhand`.
    Raises OSError for a path that cannot be read, and ValueError if there is no record at all to check.
    """
    with speaking(lang) as language:
        overrides = overrides_of(preset, switches, convention, target, stake, explicit_captures)
        problems, found = [], False
        for each in records_among(sources, encoding):
            if isinstance(each, Record):
                problems += judge(each, overrides).problems
                found = True
            elif each.kind == "empty":
                problems.append(empty_file(each.origin.file))
        if not found:
            raise ValueError(msg("no record was found"))
        return language.of_problems(problems)


def overrides_of(
    preset: str | None,
    switches: Mapping[str, object] | None,
    convention: str | None,
    target: int | None,
    stake: Stake | None = None,
    explicit_captures: bool = False,
) -> Overrides:
    if not isinstance(switches, Mapping | None):
        raise TypeError(f"'switches' is a mapping such as {{'aid': 'off'}}, not a {type(switches).__name__}")
    settings = [(name, str(value)) for name, value in (switches or {}).items()]
    return read_overrides(
        preset, settings, convention, None if target is None else str(target), None if stake is None else str(stake)
    )._replace(explicit_captures=explicit_captures)


def refuse_foreign(overrides: Overrides, rules: GameRules) -> None:
    for flag in overrides.foreign_to(rules):
        raise ValueError(msg("{rule} is not a rule of this record's game", rule=flag.lstrip("-")))


def score_of(source: OneGame) -> ScoponeScore | PreferenceScore:
    """By its own rules, and whatever its `expect` says."""
    return score_in(judge(as_record(source)), Overrides())


def score_in(verdict: Verdict, overrides: Overrides) -> ScoponeScore | PreferenceScore:
    if verdict.score is None:
        raise RecordError(verdict.problems)
    refuse_foreign(overrides, verdict.score.rules)
    return verdict.score


def as_record(source: OneGame) -> Record:
    if isinstance(source, Game):
        return Record("<game>", 1, 1, dumps(source))
    if isinstance(source, Mapping):
        return record_from(source)
    if not isinstance(source, Record):
        raise TypeError(f"expected one record from load() or loads(), not a {type(source).__name__}")
    return source


def _game_of(source: OneGame) -> Game[Any, Any]:
    from tallyhand.library import preference, scopone  # only `dumps` needs the games' engines

    scored = score_of(source)
    return (scopone.Game if isinstance(scored, ScoponeScore) else preference.Game)._of(scored)


def records_among(
    sources: Iterable[OneGame | Path], encoding: str | None, once: bool = False
) -> Iterator[Record | Remark]:
    """With a remark on each path that gives none. A file may be read only `once`, however often it is named."""
    search, seen = Search(encoding), set()
    for source in sources:
        if not isinstance(source, str | PathLike):
            yield as_record(source)
            continue
        for file in search.files_under(fspath(source)):
            if once:
                if (identity := identity_of(file)) in seen:
                    yield Remark("given-again", Origin(file, 0))
                    continue
                seen.add(identity)
            records = records_at(file, encoding)
            yield next(records, Remark("empty", Origin(file, 0)))
            yield from records
    yield from (Remark("not-opened", Origin(path, 0)) for path in search.passed_over)
    for note in search.notes():
        getLogger("tallyhand").warning(note)
