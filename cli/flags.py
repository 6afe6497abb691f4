"""How a command takes its flags. None is dropped without a word: one that is empty, given twice, or of no use."""

import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any, TypeAlias

import click
from click.core import ParameterSource

from tallyhand.cli.language import lang_option
from tallyhand.cli.output import terminal
from tallyhand.rules.wording import borrowed, joined, msg

Decorator: TypeAlias = Callable[[Callable[..., None]], Callable[..., None]]

_LISTS = frozenset(
    {"--bots", "--conventions", "--tricks", "--talon", "--hand", "--auction", "--discard", "--whists", "--plays"}
    | {"--pile", "--cards", "--diamonds", "--primiera", "--napola", "--sweeps", "--points", "--table"}
)
"""Given twice, these read as parts of one list, and the last part alone would give a wrong result."""


class Helping(click.Command):
    """Its help is in the reader's language, with the flags in sections."""

    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        _write_paragraphs(self.help, formatter)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        _write_paragraphs(self.epilog, formatter)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str, list[tuple[str, str]]] = {}
        for option in self.get_params(ctx):
            if isinstance(option, click.Option) and (row := option.get_help_record(ctx)):
                meaning = terminal.language(str(option.help) if isinstance(option, _Option) else borrowed(option.help))
                sections.setdefault(getattr(option, "section", msg("Options")), []).append((row[0], meaning))
        for title, rows in sections.items():
            with formatter.section(terminal.language(title)):
                formatter.write_dl(rows)


def _write_paragraphs(text: str | None, formatter: click.HelpFormatter) -> None:
    formatter.write_paragraph()
    with formatter.indentation():
        formatter.write_text(terminal.language(text or ""))


class _Option(click.Option):
    def __init__(self, names: Sequence[str], **settings: Any) -> None:
        super().__init__(names, **settings)
        self.help = settings["help"]  # click would keep only the English


class _Command(Helping):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not ctx.resilient_parsing:
            self._vet(ctx, args)
        rest = super().parse_args(ctx, args)
        if sys.platform == "win32":
            self._expand_paths(ctx.params)
        return rest

    def _expand_paths(self, values: dict[str, Any]) -> None:
        """The shells of Windows leave this to the program. A file that is written is never picked by a pattern."""
        from tallyhand.library.shell import at_home, matching  # no other system needs it at the start

        for name in (str(each.name) for each in self.params if isinstance(each.type, click.Path)):
            if isinstance(given := values.get(name), tuple):
                values[name] = tuple(path for pattern in given for path in matching(at_home(pattern)))
            elif given:
                values[name] = at_home(given)

    def _vet(self, context: click.Context, arguments: Sequence[str]) -> None:
        """Look at the flags as they were typed, since click keeps only the last value of each."""
        options = [each for each in self.params if isinstance(each, click.Option) and not each.is_flag]
        collector = click.Command(None, params=[_collecting(option) for option in options], add_help_option=False)
        given = collector.make_context(None, list(arguments), resilient_parsing=True, ignore_unknown_options=True)
        for option in options:
            flag, values = option.opts[0], list(given.params.get(str(option.name)) or ())
            if any(not value.replace(",", "").strip() for value in values):
                context.fail(msg("{flag} is given an empty value", flag=flag))
            if len(set(values)) > 1 and not option.multiple:
                if flag in _LISTS:
                    context.fail(msg("{flag} is given more than once; give it once, with the whole list", flag=flag))
                note_repeated(flag, values[-1])


def command(about: str, *lines: str, **settings: Any) -> Callable[[Callable[..., None]], click.Command]:
    """A command, with its help and the `lines` of its examples."""
    make = click.command(cls=_Command, help=about, epilog=examples(*lines), context_settings=settings)
    return lambda function: lang_option(make(function))


def option(*names: str, **settings: Any) -> Decorator:
    return click.option(*names, cls=_Option, **settings)


def section(title: str, *options: Decorator) -> Decorator:
    """Put these options under a heading in the help; or with none, those below it that have no heading yet."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        below = len(getattr(command, "__click_params__", ())) if options else 0
        for each in reversed(options):
            command = each(command)
        for parameter in vars(command)["__click_params__"][below:]:
            vars(parameter).setdefault("section", title)
        return command

    return decorate


def between(low: int, high: int | None = None) -> Callable[[str], int]:
    """Unlike `click.IntRange` this type adds nothing to the help, where the option's own words say it better."""

    def integer(text: str) -> int:
        with suppress(ValueError):
            if low <= (number := int(text)) and (high is None or number <= high):
                return number
        if high is None:
            raise click.BadParameter(msg("{text!r} is not a whole number from {low}", text=text, low=low))
        raise click.BadParameter(
            msg("{text!r} is not a whole number from {low} to {high}", text=text, low=low, high=high)
        )

    return integer


def seed(text: str) -> int:
    with suppress(ValueError):
        return int(text)
    raise click.BadParameter(msg("{text!r} is not a whole number", text=text))


def examples(*lines: str) -> str:
    """The end of a command's help."""
    return joined("\n", ["\b", msg("Examples:"), *(f"  tallyhand {line}" for line in lines)])


def completing(words: Iterable[str]) -> Callable[[click.Context, click.Parameter, str], list[str]]:
    return lambda _context, _parameter, typed: [word for word in words if word.startswith(typed)]


def _collecting(option: click.Option) -> click.Option:
    names = [str(option.name), *option.opts]
    if isinstance(option.flag_value, str):
        return click.Option(names, multiple=True, is_flag=False, flag_value=option.flag_value)
    return click.Option(names, multiple=True)


def note_repeated(flag: str, last: str) -> None:
    terminal.note(msg("{flag} is given more than once; only the last, {last!r}, counts", flag=flag, last=last))


def given(*flags: str) -> list[str]:
    """Those of the flags that were typed."""
    context = click.get_current_context()
    typed = (
        each
        for each in context.command.params
        if context.get_parameter_source(str(each.name)) is ParameterSource.COMMANDLINE
    )
    return [each.opts[0] for each in typed if each.opts[0] in flags]


def note_unused(*flags: str, without: str = "", beside: str = "") -> None:
    for flag in given(*flags):
        if without:
            terminal.note(msg("{flag} has no effect without {other}", flag=flag, other=without))
        else:
            terminal.note(msg("{flag} has no effect with {other}", flag=flag, other=beside))


def note_unused_in_writing(flag: str, file: str | None) -> None:
    """For a flag that writes a file, or with `-` takes the place of the usual output."""
    if file is None:
        note_unused("--force", without=flag)
    elif file == "-":
        note_unused("--force", "--format", "--bom", "--total", beside=f"'{flag} -'")
