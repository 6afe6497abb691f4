"""What a deal of either game can do, so that whatever drives one is written once, and how the rules say no."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

from tallyhand.rules.cards import Card, Seat

Move = TypeVar("Move")
View_co = TypeVar("View_co", covariant=True)
Result_co = TypeVar("Result_co", covariant=True)
E = TypeVar("E")


class Engine(Protocol[Move, View_co, Result_co]):
    """The state machine of one deal. It alone knows every card, and so decides what each player is shown."""

    @property
    def phase(self) -> str:
        """What is being decided, or `finished`."""

    @property
    def turn(self) -> Seat:
        """Who decides. It means nothing once the deal is finished."""

    @property
    def finished(self) -> bool: ...

    @property
    def moves(self) -> Sequence[Move]: ...

    @property
    def result(self) -> Result_co:
        """What a game needs to score the deal, once it is finished."""

    def legal_moves(self) -> Sequence[Move]: ...

    def push(self, move: Move) -> None:
        """Make a move. An illegal one raises `RuleError` and changes nothing."""

    def pop(self) -> Move:
        """Take back the last move."""

    def copy(self: E) -> E: ...

    def view(self, seat: Seat) -> View_co:
        """All that this player may know now, and nothing else."""


class RuleError(Exception):
    """Something that cannot happen in the game.

    `fact`, `card` and `seat` say which part of a deal is at fault, so that a reader can point at its word.
    """

    def __init__(
        self, code: str, message: str, fact: str = "", card: Card | None = None, seat: Seat | None = None
    ) -> None:
        super().__init__(code, message, fact, card, seat)
        self.code = code
        self.message = message
        self.fact = fact
        self.card = card
        self.seat = seat

    def __str__(self) -> str:
        return self.message


def shallow_copy(original: E) -> E:
    """Bots copy at every move, and `copy.copy` is slow."""
    twin = object.__new__(type(original))
    twin.__dict__ = vars(original).copy()
    return twin
