"""Many deals or whole games between bots, of either game: seeded, lazy and in order, whatever the number of jobs."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import Any, ClassVar, TypeVar

from tallyhand.play.bots import PREFIX, Roster
from tallyhand.play.parallel import ordered_map_with

Done = TypeVar("Done")
_DEALS_A_BATCH = 128


@dataclass(frozen=True)
class Setup:
    """What to play. Each game's `Simulation` adds how its bots sit down. An unknown bot is a BotError."""

    roster: ClassVar[Roster[Any]]
    rules: Any
    bots: tuple[str, ...]
    count: int
    """Playings: each is a deal on a fresh sheet, or with `games` a whole game."""
    games: bool = False
    seed: int = 0
    _: KW_ONLY
    fixed_seats: bool = False
    """Do not play the same cards again with the bots in the other seats."""
    keep_deals: bool = False
    """Without the deals, which only a record needs, a playing is much quicker to send between processes."""
    show_stderr: bool = False

    def __post_init__(self) -> None:
        for name in self.bots:
            self.roster.effort_of(name)

    @property
    def searches(self) -> bool:
        """Whether a bot needs the kernels."""
        return any(map(self.roster.effort_of, self.bots))

    def seated(self) -> AbstractContextManager[Sequence[Any]]:
        """A bot for each name. Their programs run until the block ends."""
        raise NotImplementedError

    def run(self, work: Callable[[Any, Sequence[Any], int], Done], jobs: int) -> Generator[Done, None, None]:
        """`work(self, bots, number)` for each playing, with one set of bots for each process.

        A bot's failure is a BotError, raised after all earlier playings. Close the generator to stop early.
        """
        # Enough playings to be worth a message to a worker, but few enough to share evenly and to show progress.
        has_program = any(name.startswith(PREFIX) for name in self.bots)
        most = 1 if self.games or self.searches else _DEALS_A_BATCH // 8 if has_program else _DEALS_A_BATCH
        batch = max(1, min(most, self.count // (8 * jobs)))
        return ordered_map_with(partial(self._with_bots, work), range(self.count), jobs, batch)

    @contextmanager
    def _with_bots(self, work: Callable[..., Done]) -> Iterator[Callable[[int], Done]]:
        with self.seated() as bots:
            yield partial(work, self, bots)


def adding(add: Callable[[Done], None], playings: Generator[Done, None, None]) -> Generator[Done, None, None]:
    """The playings, each as soon as it has been added to the figures."""
    with closing(playings):
        for playing in playings:
            add(playing)
            yield playing
