"""Pages as HTML. Whatever a template shows is translated and escaped in one place."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from tallyhand.cli.output.page import Heading, Table
from tallyhand.cli.output.terminal import inert
from tallyhand.cli.output.text import width_of
from tallyhand.rules.wording import joined


@cache
def templates() -> Environment:
    """Those under `cli/`, of which `pages/blocks.html` shows a page's blocks."""
    environment = Environment(
        loader=PackageLoader("tallyhand.cli", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_inert,
    )
    environment.tests.update(
        heading=lambda block: isinstance(block, Heading),
        table=lambda block: isinstance(block, Table),
        long=has_a_long_word,
    )
    environment.globals.update(inert=inert, joined=joined)
    return environment


def has_a_long_word(text: str, letters: int = 10) -> bool:
    """Such a word may be broken, so that it pushes no figure off a phone. A date stays whole."""
    return any(width_of(word) > letters and any(map(str.isalpha, word)) for word in inert(text).split())


def _inert(value: object) -> object:
    """Escaping leaves alone the marks that would turn the rest of a line around."""
    return inert(value) if isinstance(value, str) and not isinstance(value, Markup) else value
