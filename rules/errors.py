"""How the rules say no."""

from tallyhand.rules.cards import Card


class RuleError(Exception):
    """Something that cannot happen in the game.

    `fact` and `card` say which part of a deal is at fault, so that a reader can point at its word.
    """

    def __init__(self, code: str, message: str, fact: str = "", card: Card | None = None) -> None:
        super().__init__(code, message, fact, card)
        self.code = code
        self.message = message
        self.fact = fact
        self.card = card

    def __str__(self) -> str:
        return self.message
