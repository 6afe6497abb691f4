"""What the rules of a whole game leave to the table: its target, and when time is up."""

from dataclasses import replace
from random import Random

from tallyhand.play.preference.bots.bot import TARGET, Bot
from tallyhand.rules.preference.contracts import ALL_PASS
from tallyhand.rules.preference.course import Course
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.result import Part, Result

LAPS_IN_TIME = 8
"""In the 1971 game, time runs out after this many second-half deals for each player."""
DEALS_PER_POINT = 5
"""A modern game is broken off after this many deals for each point of the pools: some bots never fill one."""


def deals_in_time(course: Course) -> int:
    """The second-half deals of a 1971 game that are still to come before its last lap."""
    return LAPS_IN_TIME * len(course.names) - course.played[Part.SECOND_HALF]


def time_is_up(game: Game) -> bool:
    """Whether the next deal begins the last lap."""
    return game.course.whole and not game.course.last_lap and deals_in_time(game.course) <= 0


def next_deal(game: Game, rng: Random) -> Deal:
    course = game.course
    return Deal.shuffled(game, rng, Result(course.seating, ALL_PASS, course.part, last_lap=time_is_up(game)))


def is_over(game: Game) -> bool:
    longest = DEALS_PER_POINT * len(game.names) * (game.rules.target or TARGET)
    return game.finished or (not game.course.whole and game.course.played[Part.SECOND_HALF] >= longest)


def target_of(game: Game, setter: Bot) -> int | None:
    """Once the first half has set its bound: a target that was agreed before, or else the highest hill's choice.

    Under a bound of less than one point the game has no target.
    """
    bound = int(game.target_bound or 0)
    if bound < 1:
        return None
    if game.rules.target or bound == 1:
        return min(game.rules.target or 1, bound)
    return setter.target(game, range(1, bound + 1))


def set_target(game: Game, setter: Bot) -> None:
    game.course.rules = replace(game.rules, target=target_of(game, setter))
