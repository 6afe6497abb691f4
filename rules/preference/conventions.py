"""The whist conventions: who writes the trick whists and the consolation."""

from collections.abc import Callable
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from tallyhand.rules.cards import Seat
from tallyhand.rules.preference.amounts import Points, divided
from tallyhand.rules.wording import msg


class Whists(NamedTuple):
    amount: Points
    reason: str


class Defence(NamedTuple):
    """What there is to share after a contract that somebody whisted."""

    earned: dict[Seat, Whists]
    """Each whister's trick whists."""
    passers: tuple[Seat, ...]
    """One beside a lone whister, and both if the dealer whists."""
    dealer: Seat | None
    """The resting dealer, unless invited or the whister."""
    failed: bool
    consolation: Whists
    dealer_consolation: bool


Shares: TypeAlias = list[tuple[Seat, Whists]]

_OF_ONE, _OF_TWO = msg("the same as the whister"), msg("the mean of the two whisters")


def gentleman(defence: Defence) -> Shares:
    """Only those who whisted write anything (the 1971 meaning)."""
    return [(seat, whists) for seat, earned in defence.earned.items() for whists in (earned, defence.consolation)]


def greedy(defence: Defence) -> Shares:
    """The whister keeps the tricks; everyone writes consolation."""
    others = (*defence.passers, defence.dealer if defence.dealer_consolation else None)
    return gentleman(defence) + [(seat, defence.consolation) for seat in others if seat is not None]


def predator(defence: Defence) -> Shares:
    """The passer and the dealer copy what the whister writes."""
    shares = gentleman(defence)
    mean = divided(sum(whists.amount for _, whists in shares), len(defence.earned))
    copy = Whists(mean, _OF_ONE if len(defence.earned) == 1 else _OF_TWO)
    return shares + [(seat, copy) for seat in (*defence.passers, defence.dealer) if seat is not None]


def modern_gentleman(defence: Defence) -> Shares:
    """As greedy, but a whister and a passer halve the tricks of a failed contract."""
    if not defence.failed or len(defence.passers) != 1:
        return greedy(defence)
    [(whister, earned)] = defence.earned.items()
    half = half_of(earned)
    return greedy(defence._replace(earned={whister: half, defence.passers[0]: half}, passers=()))


@lru_cache(maxsize=256)
def half_of(whists: Whists) -> Whists:
    return Whists(divided(whists.amount, 2), msg("half of {tricks}", tricks=whists.reason))


Convention: TypeAlias = Literal["greedy", "normal", "gentleman", "predator", "modern-gentleman"]
CONVENTIONS: dict[Convention, Callable[[Defence], Shares]] = {
    "greedy": greedy,
    "normal": greedy,
    "gentleman": gentleman,
    "predator": predator,
    "modern-gentleman": modern_gentleman,
}
