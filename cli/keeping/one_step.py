"""`add` and `undo`: one change, and the end of the process."""

from typing import NoReturn

import click

from tallyhand.cli.keeping.keeper import Done, Keeper, RecordRefusedError
from tallyhand.cli.keeping.kept_file import KeptFileError
from tallyhand.cli.keeping.showing import show_done, show_refusal, whatever_the_output
from tallyhand.cli.output import terminal
from tallyhand.cli.output.page import Json
from tallyhand.cli.output.printer import json_text
from tallyhand.cli.status import Status
from tallyhand.library.origin import Origin
from tallyhand.records.lines.errors import AmbiguousError, IncompleteError, LineError

format_option = click.option(
    "--format",
    "output_format",
    type=click.Choice(["table", "json"], case_sensitive=False),
    default="table",
    help="How to print.",
)


def take_step(file: str, line: str, output_format: str, encoding: str | None) -> NoReturn:
    status, in_json = Status.FINE, output_format == "json"
    try:
        done = Keeper(file, encoding).do(line)
        with whatever_the_output():
            if in_json:
                terminal.out(json_text(_done_json(done)))
            else:
                show_done(done)
    except KeptFileError as error:
        status = Status.USAGE
        terminal.complain(error.message)
    except (LineError, RecordRefusedError) as error:
        status = Status.RECORD_ERROR
        if in_json:
            terminal.out(json_text(_refusal_json(error)))
        else:
            show_refusal(error, line)
    click.get_current_context().exit(status)


def _done_json(done: Done) -> Json:
    from tallyhand.cli.score import score_page

    kept = done.step.kept
    page = score_page(kept.score, Origin(kept.file, 1), last=True)
    return {
        "accepted": True,
        **page.json(),
        "taken_out": done.step.dropped or None,
        "effects": done.step.effects,
        "warnings": [each.message for each in done.warnings],
    }


def _refusal_json(error: LineError | RecordRefusedError) -> Json:
    from tallyhand.cli.output.problem_lines import as_json

    return {
        "accepted": False,
        "message": error.message,
        "code": error.code if isinstance(error, LineError) else "contradiction",
        "column": error.start + 1 if isinstance(error, LineError) else None,
        "question": error.message if isinstance(error, IncompleteError) else None,
        "readings": error.readings if isinstance(error, AmbiguousError) else [],
        "problems": [] if isinstance(error, LineError) else list(map(as_json, error.problems)),
    }
