"""`tallyhand add`."""

import click

from tallyhand.cli import flags, options
from tallyhand.cli.ending import Status
from tallyhand.cli.output import terminal
from tallyhand.cli.output.page import Json
from tallyhand.cli.output.printer import json_text
from tallyhand.cli.output.problem_lines import as_json
from tallyhand.cli.pages.score import score_page
from tallyhand.cli.table.showing import failures_told, show_done, whatever_the_output
from tallyhand.library.keeping import Done, Keeper, RecordRefusedError
from tallyhand.library.sources import Origin
from tallyhand.records.lines.words import AmbiguousError, IncompleteError, LineError
from tallyhand.rules.wording import msg

format_option = flags.option(
    "--format",
    "output_format",
    type=click.Choice(["table", "json"], case_sensitive=False),
    default="table",
    help=msg("How to print."),
)


@flags.command(
    msg(
        "Add one deal to a record, in a line as 'tallyhand keep' takes it. The words need no quotes.\n\n"
        "A line that is wrong or incomplete changes nothing, and gives status 1."
    ),
    "add friday.yaml Anna 6H -1 Boris",
    "add friday.yaml fix 3 all-pass 3 3 4",
    "add match.yaml 3 2 --format json",
    ignore_unknown_options=True,  # `-1` is one down
)
@click.argument("file", type=click.Path(readable=False))
@click.argument("words", metavar="LINE...", nargs=-1, required=True)
@format_option
@options.encoding_option
def add(file: str, words: tuple[str, ...], output_format: str, encoding: str | None) -> None:
    for word in (file, *words):
        if word.startswith("--"):
            raise click.NoSuchOption(word.partition("=")[0])
    take_step(file, " ".join(words), output_format, encoding)


def take_step(file: str, line: str, output_format: str, encoding: str | None) -> None:
    with failures_told(line):
        try:
            done = Keeper(file, encoding).do(line)
        except (LineError, RecordRefusedError) as error:
            if output_format != "json":
                raise
            terminal.out(json_text(_refusal_json(error)))
            click.get_current_context().exit(Status.RECORD_ERROR)
    with whatever_the_output():
        if output_format == "json":
            terminal.out(json_text(_done_json(done)))
        else:
            show_done(done)


def _done_json(done: Done) -> Json:
    kept, _, dropped, effects = done.step
    answer = score_page(kept.score, Origin(kept.file, 1), last=True).json()
    return {"accepted": True, **answer, "taken_out": dropped or None, "effects": effects, "warnings": done.warnings}


def _refusal_json(error: LineError | RecordRefusedError) -> Json:
    return {
        "accepted": False,
        "message": error.message,
        "code": error.code if isinstance(error, LineError) else "contradiction",
        "column": error.start + 1 if isinstance(error, LineError) else None,
        "question": error.message if isinstance(error, IncompleteError) else None,
        "readings": error.readings if isinstance(error, AmbiguousError) else [],
        "problems": [] if isinstance(error, LineError) else list(map(as_json, error.problems)),
    }
