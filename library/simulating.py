"""Many deals between bots, a program's own among them."""

import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from random import Random
from typing import Any, TypeAlias

from tallyhand.library import preference as preference_notation
from tallyhand.library.functions import overrides_of, refuse_foreign
from tallyhand.library.games import IllegalMoveError
from tallyhand.library.preference import View as PreferenceView
from tallyhand.library.scopone import View as ScoponeView
from tallyhand.library.scopone import notation_named
from tallyhand.play.bots import BotError, Guest
from tallyhand.play.preference import simulation as preference
from tallyhand.play.preference.bots.bot import Bot
from tallyhand.play.preference.summary import Summary as PreferenceSummary
from tallyhand.play.scopone import simulation as scopone
from tallyhand.play.scopone.simulation import Summary as ScoponeSummary
from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.rules.engine import RuleError
from tallyhand.rules.preference import view as preference_view
from tallyhand.rules.preference.moves import Move
from tallyhand.rules.preference.switches import CLASSIC
from tallyhand.rules.scopone import view as scopone_view
from tallyhand.rules.scopone.switches import STANDARD_RULES

Function: TypeAlias = Callable[[Any, list[Any]], str]
"""From a view and the legal moves to one of them."""


def simulate(
    game: str,
    bots: str | Function | Sequence[str | Function],
    *,
    deals: int | None = None,
    games: int | None = None,
    seed: int | None = None,
    players: int | None = None,
    fixed_seats: bool = False,
    preset: str | None = None,
    switches: Mapping[str, object] | None = None,
    convention: str | None = None,
    target: int | None = None,
) -> dict[str, Any]:
    """Let bots play so many `deals` or whole `games`, and return what the command `simulate` prints as JSON.

    A bot is a name, or a function from a view and the legal moves to a move. There is one for each player, or one for
    all, or in Scopone one for each side. With no `seed` a new one is drawn, and is among the figures. A
    function's illegal move raises IllegalMoveError, and an unknown bot or a program that fails ValueError.
    """
    count = games if deals is None else deals
    if count is None or count < 1 or (deals and games):
        raise ValueError("give either deals or games, as a number from 1")
    if game not in ("scopone", "preference"):
        raise ValueError(f"the game is 'scopone' or 'preference', not {game!r}")
    named = [bots] if isinstance(bots, str) or callable(bots) else list(bots)
    overrides = overrides_of(preset, switches, convention, target)
    plan = {"count": count, "games": deals is None, "fixed_seats": fixed_seats}
    plan["seed"] = Random().randrange(10**9) if seed is None else seed
    try:
        figures = (_scopone if game == "scopone" else _preference)(named, players, overrides, plan)
    except RuleError as error:
        raise IllegalMoveError(error.code, error.message) from None
    except BotError as error:
        raise ValueError(str(error)) from None
    as_printed: dict[str, Any] = json.loads(json.dumps(figures))
    return as_printed


def _scopone(bots: list[str | Function], players: int | None, overrides: Overrides, plan: dict[str, Any]) -> object:
    if len(bots) not in (1, 2, 4) or players not in (None, 4):
        raise ValueError("Scopone is for four players in two sides, so it takes one bot, two or four")
    refuse_foreign(overrides, STANDARD_RULES)
    names = [_name_of(bot, _scopone_bot) for bot in bots]
    setup = scopone.Simulation(
        tuple(names * 2 if len(names) == 1 else names), rules=overrides.in_force(STANDARD_RULES), **plan
    )
    summary = ScoponeSummary(setup)
    with closing(scopone.simulate(setup)) as playings:
        for playing in playings:
            summary.add(playing)
    return summary.as_json()


def _preference(bots: list[str | Function], players: int | None, overrides: Overrides, plan: dict[str, Any]) -> object:
    names = [_name_of(bot, _PreferenceBot) for bot in bots]
    if len(names) == 1:
        names *= players or 3
    if players not in (None, len(names)):
        raise ValueError(f"there are {len(names)} bots for {players} players")
    refuse_foreign(overrides, CLASSIC)
    setup = preference.Simulation(overrides.in_force(CLASSIC), tuple(names), **plan)
    summary = PreferenceSummary(len(names))
    with closing(preference.playings(setup)) as playings:
        for playing in playings:
            summary.add(playing)
    return summary.figures(setup)


def _name_of(bot: str | Function, adapted: Callable[[Function], object]) -> str:
    if isinstance(bot, str):
        return bot
    if not callable(bot):
        raise TypeError(f"a bot is a name or a function, not a {type(bot).__name__}")
    guest = Guest(getattr(bot, "__name__", type(bot).__name__))
    guest.bot = adapted(bot)
    return guest


def _answer_of(function: Function, view: object, legal: list[Any]) -> str:
    answer = function(view, legal)
    if not isinstance(answer, str):
        raise IllegalMoveError("bad-value", f"a bot returns one of the legal moves, not {answer!r}")
    return answer


def _scopone_bot(function: Function) -> Callable[[scopone_view.View, Random], Any]:
    notation = notation_named("standard")

    def bot(view: scopone_view.View, _rng: Random) -> Any:
        return notation.read(_answer_of(function, ScoponeView(view, notation), list(map(notation.spelt, view.legal))))

    return bot


class _PreferenceBot(Bot):
    volunteers = True

    def __init__(self, function: Function) -> None:
        self.function = function

    def move(self, view: preference_view.View, legal: Sequence[Move]) -> Move:
        kept = PreferenceView(view._replace(game=view.game.copy()))  # the table's game goes on
        answer = _answer_of(self.function, kept, list(map(preference_notation.spelt, legal)))
        return preference_notation.read(answer, view.phase)
