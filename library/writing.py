"""A new file, or a log of records, which takes its name only once it is whole. A `check` may refuse the name."""

import io
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TextIO, TypeAlias

from tallyhand.library.saving import replacing
from tallyhand.records.text.files import Record
from tallyhand.records.text.folders import JSON_LINES, is_named
from tallyhand.records.text.nodes import Mapping
from tallyhand.records.text.parsing import parse
from tallyhand.records.text.printing import as_json, as_yaml


@contextmanager
def whole_file(name: str, check: Callable[[], object]) -> Iterator[TextIO]:
    """It is checked again at the end, since a file may have appeared during a long run."""
    check()
    path = Path(name)
    is_device = path.exists() and not path.is_file()  # or a pipe: neither has a place to take
    try:
        with path.open("w", encoding="utf-8") if is_device else replacing(path.resolve(), check) as stream:
            yield stream
    except OSError as error:
        raise OSError(error.errno, error.strerror, name) from None


Saved: TypeAlias = Mapping | str
"""A record, as nodes or as YAML."""


def as_document(record: Saved) -> str:
    return f"---\n{record if isinstance(record, str) else as_yaml(record)}"


def _as_line(record: Saved) -> str:
    return as_json(parse(Record("", 1, 1, record)) if isinstance(record, str) else record)


@contextmanager
def log_file(name: str, check: Callable[[], object]) -> Iterator[Callable[[Saved], object]]:
    """Records are written in the form that the name asks for."""
    with ExitStack() as stack:
        file = stack.enter_context(whole_file(name, check))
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
