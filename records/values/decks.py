"""Cards as people spell them."""

import re
from collections.abc import Callable, Iterable
from itertools import islice, repeat
from operator import attrgetter
from typing import NamedTuple, TypeAlias

from tallyhand.records.text.nodes import Node, Scalar, Sequence, Word
from tallyhand.records.values.card_styles import Style, refuse_if_ambiguous
from tallyhand.records.values.kinds import WORD, Schema, read_each, wrong_shape
from tallyhand.records.values.reader import Reader
from tallyhand.records.values.spelling import compact, quoted
from tallyhand.rules.cards import Card, Cards, cards_in, set_of

SUIT_SIGNS = {"♠": "S", "♤": "S", "♣": "C", "♧": "C", "♦": "D", "♢": "D", "♥": "H", "♡": "H"}
CYRILLIC_SUITS = {"П": "S", "Т": "C", "Б": "D", "Ч": "H"}
SUITS = {suit: suit for suit in "SCDH"} | SUIT_SIGNS | CYRILLIC_SUITS
CYRILLIC_RANKS = {"В": "J", "Д": "Q", "К": "K", "Т": "A", "А": "A"}
CARD_LIST: tuple[Schema, ...] = {"type": "string"}, {"type": "array", "items": {"type": "string"}}

Holding: TypeAlias = tuple[str, Cards, Callable[[], Node]]
"""A hand or a pile: whose it is, its cards, and a way to find its node."""

MOST_WORDS = 64
_text = attrgetter("text")
# A Latin T is a ten and a Cyrillic one an ace or clubs, and they look the same: in a mixed word it is a guess.
_TWO_SCRIPTS = re.compile("T[А-Я]|[А-Я]T|Т[SCDH]|[SCDH]Т")


class Advice(NamedTuple):
    """On a word that is no card."""

    text: str
    lacking: str = ""
    """A key with which the record could have such a card."""


class Deck:
    """The spellings of one deck. `ranks` and `suits` lead from each way of typing to the deck's own names."""

    def __init__(
        self, names: Iterable[str], ranks: dict[str, str], suits: dict[str, str], advice: Callable[[str], Advice]
    ) -> None:
        self.names = tuple(names)
        self._ranks, self._suits, self._advice = ranks, suits, advice
        self.own = {name: card for card, name in enumerate(self.names)}
        self._bits = {name: 1 << card for name, card in self.own.items()}

    def card(self, text: str) -> Card | None:
        if text in self.own:
            return self.own[text]
        style = self.style_of(text)
        return None if style is None else self._card_in(style)

    def style_of(self, text: str) -> Style | None:
        word = compact(text.strip("“”")[:20])
        if not _TWO_SCRIPTS.fullmatch(word):
            for rank, suit, rank_first in ((word[:-1], word[-1:], True), (word[1:], word[:1], False)):
                if rank in self._ranks and suit in self._suits:
                    return Style(rank, suit, rank_first)
        return None

    def _card_in(self, style: Style) -> Card:
        return self.own[self._ranks[style.rank] + self._suits[style.suit]]

    def read_card(self, reader: Reader, word: Scalar) -> Card:
        if word.text in self.own:
            return self.own[word.text]
        if style := self.style_of(word.text):
            refuse_if_ambiguous(reader, word, style, self.style_of)
            return self._card_in(style)
        spelt = compact(word.text[:20])
        if _TWO_SCRIPTS.fullmatch(spelt):
            message = f"{quoted(word.text)} mixes Latin and Cyrillic letters: T is a ten in one and an ace in the other"
            raise reader.error(word, "ambiguous-value", message)
        advice, lacking = self._advice(spelt)
        if re.search("[СНЅ]", spelt):
            advice = f"it has a Cyrillic letter that looks like a Latin one; {advice}"
        raise reader.error(word, "unknown-card", f"{quoted(word.text)} is not a card; {advice}", lacking)

    def read_cards(self, reader: Reader, node: Node) -> list[Card]:
        """A string of cards, or a list of such strings."""
        try:
            text = " ".join(map(_text, node.items)) if isinstance(node, Sequence) else _text(node)
            return list(map(self.own.__getitem__, text.split(None, MOST_WORDS)))
        except (KeyError, AttributeError):  # anything but the deck's own names, divided by spaces
            return read_each(reader, words_of(reader, node), self.read_card)

    def read_distinct(self, reader: Reader, node: Node) -> list[Card]:
        cards = self.read_cards(reader, node)
        if len(set(cards)) < len(cards):
            place = next(place for place, card in enumerate(cards) if card in cards[:place])
            message = f"{self.names[cards[place]]} is given twice"
            raise reader.error(words_of(reader, node)[place], "repeated-card", message)
        return cards

    def read_set(self, reader: Reader, node: Node) -> Cards:
        if isinstance(node, Scalar):
            words = node.text.split(None, MOST_WORDS)
            cards = sum(map(self._bits.get, words, repeat(0)))
            if cards.bit_count() == len(words):  # so every word is the deck's own name of a different card
                return cards
        return set_of(self.read_distinct(reader, node))

    def write(self, cards: Iterable[Card]) -> Node:
        text = " ".join(self.names[card] for card in cards)
        return Scalar(text) if text else Sequence([])

    def word_of(self, reader: Reader, node: Node, cards: Cards) -> tuple[Word, str]:
        """The first of some cards in a list that has been read: its word, and its name."""
        found = ((word, self.card(word.text)) for word in words_of(reader, node))
        return next((word, self.names[card]) for word, card in found if card is not None and cards >> card & 1)

    def dealt_once(self, reader: Reader, holdings: Iterable[Holding]) -> Cards:
        """All the cards of some hands or piles, of which no two may share one."""
        seen, error = 0, None
        earlier: list[Holding] = []
        for owner, cards, find in holdings:
            for card in cards_in(seen & cards):
                word, name = self.word_of(reader, find(), 1 << card)
                other, other_find = next((who, where) for who, held, where in earlier if held >> card & 1)
                message = f"{name} is in {owner} and also in {other}, on line {reader.line_of(other_find())}"
                error = reader.error(word, "repeated-card", message)
            seen |= cards
            earlier.append((owner, cards, find))
        if error:
            raise error
        return seen


def words_of(reader: Reader, node: Node, pattern: re.Pattern[str] = WORD, what: str = "cards") -> list[Word]:
    """The words of a list of cards or plays. A list within it is a trick, or a suit of a hand."""
    if isinstance(node, Scalar):
        words = list(islice(node.words(pattern), MOST_WORDS + 1))
    elif isinstance(node, Sequence):
        words = [word for item in node.items[: MOST_WORDS + 1] for word in words_of(reader, item, pattern, what)]
    else:
        raise wrong_shape(reader, node, what)
    if len(words) > MOST_WORDS or (isinstance(node, Sequence) and len(node.items) > MOST_WORDS):
        raise reader.error(node, "card-count", "there are more cards here than the deck holds")
    return words
