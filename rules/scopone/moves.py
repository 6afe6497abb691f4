"""The moves of a deal."""

from typing import TypeAlias

from tallyhand.rules.cards import Card, Cards
from tallyhand.rules.scopone.deck import STANDARD, Notation, named

Play: TypeAlias = tuple[Card, Cards]
"""The card played, and the table cards that it takes."""
WrittenPlay: TypeAlias = tuple[Card, Cards | None]
"""The same, with None for a capture that is left out. An empty set says that the card took nothing."""


def notated(play: WrittenPlay, notation: Notation = STANDARD) -> str:
    """`5C`, or `6H x 4C 2S`."""
    card, takes = play
    return f"{notation[card]} x {named(takes, notation)}" if takes else notation[card]
