"""The Scopone bots, by name."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from random import Random
from typing import TypeAlias

from tallyhand.play.bot_names import Effort, Entry, Roster
from tallyhand.play.external import PREFIX, TIMEOUT, Program
from tallyhand.play.scopone.greedy import greedy
from tallyhand.play.scopone.protocol import question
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


@contextmanager
def bot_named(name: str, timeout: float = TIMEOUT) -> Iterator[Bot]:
    """A bot that can play in any seat. The programs that it starts end with the block."""
    if not name.startswith(PREFIX):
        yield ROSTER.make(name)
        return
    with ExitStack() as running:
        programs: dict[Seat, Program] = {}

        def external(view: View, rng: Random) -> Play:
            if view.seat not in programs:
                programs[view.seat] = running.enter_context(Program(name, timeout))
            return view.legal[programs[view.seat].ask(question(view))]

        yield external
