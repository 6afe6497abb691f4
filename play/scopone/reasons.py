"""What a play does at once, and what it offers the next player."""

from typing import NamedTuple

from tallyhand.play.scopone.advice import Advice
from tallyhand.rules.cards import Cards, cards_in, set_of
from tallyhand.rules.scopone.captures import captures, is_sweep
from tallyhand.rules.scopone.deck import OF_VALUE, SETTEBELLO, value_of
from tallyhand.rules.scopone.moves import Play
from tallyhand.rules.scopone.view import View

_TELLING = 0.1
"""The least difference in one kind of point that is worth naming."""


class Reasons(NamedTuple):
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
