"""What every page of totals says of the records behind it."""

from tallyhand.cli.output.page import Block, Lines
from tallyhand.library.season.names import Names
from tallyhand.rules.wording import count


def incomplete(left_out: int) -> list[Block]:
    text = f"These totals are incomplete: {count(left_out, 'record or file', 'records or files')} could not be scored."
    return [Lines([text])] if left_out else []


def doubts_json(names: Names) -> list[list[str]]:
    return [[one.name, other.name] for one, other in names.doubts()]
