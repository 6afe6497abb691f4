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
_RANK = "[0-9AKQJTXFCRBАКДВТХ]"
# Among cards that go suit by suit, ranks that stand before their suit would be given to the suit before them.
_SUIT_LAST = "|".join(
    (
        rf"(?<![^\s{DIVIDERS}])(?:\w{{1,16}}[{_SIGNS}][\ufe0e\ufe0f]?|(?:\d\d?|[ТКДВА])т)(?![^\s{DIVIDERS}])",
        rf"(?<!\w)(?i:{_RANK}{{1,16}} ?(?:di )?{SUIT_WORD}(?!\w| *[:\-‐-―]| +{_RANK}+(?!\w)))",
    )
)
_DOUBTS = {
    "suit_last": "has its suit last, among cards that have theirs first; write the whole hand in one way",
    "small": "may be the ten, or any small card; write 10 or X for the ten",
}


class InSuit(Word):
    """A rank that stands under the name of its suit."""

    __slots__ = ("suit",)
    suit: str


class Doubtful(Word):
    """Among cards that go suit by suit, something that could mean two things."""

    __slots__ = ("doubt",)
    doubt: str


def card_words(text: Scalar, is_card: Callable[[str], object]) -> list[Word]:
    """One more than there can be, at most."""
    words = list(islice(text.words(compiled(rf"{IN_WORDS}|[^\s{DIVIDERS}]+")), MOST_WORDS + 1))
    if all(is_card(word.text) for word in words) or not compiled(rf"[\s“]*(?:{_SUIT})").match(text.text):
        return words
    return list(islice(ranks_in(text, ""), MOST_WORDS + 1))


def ranks_in(text: Scalar, suit: str) -> Iterator[Word]:
    """Each with the last suit that was named before it. A void is a dash, or nothing."""
    pattern = rf"(?P<suit>{_SUIT})|(?P<suit_last>{_SUIT_LAST})|(?P<small>[xх])|10|[^{_FILLER}]"
    for match in compiled(pattern).finditer(text.text):
        if match["suit"]:
            suit = suit_named(match["suit"])
        elif match.lastgroup:
            doubtful = Doubtful(match[0], text, match.start())
            doubtful.doubt = _DOUBTS[match.lastgroup]
            yield doubtful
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
