"""A deal solved with all hands open."""

from typing import NamedTuple

from tallyhand.library import preference, scopone
from tallyhand.library.games import Move
from tallyhand.rules.preference.contracts import MISERE
from tallyhand.rules.preference.moves import Won, Word
from tallyhand.rules.preference.whisting import Whist
from tallyhand.rules.scopone.points import score
from tallyhand.rules.wording import msg


class Solution(NamedTuple):
    """What best play by all comes to, and one way of getting there."""

    value: int
    """The declarer's tricks in all, or in Scopone the points of the first player's side less the other's."""
    line: list[Move]
    """The moves that are left, each of which `push` accepts in its turn."""


def solve(deal: preference.Deal | scopone.Deal) -> Solution:
    """Best play with all hands open, from where the play stands. The deal stays as it is.

    Raises ValueError if a hand is unknown, for an all-pass, before the contract and its discard are known, and for a
    Scopone deal with over 24 plays left.
    """
    if not isinstance(deal, preference.Deal | scopone.Deal):
        raise TypeError(f"expected a Deal, not a {type(deal).__name__}")
    if not deal._engine.hands_known:
        raise ValueError(msg("a deal is solved with open cards, and not every hand of this one is known"))
    return _solve_preference(deal) if isinstance(deal, preference.Deal) else _solve_scopone(deal)


def _solve_preference(deal: preference.Deal) -> Solution:
    from tallyhand.play.preference.solver import best_line, best_tricks  # each game's kernel is slow to import

    engine = deal._engine.copy()
    play, declarer, misere = engine.play, engine.declarer, engine.contract == MISERE
    if play and declarer is None:
        raise ValueError(msg("an all-pass has three sides, and no single best result"))
    if play is None or declarer is None or engine.open_talon:
        raise ValueError(msg("a deal is solved once its discard and its contract are known"))
    value, made = best_tricks(play, declarer, misere), len(engine.moves)
    # Only a whist gets the cards played, but a position that a record gives has no need of one.
    while engine.phase == "whist" and not isinstance(engine.moves[0], Won):
        engine.push(Whist.WHIST if Whist.WHIST in engine.legal_moves() else Whist.PASS)
    if engine.phase == "open":
        engine.push(Word.OPEN)
    line = [*engine.moves[made:], *([] if engine.finished else best_line(play, declarer, misere))]
    return Solution(value, list(map(deal._spell, line)))


def _solve_scopone(deal: scopone.Deal) -> Solution:
    from tallyhand.play.scopone.solver import MOST_PLAYS, best_line

    engine = deal._engine.copy()
    if engine.plays_left > MOST_PLAYS and not engine.finished:
        raise ValueError(
            msg(
                "only the last {most} plays can be solved, and this deal has {left} left",
                most=MOST_PLAYS,
                left=engine.plays_left,
            )
        )
    line = best_line(engine)
    for play in line:
        engine.push(play)
    ours, theirs = (deal._score() if deal.finished else score(engine.result, engine.rules)).points
    return Solution(ours - theirs, list(map(deal._spell, line)))
