"""From the text of a record to its problems and its score."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple, TypeAlias, TypeGuard

from tallyhand.records.heading import FORMAT, GAMES
from tallyhand.records.problems import Problem
from tallyhand.records.rule_choice.overrides import NO_OVERRIDES, Overrides
from tallyhand.records.text.files import Record
from tallyhand.records.text.nodes import Mapping, Node, Scalar, plain
from tallyhand.records.text.parsing import parsable, parse, parse_tidy
from tallyhand.records.text.slips import ParseError, mended
from tallyhand.records.values.kinds import chosen, is_empty, wrong_shape
from tallyhand.records.values.numbers import written_count
from tallyhand.records.values.reader import HopefulReader, Reader, ReportedError, UnplacedError
from tallyhand.records.values.spelling import keyword, nearest, quoted

if TYPE_CHECKING:
    from tallyhand.records.preference.scored import PreferenceScore
    from tallyhand.records.scopone.scored import ScoponeScore

Score: TypeAlias = "ScoponeScore | PreferenceScore"

_CURRENT = Scalar(str(FORMAT), 0)


def is_preference(score: Score) -> "TypeGuard[PreferenceScore]":
    """Unlike `isinstance`, it needs neither game to be imported."""
    return score.rules.game == "Preference"


class Verdict(NamedTuple):
    problems: list[Problem]
    """In the order of the text."""
    partial: "Score | None"
    """All that could be made of the record. With errors its figures mean nothing, but its legal plays can be shown."""

    @property
    def failed(self) -> bool:
        return any(problem.severity == "error" for problem in self.problems)

    @property
    def score(self) -> "Score | None":
        """A record whose `expect` differs has failed, and has a score all the same."""
        return None if any(problem.withholds_score for problem in self.problems) else self.partial


def judge(record: Record, overrides: Overrides = NO_OVERRIDES, spares_unknown_keys: bool = False) -> Verdict:
    """A clean record pays neither for positions nor for mending its slips of typing: each takes another reading.

    An unknown key that is spared gets a warning, unless it is plainly a known one misspelt or out of place.
    """
    if record.root:
        return _judge_as(Reader(record, spares_unknown_keys), record.text, overrides)
    if score := _score_if_clean(record, overrides):
        return Verdict([], score)
    record = parsable(record)
    verdict = _judge_as(Reader(record, spares_unknown_keys), record.text, overrides)
    if verdict.problems and _is_worth_mending(verdict) and (text := mended(record.text)) != record.text:
        second = _judge_as(Reader(record, spares_unknown_keys), text, overrides)
        if _is_yaml(second) or not _is_yaml(verdict):
            return second
    return verdict


def _score_if_clean(record: Record, overrides: Overrides) -> "Score | None":
    if (root := parse_tidy(record)) is None:
        return None
    reader = HopefulReader(record)
    try:
        return _judge_of(_named_game(root) or _game_of(reader, root))(reader, root, overrides)
    except (UnplacedError, ReportedError):
        return None


def _named_game(root: Node) -> str | None:
    """The format can wait: the game's own form refuses any other, and the full reading then says why."""
    for key, value in root.pairs if isinstance(root, Mapping) else ():
        if isinstance(key, Scalar) and key.text == "game" and isinstance(value, Scalar) and value.text in GAMES:
            return value.text
    return None


def _is_worth_mending(verdict: Verdict) -> bool:
    """A record beyond a limit is refused at once, and not gone through again."""
    return verdict.failed and all(problem.code != "too-big" for problem in verdict.problems)


def _is_yaml(verdict: Verdict) -> bool:
    return all(problem.code != "bad-yaml" for problem in verdict.problems)


def _judge_as(reader: Reader, text: str, overrides: Overrides) -> Verdict:
    record, root, score = reader.record, None, None
    try:
        root = parse(record if text is record.text else record._replace(text=text))
        game = _game_of(reader, root)
        score = _judge_of(game)(reader, root, overrides)
    except ParseError as error:
        reader.error(Scalar("", error.start), error.code, error.message)
    except ReportedError:
        pass
    return Verdict(reader.problems and _traced(reader.problems, record, root), score)


def _traced(problems: list[Problem], record: Record, root: Node | None) -> list[Problem]:
    """In the order of the text, each with what leads back to its record."""
    number, own_id = record.number or None, _id_of(root)
    distinct = dict.fromkeys(problems)  # an anchor that is used twice has its problem twice
    return [each._replace(record=number, id=own_id) for each in sorted(distinct, key=lambda each: each[1:3])]


def _id_of(root: Node | None) -> str | int | float | None:
    for key, value in root.pairs if isinstance(root, Mapping) else ():
        if isinstance(key, Scalar) and keyword(key.text) == "id" and isinstance(value, Scalar):
            own_id: str | int | float | None = plain(value)
            return own_id
    return None


@cache
def _judge_of(game: str) -> "Callable[[Reader, Node, Overrides], Score | None]":
    """A record of one game does not pay for importing the other."""
    judge_of_game: Callable[[Reader, Node, Overrides], Score | None] = import_module(
        f"tallyhand.records.{game}.judge"
    ).judge
    return judge_of_game


def _game_of(reader: Reader, root: Node) -> str:
    """The format and the game come first, since they decide what every other key means."""
    if not isinstance(root, Mapping):
        raise wrong_shape(reader, root, "a record, which starts 'game: scopone' or 'game: preference'")
    keys = {keyword(key.text): (key, value) for key, value in reversed(root.pairs) if isinstance(key, Scalar)}
    _, version = keys.get("format", (None, _CURRENT))
    is_current = isinstance(version, Scalar) and version.text == _CURRENT.text
    if not is_current and not is_empty(reader, version) and written_count.read(reader, version).value > FORMAT:
        message = f"this record was written by a newer version of tallyhand; this one reads format {FORMAT}"
        raise reader.error(version, "newer-format", message)
    if "game" in keys:
        return chosen(reader, keys["game"][1], GAMES, "a game")
    if meant := nearest("game", keys.keys() - {"date", "name"}, 0.7):
        key = keys[meant][0]
        raise reader.error(key, "unknown-key", f"{quoted(key.text)} is not a key of a record; did you mean 'game'?")
    raise reader.error(root, "missing-key", "a record needs 'game: scopone' or 'game: preference'")
