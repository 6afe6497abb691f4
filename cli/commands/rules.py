"""`tallyhand rules`."""

import click

from tallyhand.cli import flags, options
from tallyhand.cli.output import terminal
from tallyhand.cli.output.printer import FORMATS, Printer
from tallyhand.cli.pages.rules import CodesPage, RulesPage
from tallyhand.library.language import ENGLISH
from tallyhand.records.problems import CODES
from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.records.rule_choice.presets import PRESETS, club_file, preset_named
from tallyhand.records.rule_choice.spoken import switches_about, term_of
from tallyhand.records.spelling import keyword
from tallyhand.records.terms import words_for
from tallyhand.rules.house_rules import GameRules, switches_of
from tallyhand.rules.preference import switches as preference
from tallyhand.rules.wording import msg

_ALL = "all"


@flags.command(
    msg(
        "List the presets and their switches, with a line of meaning each.\n\n"
        "PRESET is classic, sochi, leningrad or rostov for Preference, or scopone. Any other WORD, such as raspasy, "
        "prikup or scopa, finds the switches about it. With '--format yaml' the rules are written as a file for "
        "--rules."
    ),
    "rules",
    "rules leningrad",
    "rules prikup",
    "rules sochi --set ten=checked --format yaml > club.yaml",
    "rules --explain equal-card-first",
)
@click.argument(
    "word", metavar="[PRESET|WORD]", required=False, shell_complete=flags.completing([*PRESETS, "preference"])
)
@flags.option(
    "--explain",
    metavar="[CODE]",
    is_flag=False,
    flag_value=_ALL,
    shell_complete=flags.completing(CODES),
    help=msg("Explain a problem code, or all of them."),
)
@options.formats_option([*FORMATS, "yaml"])
@options.house_rule_options
def rules(word: str | None, explain: str | None, output_format: str, overrides: Overrides) -> None:
    if output_format == "yaml":
        if explain is not None:
            raise click.UsageError(msg("'--format yaml' writes rules, and cannot go with --explain"))
        _write_club_file(word, overrides)
        return
    flags.note_unused("--rules", "--set", "--convention", "--target", "--stake", without="'--format yaml'")
    printer = Printer(output_format)
    word = word or (overrides.preset.preset if overrides.preset else None)
    if explain is None:
        printer.show(_page_about(word))
        return
    if word is not None:
        terminal.note(msg("the preset {name!r} has no effect with --explain", name=word))
    printer.show(CodesPage(list(CODES) if explain == _ALL else [options.known_code(explain)]))


def _page_about(word: str | None) -> RulesPage:
    if word is None:
        return RulesPage(list(PRESETS))
    if keyword(word) in words_for("preference"):
        return RulesPage(list(preference.PRESETS))
    try:
        return RulesPage([_preset(word).preset])
    except click.BadParameter:
        if not (found := switches_about(word, terminal.language)):
            raise
    presets = [name for name, each in PRESETS.items() if not switches_of(each).keys().isdisjoint(found)]
    if (term := term_of(word)) and terminal.language is not ENGLISH:  # its first spelling is for English readers
        term = term._replace(spellings=keyword(word))
    return RulesPage(presets, found, term)


def _preset(word: str) -> GameRules:
    try:
        return preference.CLASSIC if keyword(word) in words_for("preference") else preset_named(word)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="PRESET") from None


def _write_club_file(word: str | None, overrides: Overrides) -> None:
    for flag in flags.given("--stake"):
        terminal.note(msg("{flag} has no effect in a file of rules", flag=flag))
    if word is not None:
        overrides = overrides._replace(preset=_preset(word))
    fitting = (each for each in PRESETS.values() if not any(overrides.foreign_to(each)))
    start = overrides.preset or next(fitting, preference.CLASSIC)
    chosen = options.sound_rules(overrides._replace(stake=None), start)
    for line in club_file(chosen, terminal.language):
        terminal.out(line)
