"""Games of Scopone that can be played. `tallyhand.preference` offers the same things under the same names."""

from tallyhand.library.games import Card, IllegalMoveError
from tallyhand.library.players import advise, bot
from tallyhand.library.scopone import Deal, Game, View
from tallyhand.library.scopone import Play as Move

__all__ = ["Card", "Deal", "Game", "IllegalMoveError", "Move", "View", "advise", "bot"]
