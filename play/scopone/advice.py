"""What each play is worth, by what its player knows."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from statistics import fmean
from typing import NamedTuple

from tallyhand.play.advice import Option, weighed
from tallyhand.play.compiling import compile_now, integers, zeros
from tallyhand.play.scopone import kernel
from tallyhand.play.scopone.expert import ENDING
from tallyhand.play.scopone.position import move_of
from tallyhand.play.scopone.walk import SETTLING, Walk
from tallyhand.play.scopone.worths import MATCH_WIN, margins
from tallyhand.rules.cards import Cards, Seat
from tallyhand.rules.scopone.moves import Play
from tallyhand.rules.scopone.view import View

_WALKS = range(8, 41)
"""One walk's guesses are alike, so an interval rests on the means of separate walks, of 25 guesses if they can be."""
_SURPRISE = 3
"""The points that a lie of the cards which no guess met is taken to be able to change."""
_KINDS = {
    "sweeps": kernel.BY_SWEEPS,
    "cards": kernel.BY_CARDS,
    "diamonds": kernel.BY_DIAMONDS,
    "settebello": kernel.BY_SETTEBELLO,
    "primiera": kernel.BY_PRIMIERA,
}


class Effort(NamedTuple):
    """So many guesses at the hidden hands."""

    compiled: int
    plain: int

    def here(self) -> int:
        """It loads the compiled kernel, if there is one."""
        return self.compiled if compile_now(kernel.__name__) else self.plain


THOROUGH = Effort(compiled=6000, plain=120)
PROMPT = Effort(compiled=2000, plain=48)


class Advice(NamedTuple):
    options: list[Option[Play]]
    """Best first. A value is the side's points less the other's in the whole deal."""
    shares: dict[Play, dict[str, float]]
    """What each kind of point adds to that. A solved ending has none."""
    hands: Sequence[Counter[Cards]]
    """For each seat of the view, how often each hand was guessed."""
    solved: bool
    """Whether each guess was solved with open cards, rather than played out."""

    @property
    def guesses(self) -> int:
        return self.hands[0].total()

    def chance(self, seat: Seat, cards: Cards) -> float:
        """That this seat holds any of these."""
        return sum(times for hand, times in self.hands[seat].items() if hand & cards) / self.guesses


def advice(view: View, effort: int, seed: int = 0) -> Advice:
    """Every legal play of the one in turn, tried on about `effort` guesses."""
    rng, moves, solved = Random(seed), integers(map(move_of, view.legal)), view.plays_left <= ENDING
    walks = min(max(effort // 25, _WALKS[0]), _WALKS[-1]) if view.plays_left > 2 else 1
    each = max(1, effort // walks) if walks > 1 else 1
    hands: list[Counter[Cards]] = [Counter() for _ in range(4)]
    means: list[list[float]] = []
    for _ in range(walks):
        walk, shares = Walk(view, rng, margins(MATCH_WIN)), zeros(len(moves) * kernel.SHARES_SIZE)
        walk.wander(max(SETTLING // 2, each * kernel.STEPS // 2) if view.history else 0)
        for _ in range(each):
            walk.wander(kernel.STEPS)
            kernel.weigh_moves(walk.work, walk.position, walk.styles, moves, shares, solved)
            for met, hand in zip(hands, walk.position, strict=False):
                met[hand] += 1
        means.append([total / each for total in shares])

    def samples(play: Play, share: int) -> list[float]:
        return [mean[view.legal.index(play) * kernel.SHARES_SIZE + share] for mean in means]

    options = weighed({play: samples(play, kernel.IN_ALL) for play in view.legal}, _SURPRISE / each)
    kinds = {} if solved else _KINDS
    by_kind = {play: {kind: fmean(samples(play, at)) for kind, at in kinds.items()} for play in view.legal}
    return Advice(options, by_kind, hands, solved)
