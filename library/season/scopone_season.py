"""A season of Scopone: its matches, its players and its pairs."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from tallyhand.library.season.ranks import ranked
from tallyhand.library.season.scopone_record import Outcome, ScoponeSitting, Side, whole_match
from tallyhand.library.season.sittings import Played

POINTS = ("cards", "diamonds", "settebello", "primiera", "sweeps")


class ScoponeMatch(NamedTuple):
    sittings: list[ScoponeSitting]
    outcome: Outcome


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

    def count(self, match: ScoponeMatch, own: Side) -> None:
        for sitting in match.sittings:
            side = sitting.outcome.sides.index(own)
            self.deals += sitting.deals
            self.itemized += sitting.itemized
            for point, awarded in sitting.awards.items():
                self.awards[point] += awarded[side]
        outcome = match.outcome
        side = outcome.sides.index(own)
        self.matches += 1
        self.scored += outcome.totals[side]
        self.conceded += outcome.totals[1 - side]
        self.wins += outcome.winner == side
        self.losses += outcome.winner == 1 - side
        self.draws += outcome.finished and outcome.winner is None


class ScoponeSeason:
    def __init__(self, played: Played[ScoponeSitting]) -> None:
        self.sittings, self.is_in_order = played.sittings, played.is_in_order
        self.holdings = [holding for sitting in self.sittings for holding in sitting.holdings]
        self.matches = [ScoponeMatch(game, whole_match([each.outcome for each in game])) for game in played.games]

    @cached_property
    def points(self) -> list[str]:
        """The five, and those of any house rule that was played."""
        return list(dict.fromkeys([*POINTS, *(point for sitting in self.sittings for point in sitting.awards)]))

    def standings(self, of_pairs: bool) -> list[tuple[int, Entrant]]:
        entrants: dict[Side, Entrant] = {}
        for match in self.matches:
            for side in match.sittings[0].outcome.sides:
                for who in [side] if of_pairs else [(person,) for person in side]:
                    if who not in entrants:
                        entrants[who] = Entrant(who)
                    entrants[who].count(match, side)
        return ranked(entrants.values(), lambda each: (each.wins, each.scored - each.conceded))
