"""What a person reads is a whole sentence with arguments, so that it can be said again in another language.

gettext finds the sentences by the names `msg`, `msg_in` and `plural`. A message is its English text, and remembers how
it was made. Anything done to it as a string forgets that, so messages are put together only by the functions here.
"""

import errno
import os
from collections.abc import Iterable


class _Text(str):
    __slots__ = ()

    def __str__(self) -> str:
        return self  # so that it survives as the `str` of an exception


class Term(_Text):
    """Words of a record's notation, such as cards and contracts, which each language writes in its own way."""

    __slots__ = ()


class Numeral(_Text):
    """A number with a decimal point, where a language may have a comma."""

    __slots__ = ()


class Message(_Text):
    __slots__ = ("arguments", "forms")
    context: str | None = None
    forms: tuple[str, ...]
    """The template, and for a count its plural too."""
    arguments: dict[str, object]


class _MessageIn(Message):
    __slots__ = ("context",)


class Joined(_Text):
    __slots__ = ("parts", "separator")
    parts: tuple[str, ...]
    separator: str


def msg(template: str, /, **arguments: object) -> str:
    """`msg("{name} deals.", name=name)`."""
    message = Message(template.format_map(arguments))
    message.forms, message.arguments = (template,), arguments
    return message


def msg_in(context: str, template: str, /, **arguments: object) -> str:
    """For English that has another meaning elsewhere."""
    message = _MessageIn(template.format_map(arguments))
    message.context, message.forms, message.arguments = context, (template,), arguments
    return message


def borrowed(text: object) -> str:
    """What the system or a library says. It is translated if `library/locale/borrowed.py` lists it."""
    return msg(str(text).replace("{", "{{").replace("}", "}}"))


def cause_of(error: OSError) -> str:
    """Windows has words of its own, in its own language. They are kept only where the C library has none as exact."""
    if error.errno is None or error.errno == errno.EINVAL:
        return borrowed(error.strerror or error)
    return borrowed(os.strerror(error.errno))


def plural(one: str, many: str, n: object, /, **arguments: object) -> str:
    """`plural("{n} trick", "{n} tricks", tricks)`."""
    arguments["n"] = n
    message = Message((one if n == 1 else many).format_map(arguments))
    message.forms, message.arguments = (one, many), arguments
    return message


def joined(separator: str, parts: Iterable[str]) -> str:
    """Sentences or items that each stand alone. The separator has no words, and empty parts are left out."""
    kept = tuple(filter(None, parts))
    text = Joined(separator.join(kept))
    text.parts, text.separator = kept, separator
    return text


def sentence(clauses: Iterable[str]) -> str:
    """`a; b.`"""
    return msg("{clauses}.", clauses=joined("; ", clauses))


def remarked(text: str, remark: str | None) -> str:
    """`text (remark)`, if there is one."""
    return msg("{text} ({remark})", text=text, remark=remark) if remark else text


def listed(items: Iterable[str]) -> str:
    """`a`, `a and b`, `a, b and c`."""
    *others, last = list(items) or [msg("nobody")]
    return msg("{others} and {last}", others=joined(", ", others), last=last) if others else last


def either(items: Iterable[str]) -> str:
    """`a`, `a or b`, `a, b or c`."""
    *others, last = list(items) or [msg("nobody")]
    return msg("{others} or {last}", others=joined(", ", others), last=last) if others else last


def short_by(tricks: object) -> str:
    """A number of tricks down, which Russians say as a word: "без одной"."""
    return msg_in("tricks down", str(tricks))
