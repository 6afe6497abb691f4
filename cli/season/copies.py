"""Records that stand word for word in two files, and so count twice."""

import re
from collections import defaultdict
from collections.abc import Iterator
from hashlib import blake2b
from os.path import realpath

from tallyhand.cli.origin import Origin
from tallyhand.library.season.sittings import Label
from tallyhand.records.verdict import Score
from tallyhand.rules.wording import count

_COMMENT = re.compile("^#.*", re.MULTILINE)


def fingerprint(score: Score, text: str) -> bytes | None:
    """None for a single deal with no date, which may well have come about twice."""
    if len(score.deals) == 1 and not Label.of(score).date:
        return None
    words = _COMMENT.sub("", text) if "#" in text else text
    return blake2b(words.encode(errors="replace").translate(None, b"\r\n").strip(b"- "), digest_size=12).digest()


class Copies:
    def __init__(self) -> None:
        self._first: dict[bytes, Origin] = {}
        self._found: defaultdict[tuple[str, str], list[tuple[Origin, Origin]]] = defaultdict(list)

    def add(self, mark: bytes, origin: Origin) -> None:
        first = self._first.setdefault(mark, origin)
        if first.file != origin.file:
            self._found[first.file, origin.file].append((first, origin))

    def warnings(self) -> Iterator[str]:
        """One for each two files. A file that is given twice has had its note."""
        told = set()
        for (first, copy), *more in self._found.values():
            files = frozenset((realpath(first.file), realpath(copy.file)))
            if len(files) == 2 and files not in told:
                told.add(files)
                others = f"; these files share {count(len(more), 'more record')}" if more else ""
                yield f"{copy} is a copy of {first}, and both count{others}"
