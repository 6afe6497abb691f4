"""A season of Scopone: its matches, its players and its pairs."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeAlias

from tallyhand.library.season.boards import Holding, board_of
from tallyhand.library.season.names import Names, Person
from tallyhand.library.season.ranks import ranked
from tallyhand.library.season.sittings import Label, Sitting, games_of, in_order
from tallyhand.records.scopone.scored import ScoponeScore, ScoredDeal
from tallyhand.rules.scopone.match import starter
from tallyhand.rules.scopone.points import Pair

Side: TypeAlias = tuple[Person, ...]
"""In the order of their names. A record that names only the sides has one name for each."""

POINTS = ("cards", "diamonds", "settebello", "primiera", "sweeps")


@dataclass(slots=True)
class ScoponeSitting(Sitting):
    sides: tuple[Side, Side]
    winner: int | None
    totals: Pair
    deals: int
    awards: dict[str, Pair]
    """Each kind of point, over the deals that show them."""
    itemized: int
    """How many those are."""


class ScoponeRecord(NamedTuple):
    sitting: ScoponeSitting
    holdings: list[Holding]


def summary(score: ScoponeScore, names: Names) -> ScoponeRecord:
    people, label = tuple(map(names.person, score.players)), Label.of(score)
    sides = tuple(sorted(people[0::2])), tuple(sorted(people[1::2]))
    awards: dict[str, Pair] = {}
    holdings, deals, itemized = [], 0, 0
    for deal in score.deals:
        if deal.score is None:
            continue
        deals += 1
        itemized += bool(deal.score.awards)
        for point, (ours, theirs) in deal.score.awards.items():
            before = awards.get(point, (0, 0))
            awards[point] = before[0] + ours, before[1] + theirs
        if board := board_of(score, deal.number):
            first, points = starter(deal.dealer) % 2, deal.score.points
            for place, side in enumerate((first, 1 - first)):
                margin = points[side] - points[1 - side]
                holdings.append(Holding(board, place, sides[side], margin, label, _cards(deal)))
    starts_from = standing(sides, score.start) if any(score.start) else None
    ends_at = None if score.finished else standing(sides, score.points)
    results = sides, score.winner, score.points, deals, awards, itemized
    return ScoponeRecord(ScoponeSitting(label, people, score.finished, starts_from, ends_at, (), *results), holdings)


def standing(sides: Iterable[Iterable[Person]], totals: Pair) -> Hashable:
    """The same whichever side is named first, and whichever partner."""
    return frozenset(zip(map(frozenset, sides), totals, strict=True))


def _cards(deal: ScoredDeal) -> Hashable | None:
    if deal.engine is None or not deal.engine.finished:
        return None
    hands, first = deal.engine.start_hands, deal.engine.first
    return hands[first:] + hands[:first]


@dataclass(slots=True)
class Entrant:
    """A player or a pair."""

    who: Side
    matches: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    scored: int = 0
    conceded: int = 0
    deals: int = 0
    itemized: int = 0
    awards: Counter[str] = field(default_factory=Counter)

    def count(self, match: list[ScoponeSitting], own: Side) -> None:
        for sitting in match:
            side = sitting.sides.index(own)
            self.deals += sitting.deals
            self.itemized += sitting.itemized
            for point, awarded in sitting.awards.items():
                self.awards[point] += awarded[side]
        last = match[-1]
        self.matches += 1
        self.scored += last.totals[side]
        self.conceded += last.totals[1 - side]
        self.wins += last.winner == side
        self.losses += last.winner == 1 - side
        self.draws += last.finished and last.winner is None


class ScoponeSeason:
    """`add` every record, and then `close` it."""

    def __init__(self) -> None:
        self.sittings: list[ScoponeSitting] = []
        self.holdings: list[Holding] = []
        self.matches: list[list[ScoponeSitting]] = []
        self.is_in_order = True

    def add(self, record: ScoponeRecord) -> None:
        self.sittings.append(record.sitting)
        self.holdings += record.holdings

    def close(self) -> None:
        ordered = in_order(self.sittings)
        self.is_in_order = ordered is not None
        self.matches = games_of(ordered or self.sittings)

    @cached_property
    def points(self) -> list[str]:
        """The five, and those of any house rule that was played."""
        return list(dict.fromkeys([*POINTS, *(point for sitting in self.sittings for point in sitting.awards)]))

    def standings(self, of_pairs: bool) -> list[tuple[int, Entrant]]:
        entrants: dict[Side, Entrant] = {}
        for match in self.matches:
            for side in match[0].sides:
                for who in [side] if of_pairs else [(person,) for person in side]:
                    if who not in entrants:
                        entrants[who] = Entrant(who)
                    entrants[who].count(match, side)
        return ranked(entrants.values(), lambda each: (each.wins, each.scored - each.conceded))
