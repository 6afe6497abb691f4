"""Messages in a player's language. The catalogues are the `.po` files in `locale/`, which are read as they stand."""

import gettext
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from functools import cache
from pathlib import Path
from string import Formatter
from typing import TYPE_CHECKING, Any

from tallyhand.records.problems import Problem, RecordError
from tallyhand.rules.wording import Joined, Message, Numeral, Term, either, msg

if TYPE_CHECKING:
    from babel.messages import Catalog

CATALOGUES = Path(__file__).with_name("locale")
LANGUAGES = ("en", *sorted(file.stem for file in CATALOGUES.glob("*.po")))
_TERMS = r"\b(10|[2-9AJQK])([SCDH]|NT)\b|[A-Za-z][a-z]+(?:-[a-z]+)*"
_SOME = 2
"""A fraction takes the form of this count: "2,5 виста"."""


class Language:
    """English, which needs no catalogue."""

    code = "en"

    def __call__(self, text: str) -> str:
        return str.__str__(text)

    def within(self, value: Any) -> Any:
        """A copy of JSON or of a row, with its sentences translated. Keys, codes, cards and figures stay."""
        if isinstance(value, Mapping):
            return {key: self.within(each) for key, each in value.items()}
        if isinstance(value, list | tuple):
            return [self.within(each) for each in value]
        return self(value) if _has_words(value) else value

    def template(self, forms: tuple[str, ...], count: Any = 1, context: str | None = None) -> str:
        """For a count, the `forms` are the English singular and plural."""
        return forms[-1] if count != 1 else forms[0]

    def of_problems(self, problems: list[Problem]) -> list[Problem]:
        return [each._replace(message=self(each.message)) for each in problems]

    def __reduce__(self) -> tuple[Any, ...]:
        return language_named, (self.code,)

    def in_english(self, word: str) -> str:
        """The term that is shown as this word, or else the word."""
        return word


class Translation(Language, Formatter):
    def __init__(self, catalogue: "Catalog") -> None:
        from babel.numbers import get_decimal_symbol, get_group_symbol

        self.code = str(catalogue.locale)
        self._texts = {
            (each.context, each.id[0] if each.pluralizable else each.id): each.string
            for each in catalogue
            if each.id and not each.fuzzy
        }
        self._form_for: Callable[[int], int] = gettext.c2py(catalogue.plural_expr)
        self._signs = str.maketrans({".": get_decimal_symbol(self.code), ",": get_group_symbol(self.code)})

    def __call__(self, text: str) -> str:
        if isinstance(text, Message):
            return self.vformat(self.template(text.forms, text.arguments.get("n"), text.context), (), text.arguments)
        if isinstance(text, Joined):
            return text.separator.join(map(self, text.parts))
        if isinstance(text, Term):
            return re.sub(_TERMS, self._term, text)
        return text.translate(self._signs) if isinstance(text, Numeral) else text

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, int | float | Fraction):
            return format(value, format_spec).translate(self._signs)
        return format(self(str(value)), format_spec)

    def in_english(self, word: str) -> str:
        terms = ((term, shown) for (context, term), shown in self._texts.items() if context == "term")
        return next((str(term) for term, shown in terms if str(shown).casefold() == word.casefold()), word)

    def template(self, forms: tuple[str, ...], count: Any = 1, context: str | None = None) -> str:
        text = self._texts.get((context, forms[0]))
        if text and len(forms) > 1:
            text = text[self._form_for(int(abs(count)) if count % 1 == 0 else _SOME)]
        return str(text or super().template(forms, count))

    def _term(self, match: re.Match[str]) -> str:
        parts = match.groups() if match[1] else [match[0]]
        return "".join(self.template((part,), context="term") for part in parts)


ENGLISH = Language()


@cache
def language_named(code: str) -> Language:
    if code not in LANGUAGES:
        raise ValueError(msg("{name!r} is not a language here: {languages}", name=code, languages=either(LANGUAGES)))
    if code == "en":
        return ENGLISH
    from babel.messages.pofile import read_po

    with (CATALOGUES / f"{code}.po").open("rb") as file:
        return Translation(read_po(file))


def translate(text: str, lang: str) -> str:
    """A message of the library's, such as that of an IllegalMoveError, in another language."""
    return language_named(lang)(str(text))


@contextmanager
def speaking(code: str) -> Iterator[Language]:
    """The errors that leave the block are in that language too."""
    language = language_named(code)
    try:
        yield language
    except RecordError as error:
        error.problems[:] = language.of_problems(error.problems)
        raise
    except ValueError as error:
        error.args = tuple(language.within(error.args))
        raise


def _has_words(value: object) -> bool:
    return isinstance(value, Message) or (isinstance(value, Joined) and any(map(_has_words, value.parts)))
