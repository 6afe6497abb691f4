"""Which records are one game written down twice. It goes by what was played, and not by how the text says it."""

from array import array
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache, partial
from hashlib import blake2b
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

from tallyhand.library.season.dates import Readings, moment, readings
from tallyhand.records.heading import SIMULATED
from tallyhand.records.spelling import folded
from tallyhand.records.values.forms import Annotated
from tallyhand.records.verdict import Score
from tallyhand.rules.preference.amounts import Points

TELLING = 5
"""Undated records of less weight may well be alike by chance. Bare points or a round figure weigh 1, and a result 2."""
_RUN = 6
"""So many varied deals in a row, at the same place in two records, are no chance."""
_LINE = array("I").itemsize


class Facts(NamedTuple):
    """What a record of either game says, in terms that do not depend on who is named first."""

    people: object
    start: object
    terms: Hashable
    lines: Sequence[tuple[Annotated | None, object]]
    """Of each finished deal or entry."""
    cards: object
    weight: int
    """How unlikely the lines and the start are."""
    outcome: object = None
    detail: int = 0
    """How much it tells, beside its lines, that bears on the outcome."""
    stake: Points | None = None


class Mark(NamedTuple):
    heading: bytes
    """Who played and from which figures, and the keys that tell games apart."""
    days: Readings
    terms: bytes
    lines: bytes
    """A few bytes for each deal or entry."""
    cards: bytes
    """Of the first deal, if they are on record."""
    outcome: int
    detail: int
    stake: Points | None
    is_telling: bool
    is_simulated: bool
    least_shared: int
    """How many different pairs of deals in a row it must share with a corrected copy."""


def mark_of(score: Score, facts: Facts) -> Mark:
    form, lines = score.form, facts.lines
    is_simulated = (form.note or "").startswith(SIMULATED)
    is_named = form.date or form.id or any(each and (each.date or each.id) for each, _ in lines)
    return Mark(
        _digest((_naming(form), facts.people, facts.start, is_simulated and form.note)),
        readings(form.date or ""),
        _digest_of_terms(facts.terms),
        array("I", [crc32(ascii((said, each and _naming(each))).encode()) for each, said in lines]).tobytes(),
        _digest(facts.cards) if facts.cards else b"",
        crc32(ascii(facts.outcome).encode()),
        facts.detail,
        facts.stake,
        bool(is_named or facts.cards or facts.weight + 2 * bool(form.title) >= TELLING),
        is_simulated,
        0 if form.id else 4 if is_named or facts.weight >= 2 * len(lines) else 10,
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
    for search in (partial(_behind, by_cards=True), partial(_behind, by_cards=False), _parted, _corrected):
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
        return mark.heading, mark.cards if by_cards else b"", mark.lines, _fullness(mark, place)

    for place, following in pairwise(sorted(places, key=order)):
        one, other = marks[place], marks[following]
        if _may_be_one(one, other) and other.lines.startswith(one.lines):
            is_level = (one.lines, one.detail) == (other.lines, other.detail)
            stakes = {one.stake, other.stake} - {None}
            disagrees = one.terms != other.terms or len(stakes) > 1 or (is_level and one.outcome != other.outcome)
            if not disagrees or one.lines or is_level:
                yield place, Copy(following, disagrees)


def _parted(marks: Sequence[Mark], places: list[int]) -> Iterator[tuple[int, Copy]]:
    """Copies that each went on in a way of its own."""
    holders: dict[tuple[bytes, int, bytes], int] = {}
    for place in _fullest_first(marks, places):
        mark, size = marks[place], _RUN * _LINE
        runs = [(mark.heading, at, mark.lines[at : at + size]) for at in range(0, len(mark.lines) - size + 1, size)]
        for run in runs:
            if len(set(array("I", run[2]))) >= _RUN - 1:
                fuller = holders.setdefault(run, place)
                if fuller != place and _may_be_one(mark, marks[fuller]):
                    yield place, Copy(fuller, disagrees=True)
                    break


def _corrected(marks: Sequence[Mark], places: list[int]) -> Iterator[tuple[int, Copy]]:
    """Copies in which a few deals were changed, put in or taken out. With one `id`, a shared deal is enough."""
    holders: dict[tuple[bytes, bytes], int] = {}
    for place in _fullest_first(marks, places):
        mark = marks[place]
        keys = _runs(mark, 3 if mark.least_shared else 1)
        for fuller in sorted({holders.setdefault((mark.heading, run), place) for run in keys} - {place}):
            if _may_be_one(mark, marks[fuller]) and (not mark.least_shared or _is_near(mark, marks[fuller])):
                yield place, Copy(fuller, disagrees=True)
                break


def _is_near(mark: Mark, fuller: Mark) -> bool:
    if len(fuller.lines) >= 3 * len(mark.lines):
        return False
    pairs = _runs(mark, 2)
    return len(pairs & _runs(fuller, 2)) >= max(mark.least_shared, 0.6 * len(pairs))


def _runs(mark: Mark, length: int) -> set[bytes]:
    size = length * _LINE
    return {mark.lines[at : at + size] for at in range(0, len(mark.lines) - size + 1, _LINE)}


def _may_be_one(one: Mark, other: Mark) -> bool:
    is_one_day = not one.days or not set(one.days).isdisjoint(other.days)
    return one.heading == other.heading and is_one_day and (one.cards == other.cards or not (one.cards and other.cards))


def _fullest_first(marks: Sequence[Mark], places: list[int]) -> list[int]:
    return sorted(places, key=lambda place: _fullness(marks[place], place), reverse=True)


def _fullness(mark: Mark, place: int) -> tuple[int, ...]:
    """Among equals the first is the fullest."""
    return len(mark.lines), mark.detail, mark.stake is not None, bool(mark.cards), -place
