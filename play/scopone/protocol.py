"""A view as the line of JSON that an `exec:` bot is sent."""

from typing import Any

from tallyhand.rules.cards import Cards, cards_in
from tallyhand.rules.scopone.deck import STANDARD
from tallyhand.rules.scopone.moves import Play
from tallyhand.rules.scopone.view import View


def question(view: View) -> dict[str, Any]:
    return {
        "game": "scopone",
        "seat": view.seat,
        "hand": _names(view.hand),
        "table": _names(view.table),
        "start_table": _names(view.start_table),
        "history": [{"seat": number % 4, **_worded(play)} for number, play in enumerate(view.history)],
        "legal": [_worded(play) for play in view.legal],
    }


def _names(cards: Cards) -> list[str]:
    return [STANDARD[card] for card in cards_in(cards)]


def _worded(play: Play) -> dict[str, Any]:
    return {"card": STANDARD[play[0]], "takes": _names(play[1])}
