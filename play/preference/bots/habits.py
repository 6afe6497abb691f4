"""What is expected of other players, by the count of their hands. `python -m tuning habits` fits these figures."""

from math import exp
from typing import NamedTuple

from tallyhand.play.preference.bots.counting import bidding_margin
from tallyhand.rules.cards import Cards
from tallyhand.rules.preference.auction import Call
from tallyhand.rules.preference.contracts import MISERE, Contract
from tallyhand.rules.preference.result import Result


def likelihood(margin: float, width: float) -> float:
    """That a player acts, with this many tricks to spare. Never quite 0, as other players have other styles."""
    return 0.002 + 1 / (1 + exp(-margin / width))


class Habit(NamedTuple):
    """Half of all players act with `spare` tricks over what is asked, and 73% with a `width` more."""

    spare: float
    width: float

    def chance(self, spare: float) -> float:
        return min(1.0, likelihood(spare - self.spare, self.width))


OPENS = Habit(spare=0.04, width=0.48)
OVERCALLS = Habit(spare=0.16, width=0.31)
BIDS_MISERE = Habit(spare=-0.32, width=0.22)
RAISES = Habit(spare=0.14, width=0.3)
WHISTS = Habit(spare=-0.15, width=0.54)
THRIFT = 8
"""A discard or a strain that wastes a trick by the count is e to the power of this less likely."""
TRUST = ((0.5, 0.92, 1.66), (0.31, 1.19, 0.95))
"""A declarer knows more than the count. For a contract as bid and for a raised one, this is how much likelier a layout
is in which it fails, is just made, or has a trick to spare."""
DOUBT = 32
"""How much less surely than the policy of `ducking` the others choose in an all-pass: 8 would be as surely."""


def of_bidding(bid: Contract, is_first: bool) -> Habit:
    return BIDS_MISERE if bid == MISERE else OPENS if is_first else OVERCALLS


def bids(hand: Cards, call: Call, is_first: bool) -> float:
    """The chance that a player makes this call."""
    if call.bid is None:
        return 0.0
    return of_bidding(call.bid, is_first).chance(bidding_margin(hand, call.bid, call.no_talon))


def is_raised(result: Result) -> bool:
    """Whether the declarer could have named the same strain a level lower."""
    contract = result.contract
    return result.bid is not None and contract != MISERE and contract._replace(level=contract.level - 1) >= result.bid


def surplus(contract: Contract, taken: int) -> int:
    return (taken >= contract.level) + (taken > contract.level)


def trust(result: Result, taken: int) -> float:
    """The further weight of a layout, from the tricks that the solver gives the declarer in it before any card."""
    if result.bid is None or result.contract == MISERE:
        return 1.0
    return TRUST[is_raised(result)][surplus(result.contract, taken)]


def whisting_margin(defence: float, contract: Contract) -> float:
    return defence - max(1, contract.duty / 2)


def whists(defence: float, contract: Contract) -> float:
    """The chance that a defender of this count whists."""
    return WHISTS.chance(whisting_margin(defence, contract))
