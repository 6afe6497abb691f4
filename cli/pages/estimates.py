"""Means with their 95% intervals, as text."""

from tallyhand.cli.output import terminal

INTERVALS = "Intervals are 95%. Playings of the same cards count as one observation."


def estimate(mean: float, ci95: float | None, percent: bool = False, decimals: int = 2) -> str:
    sign = "±" if terminal.can_show("±") else "+/-"
    if not percent:
        return f"{round(mean, decimals) + 0.0:+.{decimals}f}" + ("" if ci95 is None else f" {sign} {ci95:.{decimals}f}")
    # All or none in a sample is no certainty, and a few observations give a width that no share can have.
    return f"{mean:.1%}" + ("" if not ci95 else f" {sign} {100 * ci95:.1f}" if ci95 < 0.5 else " (too few)")


def played(games: str, deals: str, seed: int, fixed_seats: bool) -> str:
    amount = f"{games}, {deals} in all" if games else deals
    return f"{amount}; seed {seed}; {'fixed seats' if fixed_seats else 'seats rotated over the same cards'}"
