"""`--conventions` and `--vary`, which choose the columns of `compare`."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any

import click
from click.shell_completion import CompletionItem

from tallyhand.cli.options import together, values_of
from tallyhand.cli.output import terminal
from tallyhand.records.rule_choice.presets import PRESETS, SWITCHES, switch_named
from tallyhand.records.rule_choice.variations import read_variations
from tallyhand.records.values.spelling import keyword

_COMMA = re.compile(r",(?![^\[(]*[\])])")
"""One that is not inside the brackets of a list."""


def _next_values(typed: str, values: tuple[str, ...]) -> list[str]:
    """What has been typed, with its last value completed to each that it does not hold yet."""
    earlier, comma, last = typed.rpartition(",")
    return [earlier + comma + value for value in values if value.startswith(last) and value not in earlier.split(",")]


def _complete_convention(_context: click.Context, _parameter: click.Parameter, typed: str) -> list[str]:
    return _next_values(typed, values_of("convention"))


def _complete_variation(_context: click.Context, _parameter: click.Parameter, typed: str) -> list[CompletionItem]:
    name, equals, rest = typed.partition("=")
    meanings = {"preset": "a whole set of rules"} | {each.name: each.meaning for each in SWITCHES.values()}
    matching = [name] if equals else [each for each in meanings if each.startswith(name)]
    if len(matching) == 1 and (values := tuple(PRESETS) if matching == ["preset"] else values_of(matching[0])):
        return [CompletionItem(f"{matching[0]}={each}") for each in _next_values(rest, values)]
    return [] if equals else [CompletionItem(f"{each}=", help=meanings[each]) for each in matching]


def _varied(text: str) -> tuple[str, list[str]]:
    name, _, values = text.partition("=")
    if not values.strip():
        return name, _every_value(name.strip())
    if "=" in values:
        raise click.UsageError(f"--vary takes one switch, not {text!r}; give --vary again for each")
    return name, _COMMA.split(values)


def _every_value(name: str) -> list[str]:
    if keyword(name) == "preset":
        raise click.UsageError(f"--vary takes {name}=A,B, with presets of one game: {', '.join(PRESETS)}")
    switch = SWITCHES[switch_named(name)]
    if switch.numbers:
        raise click.UsageError(f"--vary takes {name}=A,B, where each is {switch.allowed}")
    return list(values_of(switch.name))


def column_options(command: Callable[..., None]) -> Callable[..., None]:
    """The command gets them as one argument, `variations`."""

    @wraps(command)
    def with_variations(conventions: str | None, vary: tuple[str, ...], **others: Any) -> None:
        try:
            variations = read_variations(None if conventions is None else conventions.split(","), map(_varied, vary))
        except ValueError as error:
            raise click.UsageError(str(error)) from None
        for each in variations:
            is_list = each.switch in SWITCHES and SWITCHES[each.switch].is_list
            typed = [key.partition("=")[2] for key in each.values]
            if is_list and len(typed) > 1 and all(map(str.isdecimal, typed)):
                as_list = f"'{each.switch}=[{','.join(typed)}]'"
                terminal.note(f"each number is a column of its own; a list goes in brackets, as in {as_list}")
        command(variations=variations, **others)

    return together(
        click.option(
            "--conventions",
            metavar="A,B",
            shell_complete=_complete_convention,
            help="The whist conventions to compare; all five unless given.",
        ),
        click.option(
            "--vary",
            metavar="SWITCH=A,B",
            multiple=True,
            shell_complete=_complete_variation,
            help="Compare these values of a switch, or of 'preset'. Repeat it for every combination.",
        ),
    )(with_variations)
