"""Setting up and running many deals between bots, a program's own among them, or a study of rules."""

import errno
import json
import os
from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing, nullcontext
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, TypeAlias

from tallyhand.library import preference as preference_notation
from tallyhand.library.games import IllegalMoveError
from tallyhand.library.players import NamedBot
from tallyhand.library.preference import Game as PreferenceGame
from tallyhand.library.preference import View as PreferenceView
from tallyhand.library.saving import is_read_only
from tallyhand.library.scopone import Game as ScoponeGame
from tallyhand.library.scopone import View as ScoponeView
from tallyhand.library.scopone import notation_named
from tallyhand.library.scoring import overrides_of, refuse_foreign
from tallyhand.library.writing import log_file
from tallyhand.play.bots import BotError, Guest
from tallyhand.play.preference import simulation as preference
from tallyhand.play.preference.bots.bot import Bot
from tallyhand.play.preference.study import Study, in_effect
from tallyhand.play.preference.summary import Summary
from tallyhand.play.scopone import simulation as scopone
from tallyhand.play.simulation import adding
from tallyhand.records.heading import SIMULATED
from tallyhand.records.preference import recording as preference_recording
from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.records.rule_choice.variations import Variation, columns_for
from tallyhand.records.scopone import recording as scopone_recording
from tallyhand.records.text import nodes
from tallyhand.rules.engine import RuleError
from tallyhand.rules.preference import view as preference_view
from tallyhand.rules.preference.conventions import CONVENTIONS
from tallyhand.rules.preference.moves import Move
from tallyhand.rules.preference.switches import CLASSIC
from tallyhand.rules.scopone import view as scopone_view
from tallyhand.rules.scopone.switches import STANDARD_RULES
from tallyhand.rules.wording import msg, plural

Function: TypeAlias = Callable[[Any, list[Any]], str]
"""From a view and the legal moves to one of them."""

_CLUB = ("club:strong", "club:bold", "club:cautious", "club")
"""A table of three does without the last."""


def simulate(
    game: str,
    bots: str | Function | Sequence[str | Function],
    *,
    deals: int | None = None,
    games: int | None = None,
    seed: int | None = None,
    players: int | None = None,
    fixed_seats: bool = False,
    jobs: int = 1,
    save: str | os.PathLike[str] | None = None,
    force: bool = False,
    rules: str | Mapping[str, object] | None = None,
    preset: str | None = None,
    switches: Mapping[str, object] | None = None,
    convention: str | None = None,
    target: int | None = None,
) -> dict[str, Any]:
    """Let bots play so many `deals` or whole `games`, and return what the command `simulate` prints as JSON.

    A bot is a name, or a function from a view and the legal moves to a move. There is one for each player, or one for
    all, or in Scopone one for each side. With no `seed` a new one is drawn, and is among the figures. A
    function's illegal move raises IllegalMoveError, and an unknown bot or a program that fails ValueError.

    `rules` is as a `Game` takes it. `save` names a file for the records, which replaces another only with `force`.
    """
    count = games if deals is None else deals
    if count is None or count < 1 or (deals and games):
        raise ValueError(msg("give either deals or games, as a number from 1"))
    if game not in RUNS:
        raise ValueError(msg("the game is 'scopone' or 'preference', not {game!r}", game=game))
    kind, overrides = RUNS[game], overrides_of(preset, switches, convention, target)
    refuse_foreign(overrides, kind.usual_rules)
    if rules is not None and preset is None:
        own = (ScoponeGame(rules=rules) if game == "scopone" else PreferenceGame(["A", "B", "C"], rules=rules))._rules
        overrides = overrides._replace(preset=own, switches=(("target", own.target), *overrides.switches))
    elif rules is not None:
        raise ValueError("give either rules or a preset")
    if jobs < 1:
        raise ValueError("jobs is a number from 1")
    names = [_name_of(bot, kind.adapted) for bot in ([bots] if isinstance(bots, str) or callable(bots) else bots)]
    seed = Random().randrange(10**9) if seed is None else seed
    plan = {"count": count, "games": deals is None, "seed": seed, "fixed_seats": fixed_seats}
    run: Any = kind(names, players, overrides, keep_deals=save is not None, **plan)
    log = nullcontext() if save is None else log_file(os.fspath(save), partial(_must_be_free, Path(save), force))
    try:
        with closing(run.playings(jobs)) as playings, log as write:
            for playing in playings:
                if write:
                    write(run.record_of(playing))
    except RuleError as error:
        raise IllegalMoveError(error.code, error.message) from None
    as_printed: dict[str, Any] = json.loads(json.dumps(run.figures()))
    return as_printed


def _must_be_free(file: Path, force: bool) -> None:
    if file.is_file() and (not force or is_read_only(file)):
        code = errno.EACCES if force else errno.EEXIST
        raise OSError(code, os.strerror(code), str(file))


def _scopone_move(function: Function, view: scopone_view.View, _rng: Random) -> object:
    notation = notation_named("standard")
    return notation.read(_answer_of(function, ScoponeView(view, notation), list(map(notation.spelt, view.legal))))


class ScoponeRun:
    """A simulation, whose figures grow as its `playings` are read. `plan` has the other fields of a `Setup`."""

    usual_rules, roster, usual_bot = STANDARD_RULES, scopone.Simulation.roster, "greedy"

    def __init__(self, bots: Sequence[str], players: int | None, overrides: Overrides, **plan: Any) -> None:
        if players not in (None, 4):
            raise ValueError(msg("Scopone is for four players"))
        sides = tuple(bots) * (2 if len(bots) == 1 else 1)
        self.setup = scopone.Simulation(sides, rules=overrides.in_force(STANDARD_RULES), **plan)
        self.summary = scopone.Summary(self.setup)

    def playings(self, jobs: int = 1) -> Generator[scopone.Playing, None, None]:
        return adding(self.summary.add, scopone.simulate(self.setup, jobs))

    def figures(self) -> dict[str, Any]:
        return self.summary.figures()

    def record_of(self, playing: scopone.Playing, notation: str = "standard") -> nodes.Mapping:
        south, east = (self.setup.teams[team] for team in playing.seating)
        note = f"{SIMULATED} {self.setup.seed}: South and North {south}, East and West {east}"
        return scopone_recording.played_record(playing.deals, note, notation)

    @staticmethod
    def adapted(function: Function) -> object:
        return partial(_scopone_move, function)


class _FunctionBot(Bot):
    volunteers = True

    def __init__(self, function: Function) -> None:
        self.function = function

    def move(self, view: preference_view.View, legal: Sequence[Move]) -> Move:
        kept = PreferenceView(view._replace(game=view.game.copy()))  # the table's game goes on
        answer = _answer_of(self.function, kept, list(map(preference_notation.spelt, legal)))
        return preference_notation.read(answer, view.phase)


class PreferenceRun:
    """As `ScoponeRun`."""

    usual_rules, roster, usual_bot, adapted = CLASSIC, preference.Simulation.roster, "simple", _FunctionBot

    def __init__(self, bots: Sequence[str], players: int | None, overrides: Overrides, **plan: Any) -> None:
        self.setup = preference.Simulation(overrides.in_force(CLASSIC), _table_of(bots, players, usual=3), **plan)
        self.summary = Summary(len(self.setup.bots))

    def playings(self, jobs: int = 1) -> Generator[preference.Playing, None, None]:
        return adding(self.summary.add, preference.playings(self.setup, jobs))

    def figures(self) -> dict[str, Any]:
        return self.summary.figures(self.setup)

    def record_of(self, playing: preference.Playing) -> nodes.Mapping:
        note = f"{SIMULATED} {self.setup.seed}"
        return preference_recording.played_record(playing.deals, playing.rules, playing.balances, note)


RUNS: dict[str, type[ScoponeRun] | type[PreferenceRun]] = {"scopone": ScoponeRun, "preference": PreferenceRun}


def study_of(
    variations: Sequence[Variation], bots: Sequence[str] | None, players: int | None, overrides: Overrides, **plan: Any
) -> Study:
    """Unless told, experts play single deals, and club bots of several kinds whole games."""
    bots = bots or (_CLUB[:players] if plan["games"] else ["expert"])
    own = overrides.in_force(CLASSIC)
    columns = {each.key: each.on_top_of(overrides).in_force(CLASSIC) for each in columns_for(CLASSIC, variations)}
    # Choosing among the conventions of single deals changes no figure: each is held against the rules' own.
    is_a_choice = len(columns) == 1 or (not plan["games"] and columns.keys() <= CONVENTIONS.keys())
    if not is_a_choice and in_effect(own) not in map(in_effect, columns.values()):
        own = next(iter(columns.values()))  # nobody asked about rules that have no column
    # One kind of bot in every seat gains nothing from playing the same cards again, so each playing gets new ones.
    plan |= {"fixed_seats": len(set(bots)) == 1, "cards_by_turn": True}
    return Study(preference.Simulation(own, _table_of(bots, players, usual=4), **plan), columns)


def _table_of(bots: Sequence[str], players: int | None, usual: int) -> tuple[str, ...]:
    table = tuple(bots) * (players or usual if len(bots) == 1 else 1)
    if players not in (None, len(table)):
        raise BotError(
            plural(
                "there is {n} bot for {players} players",
                "there are {n} bots for {players} players",
                len(table),
                players=players,
            )
        )
    return table


def _name_of(bot: str | Function, adapted: Callable[[Function], object]) -> str:
    if isinstance(bot, str):
        return bot
    if isinstance(bot, NamedBot):  # so that its luck comes from the simulation's seed, whatever the number of jobs
        return bot.name
    if not callable(bot):
        raise TypeError(f"a bot is a name or a function, not a {type(bot).__name__}")
    guest = Guest(getattr(bot, "__name__", type(bot).__name__))
    guest.bot = adapted(bot)
    return guest


def _answer_of(function: Function, view: object, legal: list[Any]) -> str:
    answer = function(view, legal)
    if not isinstance(answer, str):
        raise IllegalMoveError("bad-value", msg("a bot returns one of the legal moves, not {answer!r}", answer=answer))
    return answer
