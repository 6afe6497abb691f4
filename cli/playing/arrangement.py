"""What a saved game holds beside its deals, so that it goes on as it would have."""

from typing import NamedTuple

from tallyhand.records.text.nodes import Mapping, Node, Quoted, Scalar, Sequence
from tallyhand.records.text.plain import plain
from tallyhand.records.values.forms import Values

KEY = "x-play"


class Arrangement(NamedTuple):
    seat: int
    """The person's place in `players`, from 1."""
    bots: tuple[str, ...]
    """From the person's left on."""
    seed: int
    deals: int | None = None
    """The deals after which play stops, unless the game is over sooner."""
    target: int | None = None
    """Agreed before a first half, which may lower it."""

    @classmethod
    def read(cls, heading: Values) -> "Arrangement | None":
        """None unless the key is there, and is as `written` made it."""
        given = plain(heading[KEY]) if KEY in heading else None
        if not isinstance(given, dict):
            return None
        seat, bots, seed, deals, target = map(given.get, cls._fields)
        if not (isinstance(seat, int) and isinstance(seed, int) and isinstance(bots, list)):
            return None
        if not all(isinstance(bot, str) for bot in bots) or not 1 <= seat <= len(bots) + 1:
            return None
        if not all(each is None or (type(each) is int and each > 0) for each in (deals, target)):
            return None
        return cls(seat, tuple(bots), seed, deals, target)

    def written(self) -> Values:
        pairs: list[tuple[Node, Node]] = [
            (Scalar(name), Sequence(list(map(Quoted, value))) if isinstance(value, tuple) else Scalar(str(value)))
            for name, value in self._asdict().items()
            if value is not None
        ]
        return {KEY: Mapping(pairs)}

    def bot_at(self, seat: int) -> str:
        """Seats count from 0 here, as the engine's do."""
        return self.bots[(seat - self.seat) % (len(self.bots) + 1)]
