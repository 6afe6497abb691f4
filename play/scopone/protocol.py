"""A view as the line of JSON that an `exec:` bot is sent."""

from typing import Any

from tallyhand.rules.cards import Cards, cards_in
from tallyhand.rules.house_rules import described
from tallyhand.rules.scopone.deck import STANDARD, Notation
from tallyhand.rules.scopone.moves import Play
from tallyhand.rules.scopone.view import View

RESULTS = "results"
"""The key of an answer by which a bot asks for the result of each deal."""


def question(view: View, notation: Notation = STANDARD) -> dict[str, Any]:
    """After the last card it has the `result` too, and asks nothing."""

    def names(cards: Cards) -> list[str]:
        return [notation[card] for card in cards_in(cards)]

    def worded(play: Play) -> dict[str, Any]:
        return {"card": notation[play[0]], "takes": names(play[1])}

    line: dict[str, Any] = {
        "game": "scopone",
        "seat": view.seat,
        "hand": names(view.hand),
        "table": names(view.table),
        "start_table": names(view.start_table),
        "history": [{"seat": number % 4, **worded(play)} for number, play in enumerate(view.history)],
        "legal": [worded(play) for play in view.legal],
        "rules": described(view.rules),
        "deal": view.number,
        "score": view.totals,
    }
    if result := view.result:
        line["result"] = {"points": result.points, "awards": result.awards, "cappotto": result.cappotto}
    return line
