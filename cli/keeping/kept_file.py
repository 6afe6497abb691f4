"""The file of a game in progress, which is read and changed in its own encoding, and is never seen half written."""

import io
import os
import stat
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from tallyhand.cli.keeping.folder_lock import flush_folder, locked_folder
from tallyhand.cli.output.whole_file import is_read_only
from tallyhand.records.text.decoding import MOST_BYTES, decoded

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
