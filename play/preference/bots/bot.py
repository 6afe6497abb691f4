"""The decisions of a Preference player, and the bot that leaves them all to chance."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from tallyhand.play.preference.view import View
from tallyhand.rules.cards import Card, Cards
from tallyhand.rules.preference.auction import Call
from tallyhand.rules.preference.contracts import Contract
from tallyhand.rules.preference.whist_calls import Whist

Choice = TypeVar("Choice")


class Bot:
    """Each decision returns an element of `legal`. One that a bot does not take itself goes to `choose`."""

    def begin(self, seed: str) -> None:
        """Start a deal. A bot's luck comes from the seed alone, which says nothing about the cards."""

    def choose(self, decision: str, view: View, legal: Sequence[Choice]) -> Choice:
        raise NotImplementedError(decision)

    def blind_call(self, view: View, legal: Sequence[Call | None]) -> Call | None:
        """A call before looking, or None to look."""
        return self.choose("blind", view, legal)

    def call(self, view: View, legal: Sequence[Call]) -> Call:
        return self.choose("call", view, legal)

    def pledge(self, view: View, legal: Sequence[Contract]) -> Contract:
        """In the first half: which of the levels still owed to play, named before the talon is shown."""
        return self.choose("level", view, legal)

    def takes_talon(self, view: View, legal: Sequence[bool]) -> bool:
        return self.choose("talon", view, legal)

    def discard(self, view: View, legal: Sequence[Cards]) -> Cards:
        return self.choose("discard", view, legal)

    def declare(self, view: View, legal: Sequence[Contract]) -> Contract:
        return self.choose("contract", view, legal)

    def whist(self, view: View, legal: Sequence[Whist]) -> Whist:
        return self.choose("whist", view, legal)

    def opens(self, view: View, legal: Sequence[bool]) -> bool:
        """Whether a lone whister has the defending hands laid open."""
        return self.choose("open", view, legal)

    def card(self, view: View, legal: Sequence[Card]) -> Card:
        return self.choose("card", view, legal)


class RandomBot(Bot):
    """Any legal choice, evenly."""

    def __init__(self) -> None:
        self.rng = Random(0)

    def begin(self, seed: str) -> None:
        self.rng.seed(seed)

    def choose(self, decision: str, view: View, legal: Sequence[Choice]) -> Choice:
        return self.rng.choice(legal)
