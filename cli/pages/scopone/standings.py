"""The standings of Scopone: players, pairs and matches."""

from collections.abc import Iterator

from tallyhand.cli.output.page import Block, Heading, Json, Lines, Table
from tallyhand.cli.pages.standings import LABEL, UNORDERED, Boards, Listing, day, label_json, name_of_game, who_json
from tallyhand.library.season.scopone import Entrant, MatchScore, ScoponeMatch, ScoponeSeason
from tallyhand.rules.wording import msg, plural

_RESULTS = msg("Matches"), msg("Won"), msg("Drawn"), msg("Lost"), msg("For"), msg("Against"), msg("Net")
_COUNTS = "matches", "wins", "draws", "losses", "for", "against", "difference", "deals", "itemized_deals"
_KINDS = {
    "cards": msg("Cards"),
    "diamonds": msg("Diamonds"),
    "settebello": msg("Settebello"),
    "primiera": msg("Primiera"),
    "sweeps": msg("Sweeps"),
    "napola": msg("Napola"),
    "rebello": msg("Rebello"),
}


class Entrants(Listing):
    def __init__(self, season: ScoponeSeason, of_pairs: bool = False) -> None:
        self.season, self.of_pairs, self.standings = season, of_pairs, season.standings(of_pairs)
        self.boards, self.together = Boards(season), season.names.together
        self.who, key = (msg("Pair"), "players") if of_pairs else (msg("Player"), "player")
        self.columns = ("rank", key, *_COUNTS, *season.kinds, *(("boards", "board_gain") if of_pairs else ()))

    def blocks(self) -> Iterator[Block]:
        yield from self.ranking()
        yield from self.details()
        yield from self.boards.totals()

    def table(self) -> Table:
        rows = [
            [str(rank), self.together(who), *map(str, _results(each)), f"{each.net:+}" if each.net else "0"]
            for rank, (who, each) in self.standings
        ]
        return Table((msg("Rank"), self.who, *_RESULTS), rows, "rwrrrrrrr")

    def ranking(self) -> Iterator[Block]:
        yield self.table()
        if n := sum(not match.outcome.finished for match in self.season.played):
            yield Lines(
                [
                    plural(
                        "Only the points count of {n} unfinished match.",
                        "Only the points count of {n} unfinished matches.",
                        n,
                    )
                ]
            )
        if n := sum(match.sittings[0].is_nameless for match in self.season.played):
            nameless = plural(
                "North, South, East and West stand for whoever played {n} match with no names on record.",
                "North, South, East and West stand for whoever played {n} matches with no names on record.",
                n,
            )
            yield Lines([nameless])

    def details(self) -> Iterator[Block]:
        kinds = self.season.kinds
        rows = [
            [self.together(who), str(each.itemized), *(str(each.awards[kind]) for kind in kinds)]
            for _, (who, each) in self.standings
            if each.itemized
        ]
        if rows:
            yield Heading(msg("Points of each kind, in the deals that show them"))
            yield Table((self.who, msg("Deals"), *(_KINDS[kind] for kind in kinds)), rows, "wr" + "r" * len(kinds))
        if not self.of_pairs and any(len(sitting.people) > 2 for sitting in self.season.sittings):
            yield Heading(msg("Pairs"))
            yield Entrants(self.season, of_pairs=True).table()

    def objects(self) -> Iterator[Json]:
        for rank, (who, each) in self.standings:
            yield {
                "rank": rank,
                **who_json(self.season, who, self.of_pairs),
                **dict(zip(_COUNTS, (*_results(each), each.net, each.deals, each.itemized), strict=True)),
                **{kind: each.awards[kind] for kind in self.season.kinds},
                **(self.boards.total_json(who) if self.of_pairs else {}),
            }


def _results(entrant: Entrant) -> tuple[int, ...]:
    return entrant.matches, entrant.wins, entrant.draws, entrant.losses, entrant.scored, entrant.conceded


class Matches(Listing):
    columns = ("number", *LABEL, "deals", "players", "for", "against", "result")

    def __init__(self, season: ScoponeSeason) -> None:
        self.season, self.names = season, season.names

    def blocks(self) -> Iterator[Block]:
        rows = [
            [str(number), day(match.label.date), name_of_game(match.label), self.result(match.outcome)]
            for number, match in enumerate(self.season.played, 1)
        ]
        yield Table((msg("No."), msg("Date"), msg("Match"), msg("Result")), rows, "rwww")
        if not self.season.is_in_order:
            yield Lines([UNORDERED])

    def result(self, outcome: MatchScore) -> str:
        """The winners first."""
        order = (1, 0) if outcome.winner else (0, 1)
        totals = ", ".join(f"{self.names.together(outcome.sides[side])} {outcome.totals[side]}" for side in order)
        if outcome.winner is not None:
            return totals
        return msg("{totals}; drawn", totals=totals) if outcome.finished else msg("{totals}; unfinished", totals=totals)

    def objects(self) -> Iterator[Json]:
        for number, match in enumerate(self.season.played, 1):
            outcome = match.outcome
            yield {
                **_heading(number, match),
                "records": [label_json(sitting.label) for sitting in match.sittings],
                "sides": [list(map(self.names.name_of, side)) for side in outcome.sides],
                "points": outcome.totals,
                "finished": outcome.finished,
                "winner": outcome.winner,
            }

    def cells(self) -> Iterator[Json]:
        """A row for each side."""
        for number, match in enumerate(self.season.played, 1):
            outcome = match.outcome
            for side, who in enumerate(outcome.sides):
                undecided = "drawn" if outcome.finished else "unfinished"
                result = undecided if outcome.winner is None else "won" if outcome.winner == side else "lost"
                totals = {"for": outcome.totals[side], "against": outcome.totals[1 - side]}
                yield {**_heading(number, match), "players": self.names.together(who), **totals, "result": result}


def _heading(number: int, match: ScoponeMatch) -> Json:
    return {"number": number, **label_json(match.label), "deals": sum(sitting.deals for sitting in match.sittings)}
