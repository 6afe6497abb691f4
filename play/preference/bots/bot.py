"""What a Preference bot is, and the one that leaves everything to chance."""

from collections.abc import Sequence
from random import Random
from typing import Any

from tallyhand.rules.preference.course import Course
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.moves import Move
from tallyhand.rules.preference.result import Part
from tallyhand.rules.preference.view import View

LAPS_IN_TIME = 8
"""In the 1971 game, time runs out after this many second-half deals for each player."""
TARGET = 20
"""The pool of a whole game whose rules name none."""


class Bot:
    volunteers = False
    """Whether it is also offered a concession, an invitation and the like."""

    def begin(self, seed: str) -> None:
        """Start a deal. A bot's luck comes from the seed alone, which says nothing about the cards."""

    def move(self, view: View, legal: Sequence[Any]) -> Move:
        """One of `legal`, which holds the kind of move that the view's phase asks for."""
        raise NotImplementedError

    def accepts(self, view: View) -> bool:
        """As the resting dealer, whether to share the deal of a declarer who invites."""
        return False

    def target(self, game: Game, legal: range) -> int:
        """As the highest hill after the first half."""
        return min(TARGET, legal[-1])


class RandomBot(Bot):
    """Any legal choice, evenly."""

    def __init__(self) -> None:
        self.rng = Random(0)

    def begin(self, seed: str) -> None:
        self.rng.seed(seed)

    def move(self, view: View, legal: Sequence[Move]) -> Move:
        return self.rng.choice(legal)


def deals_in_time(course: Course) -> int:
    """The second-half deals of a 1971 game that are still to come before its last lap."""
    return LAPS_IN_TIME * len(course.names) - course.played[Part.SECOND_HALF]
