"""`--same`, and the warning for names that may be one person."""

import re
import sys
from typing import TYPE_CHECKING, TypeAlias

import click

from tallyhand.cli.origin import Origin
from tallyhand.cli.output import terminal
from tallyhand.records.values.spelling import nearest
from tallyhand.rules.wording import listed

if TYPE_CHECKING:
    from tallyhand.library.season.names import Names, Spelling

Same: TypeAlias = tuple[list[str], ...]


def _chains(_context: click.Context, _parameter: click.Parameter, texts: tuple[str, ...]) -> Same:
    chains = tuple([name.replace(r"\=", "=").strip() for name in re.split(r"(?<!\\)=", text)] for text in texts)
    for text, chain in zip(texts, chains, strict=True):
        if len(chain) < 2 or not all(chain):
            raise click.BadParameter(rf"'{terminal.inert(text)}' is not NAME=NAME; a sign within a name is written \=")
    return chains


same_option = click.option(
    "--same", metavar="A=B", multiple=True, callback=_chains, help="Count two names as one person, shown as A."
)


def meet(names: "Names", origin: Origin, tables: list[tuple[str, ...]]) -> None:
    """To be called for each record that counts, with its `tables_of`."""
    from tallyhand.library.season.names import TwoPeopleError

    try:
        names.meet(tables, str(origin))
    except TwoPeopleError as error:
        message = f"--same joins {listed(error.names)}, but they sat at one table in {origin}"
        raise click.UsageError(terminal.inert(message)) from None


def warn(text: str) -> None:
    terminal.err(f"{terminal.styled('warning', 'yellow', True, sys.stderr)}: {terminal.inert(text)}")


def warn_of_names(names: "Names") -> None:
    """To be called after the last record."""
    for name in names.unknown:
        meant = nearest(name, names.known)
        warn(f"--same names '{name}', who is in none of these games" + (f"; did you mean '{meant}'?" if meant else ""))
    for one, other in names.doubts():
        warn(
            f"{_described(one)} and {_described(other)} may be one person, and are counted as two; "
            f"--same {_as_typed(one.name, other.name)} joins them"
        )


def _described(spelling: "Spelling") -> str:
    from tallyhand.library.season.likeness import stray_letters

    strays = [f"a {alphabet} {letter}" for letter, alphabet in stray_letters(spelling.name)]
    if strays:
        return f"'{spelling.name}' (with {listed(strays)}, in {spelling.where})"
    return f"'{spelling.name}' (in {spelling.where})"


def _as_typed(*names: str) -> str:
    from shlex import quote

    value = "=".join(name.replace("=", r"\=") for name in names)
    return value if re.fullmatch(r"[\w=.-]+", value) else quote(value)
