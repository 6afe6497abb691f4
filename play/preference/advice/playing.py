"""Which card to play."""

from abc import abstractmethod

from tallyhand.play.preference.advice.question import Outcome, Question, work_of
from tallyhand.play.preference.bots import ducking
from tallyhand.play.preference.bots.closed_all_pass import Playouts
from tallyhand.play.preference.bots.layouts import ASIDE, Layout
from tallyhand.play.preference.bots.stakes import by_seat
from tallyhand.play.preference.equal_cards import lowest_equals
from tallyhand.play.preference.solver import tricks_to_come
from tallyhand.rules.cards import Card, Seat
from tallyhand.rules.memo import Memo
from tallyhand.rules.preference.contracts import ALL_PASS, MISERE
from tallyhand.rules.preference.deck import HAND_SIZE, TRICKS
from tallyhand.rules.preference.moves import Move
from tallyhand.rules.preference.result import Result
from tallyhand.rules.preference.view import View
from tallyhand.rules.preference.whisting import is_whisted, lone_whister

_SHRINKS = 0.5
"""What a trick less leaves of a search."""


class _Playing(Question):
    def __init__(self, view: View) -> None:
        super().__init__(view)
        lowest = lowest_equals(view, [card for card in view.legal if isinstance(card, int)])
        self.moves, self.cards = list(lowest), list(dict.fromkeys(lowest.values()))
        self._places = list(map(self.cards.index, lowest.values()))
        self.laid = [card for _, card in view.trick]
        self.leader = view.trick[0][0] if view.trick else view.turn

    def outcomes(self, layout: Layout) -> tuple[Outcome, ...]:
        return tuple(map(self.after_each_card(layout).__getitem__, self._places))

    @abstractmethod
    def after_each_card(self, layout: Layout) -> list[Outcome]:
        """Of `cards`, which has one of any that are as good as each other."""

    def trick_after(self, move: Move) -> tuple[Seat, list[Card]]:
        assert isinstance(move, int)
        return self.leader, [*self.laid, move]


class PlayingContract(_Playing):
    """The defenders are one side: a passer could gain by letting a whister fall short, and is not advised to."""

    def __init__(self, view: View, declarer: Seat) -> None:
        super().__init__(view)
        self.declarer, self.result = declarer, _whisted(view, declarer)
        if view.seat not in (declarer, lone_whister(self.result)) and self.result.whisters:
            self.side = self.seating.defenders(declarer)
        search = work_of(self.result.contract) * _SHRINKS ** (HAND_SIZE - view.hand.bit_count())
        self.work = 1 + len(self.cards) * (0.1 + search / 2)
        self._outcome = Memo(self._taking)

    def after_each_card(self, layout: Layout) -> list[Outcome]:
        contract, taken = self.result.contract, self.view.taken[self.declarer]
        place, leader = map(self.seating.active.index, (self.declarer, self.leader))
        hands, misere = layout[:ASIDE], contract == MISERE
        return [
            self._outcome[taken + tricks_to_come(hands, place, leader, contract.trump, misere, [*self.laid, card])]
            for card in self.cards
        ]

    def _taking(self, taken: int) -> Outcome:
        if self.result is not self.view.result and self.view.seat == self.declarer and not self.view.plays:
            return self.defended(self.view.result, self.declarer, self.result.contract, taken, 0)
        first, second = (self.view.taken[seat] for seat in self.seating.defenders(self.declarer))
        tricks = by_seat(self.result, self.declarer, taken, first + (TRICKS - taken - first - second) // 2)
        return Outcome(self.gain(self.stakes.after(self.result, tricks)), self.declarer, self.result.contract, taken)


def _whisted(view: View, declarer: Seat) -> Result:
    """Where a position does not say who whisted, both did."""
    result = view.result
    if result.whisters is None and is_whisted(result.contract, view.rules):
        return result._replace(whisters=result.seating.defenders(declarer))
    return result


class PlayingAllPass(_Playing):
    kernel = ducking.__name__

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._playouts, self.work = Playouts(view), 1.5 + 0.2 * len(self.cards)

    def after_each_card(self, layout: Layout) -> list[Outcome]:
        return [
            Outcome(self.gain(self.stakes.after(self.view.result, tricks)), None, ALL_PASS, tricks[self.view.seat])
            for tricks in (self._playouts.tricks(layout, card) for card in self.cards)
        ]
