"""A deal of Scopone as one player sees it. Nothing here is given more than a view."""

from collections.abc import Iterator

from tallyhand.cli.output.page import Table
from tallyhand.cli.playing.screen import Scene, by_suit, cards_table
from tallyhand.rules.scopone.deal import Deal
from tallyhand.rules.scopone.deck import DIAMONDS, OF_SUIT, SETTEBELLO, Notation, diamonds_in, named
from tallyhand.rules.scopone.view import View


def scene_of(view: View, notation: Notation, numbered: str) -> Scene:
    deal, own = _unplayed(view), view.seat % 2
    deal.push_plays([(card, takes or None) for card, takes in view.history])
    rows = [
        [
            " & ".join(f"{view.names[seat]}{' (you)' if seat == view.seat else ''}" for seat in seats),
            *map(str, (view.totals[side], pile.bit_count(), (pile & DIAMONDS).bit_count(), deal.sweeps[side])),
            "settebello" if pile >> SETTEBELLO & 1 else "",
        ]
        for side, seats in ((own, (view.seat, view.seat ^ 2)), (1 - own, ((view.seat + 1) % 4, (view.seat + 3) % 4)))
        for pile in [deal.piles[side]]
    ]
    header = "", "Points", "Cards", diamonds_in(notation).capitalize(), "Sweeps", ""
    hand = "   ".join(filter(None, by_suit(view.hand, OF_SUIT, notation)))
    goal = f"; the match is to {view.rules.target}" if view.rules.length == "none" else ""
    return Scene(
        f"{numbered}, dealt by {view.names[-1]}{goal}",
        [Table(header, rows, "lrrrrl")],
        [cards_table([("Table", named(view.table, notation) or "empty"), ("Your hand", hand)])],
    )


def story_of(view: View, notation: Notation) -> list[str]:
    return list(_events(view, notation))


def _events(view: View, notation: Notation) -> Iterator[str]:
    deal = _unplayed(view)
    if view.start_table:
        yield f"{view.names[-1]} deals {named(view.start_table, notation)} to the table."
    for card, takes in view.history:
        name, sweeps = view.names[deal.turn], sum(deal.sweeps)
        deal.push((card, takes or None))
        taken = f" and takes {named(takes, notation)}" if takes else ""
        yield f"{name} plays {notation[card]}{taken}{': a sweep!' if sum(deal.sweeps) > sweeps else '.'}"
    if deal.left_over:
        side = " and ".join(view.names[deal.last_taker :: 2])
        yield f"{side} took last, and get {named(deal.left_over, notation)} from the table."


def _unplayed(view: View) -> Deal:
    """With no hand known, the engine still counts the piles and the sweeps."""
    return Deal([0] * 4, view.start_table, view.rules)
