"""Options that several commands share."""

import os
from collections.abc import Callable, Sequence
from functools import cache, partial, wraps
from typing import Any

import click
from click.shell_completion import CompletionItem

from tallyhand.cli import flags
from tallyhand.cli.flags import section
from tallyhand.cli.inputs import LAST, club_rules_in
from tallyhand.cli.output import terminal
from tallyhand.cli.output.printer import CSV_WITH_BOM, FORMATS
from tallyhand.records.heading import GAMES
from tallyhand.records.problems import CODES
from tallyhand.records.rule_choice.overrides import Overrides, R
from tallyhand.records.rule_choice.presets import PRESETS, SWITCHES, read_overrides
from tallyhand.records.spelling import keyword, nearest
from tallyhand.records.terms import other_words
from tallyhand.rules.house_rules import GameRules
from tallyhand.rules.wording import joined, msg

RULES, INPUT, OUTPUT, SEARCH = msg("Rules"), msg("Input"), msg("Output"), msg("Search")
RULE_FLAGS = "--preset", "--rules", "--set", "--convention", "--target", "--stake"


def _deal_number(text: str) -> int:
    return LAST if keyword(text) == "last" else flags.between(1)(text)


def games_typed(context: click.Context) -> list[str]:
    """For completion: the game on the command line so far, or else both."""
    return [game for game in GAMES if game in (context.params.get("game"), *context.args)] or list(GAMES)


def refuse_other_game(overrides: Overrides, rules: GameRules) -> None:
    for flag in overrides.foreign_to(rules):
        raise click.UsageError(msg("{flag} is not a rule of {game}", flag=flag, game=rules.game))


def sound_rules(overrides: Overrides, start: R) -> R:
    """Those in force where there is no record to be judged."""
    refuse_other_game(overrides, start)
    if conflict := (rules := overrides.in_force(start)).conflict:
        raise click.UsageError(conflict)
    return rules


def known_code(text: str) -> str:
    if (code := keyword(text)) not in CODES:
        meant = nearest(code, CODES)
        advice = msg("did you mean '{meant}'?", meant=meant) if meant else msg("'tallyhand rules --explain' lists them")
        raise click.BadParameter(joined("; ", (msg("{text!r} is not a problem code", text=text), advice)))
    return code


def _complete_switch(_context: click.Context, _parameter: click.Parameter, typed: str) -> list[CompletionItem]:
    name, equals, _ = typed.partition("=")
    matching = [name] if equals else [each for each in SWITCHES if each.startswith(name)]
    # Once the switch is clear its values are offered, so that the shell puts no space after the sign.
    if len(matching) == 1 and (values := values_of(matching[0])):
        return [CompletionItem(item) for value in values if (item := f"{matching[0]}={value}").startswith(typed)]
    return [] if equals else [CompletionItem(f"{each}=", help=SWITCHES[each].meaning) for each in matching]


def values_of(name: str) -> tuple[str, ...]:
    switch = SWITCHES.get(name)
    return () if switch is None else ("true", "false") if switch.is_flag else switch.words


class _Game(click.Choice):  # type: ignore[type-arg]
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return super().convert(other_words(GAMES).get(keyword(value), value), param, ctx)


game_type = _Game(GAMES, case_sensitive=False)


def _known_encoding(_context: click.Context, _parameter: click.Parameter, name: str | None) -> str | None:
    try:
        b"\xff".decode(name or "ascii", "replace")
    except (LookupError, UnicodeError):
        raise click.BadParameter(
            msg("{name!r} is not a known text encoding; try cp1251, cp1252 or utf-16", name=name)
        ) from None
    return name


def _switch_and_setting(text: str) -> tuple[str, str]:
    name, equals, setting = text.partition("=")
    if equals:
        return name, setting
    from tallyhand.records.rule_choice.spoken import lone_rule  # it would slow the start of every command

    if rule := lone_rule(text):
        return rule
    raise click.UsageError(
        msg("--set takes SWITCH=VALUE, not {text!r}; 'tallyhand rules' lists the switches", text=text)
    )


def _note_overruled(overrides: Overrides, typed: Sequence[str]) -> None:
    last = {name: (value, text) for (name, value), text in zip(overrides.switches, typed, strict=True)}
    for name, (value, text) in last.items():
        if any(each == name and other != value for each, other in overrides.switches):
            flags.note_repeated(f"--set {name}", text)
        if name in ("convention", "target") and getattr(overrides, name) not in (None, value):
            terminal.note(msg("--{flag} takes the place of --set {setting}", flag=name, setting=text))


def _under_club_rules(file: str, typed: Overrides) -> Overrides:
    """The other flags go on top of the file."""
    if file in PRESETS and not os.path.lexists(file):
        raise click.UsageError(msg("--rules takes a file; for the preset use --preset {name}", name=file))
    club = club_rules_in(file)
    if typed.preset and club.preset and typed.preset != club.preset:
        terminal.note(msg("--preset takes the place of the preset in {file}, whose switches stay", file=file))
    return typed._replace(preset=typed.preset or club.preset, switches=(*club.switches, *typed.switches))


def rule_options(command: Callable[..., None]) -> Callable[..., None]:
    """For a command that reads records: `house_rule_options`, and how plays are written."""

    @wraps(command)
    def with_captures(overrides: Overrides, explicit_captures: bool, **others: Any) -> None:
        command(overrides=overrides._replace(explicit_captures=explicit_captures), **others)

    option = flags.option(
        "--explicit-captures", is_flag=True, help=msg("Scopone: a bare card in a record took nothing.")
    )
    return house_rule_options(section(RULES, option)(with_captures))


def house_rule_options(command: Callable[..., None]) -> Callable[..., None]:
    """The flags that change the rules. The command gets them as one argument, `overrides`."""

    @wraps(command)
    def with_overrides(preset: Any, switches: Any, convention: Any, target: Any, stake: Any, **others: Any) -> None:
        club_file = others.pop("club_file")
        named = [*map(_switch_and_setting, switches)]
        try:
            overrides = read_overrides(preset, named, convention, target, stake)
        except ValueError as error:
            raise click.UsageError(str(error)) from None
        _note_overruled(overrides, switches)
        if club_file is not None:
            overrides = _under_club_rules(club_file, overrides)
        command(overrides=overrides, **others)

    conventions = SWITCHES["convention"].words
    return section(
        RULES,
        flags.option(
            "--preset",
            metavar="NAME",
            shell_complete=flags.completing(PRESETS),
            help=msg("Replace the rules: {presets}. Preference is classic unless told.", presets=", ".join(PRESETS)),
        ),
        flags.option(
            "--rules",
            "club_file",
            metavar="FILE",
            type=click.Path(readable=False),
            help=msg("A club's preset and switches, as 'tallyhand rules --format yaml' writes them."),
        ),
        flags.option(
            "--convention",
            metavar="NAME",
            shell_complete=flags.completing(conventions),
            help=msg("The whist convention: {conventions}.", conventions=", ".join(conventions)),
        ),
        flags.option(
            "--set",
            "switches",
            metavar="SWITCH=VALUE",
            multiple=True,
            shell_complete=_complete_switch,
            help=msg("Change one switch; see 'tallyhand rules'."),
        ),
        flags.option("--target", metavar="N", help=msg("The size of the pool, or the points that win.")),
        flags.option("--stake", metavar="MONEY", help=msg("Money per whist.")),
    )(with_overrides)


def paths_argument(metavar: str, required: bool = True) -> flags.Decorator:
    # Whether a path can be read is found out in its turn, so that one bad path does not hide the others.
    return click.argument(
        "paths", metavar=metavar, nargs=-1, required=required, type=click.Path(readable=False, allow_dash=True)
    )


def formats_option(names: Sequence[str]) -> flags.Decorator:
    """`--format` and `--bom`. The command gets them as one argument, `output_format`."""
    return partial(_with_formats, names)


def _with_formats(names: Sequence[str], command: Callable[..., None]) -> Callable[..., None]:
    @wraps(command)
    def with_format(output_format: str, bom: bool, **others: Any) -> None:
        if output_format != "csv":
            flags.note_unused("--bom", without="'--format csv'")
        elif bom:
            output_format = CSV_WITH_BOM
        command(output_format=output_format, **others)

    formats = click.Choice(names, case_sensitive=False)
    return section(
        OUTPUT,
        flags.option("--format", "output_format", type=formats, default="table", help=msg("How to print.")),
        flags.option("--bom", is_flag=True, help=msg("Start CSV with the byte-order mark that Excel needs.")),
    )(with_format)


format_option = formats_option(FORMATS)
encoding_option = flags.option(
    "--encoding", metavar="NAME", callback=_known_encoding, help=msg("For files that are not UTF-8, such as cp1251.")
)
jobs_option = flags.option(
    "--jobs",
    "-j",
    metavar="N",
    type=flags.between(1, 256),
    default=1,
    help=msg("Work on N processes; the output is the same."),
)
notation_option = flags.option(
    "--notation",
    type=click.Choice(["standard", "italian"], case_sensitive=False),
    help=msg("Scopone: Italian has the suits D C S B and the courts F C R."),
)
force_option = flags.option("--force", is_flag=True, help=msg("Replace the file of the output, if it exists."))
same_option = flags.option(
    "--same", metavar="A=B", multiple=True, help=msg("Count two names as one person, shown as A.")
)
record_option = flags.option("--record", metavar="N", type=flags.between(1), help=msg("Only the Nth record of a file."))
pick_options = section(
    INPUT,
    record_option,
    flags.option(
        "--deal", metavar="N|last", type=_deal_number, help=msg("Only the Nth deal of a record, or the last.")
    ),
)
effort_options = section(
    SEARCH,
    flags.option(
        "--effort", metavar="N", type=flags.between(1, 10**6), help=msg("How many layouts of the unseen cards to try.")
    ),
    flags.option("--seed", metavar="S", type=flags.seed, default=0, help=msg("Another seed tries other layouts.")),
    flags.option(
        "--opponents",
        metavar="NAMES",
        help=msg("Preference: bold, plain, cautious or a bot's name; one for all, or one each from your left."),
    ),
)


_note_once = cache(terminal.note)
_IN_PLAIN_PYTHON = msg("searching in plain Python; the extra 'fast' makes long work tens of times quicker")


def explain_search(hint: str = _IN_PLAIN_PYTHON) -> None:
    """Say so if the search is compiled, and give the hint if it cannot be."""
    from tallyhand.play import compiling

    compiling.listener = compiling.Listener(_note_compiling, _note_failure)
    if hint and not compiling.CAN_COMPILE:
        terminal.note(hint)


def _note_compiling() -> None:
    _note_once(msg("compiling the search, which takes some seconds the first time"))


def _note_failure(error: Exception) -> None:
    reason = str(error).strip().partition("\n")[0] or type(error).__name__
    _note_once(msg("searching in plain Python, because Numba does not work: {reason}", reason=reason))
