"""What the pages that show Scopone plays share."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tallyhand.cli.output.page import CardText, Json
from tallyhand.rules.cards import Cards, Seat
from tallyhand.rules.scopone.deal import Deal
from tallyhand.rules.scopone.deck import STANDARD, Notation, Play, named
from tallyhand.rules.wording import msg


class Step(NamedTuple):
    """A play, and what it left."""

    number: int
    """From 1."""
    seat: Seat
    play: Play
    table: Cards
    holds: Cards
    sweep: bool
    is_last: bool

    @property
    def remark(self) -> str:
        if self.sweep:
            return msg("sweep!")
        if self.table:
            return ""
        return msg("last card: no sweep") if self.is_last else msg("the ace takes all: no sweep")


def steps_from(start: Deal, plays: Sequence[Play]) -> Iterator[Step]:
    deal = start.copy()
    for play in plays:
        seat, sweeps = deal.turn, sum(deal.sweeps)
        deal.push(play)
        table, swept = deal.table | deal.left_over, sum(deal.sweeps) > sweeps
        yield Step(len(deal.moves), seat, play, table, deal.hands[seat], swept, deal.finished)


def left_over_line(deal: Deal, sides: Sequence[str], notation: Notation) -> str:
    side, cards = sides[deal.last_taker], named(deal.left_over, notation)
    return msg("{side} took last, and get what is left: {cards}.", side=side, cards=cards)


def card_text(text: str, notation: Notation) -> str:
    """Italian letters are not those that a terminal turns into suit signs."""
    return CardText(text) if notation == STANDARD else text


def cards_json(cards: Cards) -> list[str]:
    return named(cards).split()


def play_json(play: Play) -> Json:
    return {"card": STANDARD[play[0]], "takes": cards_json(play[1])}
