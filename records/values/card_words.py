"""A text of cards, divided into a word for each: `7D 10H`, `sette di coppe`, or suit by suit as in `♠A ♣KJ10`."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice

from tallyhand.records.text.nodes import Scalar, Word
from tallyhand.records.values.card_names import IN_WORDS, SUIT_SIGNS, SUIT_WORD, SUIT_WORDS
from tallyhand.records.values.spelling import compact

MOST_WORDS = 64
DIVIDERS = ",;/|"

_SIGNS = "".join(SUIT_SIGNS)
_SUIT = rf"[{_SIGNS}]|(?<![^\W\d])(?:{SUIT_WORD}(?![^\W\d])|[^\W\d](?=\s*:))"
_FILLER = rf"\s{DIVIDERS}:.\-‐-―“”\ufe0e\ufe0f"
# `7♥` or `Дт` is a card of its own wherever it stands, and must not lend its rank to the suit before it.
_WHOLE_CARD = rf"(?<![^\s{DIVIDERS}])(?:\w{{1,2}}[{_SIGNS}][\ufe0e\ufe0f]?|(?:\d\d?|[ТКДВА])т)(?![^\s{DIVIDERS}])"


class InSuit(Word):
    """A rank that stands under the name of its suit."""

    __slots__ = ("suit",)
    suit: str


def card_words(text: Scalar, is_card: Callable[[str], object]) -> list[Word]:
    """One more than there can be, at most."""
    words = list(islice(text.words(compiled(rf"{IN_WORDS}|[^\s{DIVIDERS}]+")), MOST_WORDS + 1))
    if all(is_card(word.text) for word in words) or not compiled(rf"[\s“]*(?:{_SUIT})").match(text.text):
        return words
    return list(islice(ranks_in(text, ""), MOST_WORDS + 1))


def ranks_in(text: Scalar, suit: str) -> Iterator[Word]:
    """Each with the last suit that was named before it. A void is a dash, or nothing."""
    for match in compiled(rf"(?P<card>{_WHOLE_CARD})|(?P<suit>{_SUIT})|10|[^{_FILLER}]").finditer(text.text):
        if match["suit"]:
            suit = suit_named(match["suit"])
        elif match["card"]:
            yield Word(match[0], text, match.start())
        else:
            rank = InSuit(match[0], text, match.start())
            rank.suit = suit
            yield rank


def suit_named(text: str) -> str:
    word = compact(text[:20])
    return SUIT_WORDS.get(word, word)


@cache
def compiled(text: str) -> re.Pattern[str]:
    """Only a record with such spellings pays for compiling them."""
    return re.compile(text)
