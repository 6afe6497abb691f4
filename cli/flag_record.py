"""A record of one deal that is built from flags, and goes the same way as a file."""

import json
from collections.abc import Iterator

from tallyhand.cli.output.page import Json
from tallyhand.library.origin import FLAGS
from tallyhand.records.problems import Problem
from tallyhand.records.text.source import Record


class FlagRecord:
    def __init__(self, head: Json, deal: Json) -> None:
        self._lines = [("", json.dumps(head)[:-1] + ', "deals": [{'), *_lines(deal), ("", "}]}")]
        self.record = Record(FLAGS, 1, 1, "\n".join(text for _, text in self._lines), is_built=True)

    def key_at(self, problem: Problem) -> str:
        """The key of the deal that a problem stands at, if any."""
        return self._lines[problem.line - 1][0]


def _lines(values: Json) -> Iterator[tuple[str, str]]:
    """A line for each key, after that key, so that a problem's line tells which flag it is about."""
    for key, value in values.items():
        if key == "counts" and value:
            yield from [("", '"counts": {'), *_lines(value), ("", "},")]
        else:
            yield key, f'"{key}": {json.dumps(value)},'
