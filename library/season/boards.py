"""Deals that share a `board`: each result against those of the others who held the same cards."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from tallyhand.library.season.names import Person
from tallyhand.library.season.ranks import ranked
from tallyhand.library.season.sittings import Label
from tallyhand.records.values.spelling import folded
from tallyhand.records.verdict import Score
from tallyhand.rules.preference.amounts import Points


class Holding(NamedTuple):
    board: str
    place: int
    """From 0, for whoever plays first. The cards go with the place, whoever deals."""
    who: tuple[Person, ...]
    """A player, or a pair in the order of their names."""
    result: Points
    """Whists, or a side's points less the other's."""
    label: Label
    cards: Hashable | None = None
    """All that were dealt, if they are known."""


class Compared(NamedTuple):
    rank: int
    holding: Holding
    others: Fraction
    """The mean of their results."""

    @property
    def gain(self) -> Fraction:
        return self.holding.result - self.others


def board_of(score: Score, number: int) -> str:
    """A record's own board is a set of deals, if it has several."""
    form, shared = score.deals[number - 1].form, score.form.board
    if form and form.board:
        return form.board
    return f"{shared}/{number}" if shared and len(score.deals) > 1 else shared or ""


def compared(holdings: Iterable[Holding]) -> Iterator[Compared]:
    """Board by board as they were first played. Cards that nobody else held give no result."""
    boards: defaultdict[str, defaultdict[int, list[Holding]]] = defaultdict(lambda: defaultdict(list))
    for holding in holdings:
        boards[folded(holding.board)][holding.place].append(holding)
    for places in boards.values():
        for place in sorted(places):
            yield from _against_each_other(places[place])


def _against_each_other(holdings: list[Holding]) -> Iterator[Compared]:
    times = Counter(holding.who for holding in holdings)
    own: defaultdict[tuple[Person, ...], Points] = defaultdict(int)
    for holding in holdings:
        own[holding.who] += holding.result
    total = sum(own.values())
    for rank, holding in ranked(holdings, lambda each: each.result) if len(times) > 1 else ():
        yield Compared(rank, holding, Fraction(total - own[holding.who], len(holdings) - times[holding.who]))


def with_other_cards(holdings: Iterable[Holding]) -> list[str]:
    """The boards whose deals are known not to be the same."""
    first: dict[str, Holding] = {}
    known = (each for each in holdings if each.cards is not None)
    return list({each.board: 0 for each in known if first.setdefault(folded(each.board), each).cards != each.cards})
