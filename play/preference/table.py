"""Bots play one deal."""

from collections.abc import Sequence
from typing import NamedTuple

from tallyhand.play.preference.bots.bot import Bot
from tallyhand.rules.cards import Seat
from tallyhand.rules.errors import RuleError
from tallyhand.rules.preference.amounts import Points
from tallyhand.rules.preference.auction import Call
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.preference.moves import Move, Word
from tallyhand.rules.preference.result import Result
from tallyhand.rules.preference.whisting import Whist


class Outcome(NamedTuple):
    """What the statistics need of a deal."""

    result: Result
    gains: Sequence[Points]
    """What it did to each seat's balance."""
    whists: tuple[Whist, ...]
    """The last word of each defender who had a choice."""
    blind_calls: tuple[tuple[Seat, Call], ...] = ()
    bombs_earned: tuple[tuple[Seat, int], ...] = ()
    """Each with its size."""
    bomb: int = 0
    """The size of the bomb that multiplied the contract."""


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
        raise RuleError("contradiction", f"{deal.seating.names[dealer]} has declined the invitation")
    return move


def _choice(bot: Bot, deal: Deal, legal: Sequence[Move]) -> Move:
    """A player with one choice is not asked."""
    return legal[0] if len(legal) == 1 else bot.move(deal.view(deal.turn), legal)


def play_out(deal: Deal, bots: Sequence[Bot]) -> None:
    while not deal.finished:
        deal.push(move_of(deal, bots))


def written(deal: Deal) -> Outcome:
    """Write a finished deal in its game."""
    entered = deal.game.write(deal.result)
    last_words = dict(deal.whists.chosen if deal.whists else ())
    whists = tuple(call for seat, call in last_words.items() if seat != deal.seating.resting)
    blind_calls = tuple((seat, call) for seat, call in deal.auction.calls if call.blind)
    bombs = tuple(entered.bombs_earned.items())
    return Outcome(deal.result, entered.gains(deal.rules.scale), whists, blind_calls, bombs, entered.bomb_used)
