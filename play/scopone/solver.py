"""The end of a deal when all four see every card and play their best."""

from typing import NamedTuple

from tallyhand.play.compiling import compile_now
from tallyhand.play.scopone import kernel
from tallyhand.play.scopone.position import move_of, new_work, parts_of, position_of
from tallyhand.rules.scopone.deal import Deal
from tallyhand.rules.scopone.deck import Play
from tallyhand.rules.scopone.switches import Rules

MOST_PLAYS = 24
"""Each further round takes some forty times as long."""
PLAIN_PLAYS = 20
"""Plain Python solves so many in seconds."""
QUICK_PLAYS = 16
"""And so many before the kernel could be loaded."""


class Worth(NamedTuple):
    """How a deal ends for one side. The better of two is the greater."""

    cappotto: int
    """1 if it makes one, and -1 if the other side does."""
    margin: int
    """Its points less the other side's."""


class Ending(NamedTuple):
    """What open play makes of a position."""

    start: Deal
    outcomes: dict[Play, Worth]
    """Of each play for the side in turn, best first."""
    end: Deal
    """The deal after best play by all."""

    @property
    def line(self) -> list[Play]:
        return self.end.moves[len(self.start.moves) :]

    @property
    def best(self) -> list[Play]:
        return [play for play, outcome in self.outcomes.items() if outcome == self.outcomes[self.line[0]]]


def start_of(deal: Deal | None, rules: Rules, after: int | None = None) -> Deal | None:
    """The position where the plays stop, or `after` so many of them, to be counted by these rules.

    There is none unless all four hands are known.
    """
    if deal is None or not deal.hands_known:
        return None
    start = deal.restarted(rules.for_plays_under(deal.rules))
    start.push_plays(deal.moves[:after])
    return start


def solved(start: Deal) -> Ending:
    """The exact worth of every play in an unfinished deal, and a best line."""
    _prepare_for(start)
    work, position = new_work(), position_of(start)
    found = {
        play: Worth(*parts_of(kernel.solve(work, position, move_of(play), -kernel.BEYOND, kernel.BEYOND)))
        for play in start.legal_moves()
    }
    outcomes = {play: found[play] for play in sorted(found, key=found.__getitem__, reverse=True)}
    end = start.copy()
    end.push(next(iter(outcomes)))
    end.push_plays(best_line(end))
    return Ending(start, outcomes, end)


def best_line(deal: Deal) -> list[Play]:
    """The rest of the deal, each play the first that is best for its side's points less the other's.

    Where the rules have the cappotto, making or preventing one comes before any points.
    """
    _prepare_for(deal)
    ahead, work = deal.copy(), new_work()
    while not ahead.finished:
        position, best, most = position_of(ahead), None, -kernel.BEYOND
        for play in ahead.legal_moves():
            if (margin := kernel.solve(work, position, move_of(play), most, kernel.BEYOND)) > most:
                best, most = play, margin
        assert best is not None
        ahead.push(best)
    return ahead.moves[len(deal.moves) :]


def _prepare_for(deal: Deal) -> None:
    if deal.plays_left > QUICK_PLAYS and not deal.finished:
        compile_now(kernel.__name__)
