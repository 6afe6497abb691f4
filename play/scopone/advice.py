"""What each play is worth by what its player knows, and why."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from statistics import fmean
from typing import NamedTuple

from tallyhand.play.advice import Option, weighed
from tallyhand.play.compiling import Integers, compile_now, integers, zeros
from tallyhand.play.scopone import kernel
from tallyhand.play.scopone.expert import ENDING, SETTLING, Walk
from tallyhand.play.scopone.position import MATCH_WIN, margins, move_of, new_work, position_of
from tallyhand.play.scopone.styles import styles_under
from tallyhand.play.scopone.worths import CERTAIN, POINT, aim, match_chances, score_counts
from tallyhand.rules.cards import Cards, Seat, cards_in, set_of
from tallyhand.rules.scopone.captures import captures, is_sweep
from tallyhand.rules.scopone.deck import OF_VALUE, SETTEBELLO, Play, value_of
from tallyhand.rules.scopone.lying import Lying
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
    """Best first. A value is the side's points less the other's in the whole deal, or else as `worths_for` weighs them.

    Where it is not told what the deal has brought so far, values are counted from the best play's.
    """
    shares: dict[Play, dict[str, float]]
    """What each kind of point adds to that. A solved ending has none."""
    hands: Sequence[Counter[Cards]]
    """For each seat of the view, how often each hand was guessed."""
    solved: bool
    """Whether each guess was solved with open cards, rather than played out."""
    match: dict[Play, float]
    """Where the score counts, the chance of winning the match."""

    @property
    def guesses(self) -> int:
        return self.hands[0].total()

    def chance(self, seat: Seat, cards: Cards) -> float:
        """That this seat holds any of these."""
        return sum(times for hand, times in self.hands[seat].items() if hand & cards) / self.guesses


def worths_for(view: View | Lying) -> tuple[Integers, int]:
    """What the sides play for, and a point in its units. Where the score counts, that is the expert's own aim."""
    match = view.rules, view.totals, view.number - 1
    return (aim(*match), POINT) if score_counts(*match) else (margins(MATCH_WIN), 1)


class _Draws:
    """In place of a `Walk`, where there are no plays to explain."""

    def __init__(self, view: Lying, rng: Random, worths: Integers) -> None:
        self._view, self._rng = view, rng
        self.work, self.styles = new_work(rng.getrandbits(60), worths), styles_under(view.rules)

    def wander(self, _steps: int) -> None:
        self.position = position_of(self._view.drawn(self._rng))


def advice(view: View | Lying, effort: int, seed: int = 0) -> Advice:
    """Every legal play of the one in turn, tried on about `effort` guesses."""
    rng, legal, solved = Random(seed), view.legal, view.plays_left <= ENDING
    moves, to_the_score = integers(map(move_of, legal)), score_counts(view.rules, view.totals, view.number - 1)
    walks = 1 if is_certain(view) else min(max(effort // 25, _WALKS[0]), _WALKS[-1])
    each = max(1, effort // walks) if walks > 1 else 1
    hands: list[Counter[Cards]] = [Counter() for _ in range(4)]
    means, chances = list[list[float]](), zeros(len(moves) * kernel.SHARES_SIZE)
    for number in range(walks):
        seated = view if isinstance(view, View) else view.at(view.seats[number % len(view.seats)])
        (worths, point), shares = worths_for(seated), zeros(len(chances))
        walk = Walk(seated, rng, worths) if isinstance(seated, View) else _Draws(seated, rng, worths)
        for_chances = new_work(0, match_chances(view.rules, seated.totals, view.number - 1)) if to_the_score else None
        walk.wander(max(SETTLING // 2, each * kernel.STEPS // 2) if view.plays_left < 4 * view.rules.hand_size else 0)
        for _ in range(each):
            walk.wander(kernel.STEPS)
            if for_chances:
                for_chances[kernel.CHANCE] = walk.work[kernel.CHANCE]
                kernel.weigh_moves(for_chances, walk.position, walk.styles, moves, chances, solved)
            kernel.weigh_moves(walk.work, walk.position, walk.styles, moves, shares, solved)
            for step in range(4):
                hands[view.seat + step & 3][walk.position[seated.seat + step & 3]] += 1
        means.append([total / each for total in shares])

    def place(play: Play, share: int = kernel.IN_ALL) -> int:
        return legal.index(play) * kernel.SHARES_SIZE + share

    options = weighed({play: [mean[place(play)] / point for mean in means] for play in legal}, _SURPRISE / each)
    kinds = {} if solved else _KINDS
    by_kind = {
        play: {kind: fmean(mean[place(play, at)] for mean in means) for kind, at in kinds.items()} for play in legal
    }
    match = {play: 0.5 + chances[place(play)] / (CERTAIN * walks * each) for play in legal if to_the_score}
    if isinstance(view, Lying) and not view.is_whole:
        options = [replace(option, value=0.0 - option.behind, ci95=option.behind_ci95) for option in options]
    return Advice(options, by_kind, hands, solved, match)


def is_certain(view: View | Lying) -> bool:
    return isinstance(view, View) and view.plays_left <= 2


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


def reasons(view: View | Lying, advice: Advice, play: Play) -> Reasons:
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
