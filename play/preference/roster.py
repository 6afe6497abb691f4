"""The Preference bots, by name."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager

from tallyhand.play.bot_names import Character, Effort, Entry, Roster
from tallyhand.play.external import PREFIX, Program
from tallyhand.play.preference.bots.bot import Bot, RandomBot
from tallyhand.play.preference.bots.club import club_with
from tallyhand.play.preference.bots.simple import SimpleBot
from tallyhand.play.preference.protocol import WHOLE_GAME, invitation_question, move_question, target_question
from tallyhand.rules.preference.game import Game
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
    """An `exec:` bot. It gets the decisions of a whole game only once it has asked for them."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self._game: Game | None = None

    def move(self, view: View, legal: Sequence[Move]) -> Move:
        self._game = view.game
        return legal[self._ask(move_question(view, legal))]

    def accepts(self, view: View) -> bool:
        return bool(self._ask(invitation_question(view))) if self._knows(view.game) else super().accepts(view)

    def target(self, game: Game, legal: range) -> int:
        return legal[self._ask(target_question(game, legal))] if self._knows(game) else super().target(game, legal)

    def _knows(self, game: Game) -> bool:
        """It must have spoken in this game, or the result would depend on which games its process had before."""
        return self.volunteers and game is self._game

    def _ask(self, question: Mapping[str, object]) -> int:
        chosen = self.program.ask(question, may_wish=(WHOLE_GAME,))
        self.volunteers = WHOLE_GAME in self.program.wishes
        return chosen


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
