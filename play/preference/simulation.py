"""Many deals or whole games between bots: seeded, lazy and in order, whatever the number of jobs."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import NamedTuple, TypeAlias, TypeVar

from tallyhand.play.parallel import ordered_map_with
from tallyhand.play.preference.bots.bot import TARGET, Bot
from tallyhand.play.preference.roster import ROSTER, seated
from tallyhand.play.preference.table import Outcome, is_over, next_deal, play_out, set_target, written
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.result import Part
from tallyhand.rules.preference.switches import Rules


@dataclass(frozen=True)
class Simulation:
    """`count` playings of single deals, each on a fresh sheet, or of whole `games`. `bots` names one a player."""

    rules: Rules
    bots: tuple[str, ...]
    count: int
    games: bool = False
    seed: int = 0
    fixed_seats: bool = False
    keep_deals: bool = False
    """Without the deals, which only a record needs, a playing is much quicker to send between processes."""
    show_stderr: bool = False
    cards_by_turn: bool = False
    """Whether a dealer who stays gets extra cards, so that the later deals go to the same seats in every playing."""

    def __post_init__(self) -> None:
        if len(self.bots) not in (3, 4):
            raise ValueError(f"Preference takes 3 or 4 players, not {len(self.bots)}")
        for name in self.bots:
            ROSTER.effort_of(name)

    @property
    def searches(self) -> bool:
        """Whether a bot needs the kernels."""
        return any(map(ROSTER.effort_of, self.bots))

    @property
    def names(self) -> tuple[str, ...]:
        """What the records call each bot's player."""
        return tuple(f"{ROSTER.kind_of(name)}-{number}" for number, name in enumerate(self.bots, 1))


class Playing(NamedTuple):
    """One record's worth: a deal or a game. The last seat deals first."""

    group: int
    """Playings of one group had the same cards."""
    rules: Rules
    """With the target that was played to."""
    names: tuple[str, ...]
    bots: tuple[int, ...]
    """By seat, the place in `Simulation.bots` of the bot that sat there."""
    outcomes: tuple[Outcome, ...]
    finished: bool
    """Whether it is a game that reached its end."""
    deals: tuple[Deal, ...] = ()
    """With `keep_deals`."""


Done = TypeVar("Done")
Work: TypeAlias = Callable[[Simulation, Sequence[Bot], int], Done]


def playings(simulation: Simulation, jobs: int = 1) -> Generator[Playing, None, None]:
    """A bot's failure is a `BotError`, raised after all earlier playings. Close the generator to stop early."""
    return run(simulation, play, jobs)


def run(simulation: Simulation, work: Work[Done], jobs: int) -> Generator[Done, None, None]:
    """`work` for each number of a playing, with one set of bots for each process."""
    slow = simulation.games or simulation.searches
    batch = 1 if slow else max(1, min(200, simulation.count // (8 * jobs)))
    return ordered_map_with(partial(_with_bots, simulation, work), range(simulation.count), jobs, batch)


@contextmanager
def _with_bots(simulation: Simulation, work: Work[Done]) -> Iterator[Callable[[int], Done]]:
    with seated(simulation.bots, simulation.show_stderr) as bots:
        yield partial(work, simulation, bots)


def play(simulation: Simulation, bots: Sequence[Bot], number: int) -> Playing:
    """The playing of this number, which depends on no other."""
    size, rules = len(bots), simulation.rules
    group, shift = (number, 0) if simulation.fixed_seats else divmod(number, size)
    order = tuple((seat - shift) % size for seat in range(size))
    names = simulation.names
    if simulation.games and not rules.halves:
        rules = replace(rules, target=rules.target or TARGET)
    game = Game.new(tuple(names[bot] for bot in order), rules, whole=simulation.games and rules.halves)
    table, deals, outcomes = [bots[bot] for bot in order], list[Deal](), list[Outcome]()
    turn = 0
    while not deals or (simulation.games and not is_over(game)):
        again = game.course.dealer_run if simulation.cards_by_turn else 0
        which = f"{turn} again {again}" if again else f"{turn}"
        for seat, bot in enumerate(table):
            bot.begin(f"bot {simulation.seed} {number} {which} {seat}")
        deals.append(deal := next_deal(game, Random(f"cards {simulation.seed} {group} {which}")))
        play_out(deal, table)
        outcomes.append(written(deal))
        turn += not (simulation.cards_by_turn and game.course.dealer_run)
        if deal.part is Part.FIRST_HALF and game.target_setter is not None:
            set_target(game, table[game.target_setter])
    finished, kept = simulation.games and game.finished, tuple(deals) if simulation.keep_deals else ()
    return Playing(group, game.rules, game.names, order, tuple(outcomes), finished, kept)
