"""The bot `simple`: a sound beginner, who counts tricks and looks no further."""

from collections.abc import Sequence
from typing import Any

from tallyhand.play.preference.bots import counting, habits
from tallyhand.play.preference.bots.bot import Bot
from tallyhand.play.preference.bots.maxims import Maxims
from tallyhand.rules.cards import Card, Cards, set_of
from tallyhand.rules.preference.auction import PASS, Call
from tallyhand.rules.preference.contracts import MISERE, Contract
from tallyhand.rules.preference.moves import Discard, Move, Word
from tallyhand.rules.preference.view import View
from tallyhand.rules.preference.whisting import Whist


class SimpleBot(Bot):
    def move(self, view: View, legal: Sequence[Any]) -> Move:
        """It never calls blind, and as a lone whister always has the hands laid open."""
        match view.phase:
            case "blind":
                return Word.LOOK
            case "auction":
                return self.call(view, legal)
            case "level":
                return self.pledge(view, legal)
            case "talon":
                return Word.TAKE if self.takes_talon(view) else Word.LEAVE
            case "discard":
                return Discard(self.discard(view))
            case "contract":
                return self.declare(view, legal)
            case "whist":
                return self.whist(view, legal)
            case "open":
                return Word.OPEN
        return self.card(view, legal)

    def call(self, view: View, legal: Sequence[Call]) -> Call:
        return next((call for call in lowest_bids(legal) if would_bid(view.hand, call)), PASS)

    def pledge(self, view: View, legal: Sequence[Contract]) -> Contract:
        """Every level must be played once, so the best hands go to the highest and the low cards to misere."""
        levels = sorted(each for each in legal if each != MISERE)
        if MISERE in legal and counting.danger(view.hand) < 2.5 + 3 / len(levels):
            return MISERE
        strength = (counting.best_tricks(view.hand) - 2) / 4
        return levels[max(0, min(len(levels) - 1, int(strength * len(levels))))]

    def takes_talon(self, view: View) -> bool:
        """Leave it only when both its cards would be thrown away."""
        talon = set_of(view.talon)
        return counting.best_exchange(view.hand | talon, view.contracts)[1] != talon

    def discard(self, view: View) -> Cards:
        return counting.best_exchange(view.hand, view.contracts)[1]

    def declare(self, view: View, legal: Sequence[Contract]) -> Contract:
        return counted_contract(view.hand, legal)

    def whist(self, view: View, legal: Sequence[Whist]) -> Whist:
        """Whist with one's own share of the duty, and with a little more to be the only whister."""
        contract = view.result.contract
        if view.seat == view.result.seating.resting:  # the dealer sees no card, and whists only if it costs nothing
            return Whist.WHIST if view.rules.dealer_whists == "free" else Whist.PASS
        spare = habits.whisting_margin(counting.defence(view.hand, contract.trump), contract)
        if len(view.whists) == 2 and Whist.PASS in legal:
            return Whist.WHIST if spare >= 1 else Whist.PASS
        if Whist.HALF in legal:
            return Whist.WHIST if spare >= 0.5 else Whist.HALF
        return Whist.WHIST if spare >= 0 else Whist.PASS

    def card(self, view: View, legal: Sequence[Card]) -> Card:
        return Maxims(view).choose(legal)


def would_bid(hand: Cards, call: Call) -> bool:
    return call.bid is not None and counting.bidding_margin(hand, call.bid, call.no_talon) >= 0


def lowest_bids(legal: Sequence[Call]) -> list[Call]:
    """Misere and the lowest other bid, where they are legal. A jump would only take contracts away."""
    misere = [call for call in legal if call.bid == MISERE]
    return misere + [call for call in legal if call.bid and call.bid != MISERE][:1]


def counted_contract(hand: Cards, contracts: Sequence[Contract]) -> Contract:
    """The highest contract that the hand counts up to, or else the one that it misses by least."""
    fitness = {each: counting.fitness(hand, each) for each in contracts}
    return max(contracts, key=lambda each: (each.value * (fitness[each] >= 0), fitness[each]))
