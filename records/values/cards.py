"""Cards as people spell them: `7D 10H`, `sette di coppe`, or suit by suit as in `♠A ♣KJ10`."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import islice, repeat
from operator import attrgetter
from typing import NamedTuple, TypeAlias

from tallyhand.records.spelling import compact, keyword, quoted
from tallyhand.records.text.nodes import Mapping, Node, Scalar, Sequence, Word
from tallyhand.records.values.forms import Annotated, Form
from tallyhand.records.values.kinds import NOTHING, N, Schema, read_each, wrong_shape
from tallyhand.records.values.reader import Reader, ReportedError
from tallyhand.rules.cards import Card, Cards, cards_in, set_of
from tallyhand.rules.wording import joined, msg

SUIT_SIGNS = {"♠": "S", "♤": "S", "♣": "C", "♧": "C", "♦": "D", "♢": "D", "♥": "H", "♡": "H"}


def _table(spellings: dict[str, str]) -> dict[str, str]:
    return {word: meant for meant, words in spellings.items() for word in words.upper().split()}


SUIT_WORDS = _table(
    {
        "♠": "spades spade spada picche",
        "П": "пика пики пик",
        "♣": "clubs club bastoni bastone fiori",
        "Т": "трефа трефы треф крести крестей",
        "♦": "diamonds diamond denari denaro ori oro quadri",
        "Б": "бубна бубны бубен бубён бубей буби",
        "♥": "hearts heart coppe coppa cuori",
        "Ч": "черва червы черви червей черв",
    }
)
_RANK_WORDS = _table(
    {"A": "ace asso", "K": "king re", "Q": "queen cavallo", "J": "jack fante"}
    | {"Т": "туз", "К": "король", "Д": "дама", "В": "валет"}
    | {"2": "due", "3": "tre", "4": "quattro", "5": "cinque", "6": "sei", "7": "sette", "8": "otto", "9": "nove"}
    | {"10": "dieci"}
)
_OWN_NAMES = {"SETTEBELLO": ("7", "♦"), "REBELLO": ("K", "♦")}

SUIT_WORD = f"(?i:{'|'.join(sorted(SUIT_WORDS, key=len, reverse=True))})"
"""A pattern, as is the next."""
IN_WORDS = rf"\w{{1,8}}\s+(?:(?i:di|of)\s+)?(?:{SUIT_WORD}|(?i:bello))(?!\w)"

_RANK_AND_SUIT = rf"(\w{{1,2}}?|{'|'.join(_RANK_WORDS)})(?:DI|OF)?({'|'.join(SUIT_WORDS)})"

MOST_WORDS = 64
DIVIDERS = ",;/|"

_SIGNS = "".join(SUIT_SIGNS)
_SUIT = rf"[{_SIGNS}]|(?<![^\W\d])(?:{SUIT_WORD}(?![^\W\d])|[^\W\d](?=\s*:))"
_FILLER = rf"\s{DIVIDERS}:.\-‐-―“”\ufe0e\ufe0f"
_RANK = "[0-9AKQJTXFCRBАКДВТХ]"
# Among cards that go suit by suit, ranks that stand before their suit would be given to the suit before them.
_SUIT_LAST = "|".join(
    (
        rf"(?<![^\s{DIVIDERS}])(?:\w{{1,16}}[{_SIGNS}][\ufe0e\ufe0f]?|(?:\d\d?|[ТКДВА])т)(?![^\s{DIVIDERS}])",
        rf"(?<!\w)(?i:{_RANK}{{1,16}} ?(?:di )?{SUIT_WORD}(?!\w| *[:\-‐-―]| +{_RANK}+(?!\w)))",
    )
)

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
_TWO_SCRIPTS = "T[А-Я]|[А-Я]T|Т[SCDH]|[SCDH]Т"


def _rank_and_suit(word: str) -> tuple[str, str] | None:
    """Of a card in words, in capitals and with no spaces. The rank is left as it is if it is no word."""
    if word in _OWN_NAMES:
        return _OWN_NAMES[word]
    match = compiled(_RANK_AND_SUIT).fullmatch(word)
    return match and (_RANK_WORDS.get(match[1], match[1]), SUIT_WORDS[match[2]])


class _InSuit(Word):
    """A rank that stands under the name of its suit."""

    __slots__ = ("suit",)
    suit: str


class _Doubtful(Word):
    """Among cards that go suit by suit, an `x` or a card that has its suit last."""

    __slots__ = ()


def _card_words(text: Scalar, is_card: Callable[[str], object]) -> list[Word]:
    """One more than there can be, at most."""
    words = list(islice(text.words(compiled(rf"{IN_WORDS}|[^\s{DIVIDERS}]+")), MOST_WORDS + 1))
    if all(is_card(word.text) for word in words) or not compiled(rf"[\s“]*(?:{_SUIT})").match(text.text):
        return words
    return list(islice(_ranks_in(text, ""), MOST_WORDS + 1))


def _ranks_in(text: Scalar, suit: str) -> Iterator[Word]:
    """Each with the last suit that was named before it. A void is a dash, or nothing."""
    pattern = rf"(?P<suit>{_SUIT})|(?P<doubtful>{_SUIT_LAST}|[xх])|10|[^{_FILLER}]"
    for match in compiled(pattern).finditer(text.text):
        if match["suit"]:
            suit = _suit_named(match["suit"])
        elif match["doubtful"]:
            yield _Doubtful(match[0], text, match.start())
        else:
            rank = _InSuit(match[0], text, match.start())
            rank.suit = suit
            yield rank


def _suit_named(text: str) -> str:
    word = compact(text[:20])
    return SUIT_WORDS.get(word, word)


@cache
def compiled(text: str) -> re.Pattern[str]:
    """Only a record with such spellings pays for compiling them."""
    return re.compile(text)


class Style(NamedTuple):
    """A card's rank and suit as they were typed, in capitals."""

    rank: str
    suit: str
    rank_first: bool

    @property
    def may_be_a_donna(self) -> bool:
        """`DF`, `DR` and `DA` cannot be, since their second letter is no suit."""
        return self == ("C", "D", False)


def _texts(reader: Reader, node: Node, suit: str = "") -> Iterator[str]:
    """Those that may hold cards: no names, and nothing from free text."""
    if isinstance(node, Mapping):
        for key, value in node.pairs:
            if isinstance(key, Scalar) and not _is_free(reader, key.text):
                is_a_suit = reader.seat_of(key.text) is None and len(_suit_named(key.text)) == 1
                yield from _texts(reader, value, "♠" if is_a_suit else "")
    elif isinstance(node, Sequence):
        for item in node.items:
            yield from _texts(reader, item, suit)
    else:
        parts = [part for part in node.text.split(",", MOST_WORDS) if reader.seat_of(part) is None]
        yield suit + re.sub("[+xX×хХ]", " ", ",".join(parts))


def _is_free(reader: Reader, key: str) -> bool:
    name = keyword(key)
    return (name in Annotated.keys or name.startswith("x-")) and reader.seat_of(key) is None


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
        if compiled(_TWO_SCRIPTS).fullmatch(word):
            return None
        in_words = _rank_and_suit(word) if len(word) > 3 else None
        return self._known(*in_words or (word[:-1], word[-1:]), True) or self._known(word[1:], word[:1], False)

    def _known(self, rank: str, suit: str, rank_first: bool) -> Style | None:
        return Style(rank, suit, rank_first) if rank in self._ranks and suit in self._suits else None

    def _style_of_word(self, word: Scalar, latin_b: bool = False) -> Style | None:
        """A Latin B looks like the Cyrillic jack."""
        text = word.text.upper().replace("B", "В") if latin_b and "B" not in self._suits else word.text
        return self._known(compact(text), word.suit, True) if isinstance(word, _InSuit) else self.style_of(text)

    def _card_in(self, style: Style) -> Card:
        return self.own[self._ranks[style.rank] + self._suits[style.suit]]

    def read_card(self, reader: Reader, word: Scalar) -> Card:
        if word.text in self.own:
            return self.own[word.text]
        style = self._style_of_word(word)
        if doubt := self._doubt(reader, word, style):
            raise reader.error(word, "ambiguous-value", doubt)
        if style:
            return self._card_in(style)
        style = self._style_of_word(word, latin_b=True)
        if style and (style.suit in CYRILLIC_SUITS or self._cyrillic_card(reader)):
            return self._card_in(style)
        if isinstance(word, _InSuit):
            raise self._no_card_of_a_suit(reader, word)
        spelt = compact(word.text[:30])
        advice, lacking = self._advice(spelt)
        if len(spelt) <= 3 and re.search("[СНЅ]", spelt):
            advice = joined("; ", (msg("it has a Cyrillic letter that looks like a Latin one"), advice))
        raise reader.error(
            word, "unknown-card", msg("{word} is not a card; {advice}", word=quoted(word.text), advice=advice), lacking
        )

    def _no_card_of_a_suit(self, reader: Reader, word: _InSuit) -> ReportedError:
        if word.suit in self._suits:
            wrong, fact = (
                word.text,
                msg("in these cards, written suit by suit, {word} is not a rank", word=quoted(word.text)),
            )
        else:
            wrong, fact = (
                word.suit,
                msg("in these cards, written suit by suit, {word} is not a suit", word=quoted(word.suit)),
            )
        advice, lacking = self._advice(compact(wrong))
        return reader.error(word, "unknown-card", joined("; ", (fact, advice)), lacking)

    def _doubt(self, reader: Reader, word: Scalar, style: Style | None) -> str | None:
        """Why a word could mean two cards. That may depend on how the rest of its deal is written."""
        typed = quoted(word.text)
        if isinstance(word, _Doubtful):
            if word.text in ("x", "х"):
                return msg("{word} may be the ten, or any small card; write 10 or X for the ten", word=typed)
            return msg(
                "{word} has its suit last, among cards that have theirs first; write the whole hand in one way",
                word=typed,
            )
        if style is None:
            if compiled(_TWO_SCRIPTS).fullmatch(compact(word.text[:30])):
                return msg(
                    "{word} mixes Latin and Cyrillic letters: T is a ten in one and an ace in the other", word=typed
                )
        elif style.rank == "T":
            if style.suit.isalpha() and not style.suit.isascii():
                return msg(
                    "{word} has a Latin T and a Russian suit: write 10 for the ten, or A for the ace", word=typed
                )
            if cyrillic := self._cyrillic_card(reader):
                return msg(
                    "{word} has a Latin T, in a deal with Cyrillic ranks such as {other}: "
                    "write 10 for the ten, or A for the ace",
                    word=typed,
                    other=quoted(cyrillic),
                )
        elif style.may_be_a_donna and ("rank first" in (others := self._styles(reader)) or "suit first" not in others):
            return msg(
                "{word} may be the cavallo di denari (write CD) or a donna di coppe, "
                "which is 8 in some places (FC) and 9 in others (CC)",
                word=typed,
            )
        return None

    def _cyrillic_card(self, reader: Reader) -> str | None:
        """One with a Cyrillic rank, if the deal in hand has any."""
        text = reader.record.text
        is_latin = not reader.record.root and text.isascii() and "\\u" not in text
        return None if is_latin else self._styles(reader).get("cyrillic")

    def _styles(self, reader: Reader) -> dict[str, str]:
        """A card in each style that the deal in hand has, under whichever key."""
        if reader.deal is None:
            return {}
        if reader.deal not in reader.spellings:
            found = reader.spellings[reader.deal] = {}
            for text in dict.fromkeys(_texts(reader, reader.deal)):
                for word in _card_words(Scalar(text), self.style_of):
                    if (style := self._style_of_word(word)) and not style.may_be_a_donna:
                        if not style.rank.isascii():
                            found.setdefault("cyrillic", word.text)
                        if style.rank != style.suit:
                            found.setdefault("rank first" if style.rank_first else "suit first", word.text)
        return reader.spellings[reader.deal]

    def words(self, reader: Reader, node: Node) -> list[Word]:
        """One for each card of a text, a list of texts, or a mapping from suits to ranks."""
        return _at_most_a_deck(reader, node, self._each_word(reader, node))

    def _each_word(self, reader: Reader, node: Node, suit: str = "") -> Iterator[Word]:
        if isinstance(node, Sequence):
            for item in node.items:
                yield from self._each_word(reader, item, suit)
        elif isinstance(node, Scalar):
            if not (suit and node.text in NOTHING):
                yield from _ranks_in(node, suit) if suit else _card_words(node, self.style_of)
        else:
            for name, ranks in node.pairs:
                if suit or not isinstance(name, Scalar) or _suit_named(name.text) not in self._suits:
                    raise wrong_shape(reader, node, msg("cards"))
                yield from self._each_word(reader, ranks, _suit_named(name.text))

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
            message = msg("{card} is given twice", card=self.names[cards[place]])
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
                if reader.record.root:
                    message = msg("{card} is in {place} and also in {other}", card=name, place=owner, other=other)
                else:
                    line = reader.line_of(other_find())
                    message = msg(
                        "{card} is in {place} and also in {other}, on line {line}",
                        card=name,
                        place=owner,
                        other=other,
                        line=line,
                    )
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


def _at_most_a_deck(reader: Reader, node: Node, each_word: Iterator[N]) -> list[N]:
    if not isinstance(node, Sequence) or len(node.items) <= MOST_WORDS:
        words = list(islice(each_word, MOST_WORDS + 1))
        if len(words) <= MOST_WORDS:
            return words
    raise reader.error(node, "card-count", msg("there are more cards here than the deck holds"))


def plays_schemas(play: type[Form]) -> tuple[Schema, Schema]:
    items = [{"type": "string"}, play.schema(required=["card"])]
    nested = {"type": "array", "items": {"anyOf": items}}
    return {"type": "string"}, {"type": "array", "items": {"anyOf": [*items, nested]}}


def nodes_of_plays(reader: Reader, node: Node, words_of: Callable[[Reader, Node], list[Word]]) -> list[Word | Mapping]:
    """One for each play, in words or as the mapping that a program logs. A list within is a trick or a round."""
    return _at_most_a_deck(reader, node, _each_play(reader, node, words_of))


def _each_play(reader: Reader, node: Node, words_of: Callable[[Reader, Node], list[Word]]) -> Iterator[Word | Mapping]:
    if isinstance(node, Sequence):
        for item in node.items:
            yield from _each_play(reader, item, words_of)
    elif isinstance(node, Mapping):
        yield node
    else:
        yield from words_of(reader, node)
