"""One file that is being kept: each line is read against what the file holds at that moment."""

import errno
import io
import os
import re
import stat
import sys
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple, TypeVar

import click

from tallyhand.cli import options
from tallyhand.cli.output.whole_file import is_read_only
from tallyhand.library.season.dates import readings
from tallyhand.records.keeping import Kept, Step
from tallyhand.records.lines.words import IncompleteError, LineError, Question, vocabulary
from tallyhand.records.problems import Problem, RecordError
from tallyhand.records.rule_choice.overrides import Overrides, with_settings
from tallyhand.records.rule_choice.presets import PRESETS, rules_line
from tallyhand.records.text.files import MOST_BYTES, Record, decoded
from tallyhand.records.text.nodes import Mapping, Node, Quoted, Scalar, Sequence
from tallyhand.records.text.printing import as_yaml
from tallyhand.records.text.splicing import SpliceError
from tallyhand.records.values.spelling import folded, keyword
from tallyhand.records.verdict import Score, judge
from tallyhand.rules.house_rules import GameRules
from tallyhand.rules.preference.amounts import figure

# MERGED Taking turns at the files of a folder.
# MERGED A lock on a file would be lost whenever the file is replaced, by tallyhand or by an editor. Its folder stays, and the
# MERGED system lets go of the lock when a process dies.

_MOST_SECONDS = 20

if sys.platform == "win32":
    import msvcrt

    def _opened(folder: Path) -> int:
        """A folder cannot be opened here. The system deletes this file when its last user closes it."""
        return os.open(folder / ".tallyhand.lock", os.O_CREAT | os.O_RDWR | os.O_TEMPORARY)

    def _lock(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

    _BUSY = PermissionError
else:
    import fcntl

    def _opened(folder: Path) -> int:
        return os.open(folder, os.O_RDONLY | os.O_DIRECTORY)

    def _lock(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)

    _BUSY = BlockingIOError


@contextmanager
def locked_folder(folder: Path) -> Iterator[None]:
    """The wait has an end, since the holder may be a process that was stopped."""
    deadline = time.monotonic() + _MOST_SECONDS
    while (descriptor := _locked_if_free(folder)) is None:
        if time.monotonic() > deadline:
            raise OSError(errno.EBUSY, "another program has its folder locked; try again when that is done")
        time.sleep(0.002)
    try:
        yield
    finally:
        os.close(descriptor)


def flush_folder(folder: Path) -> None:
    """Puts a new name on disk. The change is made by now, so a system that cannot do this must not report a failure."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _locked_if_free(folder: Path) -> int | None:
    with suppress(_BUSY):
        descriptor = _opened(folder)
        try:
            _lock(descriptor)
        except OSError:
            os.close(descriptor)
            raise
        return descriptor
    return None


# MERGED The file of a game in progress, which is read and changed in its own encoding, and is never seen half written.

_MARK = "\ufeff"
_UNICODE = ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
_MOST_TRIES = 20
_SECONDS_TO_SAVE = 0.02
"""An editor that is saving may leave the file short, or away, for a moment."""


class KeptFileError(Exception):
    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message


class _Content(NamedTuple):
    text: str
    mark: str
    encoding: str


def read_text(path: str, encoding: str | None) -> str:
    """Without a byte-order mark, and with the file's own line ends."""
    with _explained(path):
        return _content(_bytes_of(Path(path)), encoding).text


def change(path: str, encoding: str | None, edit: Callable[[str], str]) -> str:
    """Give the file the text that `edit` makes of its own, and return that once it is on disk.

    If another program saves the file meanwhile, `edit` is called again. Others wait while it runs, so it must not ask
    the user anything.
    """
    file = Path(os.path.realpath(path))
    with _in_turn(file, path):
        for _ in range(_MOST_TRIES):
            with _explained(path):
                old = _bytes_of(file)
                if is_read_only(file):
                    raise KeptFileError("it is read-only; make it writable, or keep the score in a copy")
                content = _content(old, encoding)
            try:
                text = edit(content.text)
            except Exception:
                if _still_holds(file, old):
                    raise
            else:
                with _explained(path):
                    if _swapped(file, old, _encoded(content._replace(text=text), encoding)):
                        return text
            time.sleep(_SECONDS_TO_SAVE)
    raise KeptFileError(f"{path}: another program keeps changing it; try again when that is done")


def create(path: str, text: str, with_folders: bool = False) -> None:
    file = Path(path)
    if with_folders:
        with _explained(path):
            file.parent.mkdir(parents=True, exist_ok=True)
    with _in_turn(file, path), _explained(path):
        if os.path.lexists(file):
            raise KeptFileError("it exists already")
        with _draft(file, _encoded(_Content(text, "", "utf-8"), None), None) as draft:
            try:
                os.link(draft, file)  # unlike a rename, this never takes another file's place
            except OSError:  # which may only mean that the file system has no links
                if os.path.lexists(file):
                    raise KeptFileError("it exists already") from None
                draft.rename(file)
        flush_folder(file.parent)


@contextmanager
def _in_turn(file: Path, name: str) -> Iterator[None]:
    with ExitStack() as held:
        with _explained(name):
            held.enter_context(locked_folder(file.parent))
            _draft_of(file).unlink(missing_ok=True)  # under the lock, it can only be that of a killed run
        yield


@contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except KeptFileError as error:
        raise KeptFileError(f"{name}: {error.message}") from None
    except OSError as error:
        cause = error.strerror or str(error)
        raise KeptFileError(f"{name}: {cause[:1].lower()}{cause[1:]}") from None


def _bytes_of(file: Path) -> bytes:
    if not stat.S_ISREG(file.stat().st_mode):  # opening a pipe would wait for a writer
        raise KeptFileError("this is not a regular file; name the file of one game")
    with file.open("rb") as stream:
        data = stream.read(MOST_BYTES + 1)
    if data.startswith(b"\x1f\x8b"):
        raise KeptFileError("it is compressed; unpack it with gunzip first")
    return _within_the_limit(data)


def _within_the_limit(data: bytes) -> bytes:
    if len(data) > MOST_BYTES:
        raise KeptFileError(f"a record may hold {MOST_BYTES >> 20} MB, and no more; go on in a new file")
    return data


def _content(data: bytes, named: str | None) -> _Content:
    """The encoding is the one that gives the text which every other command reads, and the same bytes from that."""
    try:
        as_read = "".join(decoded(io.BufferedReader(io.BytesIO(data)), named))
    except (LookupError, UnicodeError):
        raise KeptFileError(f"it cannot be read in the encoding '{named}'") from None
    for encoding in (*_UNICODE, named) if named else _UNICODE:
        with suppress(UnicodeError, LookupError):
            text = data.decode(encoding)
            if text.replace("\r\n", "\n").replace("\r", "\n") == as_read and text.encode(encoding) == data:
                return _Content(text.removeprefix(_MARK), _MARK if text.startswith(_MARK) else "", encoding)
    raise KeptFileError(
        "some of its bytes are not text in the encoding read, and would not be written back the same; "
        "save it as UTF-8, or name its own, as in --encoding cp1251"
    )


def _encoded(content: _Content, named: str | None) -> bytes:
    try:
        data = _within_the_limit((content.mark + content.text).encode(content.encoding))
    except UnicodeEncodeError as error:
        lacking = error.object[error.start]
        raise KeptFileError(f"its encoding, {content.encoding}, has no {lacking!r}; save it as UTF-8") from None
    if named and _content(data, named).text != content.text:
        raise KeptFileError(f"the new text would be misread in {content.encoding}; save the file as UTF-8")
    return data


def _still_holds(file: Path, data: bytes) -> bool:
    try:
        return _bytes_of(file) == data
    except (OSError, KeptFileError):
        return False


def _swapped(file: Path, old: bytes, new: bytes) -> bool:
    """Editors take no lock, so the file is looked at again after the slow part, just before it is replaced."""
    try:
        like = file.stat()
    except FileNotFoundError:
        return False
    with _draft(file, new, like) as draft:
        if not _still_holds(file, old):
            return False
        draft.replace(file)
    flush_folder(file.parent)
    return True


def _draft_of(file: Path) -> Path:
    """Always the same for a file, and short however long its name is."""
    return file.parent / f".tallyhand-{zlib.crc32(os.fsencode(file.name)):08x}.part"


@contextmanager
def _draft(file: Path, data: bytes, like: os.stat_result | None) -> Iterator[Path]:
    draft = _draft_of(file)
    try:
        with draft.open("xb") as stream:
            if like:
                _copy_rights(like, draft)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


def _copy_rights(like: os.stat_result, draft: Path) -> None:
    """As far as this user and this file system allow."""
    if hasattr(os, "chown"):
        for owner, group in ((-1, like.st_gid), (like.st_uid, -1)):
            with suppress(OSError):
                os.chown(draft, owner, group)
    with suppress(PermissionError):
        draft.chmod(stat.S_IMODE(like.st_mode))


T = TypeVar("T")

COMMANDS = vocabulary(
    {
        "undo": "отмена отменить annulla",
        "fix": "исправить исправь correggi",
        "insert": "вставить вставь inserisci",
        "remove": "delete убрать удалить togli elimina",
        "rename": "переименовать имя rinomina",
        "set": "rule rules правило правила regola regole",
        "sheet": "лист пулька foglio",
        "settle": "роспись расписать расчёт расчет итог conti",
        "compare": "сравнить",
        "help": "? помощь справка aiuto",
        "quit": "exit выход esci",
        "target": "до traguardo",
        "stake": "ставка",
        "currency": "валюта",
        "rounding": "округление округлять",
    }
)
SHOWING = ("help", "sheet", "settle", "compare", "quit")
"""The commands that change nothing."""
_DEALER = re.compile(r"\s*(?:dealer|сдавала?|mazziere)\s+(?=[0-9]+\s+\D)", re.IGNORECASE)
_MONEY = re.compile(r"(?P<before>[^\d\s.,+-]*)\s*(?P<stake>[\d.,/]+)\s*(?P<after>\D*)")
_A_WHIST = re.compile(r"\s*(?:\b(?:за|a|per|for a)\s|/)\s*(?:вист|whist)\w*\s*$", re.IGNORECASE)
_COMMA = re.compile(r"(?<=\d),(?=\d{1,2}$)")
_NOTHING = ("none", "no", "нет", "nessuno", "nessuna")
_TWO_NAMES = re.compile(
    r'\s*(?:"([^"]+)"|(.+?))\s*(?:\s(?:to|в|на|in)\s|->|=|,)\s*"?(.+?)"?\s*|(?:"([^"]+)"|(\S+))\s+"?(.+?)"?\s*'
)
_QUESTIONS = {
    **{key: f"What is the {key}?" for key in ("target", "stake", "currency")},
    "rounding": "To which amount are payments rounded?",
    "set": "Which rule, and its value?",
    "rename": "Which name, and what should it be?",
}
_REMEMBERED = 100
_COMMAND = re.compile(r"\s*(\S*)\s*")
_NUMBER = re.compile(r"([0-9]{1,6})(?:\s+|$)")


class RecordRefusedError(Exception):
    """The line itself may be right, but the record cannot take it."""

    def __init__(self, message: str, problems: list[Problem]) -> None:
        super().__init__(message)
        self.message, self.problems = message, problems


class Done(NamedTuple):
    step: Step
    warnings: list[Problem]
    """Those that the record did not have before, and each `expect` that differs."""
    before: "Score | None"
    command: str | None
    taken_back: str
    """The earlier line that `undo` reversed, if that was a correction and no new deal."""


class _Change(NamedTuple):
    line: str
    command: str | None
    before: str
    after: str


def bare_line(text: str) -> str:
    """A line from a pipe, as it would have been typed."""
    return text.rstrip("\r\n").removeprefix("\N{BYTE ORDER MARK}")


def command_of(line: str) -> tuple[str | None, int]:
    """The command that a line starts with, if any, and where the rest of it starts."""
    if dealer := _DEALER.match(line):  # with a deal's number; with a name it is a part of a deal
        return "dealer", dealer.end()
    match = _COMMAND.match(line)
    return (COMMANDS.get(keyword(match[1])), match.end()) if match else (None, 0)


class Keeper:
    def __init__(self, file: str, encoding: str | None) -> None:
        self.file, self.encoding = file, encoding
        self.known: Kept | None = None
        self._history: list[_Change] = []

    def read(self) -> Kept:
        """Raises KeptFileError, as `do` may."""
        return self._kept(read_text(self.file, self.encoding))

    def do(self, line: str) -> Done:
        """When it returns, the change is on disk. It raises LineError or RecordRefusedError, and changes nothing."""
        line = re.sub(r"\s", " ", line)
        command, rest = command_of(line)
        is_undo = command == "undo" and not line[rest:]
        done: Done
        old: str

        def edit(text: str) -> str:
            nonlocal done, old
            done, old = self._done(self._kept(text), line, is_undo), text
            return done.step.kept.text

        new = change(self.file, self.encoding, edit)
        made = _Change(line.strip(), command, old, new)
        self.known = done.step.kept
        self._history = self._history[:-1] if is_undo else [*self._history[-_REMEMBERED:], made]
        return done

    def _done(self, before: Kept, line: str, is_undo: bool) -> Done:
        command, rest = command_of(line)
        if is_undo and self._history and self._history[-1].after == before.text and self._history[-1].command:
            step = self._judged(before, lambda: before.restore(self._history[-1].before))
            taken_back = self._history[-1].line
        else:
            step, taken_back = self._judged(before, lambda: _step(before, command, line, rest)), ""
        known = {(each.code, each.message) for each in before.verdict.problems}
        warnings = [each for each in step.kept.verdict.problems if _is_news(each, known)]
        return Done(step, warnings, before.verdict.score, command, taken_back)

    def _kept(self, text: str) -> Kept:
        if self.known is None or self.known.text != text:
            try:
                self.known = Kept(text, self.file)
            except SpliceError as error:
                raise KeptFileError(f"cannot keep {self.file}: {error.message}") from None
        return self.known

    def _judged(self, before: Kept, change: Callable[[], Step]) -> Step:
        try:
            return change()
        except SpliceError as error:
            raise KeptFileError(f"cannot change {self.file}: {error.message}") from None
        except RecordError as error:
            if before.errors:
                raise RecordRefusedError(f"{self.file} has errors; mend them first", before.errors) from None
            first = error.problems[0]
            where = f"deal {first.deal}" if first.deal else "the record"
            raise RecordRefusedError(f"nothing is changed, since {where} would be wrong: {first.message}", []) from None


def _is_news(problem: Problem, known: set[tuple[str, str]]) -> bool:
    """An `expect` that differs is told for as long as it does."""
    return problem.severity == "error" or (problem.code, problem.message) not in known


def _step(kept: Kept, command: str | None, line: str, rest: int) -> Step:
    """What stands before a part of the line is blanked, so that every word keeps its place."""
    words = line[rest:].strip()
    if command is None:
        return kept.add(line)
    if command == "undo" and not words:
        return kept.remove()
    if command in SHOWING:
        raise LineError(f"'{command}' is for the prompt of 'tallyhand keep', and stands alone")
    if not words:
        raise IncompleteError(Question(_QUESTIONS.get(command, "Which deal, by its number?")), len(line))
    if command in _QUESTIONS:
        return _marking(rest, lambda: _restated(kept, command, words))
    number = _NUMBER.match(line, rest)
    if number is None or (command in ("undo", "remove") and line[number.end() :]):
        raise LineError(f"expected a deal's number, as in '{command} 3'", rest if number is None else number.end())
    deal, said = int(number[1]), " " * number.end() + line[number.end() :]
    if command != "insert" or deal != len(kept.score.deals) + 1:
        _marking(rest, lambda: kept.place_of(deal))
    if command in ("undo", "remove"):
        return kept.remove(deal)
    if command == "dealer":
        return _marking(number.end(), lambda: kept.redeal(deal, said.strip(' "')))
    if not said.strip():
        raise IncompleteError(Question(f"What should deal {deal} be?"), len(line))
    return kept.fix(deal, said) if command == "fix" else kept.insert(deal, said)


def _restated(kept: Kept, command: str, words: str) -> Step:
    """A change to what the record says before its deals."""
    if command == "rename":
        if not (names := _TWO_NAMES.fullmatch(words)):
            raise LineError("expected two names, as in 'rename Bors Boris'")
        return kept.rename(*filter(None, names.groups()))
    if command == "set":
        from tallyhand.records.rule_choice.spoken import rule_said

        (key, rest), rules = command_of(words), kept.score.rules
        if key in ("stake", "currency", "rounding") and words[rest:]:
            return _restated(kept, key, words[rest:])
        try:
            rule = rule_said(words, rules)
        except ValueError as error:
            raise LineError(str(error)) from None
        return kept.set("target", str(rule[1])) if rule[0] == "target" else kept.set_rule(*rule)
    if keyword(words) in _NOTHING:
        return kept.set(command, None)
    stake, currency = stake_and_currency(words) if command == "stake" else (words, None)
    step = kept.set(command, stake)
    return step.kept.set("currency", currency) if currency else step


def stake_and_currency(text: str) -> tuple[str, str | None]:
    """From `0.5 ₽` or `€0.5`."""
    money = _MONEY.fullmatch(_A_WHIST.sub("", text))
    return (
        (_COMMA.sub(".", money["stake"]), (money["before"] or money["after"]).strip() or None)
        if money
        else (text, None)
    )


def _marking(place: int, act: Callable[[], T]) -> T:
    try:
        return act()
    except LineError as error:
        raise LineError(error.message, place, error.code) from None


# MERGED The text of a record before its first deal.


class Beginning(NamedTuple):
    game: str | None
    players: str | None
    whole: bool | None
    overrides: Overrides
    notation: str | None
    date: str | None
    money: tuple[tuple[str, str], ...] = ()
    """The `currency` and the `rounding`, if they were agreed."""

    @property
    def known_game(self) -> str | None:
        """A preset belongs to one game."""
        preset = self.overrides.preset
        return self.game or (preset.game.lower() if preset else None)

    @property
    def default_rules(self) -> GameRules:
        """Once the game is known."""
        return PRESETS["classic" if self.known_game == "preference" else "scopone"]

    @property
    def names(self) -> list[str]:
        return [name.strip() for name in as_typed(self.players or "").split(",") if name.strip()]

    def text(self, as_json: bool = False) -> str:
        """Raises UsageError if no record can begin so."""
        game, overrides = self.known_game, self.overrides
        if game is None or (game == "preference" and self.players is None):
            needed = "--game and --players" if game is None else "--players"
            raise click.UsageError(f"a new file needs {needed}, since there is no terminal at which to ask")
        default = self.default_rules
        options.refuse_other_game(overrides, default)
        rules = overrides.in_force(default)
        if self.whole and not getattr(rules, "halves", False):
            raise click.UsageError(f"--whole is for the game of 1971, and these rules ({rules.preset}) have no halves")
        if self.notation and game != "scopone":
            raise click.UsageError("--notation is for Scopone")
        names: list[Node] = [Quoted(name) for name in self.names]
        day = Scalar(self.date or date.today().isoformat())
        named = _lines({"game": Scalar(game), "date": day, "players": Sequence(names) if self.players else None})
        terms = {
            "notation": self.notation,
            "target": rules.target != default.target and str(rules.target),
            "stake": overrides.stake is not None and figure(overrides.stake),
            **dict(self.money),
        }
        text = named + rules_line(with_settings(rules, (("target", default.target),)))
        text += _lines({key: Scalar(value) for key, value in terms.items() if value})
        text += "first-half: []\n" if self.whole else "deals:\n"
        for problem in judge(Record("", 1, 1, text)).problems:
            raise click.UsageError(problem.message)
        if as_json:
            from tallyhand.library.functions import dumps

            return dumps(Record("", 1, 1, text), format="json") + "\n"
        return text

    def differences(self, score: Score) -> list[str]:
        """The flags that say otherwise than a record which exists."""
        overrides, rules, form = self.overrides, score.rules, score.form
        names = list(map(folded, self.names))
        differs = {
            "--game": self.game not in (None, form.game),
            "--players": names and names != list(map(folded, form.players or score.players)),
            "--notation": self.notation not in (None, form.reader.notation),
            "--whole": self.whole and "first-half" not in form.nodes,
            "--date": self.date and form.date and readings(self.date) != readings(form.date),
            "--stake": overrides.stake not in (None, getattr(score, "stake", None)),
            "the rules": overrides._replace(preset=None).in_force(rules) != rules
            or (overrides.preset and overrides.preset.preset != rules.preset),
        }
        return [flag for flag, is_other in differs.items() if is_other]


def _one_day(_context: click.Context, _parameter: click.Parameter, text: str | None) -> str | None:
    if text is not None and len(readings(text)) != 1:
        raise click.BadParameter(f"{text!r} is no date, or may be two; write it like 2026-12-25 or 25 Dec 2026")
    return text and text.strip()


date_option = click.option(
    "--date", metavar="DATE", callback=_one_day, help="For a new game: its date, if not today's."
)


def as_typed(argument: str) -> str:
    """Where the locale knows only ASCII, other letters come as the bytes of UTF-8."""
    try:
        return argument.encode(errors="surrogateescape").decode()
    except UnicodeError:
        raise click.UsageError(f"{argument!r} is not text in this locale, nor in UTF-8") from None


def _lines(keys: dict[str, Node | None]) -> str:
    return as_yaml(Mapping([(Scalar(key), value) for key, value in keys.items() if value is not None]))
