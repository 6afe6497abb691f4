"""Who else sits at the table, as a user names them or a record suggests. `python -m tuning habits` has the rates."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import cycle
from math import exp, log
from typing import NamedTuple

from tallyhand.play.preference.bots.club import SKILLS, TEMPERS, club_with
from tallyhand.play.preference.bots.habits import Style
from tallyhand.play.preference.bots.simple import SIMPLE
from tallyhand.rules.cards import Seat
from tallyhand.rules.preference.result import Part, Result
from tallyhand.rules.preference.view import View

EXPERT = Style(thrift=8, foresight=1, searches=True)
"""The player who is advised is taken to be one."""
PRIOR = {"bold": 0.3, "plain": 0.3, "cautious": 0.3, "expert": 0.1}
RATES = {"bold": (0.221, 0.098), "plain": (0.236, 0.062), "cautious": (0.225, 0.029), "expert": (0.244, 0.049)}
"""Of a player's deals, those in which they declare and make it, and those in which they go down."""
_TRUST = 0.5
"""A deal counts for so much. The rates are those of Sochi, and people are not bots."""
_FAINT = 0.01


class Opponents(NamedTuple):
    name: str
    styles: tuple[Style, ...]
    """Clockwise from the player's left, or one for all."""
    share: float = 1.0
    """How likely this table is, before the deal."""

    def by_place(self, view: View) -> list[Style]:
        seating = view.result.seating
        others = dict(zip(seating.others(view.seat), cycle(self.styles)))
        return [others.get(seat, EXPERT) for seat in seating.active]


EXPERTS = Opponents("expert", (EXPERT,))
OPEN_CARDS = Opponents("open cards", (EXPERT,))
"""All see every card and play their best, and defenders whist just when they can do their duty."""


def style_of(name: str) -> Style | None:
    """Of a built-in bot that has habits, or of `club` by its traits alone."""
    if name == "simple" or re.fullmatch("expert(:[1-9][0-9]*)?", name):
        return SIMPLE if name == "simple" else EXPERT
    traits = [word for word in name.split(":") if word not in ("club", "plain")]
    said = [sum(word in words for word in traits) for words in (TEMPERS, SKILLS)]
    return club_with(traits).style if sum(said) == len(traits) and max(said) < 2 else None


def named(names: Sequence[str]) -> Opponents | None:
    styles = tuple(style for name in names if (style := style_of(name)))
    return Opponents(",".join(names), styles) if names and len(styles) == len(names) else None


def outcomes(results: Iterable[Result], seat: Seat | None) -> Counter[bool | None]:
    """How often the other players made a contract, went down, or had none, where they were free to bid."""
    return Counter(
        result.made if other == result.declarer else None
        for result in results
        if result.part is Part.SECOND_HALF and not (result.blind or result.blind_pass)
        for other in result.seating.active
        if other != seat
    )


def inferred(results: Iterable[Result] = (), seat: Seat | None = None) -> list[Opponents]:
    """The kinds of table that may have played these deals with this player."""
    met = outcomes(results, seat)
    logs = {
        name: log(PRIOR[name])
        + _TRUST * (met[True] * log(made) + met[False] * log(down) + met[None] * log(1 - made - down))
        for name, (made, down) in RATES.items()
    }
    odds = {name: exp(each - max(logs.values())) for name, each in logs.items()}
    tables = ((named([name]), each / sum(odds.values())) for name, each in odds.items())
    return [table._replace(share=share) for table, share in tables if table and share > _FAINT]
