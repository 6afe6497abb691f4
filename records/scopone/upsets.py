"""Where a Scopone match could not have gone as it is recorded, had the table played by other rules."""

from collections.abc import Iterator

from tallyhand.records.comparing import Upset
from tallyhand.records.scopone.judge import Scorer
from tallyhand.records.scopone.scored import ScoponeScore
from tallyhand.records.values.reader import Reader
from tallyhand.rules.scopone.match import Match


def upsets(own: ScoponeScore, other: ScoponeScore, explicit_captures: bool) -> Iterator[Upset]:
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
