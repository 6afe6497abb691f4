"""Bots play many deals or matches on the engine."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any, NamedTuple

from tallyhand.play.bots import PREFIX, TIMEOUT
from tallyhand.play.parallel import ordered_map_with
from tallyhand.play.scopone.roster import ROSTER, Bot, ProgramBot, bot_named
from tallyhand.play.statistics import GroupedMeans
from tallyhand.rules.cards import Seat
from tallyhand.rules.house_rules import described
from tallyhand.rules.scopone.deal import Deal, shuffled
from tallyhand.rules.scopone.match import Match
from tallyhand.rules.scopone.points import Pair, score
from tallyhand.rules.scopone.switches import STANDARD_RULES, Rules


@dataclass(frozen=True)
class Simulation:
    """What to play. An unknown bot is a BotError."""

    bots: tuple[str, ...]
    """One for each side, or one for each seat in order of play."""
    count: int
    """Playings: each is a deal, or with `games` a whole match."""
    seed: int
    rules: Rules = STANDARD_RULES
    games: bool = False
    fixed_seats: bool = False
    """Do not play the same cards again with the bots swapped. The first bot opens every playing."""
    keep_deals: bool = False
    timeout: float = TIMEOUT
    show_stderr: bool = False

    def __post_init__(self) -> None:
        for name in self.bots:
            ROSTER.effort_of(name)

    @property
    def teams(self) -> list[str]:
        """What to call the two sides: by their bot, or by both if the partners differ."""
        return [" & ".join(dict.fromkeys(self.bots[side::2])) for side in (0, 1)]

    @property
    def searches(self) -> bool:
        """Whether a bot needs the kernel."""
        return any(map(ROSTER.effort_of, self.bots))


class Outcome(NamedTuple):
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
    outcomes: list[Outcome]
    winner: int | None
    """The side that won the match; None for a draw, and for a single deal."""
    deals: list[Deal]
    """The finished deals, with `keep_deals`."""


def simulate(simulation: Simulation, jobs: int = 1) -> Generator[Playing, None, None]:
    """The playings in order, the same for any `jobs`. A BotError comes after all playings before the failed one."""
    return ordered_map_with(partial(_seated, simulation), range(simulation.count), jobs, _batch(simulation, jobs))


def _batch(simulation: Simulation, jobs: int) -> int:
    """Enough playings to be worth a message to a worker, but few enough to share evenly and to show progress."""
    deals = 1 if simulation.searches else 16 if any(name.startswith(PREFIX) for name in simulation.bots) else 128
    return max(1, min(deals // 8 if simulation.games else deals, simulation.count // (8 * max(jobs, 1))))


@contextmanager
def _seated(simulation: Simulation) -> Iterator[Callable[[int], Playing]]:
    with ExitStack() as running:
        named = partial(bot_named, timeout=simulation.timeout, show_stderr=simulation.show_stderr)
        yield partial(play, simulation, [running.enter_context(named(name)) for name in simulation.bots])


def play(simulation: Simulation, bots: Sequence[Bot], number: int) -> Playing:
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
        outcomes.append(Outcome(deal.first, scored.points, (deal.sweeps[0], deal.sweeps[1])))
        if simulation.keep_deals:
            deals.append(deal)
        if simulation.games:
            match.add(scored.points, scored.cappotto)
        if not simulation.games or match.finished:
            return Playing(group, (swapped, 1 - swapped), outcomes, match.winner, deals)


# MERGED The figures of a simulation, added up as its playings arrive.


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

    def as_json(self) -> dict[str, Any]:
        """What `simulate scopone` prints."""
        return {"game": "scopone", **self.figures(), "rules": described(self.simulation.rules)}

    def figures(self) -> dict[str, Any]:
        """For the playings so far. An interval is None until there are two groups."""
        margin, dealers_margin = self._means["margin"], self._means["dealer's margin"]
        sides = [self._side(bot) for bot in (0, 1)]
        decided = sides[0]["wins"] + sides[1]["wins"]
        return {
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
