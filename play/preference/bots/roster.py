"""Bots by name."""

import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from difflib import get_close_matches

from tallyhand.play.external import PREFIX, BotError, Program
from tallyhand.play.preference.bots.bot import Bot, RandomBot
from tallyhand.play.preference.bots.program import ProgramBot
from tallyhand.play.preference.bots.simple import SimpleBot

BOTS = ("random", "simple", "expert")
EFFORT = 20
"""The layouts of the unseen cards that an expert samples for a decision."""


def kind_of(name: str) -> str:
    """One of `BOTS`, or `exec`. An unknown name is a `BotError`."""
    if name in BOTS or name.startswith(PREFIX) or re.fullmatch(r"expert:[1-9][0-9]{0,5}", name):
        return name.partition(":")[0]
    if name.startswith("expert:"):
        raise BotError(f"bot {name!r} needs a count of samples from 1 to 999999, as in 'expert:{EFFORT}'")
    guess = "".join(f" (did you mean '{near}'?)" for near in get_close_matches(name, BOTS, 1))
    raise BotError(f"unknown bot {name!r}{guess}; Preference has {', '.join(BOTS)}, expert:EFFORT and {PREFIX}COMMAND")


@contextmanager
def seated(names: Sequence[str], effort: int = EFFORT) -> Iterator[list[Bot]]:
    """A bot for each name. Their programs run until the block ends."""
    with ExitStack() as programs:
        yield [_bot(name, effort, programs) for name in names]


def _bot(name: str, effort: int, programs: ExitStack) -> Bot:
    kind = kind_of(name)
    if kind == "exec":
        return ProgramBot(programs.enter_context(Program(name)))
    if kind == "expert":
        # Only a table with an expert pays for loading the compiled kernels.
        from tallyhand.play.preference.bots.expert import ExpertBot

        return ExpertBot(int(name.partition(":")[2] or effort))
    return SimpleBot() if kind == "simple" else RandomBot()
