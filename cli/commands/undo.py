"""`tallyhand undo`."""

import click

from tallyhand.cli import flags, options
from tallyhand.cli.commands.add import format_option, take_step
from tallyhand.rules.wording import msg


@flags.command(
    msg("Take the last deal or entry out of a record, and show the text that was taken out."),
    "undo friday.yaml",
    "undo friday.yaml --deal 3",
)
@click.argument("file", type=click.Path(readable=False))
@flags.option(
    "--deal", metavar="N", type=flags.between(1, 999_999), help=msg("That deal, if the later ones can still be true.")
)
@format_option
@options.encoding_option
def undo(file: str, deal: int | None, output_format: str, encoding: str | None) -> None:
    take_step(file, "undo" if deal is None else f"remove {deal}", output_format, encoding)
