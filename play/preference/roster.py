"""The Preference bots by name, and the lines of JSON that an `exec:` bot is sent."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

from tallyhand.play.bots import PREFIX, Breed, Effort, Program, Roster
from tallyhand.play.preference.bots.bot import Bot, RandomBot
from tallyhand.rules.cards import Card, Cards, cards_in
from tallyhand.rules.house_rules import described
from tallyhand.rules.preference.amounts import Points
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.preference.deck import NAMES
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.moves import Discard, Move, notated
from tallyhand.rules.preference.view import View
from tallyhand.rules.wording import msg

_WHOLE_GAME = "whole_game"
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


# Only a table with such bots pays for loading their kernels.
def _simple() -> Bot:
    from tallyhand.play.preference.bots.simple import SimpleBot

    return SimpleBot()


def _club(traits: Sequence[str]) -> Bot:
    from tallyhand.play.preference.bots.club import club_with

    return club_with(traits)


def _expert(samples: int) -> Bot:
    from tallyhand.play.preference.expert import ExpertBot

    return ExpertBot(samples)


ROSTER = Roster[Bot](
    "Preference",
    random=Breed(RandomBot),
    simple=Breed(_simple),
    club=Breed(_club, traits=[("bold", "cautious"), ("strong", "weak")]),
    expert=Breed(_expert, Effort(20, 999_999, msg("the effort is a count of samples from 1 to 999999"))),
)


class _ProgramPlayer(Bot):
    """An `exec:` bot. It gets the decisions of a whole game only once it has asked for them."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self._game: Game | None = None

    def move(self, view: View, legal: Sequence[Move]) -> Move:
        self._game = view.game
        return legal[self._ask(question(view._replace(legal=tuple(legal))))]

    def accepts(self, view: View) -> bool:
        if not self._knows(view.game):
            return super().accepts(view)
        return bool(self._ask(question(view) | {"decision": "invitation", "legal": ["decline", "accept"]}))

    def target(self, game: Game, legal: range) -> int:
        if not self._knows(game) or (seat := game.target_setter) is None:
            return super().target(game, legal)
        line = question(Deal(game).view(seat))  # between two deals, so nobody holds a card
        return legal[self._ask(line | {"decision": "target", "turn": seat, "contract": None, "legal": list(legal)})]

    def _knows(self, game: Game) -> bool:
        """It must have spoken in this game, or the result would depend on which games its process had before."""
        return self.volunteers and game is self._game

    def _ask(self, question: Mapping[str, object]) -> int:
        chosen = self.program.ask(question, may_wish=(_WHOLE_GAME,))
        self.volunteers = _WHOLE_GAME in self.program.wishes
        return chosen


@contextmanager
def seated(names: Sequence[str], show_stderr: bool = False) -> Iterator[list[Bot]]:
    """A bot for each name. Their programs run until the block ends."""
    with ExitStack() as programs:
        yield [
            _ProgramPlayer(programs.enter_context(Program(name, show_stderr=show_stderr)))
            if name.startswith(PREFIX)
            else ROSTER.make(name)
            for name in names
        ]
