"""The cards of a Preference deal: the hands, and the play a card at a time."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from tallyhand.cli.output.page import CardText, Table
from tallyhand.cli.output.terminal import reads_as_card
from tallyhand.rules.cards import Card, Cards, Seat
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.preference.deck import NAMES, TRICKS, named
from tallyhand.rules.preference.tricks import CardPlay, Ending
from tallyhand.rules.wording import joined, listed, msg, plural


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
    return CardText(joined(" ", [NAMES[card] for card in cards]))


def by_player(names: Sequence[str], said: Iterable[tuple[Seat, object]], separator: str = ", ") -> str:
    """Calls, cards or figures, each after its player's name."""
    return joined(separator, (msg("{name} {what}", name=names[seat], what=what) for seat, what in said))


def ending_line(ending: Ending, deal: Deal) -> str:
    return plural(
        "An ending of {n} trick, with {name} to lead. Taken so far: {taken}.",
        "An ending of {n} tricks, with {name} to lead. Taken so far: {taken}.",
        deal.hands[ending.leader].bit_count(),
        name=deal.seating.names[ending.leader],
        taken=listed(by_player(deal.seating.names, [each]) for each in ending.taken.items()),
    )


def hands_table(deal: Deal) -> Table:
    rows = [
        [deal.seating.names[seat], CardText(named(deal.hands[seat]) or msg("not known"))]
        for seat in deal.seating.active
    ]
    if deal.talon:
        rows.append([msg("Talon"), in_order(deal.talon)])
    return Table((msg("Hand"), msg("Cards")), rows, "lw", obvious=True)
