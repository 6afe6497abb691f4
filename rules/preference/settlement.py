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


class Steps(NamedTuple):
    """The settlement as it is done on paper. Each list goes by seat, and a leaver has only whists."""

    debts: list[Points]
    """The hill less the pool, which counts `scale` times."""
    amnesty: Points
    """The least debt, which is taken off everyone's."""
    shares: list[Points]
    """What each of the others at the table writes on this player for the debt that is left."""
    whists: list[list[Points]]
    """With those shares: by writer, then by the player written against."""

    @property
    def set_off(self) -> list[list[Points]]:
        """What each has on each other, less what that one has on them. A row adds up to a balance."""
        seats = range(len(self.whists))
        return [[self.whists[seat][other] - self.whists[other][seat] for other in seats] for seat in seats]


def steps(sheet: Sheet, scale: int) -> Steps:
    debts, table = [hill - scale * pool for hill, pool in zip(sheet.hill, sheet.pool, strict=True)], sheet.table
    amnesty = min(debts[seat] for seat in table)
    shares = [
        divided(WHISTS_PER_POINT * (debt - amnesty), len(table)) * (seat in table) for seat, debt in enumerate(debts)
    ]
    whists = [
        [written + shares[other] * (seat in table and other != seat) for other, written in enumerate(row)]
        for seat, row in enumerate(sheet.whists)
    ]
    return Steps(debts, amnesty, shares, whists)


def rounded(amounts: Sequence[Points], unit: Points | None = None) -> list[Points]:
    """To hundredths or to a `unit` of some, keeping a sum of zero: the largest remainders go up, ties in seat order."""
    cents = int(100 * unit) if unit else 1
    units, remainders = zip(*(divmod(amount * 100, cents) for amount in amounts), strict=True)
    going_up = set(sorted(range(len(units)), key=lambda seat: -remainders[seat])[: -sum(units)])
    return [divided((amount + (seat in going_up)) * cents, 100) for seat, amount in enumerate(units)]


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
