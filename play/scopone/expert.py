"""The expert: it guesses the other hands from the plays so far, and tries each move on many such guesses."""

from random import Random
from typing import NamedTuple

from tallyhand.play.compiling import Integers, integers, zeros
from tallyhand.play.scopone import kernel
from tallyhand.play.scopone.position import move_of, new_work, past_of, position_of
from tallyhand.play.scopone.styles import STYLES, Style, styles_under
from tallyhand.play.scopone.worths import POINT, aim
from tallyhand.rules.scopone.deal import imagined
from tallyhand.rules.scopone.deck import Play
from tallyhand.rules.scopone.view import View

SETTLING = 200
"""The steps that it takes to get away from the first guess, which is blind."""
AT_A_TIME = 32
"""The most guesses for one call of the kernel, during which Ctrl-C has to wait."""
ENDING = 12
"""With so many plays left, each guess is also solved exactly."""
SOLVING = 4
"""How many playouts' effort that counts for."""
HABIT = 0.027
"""Before the ending, the points that a unit of merit adds to a move. A partner can read a player who keeps habits."""
SOLVED = 2
"""How many playouts an exact solution weighs."""


class Tuning(NamedTuple):
    """All that `python -m tuning scopone` makes."""

    styles: tuple[Style, ...] = STYLES
    habit: float = HABIT
    solved: int = SOLVED


TUNED = Tuning()


def expert(view: View, rng: Random, effort: int, tuning: Tuning = TUNED) -> Play:
    """The best play after about `effort` playouts. Each round drops the worse half of the plays."""
    plays = view.legal
    if len(plays) == 1:
        return plays[0]
    search = Search(view, rng, tuning)
    search.wander(min(effort, SETTLING))
    totals = dict.fromkeys(plays, 0.0)
    rounds = (len(plays) - 1).bit_length()
    for _ in range(rounds):
        for play, total in zip(plays, search.try_plays(plays, effort // (rounds * len(plays))), strict=True):
            totals[play] += total
        plays = sorted(plays, key=totals.__getitem__, reverse=True)[: (len(plays) + 1) // 2]
    return plays[0]


class Walk:
    """Among the deals that agree with a view, each met as often as it explains the plays. `position` is the guess."""

    def __init__(self, view: View, rng: Random, worths: Integers, styles: tuple[Style, ...] = STYLES) -> None:
        self.position = position_of(imagined(view, rng))
        self.styles = styles_under(view.rules, styles)
        guess = zeros(kernel.GUESS_SIZE)
        guess[kernel.STYLE] = kernel.EXPERT_STYLE
        past = past_of(view.start_table, view.history)
        self.work = new_work(rng.getrandbits(60), worths)
        self.arrays = self.work, self.position, past, self.styles, guess
        """What each of the kernel's walking functions begins with."""

    def wander(self, steps: int) -> None:
        kernel.wander(*self.arrays, steps)


class Search(Walk):
    def __init__(self, view: View, rng: Random, tuning: Tuning = TUNED) -> None:
        super().__init__(view, rng, aim(view.rules, view.totals, view.number - 1), tuning.styles)
        self._tuning, self._is_ending = tuning, view.plays_left <= ENDING

    def try_plays(self, plays: list[Play], playouts: int) -> list[float]:
        """What each play brings in all, in points, with about so many playouts for each."""
        if self._is_ending:
            return self.totals(plays, max(1, playouts // (1 + SOLVING)), self._tuning.solved)
        guesses = max(1, playouts)
        totals = zip(plays, self.totals(plays, guesses), strict=True)
        return [total + guesses * self._tuning.habit * self.merit(play) for play, total in totals]

    def totals(self, plays: list[Play], guesses: int, solved: int = 0) -> list[float]:
        """Over so many new guesses, of a playout and of `solved` times the exact result."""
        moves, totals = integers(map(move_of, plays)), zeros(len(plays))
        for done in range(0, guesses, AT_A_TIME):
            kernel.try_moves(*self.arrays, moves, totals, min(AT_A_TIME, guesses - done), solved)
        return [total / POINT for total in totals]

    def merit(self, play: Play) -> int:
        return kernel.merit_of(self.position, self.styles, kernel.EXPERT_STYLE, move_of(play))
