"""A deal of the engine as the values of a recorded deal, and such deals as a record."""

from collections.abc import Sequence

from tallyhand.records.heading import FORMAT
from tallyhand.records.scopone.keys import DealForm, RecordForm
from tallyhand.records.scopone.logged_plays import Plays
from tallyhand.records.text.nodes import Mapping
from tallyhand.records.values.forms import Values
from tallyhand.records.values.kinds import Writer
from tallyhand.records.values.numbers import Figure
from tallyhand.rules.scopone.deal import Deal
from tallyhand.rules.scopone.points import score


def recorded(deal: Deal) -> Values:
    """Its cards and its moves so far, and nothing that follows from them."""
    hands = {seat: hand for seat, hand in enumerate(deal.start_hands) if deal.is_known(seat)}
    values: Values = {name: value for name, value in (("hands", hands), ("table", deal.start_table)) if value}
    if deal.moves or not values:
        values["plays"] = Plays([(card, takes or None) for card, takes in deal.moves], {})
    return values


def record_of(heading: Values, deals: Sequence[Values], ending: Values, writer: Writer) -> Mapping:
    nodes = [DealForm.write(writer, deal) for deal in deals]
    return RecordForm.write(writer, heading | {"deals": nodes or None} | ending)


def played_record(deals: Sequence[Deal], note: str, notation: str = "standard") -> Mapping:
    """The deals are finished ones of one match, which the last seat dealt first."""
    names, rules = tuple(deals[0].names), deals[0].rules
    heading = {"game": "scopone", "format": FORMAT, "note": note, "players": names, "rules": rules}
    if notation != "standard":
        heading["notation"] = notation
    return record_of(
        heading, [recorded(deal) | {"expect": _expect(deal)} for deal in deals], {}, Writer(names, notation)
    )


def _expect(deal: Deal) -> Values:
    return {"points": dict(enumerate(map(Figure.exactly, score(deal.result, deal.rules).points)))}
