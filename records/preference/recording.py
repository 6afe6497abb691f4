"""A deal of the engine as the values of a recorded deal, and such deals as a record."""

from collections.abc import Iterable, Sequence

from tallyhand.records.heading import FORMAT
from tallyhand.records.preference.keys import CHANGES, PARTS, ChangeForm, DealForm, RecordForm
from tallyhand.records.text.nodes import Mapping
from tallyhand.records.values.forms import Values
from tallyhand.records.values.kinds import Writer
from tallyhand.records.values.numbers import Figure
from tallyhand.rules.cards import cards_in
from tallyhand.rules.preference.amounts import Points
from tallyhand.rules.preference.contracts import MISERE
from tallyhand.rules.preference.deal import Deal
from tallyhand.rules.preference.moves import Word
from tallyhand.rules.preference.result import Part
from tallyhand.rules.preference.switches import Rules
from tallyhand.rules.preference.whisting import Whist, WhistCalls

_FLAGS = ("open", "talon-refused", "invited", "all-to-pool", "conceded", "no-discard", "last-lap")


def recorded(deal: Deal) -> Values:
    """Its cards and its moves so far, and nothing that follows from them."""
    result, auction = deal.result, deal.auction
    has_calls = auction.calls and not (deal.part is Part.HALF_TIME and auction.finished)
    is_pledged = deal.part is Part.FIRST_HALF and deal.phase != "level"
    values: Values = {
        "hands": {seat: deal.hands[seat] for seat in deal.seating.active if deal.hands[seat]} or None,
        "talon": deal.talon or None,
        **({"auction": [call for _, call in auction.calls]} if has_calls else _in_place_of_calls(deal)),
        "discard": cards_in(deal.discard) or None,
        "contract": result.contract if deal.play or is_pledged else None,
        "answers": _telling_answers(deal.whists),
        "whisters": result.whisters,
        "half-whist": result.half_whister,
        **{flag: getattr(result, flag.replace("-", "_")) or None for flag in _FLAGS},
        "revoke": result.revoke,
        **({"leader": deal.ending.leader, "tricks": dict(deal.ending.taken)} if deal.ending else {}),
        "plays": [card for _, card in deal.play.plays] or None if deal.play else None,
        "phase": deal.phase if _hides_its_phase(deal) else None,
    }
    return {name: value for name, value in values.items() if value is not None}


def _telling_answers(whists: WhistCalls | None) -> list[Whist] | None:
    """Unless the whisters are known, and the shortest way to them was taken."""
    if whists is None or not whists.calls or whists.start.declarer is None:
        return None
    shortest, result = WhistCalls.of(whists.start, whists.start.declarer, whists.rules), whists.result
    while (answer := shortest.answer_behind(result)) in shortest.legal:
        shortest = shortest.after(answer)
    return [answer for _, answer in whists.calls] if whists.legal or shortest.calls != whists.calls else None


def _hides_its_phase(deal: Deal) -> bool:
    """The last move leaves no trace, or a misere of the first half is pledged and not yet named."""
    if deal.phase == "contract":
        return deal.part is Part.FIRST_HALF and deal.result.contract == MISERE
    return not deal.finished and any(move in (Word.LOOK, Word.TAKE, Word.CLOSED) for move in deal.moves[-1:])


def _in_place_of_calls(deal: Deal) -> Values:
    result = deal.result
    return {
        "declarer": None if deal.part is Part.FIRST_HALF else result.declarer,
        "blind": result.blind or None,
        "no-talon": result.no_talon or None,
        "blind-pass": result.blind_pass or None,
    }


def node_of_line(writer: Writer, values: Values) -> Mapping:
    """A deal, or an entry that is no deal."""
    return (DealForm if CHANGES.isdisjoint(values) else ChangeForm).write(writer, values)


def record_of(
    heading: Values, deals: Sequence[tuple[Part, Values]], ending: Values, writer: Writer, whole: bool = False
) -> Mapping:
    """A `whole` game has the key `first-half` even before its first deal."""
    values = dict(heading)
    for part, name in PARTS.items():
        nodes = [node_of_line(writer, deal) for its_part, deal in deals if its_part is part]
        if nodes or (whole and part is Part.FIRST_HALF):
            values[name] = nodes
    return RecordForm.write(writer, values | ending)


def played_record(deals: Sequence[Deal], rules: Rules, balances: Iterable[Points], note: str) -> Mapping:
    """The deals are those of one game, which the last seat dealt first."""
    names = deals[0].seating.names
    heading = {"game": "preference", "format": FORMAT, "note": note, "players": names, "rules": rules}
    expect = {"balance": dict(enumerate(map(Figure.exactly, balances)))}
    return record_of(heading, [(deal.part, recorded(deal)) for deal in deals], {"expect": expect}, Writer(names))
