"""The bot `exec:COMMAND`: a view as one JSON line, for another program to answer."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from tallyhand.play.external import Program
from tallyhand.play.preference.bots.bot import Bot, Choice
from tallyhand.play.preference.view import View
from tallyhand.rules.cards import Card, Cards, cards_in
from tallyhand.rules.house_rules import settings
from tallyhand.rules.preference.amounts import Points
from tallyhand.rules.preference.deck import NAMES


class ProgramBot(Bot):
    def __init__(self, program: Program) -> None:
        self.program = program

    def choose(self, decision: str, view: View, legal: Sequence[Choice]) -> Choice:
        return legal[self.program.ask(question(decision, view, legal))]


def _cards(cards: Cards) -> list[str]:
    return _names(cards_in(cards))


def _names(cards: Iterable[Card]) -> list[str]:
    return [NAMES[card] for card in cards]


def _numbers(amounts: Iterable[Points]) -> list[float]:
    return [int(amount) if amount.denominator == 1 else float(amount) for amount in amounts]


_SPELLING: dict[str, Callable[[Any], object]] = {
    "blind": lambda call: str(call or "look"),
    "call": str,
    "level": str,
    "talon": lambda takes: "take" if takes else "leave",
    "discard": _cards,
    "contract": str,
    "whist": lambda call: call.value,
    "open": lambda opens: "open" if opens else "closed",
    "card": lambda card: NAMES[card],
}


def question(decision: str, view: View, legal: Sequence[object]) -> dict[str, Any]:
    result, sheet, own = view.result, view.sheet, view.hands[view.seat]
    exchanging = decision in ("talon", "discard", "contract")
    bid = result.contract if exchanging else result.bid
    return {
        "game": "preference",
        "decision": decision,
        "seat": view.seat,
        "players": len(view.hands),
        "dealer": result.seating.dealer,
        "part": result.part.value,
        "hand": None if own is None else _cards(own),
        "auction": [{"seat": seat, "call": str(call)} for seat, call in view.calls],
        "blind_pass": list(result.blind_pass),
        "declarer": result.declarer,
        "bid": bid and str(bid),
        "talon": _names(view.talon),
        "talon_refused": result.talon_refused,
        "discard": _cards(view.discard),
        "contract": str(result.contract) if decision in ("whist", "open", "card") else None,
        "whists": [{"seat": seat, "call": call.value} for seat, call in view.whists],
        "whisters": list(result.whisters or ()),
        "open_hands": [
            {"seat": seat, "hand": _cards(hand)} for seat, hand in enumerate(view.hands) if hand and seat != view.seat
        ],
        "turn": view.turn,
        "history": [{"seat": seat, "card": NAMES[card]} for seat, card in view.plays],
        "tricks": list(view.taken),
        "price": view.price,
        "sheet": {
            "pool": _numbers(sheet.pool),
            "hill": _numbers(sheet.hill),
            "whists": [_numbers(row) for row in sheet.whists],
            "bombs": sheet.bombs,
        },
        "rules": {"preset": view.rules.preset, **settings(view.rules)},
        "legal": [_SPELLING[decision](choice) for choice in legal],
    }
