"""What a deal leaves for the next ones, in whists: the bombs, and the price of the next all-pass."""

from collections.abc import Sequence
from functools import lru_cache

from tallyhand.play.preference.bots import odds
from tallyhand.play.preference.whole_game import deals_in_time
from tallyhand.rules.preference.all_pass_entries import bombs_earned
from tallyhand.rules.preference.course import Course
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.result import Part, Result
from tallyhand.rules.preference.settlement import WHISTS_PER_POINT
from tallyhand.rules.preference.sheet import Sheet

POOL_PER_DEAL = 2
"""About every other deal is a made contract, and those are worth about four."""


def has_future(game: Game) -> bool:
    """A single deal has neither the parts of 1971 nor a target to play to."""
    return game.course.whole or (not game.rules.halves and game.rules.target is not None)


def worth_after(game: Game, result: Result, made: bool) -> list[float]:
    """To each seat, beyond its balance, after this result of the next deal. Like balances, these sum to zero."""
    gains = [0.0] * len(game.names)
    if not has_future(game):
        return gains
    course, bombs, rules = game.course.copy(), list(map(tuple, game.sheet.bombs)), game.rules
    if result.declarer is not None:
        bombs[result.declarer] = bombs[result.declarer][made:]
    elif result.blind_pass:
        for seat, size in bombs_earned(result.seating, result.blind_pass, course.blind_run + 1).items():
            bombs[seat] += (size,)
    course.advance(result._replace(tricks=None, conceded=not made))
    if not (deals := deals_left(course, game.sheet)):
        return gains
    players = len(course.table)
    held = {seat: rules.scale * bombs_worth(bombs[seat], deals, players) for seat in course.table}
    for seat, own in held.items():  # the others pay for a bomb in equal shares
        gains[seat] = own - (sum(held.values()) - own) / (players - 1)
    if course.run and rules.all_pass_scoring == "hill" and rules.all_pass_talon:
        # A dealer who stays has a whole deal more; otherwise the next deal is only dearer.
        rise = course.price - (0 if rules.dealer_stays else rules.all_pass_prices[0])
        usual = odds.ALL_PASS_TRICKS[players]
        for seat, tricks in zip((*course.seating.active, course.dealer), usual, strict=False):
            gains[seat] += odds.ALL_PASS_SHARE * rise * WHISTS_PER_POINT * (sum(usual) / players - tricks)
    return gains


def deals_left(course: Course, sheet: Sheet) -> int:
    """About how many deals with an auction are still to come."""
    players = len(course.table)
    if course.lap_ended:
        return 0
    if not course.whole:
        room = sum((course.rules.target or 0) - sheet.pool[seat] for seat in course.table)
        return max(1, int(room // POOL_PER_DEAL))
    if course.last_lap and course.part is Part.SECOND_HALF:
        return (course.first_dealer - course.dealer - 1) % players + 1
    return max(0, deals_in_time(course)) + (players + 1) // 2


@lru_cache(maxsize=4096)
def bombs_worth(bombs: Sequence[int], deals: int, players: int) -> float:
    """Each multiplies the gain of one made contract, if its holder makes enough of them in time to reach it."""
    made = min(deals * odds.MADE_SHARE / players, 50)
    total, reached = 0.0, 1.0
    for earlier, size in enumerate(bombs[:100]):
        reached -= odds.poisson(made, earlier)
        total += reached * (2**size - 1) * odds.GAIN_PER_MADE
    return total
