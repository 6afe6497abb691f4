"""What `advise` is asked."""

from collections.abc import Sequence
from typing import NamedTuple

from tallyhand.records.values.spelling import folded
from tallyhand.rules.wording import listed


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
    looked: bool = False
    """The player has seen their cards, so can no longer call blind."""
    whists: str = ""
    """The defenders' answers, and `open` or `closed`, for a position from flags."""


class NoAdviceError(Exception):
    """The position holds no decision that can be advised on. The message says why."""


def player_named(name: str, players: Sequence[str]) -> str:
    """For `--player`: as the record spells it."""
    if (found := next((each for each in players if folded(each) == folded(name)), None)) is None:
        raise NoAdviceError(f"{name!r} is not a player; the players are {listed(players)}")
    return found
