"""Which records are one game written down twice. It goes by what was played, and not by how the text says it."""

from array import array
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache, partial
from hashlib import blake2b
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

from tallyhand.library.season.dates import moment
from tallyhand.records.heading import SIMULATED
from tallyhand.records.values.forms import Annotated
from tallyhand.records.values.spelling import folded
from tallyhand.records.verdict import Score
from tallyhand.rules.preference.amounts import Points

TELLING = 5
"""Undated records of less weight may well be alike by chance. Bare points or a round figure weigh 1, and a result 2."""
_RUN = 6
"""So many varied deals in a row, at the same place in two records, are no chance."""
_LINE = array("I").itemsize


class Mark(NamedTuple):
    heading: bytes
    """Who played and from which figures, and the keys that tell games apart."""
    terms: bytes
    lines: bytes
    """A few bytes for each deal or entry."""
    cards: bytes
    """Of the first deal, if they are on record."""
    stake: Points | None
    is_telling: bool
    is_simulated: bool


def mark_of(
    score: Score,
    people: object,
    start: object,
    terms: Hashable,
    lines: Sequence[tuple[Annotated | None, object]],
    cards: object,
    weight: int,
    stake: Points | None = None,
) -> Mark:
    """`lines` has the facts of each finished deal or entry, and `weight` says how unlikely they and the `start` are."""
    form = score.form
    is_simulated = (form.note or "").startswith(SIMULATED)
    is_named = form.date or form.id or any(each and (each.date or each.id) for each, _ in lines)
    return Mark(
        _digest((_naming(form), people, start, is_simulated and form.note)),
        _digest_of_terms(terms),
        array("I", [crc32(ascii((facts, each and _naming(each))).encode()) for each, facts in lines]).tobytes(),
        _digest(cards) if cards else b"",
        stake,
        bool(is_named or cards or weight + 2 * bool(form.title) >= TELLING),
        is_simulated,
    )


def _naming(form: Annotated) -> object:
    keys = form.id, form.round, form.board, form.title
    return (form.date and moment(form.date), [folded(each or "") for each in keys]) if form.date or any(keys) else None


def _digest(facts: object) -> bytes:
    return blake2b(ascii(facts).encode(), digest_size=10).digest()


_digest_of_terms = lru_cache(maxsize=64)(_digest)


class Copy(NamedTuple):
    of: int
    """The place of the record that counts."""
    disagrees: bool = False


def copies_among(marks: Sequence[Mark], files: Sequence[str]) -> dict[int, Copy]:
    """By the place of each record that does not count."""
    found = dict(_of_simulations(marks, files))
    places = [place for place, mark in enumerate(marks) if mark.is_telling and not mark.is_simulated]
    shared = Counter(marks[place].heading for place in places)
    places = [place for place in places if shared[marks[place].heading] > 1]
    for search in (partial(_behind, by_cards=True), partial(_behind, by_cards=False), _parted):
        found.update(search(marks, [place for place in places if place not in found]))
    for place, copy in found.items():
        while copy.of in found:
            found[place] = copy = copy._replace(of=found[copy.of].of)
    return found


def alike_by_chance(marks: Sequence[Mark], files: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Each record of more than a deal that is like one in another file, and too short to be called its copy."""
    first: dict[Mark, int] = {}
    for place, mark in enumerate(marks):
        if not mark.is_telling and len(mark.lines) != _LINE and files[first.setdefault(mark, place)] != files[place]:
            yield place, first[mark]


def _of_simulations(marks: Sequence[Mark], files: Sequence[str]) -> Iterator[tuple[int, Copy]]:
    """Bots play the same cards again, and may play them alike. So only another file holds copies."""
    times, first = Counter[tuple[str, Mark]](), dict[tuple[Mark, int], int]()
    for place, (mark, file) in enumerate(zip(marks, files, strict=True)):
        if mark.is_simulated:
            times[file, mark] += 1
            if (original := first.setdefault((mark, times[file, mark]), place)) != place:
                yield place, Copy(original)


def _behind(marks: Sequence[Mark], places: list[int], by_cards: bool) -> Iterator[tuple[int, Copy]]:
    """In the order of their deals, a record stands just before one that goes further."""

    def order(place: int) -> tuple[object, ...]:
        mark = marks[place]
        return mark.heading, mark.terms, mark.cards if by_cards else b"", mark.lines, _fullness(mark, place)

    for place, following in pairwise(sorted(places, key=order)):
        one, other = marks[place], marks[following]
        agree = one.terms == other.terms and one.stake in (None, other.stake)
        if agree and _may_be_one(one, other) and other.lines.startswith(one.lines):
            yield place, Copy(following)


def _parted(marks: Sequence[Mark], places: list[int]) -> Iterator[tuple[int, Copy]]:
    """Copies of which one was corrected, or that each went on in a way of its own."""
    holders: dict[tuple[bytes, int, bytes], int] = {}
    for place in sorted(places, key=lambda place: _fullness(marks[place], place), reverse=True):
        mark, size = marks[place], _RUN * _LINE
        runs = [(mark.heading, at, mark.lines[at : at + size]) for at in range(0, len(mark.lines) - size + 1, size)]
        for run in runs:
            if len(set(array("I", run[2]))) >= _RUN - 1:
                fuller = holders.setdefault(run, place)
                if fuller != place and _may_be_one(mark, marks[fuller]):
                    yield place, Copy(fuller, disagrees=True)
                    break


def _may_be_one(one: Mark, other: Mark) -> bool:
    return one.heading == other.heading and (one.cards == other.cards or not (one.cards and other.cards))


def _fullness(mark: Mark, place: int) -> tuple[int, ...]:
    """Among equals the first is the fullest."""
    return len(mark.lines), mark.stake is not None, bool(mark.cards), -place
