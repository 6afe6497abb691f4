"""A deal of Scopone, play by play."""

from tallyhand.library import deals
from tallyhand.library.moves import Card
from tallyhand.library.scopone.notation import Notation, Play
from tallyhand.library.scopone.player_view import View
from tallyhand.records.scopone.recording import recorded
from tallyhand.records.values.forms import Values
from tallyhand.rules.scopone import deal
from tallyhand.rules.scopone.match import Match
from tallyhand.rules.scopone.moves import WrittenPlay
from tallyhand.rules.scopone.points import Score, score


class Deal(deals.Deal[deal.Deal, Play, View]):
    """One deal, play by play. It comes from `Game.deal`, and counts for nothing until it is given to `Game.add`."""

    _before: Match

    def __init__(
        self,
        engine: deal.Deal,
        players: tuple[str, ...],
        notation: Notation,
        before: Match,
        recorded: Values | None = None,
        counted: Score | None = None,
    ) -> None:
        super().__init__(engine, tuple(engine.names), before, recorded)
        self._named, self._counted = players, counted
        self._notation, self._read = notation, notation.read

    @property
    def dealer(self) -> str:
        return self._named[(self._engine.first - 1) % len(self._named)]

    @property
    def hands(self) -> dict[str, tuple[Card, ...]]:
        """What each player holds now, as far as it is known. This is the referee's knowledge, not a player's."""
        return dict(zip(self._players, map(self._notation.cards_of, self._engine.hands), strict=True))

    @property
    def table(self) -> tuple[Card, ...]:
        return self._notation.cards_of(self._engine.table)

    @property
    def gains(self) -> dict[str, int]:
        """The points of each player's side. Raises ValueError unless the deal is finished."""
        points = self._score().points
        return {name: points[seat % 2] for seat, name in enumerate(self._named)}

    def legal_moves(self) -> list[Play]:
        """Each card of the player in turn, with each capture that it can make."""
        return self._engine.legal_moves(self._notation.spelling)

    def _spell(self, move: WrittenPlay) -> Play:
        return self._notation.spelt(move)

    def _score(self) -> Score:
        self._must_be_finished()
        if self._counted and not self._changed:
            return self._counted
        return score(self._engine.result, self._engine.rules)

    def _view(self, seat: int) -> View:
        return View(self._engine.view(seat, self._before), self._notation)

    def _worth(self) -> object:
        return self.gains

    def _played(self) -> Values:
        return recorded(self._engine)
