"""The Scopone bots, by name."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from difflib import get_close_matches
from functools import partial
from random import Random

from tallyhand.play.external import PREFIX, TIMEOUT, BotError, Program
from tallyhand.play.scopone.greedy import greedy
from tallyhand.play.scopone.view import Bot, View
from tallyhand.rules.cards import Seat
from tallyhand.rules.scopone.deal import Play

NAMES = ("random", "greedy", "expert")
EFFORT = 4000
"""The expert's playouts for each move, unless its name gives a number, as `expert:200` does."""


def at_random(view: View, rng: Random) -> Play:
    """Any legal move, evenly."""
    return rng.choice(view.legal)


def effort_of(name: str) -> int | None:
    """The playouts a move of the bot of this name, or None if it does not search. An unknown name is a BotError."""
    if name in ("random", "greedy") or name.startswith(PREFIX):
        return None
    if name == "expert":
        return EFFORT
    if name.startswith("expert:"):
        if effort := re.fullmatch(r"expert:([1-9][0-9]{0,6})", name):
            return int(effort[1])
        raise BotError(f"bot {name!r}: the effort is a count of playouts from 1 to 9999999, as in 'expert:200'")
    hint = "".join(f" (did you mean '{close}'?)" for close in get_close_matches(name, NAMES, n=1))
    raise BotError(f"unknown bot {name!r}{hint}: the bots are {', '.join(NAMES)}, expert:EFFORT and exec:COMMAND")


@contextmanager
def bot_named(name: str, timeout: float = TIMEOUT) -> Iterator[Bot]:
    """A bot that can play in any seat. The programs that it starts end with the block."""
    if effort := effort_of(name):
        # Only the expert pays for importing the kernel, and Numba with it.
        from tallyhand.play.scopone.expert import expert

        yield partial(expert, effort=effort)
    elif name.startswith(PREFIX):
        with ExitStack() as running:
            programs: dict[Seat, Program] = {}

            def external(view: View, rng: Random) -> Play:
                if view.seat not in programs:
                    programs[view.seat] = running.enter_context(Program(name, timeout))
                return view.legal[programs[view.seat].ask(view.as_question())]

            yield external
    else:
        yield greedy if name == "greedy" else at_random
