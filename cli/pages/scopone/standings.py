"""The standings of Scopone: players, pairs and matches."""

from collections.abc import Iterator, Sequence

from tallyhand.cli.output.page import Block, Heading, Json, Lines, Table
from tallyhand.cli.pages.figures import as_number, decimal
from tallyhand.cli.pages.standings import (
    LABEL,
    UNORDERED,
    Boards,
    Listing,
    day,
    label_json,
    name_of_game,
    name_of_round,
    who_json,
)
from tallyhand.library.season.league import BY_WINS, TIE_BREAKS, League
from tallyhand.library.season.scopone import Entrant, MatchScore, ScoponeMatch, ScoponeSeason
from tallyhand.rules.wording import joined, listed, msg, plural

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
    def __init__(self, season: ScoponeSeason, league: League, of_pairs: bool = False) -> None:
        self.season, self.league, self.of_pairs = season, league, of_pairs
        self.standings = season.standings(of_pairs, league)
        self.boards, self.together = Boards(season), season.names.together
        self.who, key = (msg("Pair"), "players") if of_pairs else (msg("Player"), "player")
        self.columns = ("rank", key, *_COUNTS, *season.kinds, *(("boards", "board_gain") if of_pairs else ()))
        self.columns += ("league_points",) * bool(league.points)

    def blocks(self) -> Iterator[Block]:
        yield from self.ranking()
        yield from self.details()
        yield from self.boards.totals()

    def table(self) -> Table:
        rows = []
        for rank, (who, each) in self.standings:
            points = [decimal(each.points(self.league))] if self.league.points else []
            net = f"{each.net:+}" if each.net else "0"
            rows.append([str(rank), self.together(who), *points, *map(str, _results(each)), net])
        figures = *[msg("Points")] * bool(self.league.points), *_RESULTS
        return Table((msg("Rank"), self.who, *figures), rows, "rw" + "r" * len(figures))

    def ranking(self) -> Iterator[Block]:
        yield self.table()
        if self.league != BY_WINS:
            yield Lines(list(_how_it_is_ranked(self.league)))
        if n := len(self.season.to_come):
            yield Lines([plural("{n} match is still to be played.", "{n} matches are still to be played.", n)])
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
            yield Entrants(self.season, self.league, of_pairs=True).table()

    def objects(self) -> Iterator[Json]:
        for rank, (who, each) in self.standings:
            yield {
                "rank": rank,
                **who_json(self.season, who, self.of_pairs),
                **dict(zip(_COUNTS, (*_results(each), each.net, each.deals, each.itemized), strict=True)),
                **{kind: each.awards[kind] for kind in self.season.kinds},
                **(self.boards.total_json(who) if self.of_pairs else {}),
                **({"league_points": as_number(each.points(self.league))} if self.league.points else {}),
            }


def _how_it_is_ranked(league: League) -> Iterator[str]:
    if league.points:
        win, draw, loss = map(decimal, league.points)
        yield msg("A win gives {win}, a draw {draw} and a loss {loss}.", win=win, draw=draw, loss=loss)
    ways = joined("; ", (TIE_BREAKS[each] for each in league.tie_breaks))
    yield msg("A tie is decided by, in order: {ways}.", ways=ways)


def _results(entrant: Entrant) -> tuple[int, ...]:
    return entrant.matches, entrant.wins, entrant.draws, entrant.losses, entrant.scored, entrant.conceded


class Matches(Listing):
    columns: Sequence[str] = ("number", *LABEL, "deals", "players", "for", "against", "result")

    def __init__(self, season: ScoponeSeason) -> None:
        self.season, self.names = season, season.names

    def headed(self) -> Iterator[tuple[Json, ScoponeMatch]]:
        """Each match, after the keys that name it."""
        for number, match in enumerate(self.season.played, 1):
            yield _heading(number, match), match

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
        for heading, match in self.headed():
            outcome = match.outcome
            yield {
                **heading,
                "records": [label_json(sitting.label) for sitting in match.sittings],
                "sides": [list(map(self.names.name_of, side)) for side in outcome.sides],
                "points": None if match.is_to_come else outcome.totals,
                "finished": outcome.finished,
                "winner": outcome.winner,
            }

    def cells(self) -> Iterator[Json]:
        """A row for each side."""
        for heading, match in self.headed():
            outcome = match.outcome
            for side, who in enumerate(outcome.sides):
                undecided = "drawn" if outcome.finished else "unfinished"
                result = undecided if outcome.winner is None else "won" if outcome.winner == side else "lost"
                totals = {"for": outcome.totals[side], "against": outcome.totals[1 - side]}
                ended: Json = {"result": "not played"} if match.is_to_come else {**totals, "result": result}
                yield {**heading, "players": self.names.together(who), **ended}


class Rounds(Matches):
    """With the matches that are still to be played, and the byes."""

    columns = ("round", *Matches.columns)

    def headed(self) -> Iterator[tuple[Json, ScoponeMatch]]:
        numbers = {match.sittings[0]: number for number, match in enumerate(self.season.played, 1)}
        for matches in self.season.rounds.values():
            for match in matches:
                heading = _heading(numbers.get(match.sittings[0]), match)
                yield {"round": matches[0].label.round or None, **heading, "played": not match.is_to_come}, match

    def blocks(self) -> Iterator[Block]:
        for matches in self.season.rounds.values():
            yield Heading(name_of_round(matches[0].label))
            yield Table((msg("Pair"), msg("Against"), msg("Result")), list(map(self._row, matches)), "wwr")
            named = (sitting.bye for match in matches for sitting in match.sittings if sitting.bye)
            if byes := dict.fromkeys(map(self.names.side_named, named)):
                yield Lines([msg("Bye: {name}.", name=listed(map(self.names.together, byes)))])

    def _row(self, match: ScoponeMatch) -> list[str]:
        totals = "{}-{}".format(*match.outcome.totals)
        result = totals if match.outcome.finished else msg("{totals}; unfinished", totals=totals)
        return [*map(self.names.together, match.outcome.sides), msg("not played") if match.is_to_come else result]


def _heading(number: int | None, match: ScoponeMatch) -> Json:
    return {"number": number, **label_json(match.label), "deals": sum(sitting.deals for sitting in match.sittings)}
