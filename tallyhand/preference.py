"""Games of Preference that can be played. `tallyhand.scopone` offers the same things under the same names."""

from tallyhand.library.games import Card, IllegalMoveError, Move
from tallyhand.library.players import advise, bot
from tallyhand.library.preference import Deal, Game, View

__all__ = ["Card", "Deal", "Game", "IllegalMoveError", "Move", "View", "advise", "bot"]
