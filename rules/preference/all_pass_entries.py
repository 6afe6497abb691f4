"""What an all-pass writes on the sheet."""

from collections.abc import Mapping

from tallyhand.rules.cards import Seat
from tallyhand.rules.preference.aid import Pools
from tallyhand.rules.preference.amounts import divided
from tallyhand.rules.preference.deck import TRICKS
from tallyhand.rules.preference.result import Result
from tallyhand.rules.preference.seating import Seating
from tallyhand.rules.preference.sheet import Sheet
from tallyhand.rules.preference.switches import Rules
from tallyhand.rules.wording import count

WHISTS_PER_TRICK = 5


def doubled_if_blind(price: int, blind_pass: bool) -> int:
    return 2 * price if blind_pass else price


def write_all_pass(sheet: Sheet, result: Result, rules: Rules, price: int) -> None:
    seating, in_whists = result.seating, rules.all_pass_scoring == "whists"
    known = (result.tricks or {}) if result.revoke is None else {result.revoke: TRICKS}
    resting = () if seating.resting is None or in_whists else (seating.resting,)
    tricks = {seat: known.get(seat, 0) for seat in (*seating.active, *resting)}
    if in_whists:
        _write_whists(sheet, tricks, price)
    else:
        _write_hills(sheet, tricks, price, amnesty=min(tricks.values()) if rules.amnesty else 0)

    pools = Pools.of(sheet, result, rules)
    for seat, taken in tricks.items():
        if taken or (seat == seating.resting and not rules.clean_dealer):
            continue
        if rules.clean_all_pass == "hill" and not in_whists:
            sheet.write(seat, "hill", -min(price, max(0, sheet.hill[seat])), "no trick")
        else:
            pools.write(seat, price, "no trick")


def _write_hills(sheet: Sheet, tricks: Mapping[Seat, int], price: int, amnesty: int) -> None:
    forgiven = f", less {amnesty} by amnesty," if amnesty else ""
    for seat, taken in tricks.items():
        sheet.write(seat, "hill", (taken - amnesty) * price, f"{count(taken, 'trick')}{forgiven} at {price}")


def _write_whists(sheet: Sheet, tricks: Mapping[Seat, int], price: int) -> None:
    fewest, rate = min(tricks.values()), WHISTS_PER_TRICK * price
    winners = [seat for seat, taken in tricks.items() if taken == fewest]
    for winner in winners:
        for loser, taken in tricks.items():
            if taken > fewest:
                whole = f"{count(taken, 'trick')} at {rate}"
                reason = f"half of {whole}" if len(winners) > 1 else whole
                sheet.write(winner, "whists", divided(taken * rate, len(winners)), reason, against=loser)


def bombs_earned(seating: Seating, blind_passers: tuple[Seat, ...], size: int) -> dict[Seat, int]:
    """Blind passers get the full size, and so does the resting dealer if all were blind; the rest get one less."""
    everyone = len(blind_passers) == len(seating.active)
    sizes = {seat: size - (not everyone and seat not in blind_passers) for seat in sorted(seating.table)}
    return {seat: each for seat, each in sizes.items() if each}
