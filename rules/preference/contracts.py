"""What a deal can be played for."""

from typing import NamedTuple

from tallyhand.rules.wording import Term

STRAINS = ("S", "C", "D", "H", "NT")
NO_TRUMPS = 4
LEVELS = range(6, 11)


class Contract(NamedTuple):
    """A level and a strain. A record of results may leave the strain out, which is None."""

    level: int
    strain: int | None = None

    def __str__(self) -> str:
        if self.level not in LEVELS:
            return Term("misere" if self == MISERE else "all-pass")
        return Term(f"{self.level}{'' if self.strain is None else STRAINS[self.strain]}")

    @property
    def trump(self) -> int | None:
        return None if self.strain == NO_TRUMPS else self.strain

    @property
    def value(self) -> int:
        return 10 if self == MISERE else 2 * (self.level - 5)

    @property
    def duty(self) -> int:
        """The tricks that the defence must take, if it whists."""
        return {6: 4, 7: 2}.get(self.level, 1)

    @property
    def duty_share(self) -> int:
        """Each defender's half of the duty. The one trick above seven has no halves, so that is 0."""
        return self.duty // 2

    def undertricks(self, taken: int) -> int:
        return taken if self == MISERE else max(0, self.level - taken)

    def highest(self) -> "Contract":
        """The most that it can mean: a bare level may be no-trumps."""
        return self if self.strain is not None else Contract(self.level, NO_TRUMPS)


MISERE = Contract(0, NO_TRUMPS)
ALL_PASS = Contract(-1, NO_TRUMPS)
SIX_SPADES = Contract(6, 0)
BIDS = tuple(Contract(level, strain) for level in LEVELS for strain in range(5))
"""6S to 10NT, rising. Tuples compare in the same order."""
CONTRACTS = (*BIDS, MISERE)
