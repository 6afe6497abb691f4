"""The bytes in a gzip file, as far as they can be had.

The module `gzip` stops at the first damage, and drops what it had unpacked just before. A server that crashes and then
appends to its log leaves whole members after a broken one.
"""

import io
import re
import zlib
from collections.abc import Iterator
from typing import Any, BinaryIO

_BLOCK = 1 << 16
_TRIAL = 1 << 12
"""Bytes that look like a header by chance are not followed by this many that unpack."""
_HEADER = re.compile(rb"\x1f\x8b\x08[\x00-\x1f]")
_HAS_CHECKSUM, _HAS_EXTRA, _HAS_NAME, _HAS_COMMENT = 2, 4, 8, 16

_CUT_SHORT = "the gzip data is cut short here"
_CORRUPT = "the gzip data is corrupt here, and what comes just before may be wrong"
_WRONG_SUM = "the gzip data up to here fails its checksum, so any of it may be wrong"
_STRAY = "what follows here is not gzip data"


class Packed:
    """A gzip file. It is read in stretches, each of which ends at some damage or with the file."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream, self._data = stream, b""
        self.damage = ""
        """What ended the last stretch."""
        self.is_cut = False
        """Whether that was in the middle of the text."""

    def stretches(self) -> Iterator[io.BufferedReader]:
        while self._fill():
            self.damage, self.is_cut = "", False
            yield io.BufferedReader(_Joined(self._members()))
            while self._fill() and not self._starts_member(0):
                self._take()

    def _members(self) -> Iterator[bytes]:
        while not self.damage and self._fill():
            if self._data.startswith(b"\0"):  # tapes and some tools pad a file
                self._data = self._data.lstrip(b"\0")
            elif b"\x1f\x8b".startswith(self._data[:2]):
                yield from self._member()
            else:
                self.damage = _STRAY

    def _member(self) -> Iterator[bytes]:
        self._data = self._data[_header_size(self._data) :]
        inflater, checksum, size = zlib.decompressobj(-zlib.MAX_WBITS), 0, 0
        while not inflater.eof:
            if not self._fill() or self._starts_member(0):
                self.damage, self.is_cut = _CUT_SHORT, True
                return
            try:
                for block in _inflated(inflater, self._take()):
                    checksum, size = zlib.crc32(block, checksum), size + len(block)
                    yield block
            except zlib.error:
                self.damage, self.is_cut = _CORRUPT, True
                return
        self._data = inflater.unused_data + self._data
        self._fill()
        trailer = checksum.to_bytes(4, "little") + (size % 2**32).to_bytes(4, "little")
        if self._data.startswith(trailer):
            self._data = self._data[len(trailer) :]
        else:
            self.damage = _CUT_SHORT if trailer.startswith(self._data) else _WRONG_SUM

    def _fill(self) -> bool:
        while len(self._data) < _BLOCK and (more := self._stream.read(_BLOCK)):
            self._data += more
        return bool(self._data)

    def _take(self) -> bytes:
        """Some bytes, but none of the next member, which would unpack as rubbish if this one is cut short."""
        headers = (header.start() for header in _HEADER.finditer(self._data, 1, _TRIAL + 3))
        end = next(filter(self._starts_member, headers), _TRIAL)
        taken, self._data = self._data[:end], self._data[end:]
        return taken

    def _starts_member(self, start: int) -> bool:
        if not _HEADER.match(self._data, start):
            return False
        following = _HEADER.search(self._data, start + 1, start + _TRIAL)
        trial = self._data[start : following.start() if following else start + _TRIAL]
        try:
            return bool(zlib.decompressobj(-zlib.MAX_WBITS).decompress(trial[_header_size(trial) :], _BLOCK))
        except zlib.error:
            return False


def _header_size(data: bytes) -> int:
    flags, size = int.from_bytes(data[3:4], "little"), 10
    if flags & _HAS_EXTRA:
        size += 2 + int.from_bytes(data[size : size + 2], "little")
    for text in (_HAS_NAME, _HAS_COMMENT):
        if flags & text:
            size = data.find(b"\0", size) + 1 or len(data)
    return size + 2 if flags & _HAS_CHECKSUM else size


def _inflated(inflater: Any, data: bytes) -> Iterator[bytes]:
    """An error takes the output of its call with it, so the bytes that gave one are unpacked again one by one."""
    before = inflater.copy()
    try:
        yield inflater.decompress(data)
    except zlib.error:
        yield from (before.decompress(data[place : place + 1]) for place in range(len(data)))
        raise


class _Joined(io.RawIOBase):
    """Blocks of bytes as a file."""

    def __init__(self, blocks: Iterator[bytes]) -> None:
        self._blocks, self._rest = filter(None, blocks), memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        rest = self._rest or memoryview(next(self._blocks, b""))
        size = min(len(buffer), len(rest))
        buffer[:size], self._rest = rest[:size], rest[size:]
        return size
