"""What each play is worth by what its player knows, and why."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from statistics import fmean
from typing import NamedTuple

from tallyhand.play.advice import Option, weighed
from tallyhand.play.compiling import compile_now, integers, zeros
from tallyhand.play.scopone import kernel
from tallyhand.play.scopone.expert import ENDING, SETTLING, Walk
from tallyhand.play.scopone.position import MATCH_WIN, margins, move_of
from tallyhand.rules.cards import Cards, Seat, cards_in, set_of
from tallyhand.rules.scopone.captures import captures, is_sweep
from tallyhand.rules.scopone.deck import OF_VALUE, SETTEBELLO, Play, value_of
from tallyhand.rules.scopone.view import View

_WALKS = range(8, 41)
"""One walk's guesses are alike, so an interval rests on the means of separate walks, of 25 guesses if they can be."""
_SURPRISE = 3
"""The points that a lie of the cards which no guess met is taken to be able to change."""
_TELLING = 0.1
"""The least difference in one kind of point that is worth naming."""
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


class Reasons(NamedTuple):
    """What a play does at once, and what it offers the next player."""

    won: Cards
    """What goes to the pile, with the card itself."""
    sweep: bool
    twins: int
    """The other cards of that value in the hand."""
    strangers: int
    """And those that are unseen."""
    sweep_risk: float
    """The chance that the next player can sweep. The next two are of winning that card with the next play."""
    settebello_risk: float
    seven_risk: float
    """Any other seven."""
    gains_by: str | None
    """For the best play, the kind of point in which it most outdoes the second."""
    loses_by: str | None
    """For any other, that in which it most falls short of the best."""


def reasons(view: View, advice: Advice, play: Play) -> Reasons:
    (card, takes), rules = play, view.rules
    table, equals = view.table ^ (takes or 1 << card), OF_VALUE[value_of(card)]
    replies = [
        (reply, taken)
        for reply in cards_in(view.unseen)
        for taken in captures(reply, table, rules.sums == "fewest", rules.ace_takes_all)
        if taken
    ]

    def risk(cards: Cards) -> float:
        return advice.chance(view.seat + 1 & 3, cards)

    def winning(prize: Cards) -> Cards:
        return set_of({reply for reply, taken in replies if (1 << reply | taken) & prize})

    sweepers = {
        reply for reply, taken in replies if taken == table and is_sweep(reply, table, view.plays_left == 2, rules)
    }
    best, *others = (option.move for option in advice.options)
    return Reasons(
        won=takes and takes | 1 << card,
        sweep=not table and is_sweep(card, takes, view.plays_left == 1, rules),
        twins=(view.hand & equals).bit_count() - 1,
        strangers=(view.unseen & equals).bit_count(),
        sweep_risk=risk(set_of(sweepers)),
        settebello_risk=risk(winning(1 << SETTEBELLO)),
        seven_risk=risk(winning(OF_VALUE[7] ^ 1 << SETTEBELLO)),
        gains_by=_telling_kind(advice, best, others[0]) if play == best and others else None,
        loses_by=_telling_kind(advice, best, play),
    )


def _telling_kind(advice: Advice, better: Play, worse: Play) -> str | None:
    """None where the two cannot be told apart, since the largest of five differences would then be chance."""
    if next(option for option in advice.options if option.move == worse).may_be_best:
        return None
    lead = {kind: share - advice.shares[worse][kind] for kind, share in advice.shares[better].items()}
    return max((kind for kind in lead if lead[kind] >= _TELLING), key=lead.__getitem__, default=None)
