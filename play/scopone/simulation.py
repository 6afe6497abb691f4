"""Bots play many deals or matches on the engine."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import NamedTuple

from tallyhand.play.external import PREFIX, TIMEOUT
from tallyhand.play.parallel import ordered_map_with
from tallyhand.play.scopone.roster import ROSTER, Bot, ProgramBot, bot_named
from tallyhand.rules.cards import Seat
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
