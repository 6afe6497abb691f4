"""Figures for people, for JSON and for CSV: exact ones, and means with their 95% intervals."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from tallyhand.cli.output import terminal
from tallyhand.rules.preference.amounts import Points, figure
from tallyhand.rules.preference.settlement import rounded
from tallyhand.rules.wording import Numeral, joined, msg, remarked

INTERVALS = msg("Intervals are 95%. Playings of the same cards count as one observation.")


def as_number(amount: Points) -> int | float:
    return int(amount) if amount.denominator == 1 else float(amount)


def as_cell(amount: Points) -> Decimal | float:
    exact = figure(amount)
    return float(amount) if "/" in exact else Decimal(exact)


def decimal(amount: Points) -> str:
    """A figure of a sheet as people read it: thirds and the like get two decimals."""
    return figure(amount if 1000 % amount.denominator == 0 else round(Fraction(amount), 2))


def signed_decimal(amount: Points) -> str:
    return Numeral(f"+{decimal(amount)}") if amount > 0 else decimal(amount)


def cents(amount: Points, signed: bool = False, decimals: bool = True) -> str:
    """A figure that has been rounded to hundredths."""
    whole, hundredths = divmod(abs(int(amount * 100)), 100)
    sign = "-" if amount < 0 else "+" if signed and amount else ""
    return Numeral(f"{sign}{whole}.{hundredths:02}") if decimals else f"{sign}{whole}"


def signed(amounts: Sequence[Points], decimals: bool = False) -> list[str]:
    """Balances, rounded so that they still sum to zero. If one needs decimals, all have them."""
    shown = rounded(amounts)
    decimals = decimals or needs_decimals(shown)
    return [cents(amount, True, decimals) for amount in shown]


def needs_decimals(amounts: Sequence[Points]) -> bool:
    return any(amount.denominator != 1 for amount in amounts)


def estimate(mean: float, ci95: float | None, percent: bool = False, decimals: int = 2, plus: bool = True) -> str:
    sign = " ± " if terminal.can_show("±") else " +/- "
    if not percent:
        width = "" if ci95 is None else Numeral(f"{ci95:.{decimals}f}")
        return joined(sign, (Numeral(f"{round(mean, decimals) + 0.0:{'+' * plus}.{decimals}f}"), width))
    # All or none in a sample is no certainty, and a few observations give a width that no share can have.
    if ci95 and ci95 >= 0.5:
        return remarked(Numeral(f"{mean:.1%}"), msg("too few"))
    return joined(sign, (Numeral(f"{mean:.1%}"), Numeral(f"{100 * ci95:.1f}") if ci95 else ""))


def played(games: str, deals: str, seed: int, fixed_seats: bool) -> str:
    amount = msg("{games}, {deals} in all", games=games, deals=deals) if games else deals
    seats = msg("fixed seats") if fixed_seats else msg("seats rotated over the same cards")
    return joined("; ", (amount, msg("seed {seed}", seed=seed), seats))
