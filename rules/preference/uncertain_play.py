"""The play of a record that leaves out a hand or the discard."""

from collections.abc import Sequence
from itertools import combinations

from tallyhand.rules.cards import Card, Cards, Seat
from tallyhand.rules.preference.deck import HAND_SIZE
from tallyhand.rules.preference.seating import Seating
from tallyhand.rules.preference.tricks import CardPlay, Ending


class UncertainPlay(CardPlay):
    """A hand of more than ten lists all that could be in it. A card is legal if some ten of them make it so."""

    def __init__(
        self,
        seating: Seating,
        hands: Sequence[Cards],
        trump: int | None,
        leads: Sequence[Card] = (),
        ending: Ending | None = None,
    ) -> None:
        super().__init__(seating, hands, trump, leads, ending)
        self._possible = [tuple(hands)]
        """What each seat could hold: at the start, and after each card."""
        self._uncertain = [seat for seat, hand in enumerate(hands) if hand.bit_count() > HAND_SIZE]

    def copy(self) -> CardPlay:
        twin = super().copy()
        vars(twin).update(_possible=self._possible[:])
        return twin

    def may_hold(self, seat: Seat) -> Cards:
        return self._possible[-1][seat]

    def legal(self) -> Cards:
        hand = 0 if self.finished else self.may_hold(self.turn)
        if self.turn not in self._uncertain:
            return super().legal()
        legal = 0
        for card in range(hand.bit_length()):
            if hand >> card & 1 and self._can_be_dealt(self._after(card, checked=True)):
                legal |= 1 << card
        return legal

    def play(self, card: Card, checked: bool = True) -> None:
        possible = self._after(card, checked)
        super().play(card, checked)
        self._possible.append(possible)

    def undo(self) -> None:
        super().undo()
        self._possible.pop()

    def _after(self, card: Card, checked: bool) -> tuple[Cards, ...]:
        """Whoever does not follow has none of the suit, and whoever does not trump either has no trump."""
        possible = [hand & ~(1 << card) for hand in self._possible[-1]]
        if checked and self._led and not self._led >> card & 1:
            possible[self.turn] &= ~self._led if self._trumps >> card & 1 else ~(self._led | self._trumps)
        return tuple(possible)

    def _can_be_dealt(self, possible: Sequence[Cards]) -> bool:
        """Hall's condition, once the player in turn has played: any hands together have enough cards to come from."""
        have_played = [self.turn, *(seat for seat, _ in self.trick)]
        for size in range(1, len(self._uncertain) + 1):
            for seats in combinations(self._uncertain, size):
                cards = needed = 0
                for seat in seats:
                    cards |= possible[seat]
                    needed += HAND_SIZE - len(self.winners) - (seat in have_played)
                if cards.bit_count() < needed:
                    return False
        return True
