"""Games of Preference that can be played. `tallyhand.scopone` offers the same things under the same names."""

from tallyhand.library.moves import Card, IllegalMoveError, Move
from tallyhand.library.preference.player_view import View
from tallyhand.library.preference.public_deal import Deal
from tallyhand.library.preference.public_game import Game

__all__ = ["Card", "Deal", "Game", "IllegalMoveError", "Move", "View"]
