"""The kinds of player that the expert imagines, both to explain past plays and to play a deal out."""

from collections.abc import Iterable
from functools import cache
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
    taking=Worth(card=29, diamond=12, settebello=16, seven=17, six=7, ace=8, face=-11),
    laying=Worth(card=3, diamond=-11, settebello=3, seven=-18, six=-13, ace=8, face=-19),
    capture=5,
    sweep=30,
    open=-46,
    sweeper=-52,
    seven=-12,
    settebello=-18,
    twin=31,
    stranger=-16,
    whim=5,
)
"""The weights that play best without search, by stochastic ascent. They are too sure of themselves to read plays by."""

EXPERT = Style(
    taking=Worth(card=8, diamond=10, settebello=13, seven=5, six=2, ace=3, face=-5),
    laying=Worth(diamond=-10, settebello=-12, seven=-9, six=-6, ace=5, face=-11),
    sweep=27,
    open=-14,
    sweeper=-16,
    seven=-2,
    settebello=-3,
    twin=6,
    stranger=-6,
    whim=10,
)
"""The weights that best predict the expert's own plays, by logistic regression."""

WARY = Style(
    taking=Worth(card=20, diamond=15, settebello=60, seven=16, six=9, ace=5, face=-4),
    laying=Worth(diamond=-15, settebello=-60, seven=-16, six=-9, ace=-5, face=4),
    capture=20,
    sweep=120,
    open=-80,
    whim=15,
)
"""Takes the most and gives the least, unless that offers a sweep."""

GRASPING = WARY._replace(open=0)
AIMLESS = Style()

STYLES = (PLAYOUT, EXPERT, WARY, GRASPING, AIMLESS)
"""In the kernel's order. Before they have played, the opponents are as likely to have one as another."""


@cache
def styles_under(rules: Rules) -> Integers:
    return laid_out(STYLES, rules)


def laid_out(styles: Iterable[Style], rules: Rules) -> Integers:
    """For the kernel."""
    weights: list[int] = []
    for taking, laying, *others in styles:
        weights += [worth.of(card, rules) for worth in (taking, laying) for card in range(40)] + others
    return integers(weights)
