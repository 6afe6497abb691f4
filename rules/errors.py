"""How the rules say no."""

from tallyhand.rules.cards import Card, Seat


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
