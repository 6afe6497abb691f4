"""What one player knows of a Scopone deal."""

from dataclasses import dataclass
from typing import Any

from tallyhand.library import views
from tallyhand.library.moves import Card
from tallyhand.library.scopone.notation import Notation, Play
from tallyhand.play.scopone.protocol import question
from tallyhand.rules.scopone import view


@dataclass(frozen=True, repr=False)
class View(views.View):
    """All that one player may know of a deal at one moment, and nothing else. It compares by value."""

    _view: view.View
    _notation: Notation

    @property
    def player(self) -> str:
        return self._view.names[self._view.seat]

    @property
    def phase(self) -> str:
        return "finished" if self._view.finished else "play"

    @property
    def turn(self) -> str | None:
        return None if self._view.finished else self._view.names[len(self._view.history) % 4]

    @property
    def hand(self) -> tuple[Card, ...]:
        """From ace to king."""
        return self._notation.cards_of(self._view.hand)

    @property
    def dealer(self) -> str:
        return self._view.names[-1]

    @property
    def table(self) -> tuple[Card, ...]:
        return self._notation.cards_of(self._view.table)

    @property
    def start_table(self) -> tuple[Card, ...]:
        return self._notation.cards_of(self._view.start_table)

    @property
    def plays(self) -> tuple[tuple[str, Play], ...]:
        """Each play so far, after its player's name."""
        names, spelt = self._view.names, self._notation.spelt
        return tuple((names[number % 4], spelt(play)) for number, play in enumerate(self._view.history))

    @property
    def points(self) -> tuple[int, int]:
        """The match before this deal, with this player's side first."""
        side = self._view.seat % 2
        return self._view.totals[side], self._view.totals[1 - side]

    def __hash__(self) -> int:
        return hash((self._view.seat, self._view.hand, self._view.start_table, self._view.history))

    def _question(self) -> dict[str, Any]:
        return question(self._view, self._notation.cards)
