"""Means with their 95% intervals, as text."""

from tallyhand.cli.output import terminal

INTERVALS = "Intervals are 95%, and take all playings of the same cards as one observation."


def estimate(mean: float, ci95: float | None, percent: bool = False, decimals: int = 2) -> str:
    sign = "±" if terminal.can_show("±") else "+/-"
    if percent:
        return f"{mean:.1%}" + (f" {sign} {100 * ci95:.1f}" if ci95 else "")  # all or none in a sample is no certainty
    return f"{round(mean, decimals) + 0.0:+.{decimals}f}" + ("" if ci95 is None else f" {sign} {ci95:.{decimals}f}")


def played(amount: str, seed: int, fixed_seats: bool) -> str:
    return f"{amount}, seed {seed}, {'fixed seats' if fixed_seats else 'the same cards played from every seat'}"
