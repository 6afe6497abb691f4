"""What one player knows when a decision is due. A view holds no hidden card."""

from typing import NamedTuple

from tallyhand.rules.cards import Card, Cards, Seat, set_of
from tallyhand.rules.preference.auction import Call
from tallyhand.rules.preference.contracts import ALL_PASS, Contract
from tallyhand.rules.preference.deck import DECK, OF_SUIT, suit_of
from tallyhand.rules.preference.result import Result
from tallyhand.rules.preference.sheet import Sheet
from tallyhand.rules.preference.switches import Rules
from tallyhand.rules.preference.whist_calls import Whist


class View(NamedTuple):
    seat: Seat
    turn: Seat
    """The hand to play from: a lone whister in open play also chooses the partner's cards."""
    rules: Rules
    sheet: Sheet
    price: int
    """Of a trick, if this deal is an all-pass that nobody passed blind."""
    result: Result
    """The facts so far. The contract is an all-pass during the auction, and the winning bid during the exchange."""
    hands: tuple[Cards | None, ...]
    """By seat; None for a hand that the player cannot see, which before looking includes their own."""
    calls: tuple[tuple[Seat, Call], ...]
    contracts: tuple[Contract, ...]
    """Those that the declarer may name."""
    talon: tuple[Card, ...]
    """The cards of it that have been turned up."""
    discard: Cards
    """Known to the declarer alone."""
    whists: tuple[tuple[Seat, Whist], ...]
    plays: tuple[tuple[Seat, Card], ...]
    taken: tuple[int, ...]

    @property
    def hand(self) -> Cards:
        return self.hands[self.turn] or 0

    @property
    def trumps(self) -> Cards:
        trump = self.result.contract.trump
        return 0 if trump is None else OF_SUIT[trump]

    @property
    def trick(self) -> tuple[tuple[Seat, Card], ...]:
        """The cards that the players have put to the trick in progress."""
        return self.plays[len(self.plays) // 3 * 3 :]

    @property
    def leads(self) -> tuple[Card, ...]:
        """The talon cards that have led a trick of an all-pass."""
        return self.talon if self.result.contract == ALL_PASS else ()

    @property
    def talon_taken(self) -> Cards:
        """The cards that everyone saw the declarer pick up."""
        return 0 if self.result.declarer is None or self.result.talon_refused else set_of(self.talon)

    @property
    def unseen(self) -> Cards:
        """The cards whose place the player does not know."""
        placed = self.discard | set_of(card for _, card in self.plays) | set_of(self.talon) & ~self.talon_taken
        for hand in self.hands:
            placed |= hand or 0
        return DECK & ~placed

    def led(self, trick: int) -> Cards:
        """The suit led to a trick, counted from 0; nothing if it has no card yet."""
        if trick < len(self.leads):
            return OF_SUIT[suit_of(self.leads[trick])]
        return OF_SUIT[suit_of(self.plays[3 * trick][1])] if 3 * trick < len(self.plays) else 0

    def possible(self) -> list[Cards]:
        """By seat, the cards that a hand may hold now, after the suits it has failed to follow or to trump."""
        unseen, trumps, led = self.unseen, self.trumps, 0
        cards = [
            (unseen if seat == self.result.declarer else unseen & ~self.talon_taken) if hand is None else hand
            for seat, hand in enumerate(self.hands)
        ]
        for number, (seat, card) in enumerate(self.plays):
            if number % 3 == 0:
                led = self.led(number // 3)
            if not led >> card & 1:
                cards[seat] &= ~led if trumps >> card & 1 else ~(led | trumps)
        return cards
