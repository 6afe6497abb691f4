"""Counting a hand in tricks, by the nets of `hand_kernel`. A place is a seat counted from eldest."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from tallyhand.play.compiling import zeros
from tallyhand.play.preference import kernel
from tallyhand.play.preference.bots import hand_kernel
from tallyhand.play.preference.bots.hand_kernel import PAIR, SCORE, STRAIN, TRICK, count
from tallyhand.play.preference.bots.nets import fitted
from tallyhand.rules.cards import Cards
from tallyhand.rules.preference.contracts import MISERE, NO_TRUMPS, Contract

WEIGHTS = fitted("declaring", "defending")
WORK = zeros(hand_kernel.WORK_SIZE)
ANY_PLACE = 1
_SAFE_MISERE = -0.5
"""With this count, a declarer who may choose prefers misere."""


class Count(NamedTuple):
    """One way of counting. A misere's tricks are negated, so that more is always better for a declarer."""

    net: int
    marked: int = 0
    place: int = 0

    def of(self, hand: Cards) -> float:
        return count(WEIGHTS, self.net, hand, self.marked, self.place) / TRICK


DANGER = Count(hand_kernel.DANGER)
"""What ten cards take in an all-pass."""


def strain_of(contract: Contract) -> int:
    """As the kernels number them."""
    return kernel.MISERE if contract == MISERE else NO_TRUMPS if contract.strain is None else contract.strain


def kept(contract: Contract, place: int = ANY_PLACE) -> Count:
    """What ten cards can be trusted to take as declarer."""
    strain = strain_of(contract)
    return Count(hand_kernel.KEPT + max(0, strain - NO_TRUMPS + 1), 1 << strain, place)


def dealt(bid: Contract, place: int = ANY_PLACE) -> Count:
    """That, on average, after the exchange. Strains under the bid's count less, as they must be a level higher."""
    if bid == MISERE:
        return Count(hand_kernel.DEALT_MISERE, 0, place)
    return Count(hand_kernel.DEALT, (1 << (bid.strain or 0)) - 1, place)


def defence(contract: Contract, declarer: int, place: int) -> Count:
    """What a defender takes."""
    net = hand_kernel.DEFENCE_PLAIN if contract.trump is None else hand_kernel.DEFENCE
    return Count(net, 1 << strain_of(contract), 2 * declarer + (place - declarer) % 3 - 1)


class Exchange(NamedTuple):
    score: float
    lowest: Contract
    """In its strain."""
    discard: Cards
    """Nothing, of ten cards."""


class Strains(NamedTuple):
    """Those in which a declarer may play."""

    lowest: dict[int, Contract]
    levels: int
    """The same, for the kernel."""

    @classmethod
    @lru_cache(maxsize=256)
    def of(cls, contracts: tuple[Contract, ...]) -> "Strains":
        lowest = {strain_of(contract): contract for contract in reversed(contracts)}
        return cls(lowest, sum(max(1, contract.level) << 4 * strain for strain, contract in lowest.items()))

    def exchanges(self, cards: Cards, place: int) -> list[Exchange]:
        """The likely ones, best first."""
        filled = hand_kernel.choices(WORK, WEIGHTS, cards, self.levels, place)
        return sorted(map(self._found, range(0, filled, 3)), reverse=True)

    def exchange(self, cards: Cards, place: int, thrift: int, luck: int) -> Exchange:
        """That of a player whose waste of a trick is e to the power of `thrift` less likely."""
        if kernel.MISERE in self.lowest and len(self.lowest) > 1:
            misere = Strains.of((MISERE,)).exchange(cards, place, thrift, luck)
            if misere.score > _SAFE_MISERE:
                return misere
        return self._found(hand_kernel.exchange(WORK, WEIGHTS, cards, self.levels, place, thrift, luck))

    def _found(self, at: int) -> Exchange:
        return Exchange(WORK[at + SCORE] / TRICK, self.lowest[WORK[at + STRAIN]], WORK[at + PAIR])


def of_strain(contracts: Iterable[Contract], one: Contract) -> Sequence[Contract]:
    return [contract for contract in contracts if strain_of(contract) == strain_of(one)]
