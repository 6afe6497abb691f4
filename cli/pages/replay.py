"""What the replays of both games share."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias, TypeVar

from tallyhand.cli.output.page import Block, Json
from tallyhand.rules.cards import Seat
from tallyhand.rules.wording import msg

HINDSIGHT = msg("This is hindsight with all hands seen, which the players did not have.")
NO_CARDS = msg("No cards are recorded for this deal.")
COLUMNS = ("file", "record", "deal", "play", "player", "card", "takes", "table", "holds", "note")

Spell: TypeAlias = Callable[[Any], str]
"""How a page writes a move."""


class _Judged(Protocol):
    faulty: bool


_Scored = TypeVar("_Scored", bound=_Judged)


class Marks(NamedTuple):
    """What a review adds to one deal."""

    notes: Mapping[int, str] = {}
    """By play, from 1."""
    figures: Mapping[int, Json] = {}
    lines: Sequence[str] = ()
    """On the whole deal."""
    json: Callable[[], Json] = dict
    calls: Mapping[tuple[Seat, object], Json] = {}
    before_play: Sequence[tuple[str, str, str]] = ()
    """The player, the move and the note, for those that have no row of their own."""


class Review:
    """This one adds nothing."""

    def marks(self, deal: Any, spell: Spell) -> Marks:
        """Asked once for each deal that is shown."""
        return Marks()

    def blocks(self) -> Iterable[Block]:
        """After the last deal."""
        return ()

    def json(self) -> Json:
        return {}


class Wishes(NamedTuple):
    deal: int | None
    hands: bool
    review: Review | None
    scored: bool
    """A record with an error gets no score."""

    def shown(self, deals: Sequence[_Scored]) -> Sequence[_Scored]:
        """The one that was asked for, or all up to the first with an error."""
        if self.deal:
            return [deals[self.deal - 1]]
        return deals[: next((number for number, deal in enumerate(deals, 1) if deal.faulty), None)]
