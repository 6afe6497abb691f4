"""Which language a command speaks."""

import locale
import os
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from itertools import pairwise, takewhile

import click

from tallyhand.cli.output import terminal
from tallyhand.library.language import LANGUAGES, language_named
from tallyhand.rules.wording import either, msg

_CLICKS_MODULES = "core", "decorators", "exceptions", "formatting", "parser", "types"

lang_option = click.option(
    "--lang",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    expose_value=False,
    help=msg("The language; TALLYHAND_LANG sets it for good."),
)


def choose_language(arguments: Sequence[str]) -> None:
    """This comes before click reads the arguments, so that its help and its errors are in that language too."""
    words = takewhile("--".__ne__, (part for each in arguments for part in re.split("(?<=^--lang)=", each)))
    typed = [value for flag, value in pairwise(words) if flag == "--lang"]
    standing = os.environ.get("TALLYHAND_LANG", "")
    asked = _code_in(typed[-1] if typed else standing)
    code = asked or (_of_the_system() if sys.stdout.isatty() and sys.stderr.isatty() else "")
    terminal.speak(language_named(code if code in LANGUAGES else "en"), is_asked=bool(asked))
    for name in _CLICKS_MODULES:  # gettext would look for compiled files, by the environment alone
        vars(import_module(f"click.{name}")).update(_=_clicks, ngettext=_clicks_for_a_count)
    if not typed and asked and asked not in LANGUAGES:
        languages = either(LANGUAGES)
        raise click.UsageError(
            msg("TALLYHAND_LANG is {name!r}, and can be {languages}", name=standing, languages=languages)
        )


def _clicks(text: str) -> str:
    return terminal.language.template((text,))


def _clicks_for_a_count(one: str, many: str, count: int) -> str:
    return terminal.language.template((one, many), count)


def _code_in(name: str) -> str:
    """`ru` of `ru_RU.UTF-8`."""
    return re.split("[_.@-]", name.strip().lower())[0]


def _of_the_system() -> str:
    named = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if sys.platform == "win32" and not named:
        from ctypes import windll

        named = locale.windows_locale.get(windll.kernel32.GetUserDefaultUILanguage(), "")
    wishes = [] if _code_in(named) in ("c", "posix") else [*os.environ.get("LANGUAGE", "").split(":"), named]
    return next((code for code in map(_code_in, wishes) if code in LANGUAGES), "")
