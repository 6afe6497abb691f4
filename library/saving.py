"""Files are written whole or not at all. That of a game in progress is changed in turns, and in its own encoding."""

import io
import os
import stat
import sys
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple, TextIO, TypeVar

from tallyhand.records.text.files import decoded
from tallyhand.records.text.folders import JSON_LINES, is_named
from tallyhand.records.text.nodes import MOST_BYTES
from tallyhand.rules.wording import cause_of, msg

T = TypeVar("T")

_MARK = "\N{BYTE ORDER MARK}"
_UNICODE = ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
_SECONDS_TO_WAIT = 20
"""For a turn. The wait has an end, since the holder may be a process that was stopped."""
_MOST_TRIES, _SECONDS_TO_SAVE = 20, 0.02
"""An editor that is saving may leave the file short, or away, for a moment."""
_SECONDS_IN_USE = 5 if sys.platform == "win32" else 0
"""Windows refuses a file that another program has open, as a virus scanner or a sync client has for a moment."""


class KeptFileError(Exception):
    """The file cannot be read or changed, and is as it was."""


class _UnfitError(Exception):
    """The cause of a KeptFileError, without the file's name."""


class _OvertakenError(Exception):
    """Another program has saved the file since it was read."""


class _Content(NamedTuple):
    text: str
    mark: str = ""
    encoding: str = "utf-8"


def wants_json(name: str) -> bool:
    return is_named(name, (".json", *JSON_LINES))


def state_folder() -> Path:
    """Where the system has programs keep what is no document of the user's."""
    home = os.environ.get("XDG_STATE_HOME") or os.environ.get("LOCALAPPDATA") or os.path.expanduser("~/.local/state")  # noqa: PTH111
    return Path(home, "tallyhand")


def is_read_only(file: Path) -> bool:
    """Replacing a file asks only for the right to its folder."""
    return not (file.stat().st_mode & 0o222 and os.access(file, os.W_OK))


@contextmanager
def replacing(file: Path, last_check: Callable[[], object], draft: Path | None = None) -> Iterator[TextIO]:
    """What is written goes to a draft, which takes the file's place unless the block or the `last_check` raises."""
    draft = draft or file.with_name(f".tallyhand-{os.urandom(6).hex()}.part")

    def take_its_place() -> None:
        with suppress(FileNotFoundError):
            file.rename(file)  # fails while it is in use; its holder might else save between the check and the change
        last_check()
        draft.replace(file)

    try:
        with draft.open("x", encoding="utf-8", newline="\n") as stream:
            with suppress(FileNotFoundError):
                _copy_rights(file.stat(), draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        _once_free(take_its_place)
    finally:
        with suppress(OSError):
            draft.unlink()
    # The change is made by now, so a system that cannot put the new name on disk must not report a failure.
    with suppress(OSError), _opened(file.parent) as folder:
        os.fsync(folder)


def read_text(path: str, encoding: str | None) -> str:
    """Without a byte-order mark, and with the file's own line ends."""
    with _explained(path):
        return _content(_bytes_of(Path(path)), encoding).text


def create(path: str, text: str, replaces: bool = False, with_folders: bool = False) -> None:
    file = Path(os.path.realpath(path) if replaces else path)
    with _explained(path):
        if with_folders:
            file.parent.mkdir(parents=True, exist_ok=True)
        with _turn_at(file) as draft, replacing(file, partial(_must_be_free, file, replaces), draft) as stream:
            stream.buffer.write(_encoded(_Content(text), None))


def change(path: str, encoding: str | None, edit: Callable[[str], T], text_of: Callable[[T], str] = str) -> T:
    """Give the file the text of what `edit` makes of its own, and return that once it is on disk.

    If another program saves the file meanwhile, `edit` is called again. Others wait while it runs, so it must not ask
    the user anything.
    """
    file = Path(os.path.realpath(path))
    with _explained(path), _turn_at(file) as draft:
        for _ in range(_MOST_TRIES):
            old = _bytes_of(file)
            if is_read_only(file):
                raise _UnfitError(msg("it is read-only; make it writable, or keep the score in a copy"))
            content = _content(old, encoding)
            with suppress(_OvertakenError):
                try:
                    made = edit(content.text)
                except Exception:
                    _must_still_hold(file, old)
                    raise
                with replacing(file, partial(_must_still_hold, file, old), draft) as stream:
                    stream.buffer.write(_encoded(content._replace(text=text_of(made)), encoding))
                return made
            time.sleep(_SECONDS_TO_SAVE)
        raise _UnfitError(msg("another program keeps changing it; try again when that is done"))


def _once_free(action: Callable[[], T]) -> T:
    deadline = time.monotonic() + _SECONDS_IN_USE
    while time.monotonic() < deadline:
        with suppress(PermissionError):
            return action()
        time.sleep(_SECONDS_TO_SAVE)
    return action()


@contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except _UnfitError as error:
        raise KeptFileError(msg("{file}: {cause}", file=name, cause=str(error))) from None
    except OSError as error:
        raise KeptFileError(msg("{file}: {cause}", file=name, cause=cause_of(error))) from None


@contextmanager
def _turn_at(file: Path) -> Iterator[Path]:
    """Gives the place for a draft. The lock is on the folder, which stays when the file is replaced."""
    from filelock import FileLock, Timeout, lock_descriptor  # a command that only draws or logs does without it

    with ExitStack() as held:
        try:
            if sys.platform == "win32":  # a folder cannot be opened there, and a lock's file goes with the lock
                file.parent.stat()  # the lock would make a folder that is not there
                held.enter_context(FileLock(file.with_name(".tallyhand.lock"), _SECONDS_TO_WAIT))
            else:
                folder, deadline = held.enter_context(_opened(file.parent)), time.monotonic() + _SECONDS_TO_WAIT
                while not lock_descriptor(folder, blocking=False):
                    if time.monotonic() > deadline:
                        raise Timeout(str(file))
                    time.sleep(0.002)
        except Timeout:
            raise _UnfitError(msg("another program has its folder locked; try again when that is done")) from None
        draft = file.parent / f".tallyhand-{zlib.crc32(os.fsencode(file.name)):08x}.part"
        draft.unlink(missing_ok=True)  # under the lock, it can only be that of a killed run
        yield draft


@contextmanager
def _opened(folder: Path) -> Iterator[int]:
    descriptor = os.open(f"{folder}/", os.O_RDONLY)  # with the slash, nothing but a folder opens
    try:
        yield descriptor
    finally:
        os.close(descriptor)


def _must_be_free(file: Path, replaces: bool) -> None:
    if os.path.lexists(file) and not replaces:
        raise _UnfitError(msg("it exists already"))


def _must_still_hold(file: Path, data: bytes) -> None:
    """Editors take no lock."""
    with suppress(OSError, _UnfitError):
        if _bytes_of(file) == data:
            return
    raise _OvertakenError


def _copy_rights(like: os.stat_result, draft: Path) -> None:
    """As far as this user and this file system allow."""
    if sys.platform != "win32":
        for owner, group in ((-1, like.st_gid), (like.st_uid, -1)):
            with suppress(OSError):
                os.chown(draft, owner, group)
    with suppress(PermissionError):
        draft.chmod(stat.S_IMODE(like.st_mode))


def _bytes_of(file: Path) -> bytes:
    if not stat.S_ISREG(file.stat().st_mode):  # opening a pipe would wait for a writer
        raise _UnfitError(msg("this is not a regular file; name the file of one game"))
    with _once_free(lambda: file.open("rb")) as stream:
        data = stream.read(MOST_BYTES + 1)
    if data.startswith(b"\x1f\x8b"):
        raise _UnfitError(msg("it is compressed; unpack it with gunzip first"))
    return _within_the_limit(data)


def _within_the_limit(data: bytes) -> bytes:
    if len(data) > MOST_BYTES:
        raise _UnfitError(msg("a record may hold {size} MB, and no more; go on in a new file", size=MOST_BYTES >> 20))
    return data


def _content(data: bytes, named: str | None) -> _Content:
    """The encoding is the one that gives the text which every other command reads, and the same bytes from that."""
    try:
        as_read = "".join(decoded(io.BufferedReader(io.BytesIO(data)), named))
    except (LookupError, UnicodeError):
        raise _UnfitError(msg("it cannot be read in the encoding '{encoding}'", encoding=named)) from None
    for encoding in (*_UNICODE, named) if named else _UNICODE:
        with suppress(UnicodeError, LookupError):
            text = data.decode(encoding)
            if text.replace("\r\n", "\n").replace("\r", "\n") == as_read and text.encode(encoding) == data:
                return _Content(text.removeprefix(_MARK), _MARK if text.startswith(_MARK) else "", encoding)
    raise _UnfitError(
        msg(
            "some of its bytes are not text in the encoding read, and would not be written back the same; "
            "save it as UTF-8, or name its own, as in --encoding cp1251"
        )
    )


def _encoded(content: _Content, named: str | None) -> bytes:
    text, mark, own = content
    try:
        data = _within_the_limit((mark + text).encode(own))
    except UnicodeEncodeError as error:
        sign = error.object[error.start]
        raise _UnfitError(msg("its encoding, {own}, has no {sign!r}; save it as UTF-8", own=own, sign=sign)) from None
    if named and _content(data, named).text != text:
        raise _UnfitError(msg("the new text would be misread in {own}; save the file as UTF-8", own=own))
    return data
