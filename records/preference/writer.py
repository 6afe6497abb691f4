"""Played Preference deals as a card-by-card record."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol

from tallyhand.records.writing import flow_list, heading_lines, scalar
from tallyhand.rules.cards import Card, Cards, Seat
from tallyhand.rules.preference.amounts import Points, figure
from tallyhand.rules.preference.auction import Call
from tallyhand.rules.preference.deck import NAMES, named
from tallyhand.rules.preference.result import Part, Result
from tallyhand.rules.preference.switches import PRESETS, Rules

_LISTS = {Part.FIRST_HALF: "first-half", Part.HALF_TIME: "half-time", Part.SECOND_HALF: "deals"}
_FLAGS = ("open", "talon_refused", "invited", "all_to_pool", "last_lap")


class Played(Protocol):
    """A deal played out with no foul."""

    @property
    def result(self) -> Result: ...
    @property
    def hands(self) -> Sequence[Cards]: ...
    @property
    def talon(self) -> Sequence[Card]: ...
    @property
    def calls(self) -> Sequence[tuple[Seat, Call]]: ...
    @property
    def discard(self) -> Cards: ...
    @property
    def plays(self) -> Sequence[tuple[Seat, Card]]: ...


def record_text(deals: Sequence[Played], rules: Rules, balances: Iterable[Points], note: str) -> str:
    """The deals are those of one game, which the last seat dealt first."""
    lines = heading_lines(deals[0].result.seating.names, rules, PRESETS[rules.preset], note)
    for part, name in _LISTS.items():
        if listed := [line for deal in deals if deal.result.part is part for line in _deal_lines(deal)]:
            lines += [f"{name}:", *listed]
    return "\n".join([*lines, f"expect: {{balance: {flow_list(map(figure, balances))}}}", ""])


def _deal_lines(deal: Played) -> Iterator[str]:
    result, names = deal.result, [scalar(name) for name in deal.result.seating.names]
    yield "  - hands:"
    yield from (f"      {names[seat]}: {named(deal.hands[seat])}" for seat in result.seating.active)
    facts = {
        "talon": " ".join(NAMES[card] for card in deal.talon),
        "auction": " ".join(str(call) for _, call in deal.calls),
        "blind-pass": result.blind_pass and not deal.calls and flow_list(names[seat] for seat in result.blind_pass),
        "discard": named(deal.discard),
        "contract": result.contract,
        "whisters": result.whisters is not None and flow_list(names[seat] for seat in result.whisters),
        "half-whist": result.half_whister is not None and names[result.half_whister],
        **{flag.replace("_", "-"): getattr(result, flag) and "true" for flag in _FLAGS},
    }
    yield from (f"    {key}: {value}" for key, value in facts.items() if value)
    if deal.plays:
        cards = [NAMES[card] for _, card in deal.plays]
        yield "    plays:"
        yield from (f"      - {' '.join(cards[start : start + 3])}" for start in range(0, len(cards), 3))
