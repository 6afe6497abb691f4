"""From the text of a record to its problems and its score."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, NamedTuple, TypeAlias, TypeGuard

from tallyhand.records.heading import FORMAT, game_kind
from tallyhand.records.problems import Problem
from tallyhand.records.rule_choice.overrides import NO_OVERRIDES, Overrides
from tallyhand.records.spelling import keyword, nearest, quoted
from tallyhand.records.text.files import Record
from tallyhand.records.text.nodes import Mapping, Node, Scalar, plain
from tallyhand.records.text.parsing import parse, parse_tidy
from tallyhand.records.text.slips import ParseError, mended
from tallyhand.records.values.kinds import is_empty, wrong_shape
from tallyhand.records.values.numbers import written_count
from tallyhand.records.values.reader import HopefulReader, Reader, ReportedError, UnplacedError
from tallyhand.rules.wording import msg

if TYPE_CHECKING:
    from tallyhand.records.preference.scored import PreferenceScore
    from tallyhand.records.scopone.scored import ScoponeScore

Score: TypeAlias = "ScoponeScore | PreferenceScore"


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


def judge(
    record: Record, overrides: Overrides = NO_OVERRIDES, spares_unknown_keys: bool = False, hushed: str = ""
) -> Verdict:
    """Clean JSON pays for no positions, and clean YAML for no mending of slips: each takes another reading.

    An unknown key that is spared gets a warning, unless it is plainly a known one misspelt or out of place. A
    warning with the `hushed` code is not worth another reading, and may be left out.
    """
    if root := parse_tidy(record):
        with suppress(UnplacedError, ReportedError):
            if score := _score(HopefulReader(record, hushed), root, overrides):
                return Verdict([], score)
    verdict = _judge_as(Reader(record, spares_unknown_keys), record, overrides)
    # A record beyond a limit is refused at once, and not gone through again.
    is_worth_mending = verdict.problems and verdict.failed and not (root or record.root or _has(verdict, "too-big"))
    if is_worth_mending and (text := mended(record.text)) != record.text:
        second = _judge_as(Reader(record, spares_unknown_keys), record._replace(text=text), overrides)
        if not _has(second, "bad-yaml") or _has(verdict, "bad-yaml"):
            return second
    return verdict


def _has(verdict: Verdict, code: str) -> bool:
    return any(problem.code == code for problem in verdict.problems)


def _judge_as(reader: Reader, record: Record, overrides: Overrides) -> Verdict:
    root, score = None, None
    try:
        root = parse(record)
        score = _score(reader, root, overrides)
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


def _score(reader: Reader, root: Node, overrides: Overrides) -> "Score | None":
    return _judge_of(_game_of(reader, root))(reader, root, overrides)


@cache
def _judge_of(game: str) -> "Callable[[Reader, Node, Overrides], Score | None]":
    """A record of one game does not pay for importing the other."""
    if game == "scopone":
        from tallyhand.records.scopone import judge as scopone

        return scopone.judge
    from tallyhand.records.preference import judge as preference

    return preference.judge


def _game_of(reader: Reader, root: Node) -> str:
    """The format and the game come first, since they decide what every other key means."""
    if not isinstance(root, Mapping):
        raise wrong_shape(reader, root, msg("a record, which starts 'game: scopone' or 'game: preference'"))
    if isinstance(reader, HopefulReader):  # the game's form refuses any other format, and the next reading says why
        for key, value in root.pairs:
            if isinstance(key, Scalar) and key.text == "game":
                return game_kind.read(reader, value)
    keys = {keyword(key.text): (key, value) for key, value in reversed(root.pairs) if isinstance(key, Scalar)}
    _, version = keys.get("format", (None, None))
    if version and not is_empty(reader, version) and written_count.read(reader, version).value > FORMAT:
        message = msg(
            "this record was written by a newer version of tallyhand; this one reads format {number}", number=FORMAT
        )
        raise reader.error(version, "newer-format", message)
    if "game" in keys:
        return game_kind.read(reader, keys["game"][1])
    if meant := nearest("game", keys.keys() - {"date", "name"}, 0.7):
        key = keys[meant][0]
        raise reader.error(
            key, "unknown-key", msg("{key} is not a key of a record; did you mean 'game'?", key=quoted(key.text))
        )
    raise reader.error(root, "missing-key", msg("a record needs 'game: scopone' or 'game: preference'"))
