"""Bots at a table: their moves in a deal, and what the rules of a whole game leave to them, its target and its time."""

from collections.abc import Sequence
from random import Random

from tallyhand.play.preference.bots.bot import TARGET, Bot, deals_in_time
from tallyhand.rules.engine import RuleError
from tallyhand.rules.preference.contracts import ALL_PASS
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.moves import Move, Word
from tallyhand.rules.preference.result import Part, Result
from tallyhand.rules.wording import msg

_DEALS_PER_POINT = 5
"""A modern game is broken off after this many deals for each point of the pools: some bots never fill one."""


def move_of(deal: Deal, bots: Sequence[Bot]) -> Move:
    """The move of the player in turn; `bots` go by seat. An invitation that the dealer declines is no move."""
    bot, dealer = bots[deal.turn], deal.seating.dealer
    legal = deal.legal_moves() if bot.volunteers else deal.asked_moves()
    move = _choice(bot, deal, legal)
    asks = move is Word.INVITE and move in deal.volunteered_moves()
    if not asks or bots[dealer].accepts(deal.view(dealer)):
        return move
    move = _choice(bot, deal, [each for each in legal if each is not Word.INVITE])
    if move is Word.INVITE:
        raise RuleError("contradiction", msg("{name} has declined the invitation", name=deal.seating.names[dealer]))
    return move


def _choice(bot: Bot, deal: Deal, legal: Sequence[Move]) -> Move:
    """A player with one choice is not asked."""
    return legal[0] if len(legal) == 1 else bot.move(deal.view(deal.turn), legal)


def play_out(deal: Deal, bots: Sequence[Bot]) -> None:
    while not deal.finished:
        deal.push(move_of(deal, bots))


def time_is_up(game: Game) -> bool:
    """Whether the next deal begins the last lap."""
    return game.course.whole and not game.course.last_lap and deals_in_time(game.course) <= 0


def next_deal(game: Game, rng: Random) -> Deal:
    course = game.course
    return Deal.shuffled(game, rng, Result(course.seating, ALL_PASS, course.part, last_lap=time_is_up(game)))


def is_over(game: Game) -> bool:
    longest = _DEALS_PER_POINT * (game.rules.all_pools(len(game.names)) or len(game.names) * TARGET)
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
