"""The adviser and the built-in bots of either game, for a program. The search is loaded only when it is needed."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple, TypeVar

from tallyhand.library import preference, scopone
from tallyhand.library.games import Move
from tallyhand.play.advice import Option
from tallyhand.play.bots import PREFIX, BotError, Roster
from tallyhand.play.preference import roster as preference_roster
from tallyhand.play.preference.bots.bot import Bot
from tallyhand.play.scopone import roster as scopone_roster
from tallyhand.rules.wording import msg

M = TypeVar("M", bound=str)

_ROSTERS: tuple[Roster[Any], ...] = preference_roster.ROSTER, scopone_roster.ROSTER


class Advice(NamedTuple):
    """What the command `advise` finds, in whists or in points. Every move is ready for `push`."""

    best: Move
    too_close: list[Move]
    """The best move and those that cannot be told from it; empty if it is clear."""
    options: list[Option[Move]]
    """Best first."""
    up_to: Move | None
    """In an auction, the last bid that is worth more than a pass."""


def advise(
    view: preference.View | scopone.View, *, effort: int | None = None, seed: int = 0, opponents: str | None = None
) -> Advice:
    """Advice for the player in turn, on `effort` layouts of the unseen cards. `opponents` is as the flag.

    Raises ValueError for the view of any other player, and for one from a record that lacks what the player knows.
    """
    from tallyhand.library.advising import options_of

    _must_be_in_turn(view)
    if effort is not None and effort < 2:
        raise ValueError("the effort is a number of layouts from 2")
    spelt: Callable[[Any], Move] = view._notation.spelt if isinstance(view, scopone.View) else preference.spelt
    found, up_to = options_of(view._view, effort, seed, opponents)
    options = [replace(each, move=spelt(each.move)) for each in found]
    close = [each.move for each in options if each.may_be_best]
    return Advice(options[0].move, close if len(close) > 1 else [], options, spelt(up_to) if up_to else None)


class NamedBot:
    """It can play in any seat, and in either game that has a bot of this name."""

    def __init__(self, name: str, seed: int | str | None) -> None:
        self.name, self._rng = name, Random(seed)
        self._seated: dict[str, tuple[Bot, tuple[int, ...]]] = {}
        """For each player of Preference, with how far the deal had come at the last move."""

    def __call__(self, view: preference.View | scopone.View, legal: Sequence[M]) -> M:
        _must_be_in_turn(view)
        if isinstance(view, scopone.View):
            plays = {(card, takes or 0): text for text in legal for card, takes in [view._notation.read(text)]}
            return plays[scopone_roster.ROSTER.make(self.name)(view._view._replace(legal=list(plays)), self._rng)]
        seen, bot = view._view, self._bot_for(view)
        moves = {preference.read(text, seen.phase): text for text in legal}
        asked = [move for move in moves if bot.volunteers or move in seen.legal] or list(moves)
        return moves[asked[0] if len(asked) == 1 else bot.move(seen, asked)]

    def __repr__(self) -> str:
        return f"<Bot {self.name}>"

    def _bot_for(self, view: preference.View) -> Bot:
        """A bot may keep a mood for a whole deal. A view that is not as far on as the last is of a new deal."""
        seen = view._view
        progress = len(seen.calls), len(seen.plays)
        bot, last = self._seated.get(view.player) or (preference_roster.ROSTER.make(self.name), ())
        if not last or progress[0] < last[0] or progress[1] < last[1]:
            bot.begin(str(self._rng.random()))
        self._seated[view.player] = bot, progress
        return bot


def bot(name: str, seed: int | str | None = None) -> NamedBot:
    """A built-in bot, such as `greedy` or `club:bold`, as a function from a view and the legal moves to one of them.

    With a `seed`, the same questions in the same order get the same answers. An unknown name raises ValueError.
    """
    if name.startswith(PREFIX):
        raise ValueError(f"only simulate() runs an {PREFIX} bot")
    errors = []
    for roster in _ROSTERS:
        try:
            roster.effort_of(name)
        except BotError as error:
            errors.append(str(error))
    if len(errors) == len(_ROSTERS):
        raise BotError("\n".join(errors))
    return NamedBot(name, seed)


def _must_be_in_turn(view: object) -> None:
    if not isinstance(view, preference.View | scopone.View):
        raise TypeError(f"expected a View, as from deal.view(deal.turn), not a {type(view).__name__}")
    if view.turn is None:
        raise ValueError("the deal is finished")
    if view.turn != view.player:
        raise ValueError(msg("it is {name}'s turn, not {other}'s", name=view.turn, other=view.player))
