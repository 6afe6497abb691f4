"""Results against the others who held the same cards."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction

from tallyhand.cli.output.page import Block, Heading, Json, Lines, Table
from tallyhand.cli.pages.figures import as_number
from tallyhand.cli.pages.season.listing import LABEL, Listing, alone, label_json
from tallyhand.library.season.boards import Holding, compared
from tallyhand.library.season.dates import as_iso
from tallyhand.library.season.names import Names, Person
from tallyhand.library.season.ranks import ranked

_SIDES, _SEATS = ("first", "dealer"), ("first", "second", "third", "dealer")


class Boards(Listing):
    def __init__(self, holdings: list[Holding], names: Names, of_pairs: bool) -> None:
        super().__init__(names)
        self.of_pairs, self.results = of_pairs, list(compared(holdings))
        self.who = "Pair" if of_pairs else "Player"
        self.columns = (
            "board",
            "cards",
            "rank",
            "players" if of_pairs else "player",
            "result",
            "others",
            "gain",
            *LABEL,
        )
        self.places: tuple[str, ...] = _SIDES if of_pairs else _SEATS
        self.gains: defaultdict[tuple[Person, ...], list[Fraction]] = defaultdict(list)
        for each in self.results:
            self.gains[each.holding.who].append(each.gain)

    def blocks(self) -> Iterator[Block]:
        if not self.results:
            yield Lines(["No two tables of one size played the same 'board' on one day, under the same rules."])
            return
        yield self.table()
        result = "its points less the other side's" if self.of_pairs else "the whists that the deal gave"
        yield Lines(
            [f"A {self.who.lower()}'s result is {result}. 'Others' is the mean of those who held the same cards."]
        )
        yield from self.totals_page()

    def table(self) -> Table:
        rows, days = [], {(each.holding.board, each.holding.day) for each in self.results}
        is_reused = len(dict(days)) < len(days)
        for each in self.results:
            held = each.holding
            board = f"{held.board}, {as_iso(held.label.date)}" if is_reused and held.label.date else held.board
            result = f"{held.result:+}" if self.of_pairs else alone(held.result)
            figures = result if held.result else "0", alone(each.others), alone(each.gain)
            rows.append([board, self.places[held.place], self.together(held.who), *figures])
        return Table(("Board", "Cards", self.who, "Result", "Others", "Gain"), rows, "wlwrrr")

    def totals_page(self) -> Iterator[Block]:
        rows = [
            [str(rank), self.together(who), str(len(self.gains[who])), alone(sum(self.gains[who]))]
            for rank, who in self._ranks()
        ]
        if rows:
            yield Heading("Against the others who held the same cards")
            yield Table(("Rank", self.who, "Boards", "Gain"), rows, "rwrr")

    def total_json(self, who: tuple[Person, ...]) -> Json:
        gains = self.gains.get(who, [])
        return {"boards": len(gains), "board_gain": float(sum(gains)) if gains else None}

    def objects(self) -> Iterator[Json]:
        for each in self.results:
            held = each.holding
            yield {
                "board": held.board,
                "cards": self.places[held.place],
                "rank": each.rank,
                **self._who_json(held.who),
                "result": as_number(held.result),
                "others": float(each.others),
                "gain": float(each.gain),
                **label_json(held.label),
            }

    def more_json(self) -> Json:
        return {
            "totals": [{"rank": rank, **self._who_json(who), **self.total_json(who)} for rank, who in self._ranks()]
        }

    def _ranks(self) -> list[tuple[int, tuple[Person, ...]]]:
        return ranked(self.gains, lambda who: sum(self.gains[who]))

    def _who_json(self, who: tuple[Person, ...]) -> Json:
        return {"players": self.named(who)} if self.of_pairs else {"player": self.names.name_of(who[0])}
