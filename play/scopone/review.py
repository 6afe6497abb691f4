"""Hindsight: the last plays of a deal, held against best play with all hands seen."""

from typing import NamedTuple

from tallyhand.play.compiling import Integers
from tallyhand.play.scopone import kernel
from tallyhand.play.scopone.position import move_of, new_work, position_of
from tallyhand.play.scopone.worths import parts_of
from tallyhand.rules.cards import Seat
from tallyhand.rules.scopone.deal import Deal
from tallyhand.rules.scopone.moves import Play

LAST_PLAYS = 16
"""Four plays more take forty times as long, which is too long for plain Python."""


class Slip(NamedTuple):
    """A play that cost points, or that missed or allowed a cappotto."""

    number: int
    """Its index in `Deal.moves`."""
    seat: Seat
    lost: int
    """By how much it lowered its side's points less the other side's."""
    better: list[Play]
    """Every play that would have lost nothing."""
    cappotto: bool = False
    """Whether a cappotto hung on it. That outweighs any points, so `lost` may then be 0 or less."""


class Review(NamedTuple):
    start: int
    """The index of the first play that is looked at. A deal that broke off before it has no review."""
    margin: int | None
    """Side 0's final points less side 1's, with best play from there; None if the deal broke off earlier."""
    slips: list[Slip]


def review(deal: Deal, last_plays: int = LAST_PLAYS) -> Review:
    """Review those of a whole deal's last plays that were made, under the deal's rules. All hands must be known."""
    replay, work = deal.restarted(), new_work()
    start = max(0, replay.plays_left - last_plays)
    for play in deal.moves[:start]:
        replay.push(play)
    if len(deal.moves) <= start:
        return Review(start, None, [])

    margin, slips = None, []
    for number, play in enumerate(deal.moves[start:], start):
        position = position_of(replay)
        kept = kernel.solve(work, position, move_of(play), -kernel.BEYOND, kernel.BEYOND)
        best, better = _better_than(kept, [other for other in replay.legal_moves() if other != play], work, position)
        if better:
            (best_cappotto, most), (cappotto, points) = parts_of(best), parts_of(kept)
            slips.append(Slip(number, replay.turn, most - points, better, cappotto != best_cappotto))
        if margin is None:
            _, margin = parts_of(-best if replay.turn & 1 else best)
        replay.push(play)
    return Review(start, margin, slips)


def _better_than(kept: int, plays: list[Play], work: Integers, position: Integers) -> tuple[int, list[Play]]:
    """The best margin, and the plays that reach it if it is more than was kept."""
    best, better = kept, list[Play]()
    for play in plays:
        floor = max(kept, best - 1)
        margin = kernel.solve(work, position, move_of(play), floor, kernel.BEYOND)
        if margin > best:
            best, better = margin, [play]
        elif margin > floor:
            better.append(play)
    return best, better
