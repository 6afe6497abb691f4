"""What a study measures. Each figure is made of sums over the playings."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from math import sqrt

from tallyhand.play.jackknife import Figure, Sums
from tallyhand.play.preference.simulation import Playing
from tallyhand.play.preference.summary import roles_of
from tallyhand.rules.preference.result import Part
from tallyhand.rules.preference.whisting import Whist


def sums_of(playing: Playing, bots: Sequence[str]) -> dict[Hashable, float]:
    """`bots` are those of the simulation. Players with the same bot are of one kind."""
    sums: dict[Hashable, float] = defaultdict(float)
    sums["playings"], sums["deals"], sums["seats"] = 1, len(playing.outcomes), len(bots)
    for deal in playing.outcomes:
        for role, seat in roles_of(deal.result):
            sums["role", role] += 1
            sums["role's gain", role] += float(deal.gains[seat])
        sums["choices"] += len(deal.whists)
        sums["whists"] += deal.whists.count(Whist.WHIST)
        if deal.result.part is Part.SECOND_HALF:  # nobody bids for those of the first half
            sums["contracts"] += deal.result.declarer is not None
            sums["made"] += deal.result.made
    balances = [sum(gains) for gains in zip(*(deal.gains for deal in playing.outcomes), strict=True)]
    for bot, balance in zip(playing.bots, balances, strict=True):
        sums["kind", bots[bot]] += 1
        sums["kind's gain", bots[bot]] += float(balance)
        sums["kind's wins", bots[bot]] += balance > 0 and balance == max(balances)
        sums["squares"] += float(balance) ** 2
    return sums


def role_gain(role: str) -> Figure:
    """Whists in a deal in which a player has the role."""
    return lambda sums: sums(("role's gain", role)) / sums(("role", role))


def gain(kind: str) -> Figure:
    """Whists in a playing."""
    return lambda sums: sums(("kind's gain", kind)) / sums(("kind", kind))


def wins(kind: str) -> Figure:
    """How often such a player ends with the highest balance, alone or not."""
    return lambda sums: sums(("kind's wins", kind)) / sums(("kind", kind))


def edge(kind: str) -> Figure:
    """The gain as a share of the swing. Rules that only raise the stakes leave it as it is."""
    return lambda sums: gain(kind)(sums) / swing(sums)


def swing(sums: Sums) -> float:
    """The standard deviation of a player's result. Its mean is zero, since the balances sum to that."""
    return sqrt(max(sums("squares"), 0) / sums("seats"))


def length(sums: Sums) -> float:
    return sums("deals") / sums("playings")


def whisting(sums: Sums) -> float:
    return sums("whists") / sums("choices")


def made(sums: Sums) -> float:
    return sums("made") / sums("contracts")
