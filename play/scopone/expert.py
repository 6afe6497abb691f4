"""The expert: it guesses the other hands from the plays so far, and tries each move on many such guesses."""

from random import Random

from tallyhand.play.compiling import integers, zeros
from tallyhand.play.scopone import kernel
from tallyhand.play.scopone.position import move_of, new_work, past_of, position_of
from tallyhand.play.scopone.styles import styles_under
from tallyhand.rules.cards import cards_in, set_of
from tallyhand.rules.scopone.deal import Deal
from tallyhand.rules.scopone.moves import Play
from tallyhand.rules.scopone.view import View

ENDING = 12
"""With so many plays left, each guess is also solved exactly."""
SOLVED = 4
"""How many playouts an exact solution counts for, in effort and in weight."""
HABIT = 0.025
"""Before the ending, the points that a unit of merit adds to a move. A partner can read a player who keeps habits."""
SETTLING = 200
"""The most steps that are taken to get away from the first guess, which is blind."""
AT_A_TIME = 32
"""The most guesses for one call of the kernel, during which Ctrl-C has to wait."""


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


class Search:
    """A walk among the deals that agree with a view. `position` is the current guess."""

    def __init__(self, view: View, rng: Random) -> None:
        self.position = position_of(_imagined(view, rng))
        self._styles = styles_under(view.rules)
        guess = zeros(kernel.GUESS_SIZE)
        guess[kernel.STYLE] = kernel.EXPERT_STYLE
        past = past_of(view.start_table, view.history)
        self._arrays = new_work(rng.getrandbits(60)), self.position, past, self._styles, guess

    def wander(self, steps: int) -> None:
        kernel.wander(*self._arrays, steps)

    def try_plays(self, plays: list[Play], playouts: int) -> list[float]:
        """What each play brings in all, with about so many playouts for each."""
        moves, totals = integers(map(move_of, plays)), zeros(len(plays))
        exact, habit = (SOLVED, 0.0) if self.position[kernel.PLAYS_LEFT] <= ENDING else (0, HABIT)
        guesses = max(1, playouts // (1 + exact))
        for done in range(0, guesses, AT_A_TIME):
            kernel.try_moves(*self._arrays, moves, totals, min(AT_A_TIME, guesses - done), exact)
        merits = [kernel.merit_of(self.position, self._styles, kernel.EXPERT_STYLE, move) for move in moves]
        return [total + guesses * habit * merit for total, merit in zip(totals, merits, strict=True)]


def _imagined(view: View, rng: Random) -> Deal:
    """The deal so far, with the unseen cards shared out at random."""
    unseen = cards_in(view.unseen)
    rng.shuffle(unseen)
    hands = [set_of(card for card, _ in view.history[seat::4]) for seat in range(4)]
    hands[view.seat] |= view.hand
    for seat in range(4):
        while hands[seat].bit_count() < view.rules.hand_size:
            hands[seat] |= 1 << unseen.pop()
    deal = Deal(hands, view.start_table, view.rules)
    for play in view.history:
        deal.push(play)
    return deal
