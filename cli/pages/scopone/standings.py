"""A season of Scopone: players, pairs and matches."""

from collections.abc import Iterator

from tallyhand.cli.output.page import Block, Heading, Json, Lines, Table
from tallyhand.cli.pages.standings import LABEL, UNORDERED, Boards, Listing, label_json, name_of_game
from tallyhand.library.season.dates import as_iso
from tallyhand.library.season.names import Names
from tallyhand.library.season.scopone import Entrant, Outcome, ScoponeMatch, ScoponeSeason
from tallyhand.rules.wording import count


class ScoponeEntrants(Listing):
    def __init__(self, season: ScoponeSeason, names: Names, of_pairs: bool = False) -> None:
        super().__init__(names)
        self.season, self.of_pairs, self.standings = season, of_pairs, season.standings(of_pairs)
        self.boards = Boards(season.holdings, names, of_pairs=True)
        self.columns = (
            *("rank", "players" if of_pairs else "player", "matches", "wins", "draws", "losses"),
            *("for", "against", "difference", "deals", "itemized_deals", *season.points),
            *(("boards", "board_gain") if of_pairs else ()),
        )

    def blocks(self) -> Iterator[Block]:
        yield from self.ranking()
        yield from self.details()
        yield from self.pairs()
        yield from self.boards.totals_page()

    def pairs(self) -> Iterator[Block]:
        if not self.of_pairs and any(len(sitting.people) > 2 for sitting in self.season.sittings):
            yield Heading("Pairs")
            yield ScoponeEntrants(self.season, self.names, of_pairs=True).table()

    def table(self) -> Table:
        rows = [[str(rank), self.together(each.who), *_results(each)] for rank, each in self.standings]
        return Table(("Rank", self._who, "Matches", "Won", "Drawn", "Lost", "For", "Against", "Net"), rows, "rwrrrrrrr")

    def ranking(self) -> Iterator[Block]:
        yield self.table()
        if unfinished := sum(not match.outcome.finished for match in self.season.matches):
            yield Lines([f"Only the points count of {count(unfinished, 'unfinished match', 'unfinished matches')}."])
        if nameless := sum(match.sittings[0].is_nameless for match in self.season.matches):
            matches = count(nameless, "match", "matches")
            yield Lines([f"North, South, East and West stand for whoever played {matches} with no names on record."])

    def details(self) -> Iterator[Block]:
        points = self.season.points
        rows = [
            [self.together(each.who), str(each.itemized), *(str(each.awards[point]) for point in points)]
            for _, each in self.standings
            if each.itemized
        ]
        if rows:
            yield Heading("Points of each kind, in the deals that show them")
            yield Table((self._who, "Deals", *map(str.capitalize, points)), rows, "wr" + "r" * len(points))

    @property
    def _who(self) -> str:
        return "Pair" if self.of_pairs else "Player"

    def objects(self) -> Iterator[Json]:
        for rank, each in self.standings:
            names = self.named(each.who)
            yield {
                "rank": rank,
                **({"players": names} if self.of_pairs else {"player": names[0]}),
                "matches": each.matches,
                "wins": each.wins,
                "draws": each.draws,
                "losses": each.losses,
                "for": each.scored,
                "against": each.conceded,
                "difference": each.scored - each.conceded,
                "deals": each.deals,
                "itemized_deals": each.itemized,
                **{point: each.awards[point] for point in self.season.points},
                **(self.boards.total_json(each.who) if self.of_pairs else {}),
            }


def _results(entrant: Entrant) -> list[str]:
    counts = entrant.matches, entrant.wins, entrant.draws, entrant.losses, entrant.scored, entrant.conceded
    net = entrant.scored - entrant.conceded
    return [*map(str, counts), f"{net:+}" if net else "0"]


class ScoponeMatches(Listing):
    columns = ("number", *LABEL, "deals", "players", "for", "against", "result")

    def __init__(self, season: ScoponeSeason, names: Names) -> None:
        super().__init__(names)
        self.season = season

    def blocks(self) -> Iterator[Block]:
        rows = [
            [
                str(number),
                as_iso(match.sittings[0].label.date),
                name_of_game(match.sittings[0].label),
                self.result(match.outcome),
            ]
            for number, match in enumerate(self.season.matches, 1)
        ]
        yield Table(("No.", "Date", "Match", "Result"), rows, "rwww")
        if not self.season.is_in_order:
            yield Lines([UNORDERED])

    def result(self, outcome: Outcome) -> str:
        """The winners first."""
        order = (1, 0) if outcome.winner else (0, 1)
        totals = ", ".join(f"{self.together(outcome.sides[side])} {outcome.totals[side]}" for side in order)
        return totals if outcome.winner is not None else f"{totals}; {'drawn' if outcome.finished else 'unfinished'}"

    def objects(self) -> Iterator[Json]:
        for number, match in enumerate(self.season.matches, 1):
            outcome = match.outcome
            yield {
                **_heading(number, match),
                "records": [label_json(sitting.label) for sitting in match.sittings],
                "sides": list(map(self.named, outcome.sides)),
                "points": outcome.totals,
                "finished": outcome.finished,
                "winner": outcome.winner,
            }

    def cells(self) -> Iterator[Json]:
        """A row for each side."""
        for number, match in enumerate(self.season.matches, 1):
            outcome = match.outcome
            for side, who in enumerate(outcome.sides):
                undecided = "drawn" if outcome.finished else "unfinished"
                result = undecided if outcome.winner is None else "won" if outcome.winner == side else "lost"
                totals = {"for": outcome.totals[side], "against": outcome.totals[1 - side]}
                yield {**_heading(number, match), "players": self.together(who), **totals, "result": result}


def _heading(number: int, match: ScoponeMatch) -> Json:
    return {
        "number": number,
        **label_json(match.sittings[0].label),
        "deals": sum(sitting.deals for sitting in match.sittings),
    }
