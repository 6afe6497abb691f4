"""What the deals of both games share: an engine behind names and text."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Generic, TypeVar

from tallyhand.library.moves import IllegalMoveError, Move
from tallyhand.library.views import View
from tallyhand.records.values.forms import Annotated, Values
from tallyhand.records.values.spelling import folded
from tallyhand.rules.engine import Engine
from tallyhand.rules.errors import RuleError
from tallyhand.rules.wording import listed

E = TypeVar("E", bound=Engine[Any, Any, Any])
M = TypeVar("M", bound=Move)
V = TypeVar("V", bound=View)
D = TypeVar("D", bound="Deal[Any, Any, Any]")


class Deal(ABC, Generic[E, M, V]):
    """One deal, move by move. It comes from `Game.deal`, and counts for nothing until it is given to `Game.add`."""

    _NOTED: ClassVar[frozenset[str]] = frozenset()
    """Keys that stay true whatever moves are made, beside the dealer and the free ones."""
    _read: Callable[[str, Any], Any]
    """From text and the phase to the engine's move."""

    def __init__(self, engine: E, players: tuple[str, ...], before: object, recorded: Values | None = None) -> None:
        self._engine, self._players, self._before = engine, players, before
        self._recorded, self._changed = recorded, False

    @property
    def phase(self) -> str:
        """What is being decided, or `finished`."""
        return self._engine.phase

    @property
    def turn(self) -> str | None:
        """The name of the player who decides, or None once the deal is finished."""
        return None if self._engine.finished else self._players[self._engine.turn]

    @property
    def finished(self) -> bool:
        return self._engine.finished

    @property
    def moves(self) -> list[M]:
        """Those made so far. In a recorded deal `?` stands for what the record leaves out, and `!` marks a foul."""
        return list(map(self._spell, self._engine.moves))

    @abstractmethod
    def legal_moves(self) -> list[M]:
        """Every choice of the player in turn, a forced one too."""

    def push(self, move: str | Mapping[str, Any] | list[str]) -> None:
        """Make one of the legal moves, as text or as `as_dict` gives it. Any other raises IllegalMoveError."""
        if not isinstance(move, str):
            move = _as_text(move)
        try:
            self._engine.push(self._read(move, self._engine.phase))
        except RuleError as error:
            raise IllegalMoveError(error.code, error.message) from None
        self._changed = True

    def pop(self) -> M:
        """Take back the last move, and return it. Raises IndexError if there is none."""
        if not self._engine.moves:
            raise IndexError("no move has been made")
        self._changed = True
        return self._spell(self._engine.pop())

    def copy(self: D) -> D:
        """An independent deal in the same position, with the same moves behind it."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _engine=self._engine.copy())
        return twin

    __copy__ = copy

    def view(self, name: str) -> V:
        """All that this player may know now, and nothing else."""
        return self._view(self._seat_of(name))

    @property
    @abstractmethod
    def dealer(self) -> str: ...

    def __repr__(self) -> str:
        state = "finished" if self.finished else f"{self.phase}, {self.turn} to move"
        return f"<Deal by {self.dealer}, {state}>"

    @abstractmethod
    def _spell(self, move: Any) -> M:
        """From the engine's move to its text."""

    @abstractmethod
    def _view(self, seat: int) -> V: ...

    @abstractmethod
    def _worth(self) -> object:
        """What the finished deal would add to its game."""

    @abstractmethod
    def _played(self) -> Values:
        """The cards and the moves, as a record holds them."""

    def _values(self) -> Values:
        if self._recorded is not None and not self._changed:
            return self._recorded
        kept = {"dealer", *Annotated.keys, *self._NOTED}
        notes = {key: value for key, value in (self._recorded or {}).items() if key in kept or key[0] in "xX"}
        return notes | self._played()

    def _seat_of(self, name: str) -> int:
        if name in self._players:
            return self._players.index(name)
        for seat, player in enumerate(self._players):
            if isinstance(name, str) and folded(player) == folded(name):
                return seat
        raise ValueError(f"{name!r} is not a player; the players are {listed(self._players)}")

    def _must_be_writable(self) -> None:
        """A finished deal that cannot be scored would make a record that cannot be read."""
        if self.finished and "leader" not in self._values():
            self._worth()

    def _must_be_finished(self) -> None:
        if not self.finished:
            raise ValueError(f"the deal is not finished: {self.turn} is to move")


def _as_text(move: object) -> str:
    match move:
        case {"card": str(card), "takes": [_, *_] as takes}:
            return f"{card} x {' '.join(takes)}"
        case {"card": str(card)}:
            return card
        case [str(one), str(other)]:
            return f"{one} {other}"
    raise TypeError(f"a move is one of legal_moves() or its text, not {type(move).__name__}")


def engine_of(deal: Deal[E, Any, Any]) -> E:
    """For tallyhand's own commands to read, since bots and advice work on the engine. Moves go through the deal."""
    return deal._engine


def view_of(deal: Deal[Any, Any, Any], seat: int) -> Any:
    """For the same: the engine's view from a seat."""
    return deal._view(seat)._view
