"""The rounds of a tournament, as they are drawn."""

from collections.abc import Iterator
from typing import NamedTuple

from tallyhand.cli.output.page import Block, Heading, Json, Lines, Row, Table
from tallyhand.library.season.pairings import Round
from tallyhand.rules.wording import msg


class PairingsPage(NamedTuple):
    rounds: list[Round]

    @property
    def columns(self) -> tuple[str, ...]:
        return "round", "table", "first", "second"

    def blocks(self) -> Iterator[Block]:
        for each in self.rounds:
            rows = [[str(table), *match] for table, match in enumerate(each.matches, 1)]
            yield Heading(msg("Round {round}", round=each.number))
            yield Table((msg("No."), msg("Pair"), msg("Against")), rows, "rww")
            if each.bye:
                yield Lines([msg("Bye: {name}.", name=each.bye)])

    def json(self) -> Json:
        rounds = [[*each.matches, *[(each.bye, None)] * bool(each.bye)] for each in self.rounds]
        return {"rounds": rounds, "first_round": self.rounds[0].number}

    def rows(self) -> Iterator[Row]:
        for each in self.rounds:
            yield from ((each.number, table, *match) for table, match in enumerate(each.matches, 1))
            if each.bye:
                yield each.number, None, each.bye, None
