"""`--same`, and the warning for names that may be one person."""

import re
import sys
from typing import TYPE_CHECKING, NamedTuple

import click

from tallyhand.cli.output import terminal
from tallyhand.records.values.spelling import nearest

if TYPE_CHECKING:
    from tallyhand.library.season.names import Names, Spelling

_EQUALS, _COMMA, _ESCAPED = re.compile(r"(?<!\\)="), re.compile(r"(?<!\\),"), re.compile(r"\\([=,])")


class Same(NamedTuple):
    chains: list[list[str]]
    """Each is the names of one person."""
    cut: list[str]
    """What was read as the end of one join and the start of the next, and might be one name with a comma."""


def _names_in(text: str) -> list[str]:
    return [_ESCAPED.sub(r"\1", name).strip() for name in _EQUALS.split(text)]


def _read(_context: click.Context, _parameter: click.Parameter, texts: tuple[str, ...]) -> Same:
    same = Same([], [])
    for text in texts:
        chains = list(map(_names_in, _COMMA.split(text)))
        if all(len(chain) > 1 for chain in chains):
            same.cut.extend(name for name in _names_in(text) if not any(name in chain for chain in chains))
        else:
            chains = [_names_in(text)]
        if any(len(chain) < 2 or not all(chain) for chain in chains):
            raise click.BadParameter(rf"'{terminal.inert(text)}' is not NAME=NAME; a sign within a name is written \=")
        same.chains.extend(chains)
    return same


same_option = click.option(
    "--same", metavar="A=B", multiple=True, callback=_read, help="Count two names as one person, shown as A."
)


def warn(text: str) -> None:
    terminal.err(f"{terminal.styled('warning', 'yellow', True, sys.stderr)}: {terminal.inert(text)}")


def check_names(names: "Names", same: Same) -> None:
    """To be called after the last record, and before any figure is shown."""
    if name := next(filter(names.exists, same.cut), None):
        message = (
            rf"--same may be a list of joins, or name '{name}'; give a --same for each join, or write the comma \,"
        )
        raise click.UsageError(terminal.inert(message))
    if links := names.missing_links:
        message = f"--same joins names through '{links[0]}', who is in no game; give a --same A=B for each two"
        raise click.UsageError(terminal.inert(message))
    for name in names.unknown:
        meant = nearest(name, names.known)
        warn(f"--same names '{name}', who is in none of these games" + (f"; did you mean '{meant}'?" if meant else ""))
    for one, other in names.doubts():
        warn(
            f"{_described(one)} and {_described(other)} may be one person, and are counted as two; "
            f"--same {_as_typed(one.name, other.name)} joins them"
        )


def _described(spelling: "Spelling") -> str:
    from tallyhand.cli.pages.totals import with_strays

    strays = with_strays(spelling.name)
    return f"'{spelling.name}' ({strays and f'{strays}, '}in {spelling.where})"


def _as_typed(*names: str) -> str:
    from shlex import quote

    value = "=".join(name.replace("=", r"\=") for name in names)
    return value if re.fullmatch(r"[\w=.-]+", value) else quote(value)
