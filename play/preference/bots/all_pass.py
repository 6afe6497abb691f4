"""The expert in an all-pass. With three sides it has no exact value, so layouts are played out by a quick policy."""

from collections.abc import Iterable, Sequence
from random import Random

from tallyhand.play.compiling import zeros
from tallyhand.play.preference.bots import playout
from tallyhand.play.preference.bots.layouts import ASIDE, Layout
from tallyhand.play.preference.bots.outlook import Outlook
from tallyhand.rules.cards import Card, cards_in
from tallyhand.rules.preference.view import View

_work = zeros(playout.WORK_SIZE)


def listed(cards: Iterable[Card]) -> int:
    return sum(playout.LISTED + card << playout.CARD_BITS * place for place, card in enumerate(cards))


class AllPass:
    """The player's balance at the end of an all-pass that goes on from this view."""

    def __init__(self, view: View, rng: Random) -> None:
        self.view, self.rng, self.stakes = view, rng, Outlook(view)
        self.seating = view.result.seating
        self.places = [self.seating.active.index(seat) for seat, _ in view.trick]
        self.laid = [card for _, card in view.trick]
        self.leader = (*self.places, self.seating.active.index(view.turn) if view.phase == "play" else 0)[0]
        self._balances: dict[int, float] = {}

    def balances(self, layout: Layout, choices: Sequence[int]) -> list[float]:
        """One for each choice: a `listed` start of this trick."""
        return list(map(self._balance, self._played_out(layout, choices)))

    def tricks(self, layout: Layout, choices: Sequence[int]) -> list[list[int]]:
        """For each choice, everyone's at the end, by seat."""
        return list(map(self._tricks, self._played_out(layout, choices)))

    def _played_out(self, layout: Layout, choices: Sequence[int]) -> list[int]:
        hands = list(layout[:ASIDE])
        for place, card in zip(self.places, self.laid, strict=True):
            hands[place] |= 1 << card
        leads = 0
        if self.view.rules.all_pass_talon:
            unturned = sorted(cards_in(layout[ASIDE]), key=lambda _: self.rng.random())
            leads = listed([*self.view.talon, *unturned][len(self.view.plays) // 3 :])
        eldest, second, third = hands
        rests = self.seating.resting is not None
        return [playout.play_out(_work, eldest, second, third, self.leader, laid, leads, rests) for laid in choices]

    def _tricks(self, to_come: int) -> list[int]:
        tricks = list(self.view.taken)
        for place, seat in enumerate((*self.seating.active, self.seating.dealer)):
            tricks[seat] += to_come >> playout.TRICK_BITS * place & 15
        return tricks

    def _balance(self, to_come: int) -> float:
        if to_come not in self._balances:
            self._balances[to_come] = self.stakes.after(self.view.result, self._tricks(to_come))[self.view.seat]
        return self._balances[to_come]
