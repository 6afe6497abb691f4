"""`tallyhand rules`."""

import click

from tallyhand.cli import options
from tallyhand.cli.output import terminal
from tallyhand.cli.output.printer import Printer
from tallyhand.cli.pages.rule_lists import CodesPage, RulesPage
from tallyhand.records.codes import CODES
from tallyhand.records.rule_choice.presets import PRESETS, preset_named
from tallyhand.records.values.spelling import keyword
from tallyhand.rules.preference import switches as preference

_ALL = "all"


@click.command(
    short_help="List the presets and switches, or explain a problem.",
    epilog=options.examples("rules", "rules leningrad", "rules --explain equal-card-first"),
)
@click.argument("preset", required=False, shell_complete=options.completing([*PRESETS, "preference"]))
@click.option(
    "--explain",
    metavar="[CODE]",
    is_flag=False,
    flag_value=_ALL,
    shell_complete=options.completing(CODES),
    help="Explain a problem code, or all of them.",
)
@options.format_option
def rules(preset: str | None, explain: str | None, output_format: str) -> None:
    """List the presets and their switches, with a line of meaning each.

    PRESET is classic, sochi, leningrad or rostov for Preference, or scopone.
    """
    printer = Printer(output_format)
    if explain is not None:
        if preset is not None:
            terminal.note(f"the preset {preset!r} has no effect with --explain")
        printer.show(CodesPage(list(CODES) if explain == _ALL else [options.known_code(explain)]))
    elif preset is None:
        printer.show(RulesPage(list(PRESETS)))
    elif keyword(preset) == "preference":
        printer.show(RulesPage(list(preference.PRESETS)))
    else:
        try:
            printer.show(RulesPage([preset_named(preset).preset]))
        except ValueError as error:
            raise click.BadParameter(str(error), param_hint="PRESET") from None
