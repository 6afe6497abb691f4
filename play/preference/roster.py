"""The Preference bots, by name."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

from tallyhand.play.bot_names import Character, Effort, Entry, Roster
from tallyhand.play.external import PREFIX, Program
from tallyhand.play.preference.bots.bot import Bot, RandomBot
from tallyhand.play.preference.bots.club import club_with
from tallyhand.play.preference.bots.simple import SimpleBot
from tallyhand.play.preference.protocol import question
from tallyhand.rules.preference.moves import Move
from tallyhand.rules.preference.view import View


def _expert(samples: int) -> Bot:
    """Only a table with an expert pays for loading the kernels."""
    from tallyhand.play.preference.bots.expert import ExpertBot

    return ExpertBot(samples)


ROSTER = Roster[Bot](
    "Preference",
    {
        "random": Entry(lambda _effort: RandomBot()),
        "simple": Entry(lambda _effort: SimpleBot()),
        "club": Character(club_with, ("bold", "cautious"), ("strong", "weak")),
        "expert": Entry(_expert, Effort(20, 999_999, "samples")),
    },
)


class ProgramBot(Bot):
    def __init__(self, program: Program) -> None:
        self.program = program

    def move(self, view: View, legal: Sequence[Move]) -> Move:
        return legal[self.program.ask(question(view))]


@contextmanager
def seated(names: Sequence[str], show_stderr: bool = False) -> Iterator[list[Bot]]:
    """A bot for each name. Their programs run until the block ends."""
    with ExitStack() as programs:
        yield [
            ProgramBot(programs.enter_context(Program(name, show_stderr=show_stderr)))
            if name.startswith(PREFIX)
            else ROSTER.make(name)
            for name in names
        ]
