"""No flag is dropped without a word: one that is empty, given twice, or of no use beside the others."""

from collections.abc import Sequence

import click
from click.core import ParameterSource

from tallyhand.cli.output import terminal

_LISTS = (
    "--pile",
    "--talon",
    "--tricks",
    "--sweeps",
    "--bots",
    "--conventions",
    "--cards",
    "--diamonds",
    "--primiera",
    "--napola",
    "--points",
    "--hand",
    "--auction",
    "--discard",
    "--whists",
    "--table",
    "--plays",
)
"""Given twice, these read as parts of one list, and the last part alone would give a wrong result."""


def vet(context: click.Context, arguments: Sequence[str]) -> None:
    """Look at a command's flags as they were typed, since click keeps only the last value of each."""
    options = [each for each in context.command.params if isinstance(each, click.Option) and not each.is_flag]
    collector = click.Command(None, params=[_collecting(option) for option in options], add_help_option=False)
    given = collector.make_context(None, list(arguments), resilient_parsing=True, ignore_unknown_options=True).params
    for option in options:
        flag, values = option.opts[0], list(given.get(str(option.name)) or ())
        if any(not value.replace(",", "").strip() for value in values):
            context.fail(f"{flag} is given an empty value")
        if len(set(values)) > 1 and not option.multiple:
            if flag in _LISTS:
                context.fail(f"{flag} is given more than once; give it once, with the whole list")
            note_repeated(flag, values[-1])


def _collecting(option: click.Option) -> click.Option:
    names = [str(option.name), *option.opts]
    if isinstance(option.flag_value, str):
        return click.Option(names, multiple=True, is_flag=False, flag_value=option.flag_value)
    return click.Option(names, multiple=True)


def note_repeated(flag: str, last: str) -> None:
    terminal.note(f"{flag} is given more than once; only the last, {last!r}, counts")


def note_unused(*flags: str, when: str) -> None:
    """For each of these flags that was given. `when` ends the sentence '--flag has no effect ...'."""
    context = click.get_current_context()
    for parameter in context.command.params:
        flag = parameter.opts[0]
        if flag in flags and context.get_parameter_source(str(parameter.name)) is ParameterSource.COMMANDLINE:
            terminal.note(f"{flag} has no effect {when}")


def note_unused_in_writing(flag: str, file: str | None) -> None:
    """For a flag that writes a file, or with `-` takes the place of the usual output."""
    if file is None:
        note_unused("--force", when=f"without {flag}")
    elif file == "-":
        note_unused("--force", "--format", "--bom", "--total", when=f"with '{flag} -'")
