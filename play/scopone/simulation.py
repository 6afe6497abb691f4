"""Bots play a Scopone deal or match from the seed and its number alone, and the figures of many such playings."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from tallyhand.play.bots import TIMEOUT, BotError
from tallyhand.play.scopone.roster import ROSTER, Bot, ProgramBot, bot_named
from tallyhand.play.simulation import Setup
from tallyhand.play.statistics import GroupedMeans
from tallyhand.rules.cards import Seat
from tallyhand.rules.house_rules import described
from tallyhand.rules.scopone.deal import Deal, shuffled
from tallyhand.rules.scopone.match import Match
from tallyhand.rules.scopone.points import Pair, score
from tallyhand.rules.scopone.switches import STANDARD_RULES, Rules
from tallyhand.rules.wording import msg


@dataclass(frozen=True)
class Simulation(Setup):
    """`bots` names one for each side, or one for each seat in order of play."""

    roster = ROSTER
    rules: Rules = field(default=STANDARD_RULES, kw_only=True)
    timeout: float = TIMEOUT

    def __post_init__(self) -> None:
        if len(self.bots) not in (2, 4):
            raise BotError(msg("Scopone is for four players in two sides, so it takes one bot, two or four"))
        super().__post_init__()

    @contextmanager
    def seated(self) -> Iterator[Sequence[Bot]]:
        with ExitStack() as running:
            yield [running.enter_context(bot_named(name, self.timeout, self.show_stderr)) for name in self.bots]

    @property
    def teams(self) -> list[str]:
        """What to call the two sides: by their bot, or by both if the partners differ."""
        return [" & ".join(dict.fromkeys(self.bots[side::2])) for side in (0, 1)]


class DealPoints(NamedTuple):
    """One deal, by side: side 0 is seats 0 and 2."""

    first: Seat
    points: Pair
    sweeps: Pair


class Playing(NamedTuple):
    """A deal or a match, in which seat 3 deals first."""

    group: int
    """Playings of one group get the same cards, and follow each other."""
    seating: Pair
    """Which of the two teams is each side: (0, 1) or (1, 0)."""
    outcomes: list[DealPoints]
    winner: int | None
    """The side that won the match; None for a draw, and for a single deal."""
    deals: list[Deal]
    """The finished deals, with `keep_deals`."""


def simulate(simulation: Simulation, jobs: int = 1) -> Generator[Playing, None, None]:
    return simulation.run(_play, jobs)


def _play(simulation: Simulation, bots: Sequence[Bot], number: int) -> Playing:
    group, swapped = (number, 0) if simulation.fixed_seats else divmod(number, 2)
    # The cards have a generator of their own, so that they do not depend on what the bots draw.
    cards, chance = Random(f"{simulation.seed} cards {group}"), Random(f"{simulation.seed} bots {number}")
    rules, match = simulation.rules, Match(simulation.rules)
    seated = [bots[(seat ^ swapped) % len(bots)] for seat in range(4)]
    outcomes, deals = [], []
    while True:
        deal = Deal(*shuffled(cards, rules), rules, match.first)
        while not deal.finished:
            deal.push(seated[deal.turn](deal.view(deal.turn, match), chance))
        for seat, bot in enumerate(seated):
            if isinstance(bot, ProgramBot):
                bot.tell_result(deal.view(seat, match))
        scored = score(deal.result, rules)
        outcomes.append(DealPoints(deal.first, scored.points, (deal.sweeps[0], deal.sweeps[1])))
        if simulation.keep_deals:
            deals.append(deal)
        if simulation.games:
            match.add(scored.points, scored.cappotto)
        if not simulation.games or match.finished:
            return Playing(group, (swapped, 1 - swapped), outcomes, match.winner, deals)


class Summary:
    """Pairs of figures are by team. The intervals take all playings of the same cards as one observation."""

    def __init__(self, simulation: Simulation) -> None:
        self.simulation = simulation
        self._points, self._sweeps = [0, 0], [0, 0]
        self._first_side_wins = self._draws = 0
        self._means = GroupedMeans()

    def add(self, playing: Playing) -> None:
        means, first_bots_side = self._means, playing.seating.index(0)
        means.begin(playing.group)
        for first, points, sweeps in playing.outcomes:
            dealers_margin = points[1 - first % 2] - points[first % 2]
            self._first_side_wins += dealers_margin < 0
            means.add("dealer's margin", dealers_margin)
            means.add("margin", points[first_bots_side] - points[1 - first_bots_side])
            for side, bot in enumerate(playing.seating):
                self._points[bot] += points[side]
                self._sweeps[bot] += sweeps[side]
                means.add(("wins", bot), points[side] > points[1 - side])
        if self.simulation.games:
            self._draws += playing.winner is None
            for side, bot in enumerate(playing.seating):
                means.add(("games", bot), side == playing.winner)

    def figures(self) -> dict[str, Any]:
        """The JSON of `simulate scopone`. An interval is None until there are two groups."""
        margin, dealers_margin = self._means["margin"], self._means["dealer's margin"]
        sides = [self._side(bot) for bot in (0, 1)]
        decided = sides[0]["wins"] + sides[1]["wins"]
        return {
            "game": "scopone",
            **({"games": self._means["games", 0].count} if self.simulation.games else {}),
            **({"draws": self._draws} if self.simulation.games and self.simulation.rules.length != "none" else {}),
            "deals": margin.count,
            "seed": self.simulation.seed,
            "ties": margin.count - decided,
            "margin": margin.mean,
            "margin_ci95": margin.ci95,
            "sides": sides,
            "first_side_wins": self._first_side_wins,
            "dealer_side_wins": decided - self._first_side_wins,
            "dealer_margin": dealers_margin.mean,
            "dealer_margin_ci95": dealers_margin.ci95,
            "rules": described(self.simulation.rules),
        }

    def _side(self, bot: int) -> dict[str, Any]:
        wins, games = self._means["wins", bot], self._means["games", bot]
        side = {
            "bot": self.simulation.teams[bot],
            "wins": wins.total,
            "win_share": wins.mean,
            "win_share_ci95": wins.ci95,
            "points_per_deal": self._points[bot] / max(wins.count, 1),
            "sweeps_per_deal": self._sweeps[bot] / max(wins.count, 1),
        }
        if self.simulation.games:
            side |= {"games_won": games.total, "game_share": games.mean, "game_share_ci95": games.ci95}
        return side
