"""The reading of one record: what is known so far, and the problems found."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import count

from tallyhand.records.problems import Problem, Severity
from tallyhand.records.spelling import folded
from tallyhand.records.terms import other_names
from tallyhand.records.text.files import Record
from tallyhand.records.text.nodes import Mapping, Node, Scalar, Word
from tallyhand.records.text.slips import JSON
from tallyhand.rules.cards import Seat

_EXCERPT = 120
_PROPERTIES = r"(?:[&!]\S*\s+){1,2}"  # an anchor or a tag before a value


class ReportedError(Exception):
    """Leaves a part of the record whose problem has been reported, so that nothing that merely follows from it is."""


class UnplacedError(Exception):
    """There is a problem to report, and the nodes have no positions."""


class Reader:
    def __init__(self, record: Record, spares_unknown_keys: bool = False) -> None:
        self.record, self.spares_unknown_keys = record, spares_unknown_keys
        self.problems: list[Problem] = []
        self.errors = 0
        self.names: tuple[str, ...] = ()
        """Empty if `players` could not be read."""
        self.seats: dict[str, Seat] = {}
        self.players_changed = False
        """Then a list of figures could mean two orders."""
        self.notation = "standard"
        self.rare_parts = 1
        """The common denominator of the unusual fractions so far."""
        self._last_found = -1, 0, 0
        """Of the last word that was placed: where its value starts, its offset in that, and its place in the text."""
        self.deal_number: int | None = None
        self.play_number: int | None = None
        """Of the deal and the play in hand, for their problems."""
        self.deal: Mapping | None = None
        """The deal in hand, or the record before its first."""
        self.spellings: dict[Mapping, dict[str, str]] = {}
        """For each deal that was asked about, a card in each of the styles in which it writes them."""

    def seat_players(self, names: tuple[str, ...], table: Iterable[Seat] | None = None) -> None:
        """Only those at the `table` can be named, if one is given."""
        self.names = names
        self.seats = dict(zip(names, count()) if table is None else ((names[seat], seat) for seat in table))
        vars(self).pop("_folded_seats", None)

    def seat_of(self, name: str) -> Seat | None:
        seat = self.seats.get(name)
        return self._folded_seats.get(folded(name)) if seat is None else seat

    def error(self, node: Node, code: str, message: str, lacking: str = "", play: int | None = None) -> ReportedError:
        """Report an error. Raise what it returns to give up on the part in hand."""
        self.errors += 1
        self.problems.append(
            self._problem(node, "error", code, message)._replace(key=lacking, play=play or self.play_number)
        )
        return ReportedError()

    def differ(self, node: Node, message: str) -> None:
        """Report a figure under `expect`. Nothing depends on it, so it is not among the `errors`."""
        self.problems.append(self._problem(node, "error", "expect-mismatch", message))

    def warn(self, node: Node, code: str, message: str) -> None:
        self.problems.append(self._problem(node, "warning", code, message))

    def keep_common(self, attempts: Iterable[Callable[[], object]]) -> None:
        """Judge in several ways, and report only the problems that every way finds."""
        before, common = self.problems, None
        for attempt in attempts:
            self.problems = []
            attempt()
            places = {(each.line, each.column, each.code) for each in self.problems}
            common = self.problems if common is None else [p for p in common if (p.line, p.column, p.code) in places]
        self.problems = before + (common or [])

    def line_of(self, node: Node) -> int:
        return self.record.line + bisect_right(self._line_starts, node.start) - 1

    @cached_property
    def is_json(self) -> bool:
        """Then every name is in quotes, and a bare `null` is never one."""
        return bool(JSON.match(self.record.text))

    @cached_property
    def _folded_seats(self) -> dict[str, Seat]:
        return {each: seat for name, seat in self.seats.items() for each in (folded(name), *other_names(name))}

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.record.text))]

    def _problem(self, node: Node, severity: Severity, code: str, message: str) -> Problem:
        text = self.record.text
        start, length = self._span(node)
        row = bisect_right(self._line_starts, start) - 1
        line_start = self._line_starts[row]
        rest = text[start : start + _EXCERPT].partition("\n")[0]
        excerpt = text[max(line_start, start - _EXCERPT) : start], rest[:length], rest[length:]
        column = start - line_start + (1 if row else self.record.column)
        return Problem(
            self.record.file, self.record.line + row, column, severity, code, message, excerpt, deal=self.deal_number
        )

    def _span(self, node: Node) -> tuple[int, int]:
        """Quotes and folded lines move a word, so it is found by counting: the third `7D` of a value is the third."""
        if not isinstance(node, Scalar) or not node.text.strip():
            return node.start, 1
        text, first = self.record.text, node.text.split(None, 1)[0]
        whole, offset = (node.whole, node.offset) if isinstance(node, Word) else (node.text, 0)
        start = properties.end() if (properties := re.compile(_PROPERTIES).match(text, node.start)) else node.start
        if text[start : start + 1] in ("|", ">"):
            start = text.find("\n", start) + 1  # the header of a block may carry a comment
        end = start + 8 * len(whole) + _EXCERPT
        counted = 0
        if self._last_found[0] == node.start and self._last_found[1] < offset:  # many bad words cost one pass in all
            _, counted, start = self._last_found
        for _ in range(whole.count(first, counted, offset) + 1):
            found = text.find(first, start, end)
            if found < 0:
                return node.start, 1
            start = found + len(first)
        if isinstance(node, Word):
            self._last_found = node.start, offset, start - len(first)
        return start - len(first), len(node.text.strip())


class HopefulReader(Reader):
    """For nodes without positions. It gives up at the first problem, and the record is then read again in full."""

    def __init__(self, record: Record, hushed: str) -> None:
        super().__init__(record)
        self._hushed = hushed

    def warn(self, node: Node, code: str, message: str) -> None:
        if code != self._hushed:
            raise UnplacedError

    def _problem(self, node: Node, severity: Severity, code: str, message: str) -> Problem:
        raise UnplacedError
