"""What two spellings of one name may share. Each likeness is a key to look up, so no two names are ever compared."""

import re
import unicodedata

from tallyhand.records.values.spelling import folded

# Each stands under a Latin letter that it, or its capital, cannot be told from.
_LOOK_ALIKES = str.maketrans("авеікмнорстухјѕьαβεζηικμνορτυχłøđı", "abeikmhopctyxjsbabezhikmnoptyxlodi")
_SOUNDS = str.maketrans(
    dict(zip("абвгдезиіклмнопрстуфыэ", "abvgdeziiklmnoprstufie", strict=True))
    | {"ж": "zh", "х": "h", "ц": "ts", "ч": "ch", "ш": "sh", "щ": "shch", "ю": "iu", "я": "ia", "ъ": "", "ь": ""}
)
_ROMANIZATIONS = (("kh", "h"), ("x", "ks"), ("y", "i"), ("j", "i"), ("ii", "i"))
_BETWEEN_WORDS = re.compile(r"[\s.,_\-\u2010-\u2015]+")
_APOSTROPHES = "'’ʼ`"


def likenesses(name: str) -> list[str]:
    """Keys for how it looks, for its words in any order, and for how it sounds in Latin letters."""
    words = _BETWEEN_WORDS.split(_bare(name))
    if not any(words):
        return []
    looks = [word.translate(_LOOK_ALIKES) for word in words]
    keys = [f"looks {''.join(looks)}", f"words {' '.join(sorted(filter(None, looks)))}"]
    return [*keys, f"sounds {_romanized(''.join(words))}"]


def stray_letters(name: str) -> list[tuple[str, str]]:
    """Each letter that is not of the alphabet of most of the name, with its own alphabet."""
    letters = [(letter, _alphabet(letter)) for letter in name if letter.isalpha()]
    alphabets = [alphabet for _, alphabet in letters]
    usual = max(dict.fromkeys(reversed(alphabets)), key=alphabets.count, default="")
    return [each for each in dict.fromkeys(letters) if each[1] != usual and each[1] in ("Latin", "Cyrillic", "Greek")]


def _alphabet(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0].capitalize()


def _bare(name: str) -> str:
    """Without case, accents, apostrophes and what cannot be seen."""
    signs = unicodedata.normalize("NFKD", folded(name))
    return "".join(sign for sign in signs if sign not in _APOSTROPHES and not _is_slight(sign))


def _is_slight(sign: str) -> bool:
    """The marks of other scripts than Europe's are vowels, and tell names apart."""
    return "\u0300" <= sign <= "\u036f" or unicodedata.category(sign) == "Cf"


def _romanized(text: str) -> str:
    text = text.translate(_SOUNDS)
    for one_way, other_way in _ROMANIZATIONS:
        text = text.replace(one_way, other_way)
    return text
