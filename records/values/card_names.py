"""Suits and ranks in words, in English, Italian and Russian. They lead to the signs and letters of the decks."""

import re
from functools import cache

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
    {
        "A": "ace asso",
        "K": "king re",
        "Q": "queen cavallo",
        "J": "jack fante",
        "Т": "туз",
        "К": "король",
        "Д": "дама",
        "В": "валет",
    }
    | dict(
        zip(
            map(str, range(2, 11)),
            ["due", "tre", "quattro", "cinque", "sei", "sette", "otto", "nove", "dieci"],
            strict=True,
        )
    )
)
_OWN_NAMES = {"SETTEBELLO": ("7", "♦"), "REBELLO": ("K", "♦")}

SUIT_WORD = f"(?i:{'|'.join(sorted(SUIT_WORDS, key=len, reverse=True))})"
"""A pattern, as is the next."""
IN_WORDS = rf"\w{{1,8}}\s+(?:(?i:di|of)\s+)?(?:{SUIT_WORD}|(?i:bello))(?!\w)"


def rank_and_suit(word: str) -> tuple[str, str] | None:
    """Of a card in words, in capitals and with no spaces. The rank is left as it is if it is no word."""
    if word in _OWN_NAMES:
        return _OWN_NAMES[word]
    match = _in_words().fullmatch(word)
    return match and (_RANK_WORDS.get(match[1], match[1]), SUIT_WORDS[match[2]])


@cache
def _in_words() -> re.Pattern[str]:
    return re.compile(rf"(\w{{1,2}}?|{'|'.join(_RANK_WORDS)})(?:DI|OF)?({'|'.join(SUIT_WORDS)})")
