"""One Preference deal: what happened, and what it wrote."""

from tallyhand.cli.output.page import Json, Table
from tallyhand.cli.pages.figures import as_number, signed_decimal
from tallyhand.cli.pages.preference.payments import BOMBS
from tallyhand.records.preference.scored import ScoredChange, ScoredDeal
from tallyhand.rules.preference.game import WrittenDeal
from tallyhand.rules.preference.result import Result
from tallyhand.rules.preference.sheet import Entry
from tallyhand.rules.preference.whisting import dealer_whisted
from tallyhand.rules.wording import count, listed

_HEADER = "Player", "Column", "Amount", "Why"


def caption(deal: ScoredDeal) -> str:
    return f"Deal {deal.number}, dealt by {deal.seating.names[deal.seating.dealer]}"


def story(written: WrittenDeal) -> str:
    """The deal in a sentence or two."""
    result, names = written.result, written.result.seating.names
    if result.declarer is None:
        return _all_pass_story(written)
    manner = {
        "blind": result.blind,
        f"on a {BOMBS.get(written.bomb_used)} bomb": written.bomb_used,
        "without the talon": result.no_talon,
        "leaving the talon": result.talon_refused,
        f"with {names[result.seating.dealer]} invited": result.invited,
    }
    played = " ".join([f"{names[result.declarer]} plays {result.contract}", *(how for how in manner if manner[how])])
    if written.value != result.contract.value:
        played += f", worth {written.value}"
    return "; ".join([played, *_defence(result), _outcome(result)]) + "."


def _all_pass_story(written: WrittenDeal) -> str:
    result, names = written.result, written.result.seating.names
    parts = [f"all-pass at {written.value} a trick"]
    if result.blind_pass:
        parts.append(f"{listed(names[seat] for seat in result.blind_pass)} passed blind")
    if result.revoke is not None:
        parts.append(f"{names[result.revoke]} revokes, and is charged all ten")
    bombs = [f"{names[seat]} ({BOMBS[size]})" for seat, size in written.bombs_earned.items()]
    return f"{'; '.join(parts)}. Bombs for {listed(bombs)}." if bombs else f"{'; '.join(parts)}."


def _defence(result: Result) -> list[str]:
    names, whisters = result.seating.names, result.whisters
    if result.half_whister is not None:
        return [f"{names[result.half_whister]} half-whists"]
    if whisters is None:
        return []
    if dealer_whisted(result):
        return [f"{names[whisters[0]]} whists as the dealer"]
    return [f"{listed(names[seat] for seat in whisters)} {'whist' if len(whisters) == 2 else 'whists'}"]


def _outcome(result: Result) -> str:
    if result.revoke is not None:
        return f"{result.seating.names[result.revoke]} revokes"
    if result.broken_off:
        return "conceded" if result.conceded else "no discard was made"
    if result.unplayed or not result.tricks or result.declarer is None:
        return "made without play"
    taken = count(result.tricks[result.declarer], "trick")
    return f"made with {taken}" if result.made else f"down {result.undertricks} with {taken}"


def column_of(entry: Entry, names: tuple[str, ...]) -> str:
    return entry.column if entry.against is None else f"whists on {names[entry.against]}"


def line_table(line: ScoredDeal | ScoredChange, names: tuple[str, ...]) -> Table:
    return change_table(line, names) if isinstance(line, ScoredChange) else entries_table(line, caption(line))


def entries_table(deal: ScoredDeal, label: str) -> Table:
    names = deal.seating.names
    if deal.written is None:
        return Table(_HEADER, [], "llrw", f"{label}: unfinished, so nothing is written.")
    return Table(_HEADER, _rows(deal.written.entries, names), "lwrw", f"{label}: {story(deal.written)}", obvious=True)


def change_table(line: ScoredChange, names: tuple[str, ...]) -> Table:
    change = line.change
    events = ["an agreed adjustment"] if change.adjustments else []
    if change.joins is not None and change.leaves is not None:
        events.append(f"{change.joins} takes the seat of {names[change.leaves]}")
    elif change.joins is not None:
        events.append(f"{change.joins} joins, and deals next")
    elif change.leaves is not None:
        events.append(f"{names[change.leaves]} leaves")
    when = f"After deal {line.after}" if line.after else "Before the first deal"
    why = f" ({line.form.note})" if line.form.note else ""
    return Table(_HEADER, _rows(line.entries, names), "lwrw", f"{when}: {'; '.join(events)}{why}.", obvious=True)


def _rows(entries: list[Entry], names: tuple[str, ...]) -> list[list[str]]:
    return [
        [names[entry.player], column_of(entry, names), signed_decimal(entry.amount), entry.reason] for entry in entries
    ]


def change_json(line: ScoredChange, names: tuple[str, ...]) -> Json:
    leaves = line.change.leaves
    return {
        "after_deal": line.after,
        "joins": line.change.joins,
        "leaves": None if leaves is None else names[leaves],
        "entries": _entries_json(line.entries, names),
    }


def _entries_json(entries: list[Entry], names: tuple[str, ...]) -> list[Json]:
    return [
        {
            "player": names[entry.player],
            "column": entry.column,
            "against": None if entry.against is None else names[entry.against],
            "amount": as_number(entry.amount),
            "reason": entry.reason,
        }
        for entry in entries
    ]


def deal_json(deal: ScoredDeal) -> Json:
    names, result, written = deal.seating.names, deal.result, deal.written
    tricks = (result.tricks if result else None) or {}
    return {
        "number": deal.number,
        "part": deal.engine.part.key,
        "dealer": names[deal.seating.dealer],
        "contract": deal.contract and str(deal.contract),
        "declarer": None if deal.declarer is None else names[deal.declarer],
        "whisters": None if result is None or result.whisters is None else [names[seat] for seat in result.whisters],
        "finished": written is not None,
        "value": written and written.value,
        "tricks": {names[seat]: taken for seat, taken in sorted(tricks.items())},
        "entries": _entries_json(written.entries if written else [], names),
    }
