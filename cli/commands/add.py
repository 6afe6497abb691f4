"""`tallyhand add`."""

import click

from tallyhand.cli import options
from tallyhand.cli.table.showing import format_option, take_step


@click.command(
    short_help="Add one deal to a record, as a short line.",
    context_settings={"ignore_unknown_options": True},  # `-1` is one down
    epilog=options.examples(
        "add friday.yaml Anna 6H -1 Boris", "add friday.yaml fix 3 all-pass 3 3 4", "add match.yaml 3 2 --format json"
    ),
)
@click.argument("file", type=click.Path(readable=False))
@click.argument("words", metavar="LINE...", nargs=-1, required=True)
@format_option
@options.encoding_option
def add(file: str, words: tuple[str, ...], output_format: str, encoding: str | None) -> None:
    """Add one deal to a record, in a line as 'tallyhand keep' takes it. The words need no quotes.

    A line that is wrong or incomplete changes nothing, and gives status 1.
    """
    for word in (file, *words):
        if word.startswith("--"):
            raise click.NoSuchOption(word.partition("=")[0])
    take_step(file, " ".join(words), output_format, encoding)
