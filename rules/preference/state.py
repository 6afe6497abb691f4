"""Where a deal of Preference stands, and what may be done in it. `deal` makes the moves."""

from collections.abc import Sequence

from tallyhand.rules.cards import Card, Cards, Seat, cards_in, set_of
from tallyhand.rules.preference.auction import Auction
from tallyhand.rules.preference.contracts import ALL_PASS, CONTRACTS, MISERE, Contract
from tallyhand.rules.preference.course import contracts_of_level, first_half_item
from tallyhand.rules.preference.deck import DECK, HAND_SIZE
from tallyhand.rules.preference.entries import leading_cards
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.moves import (
    Discards,
    Move,
    Phase,
    Word,
)
from tallyhand.rules.preference.result import Part, Result
from tallyhand.rules.preference.tricks import CardPlay, Ending, UncertainPlay
from tallyhand.rules.preference.whisting import WhistCalls

_DISCARDS = Discards(lambda discard: discard)


class DealState:
    """All that can be asked of a deal without changing it."""

    phase: Phase
    turn: Seat
    moves: list[Move]
    result: Result
    """The facts so far. The contract is an all-pass during the auction, and the winning bid during the exchange."""
    auction: Auction
    looked: frozenset[Seat]
    discard: Cards
    play: CardPlay | None
    """From the moment that the contract is named."""
    whists: WhistCalls | None
    _has_talon: bool

    def __init__(self, game: Game, hands: Sequence[Cards], talon: Sequence[Card], ending: Ending | None) -> None:
        self.game, self.terms, self.ending = game, game.course.terms, ending
        self.rules, self.seating, self.part = self.terms[:3]
        self.hands, self.talon = tuple(hands) or (0,) * len(game.names), tuple(talon)

    @property
    def finished(self) -> bool:
        return self.phase == "finished"

    @property
    def declarer(self) -> Seat | None:
        return self.terms.first_half_declarer if self.phase == "level" else self.result.declarer

    @property
    def contract(self) -> Contract | None:
        """None while the declarer has one to choose, or there is no declarer yet."""
        if self.part is Part.HALF_TIME and self.declarer is None:
            return ALL_PASS
        return self.result.contract if self.play or self.finished or self.result.contract == MISERE else None

    @property
    def contracts(self) -> tuple[Contract, ...]:
        """Those that the declarer may name."""
        if self.result.declarer is None:
            return ()
        if self.part is Part.FIRST_HALF:
            return contracts_of_level(first_half_item(self.result.contract))
        if self.auction.calls:
            return self.auction.contracts
        lowest = self.terms.floor.lowest(bool(self.result.blind_pass), self.result.blind)
        return tuple(each for each in CONTRACTS if each.level >= lowest or each == MISERE)

    @property
    def hands_known(self) -> bool:
        return len(self.hands) - self.hands.count(0) == 3

    @property
    def aside(self) -> tuple[Card, ...]:
        """The two cards outside the hands: the talon, or else what the hands leave over, if they are known."""
        return self.talon or (tuple(cards_in(DECK ^ sum(self.hands))) if self.hands_known and not self.ending else ())

    @property
    def open_talon(self) -> Cards:
        """The talon, if it is there to be taken and what was put away for it is not known."""
        if self.discard or self.result.no_talon or self.result.talon_refused or self.contract == ALL_PASS:
            return 0
        return set_of(self.aside if self.play else self.talon)

    def held(self, seat: Seat) -> Cards:
        return self.play.hands[seat] if self.play else self._exchanged(seat) & ~self.discard

    def legal_moves(self) -> Sequence[Move]:
        """What is asked of the player in turn, and then what they may volunteer."""
        return [*self.asked_moves(), *self.volunteered_moves()]

    def asked_moves(self) -> Sequence[Move]:
        """The legal moves without a concession, an invitation and the like."""
        match self.phase:
            case "play" if self.play:
                return cards_in(self.play.legal())
            case "auction":
                return self.auction.legal()
            case "blind":
                return (Word.LOOK, *self.auction.legal(blind=True))
            case "level":
                return self.terms.owed
            case "talon":
                return Word.TAKE, Word.LEAVE
            case "discard":
                return _DISCARDS.of(self.discardable)
            case "contract":
                return self.contracts
            case "whist" if self.whists:
                return self.whists.legal
            case "open":
                return Word.CLOSED, Word.OPEN
        return ()

    def volunteered_moves(self) -> list[Word]:
        """A declarer may concede once the talon is settled, and may invite or announce the pool before the contract."""
        words = []
        if self.phase == "contract":
            if self.rules.invite and self.seating.resting is not None and not self.result.invited:
                words.append(Word.INVITE)
            if self.rules.made_contract == "split" and not self.result.all_to_pool:
                words.append(Word.ALL_TO_POOL)
        if self.phase in ("discard", "contract") and self.rules.concede != "off":
            words.append(Word.CONCEDE)
        return words

    @property
    def discardable(self) -> Cards:
        """A hand that is given as after the exchange has already lost its two cards."""
        if self.hands[self.turn] and self.talon:
            return self._exchanged(self.turn)
        return DECK & ~sum(self.hands)

    def trial(self, declarer: Seat | None, contract: Contract, discard: Cards = 0) -> CardPlay:
        """The play before its first card, had this declarer put these cards away for this contract."""
        aside, dealt = self.aside, sum(self.hands)
        hands = list(self.hands)
        if not self.hands_known:
            for seat in self.seating.active:
                hands[seat] = hands[seat] or DECK & ~(dealt | set_of(aside) | discard)
        if declarer is not None and not (self.result.no_talon or self.result.talon_refused):
            hands[declarer] = (hands[declarer] | set_of(aside)) & ~discard
        leads = leading_cards(aside, declarer, self.rules)
        certain = self.result.no_discard or max(map(int.bit_count, hands)) <= HAND_SIZE
        return (CardPlay if certain else UncertainPlay)(self.seating, hands, contract.trump, leads, self.ending)

    def _exchanged(self, seat: Seat) -> Cards:
        taken = set_of(self.aside) if self._has_talon and seat == self.result.declarer else 0
        return self.hands[seat] | taken
