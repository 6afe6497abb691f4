"""The engine: one deal of Preference, from the first call to the last card."""

from collections.abc import Mapping, Sequence
from random import Random

from tallyhand.rules.cards import Card, Cards, Seat
from tallyhand.rules.engine import RuleError, shallow_copy
from tallyhand.rules.preference.auction import Auction, Call
from tallyhand.rules.preference.claims import claimed
from tallyhand.rules.preference.contracts import ALL_PASS, SIX_SPADES, Contract
from tallyhand.rules.preference.deck import shuffled
from tallyhand.rules.preference.entries import talon_tricks
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.moves import (
    NO_DISCARD,
    UNKNOWN,
    Discard,
    Foul,
    Move,
    Unknown,
    Won,
    Word,
)
from tallyhand.rules.preference.refusals import refusal
from tallyhand.rules.preference.result import Part, Result
from tallyhand.rules.preference.state import DealState
from tallyhand.rules.preference.tricks import CardPlay, Ending
from tallyhand.rules.preference.view import View, view_of
from tallyhand.rules.preference.whisting import Whist, WhistCalls, may_open, players_of_hands


class Deal(DealState):
    """The next deal of a game.

    `hands` go by seat, with 0 for a resting dealer and for a hand that is not known. With no `talon` they are as held
    after the exchange, or with an `ending` as they are for its last tricks. `noted` has the facts that no move makes,
    such as misdeals. The game is asked again only for views, so it may go on once none is needed.
    """

    _concluded: bool

    def __init__(
        self,
        game: Game,
        hands: Sequence[Cards] = (),
        talon: Sequence[Card] = (),
        noted: Result | None = None,
        ending: Ending | None = None,
    ) -> None:
        super().__init__(game, hands, talon, ending)
        self.noted = noted or Result(self.seating, ALL_PASS, self.part)
        self._replay(())

    @classmethod
    def shuffled(cls, game: Game, rng: Random, noted: Result | None = None) -> "Deal":
        dealt, talon = shuffled(rng)
        hands = [0] * len(game.names)
        for seat, hand in zip(game.course.seating.active, dealt, strict=True):
            hands[seat] = hand
        return cls(game, hands, talon, noted)

    def push(self, move: Move) -> None:
        """Make a move. `look`, `take` and `closed` may go without saying, as they do in a record."""
        if type(move) is int and self.phase == "play" and (play := self.play):
            play.play(move)
            self.turn = self._players[play.turn]
            if len(play.winners) == play.length:
                self._end(play)
        elif type(move) is Call and self.phase == "auction" and not move.blind:
            self._call(move)
        elif type(move) is Whist and self.phase == "whist" and self.whists and move in self.whists.legal:
            self._answer(self.whists.after(move))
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
        before = len(play.plays)
        try:
            play.play_all(cards)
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
        twin = shallow_copy(self)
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
        twin = shallow_copy(self)
        twin.hands, twin.talon = tuple(hands), tuple(talon)
        twin._replay(self.moves)
        return twin

    def _replay(self, moves: Sequence[Move]) -> None:
        self.moves = []
        self.result, self.discard, self.play, self.whists = self.noted, 0, None, None
        self.auction = Auction(self.seating, self.rules, self.terms.floor, self.part is Part.HALF_TIME)
        self.looked = frozenset()
        self._has_talon = self._concluded = False
        if self.part is Part.FIRST_HALF:
            self.phase, self.turn = "level", self.terms.first_half_declarer
        else:
            self._next_call()
        for move in moves:
            self.push(move)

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
        if (declarer, contract) != (self.result.declarer, self.result.contract):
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
