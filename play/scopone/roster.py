"""The Scopone bots, by name."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from random import Random
from typing import TypeAlias

from tallyhand.play.bot_names import Effort, Entry, Roster
from tallyhand.play.external import PREFIX, TIMEOUT, Program
from tallyhand.play.scopone.greedy import greedy
from tallyhand.play.scopone.protocol import RESULTS, question
from tallyhand.rules.cards import Seat
from tallyhand.rules.scopone.moves import Play
from tallyhand.rules.scopone.view import View

Bot: TypeAlias = Callable[[View, Random], Play]
"""A bot keeps nothing from one play to the next, and takes all its chance from the generator that it is given."""


def at_random(view: View, rng: Random) -> Play:
    """Any legal move, evenly."""
    return rng.choice(view.legal)


def _expert(playouts: int) -> Bot:
    """Only the expert pays for importing the kernel."""
    from tallyhand.play.scopone.expert import expert

    return partial(expert, effort=playouts)


ROSTER = Roster[Bot](
    "Scopone",
    {
        "random": Entry(lambda _effort: at_random),
        "greedy": Entry(lambda _effort: greedy),
        "expert": Entry(_expert, Effort(4000, 9_999_999, "playouts")),
    },
)


class ProgramBot:
    """An `exec:` bot, which starts its program once for each seat in which it plays."""

    def __init__(self, start: Callable[[], Program]) -> None:
        self._start = start
        self._programs: dict[Seat, Program] = {}

    def __call__(self, view: View, _rng: Random) -> Play:
        if view.seat not in self._programs:
            self._programs[view.seat] = self._start()
        return view.legal[self._programs[view.seat].ask(question(view), may_wish=(RESULTS,))]

    def tell_result(self, view: View) -> None:
        """Of a finished deal, if the program that played this seat has asked for results."""
        if RESULTS in (program := self._programs[view.seat]).wishes:
            program.tell(question(view))


@contextmanager
def bot_named(name: str, timeout: float = TIMEOUT, show_stderr: bool = False) -> Iterator[Bot]:
    """A bot that can play in any seat. The programs that it starts end with the block."""
    if not name.startswith(PREFIX):
        yield ROSTER.make(name)
        return
    with ExitStack() as running:
        yield ProgramBot(lambda: running.enter_context(Program(name, timeout, show_stderr)))
