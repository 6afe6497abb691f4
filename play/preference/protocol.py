"""A view as the line of JSON that an `exec:` bot is sent."""

from collections.abc import Iterable, Sequence
from typing import Any

from tallyhand.rules.cards import Card, Cards, cards_in
from tallyhand.rules.house_rules import described
from tallyhand.rules.preference.amounts import Points
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.preference.deck import NAMES
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.moves import Discard, Move, notated
from tallyhand.rules.preference.view import View

WHOLE_GAME = "whole_game"
"""The key of an answer by which a bot says that it knows concessions, invitations, the pool and the target."""

_DECISIONS = {"auction": "call", "play": "card", "finished": None}
"""Those that are not called as their phase is."""


def _cards(cards: Cards) -> list[str]:
    return _names(cards_in(cards))


def _names(cards: Iterable[Card]) -> list[str]:
    return [NAMES[card] for card in cards]


def _numbers(amounts: Iterable[Points]) -> list[float]:
    return [int(amount) if amount.denominator == 1 else float(amount) for amount in amounts]


def question(view: View) -> dict[str, Any]:
    result, sheet, own = view.result, view.game.sheet, view.hands[view.seat]
    bid = result.contract if view.phase in ("talon", "discard", "contract") else result.bid
    return {
        "game": "preference",
        "decision": _DECISIONS.get(view.phase, view.phase),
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
        "invited": result.invited,
        "all_to_pool": result.all_to_pool,
        "last_lap": result.last_lap or view.game.course.last_lap,
        "discard": _cards(view.discard),
        "contract": str(result.contract) if view.contract_is_named else None,
        "whists": [{"seat": seat, "call": call.value} for seat, call in view.whists],
        "whisters": list(result.whisters or ()),
        "open_hands": [
            {"seat": seat, "hand": _cards(hand)} for seat, hand in enumerate(view.hands) if hand and seat != view.seat
        ],
        "turn": view.turn,
        "history": [{"seat": seat, "card": NAMES[card]} for seat, card in view.plays],
        "tricks": list(view.taken),
        "price": view.game.course.price,
        "sheet": {
            "pool": _numbers(sheet.pool),
            "hill": _numbers(sheet.hill),
            "whists": [_numbers(row) for row in sheet.whists],
            "bombs": [list(bombs) for bombs in sheet.bombs],
        },
        "rules": described(view.rules),
        "legal": [_cards(move.cards) if isinstance(move, Discard) else notated(move) for move in view.legal],
    }


def move_question(view: View, legal: Sequence[Move]) -> dict[str, Any]:
    """With whatever the bot may volunteer."""
    return question(view._replace(legal=tuple(legal)))


def invitation_question(view: View) -> dict[str, Any]:
    return question(view) | {"decision": "invitation", "legal": ["decline", "accept"]}


def target_question(game: Game, legal: range) -> dict[str, Any]:
    """Between two deals, so nobody holds a card."""
    assert game.target_setter is not None
    line = question(Deal(game).view(game.target_setter))
    return line | {"decision": "target", "turn": game.target_setter, "contract": None, "legal": list(legal)}
