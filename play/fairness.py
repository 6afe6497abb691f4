"""Whether a decision was poor by what its player knew, or only turned out badly."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, Literal

from tallyhand.play.advice import Move, Option
from tallyhand.rules.cards import Seat

CLEARLY = 1.5
"""So many times its interval a loss must be. A deal has dozens of decisions, and chance alone would blame one."""


@dataclass(frozen=True)
class Judgement(Generic[Move]):
    number: int
    """The move's index among those of its deal."""
    seat: Seat
    """Who decided."""
    phase: str
    move: Move
    verdict: Literal["poor", "unlucky", "sound"]
    lost: float
    """On average, against the best option."""
    ci95: float
    better: list[Move]
    """For a poor move, the options that may be the best."""
    cost: float | None
    """With the cards as they lay, against the move that `worked` best; None if that is not known."""
    worked: Move | None


def judged(
    number: int,
    seat: Seat,
    phase: str,
    move: Move,
    options: Sequence[Option[Move]],
    hindsight: tuple[Move, float] | None,
    least: float,
) -> Judgement[Move]:
    """`options` include the move, and `hindsight` is what worked best and by how much more.

    A loss under `least` is not worth a mark. A move that seems to lose, though not clearly, is not put down to luck.
    """
    made, (worked, cost) = next(option for option in options if option.move == move), hindsight or (None, None)
    if made.behind >= max(least, CLEARLY * made.behind_ci95):
        better = [option.move for option in options if option.may_be_best and option.value > made.value]
        return Judgement(number, seat, phase, move, "poor", made.behind, made.behind_ci95, better, cost, worked)
    is_unlucky = cost is not None and cost >= least and (made.behind < least or made.may_be_best)
    verdict: Literal["unlucky", "sound"] = "unlucky" if is_unlucky else "sound"
    return Judgement(number, seat, phase, move, verdict, made.behind, made.behind_ci95, [], cost, worked)
