"""Card play by the maxims that a beginner is taught."""

from collections.abc import Sequence

from tallyhand.play.preference.bots.counting import SIDE_WINNERS, holding
from tallyhand.rules.cards import Card, Cards, Seat
from tallyhand.rules.preference.contracts import ALL_PASS, MISERE
from tallyhand.rules.preference.deck import OF_SUIT, rank_of, suit_of
from tallyhand.rules.preference.view import View


class Maxims:
    """One look at the table. `theirs` are the cards that the opponents may hold, and those that are `forgotten`."""

    def __init__(self, view: View, forgotten: Cards = 0) -> None:
        self.view, self.hand, self.trumps = view, view.hand, view.trumps
        self.declarer, self.possible = view.result.declarer, view.possible()
        for seat, hand in enumerate(view.hands) if forgotten else ():
            if hand is None:
                self.possible[seat] |= forgotten
        active, played = view.result.seating.active, dict(view.trick)
        self.opponents = [seat for seat in active if self._opposes(seat)]
        self.to_come = [seat for seat in self.opponents if seat not in played]
        self.theirs = self.possible[self.opponents[0]] | self.possible[self.opponents[-1]]
        number = len(view.plays) // 3
        self.led = view.led(number)
        if number < len(view.leads) and view.result.seating.resting is not None:
            played[view.result.seating.resting] = view.leads[number]
        self.winner = max(played, key=lambda seat: self._power(played[seat]), default=None)
        self.to_beat = 0 if self.winner is None else self._power(played[self.winner])

    def choose(self, legal: Sequence[Card]) -> Card:
        contract = self.view.result.contract
        if contract == MISERE and self.view.turn != self.declarer:
            return self._catch(legal)
        if contract in (MISERE, ALL_PASS):
            return self._duck(legal) if self.led else min(legal, key=self._risk_of_leading)
        if self.led:
            return self._follow(legal)
        return max(legal, key=self._declarers_lead if self.view.turn == self.declarer else self._defenders_lead)

    def _opposes(self, seat: Seat) -> bool:
        return seat != self.view.turn and self.declarer in (None, seat, self.view.turn)

    def _power(self, card: Card) -> int:
        """Orders the cards of this trick; 0 for one that cannot win it."""
        return 9 + rank_of(card) if self.trumps >> card & 1 else (1 + rank_of(card)) * (self.led >> card & 1)

    def _is_master(self, card: Card) -> bool:
        return not self.theirs & _above(card)

    def _length(self, card: Card) -> int:
        return holding(self.hand, suit_of(card)).bit_count()

    def _is_ruffed(self, suit: Cards) -> bool:
        return any(self.possible[seat] & self.trumps and not self.possible[seat] & suit for seat in self.to_come)

    def _follow(self, legal: Sequence[Card]) -> Card:
        """Win as cheaply as is safe, never over a partner who is safe already; otherwise second hand low."""
        winning = [card for card in legal if self._power(card) > self.to_beat]
        safe = [card for card in winning if self._holds(card)]
        partner_is_safe = any(
            seat == self.winner and not self._opposes(seat) and self._holds(card) for seat, card in self.view.trick
        )
        if safe and not partner_is_safe:
            return safe[0]
        return min(legal, key=self._loss)

    def _holds(self, card: Card) -> bool:
        """Whether no opponent still to play is likely to beat it."""
        if self.trumps >> card & 1 and self.led != self.trumps:
            return True
        return not self._is_ruffed(self.led) and not any(self.possible[seat] & _above(card) for seat in self.to_come)

    def _loss(self, card: Card) -> tuple[float, int]:
        held = holding(self.hand, suit_of(card))
        return SIDE_WINNERS[held] - SIDE_WINNERS[held & ~(1 << rank_of(card))] + self._is_master(card), rank_of(card)

    def _is_top_of_run(self, card: Card) -> bool:
        return rank_of(card) > 3 and bool(self.hand >> card - 1 & 1) and not self.hand & _above(card)

    def _declarers_lead(self, card: Card) -> tuple[int, ...]:
        """Draw trumps, then work on the longest suit: from the top with a master or a run, else from the bottom."""
        out, own = (self.theirs & self.trumps).bit_count(), (self.hand & self.trumps).bit_count()
        master = self._is_master(card)
        if self.trumps >> card & 1:
            urge = 2 if out and (master or own > (out + 1) // 2) else -1
        else:
            # A lone master is kept to regain the lead while a longer suit is set up.
            urge = int(self._length(card) > 2 or self._is_top_of_run(card))
        high = master or self._is_top_of_run(card)
        return urge, self._length(card) * (urge > 0), master, high, rank_of(card) if high else -rank_of(card)

    def _defenders_lead(self, card: Card) -> tuple[int, ...]:
        """Cash a master, make the declarer ruff, lead a run or a singleton; never trumps, nor away from an honour."""
        suit = OF_SUIT[suit_of(card)]
        if suit == self.trumps:
            return -1, self._is_master(card), -rank_of(card)
        if self._is_ruffed(suit):
            return 3, -rank_of(card)
        if self._is_master(card):
            return 4, self._length(card)
        if self._is_top_of_run(card) or (self._length(card) == 1 and self.hand & self.trumps):
            return 2, rank_of(card)
        return int(holding(self.hand, suit_of(card)) < 1 << 5 or not self.trumps), self._length(card), -rank_of(card)

    def _duck(self, legal: Sequence[Card]) -> Card:
        """Play the highest card that loses; when the trick cannot be avoided, take it with the highest."""
        if not self.led >> legal[0] & 1:
            return max(legal, key=self._risk_of_keeping)
        if losing := [card for card in legal if self._power(card) < self.to_beat]:
            return losing[-1]
        may_be_covered = any(self.possible[seat] & _above(legal[0]) for seat in self.to_come)
        return legal[0] if may_be_covered and (self.theirs & _below(legal[0])).bit_count() < 3 else legal[-1]

    def _risk_of_keeping(self, card: Card) -> tuple[int, int]:
        """The lower cards against it, less those that the hand's own lower cards can duck."""
        return (self.theirs & _below(card)).bit_count() - (self.hand & _below(card)).bit_count(), -self._length(card)

    def _risk_of_leading(self, card: Card) -> tuple[int, ...]:
        return self._is_master(card), (self.theirs & _below(card)).bit_count(), self._length(card), -rank_of(card)

    def _catch(self, legal: Sequence[Card]) -> Card:
        """Against misere: stay under the declarer, and shed high cards when that cannot be done."""
        if not self.led:
            return min(legal, key=lambda card: (self._is_master(card), (self.theirs & _below(card)).bit_count()))
        if not self.led >> legal[0] & 1:
            return max(legal, key=lambda card: (bool(self.theirs & OF_SUIT[suit_of(card)]), rank_of(card)))
        if self.to_come:
            return legal[0]
        losing = [card for card in legal if self._power(card) < self.to_beat]
        return losing[-1] if losing and self.winner == self.declarer else legal[-1]


def _above(card: Card) -> Cards:
    return OF_SUIT[suit_of(card)] & -(2 << card)


def _below(card: Card) -> Cards:
    return OF_SUIT[suit_of(card)] & (1 << card) - 1
