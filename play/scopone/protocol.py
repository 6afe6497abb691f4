"""A view as the line of JSON that an `exec:` bot is sent."""

from typing import Any

from tallyhand.rules.cards import Cards, cards_in
from tallyhand.rules.house_rules import described
from tallyhand.rules.scopone.deck import STANDARD
from tallyhand.rules.scopone.moves import Play
from tallyhand.rules.scopone.view import View

RESULTS = "results"
"""The key of an answer by which a bot asks for the result of each deal."""


def question(view: View) -> dict[str, Any]:
    """After the last card it has the `result` too, and asks nothing."""
    line: dict[str, Any] = {
        "game": "scopone",
        "seat": view.seat,
        "hand": _names(view.hand),
        "table": _names(view.table),
        "start_table": _names(view.start_table),
        "history": [{"seat": number % 4, **_worded(play)} for number, play in enumerate(view.history)],
        "legal": [_worded(play) for play in view.legal],
        "rules": described(view.rules),
        "deal": view.number,
        "score": view.totals,
    }
    if result := view.result:
        line["result"] = {"points": result.points, "awards": result.awards, "cappotto": result.cappotto}
    return line


def _names(cards: Cards) -> list[str]:
    return [STANDARD[card] for card in cards_in(cards)]


def _worded(play: Play) -> dict[str, Any]:
    return {"card": STANDARD[play[0]], "takes": _names(play[1])}
