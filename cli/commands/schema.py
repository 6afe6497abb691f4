"""`tallyhand schema`."""

import json

import click

from tallyhand.cli import options
from tallyhand.records.schema import record_schema
from tallyhand.rules.wording import msg


@click.command(
    short_help=msg("Print the record format as a JSON Schema."),
    epilog=options.examples("schema > tallyhand.schema.json"),
)
def schema() -> None:
    """Print the record format as a JSON Schema, with which an editor completes keys and switches.

    The schema describes a record, or an array of them. With the YAML language server, start a file of one record with
    this line:

    \b
      # yaml-language-server: $schema=tallyhand.schema.json
    """
    click.echo(json.dumps(record_schema(), indent=2))
