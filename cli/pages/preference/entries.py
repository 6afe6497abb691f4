"""One Preference deal: what happened, and what it wrote."""

from tallyhand.cli.output.page import Json, Table
from tallyhand.cli.pages.figures import as_number
from tallyhand.cli.pages.preference.payments import BOMBS
from tallyhand.records.preference.scored import ScoredDeal
from tallyhand.rules.preference.amounts import figure
from tallyhand.rules.preference.game import WrittenDeal
from tallyhand.rules.preference.result import Result
from tallyhand.rules.preference.sheet import Entry
from tallyhand.rules.wording import count, listed


def caption(deal: ScoredDeal) -> str:
    return f"Deal {deal.number}, dealt by {deal.seating.names[deal.seating.dealer]}"


def story(written: WrittenDeal) -> str:
    """The deal in a sentence or two."""
    result, names = written.result, written.result.seating.names
    if result.declarer is None:
        blind = f"; {listed(names[seat] for seat in result.blind_pass)} passed blind" if result.blind_pass else ""
        revoke = "" if result.revoke is None else f"; {names[result.revoke]} revokes, and is charged all ten"
        bombs = listed(f"{names[seat]} ({BOMBS[size]})" for seat, size in written.bombs_earned.items())
        return f"all-pass at {written.value} a trick{blind}{revoke}." + f" Bombs for {bombs}." * bool(
            written.bombs_earned
        )
    manner = {
        "blind": result.blind,
        f"on a {BOMBS.get(written.bomb_used)} bomb": written.bomb_used,
        "without the talon": result.no_talon,
        "leaving the talon": result.talon_refused,
        f"with {names[result.seating.dealer]} invited": result.invited,
    }
    played = " ".join([f"{names[result.declarer]} plays {result.contract}", *(how for how in manner if manner[how])])
    worth = f", worth {written.value}" * (written.value != result.contract.value)
    return "; ".join([played + worth, *_defence(result), _outcome(result)]) + "."


def _defence(result: Result) -> list[str]:
    names, whisters = result.seating.names, result.whisters
    if result.half_whister is not None:
        return [f"{names[result.half_whister]} half-whists"]
    if whisters is None:
        return []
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


def entries_table(deal: ScoredDeal, label: str) -> Table:
    names, header = deal.seating.names, ("Player", "Column", "Amount", "Why")
    if deal.written is None:
        return Table(header, [], "llrw", f"{label}: unfinished, so nothing is written.")
    rows = [
        [names[entry.player], column_of(entry, names), "+" * (entry.amount > 0) + figure(entry.amount), entry.reason]
        for entry in deal.written.entries
    ]
    return Table(header, rows, "lwrw", f"{label}: {story(deal.written)}", obvious=True)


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
        "entries": [
            {
                "player": names[entry.player],
                "column": entry.column,
                "against": None if entry.against is None else names[entry.against],
                "amount": as_number(entry.amount),
                "reason": entry.reason,
            }
            for entry in (written.entries if written else ())
        ],
    }
