"""The target of a game of 1971, which the highest hill sets after the first half."""

from tallyhand.cli.playing.screen import Choice
from tallyhand.cli.playing.table import RefusedError, Tip
from tallyhand.library.games import restated, state_of
from tallyhand.library.preference.public_game import Game
from tallyhand.play.preference.bots.bot import Bot
from tallyhand.play.preference.whole_game import target_of
from tallyhand.rules.cards import Seat
from tallyhand.rules.preference.result import Part


def choice(game: Game, seat: Seat) -> Choice | None:
    """If it is for this seat to set it now."""
    state = state_of(game)
    if _is_due(game) and state.target_setter == seat and state.rules.target is None and _bound(game) > 1:
        return Choice(f"Yours is the highest hill, so you set the target: from 1 to {_bound(game)}.")
    return None


def chosen(game: Game, text: str) -> Game:
    number = text.removeprefix("target").strip()
    if not (number.isascii() and number.isdecimal() and 1 <= int(number[:9]) <= _bound(game)):
        raise RefusedError(f"the target is a whole number from 1 to {_bound(game)}: no more than the lowest hill")
    return _with_target(game, int(number))


def advice(game: Game) -> Tip:
    target = target_of(state_of(game), Bot())
    return Tip(str(target), [f"The bots set {target}, by habit and with no reckoning."])


def settled(game: Game, setter: Bot) -> Game:
    """With a bot's choice, or an agreed target that is brought within the bound."""
    return _with_target(game, target_of(state_of(game), setter)) if _is_due(game) else game


def taken_back(before: Game, undone: Game, seat: Seat, agreed: int | None) -> Game:
    """An undo has led back into the first half. If this seat set the target on the way, that was its last decision."""
    at_the_break = before.copy()
    at_the_break.current = None
    while state_of(at_the_break).course.played[Part.HALF_TIME]:
        at_the_break.pop()
    was_set = state_of(before).rules.target != agreed
    if was_set and choice(asked_again := _with_target(at_the_break, agreed), seat):
        return asked_again
    return _with_target(undone, agreed) if was_set else undone


def _with_target(game: Game, target: int | None) -> Game:
    return restated(game, {"target": target})


def _is_due(game: Game) -> bool:
    course = state_of(game).course
    return course.part is Part.HALF_TIME and not course.played[Part.HALF_TIME]


def _bound(game: Game) -> int:
    return int(state_of(game).target_bound or 0)
