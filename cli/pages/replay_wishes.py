"""What the replays of both games share."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, TypeVar

HINDSIGHT = "This is hindsight with all hands seen, which the players did not have."
COLUMNS = ("file", "record", "deal", "play", "player", "card", "takes", "table", "holds", "note")
NO_CARDS = "No cards are recorded for this deal."


class _Deal(Protocol):
    faulty: bool


Deal = TypeVar("Deal", bound=_Deal)


class Fair(NamedTuple):
    """How a review judges by what the players knew."""

    player: str | None
    """Only this one, spelt as the record has it."""
    effort: int | None
    seed: int


class Wishes(NamedTuple):
    deal: int | None
    hands: bool
    review: bool
    scored: bool
    """A record with an error gets no score."""
    fair: Fair | None = None

    def shown(self, deals: Sequence[Deal]) -> Sequence[Deal]:
        """The one that was asked for, or all up to the first with an error."""
        if self.deal:
            return [deals[self.deal - 1]]
        return deals[: next((number for number, deal in enumerate(deals, 1) if deal.faulty), None)]
