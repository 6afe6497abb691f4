"""Games of Scopone that can be played. `tallyhand.preference` offers the same things under the same names."""

from tallyhand.library.moves import Card, IllegalMoveError
from tallyhand.library.scopone.notation import Play as Move
from tallyhand.library.scopone.player_view import View
from tallyhand.library.scopone.public_deal import Deal
from tallyhand.library.scopone.public_game import Game

__all__ = ["Card", "Deal", "Game", "IllegalMoveError", "Move", "View"]
