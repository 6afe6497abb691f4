"""Finding the files of records in folders, and telling them from other JSON such as `package.json`."""

import errno
import json
import os
import re
import stat
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path

from tallyhand.records.spelling import keyword, nearest
from tallyhand.records.text.cutting import with_plain_strings
from tallyhand.records.text.files import Record, records_in
from tallyhand.records.text.nodes import MOST_BYTES
from tallyhand.rules.wording import joined, msg, plural

SEARCHED = msg("folders are searched for .yaml, .yml, .json, .jsonl and .ndjson files, also with .gz")
JSON_LINES = (".jsonl", ".ndjson")
_JSON = (".json", *JSON_LINES)
SUFFIXES = (".yaml", ".yml", *_JSON)


def is_named(file: str, suffixes: tuple[str, ...]) -> bool:
    return file.lower().removesuffix(".gz").endswith(suffixes)


def identity_of(file: str) -> object:
    """What all the names of one file share, also before it exists."""
    with suppress(OSError):
        if (status := Path(file).stat()).st_ino:  # some file systems have no such numbers
            return status.st_dev, status.st_ino
    return os.path.normcase(os.path.realpath(file))


def _some(paths: list[str], shown: int = 3) -> str:
    first, more = joined(", ", paths[:shown]), len(paths) - shown
    return msg("{paths} and {number} more", paths=first, number=more) if more > 0 else first


def _raise(error: OSError) -> None:
    raise error


class Search:
    """A search of folders, which keeps account of all that it passes over."""

    def __init__(self, encoding: str | None = None, on_error: Callable[[OSError], None] = _raise) -> None:
        self._encoding, self._on_error = encoding, on_error
        self.without_records, self.other_names, self.special = list[str](), list[str](), list[str]()

    def files_under(self, path: str, doubt_named: bool = False) -> Iterator[str]:
        """A file itself, or the files of records below a folder in order of name.

        With `doubt_named`, a JSON file that holds no record is passed over even if it is the path itself.
        """
        if Path(path).is_dir():
            yield from self._files_in(path)
        elif doubt_named and Path(path).is_file() and self._is_other_json(path):
            self.without_records.append(path)
        else:
            yield path

    @property
    def passed_over(self) -> list[str]:
        return [*self.without_records, *self.special, *self.other_names]

    def notes(self) -> Iterator[str]:
        if files := self.without_records:
            yield plural(
                "passed over {n} JSON file with no record: {paths}",
                "passed over {n} JSON files with no record: {paths}",
                len(files),
                paths=_some(files),
            )
        if files := self.special:
            yield msg(
                "{paths} is passed over: it is not a regular file, and is read only if it is named", paths=_some(files)
            )
        if files := self.other_names:
            yield msg(
                "passed over what is hidden, a linked folder, or not named as YAML or JSON: {paths}", paths=_some(files)
            )

    def _files_in(self, folder: str) -> Iterator[str]:
        try:
            with os.scandir(folder) as listing:
                entries = sorted(listing, key=lambda entry: entry.name)
        except OSError as error:
            self._on_error(error)
            return
        for entry in entries:
            is_hidden = entry.name.startswith(".")
            if not is_hidden and entry.is_dir(follow_symlinks=False):
                yield from self._files_in(entry.path)
            elif is_hidden or not is_named(entry.name, SUFFIXES):
                self.other_names.append(entry.path)
            elif _is_special(entry):
                self.special.append(entry.path)
            elif self._is_other_json(entry.path):
                self.without_records.append(entry.path)
            else:
                yield entry.path

    def _is_other_json(self, file: str) -> bool:
        if is_named(file, _JSON):
            with suppress(OSError):  # it is reported when the file is read
                records = records_at(file, self._encoding)
                if (first := next(records, None)) is None:  # with not even brackets, it may be a log that lost its text
                    return b"[" in Path(file).read_bytes()
                likely = next(filter(_may_be_a_record, chain([first], records)), None)
                if likely and likely.fault and Path(file).stat().st_size < MOST_BYTES:  # a comment stops an array
                    return not _may_be_a_record(Record(file, 1, 1, Path(file).read_text("utf-8-sig", "replace")))
                return not likely
        return False


def _is_special(entry: os.DirEntry[str]) -> bool:
    """A pipe or a device could be waited on for ever."""
    try:
        return not entry.is_file() and not stat.S_ISDIR(entry.stat().st_mode)
    except OSError:  # a broken link is reported when it is read
        return False


def records_at(file: str, encoding: str | None = None) -> Iterator[Record]:
    if os.name == "nt" and re.search("[*?]", os.path.splitdrive(file)[1]):  # a pattern that fitted no name
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), file)
    with Path(file).open("rb") as stream:
        yield from records_in(stream, file, encoding)


_GAMES = ("scopone", "preference")
_TELLING_KEYS = ("game", "deals", "sheet", "first-half", "half-time", "plays", "hands", "piles", "contract", "declarer")
_BESIDE_PLAYERS = {"rules", "target", "stake", "balance", "expect"}
_NAMES_A_GAME = rf'(?i)"game\\*"\s*:\s*\\*"(?:{"|".join(_GAMES)})'
"""At any depth, and within a string too: records that are wrapped in something are still meant to be checked."""
_COMMENT_OR_LAST_COMMA = r'("[^"]*"?)|(?<!\S)//.*|/\*[^*]*\*+(?:[^/*][^*]*\*+)*/|,(?=\s*[\]}])'
"""Files of settings have them, such as `tsconfig.json`."""
_MOST_KEYS = 50


def _may_be_a_record(record: Record) -> bool:
    """In doubt it is one, and its problems are reported."""
    if record.fault or record.too_big or re.search(_NAMES_A_GAME, record.text):
        return True
    try:
        value = json.loads(re.sub(_COMMENT_OR_LAST_COMMA, r"\1", with_plain_strings(record.text)))
    except (ValueError, RecursionError):
        return True
    objects = (each for each in (value if isinstance(value, list) else [value]) if isinstance(each, dict))
    return any(_has_keys_of_a_record({keyword(key): value for key, value in each.items()}) for each in objects)


def _has_keys_of_a_record(keys: dict[str, object]) -> bool:
    if not keys.keys().isdisjoint(_TELLING_KEYS) or ("players" in keys and not _BESIDE_PLAYERS.isdisjoint(keys)):
        return True
    return any(_is_misspelt(key, value) for key, value in list(keys.items())[:_MOST_KEYS])


def _is_misspelt(key: str, value: object) -> bool:
    if isinstance(value, str):
        return key != "name" and bool(nearest(key, ["game"], 0.5) and nearest(keyword(value), _GAMES, 0.7))
    return isinstance(value, list) and bool(nearest(key, ["deals"], 0.8))
