"""What one Scopone record adds to a season, and what the records of one match come to."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from tallyhand.library.season.boards import Holding, board_of, terms_of
from tallyhand.library.season.dates import readings
from tallyhand.library.season.joining import Seam
from tallyhand.library.season.names import Names, Person
from tallyhand.library.season.sittings import Label, Sitting
from tallyhand.records.scopone.scored import ScoponeScore, ScoredDeal
from tallyhand.records.values.spelling import folded
from tallyhand.rules.scopone.match import starter
from tallyhand.rules.scopone.points import Pair

Side: TypeAlias = tuple[Person, ...]
"""In the order of their names. A side that is known only by a name of its own has that one."""


class Outcome(NamedTuple):
    sides: tuple[Side, Side]
    start: Pair
    totals: Pair
    finished: bool
    winner: int | None

    @classmethod
    def of(cls, score: ScoponeScore, names: Names) -> "Outcome":
        ours, theirs = partners_of(score)
        sides = tuple(sorted(map(names.person, ours))), tuple(sorted(map(names.person, theirs)))
        return cls(sides, score.start, score.points, score.finished, score.winner)

    def seen_as(self, sides: tuple[Side, Side]) -> "Outcome":
        if sides == self.sides:
            return self
        winner = None if self.winner is None else 1 - self.winner
        return Outcome(sides, self.start[::-1], self.totals[::-1], self.finished, winner)


@dataclass(slots=True, kw_only=True)
class ScoponeSitting(Sitting):
    outcome: Outcome
    is_nameless: bool
    """Whether the record names no players, so that the points of the compass stand for them."""
    awards: dict[str, Pair]
    """Each kind of point, over the deals that show them."""
    itemized: int
    """How many those are."""


class ScoponeRecord(NamedTuple):
    sitting: ScoponeSitting
    holdings: list[Holding]


def partners_of(score: ScoponeScore) -> Sequence[Sequence[str]]:
    """A side named `Anna & Carla` is those two, as the tables write a pair."""
    if len(score.players) == 4:
        return score.sides
    halves = ([half.strip() for half in name.split("&")] for name in score.players)
    sides = [two if len(two) == 2 and all(two) else [name] for two, name in zip(halves, score.players, strict=True)]
    everyone = [folded(name) for side in sides for name in side]
    return sides if len(set(everyone)) == len(everyone) else score.sides


def seam_of(score: ScoponeScore, sides: tuple[Side, Side], label: Label) -> Seam:
    """Its figures are the same whichever side is named first."""

    def standing(totals: Pair) -> Hashable:
        return tuple(sorted(zip(sides, totals, strict=True)))

    match = score.own_match or score.match
    starts_from = standing(score.start) if any(score.start) else None
    return Seam(starts_from, None if match.finished else standing(match.points), readings(label.date))


def whole_match(parts: Sequence[Outcome]) -> Outcome:
    """Only the first `start` counts. Other rules may end the match in an earlier record, and that result stands."""
    if len(parts) == 1:
        return parts[0]
    parts = [part.seen_as(parts[-1].sides) for part in parts]
    start, decisive = parts[0].start, next((part for part in parts if part.finished), parts[-1])
    ours, theirs = (start[side] + sum(part.totals[side] - part.start[side] for part in parts) for side in (0, 1))
    return decisive._replace(start=start, totals=(ours, theirs))


def summary(score: ScoponeScore, names: Names) -> ScoponeRecord:
    label, outcome = Label.of(score), Outcome.of(score, names)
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
        if board := board_of(score, deal):
            first, points, terms = starter(deal.dealer) % 2, deal.score.points, terms_of(score.rules, 4)
            for place, side in enumerate((first, 1 - first)):
                margin = points[side] - points[1 - side]
                holdings.append(Holding(board, terms, place, outcome.sides[side], margin, label, _cards(deal)))
    sitting = ScoponeSitting(
        label=label,
        people=outcome.sides[0] + outcome.sides[1],
        seam=seam_of(score, outcome.sides, label),
        deals=deals,
        outcome=outcome,
        is_nameless=score.form.players is None,
        awards=awards,
        itemized=itemized,
    )
    return ScoponeRecord(sitting, holdings)


def _cards(deal: ScoredDeal) -> Hashable | None:
    if deal.engine is None or not deal.engine.finished:
        return None
    hands, first = deal.engine.start_hands, deal.engine.first
    return hands[first:] + hands[:first]
