"""One deal of Preference, or an entry between deals: what happened, and what it wrote."""

from tallyhand.cli.output.page import Json, Table
from tallyhand.cli.pages.figures import as_number, signed_decimal
from tallyhand.cli.pages.titles import after_deal
from tallyhand.records.preference.scored import ScoredChange, ScoredDeal
from tallyhand.rules.preference.contracts import MISERE
from tallyhand.rules.preference.game import WrittenDeal
from tallyhand.rules.preference.result import Result
from tallyhand.rules.preference.sheet import Entry
from tallyhand.rules.preference.whisting import dealer_whisted
from tallyhand.rules.wording import joined, listed, msg, plural, remarked, sentence, short_by

BOMBS = {1: msg("single"), 2: msg("double"), 3: msg("triple")}
_ON_A_BOMB = {1: msg("on a single bomb"), 2: msg("on a double bomb"), 3: msg("on a triple bomb")}
_HEADER = msg("Player"), msg("Column"), msg("Amount"), msg("Why")


def caption(deal: ScoredDeal) -> str:
    return msg("Deal {number}, dealt by {name}", number=deal.number, name=deal.seating.names[deal.seating.dealer])


def story(written: WrittenDeal) -> str:
    """The deal in a sentence or two."""
    result, names = written.result, written.result.seating.names
    if result.declarer is None:
        return _all_pass_story(written)
    manners = [
        result.blind and msg("blind"),
        written.bomb_used and _ON_A_BOMB[written.bomb_used],
        result.no_talon and msg("without the talon"),
        result.talon_refused and msg("leaving the talon"),
        result.invited and msg("with {name} invited", name=names[result.seating.dealer]),
    ]
    played = msg("{name} plays {contract}", name=names[result.declarer], contract=result.contract)
    played = joined(" ", [played, *(manner or "" for manner in manners)])
    if written.value != result.contract.value:
        played = msg("{played}, worth {value}", played=played, value=written.value)
    return sentence([played, _defence(result), _outcome(result)])


def _all_pass_story(written: WrittenDeal) -> str:
    result, names = written.result, written.result.seating.names
    parts = [msg("all-pass at {price} a trick", price=written.value)]
    if result.blind_pass:
        parts.append(msg("{names} passed blind", names=listed(names[seat] for seat in result.blind_pass)))
    if result.revoke is not None:
        parts.append(msg("{name} revokes, and is charged all ten", name=names[result.revoke]))
    bombs = [remarked(names[seat], BOMBS[size]) for seat, size in written.bombs_earned.items()]
    return joined(" ", [sentence(parts), msg("Bombs for {names}.", names=listed(bombs)) if bombs else ""])


def _defence(result: Result) -> str:
    names, whisters = result.seating.names, result.whisters
    if result.half_whister is not None:
        return msg("{name} half-whists", name=names[result.half_whister])
    if not whisters:
        return "" if whisters is None else msg("nobody whists")
    if len(whisters) == 2:
        return msg("{one} and {other} whist", one=names[whisters[0]], other=names[whisters[1]])
    name = names[whisters[0]]
    return msg("{name} whists as the dealer", name=name) if dealer_whisted(result) else msg("{name} whists", name=name)


def _outcome(result: Result) -> str:
    if result.revoke is not None:
        return msg("{name} revokes", name=result.seating.names[result.revoke])
    if result.broken_off:
        return msg("conceded") if result.conceded else msg("no discard was made")
    if result.unplayed or not result.tricks or result.declarer is None:
        return msg("made without play")
    taken = result.tricks[result.declarer]
    if result.made:
        return plural("made with {n} trick", "made with {n} tricks", taken)
    if result.contract == MISERE:  # Russians count what it took, and not what it lacks
        return plural("down {n} with {n} trick", "down {n} with {n} tricks", taken)
    return plural("down {down} with {n} trick", "down {down} with {n} tricks", taken, down=short_by(result.undertricks))


def column_of(entry: Entry, names: tuple[str, ...]) -> str:
    if entry.against is None:
        return msg("pool") if entry.column == "pool" else msg("hill")
    return msg("whists on {name}", name=names[entry.against])


def line_table(line: ScoredDeal | ScoredChange, names: tuple[str, ...]) -> Table:
    return change_table(line, names) if isinstance(line, ScoredChange) else entries_table(line, caption(line))


def entries_table(deal: ScoredDeal, label: str) -> Table:
    told = story(deal.written) if deal.written else msg("unfinished, so nothing is written.")
    return _table(deal, deal.seating.names, joined(": ", (label, told)))


def change_table(line: ScoredChange, names: tuple[str, ...]) -> Table:
    change = line.change
    events = [msg("an agreed adjustment")] if change.adjustments else []
    if change.joins is not None and change.leaves is not None:
        events.append(msg("{name} takes the seat of {other}", name=change.joins, other=names[change.leaves]))
    elif change.joins is not None:
        events.append(msg("{name} joins, and deals next", name=change.joins))
    elif change.leaves is not None:
        events.append(msg("{name} leaves", name=names[change.leaves]))
    told = sentence([remarked(joined("; ", events), line.form.note)])
    return _table(line, names, joined(": ", (after_deal(line.after), told)))


def entries_of(line: ScoredDeal | ScoredChange) -> list[Entry]:
    return line.entries if isinstance(line, ScoredChange) else line.written.entries if line.written else []


def _table(line: ScoredDeal | ScoredChange, names: tuple[str, ...], caption: str) -> Table:
    rows = [
        [names[entry.player], column_of(entry, names), signed_decimal(entry.amount), entry.reason]
        for entry in entries_of(line)
    ]
    return Table(_HEADER, rows, "lwrw", caption, obvious=True)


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
        "entries": _entries_json(entries_of(deal), names),
    }
