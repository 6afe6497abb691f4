"""What `advise` is asked."""

from typing import NamedTuple


class Position(NamedTuple):
    """The flags that stand in for a record."""

    hand: str
    seat: int | None
    auction: str | None
    talon: str | None
    discard: str | None
    contract: str | None
    declarer: int | None
    whists: str | None
    players: int | None
    table: str | None
    plays: str | None
    notation: str | None


ONLY_PREFERENCE = ("auction", "talon", "discard", "contract", "declarer", "whists", "players")
ONLY_SCOPONE = ("table", "notation")


class Asked(NamedTuple):
    seed: int = 0
    effort: int | None = None
    exact: bool = False
    jobs: int = 1
    player: str | None = None
    """Spelt as the record has it."""
    also: tuple[str, ...] = ()
    """Moves to weigh beside the likely ones."""
    notation: str | None = None


class NoAdviceError(Exception):
    """The position holds no decision that can be advised on. The message says why."""
