"""What one player knows of a Preference deal."""

from dataclasses import dataclass
from typing import Any

from tallyhand.library import views
from tallyhand.library.moves import Card, Move
from tallyhand.library.preference.notation import CARDS, cards_of, spelt
from tallyhand.play.preference.protocol import question
from tallyhand.rules.preference import view
from tallyhand.rules.preference.open_play import players_of_hands


@dataclass(frozen=True, repr=False)
class View(views.View):
    """All that one player may know of a deal at one moment, and nothing else. It compares by value."""

    _view: view.View

    @property
    def player(self) -> str:
        return self._names[self._view.seat]

    @property
    def phase(self) -> str:
        return self._view.phase

    @property
    def turn(self) -> str | None:
        seen = self._view
        if seen.phase == "play":
            return self._names[players_of_hands(seen.result, seen.rules)[seen.turn]]
        return None if seen.phase == "finished" else self._names[seen.turn]

    @property
    def hand(self) -> tuple[Card, ...] | None:
        """By suit from spades, and rising. None before the player has looked, and empty for a resting dealer."""
        own = self._view.hands[self._view.seat]
        return None if own is None else cards_of(own)

    @property
    def dealer(self) -> str:
        return self._names[self._view.result.seating.dealer]

    @property
    def auction(self) -> tuple[tuple[str, Move], ...]:
        """Each call, after its player's name."""
        return tuple((self._names[seat], spelt(call)) for seat, call in self._view.calls)

    @property
    def declarer(self) -> str | None:
        declarer = self._view.result.declarer
        return None if declarer is None else self._names[declarer]

    @property
    def contract(self) -> str | None:
        """Once it is named. It may be `all-pass`."""
        return str(self._view.result.contract) if self._view.contract_is_named else None

    @property
    def talon(self) -> tuple[Card, ...]:
        """The cards of it that have been turned up."""
        return tuple(CARDS[card] for card in self._view.talon)

    @property
    def discard(self) -> tuple[Card, ...]:
        """The player's own."""
        return cards_of(self._view.discard)

    @property
    def whisters(self) -> tuple[str, ...]:
        return tuple(self._names[seat] for seat in self._view.result.whisters or ())

    @property
    def open_hands(self) -> dict[str, tuple[Card, ...]]:
        """The other players' hands that lie open."""
        hands = zip(self._names, self._view.hands, strict=True)
        return {name: cards_of(hand) for name, hand in hands if hand and name != self.player}

    @property
    def plays(self) -> tuple[tuple[str, Card], ...]:
        """Each card so far, after the name of the hand that it came from."""
        return tuple((self._names[seat], CARDS[card]) for seat, card in self._view.plays)

    @property
    def trick(self) -> tuple[tuple[str, Card], ...]:
        """The same, for the trick in progress."""
        return tuple((self._names[seat], CARDS[card]) for seat, card in self._view.trick)

    @property
    def tricks(self) -> dict[str, int]:
        """How many each player has taken."""
        return dict(zip(self._names, self._view.taken, strict=True))

    def __hash__(self) -> int:
        seen = self._view
        return hash((seen.seat, seen.phase, seen.hands, seen.calls, seen.talon, seen.whists, seen.plays))

    @property
    def _names(self) -> tuple[str, ...]:
        return self._view.game.names

    def _question(self) -> dict[str, Any]:
        return question(self._view)
