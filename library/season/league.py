"""How a table of Scopone is ranked."""

import re
from fractions import Fraction
from typing import NamedTuple

from tallyhand.records.spelling import keyword, quoted
from tallyhand.rules.preference.amounts import Points
from tallyhand.rules.wording import either, msg

TIE_BREAKS = {
    "head-to-head": msg("the matches among those who are level"),
    "difference": msg("the difference in points"),
    "for": msg("the points scored"),
    "wins": msg("the number of wins"),
}
_POINTS = re.compile(r"-?[0-9]{1,6}(?:\.[0-9]{1,2})?")


class League(NamedTuple):
    points: tuple[Points, ...] | None = None
    """For a win, a draw and a loss. Without them, wins count."""
    tie_breaks: tuple[str, ...] = ("difference",)

    @classmethod
    def read(cls, points: str | None, tie_breaks: str | None) -> "League":
        """From `3,1,0` and `head-to-head,for`. Raises ValueError."""
        return cls(_points(points) if points else None, _tie_breaks(tie_breaks) if tie_breaks else BY_WINS.tie_breaks)


BY_WINS = League()


def _points(text: str) -> tuple[Points, ...]:
    figures = [each.strip() for each in text.split(",")]
    if len(figures) != 3 or not all(map(_POINTS.fullmatch, figures)):
        message = msg(
            "--league takes the points for a win, a draw and a loss, such as 3,1,0 or 1,0.5,0, not {text}",
            text=quoted(text),
        )
        raise ValueError(message)
    win, draw, loss = map(Fraction, figures)
    if win == loss or not win >= draw >= loss:
        raise ValueError(msg("in --league a win must give more than a loss, and a draw lie between them"))
    return win, draw, loss


def _tie_breaks(text: str) -> tuple[str, ...]:
    names = tuple(keyword(each.strip()) for each in text.split(","))
    for name in names:
        if name not in TIE_BREAKS:
            raise ValueError(msg("--tie-break takes {names}, not {word}", names=either(TIE_BREAKS), word=quoted(name)))
        if names.count(name) > 1:
            raise ValueError(msg("{name} is named twice", name=quoted(name)))
    return names
