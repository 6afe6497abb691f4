"""The kinds of player that the expert imagines, both to explain past plays and to play a deal out.

`python -m tuning scopone` makes their weights.
"""

from functools import lru_cache
from typing import NamedTuple

from tallyhand.play.compiling import Integers, integers
from tallyhand.rules.cards import Card
from tallyhand.rules.scopone.deck import REBELLO, SETTEBELLO, suit_of, value_of
from tallyhand.rules.scopone.switches import Rules


class Worth(NamedTuple):
    """What a card counts for: the sum of the fields that describe it."""

    card: int = 0
    diamond: int = 0
    settebello: int = 0
    seven: int = 0
    six: int = 0
    ace: int = 0
    face: int = 0

    def of(self, card: Card, rules: Rules) -> int:
        value, diamond = value_of(card), suit_of(card) == 0
        scores = card == SETTEBELLO or (rules.rebello and card == REBELLO) or (rules.napola and diamond and value <= 3)
        prime = 0 if rules.primiera == "off" else value
        traits = (True, diamond, scores, prime == 7, prime == 6, prime == 1, value > 7)
        return sum(weight for weight, trait in zip(self, traits, strict=True) if trait)


class Style(NamedTuple):
    """A move's merit is the sum of the fields that describe it. A move 10 ahead is e times as likely to be made."""

    taking: Worth = Worth()
    """For each card that goes to the pile."""
    laying: Worth = Worth()
    """For the card that stays on the table."""
    capture: int = 0
    sweep: int = 0
    open: int = 0
    """The table left could be swept by an unseen card."""
    sweeper: int = 0
    """For each such card."""
    seven: int = 0
    """For each unseen seven that could take from the table left."""
    settebello: int = 0
    """There is such a seven, and the 7D is unseen or on the table."""
    twin: int = 0
    """For each other card in the hand that equals the one laid."""
    stranger: int = 0
    """For each unseen card that equals the one laid."""
    whim: int = 0
    """In playouts only: up to so much merit is added at random. With 0, merit is ignored and any move is made."""


PLAYOUT = Style(
    taking=Worth(card=50, diamond=35, settebello=14, seven=41, six=21, ace=11, face=-11),
    laying=Worth(card=13, diamond=-11, settebello=0, seven=-23, six=-15, ace=5, face=-20),
    capture=-26,
    sweep=25,
    open=-77,
    sweeper=-54,
    seven=-6,
    settebello=-34,
    twin=36,
    stranger=-19,
    whim=5,
)
"""The weights that play best without search. They are too sure of themselves to read plays by."""

EXPERT = Style(
    taking=Worth(card=9, diamond=11, settebello=18, seven=4, six=2, ace=3, face=-5),
    laying=Worth(card=4, diamond=-12, settebello=2, seven=-10, six=-4, ace=2, face=-9),
    capture=-4,
    sweep=23,
    open=-8,
    sweeper=-16,
    seven=-3,
    settebello=-3,
    twin=4,
    stranger=-8,
    whim=10,
)
"""The weights that best predict the expert's own plays."""

WARY = Style(
    taking=Worth(card=31, diamond=16, settebello=21, seven=44, six=21, ace=-10, face=7),
    laying=Worth(card=-31, diamond=-16, settebello=-21, seven=-44, six=-21, ace=10, face=-7),
    capture=-15,
    sweep=16,
    open=-149,
    sweeper=0,
    seven=0,
    settebello=0,
    twin=0,
    stranger=0,
    whim=15,
)
"""Takes the most and gives the least, unless that offers a sweep."""


def styles_from(playout: Style, expert: Style, wary: Style) -> tuple[Style, ...]:
    """In the kernel's order, with two more: the grasping player, who has no fear of a sweep, and the aimless one."""
    return playout, expert, wary, wary._replace(open=0), Style()


STYLES = styles_from(PLAYOUT, EXPERT, WARY)
"""Before they have played, the opponents are as likely to have any of the last four as another."""


@lru_cache(maxsize=32)
def styles_under(rules: Rules, styles: tuple[Style, ...] = STYLES) -> Integers:
    """Laid out for the kernel."""
    weights: list[int] = []
    for taking, laying, *others in styles:
        weights += [worth.of(card, rules) for worth in (taking, laying) for card in range(40)] + others
    return integers(weights)
