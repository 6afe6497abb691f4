"""Bots play one deal."""

from collections.abc import Sequence
from typing import NamedTuple

from tallyhand.play.preference.bots.bot import Bot
from tallyhand.rules.preference.amounts import Points
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.preference.result import Result
from tallyhand.rules.preference.whisting import Whist


class Outcome(NamedTuple):
    """What the statistics need of a deal."""

    result: Result
    gains: Sequence[Points]
    """What it did to each seat's balance."""
    whists: tuple[Whist, ...]
    """The last word of each defender who had a choice."""


def play_out(deal: Deal, bots: Sequence[Bot]) -> None:
    """`bots` go by seat. A player with one choice is not asked."""
    while not deal.finished:
        bot = bots[deal.turn]
        legal = deal.legal_moves() if bot.volunteers else deal.asked_moves()
        deal.push(legal[0] if len(legal) == 1 else bot.move(deal.view(deal.turn), legal))


def written(deal: Deal) -> Outcome:
    """Write a finished deal in its game."""
    gains = deal.game.write(deal.result).gains(deal.rules.scale)
    last_words = dict(deal.whists.chosen if deal.whists else ())
    return Outcome(deal.result, gains, tuple(call for seat, call in last_words.items() if seat != deal.seating.resting))
