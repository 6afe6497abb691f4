"""The bot `simple`: a sound beginner who counts, plays by habit and looks no further."""

from collections.abc import Sequence
from math import log
from random import Random
from typing import Any

from tallyhand.play.preference.bots import counting, habits, odds
from tallyhand.play.preference.bots.bot import Bot
from tallyhand.play.preference.bots.counting import Exchange, Strains
from tallyhand.play.preference.bots.habits import Bar, Habit, Style
from tallyhand.play.preference.bots.nets import MODULUS
from tallyhand.play.preference.bots.playouts import usual_card
from tallyhand.rules.cards import Card, Cards, set_of
from tallyhand.rules.preference.auction import PASS, Call
from tallyhand.rules.preference.contracts import MISERE, SIX_SPADES, Contract
from tallyhand.rules.preference.moves import Discard, Move, Word
from tallyhand.rules.preference.view import View
from tallyhand.rules.preference.whisting import Whist

SIMPLE = Style(thrift=12, whim=32, adapts=False)
_SURE = 1000


class SimpleBot(Bot):
    def __init__(self, style: Style = SIMPLE) -> None:
        self.style = style
        self.begin("")

    def begin(self, seed: str) -> None:
        """All the luck of a deal is drawn here, so that a move depends only on the seed and the view."""
        self.rng = Random(seed)
        self.luck = 0 if self.style == SIMPLE else self.rng.randrange(MODULUS)  # a beginner's whims go by the cards

    def move(self, view: View, legal: Sequence[Any]) -> Move:
        match view.phase:
            case "blind":
                return Word.LOOK
            case "auction":
                return self.call(view, legal)
            case "level":
                return self.pledge(view, legal)
            case "talon":  # it is left only when both its cards would be thrown away
                talon = set_of(view.talon)
                return Word.LEAVE if self._exchange(view, view.hand | talon).discard == talon else Word.TAKE
            case "discard":
                return Discard(self._exchange(view, view.hand).discard)
            case "contract":
                return self.declare(view, legal)
            case "whist":
                return self.whist(view)
            case "open":
                return Word.OPEN if self.style.opens else Word.CLOSED
        return self.card(view, legal)

    def call(self, view: View, legal: Sequence[Call]) -> Call:
        for call in habits.lowest_bids(legal):
            if self._reaches(view, habits.bidding(view, view.calls, view.seat, call, self.style.adapts)):
                return call
        return PASS

    def pledge(self, view: View, legal: Sequence[Contract]) -> Contract:
        """Every level must be played once, so the best hands go to the highest and the low cards to misere."""
        levels = sorted(each for each in legal if each != MISERE)
        if MISERE in legal and counting.dealt(MISERE).of(view.hand) > -1 - 2 / max(1, len(levels)):
            return MISERE
        strength = (counting.dealt(SIX_SPADES).of(view.hand) - 3) / 4
        return levels[max(0, min(len(levels) - 1, int(strength * len(levels))))] if levels else MISERE

    def declare(self, view: View, legal: Sequence[Contract]) -> Contract:
        """The highest that it counts up to in its best strain. Nobody doubts top cards."""
        place = view.result.seating.active.index(view.seat)
        lowest = Strains.of(tuple(legal)).exchange(view.hand, place, _SURE, self.luck).lowest
        counted = [e for e in counting.of_strain(legal, lowest)[1:] if self._reaches(view, habits.raising(e, place))]
        sure = [each for each in legal if 0 < each.level <= odds.sure_tricks(view.hand, each.trump)]
        return max((lowest, *counted, *sure), key=lambda each: each.level)

    def whist(self, view: View) -> Whist:
        answers = view.answers(view.result.declarer or 0)
        whists = habits.is_by_count(answers) and self._reaches(view, habits.whisting(answers, self.style.adapts))
        return Whist.WHIST if whists else habits.short_of_whist(answers)

    def card(self, view: View, legal: Sequence[Card]) -> Card:
        return usual_card(view, self.style.whim, (self.luck + view.hand) % MODULUS)

    def optimism(self, habit: Habit) -> float:
        """The tricks by which it overrates its hand in this deal."""
        mood = habits.mood(self.luck, habit)
        return habit.sway * (self.style.boldness + self.style.spread * log((1 - mood) / mood))

    def _reaches(self, view: View, bar: Bar) -> bool:
        return bar.tricks(view.hand) + self.optimism(bar.habit) >= bar.even + bar.habit.spare

    def _exchange(self, view: View, twelve: Cards) -> Exchange:
        place = view.result.seating.active.index(view.seat)
        return Strains.of(view.contracts).exchange(twelve, place, self.style.thrift, (self.luck + twelve) % MODULUS)
