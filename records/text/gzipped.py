"""The parts of a gzip file, with its damage among them."""

from collections.abc import Iterator
from io import BufferedReader
from typing import BinaryIO

from tallyhand.records.text.decoding import MOST_BYTES, decoded
from tallyhand.records.text.documents import parts
from tallyhand.records.text.json_lines import is_whole_object
from tallyhand.records.text.unpacking import Packed
from tallyhand.records.text.window import Fault, Part

_CUT = "\udcfe"
"""Marks the place where the text breaks off. No decoded text can hold it."""

_MOST_IN_VAIN = 5 * MOST_BYTES
"""A small file can unpack to gigabytes, so only this much is gone through in search of the next record."""
_LINE_COST, _DOCUMENT_COST = 4, 1000
"""In characters that take as long to go through."""
_ENDLESS = Fault(
    "too-big", f"the unpacked text runs far beyond the {MOST_BYTES >> 20} MB of a record; the rest of it is not read"
)


class _EndlessError(Exception):
    pass


class Gzipped:
    def __init__(self, stream: BinaryIO, encoding: str | None) -> None:
        self._packed, self._encoding = Packed(stream), encoding
        self._line, self._column, self._in_vain = 1, 1, 0

    def parts(self) -> Iterator[Part]:
        try:
            for stretch in self._packed.stretches():
                yield from self._parts_of(stretch)
                if self._packed.damage:
                    yield Part(self._line, self._column, "", fault=Fault("bad-gzip", self._packed.damage))
        except _EndlessError:
            yield Part(self._line, self._column, "", fault=_ENDLESS)

    def _parts_of(self, stretch: BufferedReader) -> Iterator[Part]:
        """The first half of a record in YAML may well be a record too, and must get no score."""
        for part in parts(self._blocks(stretch), self._line):
            if part.text.endswith(_CUT):
                if is_whole_object(text := part.text.removesuffix(_CUT)):
                    yield part._replace(text=text)
                return
            if not part.too_big:
                self._in_vain = 0
            yield part

    def _blocks(self, stretch: BufferedReader) -> Iterator[str]:
        for block in decoded(stretch, self._encoding):
            if self._in_vain > _MOST_IN_VAIN:
                raise _EndlessError
            lines = block.count("\n")
            documents = block.count("\n---") + block.count("\n...") if lines else 0
            self._in_vain += len(block) + _LINE_COST * lines + _DOCUMENT_COST * documents
            self._line += lines
            self._column = len(block) - block.rfind("\n") if lines else self._column + len(block)
            yield block
        if self._packed.is_cut:
            yield _CUT
