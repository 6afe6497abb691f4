"""Words as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Literal

_LONGEST_WORD = 1024
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufe0e\ufe0f"))
_JOINTS = re.compile(r"[\s_\-\u2010-\u2015]+")
_CURLY_QUOTES = {"“": "”", "‘": "’", "«": "»", "„": "“"}


def unquoted(text: str) -> str:
    """Without the spaces around it, or the curly quotes that a phone makes of plain ones."""
    text = text.strip()
    if text.isascii():
        return text
    return text[1:-1].strip() if text[:1] in _CURLY_QUOTES and text[2:].endswith(_CURLY_QUOTES[text[0]]) else text


def _normal(form: Literal["NFC", "NFKC"], text: str) -> str:
    """Normalizing a run of accents takes quadratic time, and so long a text is no name or keyword in any form."""
    return unicodedata.normalize(form, text) if len(text) <= _LONGEST_WORD else text


def folded(text: str) -> str:
    """What two spellings of one name share."""
    if text.isascii():
        return " ".join(text.lower().split())
    return " ".join(_normal("NFC", unquoted(text).casefold().translate(_INVISIBLE)).split())


def keyword(text: str) -> str:
    """In keys and keywords `_`, `-` and a space are the same, and so are full-width letters and plain ones."""
    if text.isascii() and text.isalpha():
        return text.lower()
    return _JOINTS.sub("-", _normal("NFKC", folded(text)))


def compact(text: str) -> str:
    """A card or a contract in capitals, with no spaces, full-width forms or emoji selectors."""
    return "".join(_normal("NFKC", folded(text)).upper().split())


def nearest(word: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    from difflib import get_close_matches  # only a record with a mistake pays for it

    return next(iter(get_close_matches(word[:60], list(known), 1, likeness)), None)


def quoted(text: str) -> str:
    """Text from a record, cut to a length that fits a message."""
    text = " ".join(text[:200].split())
    return f"'{text}'" if len(text) <= 40 else f"'{text[:37]}...'"
