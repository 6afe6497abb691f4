"""The end of a deal when all four see every card and play their best."""

from tallyhand.play.compiling import compile_now
from tallyhand.play.scopone import kernel
from tallyhand.play.scopone.position import move_of, new_work, position_of
from tallyhand.rules.scopone.deal import Deal
from tallyhand.rules.scopone.moves import Play

MOST_PLAYS = 24
"""Each further round takes some forty times as long."""
_QUICK = 16


def best_line(deal: Deal) -> list[Play]:
    """The rest of the deal, each play the first that is best for its side's points less the other's.

    Where the rules have the cappotto, making or preventing one comes before any points.
    """
    if deal.plays_left > _QUICK and not deal.finished:
        compile_now(kernel.__name__)
    ahead, work = deal.copy(), new_work()
    while not ahead.finished:
        position, best, most = position_of(ahead), None, -kernel.BEYOND
        for play in ahead.legal_moves():
            if (margin := kernel.solve(work, position, move_of(play), most, kernel.BEYOND)) > most:
                best, most = play, margin
        assert best is not None
        ahead.push(best)
    return ahead.moves[len(deal.moves) :]
