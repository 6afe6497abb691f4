"""Bots play one deal, from the first call to the sheet, on the engines of the rules."""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import NamedTuple, TypeVar

from tallyhand.play.preference.bots.bot import Bot
from tallyhand.play.preference.view import View
from tallyhand.rules.cards import Card, Cards, Seat, cards_in, set_of
from tallyhand.rules.preference.amounts import Points
from tallyhand.rules.preference.auction import PASS, Auction, Call
from tallyhand.rules.preference.contracts import ALL_PASS, BIDS, MISERE, Contract
from tallyhand.rules.preference.course import first_half_item
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.result import Part, Result
from tallyhand.rules.preference.talon import talon_tricks
from tallyhand.rules.preference.tricks import CardPlay
from tallyhand.rules.preference.whist_calls import Whist, WhistCalls, may_open, player_of
from tallyhand.rules.preference.whisting import opened_after

Choice = TypeVar("Choice")


class PlayedDeal(NamedTuple):
    """All that a card-by-card record needs."""

    result: Result
    hands: tuple[Cards, ...]
    """As dealt, by seat; 0 for a resting dealer."""
    talon: tuple[Card, Card]
    calls: tuple[tuple[Seat, Call], ...]
    """Empty in the first half and at half-time, which have no auction. A hold is given as its bid."""
    discard: Cards
    """0 if the declarer took no talon."""
    whists: tuple[tuple[Seat, Whist], ...]
    """Empty if the defenders had no choice."""
    plays: tuple[tuple[Seat, Card], ...]
    gains: tuple[Points, ...]
    """What the deal did to each seat's balance."""


def play_deal(
    game: Game, bots: Sequence[Bot], hands: Sequence[Cards], talon: tuple[Card, Card], last_lap: bool = False
) -> PlayedDeal:
    """Play the game's next deal and write it on the sheet. `bots` go by seat, and the three `hands` from eldest on."""
    table = _Table(game, bots, hands, talon)
    dealt = tuple(table.hands)
    table.run()
    result = table.result._replace(last_lap=last_lap)
    gains = write(game, result)
    return PlayedDeal(result, dealt, talon, table.calls, table.discard, table.whists, tuple(table.plays), gains)


def write(game: Game, result: Result) -> tuple[Points, ...]:
    """Write a result, and tell what it did to each seat's balance."""
    before = game.balances
    game.write(result)
    return tuple(now - then for now, then in zip(game.balances, before, strict=True))


class _Table:
    """The one place that knows every card, and so decides what each player is shown."""

    def __init__(self, game: Game, bots: Sequence[Bot], hands: Sequence[Cards], talon: tuple[Card, Card]) -> None:
        self.game, self.rules, self.bots, self.talon = game, game.rules, bots, talon
        self.seating = game.course.seating
        self.result = Result(self.seating, ALL_PASS, game.course.part)
        dealt = dict(zip(self.seating.active, hands, strict=True))
        self.hands = [dealt.get(seat, 0) for seat in range(len(bots))]
        self.unlooked: set[Seat] = set()
        self.face_up = {self.seating.resting}
        self.turned = 0
        self.calls: tuple[tuple[Seat, Call], ...] = ()
        self.contracts: tuple[Contract, ...] = ()
        self.discard = 0
        self.whists: tuple[tuple[Seat, Whist], ...] = ()
        self.plays: list[tuple[Seat, Card]] = []
        self.taken = [0] * len(bots)

    def run(self) -> None:
        if self.result.part is Part.FIRST_HALF:
            self._pledge()
        else:
            self._bid(self.game.auction())
        if (declarer := self.result.declarer) is not None:
            if not self.result.no_talon:
                self._exchange(declarer)
            contract = self._ask(declarer, self.bots[declarer].declare, self.contracts)
            self.result = self.result._replace(contract=contract)
            self._whist(declarer)
        if not self.result.unplayed:
            self._play()

    def _pledge(self) -> None:
        declarer = self.game.course.first_half_declarer
        item = self._ask(declarer, self.bots[declarer].pledge, self.game.course.owed[declarer])
        self.result = self.result._replace(declarer=declarer, contract=item)
        self.contracts = tuple(each for each in (*BIDS, MISERE) if first_half_item(each) == item)

    def _bid(self, auction: Auction) -> None:
        half_time = self.result.part is Part.HALF_TIME
        self.unlooked.update(self.seating.active)
        while not auction.finished:
            seat, call = auction.turn, None
            if seat in self.unlooked and self.rules.blind:
                blind = [each for each in auction.legal(blind=True) if not (half_time and each.bid)]
                call = self._ask(seat, self.bots[seat].blind_call, [None, *blind])
            if call is None:
                self.unlooked.discard(seat)
                call = PASS if half_time else self._ask(seat, self.bots[seat].call, auction.legal())
            auction.call(call)
            self.calls = () if half_time else tuple(auction.calls)
            self.result = self.result._replace(blind_pass=tuple(auction.blind_passers))
        self.unlooked.clear()
        if (won := auction.standing).bid:
            self.result = self.result._replace(
                declarer=auction.leader, contract=won.bid, bid=won.bid, blind=won.blind, no_talon=won.no_talon
            )
            self.contracts = tuple(filter(auction.may_declare, (*BIDS, MISERE)))

    def _exchange(self, declarer: Seat) -> None:
        bot, self.turned = self.bots[declarer], len(self.talon)
        self.result = self.result._replace(talon_tricks=talon_tricks(self.talon))
        if self.rules.leave_talon and not self._ask(declarer, bot.takes_talon, (True, False)):
            self.result = self.result._replace(talon_refused=True)
            return
        self.hands[declarer] |= set_of(self.talon)
        pairs = [set_of(pair) for pair in combinations(cards_in(self.hands[declarer]), 2)]
        self.discard = self._ask(declarer, bot.discard, pairs)
        self.hands[declarer] &= ~self.discard

    def _whist(self, declarer: Seat) -> None:
        answers = WhistCalls(self.result, declarer, self.rules)
        while legal := answers.legal():
            answers = answers.after(self._ask(answers.turn, self.bots[answers.turn].whist, legal))
            self.whists = answers.calls
        self.result = answers.result
        whister = may_open(self.result, self.rules)
        if whister is not None and self._ask(whister, self.bots[whister].opens, (False, True)):
            self.result = self.result._replace(open=True)

    def _play(self) -> None:
        result = self.result
        leads = self.talon if result.declarer is None and self.rules.all_pass_talon else ()
        play = CardPlay(self.seating, self.hands, result.contract.trump, leads)
        self.hands, self.plays, self.taken = play.hands, play.plays, play.taken
        opening = opened_after(result, self.rules)
        players = {hand: player_of(hand, result, self.rules) for hand in self.seating.active}
        while not play.finished:
            if len(play.plays) == opening:
                self.face_up.update(seat for seat in self.seating.active if seat != result.declarer)
            if leads:
                self.turned = len(play.winners) + 1
            player = players[play.turn]
            play.play(self._ask(player, self.bots[player].card, cards_in(play.legal()), play.turn))
        self.result = result._replace(tricks=dict(enumerate(play.taken)))

    def _ask(
        self,
        seat: Seat,
        decide: Callable[[View, Sequence[Choice]], Choice],
        legal: Sequence[Choice],
        turn: Seat | None = None,
    ) -> Choice:
        """A player with one choice is not asked."""
        return legal[0] if len(legal) == 1 else decide(self._view(seat, seat if turn is None else turn), legal)

    def _view(self, seat: Seat, turn: Seat) -> View:
        seen = self.face_up if seat in self.unlooked else {seat, *self.face_up}
        return View(
            seat=seat,
            turn=turn,
            rules=self.rules,
            sheet=self.game.sheet,
            price=self.game.course.price,
            result=self.result,
            hands=tuple(hand if holder in seen else None for holder, hand in enumerate(self.hands)),
            calls=self.calls,
            contracts=self.contracts,
            talon=self.talon[: self.turned],
            discard=self.discard if seat == self.result.declarer else 0,
            whists=self.whists,
            plays=tuple(self.plays),
            taken=tuple(self.taken),
        )
