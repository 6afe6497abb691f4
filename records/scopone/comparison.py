"""The same Scopone deals, scored under several rules."""

from collections.abc import Iterator

from tallyhand.records.comparing import Compared, Figures, Parting, Upset, less
from tallyhand.records.scopone.judge import Scorer
from tallyhand.records.scopone.scored import ScoponeScore
from tallyhand.records.values.reader import Reader
from tallyhand.rules.scopone.match import Match
from tallyhand.rules.scopone.points import Pair
from tallyhand.rules.wording import msg


class ScoponeComparison(Compared[ScoponeScore]):
    """`scores` holds the match under the rules of each column, and `own` under those that it was played by."""

    @property
    def points(self) -> dict[str, Pair]:
        """The totals of the two sides, by column."""
        return {column: score.points for column, score in self.scores.items()}

    @property
    def winner(self) -> dict[str, int | None]:
        """By column: 0 or 1, or None if the match goes on or is drawn."""
        return {column: score.winner for column, score in self.scores.items()}

    @property
    def caveats(self) -> list[str]:
        caveat = msg("The starting points stay as written; only the deals are scored again.")
        return [caveat] if any(self.own.start) else []

    def figures_of(self, score: ScoponeScore) -> Figures:
        return score.points

    def _by_deal(self, score: ScoponeScore) -> Iterator[Figures]:
        return (deal.score.points if deal.score else (0, 0) for deal in score.deals)

    def _by_cause(self, parting: Parting, column: str) -> Iterator[tuple[str, Figures]]:
        own, other = (each.deals[parting.place].score for each in (self.own, self.scores[column]))
        before, after = (each.awards if each else {} for each in (own, other))
        for point in before | after:
            yield f"the {point}", less(after.get(point, (0, 0)), before.get(point, (0, 0)))


def upsets(own: ScoponeScore, other: ScoponeScore, explicit_captures: bool) -> Iterator[Upset]:
    """Where the match could not have gone as it is recorded, had the table played by the other rules."""
    ended = other.match.ended_after
    if ended is not None and ended < (own.match.ended_after or own.match.deals):
        yield Upset("ended", ended + 1)
    if other.rules.for_plays_under(own.rules) != other.rules:
        yield from _illegal_plays(other, explicit_captures or other.form.captures == "explicit")


def _illegal_plays(score: ScoponeScore, explicit: bool) -> Iterator[Upset]:
    first_reader = score.form.reader
    for deal in score.deals:
        if deal.engine and deal.form:
            reader = Reader(first_reader.record)
            reader.seat_players(first_reader.names)
            reader.notation = first_reader.notation
            Scorer(reader, score.players, Match(score.rules, deal.dealer), explicit).add(deal.form.node)
            errors = [each for each in reader.problems if each.withholds_score]
            yield from (Upset("illegal", deal.number, each.message) for each in errors[:1])
