"""A record that grows at the table: from its text and a typed line to its next text."""

from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from tallyhand.records.problems import Problem, RecordError
from tallyhand.records.splicing.edits import SpliceError, appended, removed, replaced, with_value
from tallyhand.records.text.nodes import Mapping, Node, Scalar, Sequence
from tallyhand.records.text.source import Record, records_of
from tallyhand.records.values.forms import Annotated
from tallyhand.records.values.line_words import LONGEST_LINE, LineError
from tallyhand.records.values.reader import Reader
from tallyhand.records.values.spelling import keyword
from tallyhand.records.verdict import Score, Verdict, judge
from tallyhand.rules.wording import count

_LISTS = ("first-half", "half-time", "deals")


class Step(NamedTuple):
    """A change that was judged with the whole record, and left it without an error."""

    kept: "Kept"
    place: int | None = None
    """Of the deal or entry that was written, among them all."""
    dropped: str = ""
    """The text that was taken out."""


class Kept:
    """Its methods raise LineError for a fault of the line, and RecordError or SpliceError for one of the record."""

    def __init__(self, text: str, file: str) -> None:
        records = list(records_of(text, file))
        if len(records) != 1:
            raise SpliceError(f"it holds {count(len(records), 'record')}, and a game is kept in a file of its own")
        self.text, self.file = text, file
        self.verdict: Verdict = judge(records[0])

    @property
    def score(self) -> Score:
        if self.verdict.score is None:
            raise RecordError(self.errors)
        return self.verdict.score

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.verdict.problems if problem.severity == "error"]

    @property
    def entering(self) -> ModuleType:
        """The module that reads the lines of this game. The other's is not imported."""
        return import_module(f"tallyhand.records.{self.score.form.game}.entering")

    def add(self, line: str) -> Step:
        if self.score.form.expect:
            raise SpliceError(
                "its last 'expect' would be untrue after one more deal; move it into the last deal, or remove it"
            )
        if any(
            problem.code == "unfinished-deal" and problem.deal == len(self.score.deals)
            for problem in self.verdict.problems
        ):
            raise SpliceError("its last deal has cards and no result; finish that deal, or undo it")
        place = len(self._items())
        return Step(self._then(appended(self.text, *self._entered(place, line))), place)

    def fix(self, number: int, line: str) -> Step:
        """The deal keeps its dealer and its notes, unless the line gives others."""
        place = self.place_of(number)
        (key, index, old), (_, item) = self._items()[place], self._entered(place, line)
        if self._is_entry(item):
            raise LineError("a deal can be replaced only by a deal")
        item.pairs += _pairs_to_keep(old, item)
        text = replaced(self.text, key, index, item)
        return Step(self._then(text), place, self._dropped(text))

    def remove(self, number: int | None = None) -> Step:
        """A deal by its number, or else whatever stands last. That may well be what gives the record its error."""
        items = self._items()
        if not items:
            raise LineError("there is nothing to take back: the record has no deals")
        key, index, _ = items[-1 if number is None else self.place_of(number)]
        if key == "first-half" and (key, index) != items[-1][:2]:
            raise LineError(
                "without this deal every later one of the first half would have another declarer; use 'fix'"
            )
        text = removed(self.text, key, index)
        return Step(self._then(text), None, self._dropped(text))

    def restore(self, text: str) -> Step:
        return Step(self._then(text))

    def set(self, key: str, value: str) -> Step:
        """The stake or the target."""
        if key not in self.score.form.keys:
            raise LineError(f"{self.score.rules.game} has no {key}")
        kept = Kept(with_value(self.text, key, Scalar(value.strip())), self.file)
        for error in kept.errors:
            if error.deal is None and error.code != "expect-mismatch":
                raise LineError(error.message, code=error.code)
        if kept.verdict.failed:
            raise RecordError(kept.errors)
        return Step(kept)

    def _entered(self, place: int, line: str) -> tuple[str, Mapping]:
        if len(line) > LONGEST_LINE:
            raise LineError(f"a line may have {LONGEST_LINE:,} characters, and no more", code="too-big")
        entered: tuple[str, Mapping] = self.entering.entered(self.score, place, Reader(Record("", 1, 1, line)))
        return entered

    def _then(self, text: str) -> "Kept":
        kept = Kept(text, self.file)
        if kept.verdict.failed:
            raise RecordError(kept.errors)
        return kept

    def _items(self) -> list[tuple[str, int, Node]]:
        """Each deal or entry: its list, its index there, and its node."""
        score = self.verdict.partial or self.score
        lists = [(key, node) for key in _LISTS if isinstance(node := score.form.nodes.get(key), Sequence)]
        return [(key, index, item) for key, node in lists for index, item in enumerate(node.items)]

    def place_of(self, number: int) -> int:
        deals = [place for place, (_, _, item) in enumerate(self._items()) if not self._is_entry(item)]
        if not 1 <= number <= len(deals):
            raise LineError(f"the record has {count(len(deals), 'deal')}, so there is no deal {number}")
        return deals[number - 1]

    @staticmethod
    def _is_entry(item: Node) -> bool:
        return not _keys_of(item).isdisjoint(("adjust", "joins", "leaves"))

    def _dropped(self, text: str) -> str:
        before, after = self.text.splitlines(), text.splitlines()
        while before and after and before[-1] == after[-1]:
            del before[-1], after[-1]
        start = next((row for row, (old, new) in enumerate(zip(before, after, strict=False)) if old != new), len(after))
        return "\n".join(before[start:])


def _keys_of(item: Node) -> set[str]:
    return (
        {keyword(key.text) for key, _ in item.pairs if isinstance(key, Scalar)} if isinstance(item, Mapping) else set()
    )


def _pairs_to_keep(old: Node, new: Mapping) -> list[tuple[Node, Node]]:
    wanted = {key for key in _keys_of(old) if key in (*Annotated.keys, "dealer") or key.startswith("x-")} - _keys_of(
        new
    )
    pairs = old.pairs if isinstance(old, Mapping) else []
    return [(key, value) for key, value in pairs if isinstance(key, Scalar) and keyword(key.text) in wanted]
