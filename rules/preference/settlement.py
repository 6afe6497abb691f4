"""From a sheet to balances, and who pays whom."""

from collections.abc import Sequence
from fractions import Fraction
from heapq import heappop, heappush
from typing import NamedTuple

from tallyhand.rules.cards import Seat
from tallyhand.rules.preference.amounts import Points, divided
from tallyhand.rules.preference.sheet import Sheet

WHISTS_PER_POINT = 10


class Payment(NamedTuple):
    payer: Seat
    payee: Seat
    amount: Points


def balances(sheet: Sheet, scale: int) -> list[Points]:
    """Each player's gain in whists. They sum to exactly zero."""
    if sheet.settled:
        return list(sheet.settled)
    gains = [
        WHISTS_PER_POINT * (scale * sheet.pool[seat] - sheet.hill[seat]) + sum(sheet.whists[seat]) - suffered
        for seat, suffered in enumerate(map(sum, zip(*sheet.whists, strict=True)))
    ]
    # The whists cancel in the total, so taking off the mean gain is adding the mean debt. It is the only division.
    total, players = sum(gains), len(sheet.table)
    for seat in sheet.table:
        gains[seat] = divided(players * gains[seat] - total, players)
    return gains


def rounded(amounts: Sequence[Points]) -> list[Points]:
    """To two decimals, keeping a sum of zero: the largest remainders go up, ties in seat order."""
    cents, remainders = zip(*(divmod(amount * 100, 1) for amount in amounts), strict=True)
    going_up = set(sorted(range(len(cents)), key=lambda seat: -remainders[seat])[: -sum(cents)])
    return [divided(amount + (seat in going_up), 100) for seat, amount in enumerate(cents)]


def payments(amounts: Sequence[Points]) -> list[Payment]:
    """The largest debtor pays the largest creditor, until all are square. Ties go in seat order."""
    # A heap gives its least first, so what is still open is negative on both sides.
    debtors = sorted((amount, seat) for seat, amount in enumerate(amounts) if amount < 0)
    creditors = sorted((-amount, seat) for seat, amount in enumerate(amounts) if amount > 0)
    made = []
    while debtors:
        (debt, payer), (credit, payee) = heappop(debtors), heappop(creditors)
        made.append(Payment(payer, payee, min(-debt, -credit)))
        if debt < credit:
            heappush(debtors, (debt - credit, payer))
        elif credit < debt:
            heappush(creditors, (credit - debt, payee))
    return made


def evened(written: Sequence[Points], units: Sequence[Points]) -> list[Points] | None:
    """Balances that were each rounded to a unit, moved to sum to zero; None if rounding cannot explain them."""
    off, play = sum(written), sum(units)
    if 2 * max(off, -off) > play:
        return None
    return (
        [amount - Fraction(off * unit, play) for amount, unit in zip(written, units, strict=True)]
        if off
        else [*written]
    )
