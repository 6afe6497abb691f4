"""What a player knows, which is all that a bot is given."""

from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple, TypeAlias

from tallyhand.rules.cards import Cards, Seat, cards_in, set_of
from tallyhand.rules.scopone.deal import Deal, Play
from tallyhand.rules.scopone.deck import DECK, STANDARD
from tallyhand.rules.scopone.switches import Rules


class View(NamedTuple):
    """Seats are counted from whoever played first in this deal, so seat 3 dealt."""

    hand: Cards
    table: Cards
    start_table: Cards
    history: tuple[Play, ...]
    legal: list[Play]
    rules: Rules

    @property
    def seat(self) -> Seat:
        return len(self.history) % 4

    @property
    def unseen(self) -> Cards:
        """The cards that the other three hold between them."""
        return DECK & ~(self.hand | self.start_table | set_of(card for card, _ in self.history))

    def as_question(self) -> dict[str, Any]:
        """What an `exec:` bot is sent."""
        return {
            "game": "scopone",
            "seat": self.seat,
            "hand": _names(self.hand),
            "table": _names(self.table),
            "start_table": _names(self.start_table),
            "history": [{"seat": number % 4, **_worded(play)} for number, play in enumerate(self.history)],
            "legal": [_worded(play) for play in self.legal],
        }


Bot: TypeAlias = Callable[[View, Random], Play]
"""A bot keeps nothing from one play to the next, and takes all its chance from the generator that it is given."""


def view_of(deal: Deal) -> View:
    """The view of the player whose turn it is."""
    return View(deal.hands[deal.turn], deal.table, deal.start_table, tuple(deal.plays), deal.legal(), deal.rules)


def _names(cards: Cards) -> list[str]:
    return [STANDARD[card] for card in cards_in(cards)]


def _worded(play: Play) -> dict[str, Any]:
    return {"card": STANDARD[play[0]], "takes": _names(play[1])}
