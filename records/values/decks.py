"""Cards as people spell them."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice, repeat
from operator import attrgetter
from typing import NamedTuple, TypeAlias

from tallyhand.records.text.nodes import Mapping, Node, Scalar, Sequence, Word
from tallyhand.records.values.card_names import SUIT_SIGNS, rank_and_suit
from tallyhand.records.values.card_styles import Style, cyrillic_card, refuse_if_ambiguous
from tallyhand.records.values.card_words import MOST_WORDS, Doubtful, InSuit, card_words, ranks_in, suit_named
from tallyhand.records.values.kinds import NOTHING, Schema, read_each, wrong_shape
from tallyhand.records.values.reader import Reader, ReportedError
from tallyhand.records.values.spelling import compact, quoted
from tallyhand.rules.cards import Card, Cards, cards_in, set_of

CYRILLIC_SUITS = {"П": "S", "Т": "C", "Б": "D", "Ч": "H"}
SUITS = {suit: suit for suit in "SCDH"} | SUIT_SIGNS | CYRILLIC_SUITS
CYRILLIC_RANKS = {"В": "J", "Д": "Q", "К": "K", "Т": "A", "А": "A"}
TENS = "TXХ"
CARD_LIST: tuple[Schema, ...] = {"type": "string"}, {"type": "array", "items": {"type": "string"}}
BY_SUITS: Schema = {"type": "object", "additionalProperties": {"type": ["string", "integer", "array", "null"]}}

Holding: TypeAlias = tuple[str, Cards, Callable[[], Node]]
"""A hand or a pile: whose it is, its cards, and a way to find its node."""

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
        word = compact(text.strip("“”")[:30])
        if _TWO_SCRIPTS.fullmatch(word):
            return None
        in_words = rank_and_suit(word) if len(word) > 3 else None
        return self._known(*in_words or (word[:-1], word[-1:]), True) or self._known(word[1:], word[:1], False)

    def _known(self, rank: str, suit: str, rank_first: bool) -> Style | None:
        return Style(rank, suit, rank_first) if rank in self._ranks and suit in self._suits else None

    def _style_of_word(self, word: Scalar, latin_b: bool = False) -> Style | None:
        """A Latin B looks like the Cyrillic jack."""
        text = word.text.upper().replace("B", "В") if latin_b and "B" not in self._suits else word.text
        return self._known(compact(text), word.suit, True) if isinstance(word, InSuit) else self.style_of(text)

    def _styles_in(self, text: Scalar) -> Iterator[tuple[str, Style]]:
        for word in card_words(text, self.style_of):
            if style := self._style_of_word(word):
                yield word.text, style

    def _card_in(self, style: Style) -> Card:
        return self.own[self._ranks[style.rank] + self._suits[style.suit]]

    def read_card(self, reader: Reader, word: Scalar) -> Card:
        if word.text in self.own:
            return self.own[word.text]
        if isinstance(word, Doubtful):
            raise reader.error(word, "ambiguous-value", f"{quoted(word.text)} {word.doubt}")
        if style := self._style_of_word(word):
            refuse_if_ambiguous(reader, word, style, self._styles_in)
            return self._card_in(style)
        style = self._style_of_word(word, latin_b=True)
        if style and (style.suit in CYRILLIC_SUITS or cyrillic_card(reader, self._styles_in)):
            return self._card_in(style)
        if isinstance(word, InSuit):
            raise self._no_card_of_a_suit(reader, word)
        spelt = compact(word.text[:30])
        if _TWO_SCRIPTS.fullmatch(spelt):
            message = f"{quoted(word.text)} mixes Latin and Cyrillic letters: T is a ten in one and an ace in the other"
            raise reader.error(word, "ambiguous-value", message)
        advice, lacking = self._advice(spelt)
        if len(spelt) <= 3 and re.search("[СНЅ]", spelt):
            advice = f"it has a Cyrillic letter that looks like a Latin one; {advice}"
        raise reader.error(word, "unknown-card", f"{quoted(word.text)} is not a card; {advice}", lacking)

    def _no_card_of_a_suit(self, reader: Reader, word: InSuit) -> ReportedError:
        what = f"{quoted(word.text)} is not a rank" if word.suit in self._suits else f"'{word.suit}' is not a suit"
        advice, lacking = self._advice(compact(word.text if word.suit in self._suits else word.suit))
        return reader.error(word, "unknown-card", f"in these cards, written suit by suit, {what}; {advice}", lacking)

    def words(self, reader: Reader, node: Node) -> list[Word]:
        """One for each card of a text, a list of texts, or a mapping from suits to ranks."""
        return _at_most_a_deck(reader, node, self._each_word(reader, node))

    def _each_word(self, reader: Reader, node: Node, suit: str = "") -> Iterator[Word]:
        if isinstance(node, Sequence):
            for item in node.items:
                yield from self._each_word(reader, item, suit)
        elif isinstance(node, Scalar):
            if not (suit and node.text in NOTHING):
                yield from ranks_in(node, suit) if suit else card_words(node, self.style_of)
        else:
            for name, ranks in node.pairs:
                if suit or not isinstance(name, Scalar) or suit_named(name.text) not in self._suits:
                    raise wrong_shape(reader, node, "cards")
                yield from self._each_word(reader, ranks, suit_named(name.text))

    def tidy_cards(self, node: Node) -> list[Card] | None:
        """None for anything but the deck's own names, divided by spaces."""
        try:
            text = " ".join(map(_text, node.items)) if isinstance(node, Sequence) else _text(node)
            return list(map(self.own.__getitem__, text.split(None, MOST_WORDS)))
        except (KeyError, AttributeError):
            return None

    def read_cards(self, reader: Reader, node: Node) -> list[Card]:
        cards = self.tidy_cards(node)
        return read_each(reader, self.words(reader, node), self.read_card) if cards is None else cards

    def read_distinct(self, reader: Reader, node: Node) -> list[Card]:
        cards = self.read_cards(reader, node)
        if len(set(cards)) < len(cards):
            place = next(place for place, card in enumerate(cards) if card in cards[:place])
            message = f"{self.names[cards[place]]} is given twice"
            raise reader.error(self.words(reader, node)[place], "repeated-card", message)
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
        found = ((word, self.card_read(word)) for word in self.words(reader, node))
        return next((word, self.names[card]) for word, card in found if card is not None and cards >> card & 1)

    def card_read(self, word: Word) -> Card | None:
        """Of a word that was read before, so that nothing about it is in doubt."""
        style = self._style_of_word(word, latin_b=True)
        return None if style is None else self._card_in(style)

    def dealt_once(self, reader: Reader, holdings: Iterable[Holding]) -> Cards:
        """All the cards of some hands or piles, of which no two may share one."""
        seen, error = 0, None
        earlier: list[Holding] = []
        for owner, cards, find in holdings:
            for card in cards_in(seen & cards):
                word, name = self.word_of(reader, find(), 1 << card)
                other, other_find = next((who, find) for who, held, find in earlier if held >> card & 1)
                where = "" if reader.record.is_built else f", on line {reader.line_of(other_find())}"
                message = f"{name} is in {owner} and also in {other}{where}"
                error = reader.error(word, "repeated-card", message)
            seen |= cards
            earlier.append((owner, cards, find))
        if error:
            raise error
        return seen


def words_of(reader: Reader, node: Node, pattern: re.Pattern[str], what: str) -> list[Word]:
    """The words of a list of plays. A list within it is a round."""
    if isinstance(node, Mapping):
        raise wrong_shape(reader, node, what)
    if isinstance(node, Scalar):
        return _at_most_a_deck(reader, node, node.words(pattern))
    return _at_most_a_deck(
        reader, node, (word for item in node.items for word in words_of(reader, item, pattern, what))
    )


def _at_most_a_deck(reader: Reader, node: Node, each_word: Iterator[Word]) -> list[Word]:
    if not isinstance(node, Sequence) or len(node.items) <= MOST_WORDS:
        words = list(islice(each_word, MOST_WORDS + 1))
        if len(words) <= MOST_WORDS:
            return words
    raise reader.error(node, "card-count", "there are more cards here than the deck holds")
