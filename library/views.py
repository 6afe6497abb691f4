"""What the views of both games share."""

import json
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

from tallyhand.library.moves import Card


@dataclass(frozen=True)
class View(ABC):
    """All that one player may know of a deal at one moment, and nothing else. It compares by value."""

    @property
    @abstractmethod
    def player(self) -> str:
        """Whose view it is."""

    @property
    @abstractmethod
    def phase(self) -> str:
        """What is being decided, or `finished`."""

    @property
    @abstractmethod
    def turn(self) -> str | None:
        """Who decides."""

    @property
    @abstractmethod
    def hand(self) -> tuple[Card, ...] | None:
        """The player's own cards."""

    def as_dict(self) -> dict[str, Any]:
        """What an `exec:` bot in this seat is sent, with the cards as this game writes them.

        Its `legal` is empty while another player decides, and `push` takes each item of it.
        """
        sent: dict[str, Any] = json.loads(json.dumps(self._question()))
        return sent

    def __repr__(self) -> str:
        return f"<View of {self.player}, {self.phase}: {' '.join(self.hand or ['no cards'])}>"

    @abstractmethod
    def _question(self) -> dict[str, Any]: ...
