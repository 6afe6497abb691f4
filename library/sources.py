"""Whatever a program gives as a record: a file, text, bytes or a mapping."""

import io
import json
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from os import PathLike
from typing import IO, Any, NamedTuple, TypeAlias

from tallyhand.records.text.files import Record, records_in
from tallyhand.rules.wording import msg

Path: TypeAlias = str | PathLike[str]
Contents: TypeAlias = bytes | bytearray | IO[bytes] | IO[str]

_LONGEST_CHARACTER = 4


def records_from(contents: Contents, name: str, encoding: str | None) -> Iterator[Record]:
    """An open file is read as far as the records are, and is left open."""
    if isinstance(contents, bytes | bytearray):
        return records_in(io.BytesIO(contents), name, encoding)
    if not hasattr(contents, "read"):
        raise TypeError(f"expected a path, text, bytes or an open file, not a {type(contents).__name__}")
    is_text = isinstance(contents.read(0), str)
    return records_in(io.BufferedReader(_Borrowed(contents)), name, None if is_text else encoding)


def record_from(mapping: Mapping[str, Any]) -> Record:
    """A mapping goes the same way as a file, as the JSON that says the same."""
    return Record("<mapping>", 1, 1, json.dumps(_plain(mapping), ensure_ascii=True))


def _plain(value: object) -> object:
    if isinstance(value, Mapping):
        return {str(key): _plain(each) for key, each in value.items()}
    if isinstance(value, Iterable) and not isinstance(value, str | bytes):
        return [_plain(each) for each in value]
    if isinstance(value, float) and "e" in repr(value):  # a record has no exponents
        return f"{Decimal(repr(value)):f}"
    return value if value is None or isinstance(value, str | int | float) else str(value)


class _Borrowed(io.RawIOBase):
    """The bytes of a caller's file. Python's own wrappers would close it."""

    def __init__(self, file: IO[bytes] | IO[str]) -> None:
        self._file = file

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        piece = self._file.read(len(buffer) // _LONGEST_CHARACTER)
        data = piece.encode(errors="surrogatepass") if isinstance(piece, str) else piece
        buffer[: len(data)] = data
        return len(data)


FLAGS = "<flags>"
"""The file of a hand that was given by flags."""


class Origin(NamedTuple):
    """Where a score comes from."""

    file: str
    record: int

    @property
    def is_hand(self) -> bool:
        return self.file == FLAGS

    def __str__(self) -> str:
        if self.is_hand:
            return msg("the hand")
        return msg("{file}, record {number}", file=self.file, number=self.record) if self.record > 1 else self.file
