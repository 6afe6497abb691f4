"""`tallyhand schema`."""

import json

import click

from tallyhand.cli import flags
from tallyhand.cli.output import terminal
from tallyhand.records.schema import record_schema
from tallyhand.rules.wording import msg


@flags.command(
    msg(
        "Print the record format as a JSON Schema, with which an editor completes keys and switches.\n\n"
        "The schema describes a record, or an array of them. With the YAML language server, start a file of one "
        "record with this line:\n\n"
        "\b\n  # yaml-language-server: $schema=tallyhand.schema.json"
    ),
    "schema > tallyhand.schema.json",
)
def schema() -> None:
    click.echo(json.dumps(terminal.for_programs(record_schema()), indent=2))
