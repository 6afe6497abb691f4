"""Whists a deal, and how much of them may be luck."""

from dataclasses import dataclass, field
from enum import Enum

from tallyhand.play.statistics import Mean

FEWEST_DEALS = 30
"""Below this, one misere more or less decides, and the interval is not to be trusted with a verdict."""
FEWEST_GAMES = 8
"""Below this, the spread between games is itself mostly luck."""


@dataclass(slots=True)
class Rate:
    by_deal: Mean = field(default_factory=Mean)
    by_game: Mean = field(default_factory=Mean)

    @property
    def deals(self) -> int:
        return self.by_deal.count

    @property
    def mean(self) -> float | None:
        return self.by_deal.mean if self.deals else None

    @property
    def ci95(self) -> float | None:
        """A game's deals share opponents and the form of the day, so the interval by games counts if it is wider.

        Deals that all gave the same show no spread, which is no certainty.
        """
        widths = [self.by_deal.ci95, self.by_game.ci95 if self.by_game.groups >= FEWEST_GAMES else None]
        return max((width for width in widths if width and width > 1e-5), default=None)


class Lead(Enum):
    SHARED = "shared"
    TOO_FEW = "too-few-deals"
    CLEAR = "clear"
    """The leader's interval lies wholly above that of the second."""
    WINNING = "winning"
    """It does not, but the leader wins more than the luckiest of so many equal players would."""
    BEHIND = "second-does-better"
    """The second's interval lies wholly above the leader's, whose balance comes from more deals or from none."""
    LUCK = "may-be-luck"


def lead_of(first: Rate, second: Rate, players: int) -> Lead:
    """Two at one table win from each other, so their errors add in full, and not as squares."""
    if min(first.deals, second.deals) < FEWEST_DEALS or first.ci95 is None or second.ci95 is None:
        return Lead.TOO_FEW
    if first.by_deal.mean - first.ci95 > second.by_deal.mean + second.ci95:
        return Lead.CLEAR
    if second.by_deal.mean - second.ci95 > first.by_deal.mean + first.ci95:
        return Lead.BEHIND
    from statistics import NormalDist

    # Somebody always leads, so the chance of a false verdict is shared out among all who might have.
    widening = NormalDist().inv_cdf(1 - 0.025 / players) / NormalDist().inv_cdf(0.975)
    return Lead.WINNING if first.by_deal.mean > widening * first.ci95 else Lead.LUCK
