"""Between the engine's moves and their text."""

from functools import cache

from tallyhand.library.moves import Card, IllegalMoveError, Move, read_move
from tallyhand.records.scopone import words
from tallyhand.records.values.spelling import quoted
from tallyhand.rules.cards import Cards, cards_in
from tallyhand.rules.scopone.capture_tables import Spelling
from tallyhand.rules.scopone.moves import WrittenPlay, notated


class Play(Move):
    """A card and what it takes, such as `7D x 4H 3C`."""

    __slots__ = ()

    @property
    def card(self) -> Card:
        return Card(self.partition(" ")[0])

    @property
    def takes(self) -> tuple[Card, ...]:
        return tuple(map(Card, self.split()[2:]))


class Notation:
    """`standard` or `italian`."""

    def __init__(self, name: str) -> None:
        self._name, self.cards = name, words.DECKS[name].names
        self._plays: dict[str, WrittenPlay] = {}
        self.spelling = Spelling(self.spelt)

    def cards_of(self, cards: Cards) -> tuple[Card, ...]:
        return tuple(Card(self.cards[card]) for card in cards_in(cards))

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return notation_named, (self._name,)

    def spelt(self, play: WrittenPlay) -> Play:
        text = Play(notated(play, self.cards))
        self._plays[text] = play[0], play[1] or None  # as in a record, a bare card takes what it must
        return text

    def read(self, text: str, _phase: str = "play") -> WrittenPlay:
        if text in self._plays:
            return self._plays[text]
        plays = read_move(words.plays.read, text, self._name)
        if len(plays) != 1:
            raise IllegalMoveError("bad-value", f"{quoted(text)} is not one play")
        return plays[0]


@cache
def notation_named(name: str) -> Notation:
    return Notation(name)
