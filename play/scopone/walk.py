"""Guesses at the hidden hands, each met as often as it explains the plays so far."""

from random import Random

from tallyhand.play.compiling import Integers, zeros
from tallyhand.play.scopone import kernel
from tallyhand.play.scopone.position import new_work, past_of, position_of
from tallyhand.play.scopone.styles import STYLES, Style, styles_under
from tallyhand.rules.cards import cards_in, set_of
from tallyhand.rules.scopone.deal import Deal
from tallyhand.rules.scopone.view import View

SETTLING = 200
"""The steps that it takes to get away from the first guess, which is blind."""
AT_A_TIME = 32
"""The most guesses for one call of the kernel, during which Ctrl-C has to wait."""


class Walk:
    """Among the deals that agree with a view. `position` is the current guess."""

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


def imagined(view: View, rng: Random) -> Deal:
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
