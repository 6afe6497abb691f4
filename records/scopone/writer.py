"""Played Scopone deals as a card-by-card record."""

from collections.abc import Iterator, Sequence

from tallyhand.records.writing import flow_list, heading_lines, scalar
from tallyhand.rules.scopone.deal import Deal, notated
from tallyhand.rules.scopone.deck import named
from tallyhand.rules.scopone.points import score
from tallyhand.rules.scopone.switches import STANDARD_RULES


def record_text(deals: Sequence[Deal], note: str) -> str:
    """The deals are finished ones of one match, which the last seat dealt first."""
    lines = [*heading_lines(deals[0].names, deals[0].rules, STANDARD_RULES, note), "deals:"]
    return "\n".join([*lines, *(line for deal in deals for line in _deal_lines(deal)), ""])


def _deal_lines(deal: Deal) -> Iterator[str]:
    yield "  - hands:"
    yield from (f"      {scalar(name)}: {named(hand)}" for name, hand in zip(deal.names, deal.start_hands, strict=True))
    if deal.start_table:
        yield f"    table: {named(deal.start_table)}"
    yield "    plays:"
    plays = list(map(notated, deal.plays))
    yield from (f"      - {', '.join(plays[start : start + 4])}" for start in range(0, len(plays), 4))
    yield f"    expect: {{points: {flow_list(score(deal.hauls(), deal.rules).points)}}}"
