"""A deal of Preference, move by move."""

from fractions import Fraction

from tallyhand.library import deals
from tallyhand.library.moves import Card, Move
from tallyhand.library.preference import notation
from tallyhand.library.preference.player_view import View
from tallyhand.records.preference.facts import NOTED
from tallyhand.records.preference.recording import recorded
from tallyhand.records.values.forms import Values
from tallyhand.rules.preference import deal, moves
from tallyhand.rules.preference.legality import completed, faults


class Deal(deals.Deal[deal.Deal, Move, View]):
    """One deal, move by move. It comes from `Game.deal`, and counts for nothing until it is given to `Game.add`."""

    _NOTED = NOTED
    _read = staticmethod(notation.read)

    @property
    def dealer(self) -> str:
        return self._players[self._engine.seating.dealer]

    @property
    def hands(self) -> dict[str, tuple[Card, ...]]:
        """What each player holds now, as far as the hands are known. A referee knows this, and no player."""
        engine = self._engine
        known = [seat for seat in engine.seating.active if engine.hands[seat]]
        return {self._players[seat]: notation.cards_of(engine.held(seat)) for seat in known}

    @property
    def talon(self) -> tuple[Card, ...]:
        """As dealt, in the order turned."""
        return tuple(notation.CARDS[card] for card in self._engine.talon)

    @property
    def declarer(self) -> str | None:
        return None if self._engine.declarer is None else self._players[self._engine.declarer]

    @property
    def contract(self) -> str | None:
        """Once it is settled. It may be `all-pass`."""
        return None if self._engine.contract is None else str(self._engine.contract)

    @property
    def tricks(self) -> dict[str, int]:
        """Those taken so far, or those that the record gives."""
        engine = self._engine
        taken = engine.result.tricks or dict(enumerate(engine.play.taken if engine.play else ()))
        return {self._players[seat]: tricks for seat, tricks in sorted(taken.items())}

    @property
    def gains(self) -> dict[str, Fraction]:
        """What `add` would do to each balance, in whists. Raises ValueError unless the deal is finished."""
        self._must_be_finished()
        engine = self._engine
        if engine.ending:
            raise ValueError("an ending can be solved and played out, but only a whole deal is scored")
        result = completed(engine.result, engine.terms)
        for fault in faults(result, engine.terms):  # a position may have been played out without its whisters
            raise ValueError(fault.message)
        return dict(zip(self._players, map(Fraction, engine.game.gains(result)), strict=True))

    def legal_moves(self) -> list[Move]:
        """Every choice of the player in turn, a forced one too. What they may volunteer comes last."""
        engine = self._engine
        if engine.phase == "play" and engine.play:
            return notation.moves_of(engine.play.legal())
        if engine.phase == "auction":
            return notation.all_spelt(engine.auction.legal())
        if engine.phase == "blind":
            return [notation.SPELT[moves.Word.LOOK], *notation.all_spelt(engine.auction.legal(blind=True))]
        if engine.phase == "discard":
            asked = notation.DISCARDS.of(engine.discardable)
            return [*asked, *map(notation.SPELT.__getitem__, engine.volunteered_moves())]
        return list(map(notation.SPELT.__getitem__, engine.legal_moves()))

    def _spell(self, move: moves.Move) -> Move:
        return notation.spelt(move)

    def _view(self, seat: int) -> View:
        return View(self._engine.view(seat))

    def _worth(self) -> object:
        return self.gains

    def _played(self) -> Values:
        return recorded(self._engine)
