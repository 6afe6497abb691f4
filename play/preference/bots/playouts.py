"""Cards by the policy of `card_kernel`: the next one, the rest of the play, and how well a layout explains the past."""

from collections.abc import Sequence

from tallyhand.play.compiling import Integers, integers, zeros
from tallyhand.play.preference.bots import card_kernel
from tallyhand.play.preference.bots.card_kernel import ALLOWED, CARD_BITS, LISTED, TRICK_BITS
from tallyhand.play.preference.bots.counting import strain_of
from tallyhand.play.preference.bots.nets import fitted
from tallyhand.rules.cards import Card, Cards
from tallyhand.rules.preference.deck import DECK
from tallyhand.rules.preference.result import Result
from tallyhand.rules.preference.view import View
from tallyhand.rules.preference.whisting import opened_after

WEIGHTS = fitted("cards")
_NEVER = 30
_work = zeros(card_kernel.WORK_SIZE)


class Playouts:
    """Of the deal in a view, as it is or would be played for this result. Layouts come four items to each."""

    def __init__(self, view: View, result: Result, whims: Sequence[int]) -> None:
        self._view, seating, played = view, result.seating, dict.fromkeys(result.seating.active, 0)
        self._declarer = -1 if result.declarer is None else seating.active.index(result.declarer)
        for seat, card in view.plays:
            played[seat] |= 1 << card
        leader = view.plays[0][0] if view.plays else view.turn if view.phase == "play" else seating.eldest
        opening, contract = opened_after(result, view.rules), result.contract
        self._story = integers(
            [
                *(self._declarer, strain_of(contract), contract.level, _NEVER if opening is None else opening),
                *(seating.resting is not None, result.declarer is None and view.rules.all_pass_talon),
                *(*whims, 0, 0, 0, *played.values(), view.discard),
                sum(LISTED + card << CARD_BITS * place for place, card in enumerate(view.leads)),
                sum(view.taken[seat] << TRICK_BITS * place for place, seat in enumerate(played)) if view.gone else 0,
                seating.active.index(leader),
                *(card for _, card in view.plays),
            ]
        )
        self.after_talon(view.talon_taken)

    def after_talon(self, talon: Cards) -> None:
        """Everyone has seen the declarer pick up these cards."""
        for place in range(3):
            self._story[ALLOWED + place] = DECK if place == self._declarer else DECK & ~talon

    def ends(self, layouts: Integers, lucks: Sequence[int], card: Card = -1) -> Integers:
        """For each layout, a number that `tricks` reads."""
        ends = integers(lucks)
        card_kernel.play_out(_work, WEIGHTS, self._story, layouts, card, ends)
        return ends

    def tricks(self, end: int) -> list[int]:
        """Everyone's at the end, by seat."""
        tricks, seating = list(self._view.taken), self._view.result.seating
        for place, seat in enumerate((*seating.active, seating.dealer)):
            tricks[seat] += end >> TRICK_BITS * place & 15
        return tricks

    def explained(self, layouts: Integers, places: Sequence[int]) -> Integers:
        """In proportion to how likely each layout makes the cards that were chosen from these places."""
        likelihoods = zeros(len(layouts) // 4)
        card_kernel.explain(_work, WEIGHTS, self._story, layouts, sum(1 << place for place in places), likelihoods)
        return likelihoods

    def card(self, layout: Sequence[Cards], luck: int) -> Card:
        return card_kernel.pick(_work, WEIGHTS, self._story, integers(layout), luck)


def usual_card(view: View, whim: int = 0, luck: int = 0) -> Card:
    """The policy does not look at who holds an unseen card, so they may all lie in one hand."""
    hands = [view.hands[seat] for seat in view.result.seating.active]
    layout = [hand or 0 for hand in (*hands, 0)]
    if None in hands:
        layout[hands.index(None)] = view.unseen
    return Playouts(view, view.result, [whim] * 3).card(layout, luck)
