"""The expert: it guesses the other hands from the plays so far, and tries each move on many such guesses."""

from random import Random

from tallyhand.play.compiling import integers, zeros
from tallyhand.play.scopone import kernel
from tallyhand.play.scopone.position import move_of
from tallyhand.play.scopone.walk import AT_A_TIME, SETTLING, Walk
from tallyhand.rules.scopone.moves import Play
from tallyhand.rules.scopone.view import View

ENDING = 12
"""With so many plays left, each guess is also solved exactly."""
SOLVED = 4
"""How many playouts an exact solution counts for, in effort and in weight."""
HABIT = 0.025
"""Before the ending, the points that a unit of merit adds to a move. A partner can read a player who keeps habits."""


def expert(view: View, rng: Random, effort: int) -> Play:
    """The best play after about `effort` playouts. Each round drops the worse half of the plays."""
    plays = view.legal
    if len(plays) == 1:
        return plays[0]
    search = Search(view, rng)
    search.wander(min(effort, SETTLING))
    totals = dict.fromkeys(plays, 0.0)
    rounds = (len(plays) - 1).bit_length()
    for _ in range(rounds):
        for play, total in zip(plays, search.try_plays(plays, effort // (rounds * len(plays))), strict=True):
            totals[play] += total
        plays = sorted(plays, key=totals.__getitem__, reverse=True)[: (len(plays) + 1) // 2]
    return plays[0]


class Search(Walk):
    def try_plays(self, plays: list[Play], playouts: int) -> list[float]:
        """What each play brings in all, with about so many playouts for each."""
        moves, totals = integers(map(move_of, plays)), zeros(len(plays))
        exact, habit = (SOLVED, 0.0) if self.position[kernel.PLAYS_LEFT] <= ENDING else (0, HABIT)
        guesses = max(1, playouts // (1 + exact))
        for done in range(0, guesses, AT_A_TIME):
            kernel.try_moves(*self.arrays, moves, totals, min(AT_A_TIME, guesses - done), exact)
        merits = [kernel.merit_of(self.position, self.styles, kernel.EXPERT_STYLE, move) for move in moves]
        return [total + guesses * habit * merit for total, merit in zip(totals, merits, strict=True)]
