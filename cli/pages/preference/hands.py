"""The cards of a Preference deal: the hands, and the play a card at a time."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tallyhand.cli.output.page import CardText, Table
from tallyhand.cli.output.terminal import reads_as_card
from tallyhand.rules.cards import Card, Cards, Seat
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.preference.deck import NAMES, TRICKS, named
from tallyhand.rules.preference.tricks import CardPlay, Ending
from tallyhand.rules.wording import count, listed


class Step(NamedTuple):
    """One card, and how things stand after it."""

    number: int
    trick: int
    seat: Seat
    card: Card
    table: list[Card]
    """The trick so far, with the talon's card if it leads."""
    holds: Cards
    revoke: bool
    winner: Seat | None
    taken: int
    """The winner's tricks so far."""


def steps_of(play: CardPlay | None) -> Iterator[Step]:
    if play is None:
        return
    again = play.restarted()
    for number, (seat, card) in enumerate(play.plays, 1):
        trick, revoke = len(again.winners), again.is_revoke(card)
        table = [*play.leads[trick : trick + 1], *(earlier for _, earlier in again.trick), card]
        again.lay(card)
        winner = again.winners[trick] if len(again.winners) > trick else None
        taken = 0 if winner is None else again.taken[winner]
        yield Step(
            number, TRICKS - play.length + trick + 1, seat, card, table, again.hands[seat], revoke, winner, taken
        )


def with_cards(text: str, names: Sequence[str]) -> str:
    """A sentence whose cards a terminal may draw with their signs, unless that would change a name such as `AS`."""
    return text if any(map(reads_as_card, names)) else CardText(text)


def in_order(cards: Sequence[Card]) -> CardText:
    return CardText(" ".join(NAMES[card] for card in cards))


def ending_line(ending: Ending, deal: Deal) -> str:
    names, left = deal.seating.names, count(deal.hands[ending.leader].bit_count(), "trick")
    taken = listed(f"{names[seat]} {tricks}" for seat, tricks in ending.taken.items())
    return f"An ending of {left}, with {names[ending.leader]} to lead. Taken so far: {taken}."


def hands_table(deal: Deal) -> Table:
    rows = [
        [deal.seating.names[seat], CardText(named(deal.hands[seat]) or "not known")] for seat in deal.seating.active
    ]
    if deal.talon:
        rows.append(["Talon", in_order(deal.talon)])
    return Table(("Hand", "Cards"), rows, "lw", obvious=True)
