"""What one player knows of a deal. A view holds no hidden card."""

from typing import NamedTuple

from tallyhand.rules.cards import Card, Cards, Seat, set_of
from tallyhand.rules.preference.auction import Call
from tallyhand.rules.preference.contracts import ALL_PASS, Contract
from tallyhand.rules.preference.deck import DECK, OF_SUIT, suit_of
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.moves import Move, Phase
from tallyhand.rules.preference.result import Part, Result
from tallyhand.rules.preference.state import DealState
from tallyhand.rules.preference.switches import Rules
from tallyhand.rules.preference.whisting import Whist, WhistCalls, opened_after


class View(NamedTuple):
    seat: Seat
    phase: Phase
    turn: Seat
    """The hand to call or play from: a lone whister in open play also chooses the partner's cards."""
    legal: tuple[Move, ...]
    """What this player is asked to choose from; nothing if another decides."""
    game: Game
    """As it stood before the deal."""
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
    """Empty if the defenders had no choice."""
    plays: tuple[tuple[Seat, Card], ...]
    taken: tuple[int, ...]
    gone: Cards = 0
    """In an ending, the cards that were out of play when it began."""

    @property
    def hand_size(self) -> int:
        """Before the first of the `plays`."""
        return (DECK ^ self.gone).bit_count() // 3

    @property
    def rules(self) -> Rules:
        return self.game.rules

    @property
    def contract_is_named(self) -> bool:
        return self.phase in ("whist", "open", "play", "finished")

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
        placed = (
            self.gone | self.discard | set_of(card for _, card in self.plays) | set_of(self.talon) & ~self.talon_taken
        )
        for hand in self.hands:
            placed |= hand or 0
        return DECK & ~placed

    def answers(self, declarer: Seat) -> WhistCalls:
        """The `whists` so far, as a value to look ahead from."""
        answers = WhistCalls.of(self.result, declarer, self.rules)
        for _, call in self.whists:
            answers = answers.after(call)
        return answers

    def holding_talon(self) -> "View":
        """As if the declarer, who has yet to take it or leave it, had picked it up."""
        twelve = self.hand | set_of(self.talon)
        return self._replace(hands=tuple(twelve if seat == self.seat else hand for seat, hand in enumerate(self.hands)))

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


def view_of(deal: DealState, seat: Seat) -> View:
    result, play, auction, size = deal.result, deal.play, deal.auction, len(deal.hands)
    if deal.phase in ("blind", "auction") and auction.blind_passers:
        result = result._replace(blind_pass=tuple(auction.blind_passers))
    seen = _hands_seen(deal, seat)
    return View(
        seat,
        deal.phase,
        play.turn if play and deal.phase == "play" else deal.turn,
        tuple(deal.asked_moves()) if seat == deal.turn else (),
        deal.game,
        result,
        tuple(deal.held(holder) if holder in seen else None for holder in range(size)),
        () if deal.part is Part.HALF_TIME else tuple(auction.calls),
        deal.contracts,
        _talon_turned(deal),
        deal.discard if seat == result.declarer else 0,
        deal.whists.chosen if deal.whists else (),
        tuple(play.plays) if play else (),
        tuple(play.taken) if play else (0,) * size,
        DECK ^ sum(deal.hands) if deal.ending else 0,
    )


def _hands_seen(deal: DealState, seat: Seat) -> list[Seat | None]:
    result, play, seen = deal.result, deal.play, [deal.seating.resting]
    if not _is_blind(deal, seat):
        seen.append(seat)
    if play and result.declarer is not None and (play.plays or deal.phase == "play"):
        opening = opened_after(result, deal.rules)
        if opening is not None and len(play.plays) >= opening:
            seen += deal.seating.defenders(result.declarer)
    seen += (absent for absent in range(len(deal.hands)) if absent not in deal.seating.table)
    return [
        holder for holder in seen if holder is not None and (deal.hands[holder] or holder not in deal.seating.active)
    ]


def _is_blind(deal: DealState, seat: Seat) -> bool:
    """A player who could still call blind has not seen their own cards."""
    if not deal.rules.blind or deal.phase not in ("blind", "auction") or seat in deal.looked:
        return False
    if seat == deal.turn:
        return deal.phase == "blind"
    return seat in deal.auction.bidding and not deal.auction.sighted_bid


def _talon_turned(deal: DealState) -> tuple[Card, ...]:
    if deal.result.declarer is not None:
        return () if deal.result.no_talon else deal.talon
    return tuple(deal.play.leads[: len(deal.play.winners) + 1]) if deal.play else ()
