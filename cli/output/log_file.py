"""Writing records to a file, in the form that its name asks for."""

import io
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TextIO, TypeAlias

from tallyhand.cli.output.whole_file import whole_file
from tallyhand.records.text.files import Record
from tallyhand.records.text.folders import JSON_LINES, is_named
from tallyhand.records.text.nodes import Mapping
from tallyhand.records.text.parsing import parse
from tallyhand.records.text.printing import as_json, as_yaml

Saved: TypeAlias = Mapping | str
"""A record, as nodes or as YAML."""


def as_document(record: Saved) -> str:
    return f"---\n{record if isinstance(record, str) else as_yaml(record)}"


def _as_line(record: Saved) -> str:
    return as_json(parse(Record("", 1, 1, record)) if isinstance(record, str) else record)


@contextmanager
def log_file(name: str, force: bool) -> Iterator[Callable[[Saved], object]]:
    with ExitStack() as stack:
        file = stack.enter_context(whole_file(name, force))
        if name.lower().endswith(".gz"):
            file = stack.enter_context(_packing(file))
        if is_named(name, JSON_LINES):
            yield lambda record: file.write(_as_line(record) + "\n")
        elif is_named(name, (".json",)):
            file.write("[")
            separators = iter(["\n"])
            yield lambda record: file.write(next(separators, ",\n") + _as_line(record))
            file.write("\n]\n")
        else:
            yield lambda record: file.write(as_document(record))


def _packing(file: TextIO) -> TextIO:
    """With no name or time in the header, the same records give the same bytes."""
    from gzip import GzipFile

    return io.TextIOWrapper(GzipFile("", "wb", 6, file.buffer, mtime=0), "utf-8", newline="\n")
