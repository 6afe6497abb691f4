"""The words of a Scopone record: cards in either notation, and plays."""

import re
from functools import lru_cache, partial
from itertools import islice

from tallyhand.records.spelling import quoted
from tallyhand.records.text.nodes import Lines, Node, Scalar, Sequence, Word
from tallyhand.records.values.cards import (
    BY_SUITS,
    CARD_LIST,
    CYRILLIC_RANKS,
    DIVIDERS,
    IN_WORDS,
    MOST_WORDS,
    SUIT_SIGNS,
    SUITS,
    TENS,
    Advice,
    Deck,
    compiled,
    words_of,
)
from tallyhand.records.values.kinds import Writer, kind, read_each, read_plays
from tallyhand.records.values.reader import Reader
from tallyhand.rules.cards import Card, Cards, cards_in, set_of
from tallyhand.rules.scopone.deck import ITALIAN, RANKS, STANDARD, WrittenPlay, notated
from tallyhand.rules.wording import msg

_PLAY = re.compile(rf"[^{DIVIDERS}\s][^{DIVIDERS}\n]*")
_TAKES = "xX×хХ"
DASHES = ("-", "–", "—")
"""In place of the cards taken, they say that there were none."""
_PLAY_WORD = rf"[{_TAKES}]|{IN_WORDS}|[^\s+{_TAKES}]+"

_RANKS = {rank: rank for rank in RANKS} | {"1": "A", "8": "J", "9": "Q", "10": "K"} | dict.fromkeys(TENS, "K")
_RANKS |= CYRILLIC_RANKS
_ITALIAN_COURTS = {"J": "F", "Q": "C", "K": "R"}
_ITALIAN_SUITS = {"D": "D", "H": "C", "S": "S", "C": "B"}


def _standard_advice(word: str) -> Advice:
    if re.search("[BFR]|^C[DCS]$", word) and len(word) <= 3:
        advice = msg("for denari, coppe, spade and bastoni, add 'notation: italian' to the record")
        return Advice(advice, lacking="notation")
    return Advice(msg("ranks are A 2 3 4 5 6 7 J Q K and suits D H S C, as in 7D"))


def _italian_advice(word: str) -> Advice:
    if re.fullmatch("D[DSB♠♣♦♥]|DONNA.*", word):
        return Advice(msg("a donna is 8 in some places and 9 in others: write F for the 8, or C for the 9"))
    return Advice(msg("with 'notation: italian' ranks are A 2 3 4 5 6 7 F C R and suits D C S B"))


DECKS = {
    "standard": Deck(STANDARD, _RANKS, SUITS, _standard_advice),
    "italian": Deck(
        ITALIAN,
        {typed: _ITALIAN_COURTS.get(rank, rank) for typed, rank in _RANKS.items()} | {rank: rank for rank in "FCR"},
        {suit: suit for suit in "DCSB"} | {sign: _ITALIAN_SUITS[suit] for sign, suit in SUIT_SIGNS.items()},
        _italian_advice,
    ),
}


def deck_of(reader: Reader) -> Deck:
    return DECKS[reader.notation]


@kind(*CARD_LIST, BY_SUITS)
def cards(reader: Reader, node: Node) -> Cards:
    return deck_of(reader).read_set(reader, node)


@kind(*CARD_LIST)
def plays(reader: Reader, node: Node) -> list[WrittenPlay]:
    items = node.items if isinstance(node, Sequence) else [node]
    texts = [item.text for item in items if isinstance(item, Scalar)]
    if len(texts) == len(items):
        found = list(map(_TIDY_PLAYS[reader.notation], ", ".join(texts).split(", ", MOST_WORDS)))
        if all(found):
            return found  # type: ignore[return-value]
    return read_plays(reader, play_words(reader, node), read_play)


@cards.writes
def _write_cards(writer: Writer, held: Cards) -> Node:
    return DECKS[writer.notation].write(reversed(cards_in(held)))


@plays.writes
def _write_plays(writer: Writer, made: list[WrittenPlay]) -> Node:
    names = DECKS[writer.notation].names
    texts = [f"{names[play[0]]} x -" if play[1] == 0 else notated(play, names) for play in made]
    return Lines([Scalar(", ".join(texts[start : start + 4])) for start in range(0, len(texts), 4)])


def play_words(reader: Reader, node: Node) -> list[Word]:
    """Each play of a list, where a comma, a slash or the end of a line always ends one."""
    return words_of(reader, node, _PLAY, msg("plays such as '7S x 7D, 5C'"))


def taken_word(reader: Reader, play: Word, card: Card) -> Word:
    """The word of one taken card, in a play that has been read."""
    taken = list(play.words(compiled(_PLAY_WORD)))[2:]
    return next(word for word in taken if deck_of(reader).card_read(word) == card)


def _tidy_play(own: dict[str, Card], text: str) -> WrittenPlay | None:
    """A play as programs write it. Anything else is None, and is read word by word."""
    played, x, taken = text.partition(" x ")
    if taken == "-" and played in own:
        return own[played], 0
    card, takes = own.get(played), [own.get(word, -1) for word in taken.split(" ", 40)] if x else []
    if card is None or -1 in takes or len(set(takes)) < len(takes):
        return None
    return card, set_of(takes) or None


_TIDY_PLAYS = {notation: lru_cache(maxsize=4096)(partial(_tidy_play, deck.own)) for notation, deck in DECKS.items()}
"""A cache for each notation, since a lone string is the quickest key."""


def read_play(reader: Reader, play: Word) -> WrittenPlay:
    words = list(islice(play.words(compiled(_PLAY_WORD)), 42))
    marks = [place for place, word in enumerate(words) if word.text in _TAKES]
    if not words or len(words) == 2 or marks != ([1] if len(words) > 1 else []):
        message = msg(
            "{word} is not a play; write '5C', or '6H x 2S 4C' for a capture, with commas between plays",
            word=quoted(play.text),
        )
        raise reader.error(play, "bad-value", message)
    deck = deck_of(reader)
    if len(words) == 3 and words[2].text in DASHES:
        return deck.read_card(reader, words[0]), 0
    card, *takes = read_each(reader, [words[0], *words[2:]], deck.read_card)
    for place, taken in enumerate(takes):
        if taken in takes[:place]:
            raise reader.error(words[place + 2], "repeated-card", msg("{card} is taken twice", card=deck.names[taken]))
    return card, set_of(takes) or None
