"""The engine: one deal of Preference, from the first call to the last card."""

from collections.abc import Mapping, Sequence
from copy import copy
from functools import cache
from random import Random
from typing import Any

from tallyhand.rules.cards import Card, Cards, Seat, cards_in, set_of
from tallyhand.rules.engine import RuleError
from tallyhand.rules.preference.auction import Auction, Call
from tallyhand.rules.preference.claims import claimed
from tallyhand.rules.preference.contracts import ALL_PASS, CONTRACTS, MISERE, SIX_SPADES, Contract
from tallyhand.rules.preference.course import first_half_item
from tallyhand.rules.preference.deck import DECK, HAND_SIZE, NAMES, named, shuffled
from tallyhand.rules.preference.entries import leading_cards, talon_tricks
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.legality import completed, faults
from tallyhand.rules.preference.moves import (
    NO_DISCARD,
    UNKNOWN,
    Discard,
    Discards,
    Foul,
    Move,
    Phase,
    Unknown,
    Won,
    Word,
    notated,
)
from tallyhand.rules.preference.result import Part, Result
from tallyhand.rules.preference.tricks import CardPlay, Ending, UncertainPlay
from tallyhand.rules.preference.view import View, view_of
from tallyhand.rules.preference.whisting import Whist, WhistCalls, may_open, players_of_hands

# MERGED Why a deal refuses a move. Where a record could hold the same move, this is what `check` says of it.

_FACTS: dict[object, dict[str, Any]] = {
    Word.LEAVE: {"talon_refused": True},
    Word.OPEN: {"open": True},
    Word.CLOSED: {"open": False},
    Word.INVITE: {"invited": True},
    Word.CONCEDE: {"conceded": True},
    Word.ALL_TO_POOL: {"all_to_pool": True},
}
_DUE = {
    "level": "name a level",
    "talon": "take or leave the talon",
    "discard": "discard two cards",
    "contract": "name the contract",
    "whist": "whist or pass",
    "open": "choose open or closed play",
    "play": "play a card",
}


def refusal(deal: "Deal", move: Move) -> RuleError:
    phase, name = deal.phase, deal.seating.names[deal.turn]
    if isinstance(move, Call):
        return _call_refusal(deal, move)
    if phase in ("blind", "auction"):
        return deal.auction.unfinished()
    if isinstance(move, Discard) and phase == "discard":
        return _discard_refusal(deal, move)
    if isinstance(move, Contract) and phase in ("level", "contract"):
        return _contract_refusal(deal, move)
    if fault := _as_a_fact(deal, _facts_of(deal, move)):
        return fault
    if phase == "finished":
        return _too_late(deal, move)
    is_early = isinstance(move, int) or (isinstance(move, Whist) and deal.play is None)
    return RuleError(
        "missing-key" if is_early else "contradiction",
        f"{name} is to {_DUE[phase]}, so '{notated(move)}' cannot come now",
    )


def unplayed_refusal() -> RuleError:
    return RuleError("contradiction", "nobody whisted, so the contract counts as made without play", "plays")


def trump_missing(contract: Contract) -> RuleError:
    message = f"with cards on record the contract needs its trump, as in {contract}H or {contract}NT"
    return RuleError("missing-key", message, "contract")


def _call_refusal(deal: "Deal", call: Call) -> RuleError:
    if deal.phase == "auction":
        name = deal.seating.names[deal.turn]
        return RuleError("blind-too-late", f"{name} cannot call '{call}': it is too late after looking at the cards")
    if deal.part is Part.FIRST_HALF:
        return RuleError("wrong-part", "the first half has no auction: the declarer is a fixed seat", "auction")
    return RuleError("auction-over", f"'{call}' is a call too many: the auction is over")


def _discard_refusal(deal: "Deal", discard: Discard) -> RuleError:
    if (size := discard.cards.bit_count()) != 2:
        return RuleError("card-count", f"expected two cards, found {size}", "discard")
    stray: Card = cards_in(discard.cards & ~deal.discardable)[0]
    if deal.talon:
        why = f"it is not among {named(deal.discardable)}"
    else:
        why = "it is still in a hand, as given after the exchange"
    return RuleError("card-not-held", f"the declarer cannot discard {NAMES[stray]}: {why}", "discard", stray)


def _contract_refusal(deal: "Deal", contract: Contract) -> RuleError:
    if deal.auction.calls and (fault := deal.auction.declaration_fault(contract)):
        return fault
    if fault := _as_a_fact(deal, {"declarer": deal.turn, "contract": contract}):
        return fault
    if deal.phase == "level":
        message = f"the level is named before the talon is shown, and the trump after it: say {contract.level}"
        return RuleError("wrong-part", message, "contract")
    if contract.strain is None:
        return trump_missing(contract)
    message = f"{contract} cannot follow: {deal.seating.names[deal.turn]} named {deal.result.contract} before the talon"
    return RuleError("contract-not-bid", message, "contract")


def _facts_of(deal: "Deal", move: Move) -> dict[str, Any]:
    """What a record would say, had the move been made."""
    if not isinstance(move, Whist):
        return _FACTS.get(move, {})
    if deal.play is None or deal.result.broken_off:
        return {}
    if deal.whists is None:
        return {"whisters": (deal.turn,)}
    seat, calls = deal.whists.turn, deal.whists.calls
    whisters = tuple(each for each, call in dict([*calls, (seat, move)]).items() if call is Whist.WHIST)
    if move is Whist.HALF:
        return {"whisters": whisters or None, "half_whister": seat}
    return {"whisters": whisters}


def _as_a_fact(deal: "Deal", facts: dict[str, Any]) -> RuleError | None:
    if not facts:
        return None
    found = faults(completed(deal.result._replace(**facts), deal.terms), deal.terms, unfinished=True)
    return found[-1] if found else None


def _too_late(deal: "Deal", move: Move) -> RuleError:
    if isinstance(move, int) and deal.result.unplayed:
        return unplayed_refusal()
    if isinstance(move, int) and deal.play and deal.play.finished:
        return RuleError("too-many-plays", f"{NAMES[move]} comes after the last trick")
    return RuleError("contradiction", f"'{notated(move)}' comes after the end of the deal")


_DISCARDS = Discards(lambda discard: discard)


class Deal:
    """The next deal of a game.

    `hands` go by seat, with 0 for a resting dealer and for a hand that is not known. With no `talon` they are as held
    after the exchange, or with an `ending` as they are for its last tricks. `noted` has the facts that no move makes,
    such as misdeals. The game is asked again only for views, so it may go on once none is needed.
    """

    phase: Phase
    turn: Seat
    result: Result
    """The facts so far. The contract is an all-pass during the auction, and the winning bid during the exchange."""
    play: CardPlay | None
    """From the moment that the contract is named."""
    whists: WhistCalls | None
    _concluded: bool

    def __init__(
        self,
        game: Game,
        hands: Sequence[Cards] = (),
        talon: Sequence[Card] = (),
        noted: Result | None = None,
        ending: Ending | None = None,
    ) -> None:
        self.game, self.terms, self.ending = game, game.course.terms, ending
        self.rules, self.seating, self.part = self.terms[:3]
        self.hands, self.talon = tuple(hands) or (0,) * len(game.names), tuple(talon)
        self.noted = noted or Result(self.seating, ALL_PASS, self.part)
        self._replay(())

    @classmethod
    def shuffled(cls, game: Game, rng: Random, noted: Result | None = None) -> "Deal":
        dealt, talon = shuffled(rng)
        hands = [0] * len(game.names)
        for seat, hand in zip(game.course.seating.active, dealt, strict=True):
            hands[seat] = hand
        return cls(game, hands, talon, noted)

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

    def push(self, move: Move) -> None:
        """Make a move. `look`, `take` and `closed` may go without saying, as they do in a record."""
        if type(move) is int and self.phase == "play" and (play := self.play):
            play.play(move)
            self.turn = self._players[play.turn]
            if len(play.winners) == play.length:
                self._end(play)
        elif type(move) is Call and self.phase == "auction" and not move.blind:
            self._call(move)
        elif (tacit := self._tacit_before(move)) is not None:
            self._push_after(tacit, move)
        elif self._allows(move):
            self._make(move)
        else:
            raise refusal(self, move)
        self.moves.append(move)

    def push_cards(self, cards: Sequence[Card]) -> None:
        """As `push` for each, but it asks only once whose turn it is and whether the deal is over."""
        play = self.play
        if play is None or self.phase != "play" or len(play.plays) + len(cards) > 3 * play.length:
            for card in cards:
                self.push(card)
            return
        before, play_card = len(play.plays), play.play
        try:
            for card in cards:
                play_card(card)
        finally:
            self.moves += cards[: len(play.plays) - before]
            self.turn = self._players[play.turn]
        if play.finished:
            self._end(play)

    def pop(self) -> Move:
        move = self.moves.pop()
        if self.play and type(move) is int and len(self.play.plays) > 1 and not self._concluded:
            self.play.undo()
            if self.finished:
                self.phase, self.result = "play", self.result._replace(tricks=None)
            self.turn = self._players[self.play.turn]
        else:
            self._replay(self.moves)
        return move

    def copy(self) -> "Deal":
        twin = copy(self)
        if self.play:  # the auction is over, so it can be shared
            twin.moves, twin.play = self.moves[:], self.play.copy()
        elif self._concluded:
            twin.moves = self.moves[:]
        else:
            twin._replay(self.moves)
        return twin

    def view(self, seat: Seat) -> View:
        return view_of(self, seat)

    def claim(self, tricks: Mapping[Seat, int]) -> Mapping[Seat, int]:
        """Everyone's tricks, as far as the cards and a claim of these show them. An impossible claim is refused."""
        return claimed(tricks, self.play, self.declarer) if self.play else tricks

    def conclude(self, result: Result) -> None:
        """End the deal as a record says that it ended: by a claim, a foul, or with no cards on record at all."""
        self.result, self._concluded, self.phase = result, self._concluded or not self.finished, "finished"

    def announce_early(self, invited: bool, all_to_pool: bool) -> None:
        """A record that stops before the discard may already hold what the declarer says after it."""
        self.noted = self.noted._replace(invited=invited, all_to_pool=all_to_pool)
        self.result = self.result._replace(invited=invited, all_to_pool=all_to_pool)

    def with_cards(self, hands: Sequence[Cards], talon: Sequence[Card]) -> "Deal":
        """The same moves, now that more is known of the cards."""
        twin = copy(self)
        twin.hands, twin.talon = tuple(hands), tuple(talon)
        twin._replay(self.moves)
        return twin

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

    def _replay(self, moves: Sequence[Move]) -> None:
        self.moves: list[Move] = []
        self.result, self.discard, self.play, self.whists = self.noted, 0, None, None
        self.auction = Auction(self.seating, self.rules, self.terms.floor, self.part is Part.HALF_TIME)
        self.looked: frozenset[Seat] = frozenset()
        self._has_talon = self._concluded = False
        if self.part is Part.FIRST_HALF:
            self.phase, self.turn = "level", self.terms.first_half_declarer
        else:
            self._next_call()
        for move in moves:
            self.push(move)

    def _exchanged(self, seat: Seat) -> Cards:
        taken = set_of(self.aside) if self._has_talon and seat == self.result.declarer else 0
        return self.hands[seat] | taken

    def _tacit_before(self, move: Move) -> Move | None:
        """What a record leaves unsaid, if this move shows it to have been chosen."""
        phase = self.phase
        if phase == "blind" and isinstance(move, Call) and not move.blind:
            return Word.LOOK
        if phase == "talon" and isinstance(move, Discard):
            return Word.TAKE
        if phase == "open" and isinstance(move, int):
            return Word.CLOSED
        is_a_position = phase == "whist" and isinstance(self.moves[0], Won)
        return UNKNOWN if is_a_position and isinstance(move, int) else None

    def _push_after(self, tacit: Move, move: Move) -> None:
        before = self.moves[:]
        try:
            self._make(tacit)
            self.push(move)
        except RuleError:
            self._replay(before)
            raise
        self.moves = before

    def _allows(self, move: Move) -> bool:
        """A call is left to the auction, which can say best what is wrong with it."""
        phase = self.phase
        if isinstance(move, Call):
            return phase == "blind" or (phase == "auction" and not (move.blind and self.turn in self.looked))
        if isinstance(move, Discard):
            return phase == "discard" and move.cards.bit_count() == 2 and not move.cards & ~self.discardable
        if isinstance(move, Contract) and phase == "contract":
            return move in self.contracts
        if isinstance(move, Won):
            return phase in ("blind", "auction") and not self.auction.calls
        if isinstance(move, Unknown):
            return phase in ("discard", "whist")
        return isinstance(move, Foul) or move in self.asked_moves() or move in self.volunteered_moves()

    def _make(self, move: Move) -> None:
        if isinstance(move, Call):
            self._call(move)
        elif isinstance(move, Whist) and self.whists:
            self._answer(self.whists.after(move))
        elif isinstance(move, Contract):
            self._name(move)
        elif isinstance(move, Discard):
            self.discard, self.phase = move.cards, "contract"
        elif isinstance(move, Word):
            self._say(move)
        elif isinstance(move, Won):
            self._win(move)
        elif isinstance(move, Unknown):
            self._pass_over()
        elif isinstance(move, Foul):
            self.result = self._after_foul(move)
            self._make(move.move)
        elif isinstance(move, int) and self.play:
            self.play.lay(move)
            self.turn = self._players[self.play.turn]
            if self.play.finished:
                self._end(self.play)

    def _call(self, call: Call) -> None:
        auction = self.auction
        auction.call(call)
        if not auction.finished:
            self._next_call()
            return
        won = auction.standing
        self._win(Won(auction.leader, won.bid, won.blind, won.no_talon, tuple(auction.blind_passers)))

    def _next_call(self) -> None:
        """Once no blind call is left to make, nobody has a reason not to look."""
        self.turn = seat = self.auction.turn
        may_call_blind = self.rules.blind and seat not in self.looked and self.auction.legal(blind=True)
        self.phase = "blind" if may_call_blind else "auction"

    def _win(self, won: Won) -> None:
        declarer, bid, blind, no_talon, blind_pass = won
        least = ALL_PASS if declarer is None else bid or SIX_SPADES
        shown = None if declarer is None or no_talon else self._talon_tricks()
        self.result = self.result._replace(
            declarer=declarer,
            contract=least,
            bid=bid,
            blind=blind,
            no_talon=no_talon,
            blind_pass=blind_pass,
            talon_tricks=shown,
        )
        if declarer is None:
            self.play = self.trial(None, ALL_PASS)
            self._begin_play()
        elif no_talon:
            self.phase, self.turn = "contract", declarer
        else:
            self._turn_talon(declarer)

    def _talon_tricks(self) -> int | None:
        return talon_tricks(self.talon) if self.talon else self.noted.talon_tricks

    def _turn_talon(self, declarer: Seat) -> None:
        self.phase, self.turn = "talon", declarer
        if not self.rules.leave_talon:
            self._has_talon, self.phase = True, "discard"

    def _say(self, word: Word) -> None:
        match word:
            case Word.LOOK:
                self.looked, self.phase = self.looked | {self.turn}, "auction"
            case Word.TAKE:
                self._has_talon, self.phase = True, "discard"
            case Word.LEAVE:
                self._has_talon, self.phase = False, "contract"
                self.result = self.result._replace(talon_refused=True)
            case Word.INVITE:
                self.result = self.result._replace(invited=True)
            case Word.ALL_TO_POOL:
                self.result = self.result._replace(all_to_pool=True)
            case Word.CONCEDE:
                self.result = self.result._replace(contract=self.contracts[0], conceded=True)
                self.play, self.phase = self.trial(self.turn, self.result.contract, self.discard), "finished"
            case Word.OPEN:
                self.result = self.result._replace(open=True)
                self._begin_play()
            case Word.CLOSED:
                self._begin_play()

    def _name(self, contract: Contract) -> None:
        declarer = self.turn
        self.result = self.result._replace(declarer=declarer, contract=contract)
        if self.phase == "level":
            self.result = self.result._replace(talon_tricks=self._talon_tricks())
            self._turn_talon(declarer)
        else:
            self.play = self.trial(declarer, contract, self.discard)
            self._answer(WhistCalls.of(self.result, declarer, self.rules))

    def _answer(self, whists: WhistCalls) -> None:
        self.whists = whists
        if whists.legal:
            self.phase, self.turn = "whist", whists.turn
            return
        self.result = result = whists.result
        if result.unplayed:
            self.phase = "finished"
        elif (whister := may_open(result, self.rules)) is not None:
            self.phase, self.turn = "open", whister
        else:
            self._begin_play()

    def _pass_over(self) -> None:
        if self.phase == "discard":
            self.phase = "contract"
        else:
            self._begin_play()

    def _after_foul(self, foul: Foul) -> Result:
        if self.play and isinstance(foul.move, int):
            return self.result._replace(revoke=self.play.turn)
        return self.result._replace(no_discard=True) if foul == NO_DISCARD else self.result

    def _begin_play(self) -> None:
        self._players = players_of_hands(self.result, self.rules)
        self.phase, self.turn = "play", self._players[self.ending.leader if self.ending else self.seating.eldest]

    def _end(self, play: CardPlay) -> None:
        self.phase, self.result = "finished", self.result._replace(tricks=dict(enumerate(play.taken)))


@cache
def contracts_of_level(item: Contract) -> tuple[Contract, ...]:
    return tuple(each for each in CONTRACTS if first_half_item(each) == item)
