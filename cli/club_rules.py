"""`--rules FILE`."""

import os
import sys
from itertools import islice

import click

from tallyhand.cli.ending import Status
from tallyhand.cli.inputs import cannot_read, records_of_file
from tallyhand.cli.output import problem_lines, terminal
from tallyhand.records.problems import RecordError
from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.records.rule_choice.presets import PRESETS, club_rules


def under_club_rules(file: str, flags: Overrides) -> Overrides:
    """The other flags go on top of the file."""
    club = _read(file)
    if flags.preset and club.preset and flags.preset != club.preset:
        terminal.note(f"--preset takes the place of the preset in {file}, whose switches stay")
    return flags._replace(preset=flags.preset or club.preset, switches=(*club.switches, *flags.switches))


def _read(file: str) -> Overrides:
    if file in PRESETS and not os.path.lexists(file):
        raise click.UsageError(f"--rules takes a file; for the preset use --preset {file}")
    try:
        found = list(islice(records_of_file(file, None), 2))
        if len(found) != 1:
            raise click.UsageError(f"{file} holds {'more than one set of' if found else 'no'} rules")
        return club_rules(found[0])
    except OSError as error:
        raise click.UsageError(cannot_read(error, file)) from None
    except RecordError as error:
        for problem in error.problems:
            terminal.err(problem_lines.as_text(problem, sys.stderr))
        click.get_current_context().exit(Status.USAGE)
